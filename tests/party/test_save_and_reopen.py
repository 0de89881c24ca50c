"""Saving, editing and growing characters."""

from pathlib import Path

import pytest
import yaml
from pypdf import PdfReader

from tests.engine import ddd_rules
from tests.engine.ddd_rules import ids
from tests.engine.growth_checks import check_grown, penniless
from tests.support import characters, run

FILE = Path("party.yaml")
MODES = [
    ["--level=1-10"],
    ["--level=1-10", "--raw"],
    ["--level=1-10", "--option=multiclass", "--option=complex-saves"],
    ["--level=1-10", "--option=multiclass", "--raw"],
    ["--level=1-3", "--game=minidnd", "--option=damage-types"],
    ["--level=1-3", "--game=minidnd", "--raw"],
]


def save(*arguments):
    return characters("--seed", "saved", "--save", FILE, *arguments)


def reopen(*arguments):
    return characters(FILE, *arguments, command="sheet")


def edit(change):
    party = yaml.load(FILE.read_bytes(), yaml.CSafeLoader)
    change(party)
    FILE.write_text(yaml.dump(party, Dumper=yaml.CSafeDumper))


def edit_first(**changes):
    edit(lambda party: party["characters"][0].update(changes))


@pytest.mark.parametrize("mode", MODES, ids=" ".join)
def test_a_saved_party_comes_back_the_same_without_its_seed(mode):
    rolled = save("--count", 30, *mode)
    edit(lambda party: party.update(seed="another"))
    assert reopen() == rolled


def test_a_saved_party_prints_the_same_pages():
    run("pregens", "--seed", 1, "--count", 4, "--save", FILE, "-o", "first.pdf")
    run("sheet", FILE, "-o", "again.pdf")
    first, again = ([page.extract_text() for page in PdfReader(name).pages] for name in ("first.pdf", "again.pdf"))
    assert again == [page.replace("seed 1", "party.yaml") for page in first]


def test_the_file_is_short_and_holds_only_choices():
    save("--option", "multiclass", "--level", 10)
    party = yaml.safe_load(FILE.read_bytes())
    assert (party["format"], party["game"], party["options"]) == (2, "ddd", ["multiclass"])
    assert not {"ac", "mods", "flesh", "save", "skills", "attacks"} & {
        key for who in party["characters"] for key in who
    }
    assert len(FILE.read_text(encoding="utf-8").splitlines()) < 6 * 32


@pytest.mark.parametrize("name", ["No", "007", "Zoë: #1, *the* {{ level }}", "O'Neil -- 3-4"])
def test_an_awkward_name_survives_saving(name):
    rolled = save("--count", 1, "--set", f"name={name}")
    assert reopen() == rolled
    assert rolled[0]["name"] == name


def test_a_new_name_with_loot_and_notes_changes_nothing_else():
    first, *others = save()
    changes = {"name": "Ilse", "player": "Sam", "loot": ["A ruby, flawed", "40 coins"], "notes": ["Owes: the ferryman"]}
    edit_first(**changes)
    assert reopen() == [first | changes, *others]


def test_edited_scores_are_worked_through():
    (before,) = save("--count", 1, "--class", "fighter", "--level", 3)
    stats = before["stats"] | {"strength": 3, "dexterity": 4, "constitution": 19}
    edit_first(stats=stats)
    (after,) = reopen()
    ddd_rules.check_legal(after)
    check_grown(before | {"stats": stats, "flesh": before["flesh_roll"] + 3}, after)


def test_edited_gear_is_worked_through_even_if_it_is_too_much():
    save("--count", 1, "--class", "survivor", "--set", "stats.strength=9")
    gear = ["heavy_armour", "shield", "polearm", "heavy_ranged_weapon", "healing_kit", "rope", "oil"]
    edit_first(gear=gear)
    (who,) = reopen()
    assert (ids(who["gear"]), who["load"], who["capacity"]) == (gear, 8, 5)
    ddd_rules.check_legal(who)


def test_two_of_one_thing_weigh_twice_and_help_once():
    save("--count", 1)
    edit_first(gear=["shield", "shield", "healing_kit", "healing_kit"])
    (who,) = reopen()
    assert who["load"] == 4
    ddd_rules.check_legal(who)


def test_a_name_and_a_class_are_enough():
    FILE.write_text("characters:\n" + "".join(f"- {{name: A {one}, class: {one}}}\n" for one in ddd_rules.CLASSES))
    party = reopen()
    assert [(who["name"], *ids(who["classes"])) for who in party] == [(f"A {one}", one) for one in ddd_rules.CLASSES]
    for who in party:
        ddd_rules.check_dice(who)
        ddd_rules.check_picks(who)
        ddd_rules.check_legal(who)
        ddd_rules.check_table_ready(who, is_pregen=False)
    assert reopen() == party


def test_a_newcomer_leaves_the_others_alone():
    rolled = save()
    edit(lambda party: party["characters"].append({"name": "Ilse", "class": "spellcaster"}))
    *others, newcomer = reopen()
    assert others == rolled
    assert (newcomer["number"], newcomer["name"]) == (7, "Ilse")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("level: 11", "1 to 10"),
        ("level: two", "not a whole number"),
        ("spells: [sleap]", "Did you mean “sleep”?"),
        ("gear: [rope, jetpack]", "“jetpack”"),
        ("stats: {strength: 99}", "too high"),
        ("stats: {luck: 9}", "“luck”"),
        ("stats: 12", "stats: {strength: …}"),
        ("flesh_roll: 5", "1 to 4"),
        ("grit_rolls: [0]", "1 to 4"),
        ("source: money", "inner_power, occult, faith"),
        ("caster_skill: stealth", "not open to this character"),
        ("survivor_skill: stealth", "does not apply"),
        ("inverted: maybe", "“maybe”"),
        ("ac: 18", "worked out, not chosen"),
        ("nots: hello", "Did you mean “notes”?"),
        ("notes: {a: b}", ""),
        ("number: -1", "1"),
    ],
)
def test_an_impossible_value_is_refused_at_its_line(line, words):
    FILE.write_text(f"game: ddd\ncharacters:\n- name: Ilse\n  class: spellcaster\n  {line}\n")
    result = run("sheet", FILE, status=1)
    assert "party.yaml:5" in result.stderr
    assert words in result.stderr
    assert list(Path().iterdir()) == [FILE]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("format: 3\ncharacters: [{name: A}]", 1, "newer release"),
        ("format: 1\ngame: dddd\ncharacters: [{name: A}]", 2, "“dddd”"),
        ("format: 1\noptions: [gritty]\ncharacters: [{name: A}]", 2, "multiclass"),
        ("characters: []", 1, "1 to 10,000 characters"),
        ("characters:\n- name: A\n  class: [fighter, expert]", 3, "add multiclass to `options:`"),
        ("characters:\n- class: expert\n  expert_points: {charm: 4, stealth: 4}", 3, "6 points"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(text, line, words):
    FILE.write_text(text)
    result = run("sheet", FILE, status=1)
    assert f"party.yaml:{line}" in result.stderr
    assert words in result.stderr


def test_every_characters_problem_is_reported_at_once():
    FILE.write_text("characters:\n- {name: A, level: 11}\n- {name: B}\n- {name: C, class: bard}\n")
    message = run("sheet", FILE, status=1).stderr
    assert [f"party.yaml:{line}" in message for line in (2, 3, 4)] == [True, False, True]


@pytest.mark.parametrize("mode", [[], ["--option=multiclass"], ["--game=minidnd"]], ids=" ".join)
def test_level_grows_the_same_people_as_the_seed_does(mode):
    young = save("--count", 24, *mode)
    grown = reopen("--level", 3)
    assert penniless(grown) == penniless(characters("--seed", "saved", "--count", 24, "--level", 3, *mode))
    for before, after in zip(young, grown, strict=True):
        check_grown(before, after)


def test_a_party_can_be_printed_younger():
    old = save("--count", 12, "--level", 6, "--option", "multiclass")
    for before, after in zip(reopen("--level", 2), old, strict=True):
        ddd_rules.check_legal(before, ["multiclass"])
        check_grown(before, after)
    assert "1 to 10" in run("sheet", FILE, "--level", 11, status=2).stderr


def test_a_file_is_replaced_only_with_force():
    FILE.write_text("precious")
    assert "--force" in run("pregens", "--save", FILE, status=1).stderr
    assert (FILE.read_text(), list(Path().iterdir())) == ("precious", [FILE])
    assert save("--force") == reopen()
