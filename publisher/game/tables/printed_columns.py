"""Says what the columns that an author lists for a printed table are for: which prints the rolls, and which repeat."""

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


def run_starts(columns: Sequence[model.Column]) -> range:
    """Returns the positions at which a further run starts, if the same heads are listed twice or more."""
    heads = [column.head.text if column.head else "" for column in columns]
    if len(set(heads)) > 1:
        for width in range(2, len(heads) // 2 + 1):
            if heads == heads[:width] * (len(heads) // width):
                return range(width, len(heads), width)
    return range(0)
