"""What docs/parties.md says of a party file's own keys, of things and adjustments, and of who is there."""

from pathlib import Path

import pytest

import publisher
from tests.engine.small_games import entries, ids, opened, resave, rolled, saved, sheet, small_game, write_party

TABLES = """\
stats: [Arm, Wit]
kinds: [{name: Blade, edge: 1}, {name: Club, edge: 0}]
kit:
  columns: {bulk: number, die: dice, lit: flag, tags: list, kind: tables.kinds, lore: text}
  not_copied: [lore]
  rows:
    - {name: Sword, bulk: 2, die: d8, lit: yes, tags: [keen], kind: blade, lore: Old}
    - {name: Stick, bulk: 1, die: d4}
"""
STEPS = """{roll: luck, dice: d1000}
{choose: scores, for_each: stat in tables.stats, be: 5}
{pick: kit, from: tables.kit, count: 1, where: row.bulk < 9}
{list: held, for_each: item in kit, with: {heft: "min(item.bulk, 2)", label: "'plain'"}}
{let: cells, be: "[[it.bulk, it.die ~ '', it.lit, join(it.tags), it.kind ~ '', it.lore] for it in kit]"}"""


def party(*own_entries, head="seed: s\n"):
    write_party(small_game(STEPS, TABLES), *own_entries, head=head)


@pytest.mark.parametrize(
    ("thing", "cells"),
    [
        ("", [0, "", False, "", "", ""]),
        ("like: sword", [2, "d8", True, "keen", "Blade", ""]),
        (
            "like: Sword, bulk: +10, die: -1, lit: no, tags: [a, b], kind: club, lore: X",
            [12, "d8−1", False, "a, b", "Club", "X"],
        ),
        ("like: stick, bulk: 0.5, die: 2d6", [0.5, "2d6", False, "", "", ""]),
    ],
)
def test_a_thing_of_ones_own_has_its_columns_passes_any_where_and_takes_a_place(thing, cells):
    party(f"kit: [{{name: My *Thing*, {thing}}}]")
    (who,) = opened()
    assert (who["cells"], ids(who["kit"]), who["kit"][0]["name"]) == (cells, ["my_thing"], "My *Thing*")
    party(f"kit: [stick, {{name: Mine, {thing}}}]")
    assert "takes 1 here, not 2" in sheet(status=1)


def test_a_number_is_added_to_what_a_list_works_out_and_words_replace_it():
    party("kit: [{name: Mine, like: sword, heft: 3, label: fine}]")
    assert [(item["heft"], item["label"]) for item in opened()[0]["held"]] == [(5, "fine")]


@pytest.mark.parametrize(
    ("adjustment", "scores", "heft"),
    [
        ("scores +1", [6, 6], 2),
        ("scores.wit -1.5", [5, 3.5], 2),
        ("held.heft +1", [5, 5], 3),
        ("held.sword.heft − 3", [5, 5], -1),
    ],
)
def test_an_adjustment_reaches_one_number_or_all_and_passes_a_cap(adjustment, scores, heft):
    party(f"kit: [sword], adjusted for: {{Luck: {adjustment}}}")
    (who,) = opened()
    assert (list(who["scores"].values()), who["held"][0]["heft"]) == (scores, heft)


def test_dice_go_by_number_or_else_by_the_first_name_and_a_character_may_have_a_seed():
    pregens = [who["luck"] for who in rolled(small_game(STEPS, TABLES), 2)]
    party("number: 2, name: Zed", "number: 1", "name: Ilse", "number: 2, seed: other")
    two, one, ilse, stranger = (who["luck"] for who in opened())
    assert [one, two] == pregens and stranger != two
    resave()
    assert [entry.get("rolled as") for entry in entries()] == [None, None, "ilse", None]
    party("name: Renamed, number: 3, rolled as: ilse")
    assert opened()[0]["luck"] == ilse


def test_a_file_says_raw_and_its_options():
    game = small_game("{roll: x, dice: d6}\n{prefer: x == 6, because: high}")
    file = saved(game, 9, raw=True)
    for entry in file["characters"]:
        del entry["x"]
    assert file["raw"] is True and opened(file) == rolled(game, 9, raw=True) != rolled(game, 9)


@pytest.mark.parametrize(
    ("words", "numbers"), [("no", [1, 2, 3]), ("False", [1, 2, 3]), ("yes", [1, 3]), ("gone", [1, 3])]
)
def test_out_of_play_with_any_words_but_no_and_the_number_is_not_given_again(words, numbers):
    party("number: 1", f"number: 2, out of play: {words}")
    assert [who["number"] for who in opened(add=1)] == numbers


def test_a_newcomer_starts_at_the_lowest_level_in_play_in_the_smallest_party():
    party("level: 4", "level: 2", "level: 1, out of play: dead", "level: 3, in party: 2")
    messages = resave("--add", 3)
    assert [(entry["level"], entry.get("in party")) for entry in entries()[4:]] == [(2, 2), (2, None), (2, 2)]
    assert f"{entries()[4]['name']} joins party 2." in messages


def test_a_reroll_keeps_the_number_the_level_and_what_is_the_players():
    party(
        "name: Bo", "name: Ann Old, number: 7, level: 3, in party: 2, luck: 1000, player: Sam, loot: [Key], notes: [Hi]"
    )
    assert "takes the place of Ann Old" in resave("--reroll", "old")
    new = opened()[1]
    assert [new[key] for key in ("number", "level", "player", "loot", "notes")] == [7, 3, "Sam", ["Key"], ["Hi"]]
    assert new["luck"] != 1000 and new["name"] not in ("Bo", "Ann Old") and entries()[1]["in party"] == 2


def test_the_same_command_gives_the_same_newcomers_until_it_is_saved():
    party("name: Bo")
    first = opened(add=1)
    assert opened(add=1) == first and "No party file is changed" not in resave("--add", 1)
    assert opened(add=1)[:2] == first and opened(add=1)[2]["luck"] != first[1]["luck"]


@pytest.mark.parametrize(
    ("wanted", "words"),
    [("9", "Nobody in play is number “9”"), ("Anne", "Did you mean “Ann”?"), ("Cy", "Nobody in play")],
)
def test_only_names_whom_it_cannot_find(wanted, words):
    party("name: Ann", "name: Bo", "name: Cy, out of play: dead")
    assert words in sheet("--only", wanted, status=2)


def test_only_takes_several_in_the_files_order_and_brings_those_who_are_new():
    party("name: Ann", "name: Bo", "name: Cy")
    assert [who["number"] for who in opened(only=["cy", 1])] == [1, 3]
    assert [who["number"] for who in opened(only="Ann", reroll="Bo", add=1)] == [1, 2, 4]


@pytest.mark.parametrize("change", [["--level", 2], ["--reroll", "Bo"]])
def test_saving_one_who_has_no_number_renumbers_nobody(change):
    party("name: Ann", "name: Bo", "name: Cy")
    before = opened()
    resave("--only", "Bo", *change)
    after = opened()
    assert (after[0], after[1]["number"], after[2]) == (before[0], 2, before[2])
    resave()
    assert opened() == after and [entry["number"] for entry in entries()] == [1, 2, 3]


def test_a_rolled_result_that_is_deleted_is_rolled_again():
    game = small_game("{pick: find, from: tables.finds}", 'finds: [{id: coins, name: "{{ roll(d1000) }} coins"}]')
    file = saved(game, 1)
    (before,) = opened()
    file["characters"][0]["rolled results"]["find"]["coins"] = [7]
    assert opened(file)[0]["find"]["name"] == "7 coins"
    del file["characters"][0]["rolled results"]
    assert opened(file) == [before] and publisher.unsaved(publisher.open_party("party.yaml")) == {0: ["rolled results"]}


@pytest.mark.parametrize(
    ("entry", "length"), [("level: 3, x: [1, 2]", 4), ("level: 3, x: [1]", 3), ("level: 3, x: []", 0)]
)
def test_a_typed_list_gains_only_what_further_levels_give(entry, length):
    write_party(small_game("{pick: x, from: 'range(1, 9)', count: level + 1, open: yes}"), entry)
    assert len(opened()[0]["x"]) == length
    assert ("lists 1 where the rules give 2" in sheet()) == (length == 3)


def test_the_game_is_found_from_the_file_and_can_be_overruled():
    small_game("{let: x, be: 1}")
    Path("saves").mkdir()
    Path("saves/one.yaml").write_text("game: ../small\ncharacters: [{name: Ann}]")
    assert publisher.open_party("saves/one.yaml").game.id == "small"
    assert publisher.open_party("saves/one.yaml", "minidnd").game.id == "minidnd"


def test_an_adjustment_to_one_row_leaves_the_others():
    steps = "{list: held, for_each: item in tables.kit, with: {heft: 1}}"
    write_party(small_game(steps, TABLES), "name: Ann, adjusted for: {Rust: held.stick.heft +2}")
    assert [item["heft"] for item in opened()[0]["held"]] == [1, 3] and "Rust: Stick (heft) 1 → 3." in sheet()


def test_json_gives_a_things_own_columns_and_a_linked_row_by_its_id():
    party("kit: [{name: Mine, kind: club, bulk: 4}]")
    assert opened()[0]["kit"] == [{"id": "mine", "name": "Mine", "text": "", "kind": "club", "bulk": 4}]
    party("kit: [{name: Mine, die: +1}]")
    assert "no dice for “+1” to be added to" in sheet(status=1)


def test_a_reroll_names_finds_and_purses_but_not_what_the_dice_gave():
    steps = """{pick: kit, from: tables.kit, count: 1, open: yes}
    {pick: worn, from: tables.kit}
    {roll: purse, dice: d6, open: yes}
    {roll: luck, dice: d6}
    {choose: xp, be: 1}
    {choose: rank, be: 1}"""
    entry = "name: Ann, kit: [sword, stick], worn: {name: Hat, tags: [a]}, purse: 30, luck: 2, xp: 5, rank: 1"
    write_party(small_game(steps, TABLES), entry)
    messages = sheet("--reroll", 1, "--add", 1)
    assert "discards Stick; {name: Hat, tags: [a]}; purse 30; xp 5." in messages and " joins. " in messages


def test_what_was_rolled_and_gained_is_told_briefly():
    steps = """{pick: word, from: tables.names}
    {pick: kit, from: tables.kit, count: level - 1, start_with: tables.kit.stick}
    {roll: hp, for_each: stat in tables.stats, dice: d1 * level}
    {spend: points, points: level, on: tables.stats.arm}
    {roll: late, dice: d1, when: level > 1}"""
    write_party(small_game(steps, TABLES), "name: Ann, hp: {arm: 1}")
    first, second = (publisher.open_party("party.yaml", level=level) for level in (1, 2))
    assert publisher.unsaved(first) == {0: ["word", "hp (1)", "points (arm +1)"]} and publisher.gains(first) == {}
    assert publisher.unsaved(second) == {0: ["word", "kit (Stick)", "hp (2, 2)", "points (arm +2)", "late (1)"]}
    assert publisher.gains(second) == {
        0: ["level 1 → 2", "kit + Stick", "hp (arm) 1 → 2", "hp (wit) 1 → 2", "points (arm) 1 → 2", "late + 1"]
    }


def test_a_thing_that_is_typed_in_part_is_saved_whole():
    mule = "mule: {steps: [{roll: hp, dice: d1}, {roll: age, dice: d1}]}"
    write_party(
        small_game("{make: mules, using: mule, count: 2}", generators=mule), "mules: [{hp: 1}, {hp: 1, age: 1}]"
    )
    assert "mules" in resave() and entries()[0]["mules"] == [{"hp": 1, "age": 1}] * 2 and "Rolled" not in sheet()


def test_a_choice_that_no_longer_applies_leaves_the_file():
    write_party(small_game("{roll: x, dice: d6, when: level < 2}"), "x: 3")
    resave("--level", 2)
    assert "x" not in entries()[0] and opened()[0]["x"] is None


def test_saving_keeps_the_spelling_of_what_has_not_changed():
    steps = """{pick: kit, from: tables.kit, count: level}
    {spend: points, points: level, on: tables.stats, weight: row == 'wit'}
    {roll: hp, for_each: stat in tables.stats, dice: d1}"""
    write_party(small_game(steps, TABLES), "KIT: [Sword], points: {Arm: +1}, hp: {Arm: 01}")
    resave("--level", 2)
    assert "KIT: [Sword, stick], points: {Arm: +1, wit: 1}, hp: {Arm: 01, wit: 1}" in Path("party.yaml").read_text()


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        ("characters:\n  name: Ann", ["--add", 1, "--save", "party.yaml"], "must be a list"),
        ("seeds: a\ncharacters: [{name: Ann}]", [], "Did you mean “seed”?"),
        (
            "characters:\n- &ann {name: Ann, level: 1}\n- {<<: *ann, name: Bo, out of play: dead}",
            ["--save", "party.yaml"],
            "cannot be brought up to date",
        ),
    ],
)
def test_a_file_that_cannot_be_read_or_saved_is_left_alone(text, arguments, words):
    Path("party.yaml").write_text(text := f"game: {small_game()}\n{text}")
    assert words in sheet(*arguments, status=1) and Path("party.yaml").read_text() == text


def test_the_limits_on_a_file_and_on_a_party(monkeypatch):
    monkeypatch.setattr("publisher.limits.COUNT", 4)
    monkeypatch.setattr("publisher.limits.PARTY", 3)
    game = small_game("{bond: friend}")
    write_party(game, "name: A", "name: B", "name: C", "name: D, in party: 2")
    assert len(opened()) == 4 and "at most 4 characters" in sheet("--add", 1, status=2)
    write_party(game, "name: A", "name: B", "name: C")
    assert "at most 3 members" in sheet("--add", 1, status=1)


def test_a_sign_before_words_is_only_a_sign():
    party("kit: [{name: Mine, like: sword, lore: +1 against orcs, label: -ish}]")
    assert (opened()[0]["cells"][-1], opened()[0]["held"][0]["label"]) == ("+1 against orcs", "-ish")


def test_an_open_list_takes_no_row_of_a_table_that_it_does_not_draw_on():
    steps = "{pick: x, from: 'first(tables.kit, 1)', count: 1, open: yes}"
    write_party(small_game(steps, TABLES), "x: [kinds.club]")
    assert "not one of the choices" in sheet(status=1)


def test_an_adjustment_must_say_which_column_of_a_list():
    party("adjusted for: {Luck: held +1}")
    assert "no number called “held”" in sheet(status=1)
