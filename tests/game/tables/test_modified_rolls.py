"""Rolls on a table with a modifier, another die or a given result, and the heads that a result prints with."""

import pytest

import publisher
from tests.game.tables.helpers import check_odds, faces, manuscript, refusal, results, summary
from tests.support import run

FINDS = "d6|Find / 1-2|Eel / 3-5|Toad / 6|Boot"
FROM_ZERO = "d10|Find / 0-4|Eel / 5-8|Toad / 9|Boot"


def notes(game, **arguments):
    return [note.message for note in publisher.roll_on("finds", game, **arguments).notes]


def test_a_total_beyond_an_end_takes_that_row_and_what_is_out_of_reach_is_said():
    game = manuscript(FINDS)
    assert faces(game, count=80, modifier=2) == {"Toad": [3, 4, 5], "Boot": [6, 7, 8]}
    assert notes(game, modifier=2) == [
        "The table “finds” ends at 6, so any higher total of d6+2 counts as 6.",
        "d6+2 cannot reach the row of “finds” for 1 to 2.",
    ]
    assert faces(game, count=40, die="d4", modifier=-3) == {"Eel": [-2, -1, 0, 1]}
    assert "rows of “finds” for 3 to 5, 6" in notes(game, modifier=-9)[1]
    assert notes(game) == notes(game, modifier=0) == notes(game, result=3) == []


@pytest.mark.parametrize("head", ["2d4+Stat", "2d4 + level", "Roll (2d4+Wits)"])
def test_a_head_that_names_a_modifier_is_rolled_with_one(head):
    game = manuscript(f"{head}|Find / 4-|Miss / 5-7|Mixed / 8+|Hit")
    assert "modifier=1" in refusal(game)
    check_odds(game, {"Miss": 3, "Mixed": 10, "Hit": 3}, count=150, modifier=1)
    assert run("roll", "finds", "--game", "rules.md", "--result", 7, "--modifier", "+1").stdout == "8  Hit\n"


def test_a_table_from_zero_does_not_wrap_round():
    game = manuscript(FROM_ZERO)
    expected = {"Eel": [2, 3, 4], "Toad": [5, 6, 7, 8], "Boot": [9, 10, 11]}
    assert faces(game, count=120, modifier=2) == faces(game, count=120, die="d10+2") == expected


@pytest.mark.parametrize(
    ("table", "arguments", "printed", "said"),
    [
        (FINDS, "--result 9", "9  Boot", "so 9 counts as 6"),
        (FINDS, "--result 0", "0  Eel", "so 0 counts as 1"),
        ("d100|Find / 01-99|Eel / 00|Toad", "--result 00", "100  Toad", ""),
        ("d100|Find / 00-49|Eel / 50-99|Toad", "--result 00", "100  Eel", ""),
        ("Find / Eel / Toad", "--modifier 5 --die d1", "6  Toad", "numbered from 1 to 2"),
        ("d2/d4|1-3|4 / 1|Eel|Toad / 2|Boot|Coin", "--result 14", "14  Toad", ""),
        ("Day (d2)|Night (d2)|Find / 1|2|Eel / 2|1|Toad", "--result 1 --column night", "1  Toad", ""),
        ("d2|Foe|♥|AC|1 / 1|Wight|3|15|30 / 2|Rat|1|9|2", "--result 1", "1  Wight · ♥: 3 · AC: 15 · 1: 30", ""),
        ("d2|HD|Move (ft.) / 1|3|30 / 2|1|20", "--result 1", "1  HD: 3 · Move (ft.): 30", ""),
        ("d2|Find|Use / 1|Eel| / 2|Toad|Bait", "--result 1 --column use", "1", ""),
    ],
)
def test_a_result_is_looked_up_and_printed_with_its_heads(table, arguments, printed, said):
    manuscript(table)
    result = run("roll", "finds", "--game", "rules.md", *arguments.split())
    assert result.stdout == f"{printed}\n"
    assert said in result.stderr if said else not result.stderr


def test_a_list_has_a_face_for_each_row_and_rows_past_the_die_are_reached():
    assert faces(manuscript("Find / Eel / Toad / Boot"), count=40, modifier=1) == {"Toad": [2], "Boot": [3, 4]}
    assert results(manuscript("d2|Find / 1-2|Eel / 3-4|Toad"), count=1, modifier=2)[0]["name"] == "Toad"


@pytest.mark.parametrize(
    ("table", "arguments", "words"),
    [
        ("d44|Find / 11-24|Eel / 31-44|Toad", {"modifier": 1}, "no row for 25"),
        ("d44|Find / 11-24|Eel / 31-44|Toad", {"result": 27}, "no row for 27"),
        ("Find|Chance / Eel|90% / Toad|10%", {"result": 50}, "not the rolls of a die"),
        ("d2/d4|1-3|4 / 1|Eel|Toad / 2|Boot|Coin", {"result": 31}, "a digit for each die"),
        ("d4 × level|Find / 1-3|Eel / 4+|Toad", {"modifier": 1}, "d4x2"),
        (FINDS, {"result": 1, "die": "d4"}, "no die is rolled"),
        (FINDS, {"modifier": "1"}, "whole number"),
    ],
)
def test_what_would_be_a_guess_is_refused(table, arguments, words):
    assert words in refusal(manuscript(table), **arguments)


def test_a_die_that_needs_a_modifier_is_listed_as_it_is_typed():
    assert summary(manuscript("2d6+Nerve|Find / 6-|Mud / 7-9|Tin / 10+|Gold")).die == "2d6+Nerve"
