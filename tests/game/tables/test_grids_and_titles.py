"""Two dice over a grid give one cell, and a title over a table's heads is no result."""

import pytest

from tests.game.tables.helpers import cautions, check_odds, manuscript, printed, results, spreadsheet


def grid(corner, rows=range(1, 7)):
    lines = [f"{row}|" + "|".join(f"Word {row}x{column}" for column in range(1, 7)) for row in rows]
    return " / ".join([f"{corner}|1|2|3|4|5|6", *lines])


@pytest.mark.parametrize(("corner", "above"), [("2D6", ""), ("2D", ""), ("Roll 2d6", ""), (" ", "Roll 2d6.")])
def test_two_dice_over_a_grid_that_suits_each_of_them_give_one_cell(corner, above):
    game = manuscript(grid(corner), above=above)
    assert (len({result["name"] for result in results(game)}), cautions(game), list(game.warnings)) == (36, "", [])


def test_two_dice_whose_totals_suit_the_rows_are_added():
    assert "gives a whole row" in cautions(manuscript(grid("2d6", range(2, 13))))


@pytest.mark.parametrize(
    ("table", "odds"),
    [
        ("Loot| / Find|Chance / Gem|10% / Rag|90%", {"Gem": 1, "Rag": 9}),
        ("Arms| | / Name|Cost|Damage / Axe|3|d6 / Bow|5|d8", {"Axe": 1, "Bow": 1}),
        ("Folk| / **Trade**|**Quirk** / Smith|Loud / Cook|Shy", {"Smith": 1, "Cook": 1}),
        ("Weather| | / d6|1-4|5-6 / Sky|Sun|Rain", {"Sun": 2, "Rain": 1}),
        ("Moods (2d4)| / Result|Mood / 2-4|Sad / 5+|Glad", {"Sad": 6, "Glad": 10}),
        (
            "<table><tr><th colspan=2>Moods (2d4)<tr><th>Roll<th>Mood<tr><td>2-4<td>Sad<tr><td>5+<td>Glad</table>",
            {"Sad": 6, "Glad": 10},
        ),
    ],
)
def test_the_heads_under_a_title_are_no_result(table, odds):
    game = manuscript(table)
    check_odds(game, odds)
    assert cautions(game) == ""


def test_a_title_and_its_heads_print_as_typed():
    rows = [["Loot", ""], ["Find", "Chance"], ["Gem", "10%"], ["Rag", "90%"]]
    assert printed(manuscript("Loot| / Find|Chance / Gem|10% / Rag|90%")) == [rows]


def test_a_row_that_may_be_heads_under_a_title_is_named_until_the_author_says():
    table = "Folk| / Trade|Quirk / Smith|Loud / Cook|Shy"
    assert "“Folk” may be a title" in cautions(manuscript(table))
    assert cautions(manuscript(table, below="{heads=yes}")) == ""


def test_a_spreadsheets_title_in_a_later_column_is_named():
    [warning] = spreadsheet(",Loot\nd6,Find\n1-5,Rag\n6,Gem\n").warnings
    assert "“Loot” stands above the heads" in warning.message
