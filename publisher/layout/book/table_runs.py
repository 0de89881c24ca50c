"""Folds a long, narrow table into several runs of rows that stand side by side, and unfolds one that was typed so."""

from itertools import accumulate
from math import ceil

from msgspec import structs

from publisher.document.tables import Cell, Table
from publisher.layout.frame import DECORATION, Frame, Placed, Tag

_ROW = Tag("row")
_MIN_ROWS_PER_RUN = 3
_MAX_RUNS = 4
_SHORT_RUN = 25  # rows


def choose_run_count(row_count: int, runs_that_fit: int) -> int:
    """Returns as many runs as fit; or fewer, if those come out equal and are still short."""
    possible = [runs for runs in range(2, min(runs_that_fit, _MAX_RUNS) + 1) if row_count >= runs * _MIN_ROWS_PER_RUN]
    return max(possible, key=lambda runs: (row_count % runs == 0 and row_count <= runs * _SHORT_RUN, runs), default=1)


def unfold(table: Table) -> Table:
    """Returns the table with the runs that its author typed side by side put one under another."""
    per_run = len(table.columns) // table.typed_runs
    rows = [row[start : start + per_run] for start in range(0, len(table.columns), per_run) for row in table.rows]
    filled = tuple(row for row in rows if any(cell.text for cell in row))
    return structs.replace(
        table, columns=table.columns[:per_run], rows=filled, typed_runs=1, is_rolled=bool(table.rolled_on)
    )


def fold(table: Table, runs: int) -> Table:
    """Returns the table with its columns repeated `runs` times, and its rows running down each set in turn."""
    runs = min(runs, len(table.rows))
    if runs < 2 or table.has_merged_cells:
        return table
    per_run = ceil(len(table.rows) / runs)
    empty_row = (Cell(table.place),) * len(table.columns)
    rows = [*table.rows, *[empty_row] * (per_run * runs - len(table.rows))]
    folded_rows = tuple(tuple(cell for row in rows[start::per_run] for cell in row) for start in range(per_run))
    repeated = (structs.replace(table.columns[0], stands_apart=True, opens_run=True), *table.columns[1:])
    columns, head_rows = table.columns + repeated * (runs - 1), tuple(row * runs for row in table.head_rows)
    return structs.replace(table, columns=columns, head_rows=head_rows, rows=folded_rows, runs=1)


def in_reading_order(head: Frame | None, rows: list[Frame], table: Table) -> tuple[Frame | None, list[Frame]]:
    """Returns a folded table's head and rows regrouped, so that a screen reader goes down each run in turn."""
    starts = [0, *(index for index, column in enumerate(table.columns) if column.opens_run)]
    if len(starts) == 1 or len(rows) != len(table.rows):
        return head, rows
    per_run, tops = starts[1], [0.0, *accumulate(row.height for row in rows)]
    untagged = [row.children[0].frame for row in rows]
    children = [
        Placed(0, top, Frame(row.width, row.height, shapes=row.shapes))
        for row, top in zip(untagged, tops, strict=False)
    ]
    children += [
        Placed(0, top, Frame(row.width, row.height, row.children[start : start + per_run], tag=_ROW))
        for start in starts
        for row, top, cells in zip(untagged, tops, table.rows, strict=False)
        if not start or any(cell.text or cell.note or cell.boxes for cell in cells[start : start + per_run])
    ]
    if head:
        second_run = untagged[0].children[per_run].x
        head_rows = [Placed(row.x, row.y, _read_up_to(row.frame, second_run)) for row in head.children]
        head = structs.replace(head, children=head_rows)
    return head, [Frame(rows[0].width, tops[-1], children)]


def _read_up_to(row: Frame, x: float) -> Frame:
    """Returns a row of heads in which those from `x` on are only decoration."""
    repeats = Frame(row.width, row.height, [cell for cell in row.children if cell.x >= x], tag=DECORATION)
    return structs.replace(row, children=[*(cell for cell in row.children if cell.x < x), Placed(0, 0, repeats)])
