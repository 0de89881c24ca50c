"""`--level`, `--class` and `--set`."""

from pathlib import Path

import pytest

from tests.engine import ddd_rules as rules
from tests.engine.ddd_rules import ids
from tests.support import characters, run


@pytest.mark.parametrize(
    ("text", "count", "levels"),
    [("3", 2, [3, 3]), ("1-3", 6, [1, 1, 2, 2, 3, 3]), ("1-10", 2, [1, 10]), ("4 – 5", 2, [4, 5])],
)
def test_a_range_of_levels_is_spread_over_the_batch(text, count, levels):
    assert sorted(who["level"] for who in characters("--level", text, "--count", count, "--seed", 1)) == levels


def test_a_range_of_levels_does_not_tie_a_class_to_a_level():
    batch = characters("--level", "1-4", "--count", 80, "--seed", 1)
    assert len({(who["level"], who["classes"][0]["id"]) for who in batch}) == 16


@pytest.mark.parametrize(
    ("text", "options", "classes"),
    [
        ("fighter", [], ["fighter"]),
        ("Skill Expert", [], ["expert"]),
        ("survivor", ["multiclass"], ["survivor"]),
        ("fighter,spellcaster", ["multiclass"], ["fighter", "spellcaster"]),
    ],
)
def test_class_is_given_to_everyone(text, options, classes):
    for who in characters("--class", text, "--level", "1-2", "--seed", 1, *(f"--option={one}" for one in options)):
        assert ids(who["classes"]) == classes
        rules.check_legal(who, options)
        rules.check_table_ready(who)


def test_setting_a_name_changes_nothing_else():
    (before,), (after,) = (
        characters("--seed", 1, "--only", 3, *more) for more in ([], ["--set", "name=Ilse *O'Neil*"])
    )
    assert after == before | {"name": "Ilse *O'Neil*"}


def test_set_scores_are_kept_and_the_rest_follows():
    for who in characters("--seed", 1, "--count", 24, "--set", "stats.strength=18", "--set", "stats.dexterity=3"):
        assert (who["stats"]["strength"], who["stats"]["dexterity"]) == (18, 3)
        rules.check_legal(who)
        rules.check_table_ready(who)


def test_a_set_source_goes_to_every_caster():
    for who in characters("--seed", 1, "--count", 12, "--class", "spellcaster", "--set", "source=faith"):
        assert who["source"]["id"] == "faith"
        rules.check_table_ready(who)
    assert {who["source"]["id"] for who in characters("--seed", 1, "--set", "source=faith") if who["source"]} == {
        "faith"
    }


def test_a_choice_that_overrules_a_table_ready_promise_is_kept_and_said():
    weak = ("--set", "stats.strength=3", "--set", "stats.dexterity=3")
    result = run("pregens", "--seed", 1, "--count", 1, "--class", "fighter", *weak, "--format", "json")
    assert '"strength": 3' in result.stdout
    assert "a fighter needs Str or Dex of 0 or better" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--level 11", "1 to 10"),
        ("--level 0-2", "1 to 10"),
        ("--level 3-1", "not a level or a range"),
        ("--level ²", "not a level or a range"),
        ("--game minidnd --level 4", "1 to 3"),
        ("--only 0", "--only"),
        ("--count 0", "--count"),
        ("--class fightr", "Did you mean “fighter”?"),
        ("--class bard", "fighter, expert, survivor, spellcaster"),
        ("--class fighter,expert", "--option multiclass"),
        ("--class fighter,fighter --option multiclass", "twice"),
        ("--class fighter,expert,survivor --option multiclass", "takes 2 here, not 3"),
        ("--game minidnd --class fighter", "no classes"),
        ("--option gritty", "multiclass, complex-saves, bleeding-out, horrible-wounds, switching-class"),
        ("--set name", "--set name=Ilse"),
        ("--set nme=Ilse", "Did you mean “name”?"),
        ("--set name.first=Ilse", "--set name=Ilse"),
        ("--set flesh=3", "worked out, not chosen"),
        ("--set stats=3", "stats.strength"),
        ("--set stats.strenght=3", "Did you mean “strength”?"),
        ("--set stats.strength=99", "too high"),
        ("--set stats.strength=big", "not a whole number"),
        ("--set flesh_roll=9 --class fighter", "1 to 8"),
        ("--set source=faith --class fighter", "does not apply"),
        ("--set source=faith --class fighter --only 2", "does not apply"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(arguments, words):
    result = run("pregens", "--seed", 1, *arguments.split(), status=2)
    assert words in result.stderr
    assert not list(Path().iterdir())
