"""A choice that is given or saved is kept, named in a warning, or refused; and no rule is dropped unsaid."""

from pathlib import Path

import pytest

import publisher
from tests import pages
from tests.engine.small_games import entries, ids, opened, resave, rolled, saved, sheet, small_game, write_party
from tests.support import run, write_files

TABLES = """\
stats: [Arm, Wit, Eye]
spells: [{id: a, rank: 1, cost: 2}, {id: b, rank: 1, cost: 3}, {id: c, rank: 2, cost: 4}, {id: d, rank: 4, cost: 9}]
tricks: [Fetches any stick, Barks at ghosts]
pets: [{name: Dog, tricks: [Fetches any stick, Barks at ghosts]}]
"""
ARRAY = "{assign: stats, values: [2, 1, 1], to: tables.stats}"
GROWING_ARRAY = "{assign: stats, values: [level + 2, 1, 1], to: tables.stats}"
ROLLED_ARRAY = "{roll: rolls, dice: 3d6, times: 3}\n{assign: stats, values: rolls, to: tables.stats}"
SWAP = "{roll: first, for_each: stat in tables.stats, dice: d20}\n{swap: stats, among: first}"
FIRST = "first: {arm: 12, wit: 8, eye: 5}"
LEVELLED_SPELLS = "{pick: x, from: tables.spells, count: level, where: row.rank <= level}"
FIRST_SPELLS = '{pick: x, from: "first(tables.spells, level)", count: level}'
BOUGHT_SPELLS = "{pick: x, from: tables.spells, count: level, budget: level, cost: row.cost}"
IDS = "\n{let: stats, be: x.id}"
AT_THREE = "level: 3, saved at level: 3"


def party(steps, *own_entries):
    write_party(small_game(steps, TABLES), *own_entries)


def warnings(steps, count=6, **more):
    game = publisher.load_game(small_game(steps, TABLES))
    return " ".join(map(str, publisher.roll(game, count, seed="s", **more).warnings))


@pytest.mark.parametrize(
    ("steps", "entry", "words"),
    [
        ("{pick: x, from: tables.spells}", "x: [a, b]", "takes one here, not 2"),
        (SWAP, FIRST + ", stats: {arm: 14}", "change “first”. Here, write `swap arm and wit` or `no swap`"),
        (SWAP, FIRST + ", stats: {arm: 8, wit: 5}", "no swap gives these numbers"),
        (SWAP, "stats: swap arm and arm", "two different things"),
        (SWAP, "stats: [arm]", "two different things"),
        (SWAP, "stats: swap arm and wid", "no “wid” to swap"),
        ("{roll: luck, dice: d6}", "luck: {d6: 4}", "One number is needed"),
        ("{roll: luck, dice: d6}", "luck: [4, 5]", "One number is needed"),
        ("{roll: luck, dice: 2d6x10}", "luck: 55", "Use 20 to 120, such as 50"),
        (
            "{roll: hp, dice: d6, times: level}",
            "level: 2, hp: [1, 2, 3]",
            "Remove the extra ones, or raise",
        ),
        ("{pick: x, from: tables.spells, where: row.rank <= level}", "level: 1, saved at level: 1, x: d", "not open"),
        ('{pick: x, from: "first(tables.spells, 2)", count: 2}', f"{AT_THREE}, x: [a, d]", "not one of the"),
        ('{pick: x, from: "first(tables.spells, level)", count: level}', "level: 3, x: [a, a]", "thing twice"),
        ("{roll: gold, dice: d6 * level}", "level: 3, gold: 99", "cannot give 99"),
        (ARRAY, "stats: {arm: 22}", "shares out 2, 1, 1, and has no 22 for “arm”"),
        (ARRAY, "stats: {arm: 2, eye: 2}", "has no other 2 for “eye”"),
        (GROWING_ARRAY, "level: 2, stats: {arm: 3}", "shares out 4, 1, 1"),
        (ROLLED_ARRAY, "stats: {arm: 19, wit: 3, eye: 3}", "cannot give 19"),
        (ROLLED_ARRAY, "rolls: [9, 10, 11], stats: {arm: 18, wit: 9}", "shares out 11, 10, 9"),
        ("{pick: x, from: tables.spells, count: 2}", "x: [a, b, c]", "takes 2 here, not 3"),
        ("{pick: x, from: tables.spells, budget: 5, cost: row.cost}", "x: [a, c]", "costs 1 too much"),
        ('{pick: x, from: "[1, 2, 3]"}', "x: 4", "not one of the choices"),
        ('{pick: x, from: "[1, 2, 3]"}', "x: two", "not one of the choices"),
        ("{pick: x, from: tables.spells}", "x: z", "Choose from: a, b, c, d. Or write a thing of your own: {name: z}"),
        ("{pick: x, from: tables.pets.dog.tricks}", "x: {name: Sits, cost: 1}", "stands among plain texts"),
        ("{pick: x, from: tables.spells, count: 1}", "x: [a, b]", "Change the list to match"),
        ("{repeat: x, at_most: 2, steps: [{roll: y, dice: d6}]}", "x: [4]", "has choices of its own"),
        ("{someone: x}", "x: perhaps", "not yes or no"),
        (ARRAY, "stats: {arm: 2}, Stats: {arm: 1}", "“stats” is given twice"),
        (ARRAY, "Saved_at_level: 1", "Did you mean “saved at level”?"),
        (ARRAY, "still owed: 3", "`key: value` pairs are needed"),
        (ARRAY, "adjusted for: {Ring: {stats: 1}}", "not an amount with a sign"),
        (ARRAY, "adjusted for: {Ring: stats.arm.left +1}", "no number called “stats.arm.left”"),
        (ARRAY, "adjusted for: {Ring: stats.leg +1}", "no number called “stats.leg”"),
        ("{let: x, be: d6}", "adjusted for: {Ring: x +0.5}", "no number called “x”"),
        ("{roll: y, dice: d6}\n{let: x, be: y}", "x: 4", "Change what it comes from: y. Or write `adjusted for:`"),
        ("{let: x, be: level}", "x: high", "Change what it comes from: the level."),
        ("{spend: x, points: 2, on: tables.stats}", "x: {arm: -1}", "none below 0"),
        ("{spend: x, points: 2, on: tables.stats}", "x: {arm: 2, wit: 1}", "has 2 points"),
        ("{choose: x, be: 3, lowest: 1, highest: 5}", "x: 0", "too low for “x”. Use 1 or more"),
        ("{choose: x, be: 3, lowest: 1, highest: 5}", "x: 6", "too high for “x”. Use 5 or less"),
        ("{choose: x, be: tables.spells.a}", "x: z", "not one of the choices"),
        ("{roll: x, dice: d6}\n{require: x > 2, because: it is high}", "x: 2", "breaks the rule that it is high"),
        ("{roll: x, dice: d6, when: level > 2}", "level: 2, x: 2", "does not apply"),
    ],
)
def test_what_the_rules_cannot_give_is_refused_at_its_line(steps, entry, words):
    party(steps, entry)
    assert "party.yaml:3:" in (messages := sheet(status=1)) and words in messages


@pytest.mark.parametrize(
    ("steps", "entry", "words", "expected"),
    [
        (ARRAY, "saved at level: 1, stats: {arm: 22}", "has no 22 for “arm”", {"arm": 22, "wit": 1, "eye": 1}),
        (ARRAY, "stats: {Arm: 1, arm: 2}", "“Arm” and “arm”. Only “arm” is used", {"arm": 2, "wit": 1, "eye": 1}),
        (ARRAY, "stats: {Arm: 2, ARM: 1}", "Only “Arm” is used", {"arm": 2, "wit": 1, "eye": 1}),
        (
            GROWING_ARRAY,
            "level: 3, saved at level: 2, stats: {arm: 5}",
            "shares out 4, 1, 1",
            {"arm": 6, "wit": 1, "eye": 1},
        ),
        (
            ROLLED_ARRAY,
            "saved at level: 1, stats: {arm: 19, wit: 3, eye: 3}",
            "cannot give 19",
            {"arm": 19, "wit": 3, "eye": 3},
        ),
        (
            ROLLED_ARRAY,
            "saved at level: 1, rolls: [9, 10, 11], stats: {arm: 18, wit: 9}",
            "shares out 11, 10, 9",
            {"arm": 18, "wit": 9, "eye": 10},
        ),
        (
            "{roll: y, dice: d6}\n{assign: stats, values: [y, 0, 0], to: tables.stats}",
            "saved at level: 1, stats: {arm: 5, wit: 5}",
            "shares out",
            {"arm": 5, "wit": 5, "eye": 0},
        ),
        ("{roll: stats, dice: d6 * level}", f"{AT_THREE}, stats: 99", "cannot give 99. No lower level allows it", 99),
        (
            "{let: die, be: d4 + level}\n{roll: stats, dice: die, times: level}",
            f"{AT_THREE}, stats: [2, 3, 8]",
            "cannot give 8",
            [2, 3, 8],
        ),
        (f"{{pick: x, from: tables.spells, where: row.rank <= level}}{IDS}", f"{AT_THREE}, x: d", "not open", "d"),
        (
            f"{{pick: x, from: tables.spells, where: row.rank <= level}}{IDS}",
            "level: 3, saved at level: 1, x: d",
            "not open",
            "d",
        ),
        (f"{LEVELLED_SPELLS}{IDS}", f"{AT_THREE}, x: [a, d]", "not open to this character", ["a", "d"]),
        (f"{FIRST_SPELLS}{IDS}", f"{AT_THREE}, x: [a, d]", "not one of the choices", ["a", "d"]),
        (f"{FIRST_SPELLS}{IDS}", f"{AT_THREE}, x: [a, a]", "the same thing twice", ["a", "a"]),
        (f"{BOUGHT_SPELLS}{IDS}", f"{AT_THREE}, x: [d]", "costs 6 too much", ["d"]),
        ("{let: stats, be: 1}", "in party: 0", "“in party” counts from 1", 1),
        ("{let: stats, be: seat}", "in seat: -1", "“in seat” counts from 1", -1),
    ],
)
def test_what_an_earlier_release_accepted_stands_with_a_warning(steps, entry, words, expected):
    party(steps, entry)
    assert "party.yaml:3: Warning" in (messages := sheet()) and words in messages and messages.count("Warning") == 1
    assert opened()[0]["stats"] == expected
    resave()
    assert opened()[0]["stats"] == expected


def test_a_value_that_stands_with_a_warning_is_kept_at_higher_levels():
    party(f"{LEVELLED_SPELLS}\n{ARRAY}", "level: 2, saved at level: 2, x: [a, d], stats: {arm: 22, wit: 1, eye: 1}")
    resave("--level", "3")
    (character,) = opened(level=4)
    assert ids(character["x"])[:2] == ["a", "d"] and character["stats"]["arm"] == 22


@pytest.mark.parametrize(
    ("steps", "entry", "expected"),
    [
        (ARRAY, "stats: {wit: 2}", {"arm": 1, "wit": 2, "eye": 1}),
        (ARRAY, "stats: {wit: 2}, adjusted for: {Your reason: stats.wit +1}", {"arm": 1, "wit": 3, "eye": 1}),
        (ARRAY.replace("}", ", open: yes}"), "level: 2, stats: {wit: 9}", {"arm": 1, "wit": 9, "eye": 1}),
        (GROWING_ARRAY, "level: 3, stats: {eye: 5}", {"arm": 1, "wit": 1, "eye": 5}),
        (GROWING_ARRAY, "level: 3, saved at level: 1, stats: {eye: 3}", {"arm": 1, "wit": 1, "eye": 5}),
        (ROLLED_ARRAY, "stats: {arm: 18, wit: 18, eye: 3}", {"arm": 18, "wit": 18, "eye": 3}),
        (ARRAY, "stats: {wit: , Wit: 2, WIT: }", {"arm": 1, "wit": 2, "eye": 1}),
        ("{roll: stats, for_each: x in tables.stats, dice: d1}", "stats: []", {"arm": 1, "wit": 1, "eye": 1}),
        (ARRAY, "Stats: , stats: {wit: 2}, STATS: ", {"arm": 1, "wit": 2, "eye": 1}),
        (
            f"{ARRAY.replace('stats,', 'y,')}\n{{choose: stats, be: y}}",
            "y: {arm: 2}, stats: {Wit: 7}",
            {"arm": 2, "wit": 7, "eye": 1},
        ),
        ("{choose: stats, be: nothing}", "stats: [yes, 2, 1.5, '3', Hat]", [True, 2, 1.5, "3", "Hat"]),
        ("{choose: stats, be: 2}", "stats: ''", 2),
        ("{roll: stats, dice: d1}", "stats: ''", 1),
        ("{pick: stats, from: tables.spells, count: 2}", "stats: []", []),
        (
            "{pick: x, from: tables.spells, count: level, budget: 9, cost: row.cost * level}\n{let: stats, be: x.id}",
            f"{AT_THREE}, x: [a, b]",
            ["a", "b"],
        ),
        (
            "{pick: x, from: tables.spells, count: level, budget: 9 / level, cost: row.cost}\n{let: stats, be: x.id}",
            f"{AT_THREE}, x: [d]",
            ["d"],
        ),
        (
            "{pick: x, from: '[s for s in tables.spells if s.rank == level - 1]'}\n{let: stats, be: x.id}",
            "level: 3, x: c",
            "c",
        ),
        (SWAP, FIRST + ", stats: no swap", {"arm": 12, "wit": 8, "eye": 5}),
        (SWAP, FIRST + ", stats: []", {"arm": 12, "wit": 8, "eye": 5}),
        (SWAP, FIRST + ", stats: Swap Arm and Eye", {"arm": 5, "wit": 8, "eye": 12}),
        (SWAP, FIRST + ", stats: [arm, eye]", {"arm": 5, "wit": 8, "eye": 12}),
        (SWAP, FIRST + ", stats: {wit: 12}", {"arm": 8, "wit": 12, "eye": 5}),
        (SWAP, FIRST + ", stats: {wit: 8}", {"arm": 12, "wit": 8, "eye": 5}),
        ("{roll: stats, dice: d4 + level * 3, times: level}", f"{AT_THREE}, stats: [4, 7, 10]", [4, 7, 10]),
        ("{pick: x, from: tables.spells, where: row.rank == level}\n{let: stats, be: x.id}", f"{AT_THREE}, x: c", "c"),
    ],
)
def test_what_the_rules_can_give_stands_and_is_saved(steps, entry, expected):
    party(steps, entry)
    assert "Warning" not in resave() + sheet()
    assert opened()[0]["stats"] == expected


@pytest.mark.parametrize("where", ["", ", where: row.cost > 1"])
@pytest.mark.parametrize(("count", "given", "expected"), [("", "c", "c"), (", count: level - 1", "[c]", ["c"])])
def test_a_saved_row_stays_a_row_at_a_level_that_offers_nothing(where, count, given, expected):
    steps = f"{{pick: x, from: '[s for s in tables.spells if s.rank == level]'{count}{where}}}{IDS}"
    party(steps, f"level: 3, saved at level: 2, x: {given}")
    assert opened()[0]["stats"] == expected
    assert "Warning" not in resave() + sheet()
    assert opened()[0]["stats"] == expected


def test_an_array_that_gains_a_number_is_still_the_array():
    game = small_game("{assign: x, values: 'range(level * 10, level * 11 - 1)', to: 'range(1, level)'}")
    saved(game, level=3)
    assert {tuple(sorted(who["x"].values())) for who in opened()} == {(30, 31, 32)}


def test_a_swap_is_saved_in_words():
    game = small_game(SWAP.replace("among: first", "among: first, favour: row == 'wit'"), TABLES)
    assert {entry["stats"] for entry in saved(game, 12)["characters"]} == {
        "no swap",
        "swap arm and wit",
        "swap wit and eye",
    }


@pytest.mark.parametrize("pool", ["tables.tricks", "tables.pets.dog.tricks"])
@pytest.mark.parametrize(
    "test",
    [
        '{let: ticks, be: "[trick in known for trick in POOL]"}',
        "{let: all, be: known}\n{let: ticks, be: \"['Fetches any stick' in all, 'Barks at ghosts' in all]\"}",
        "{let: each, for_each: trick in known, be: trick == 'Fetches any stick'}\n{let: ticks, be: '[sum(each), no]'}",
    ],
)
def test_saved_words_that_no_test_would_know_are_named(pool, test):
    steps = f"{{pick: known, from: {pool}, count: 1}}\n{test.replace('POOL', pool)}"
    party(steps, "known: [Fetches a stick]")
    assert "party.yaml:3: Warning: “Fetches a stick” is not" in (messages := sheet())
    assert "Did you mean “Fetches any stick”?" in messages and '{name: "Fetches a stick"}' in messages
    party(steps, 'known: [{name: "Fetches a stick"}]', "known: [fetches any stick!]")
    assert "Warning" not in resave() + sheet()
    assert [who["ticks"] for who in opened()] == [[False, False], [True, False]]


def test_words_that_only_a_lower_level_listed_need_no_warning():
    steps = "{pick: x, from: 'tables.pets.dog.tricks if level == 1 else title'}\n{let: y, be: x == title}"
    party(steps, f"{AT_THREE}, x: Barks at ghosts", f"{AT_THREE}, x: Barks")
    assert "“Barks” is not" in (messages := sheet()) and messages.count("Warning") == 1


def test_saved_words_of_a_made_thing_are_tested_too():
    mule = "mule: {steps: [{pick: trick, from: tables.tricks}, {let: barks, be: trick == 'Barks at ghosts'}]}"
    write_party(small_game("{make: x, using: mule}", TABLES, generators=mule), "x: {trick: Barks}")
    assert "“Barks” is not" in sheet()
    write_party("small", "x: [{}, {}]")
    assert "is only one thing" in sheet(status=1)


@pytest.mark.parametrize(
    ("steps", "arguments", "words"),
    [
        ("{pick: x, from: tables.spells, count: 2}", {"choices": {"x": []}}, "takes 2 here, not 0"),
        ("{pick: x, from: tables.spells}", {"choices": {"x.y": "a"}}, "is one choice and has no “y”"),
        (ARRAY, {"choices": {"stats": 2}}, "Name one, like stats.arm"),
        (ARRAY, {"choices": {"stats.arm": 22}}, "has no 22 for “arm”"),
        (ROLLED_ARRAY, {"choices": {"stats.arm": 19}}, "3d6, which cannot give 19"),
        (ARRAY, {"choices": {"stats.Arm": 2, "stats.arm": 1}}, "has both “Arm” and “arm”"),
        (ARRAY, {"classes": ["a"]}, "has no classes"),
        (ARRAY, {"blank": ["name"], "choices": {"name": "Ann"}}, "given by both"),
        ("{let: x, be: 1}", {"blank": ["x"]}, "cannot be left blank"),
        ("{pick: x, from: tables.spells}\n{let: y, be: x.cost}", {"blank": ["x"]}, "cannot be left blank"),
        ("{pick: x, from: tables.tricks}\n{let: y, be: count(x)}", {"blank": ["y"]}, "cannot be left blank"),
        ("{pick: x, from: tables.tricks, count: 1}", {"blank": ["x"]}, "cannot be left blank"),
        (ARRAY, {"level": "3-2"}, "not a level or a range"),
    ],
)
def test_what_a_caller_cannot_ask_for(steps, arguments, words):
    with pytest.raises(publisher.UsageError, match=words):
        rolled(small_game(steps, TABLES), **arguments)


def test_only_an_option_that_allows_so_many_is_suggested():
    options = "title: Small\noptions: [{id: few, name: Few, text: Two.}, {id: many, name: Many, text: Three.}]"
    step = "{pick: x, from: tables.spells, count: 1 + options.few + 2 * options.many}"
    write_party(small_game(step, TABLES, game=options), "x: [a, b, c]")
    assert "For 3, add many to `options:`" in sheet(status=1)


def test_own_words_that_nothing_tests_need_no_warning():
    party("{pick: first, from: tables.tricks}\n{pick: next, from: tables.tricks, where: row != first}", "first: Sits")
    assert "Warning" not in sheet() and opened()[0]["first"] == "Sits"


def test_a_value_saved_under_words_that_have_changed_is_named():
    steps = "{roll: skill, for_each: trick in tables.pets.dog.tricks, dice: d6}"
    party(steps, "saved at level: 1, skill: {Fetches a stick: 6, Barks at ghosts: 2}")
    assert "has no “Fetches a stick” now" in (messages := resave()) and "Did you mean “Fetches any stick”?" in messages
    assert messages.count("Warning") == 1 and "Warning" not in sheet() and entries()[0]["skill"]["Fetches a stick"] == 6


@pytest.mark.parametrize(
    ("step", "is_named"),
    [
        ("{repeat: x, at_most: 2, steps: [{roll: hp, dice: d6}]}", True),
        ("{repeat: x, at_most: 3, steps: [{roll: hp, dice: d6}]}", False),
        ("{make: x, using: mule, count: 2}", True),
        ("{make: x, using: mule, count: 2, open: yes}", False),
    ],
)
def test_more_turns_or_things_than_the_rules_give_are_kept_and_named(step, is_named):
    write_party(small_game(step, generators="mule: {steps: [{roll: hp, dice: d6}]}"), "x: [{hp: 1}, {hp: 2}, {hp: 3}]")
    assert ("lists 3, where the rules give at most 2" in sheet()) == is_named
    assert [thing["hp"] for thing in opened()[0]["x"]] == [1, 2, 3]


@pytest.mark.parametrize(
    "arguments",
    ["--set name=A --set name=B", "--class fighter --set class=expert", "--set stats=9 --set stats.strength=9"],
)
def test_a_choice_that_is_set_twice_is_refused(arguments):
    assert "given twice" in run("pregens", *arguments.split(), status=2).stderr


NEVER_MET = (
    "{pick: x, from: tables.spells, count: level, where: row.rank <= level}\n"
    "{prefer: min(x.rank) == level, because: take the best}"
)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (NEVER_MET, ":4: The preference “take the best” was not met above level 1"),
        ("{roll: x, dice: d6, when: level > 1}\n{distinct: x}", ":4: “x” is kept distinct only at level 1"),
        ("{choose: x, be: 1}\n{distinct: x}", ":4: “x” repeats, and nothing"),
        ("{pick: x, from: tables.stats, deal: evenly, when: level > 1}", ":3: “x” is picked above level 1"),
        ("{someone: x, highest: row.number, when: number < 3}", ":3: “x” fell to someone for whom its `when` is false"),
    ],
)
def test_a_rule_that_is_dropped_is_named(steps, words):
    assert words in warnings(steps, level=2)


@pytest.mark.usefixtures("few_trials")
def test_check_names_a_preference_that_is_never_met_and_nobody_is_blamed_for_it():
    game = small_game(NEVER_MET, TABLES)
    assert "take the best" in run("check", "--game", game, "--strict", status=1).stderr
    assert "overrule" not in run("pregens", "--game", game, "--level=2", "--format=json").stderr


def test_a_preference_that_a_level_can_meet_or_that_a_choice_overrules_is_no_warning():
    steps = "{roll: x, dice: d6, times: level}\n{prefer: min(x) > 2, because: no low dice}"
    assert not warnings(steps, level=4) and not warnings(steps, level=2, choices={"x": [1]})


@pytest.mark.parametrize(
    ("adjustments", "messages"),
    [
        ("Curse: save -2", "Ann: Curse: save 16+ → 14+ (better)."),
        ("Curse: save +2, Charm: save -1", "Ann: Curse: save 16+ → 18+ (worse). Ann: Charm: save 18+ → 17+ (better)."),
        ("Fog: saves.wisdom +1", "Ann: Fog: saves (wisdom) 16+ → 17+ (worse)."),
        ("Ring: ac +1", "Ann: Ring: ac 10 → 11. "),
        ("Rage: attacks.damage +2", "Ann: Rage: Unarmed (damage) d4 → d4+2. "),
    ],
)
def test_the_terminal_says_what_an_adjustment_does(adjustments, messages):
    stats = "{strength: 10, dexterity: 10, constitution: 10, wisdom: 10}"
    entry = f"name: Ann, class: fighter, gear: [rope], stats: {stats}, adjusted for: {{{adjustments}}}"
    write_party("ddd", entry, head="options: [complex-saves]\n")
    assert messages in sheet()


def test_a_hack_that_changes_a_save_is_not_told_which_way_is_better():
    hack = write_files("hack", {"game.yaml": "extends: ddd", "character.yaml": "steps: [{let: save, be: 9}]"})
    write_party(hack, "name: Ann, adjusted for: {Curse: save -2}")
    assert "Curse: save 9 → 7. " in sheet()
    write_files(
        hack, {"character.yaml": "steps: [{let: save, be: 9}]\ntarget_numbers: {save: {better: higher, suffix: ''}}"}
    )
    assert "Curse: save 9 → 7 (worse)." in sheet()
    write_files(hack, {"character.yaml": "target_numbers: {sav: {better: higher}}"})
    assert "Did you mean “save”?" in sheet(status=1)


def test_a_party_file_remembers_its_event():
    def printed(*arguments, file="party.yaml"):
        return pages.texts(run("sheet", file, "-o", "-", *arguments).stdout_bytes)[0].lower()

    game = small_game()
    run("pregens", "--game", game, "--count=1", "--event", "No: 5 *Con*", "--save", "party.yaml")
    assert "no: 5 *con*" in printed() and "con*" not in printed("--event", "") and len(opened()) == 1
    assert "No: 5 *Con*" in run("sheet", "party.yaml", "--format=html", "-o", "-").stdout
    assert "fair" in printed("--event", "Fair") and "fair" not in printed()
    printed("--event", "Fair", "--save", "party.yaml")
    assert "Fair" in pages.texts(publisher.render_each(publisher.open_party("party.yaml"))[0].data)[0].title()
    run("sheet", "party.yaml", "--fillable", "-o", "filled.pdf")
    assert "fair" in printed("--game", game, file="filled.pdf")
    resave("--event", "")
    assert "fair" not in printed()


def test_a_new_file_has_no_empty_lists_to_get_in_the_way():
    saved(small_game(), 1)
    with Path("party.yaml").open("a") as file:
        file.write("  notes: [Owes a goat]\n  loot: [A key]\n")
    assert (opened()[0]["notes"], opened()[0]["loot"]) == (["Owes a goat"], ["A key"])


def test_one_character_is_dealt_no_row_twice_while_others_are_left():
    game = small_game("{pick: x, for_each: stat in tables.stats, from: tables.spells, deal: evenly}", TABLES)
    dealt = [row for who in rolled(game, 8) for row in ids(who["x"].values())]
    assert all(sorted(dealt[start : start + 4]) == list("abcd") for start in range(0, 24, 4))


def test_a_dealt_list_is_filled_with_unwanted_rows_if_it_must_be():
    game = small_game("{pick: x, from: tables.spells, count: 3, deal: evenly, weight: row.rank == 1}", TABLES)
    assert {"".join(sorted(ids(who["x"]))) for who in rolled(game, 20)} == {"abc", "abd"}


def test_one_with_nothing_to_pick_is_told_which_way_it_went():
    game = small_game("{roll: might, dice: d20}\n{pick: x, from: tables.spells, where: might == 20}", TABLES)
    write_party(game, "might: 1")
    assert "Character 1 has none." in sheet()
    write_party(game, "name: Ann", "name: Bo")
    assert "They are rolled again." in sheet()


def test_a_typed_value_for_no_item_is_named_in_a_file_that_was_never_saved():
    write_party(small_game("{roll: x, for_each: 'n in range(1, level)', dice: d6}"), "x: {one: 3}")
    assert "has no “one” now" in sheet()


def test_any_words_will_do_for_a_table_of_one_text():
    write_party(small_game("{pick: x, from: tables.hats}", "hats: [Cap]"), "x: Crown")
    assert opened()[0]["x"] == "Crown"


def test_a_near_miss_gets_only_the_nearest_name():
    write_party(small_game("{pick: x, from: tables.t}", "t: [{name: Sword, n: 1}]"), "x: Swurd")
    assert sheet(status=1).endswith("Did you mean “sword”?")


def test_classes_are_dealt_to_newcomers_in_turn_and_raw_ones_fall_as_they_may():
    write_party("ddd", "name: Ann, class: fighter")
    assert [ids(who["classes"]) for who in opened(add=3, classes=["expert", "survivor"])[1:]] == [
        ["expert"],
        ["survivor"],
        ["expert"],
    ]
    write_party("ddd", "name: Ann, class: fighter", head="raw: yes\nseed: s\n")
    assert len({who["classes"][0]["id"] for who in opened(add=3)}) < 4


@pytest.mark.parametrize("level", ["1-x", "x-2", "1-", "1234567"])
def test_what_is_no_range_of_levels(level):
    with pytest.raises(publisher.UsageError, match="not a level or a range"):
        rolled(small_game(), level=level)


def test_a_mistake_beside_blank_is_not_blamed_on_it():
    with pytest.raises(publisher.UsageError, match="cannot give 9"):
        rolled(small_game("{roll: x, dice: d6}"), blank=["name"], choices={"x": 9})
