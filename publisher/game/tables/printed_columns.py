"""Finds which of the columns that an author lists for a printed table prints its rolls."""

from collections.abc import Sequence

from publisher.game import model
from publisher.game.tables.column_heads import read_head
from publisher.locale.conventions import Conventions


def roll_column(columns: Sequence[model.Column], conventions: Conventions) -> int:
    """Returns the position of the column that prints its rows' `roll` or is headed as rolls are, or else the first."""
    for position, column in enumerate(columns):
        prints_roll = column.text is not None and any(path[1:] == ("roll",) for path in column.text.references)
        if prints_roll or (column.head and read_head(column.head.text, conventions).kind in ("die", "roll")):
            return position
    return 0
