"""Games and hacks of earlier releases. If a test fails, mend the program or the shipped game, never the file.

`format-1` was written by 0.1.0 and `format-2` by 0.2.0, after the formats of their party files. Both hold games of
format 1. `format-2/seeds` has the characters that 0.2.0 rolled for each game.
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest
import yaml

import publisher
from publisher.compose.book.composer import BookComposer
from tests.support import ROOT, characters, run, write_files

FROZEN = Path(__file__).parent / "format-1"
FROZEN_2 = Path(__file__).parent / "format-2"
GAMES = {folder.name: folder for folder in sorted([FROZEN_2 / "game", *Path(__file__).parent.glob("*/hacks/*")])}


@cache
def hack(name):
    return publisher.load_game(FROZEN / "hacks" / name, with_book=True)


def exported(party):
    return json.loads(publisher.render_sheets(party, format="json").data)["characters"]


def left_out(notes):
    return sorted(re.match(r"The inherited (.*?) is left out", note.message)[1] for note in notes)


def ids(parts):
    return [part.id for part in parts]


def sections(game):
    return {section.id: section for chapter in game.chapters for section in chapter.sections}


@pytest.mark.parametrize("name", sorted(folder.name for folder in (FROZEN / "hacks").iterdir()))
def test_a_hack_opens_its_party_and_rolls_another(name):
    game = hack(name)
    assert not game.warnings
    before = json.loads((game.folder / "party.json").read_bytes())["characters"]
    for then, now in zip(before, exported(publisher.open_party(game.folder / "party.yaml", game)), strict=True):
        for item in then["gear"]:  # a note no longer repeats the name
            item["text"] = "" if item["text"] == item["name"] else item["text"]
        for feature in (*then["features"], *now["features"]):  # the book's wording
            feature.pop("rule", None)
        assert {key: now[key] for key in then} == then
    assert publisher.render_sheets(publisher.roll(game, 3, seed="a", party=3)).pages >= 3


def test_a_hacks_names_are_its_own():
    game = hack("own-names")
    assert [row["id"] for row in game.tables["party_bonds"]] == ["sworn", "indebted"]
    assert list(game.generators) == ["hireling"]
    for who in exported(publisher.roll(game, 4, seed="a")):
        assert who["coins"] == who["ac"] * 10
        assert len(who["attacks"]) > 1  # still table-ready
    panels = {panel.id: panel for panel in game.sheet.panels}
    assert ids(panels["heading"].heading.blanks) == ["player", "xp", "initiative"]
    assert "party_bond" not in ids(panels["talents"].entries)
    book = repr(BookComposer(game, game.chapters, ()).compose())
    assert all(word in book for word in ("Venoms", "Corridors", "Rank", "Renown"))


def test_a_section_goes_with_the_rules_that_it_tells_of():
    assert "checklist" in sections(hack("fragile"))
    assert "checklist" not in sections(hack("own-names"))  # which rewrites the welcome
    assert "checklist" not in sections(hack("no-magic"))


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_same_people(name):
    expected = json.loads((FROZEN_2 / "seeds" / f"{name}.json").read_bytes())
    assert characters("--game", GAMES[name], "--seed", "frozen", "--party", 4, "--level", "1-2") == expected


@pytest.mark.parametrize("name", [name for name, folder in GAMES.items() if folder.is_relative_to(FROZEN_2)])
def test_a_game_with_extras_opens_its_party_and_its_book(name):
    game = publisher.load_game(GAMES[name], with_book=True)
    assert not game.warnings
    expected = json.loads((FROZEN_2 / "seeds" / f"{name}.json").read_bytes())
    assert characters(game.folder / "party.yaml", command="sheet") == expected
    assert BookComposer(game, game.chapters, ()).compose().blocks


def test_a_hack_that_says_extra_changes_the_inherited_part():
    game, ddd = publisher.load_game(GAMES["changed-extras"]), publisher.load_game("ddd")
    assert len(game.tables["party_bonds"]) == len(ddd.tables["party_bonds"]) + 1
    coins = game.sheet.panels[0].heading.blanks[2]
    assert (coins.label.text, coins.value.names) == ("Crowns", {"coins"})
    assert sections(game)["hit_odds"].text == sections(ddd)["hit_odds"].text
    assert not game.notes and not game.book_text.notes


@pytest.mark.usefixtures("few_trials")
def test_each_extra_that_gives_way_is_named_and_strict_still_passes():
    report = publisher.check(GAMES["own-omens"], strict=True)
    assert left_out(report.notes) == [
        "item “omen”", "item “vow”", "section “omens”", "section “running”",
        "step “omen”", "step “vow”", "table “omens”", "table “vows”",
    ]  # fmt: skip
    assert ids(report.game.sheet.panels[2].entries) == ["tools"]
    assert list(sections(report.game)) == ["walking"]


@pytest.mark.usefixtures("few_trials")
def test_an_extra_that_fails_while_rolling_is_named():
    assert left_out(publisher.check(GAMES["no-lights"], strict=True).notes) == ["step “brave”", "step “lights”"]


def test_a_hack_with_its_own_seat_is_told_what_it_loses():
    assert any("read `nothing` for “seat”" in note.message for note in hack("starship").notes)


def test_a_row_may_have_columns_called_extra_and_goes_with():
    files = {"game.yaml": "title: T\nvalues: {extra: yes}", "tables/t.yaml": "kit: [{id: oil, extra: 2, goes_with: x}]"}
    game = publisher.load_game(write_files("game", files))
    assert (game.values["extra"], game.tables["kit"][0]["extra"], game.tables["kit"][0]["goes_with"]) == (True, 2, "x")


@pytest.mark.parametrize("line", ["extra: yes", "goes_with: xp"])
@pytest.mark.usefixtures("few_trials")
def test_format_2_refuses_the_keys_of_extras(line):
    files = {"game.yaml": "format: 2\nextends: ddd", "character.yaml": f"steps: [{{choose: coins, {line}}}]"}
    assert "is not a key here" in run("check", "--game", write_files("hack", files), status=1).output


@pytest.mark.parametrize("name", ["ddd", "minidnd"])
def test_a_shipped_game_has_no_step_or_table_that_an_old_hack_could_clash_with(name):
    """A new id needs a migration, since a hack may already have its own part of that id."""
    released, game = yaml.safe_load((FROZEN / "names.yaml").read_bytes())[name], publisher.load_game(name)
    extras = yaml.safe_load((ROOT / "publisher/game/format_1_extras.yaml").read_bytes())[name]
    extra_steps = [path.removeprefix("steps/") for path in extras["character"] if path.startswith("steps/")]
    assert {step.name or step.id for step in game.recipe.steps} == {*released["steps"], *extra_steps}
    files = [yaml.load(file.read_bytes(), yaml.BaseLoader) for file in (game.folder / "tables").iterdir()]
    assert {key for file in files for key in file} == {*released["tables"], *extras.get("tables", ())}


def test_a_hack_that_filled_its_six_pages_still_fits():
    book = publisher.render_book(publisher.load_game(FROZEN / "six-pages"))
    assert book.pages == 6
