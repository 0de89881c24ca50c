"""Hacks and their parties from the first release. If a test fails, mend the program or the game, never the file."""

import json
from functools import cache
from pathlib import Path

import pytest
import yaml

import publisher
from publisher.compose.book.composer import BookComposer
from tests.support import write_files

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


def test_a_translation_prints_only_the_extras_that_it_asks_for():
    files = {
        "game.yaml": "extends: ddd\nlanguage: de",
        "book/one.yaml": "id: characters\nsections: [{id: hoard, extra: yes}]",
        "tables/more.yaml": "party_bonds: {extra: yes, rows: [schuldet dir ein Pferd.]}",
    }
    game = publisher.load_game(write_files("hack", files))
    assert [name for name, section in sections(game).items() if section.extra] == ["hoard"]
    assert len(game.tables["party_bonds"]) == len(hack("fragile").tables["party_bonds"]) + 1


@pytest.mark.parametrize("name", ["ddd", "minidnd"])
def test_steps_and_tables_that_are_new_since_the_release_are_extras(name):
    released, game = yaml.safe_load((FROZEN / "names.yaml").read_bytes())[name], publisher.load_game(name)
    assert {step.name or step.id for step in game.recipe.steps if not step.extra} == set(released["steps"])
    files = [yaml.load(file.read_bytes(), yaml.BaseLoader) for file in (game.folder / "tables").iterdir()]
    assert {key for file in files for key, table in file.items() if "extra" not in table} == set(released["tables"])


def test_a_hack_that_filled_its_six_pages_still_fits():
    assert publisher.render_book(publisher.load_game(FROZEN / "six-pages")).pages == 6
