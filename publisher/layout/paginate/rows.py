"""Makes fragments of the rows of a table or a panel that may be split, so that no row is left alone on a page."""

from collections.abc import Sequence
from itertools import accumulate

from publisher.layout.frame import Frame
from publisher.layout.paginate.fragments import HARDLY_EVER, NEVER, Fragment

_SPLIT_PENALTY = 10.0
_MIN_ROWS_AT_A_BREAK = 3  # on either side
_TALL_ENOUGH = 48.0  # points, or about four lines; fewer rows will do if they are so tall


def row_fragments(
    rows: Sequence[Frame], repeated_head: Frame | None, columns: int = 0, name: str = ""
) -> list[Fragment]:
    """Returns a fragment for each row, to follow the one that holds their title and their head."""
    heights = [0, *accumulate(row.height for row in rows)]  # above each row
    fragments = []
    for index, row in enumerate(rows):
        sides = (index, heights[index]), (len(rows) - index, heights[-1] - heights[index])
        leaves_too_few = any(count < _MIN_ROWS_AT_A_BREAK and height < _TALL_ENOUGH for count, height in sides)
        penalty = 2 * NEVER if not index else HARDLY_EVER if leaves_too_few else _SPLIT_PENALTY
        fragments.append(Fragment(row, 0, penalty, "row", repeated_head=repeated_head, columns=columns, name=name))
    return fragments
