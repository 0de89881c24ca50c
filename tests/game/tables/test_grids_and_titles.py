"""Two dice over a grid give one cell, and a title over a table's heads is no result."""

import pytest

from tests.game.tables.helpers import cautions, manuscript, results


def grid(corner, rows=range(1, 7)):
    lines = [f"{row}|" + "|".join(f"Word {row}x{column}" for column in range(1, 7)) for row in rows]
    return " / ".join([f"{corner}|1|2|3|4|5|6", *lines])


@pytest.mark.parametrize(("corner", "above"), [("2D6", ""), ("2D", ""), ("Roll 2d6", ""), (" ", "Roll 2d6.")])
def test_two_dice_over_a_grid_that_suits_each_of_them_give_one_cell(corner, above):
    game = manuscript(grid(corner), above=above)
    assert (len({result["name"] for result in results(game)}), cautions(game), list(game.warnings)) == (36, "", [])


def test_two_dice_whose_totals_suit_the_rows_are_added():
    assert "gives a whole row" in cautions(manuscript(grid("2d6", range(2, 13))))
