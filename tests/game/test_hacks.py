"""How a hack's files are merged into those of the game that it extends."""

import pytest

from publisher import load_game
from publisher.game.yaml.model_builder import ANY_PAPER
from tests.game.tiny import printed, problems, tiny
from tests.support import characters, run, write_files


def hack(files=None, game="", extends="../tiny"):
    tiny()
    return write_files("hack", {"game.yaml": f"extends: {extends}\n{game}"} | (files or {})).resolve()


def ids(parts):
    return [part.id for part in parts]


def test_rows_are_added_changed_moved_and_removed():
    rows = "callings: [{id: monk, hit_die: d4}, {id: Thief, armour: 1, after: monk}, {id: guard, remove: yes}]"
    monk, thief = load_game(hack({"tables/mine.yaml": rows})).tables["callings"]
    assert (monk["id"], thief["id"]) == ("monk", "thief")
    assert (thief["name"], str(thief["hit_die"]), thief["armour"]) == ("Sneak Thief", "d6", 1)


def test_steps():
    steps = """\
steps:
  - {let: luck, be: 7, before: health}
  - {let: health, be: luck * 2}
  - {let: defence, be: health + 1, after: item}
  - {pick: item, remove: no}
export: {item: {remove: yes}}
"""
    (one,) = characters("--game", hack({"character.yaml": steps}), "--count", 1)
    assert (one["health"], one["defence"], "item" in one) == (14, 15, False)


def test_a_removed_step_is_not_rolled():
    game = hack({"character.yaml": "steps: [{id: item, remove: yes}]\nexport: {item: {remove: yes}}"})
    assert "no choice called “item”" in run("pregens", "--game", game, "--set", "item=rope", status=2).stderr


def test_panels():
    panels = """\
panels:
  - {id: notes, title: Scribbles, before: numbers}
  - {id: numbers, cards: [{id: health, remove: yes}, {id: luck, label: Luck}]}
  - {id: debts, title: Debts, lines: 2}
"""
    game = hack({"sheet.yaml": panels})
    assert ids(load_game(game).sheet.panels) == ["heading", "notes", "numbers", "debts"]
    text = printed("sheet", "--game", game).lower()
    assert [word in text for word in ("scribbles", "luck", "defence", "health", "jottings")] == [1, 1, 1, 0, 0]


def test_sections():
    chapter = """\
id: rules
sections:
  - {id: making, remove: yes}
  - {id: resting, title: Resting, text: Sleep well.}
  - {id: packing, title: Luggage, after: resting}
"""
    text = printed("book", "--game", hack({"book/mine.yaml": chapter}))
    assert "Resting Sleep well. Luggage" in text
    assert "Rope" in text
    assert "Making" not in text


def test_a_removed_section_leaves_the_packet_too():
    game = hack({"book/mine.yaml": "id: rules\nsections: [{id: making, remove: yes}]"})
    write_files("tiny", {"packet.yaml": "reference: {sections: [{id: making}, {id: packing}]}"})
    assert "Packing" in printed("pregens", "--game", game, "--packet", "--count", 1)


def test_theme_values_change_one_by_one_and_the_page_budget_is_not_inherited():
    game = load_game(hack(game="theme: {accent: '#a00', sizes: {normal: 11}}", extends="ddd"))
    assert (game.theme.accent, game.theme.sizes.normal, game.theme.ornament) == ("#aa0000", 11, "dice")
    assert (game.id, game.book.pages) == ("hack", {})
    assert load_game(hack(game="book: {pages: 7}", extends="ddd")).book.pages == {ANY_PAPER: 7}


def test_headings_with_nothing_under_them_change_nothing():
    game = hack({"tables/a.yaml": "kit:\n# none yet", "character.yaml": "steps:\nexport:"}, "values:\ntheme:\nbook:")
    assert characters("--game", game, "--seed", 1) == characters("--game", "tiny", "--seed", 1)


def test_a_new_class_and_skill_reach_book_sheets_and_pregens():
    tables = """\
classes: [{id: smuggler, hit_die: d6, save: 14, gear_picks: 5, capacity: 6}]
skills: [{id: sailing, stat: wisdom}]
"""
    game = ("--game", hack({"tables/sea.yaml": tables}, extends="ddd"))
    people = characters(*game, "--count", 5)
    assert "smuggler" in [one["classes"][0]["id"] for one in people]
    assert all("sailing" in one["skills"] for one in people)
    for text in printed("book", *game), printed("pregens", *game, "--class", "smuggler", "--count", 1):
        assert "Smuggler" in text
        assert "Sailing" in text


@pytest.mark.parametrize(
    ("file", "text", "meant"),
    [
        ("tables/a.yaml", "callings: [{id: gaurd, remove: yes}]", "guard"),
        ("tables/a.yaml", "callings: [{id: gaurd, armour: 3}]", "guard"),
        ("tables/a.yaml", "calings: [{id: monk, hit_die: d4}]", "callings"),
        ("game.yaml", "values: {bse: 12}\nextends: ../tiny", "base"),
        ("sheet.yaml", "panels: [{id: debts, lines: 1, after: nots}]", "notes"),
    ],
)
@pytest.mark.usefixtures("few_trials")
def test_a_misspelt_id(file, text, meant):
    ((place, report),) = problems("check", "--game", hack({file: text}))
    assert place == f"hack/{file}:1"
    assert f"mean “{meant}”?" in report


def test_a_broken_inherited_line_says_where_to_override_it():
    ((place, text),) = problems("pregens", "--game", hack(game="values: {base: {remove: yes}}"))
    assert place == "character.yaml:11"
    assert "in your own character.yaml" in text


@pytest.mark.parametrize(("target", "circle"), [("../hack", "hack → other → hack"), (".", "other → other")])
def test_circles(target, circle):
    write_files("other", {"game.yaml": f"title: Other\nextends: {target}"})
    ((place, text),) = problems("book", "--game", hack(extends="../other"))
    assert place == "other/game.yaml:2"
    assert circle in text
