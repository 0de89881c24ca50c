"""Fills in a table that formulas describe, for a book, a sheet or a listing."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from publisher.compose.evaluator import ROW_WORK, BlankEvaluator, Evaluator
from publisher.document.tables import Cell, Column, Table
from publisher.formula.expression import Loop
from publisher.formula.format_value import format_value
from publisher.formula.game_table import GameTable
from publisher.game import model
from publisher.game.tables.printed_columns import roll_column, run_starts
from publisher.richtext.inline import bold

_ROWS_ON_A_BLANK = 3
_UNDRAWN = -1  # pips, until `with_true_pips` has seen their column


def filled_table(grid: model.PrintedTable, fill: Evaluator, with_spare_rows: bool = True) -> Table:
    columns = _shown_columns(grid, fill)
    heads = tuple([column_of(column, fill, grid.for_each) for column in columns])
    fillers = fill.for_each(grid.for_each, ROW_WORK * max(len(columns), 1))
    rows = [cells_of(columns, own) for own in fillers]
    heads, rows = with_true_pips(columns, heads, rows, fillers)
    if with_spare_rows:
        rows += _spare_rows(grid, columns, fill, len(rows))
    die = grid.die and grid.die.evaluate(fill.scope)
    die = format_value(fill.scope, die.die if isinstance(die, GameTable) else die)
    return Table(
        grid.place,
        heads,
        tuple(rows) if columns else (),
        fill.text(grid.title),
        die,
        is_wide=grid.wide,
        runs=grid.fold or 0,
        is_rolled=bool(die),
        rolled_on=die,
    )


def book_table(grid: model.PrintedTable, fill: Evaluator) -> Table:
    """Fills in a table for the book, which sets runs of columns apart and, on a screen, lets the table be rolled on."""
    table, listed = filled_table(grid, fill), _shown_columns(grid, fill)
    starts = run_starts(listed)
    columns = [
        structs.replace(column, stands_apart=True) if position in starts else column
        for position, column in enumerate(table.columns)
    ]
    rolls_at = roll_column(listed, fill.scope.conventions) if table.die else None
    return structs.replace(table, columns=tuple(columns), roll_column=rolls_at)


def _shown_columns(grid: model.PrintedTable, fill: Evaluator) -> list[model.Column]:
    return [column for column in grid.columns if column.when is None or fill.holds(column.when)]


def column_of(column: model.Column, fill: Evaluator, loop: Loop | None = None) -> Column:
    head, known = fill.text(column.head), fill.cache.columns
    if (found := known.get((column, head))) is None:
        fixed = fill.constant_names_within(loop) if loop else fill.constant_names
        found = known[column, head] = Column(
            column.place,
            head,
            style=column.style,
            align=column.align,
            width=column.width,
            pips=column.of if column.pips else 0,
            is_blank=column.blank,
            is_value=not column.text.names <= fixed if column.text else not column.boxes,
            name=str(column.id or ""),
        )
    return found


def cells_of(columns: Iterable[model.Column], fill: Evaluator) -> tuple[Cell, ...]:
    text, origin, cells = fill.text, fill.row_place, []
    for one in columns:
        words, note, boxes, pips = text(one.text), "" if one.note is None else text(one.note), 0, 0
        if one.boxes is not None:
            boxes, note = fill.boxes(one.boxes, one.blank_boxes, note)
        if one.pips is not None:
            number = fill.number(one.pips)
            pips = number if isinstance(number, int) and 0 <= number <= one.of else _UNDRAWN
        cells.append(Cell(origin or one.place, words, note, boxes, pips))
    return tuple(cells)


def with_true_pips(
    columns: Sequence[model.Column],
    heads: tuple[Column, ...],
    rows: list[tuple[Cell, ...]],
    fillers: Sequence[Evaluator],
) -> tuple[tuple[Column, ...], list[tuple[Cell, ...]]]:
    """A column of pips that cannot show one of its numbers gives them all in figures."""
    for at, column in enumerate(columns):
        if column.pips and _UNDRAWN in [row[at].filled_pips for row in rows]:
            heads = (*heads[:at], structs.replace(heads[at], pips=0), *heads[at + 1 :])
            for index, (row, fill) in enumerate(zip(rows, fillers, strict=True)):
                numbers, is_drawn = (fill.number(column.pips), column.of), row[at].filled_pips != _UNDRAWN
                figures = (
                    fill.format_numbers(*numbers)
                    if is_drawn
                    else bold(fill.numbers_with_warning(column.pips, *numbers))
                )
                rows[index] = (*row[:at], Cell(row[at].place, figures), *row[at + 1 :])
    return heads, rows


def _spare_rows(
    grid: model.PrintedTable, columns: Sequence[model.Column], fill: Evaluator, used: int
) -> list[tuple[Cell, ...]]:
    """On a blank sheet they keep their notes, which say what to write where."""
    if not isinstance(fill, BlankEvaluator):
        return [(Cell(grid.place),) * len(columns)] * (grid.rows - used)
    row = tuple(Cell(column.place, note=fill.text(column.note)) for column in columns)
    wanted = grid.rows if used else max(grid.rows, _ROWS_ON_A_BLANK)
    return [row] * (wanted - used)
