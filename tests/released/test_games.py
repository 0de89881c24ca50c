"""Hacks and their parties from the first release. If a test fails, mend the program or the game, never the file."""

import json
from functools import cache
from pathlib import Path

import pytest
import yaml

import publisher
from publisher.compose.book.composer import BookComposer
from tests.support import ROOT, write_files

FROZEN = Path(__file__).parent / "format-1"


@cache
def hack(name):
    return publisher.load_game(FROZEN / "hacks" / name, with_book=True)


def exported(party):
    return json.loads(publisher.render_sheets(party, format="json").data)["characters"]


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


def test_a_translation_keeps_all_that_it_inherits():
    game, ddd = (
        publisher.load_game(write_files("hack", {"game.yaml": "extends: ddd\nlanguage: de"})),
        publisher.load_game("ddd"),
    )
    assert "coins" in ids(game.sheet.panels[0].heading.blanks)
    assert list(sections(game)) == list(sections(ddd))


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
    assert publisher.render_book(publisher.load_game(FROZEN / "six-pages")).pages == 6
