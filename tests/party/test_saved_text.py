"""What `--save` writes, what it leaves out, and how it changes the text of a file."""

from pathlib import Path

import pytest
import yaml

import publisher
from tests import pages
from tests.engine.small_games import entries, ids, opened, resave, rolled, saved, sheet, small_game, write_party
from tests.export.pdf.viewers import fill_in_pdfium

TABLES = "stats: [Arm, Wit]\nkit: [{id: a, n: 1}, {id: b, n: 2}, {id: c, n: 3}, {id: d, n: 4}]\nhats: [Cap]"
HIDDEN = "{roll: hidden, dice: d1000, save: no}\n"


def exporting_only_x(steps):
    game = small_game(steps, TABLES)
    (game / "character.yaml").write_text((game / "character.yaml").read_text() + "export: {x: x}\n")
    return game


@pytest.mark.parametrize(
    ("steps", "is_saved"),
    [
        ("{choose: x, be: hidden}", False),
        ("{choose: x, be: hidden > 500}", False),
        ("{choose: x, be: \"'No. ' ~ hidden\"}", False),
        ("{choose: x, be: hidden, lowest: 1}", False),
        ("{pick: x, from: tables.kit, weight: hidden % row.n}", False),
        ("{choose: x, be: hidden, lowest: 2000}", True),
        ("{choose: x, be: hidden / 7}", True),
        ("{choose: x, be: hidden + level}", True),
        ("{let: x, be: hidden}", True),
        ("{let: y, be: hidden}\n{let: x, be: y}", True),
        ("{pick: x, from: tables.kit, where: row.n <= hidden % 4 + 1}", True),
        ("{roll: x, dice: d6}\n{require: (x + hidden) % 2, because: odd}", True),
        ("{roll: x, dice: d6, times: level}\n{prefer: (sum(x) + hidden) % 2, because: odd}", True),
    ],
)
def test_dice_that_are_not_to_be_saved_are_saved_if_they_are_needed_again(steps, is_saved):
    game = exporting_only_x(HIDDEN + steps)
    file = saved(game, 2)
    assert ("hidden" in file["characters"][0]) == is_saved
    assert opened(file | {"seed": "another"}) == rolled(game, 2)


@pytest.mark.parametrize(
    ("typed", "after"),
    [
        ("x: [] # none", "x: [1] # none"),
        ("x: [ # none\n    ]", "x: [1 # none\n    ]"),
        ("y: { }", "y: {arm: 1, wit: 1 }"),
        ("y: [] # none", "y: {arm: 1, wit: 1} # none"),
        ("y:\n    arm: 1 # strong", "y:\n    arm: 1 # strong\n    wit: 1"),
        ("z:\n  - '#1' # first\n  # between\n  - b\n  player: Sam", "  # first\n  # between\n  player: Sam"),
        ("z: ['#1', b] # gone\n  player: Sam", "\n  # gone\n  player: Sam"),
    ],
)
def test_a_change_keeps_the_comments_and_the_brackets(typed, after):
    steps = """{roll: x, dice: d1, times: level - 1}
    {roll: y, for_each: stat in tables.stats, dice: d1}
    {pick: z, from: tables.hats, count: 2, when: level == 1}"""
    Path("party.yaml").write_text(f"game: {small_game(steps, TABLES)}\ncharacters:\n- name: Ann\n  {typed}\n")
    resave("--level", 2)
    assert after in (text := Path("party.yaml").read_text()) and "#1" not in text


def test_one_who_is_printed_younger_keeps_what_was_found_and_their_level_is_not_rewritten():
    game = small_game("{pick: x, from: tables.kit, count: level, open: yes}", TABLES)
    write_party(game, "level: 2, saved at level: 3, x: [a, b, c, d]", "saved at level: 3, x: [a, b]")
    assert [ids(who["x"]) for who in opened(level=1)] == [["a", "b"], ["a"]]
    resave("--level", 1)
    assert [entry["level"] for entry in entries()] == [2, 3]


def test_a_list_may_have_more_than_is_due_if_less_is_owed():
    steps = "{pick: x, from: tables.kit, count: 3 - level}\n{spend: y, points: 3 - level, on: tables.stats}"
    game = small_game(steps, TABLES)
    assert saved(game, 1, level=2)["characters"][0]["still owed"] == {"x": -1, "y": -1}
    assert opened() == rolled(game, 1, level=2)


def test_points_past_a_limit_are_told_once_with_how_many_to_move():
    game = small_game("{spend: x, points: 5, on: tables.stats, limit: level + 1}", TABLES)
    write_party(game, "level: 2, x: {arm: 5}")
    assert "has 5 on arm, which can take 3. The rest count as unspent. Move 2 to" in (messages := sheet())
    assert messages.count("Warning") == 1


def test_a_roll_from_the_table_gains_what_the_dice_gain():
    game = small_game("{roll: x, dice: \"dice(level ~ 'd20')\"}")
    (first,), (second,) = rolled(game, 1), rolled(game, 1, level=2)
    write_party(game, "number: 1, x: 20", head="seed: s\n")
    assert opened(level=2)[0]["x"] == 20 + second["x"] - first["x"] != second["x"]


def test_a_saved_choice_stands_when_the_party_or_an_adjustment_changes_what_allowed_it():
    steps = """{let: crowd, be: count(party)}
    {pick: x, from: tables.kit, where: row.n >= crowd}
    {roll: might, dice: d4}
    {pick: y, from: tables.kit, where: row.n <= might}"""
    write_party(small_game(steps, TABLES), "x: a, might: 4, y: d, adjusted for: {Wound: might -2}", "name: Bo")
    assert [opened()[0][key]["id"] for key in "xy"] == ["a", "d"]


def test_rolled_results_stay_as_a_character_grows_or_is_printed_younger():
    game = small_game("{pick: x, from: tables.t, count: level}", 't: [{id: a, name: "{{ roll(d1000) }}"}, {id: b}]')
    write_party(game, "level: 2, saved at level: 2, x: [a, b], rolled results: {x: {a: [7]}}")
    assert [opened(level=level)[0]["x"][0]["name"] for level in (1, 2, 3)] == ["7"] * 3


def test_a_total_rolled_at_the_table_for_a_higher_level_stands_and_then_grows():
    write_party(small_game("{roll: x, dice: d6 + 10 * level}"), "level: 2, saved at level: 1, x: 26")
    assert [opened(level=level)[0]["x"] for level in (2, 3)] == [26, 36]


def test_what_was_owed_is_not_carried_below_the_level_that_a_switch_costs():
    game = small_game(
        "{pick: class, from: tables.stats}\n{pick: x, from: tables.kit, count: level, where: row.n < 3}", TABLES
    )
    recipe = game / "character.yaml"
    recipe.write_text(recipe.read_text() + "class_step: class\nclass_switch: {costs: 1}\n")
    write_party(game, "saved at level: 3, saved as class: arm, class: wit, x: [a, b], still owed: {x: 1}")
    resave()
    assert "still owed" not in entries()[0]


def test_notes_with_commas_stay_whole_when_more_are_merged():
    game = small_game(sheet="panels: [{heading: {name: '{{ name }}'}}, {title: Notes, lines: 3, fill: yes}]")
    write_party(game, "name: Ann, notes: 'Owes Bo, and Cy'")
    pdf = publisher.render_sheets(publisher.open_party("party.yaml"), fillable=True).data
    field = [name for name in pages.reader(pdf).get_fields() if "notes" in name][-1]
    Path("filled.pdf").write_bytes(fill_in_pdfium(pdf, {field: "A goat"}))
    party = publisher.open_party("filled.pdf", into="party.yaml")
    assert list(party.characters[0].names["notes"]) == ["Owes Bo, and Cy", "A goat"]


def test_a_given_total_never_falls_as_its_dice_grow():
    game = small_game("{roll: x, dice: \"dice(level ~ 'd20')\"}")
    write_party(game, *(f"number: {number}, x: 20" for number in range(1, 9)))
    assert all(21 <= who["x"] <= 40 for who in opened(level=2))


def test_what_is_typed_past_an_open_lists_count_is_kept_as_it_grows():
    write_party(small_game("{pick: x, from: tables.kit, count: level, open: yes}", TABLES), "x: [a, b, c]")
    assert [len(opened(level=level)[0]["x"]) for level in (1, 2)] == [3, 4]


def test_a_made_things_rolled_results_are_saved_and_an_empty_key_is_rolled():
    mule = "mule: {steps: [{pick: load, from: tables.t}, {roll: hp, dice: d1}]}"
    game = small_game("{make: x, using: mule}", 't: [{id: a, name: "{{ roll(d1000) }}"}]', generators=mule)
    file = saved(game, 1)
    file["characters"][0]["x"]["hp"] = None
    Path("party.yaml").write_text(yaml.safe_dump(file | {"seed": "another"}).replace("hp: null", "hp:"))
    assert opened() == rolled(game, 1)
