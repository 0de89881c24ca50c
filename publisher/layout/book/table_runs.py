"""A long, narrow table as several runs side by side."""

from itertools import accumulate
from math import ceil

from msgspec import structs

from publisher.document.tables import Cell, Table
from publisher.layout.frame import DECORATION, Frame, Placed, Tag

_ROW = Tag("row")
_FEWEST_ROWS = 3
_MOST_RUNS = 4
_SHORT_RUN = 25  # rows


def runs_for(rows: int, fitting: int) -> int:
    """As many as fit; or fewer, if those come out equal and are still short."""
    possible = [runs for runs in range(2, min(fitting, _MOST_RUNS) + 1) if rows >= runs * _FEWEST_ROWS]
    return max(possible, key=lambda runs: (rows % runs == 0 and rows <= runs * _SHORT_RUN, runs), default=1)


def unfolded(table: Table) -> Table:
    """Put the runs that its author typed side by side one under another."""
    each = len(table.columns) // table.typed_runs
    rows = [row[start : start + each] for start in range(0, len(table.columns), each) for row in table.rows]
    filled = tuple(row for row in rows if any(cell.text for cell in row))
    return structs.replace(
        table, columns=table.columns[:each], rows=filled, typed_runs=1, is_rolled=bool(table.rolled_on)
    )


def folded(table: Table, runs: int) -> Table:
    runs = min(runs, len(table.rows))
    if runs < 2:
        return table
    each = ceil(len(table.rows) / runs)
    empty = (Cell(table.place),) * len(table.columns)
    rows = [*table.rows, *[empty] * (each * runs - len(table.rows))]
    across = tuple(tuple(cell for row in rows[start::each] for cell in row) for start in range(each))
    again = (structs.replace(table.columns[0], stands_apart=True, opens_run=True), *table.columns[1:])
    return structs.replace(table, columns=table.columns + again * (runs - 1), rows=across, runs=1)


def run_by_run(head: Frame | None, rows: list[Frame], table: Table) -> tuple[Frame | None, list[Frame]]:
    """The same marks on the page, but read down each run in turn, as the table was written."""
    starts = [0, *(index for index, column in enumerate(table.columns) if column.opens_run)]
    if len(starts) == 1 or len(rows) != len(table.rows):
        return head, rows
    each, tops = starts[1], [0.0, *accumulate(row.height for row in rows)]
    cells = [row.children[0].frame for row in rows]
    children = [
        Placed(0, top, Frame(row.width, row.height, shapes=row.shapes)) for row, top in zip(cells, tops, strict=False)
    ]
    children += [
        Placed(0, top, Frame(row.width, row.height, row.children[start : start + each], tag=_ROW))
        for start in starts
        for row, top, written in zip(cells, tops, table.rows, strict=False)
        if not start or any(cell.text or cell.note or cell.boxes for cell in written[start : start + each])
    ]
    if head:
        again = Frame(head.width, head.height, head.children[each:], tag=DECORATION)
        head = structs.replace(head, children=[*head.children[:each], Placed(0, 0, again)])
    return head, [Frame(rows[0].width, tops[-1], children)]
