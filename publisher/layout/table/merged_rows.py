"""Arranges rows whose cells may span one another's: those of a table's head, or some that a merged cell joins."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from publisher.document.tables import Cell
from publisher.layout.frame import Frame, Placed, Role, Tag
from publisher.layout.table.grid import TableGrid

Rows = Sequence[tuple[Cell, ...]]


class SetCell(NamedTuple):
    row: int
    column: int
    row_span: int
    frame: Frame


def joined_rows(rows: Rows) -> Iterator[Rows]:
    """Yields the rows in the smallest groups that no cell reaches out of."""
    start = 0
    for end, row in enumerate(rows, 1):
        if end == len(rows) or all(cell.row_span == 1 for cell in row):
            yield rows[start:end]
            start = end


def cell_tag(role: Role, cell: Cell, tag_class: type[Tag] = Tag) -> Tag:
    return tag_class(role, column_span=cell.column_span, row_span=cell.row_span)


def arrange(grid: TableGrid, cells: Sequence[SetCell], padding: float, y_align: float) -> list[Frame]:
    """Returns a frame for each row. A cell that spans several hangs from the first, and they share what it lacks."""
    heights = [2 * padding] * max(cell.row + cell.row_span for cell in cells)
    for row, _, span, frame in sorted(cells, key=lambda cell: cell.row_span):
        lack = max(frame.height + 2 * padding - sum(heights[row : row + span]), 0)
        heights[row : row + span] = [height + lack / span for height in heights[row : row + span]]
    children: list[list[Placed]] = [[] for _ in heights]
    for row, column, span, frame in cells:
        spare = sum(heights[row : row + span]) - 2 * padding - frame.height
        children[row].append(Placed(grid.lefts[column], padding + spare * y_align, frame))
    return [Frame(grid.width, height, placed) for height, placed in zip(heights, children, strict=True)]
