"""Tables whose odds the words above them change, or that have one cell unlike the others."""

from collections import Counter

import pytest

from tests.outlines import rolled
from tests.support import run, write_files

SIX = "".join(f"| {face} | Size{face} |\n" for face in range(1, 7))


def roll(text, *arguments, status=0):
    write_files(".", {"a.md": f"# Town\n\n{text}"})
    return run("roll", "town", "--game", "a.md", "--count", 60, "--seed", 1, *arguments, status=status)


def test_a_head_and_a_sentence_that_disagree_are_two_readings():
    table = f"Roll 2d6 and use the lowest value.\n\n| d6 | Size |\n|-|-|\n{SIX}"
    assert "2d6 and use the lowest or on d6" in roll(table, status=1).stderr
    assert roll(table + "{die=2d6kl1}").stderr == ""
    counts = Counter(result["name"] for result in rolled("town", "a.md", 1800))
    assert abs(counts["Size1"] - 1800 * 11 / 36) < 70
    assert abs(counts["Size6"] - 1800 / 36) < 25


@pytest.mark.parametrize(
    "words",
    [
        "Roll two d6 and keep the higher.",
        "Roll a d6 twice and take the lowest.",
        "Roll a pool of d6s.",
        "Roll with advantage.",
    ],
)
def test_words_that_may_change_the_odds_are_named(words):
    assert "the text above it says" in roll(f"{words}\n\n| Roll | Size |\n|-|-|\n{SIX}").stderr


def test_the_highest_of_something_else_is_not_the_highest_die():
    table = "| Roll | Mood |\n|-|-|\n| 6 or less | Foul |\n| 7-9 | Fair |\n| 10+ | Fine |"
    assert "Fine" in roll(f"Roll 2d6 and use the highest Charm in the party.\n\n{table}").stdout


@pytest.mark.parametrize(("attribute", "arguments"), [("", ()), ("{die=d4}", ()), ("", ("--die", "d4"))])
def test_one_cell_that_is_no_roll_is_named_and_the_rest_are_not_ignored(attribute, arguments):
    table = f"| Best | Oracle |\n|-|-|\n| 4 | Yes |\n| 3 | So so |\n| 2 | No |\n| 1 / Botch | Oh no |\n{attribute}"
    assert "1 / Botch" in roll(table, *arguments, status=1).stderr


def test_a_column_of_highest_rolls_alone_is_named():
    assert "top of its range" in roll("| Max | Foe |\n|-|-|\n| 70 | Rat |\n| 95 | Orc |\n| 100 | Wyrm |").stderr


def test_several_columns_for_a_stated_die_are_each_a_way_to_the_results():
    table = "| Land | Sea | Find |\n|-|-|-|\n| 1-2 | 1-19 | Boat |\n| 3-20 | 20 | Cart |\n{die=d20}"
    assert "“Land” or by “Sea”" in roll(table, status=1).stderr
    assert roll(table, "--column", "sea").stdout.count("Boat") > 50


def test_a_row_with_a_dash_for_its_roll_never_comes_up():
    result = roll("| d6 | Air |\n|-|-|\n| 1-2 | Thin |\n| 3-6 | Foul |\n| -- | Sweet |")
    assert ({line.split()[-1] for line in result.stdout.splitlines()}, result.stderr) == ({"Thin", "Foul"}, "")


def test_every_cell_of_a_result_is_shown_as_it_was_typed():
    result = roll("| d2 | Spring | Summer | Autumn | Heat |\n|-|-|-|-|-|\n| 1-2 | Rain | Sun | Rain | +2 |")
    assert result.stdout.splitlines()[0][3:] == "Rain · Summer: Sun · Autumn: Rain · Heat: +2"
    assert rolled("town", "a.md")[0]["heat"] == 2
