"""Fills in a table whose rows and columns are given by formulas, for a book, a sheet or a roster."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from publisher.compose.evaluator import ROW_WORK, BlankEvaluator, Evaluator
from publisher.document.tables import Cell, Column, Table
from publisher.formula.expression import Loop
from publisher.formula.format_value import format_value
from publisher.formula.game_table import GameTable
from publisher.game import model
from publisher.game.tables.printed_columns import roll_column
from publisher.game.tables.shapes import run_starts
from publisher.richtext.inline import bold
from publisher.richtext.tree import Inline

_ROWS_ON_A_BLANK = 3
_UNDRAWABLE_PIPS = -1  # stands in a cell until `replace_undrawable_pips` has seen its column


def filled_table(printed_table: model.PrintedTable, evaluator: Evaluator, with_spare_rows: bool = True) -> Table:
    """Returns a table with a row for each item of its loop, and with empty rows after them if it asks for more."""
    columns = _shown_columns(printed_table, evaluator)
    heads = tuple([compose_column(column, evaluator, printed_table.for_each) for column in columns])
    evaluators = evaluator.for_each(printed_table.for_each, ROW_WORK * max(len(columns), 1))
    rows = [compose_row(columns, row_evaluator) for row_evaluator in evaluators]
    heads, rows = replace_undrawable_pips(columns, heads, rows, evaluators)
    if with_spare_rows:
        rows += _spare_rows(printed_table, columns, evaluator, len(rows))
    die = printed_table.die and printed_table.die.evaluate(evaluator.scope)
    die = format_value(evaluator.scope, die.die if isinstance(die, GameTable) else die)
    return Table(
        printed_table.place,
        heads,
        tuple(rows) if columns else (),
        evaluator.text(printed_table.title),
        die,
        is_wide=printed_table.wide,
        runs=printed_table.fold or 0,
        is_rolled=bool(die),
        rolled_on=die,
    )


def book_table(printed_table: model.PrintedTable, evaluator: Evaluator) -> Table:
    """Fills in a table for the book, which sets runs of columns apart and, on a screen, lets the table be rolled on."""
    table, listed = filled_table(printed_table, evaluator), _shown_columns(printed_table, evaluator)
    starts = run_starts([column.head.text if column.head else "" for column in listed])
    columns = [
        structs.replace(column, stands_apart=True) if position in starts else column
        for position, column in enumerate(table.columns)
    ]
    rolls_at = roll_column(listed, evaluator.scope.conventions) if table.die else None
    return structs.replace(table, columns=tuple(columns), roll_column=rolls_at)


def _shown_columns(printed_table: model.PrintedTable, evaluator: Evaluator) -> list[model.Column]:
    return [column for column in printed_table.columns if column.when is None or evaluator.holds(column.when)]


def compose_column(column: model.Column, evaluator: Evaluator, loop: Loop | None = None) -> Column:
    """Returns a column's head and look, which are cached since they are the same on most sheets."""
    head, cached_columns = evaluator.text(column.head), evaluator.cache.columns
    if (composed := cached_columns.get((column, head))) is None:
        constant_names = evaluator.constant_names_within(loop) if loop else evaluator.constant_names
        composed = cached_columns[column, head] = Column(
            column.place,
            head,
            style=column.style,
            align=column.align,
            width=column.width,
            pips=column.of if column.pips else 0,
            is_blank=column.blank,
            is_value=not column.text.names <= constant_names if column.text else not column.boxes,
            name=str(column.id or ""),
        )
    return composed


def compose_row(columns: Iterable[model.Column], evaluator: Evaluator) -> tuple[Cell, ...]:
    text, row_place, cells = evaluator.text, evaluator.row_place, []
    for column in columns:
        words, note, boxes, pips = text(column.text), "" if column.note is None else text(column.note), 0, 0
        if column.boxes is not None:
            boxes, note = evaluator.boxes(column.boxes, column.blank_boxes, note)
        if column.pips is not None:
            number = evaluator.number(column.pips)
            pips = number if isinstance(number, int) and 0 <= number <= column.of else _UNDRAWABLE_PIPS
        cells.append(Cell(row_place or column.place, words, note, boxes, pips))
    return tuple(cells)


def replace_undrawable_pips(
    columns: Sequence[model.Column],
    heads: tuple[Column, ...],
    rows: list[tuple[Cell, ...]],
    evaluators: Sequence[Evaluator],
) -> tuple[tuple[Column, ...], list[tuple[Cell, ...]]]:
    """Returns the columns and rows with numerals throughout any column of pips that cannot show one of its numbers."""
    for position, column in enumerate(columns):
        if column.pips and _UNDRAWABLE_PIPS in [row[position].filled_pips for row in rows]:
            heads = (*heads[:position], structs.replace(heads[position], pips=0), *heads[position + 1 :])
            for index, (row, evaluator) in enumerate(zip(rows, evaluators, strict=True)):
                numbers = (evaluator.number(column.pips), column.of)
                figures: Inline = evaluator.format_numbers(*numbers)
                if row[position].filled_pips == _UNDRAWABLE_PIPS:
                    figures = bold(evaluator.numbers_with_warning(column.pips, *numbers))
                rows[index] = (*row[:position], Cell(row[position].place, figures), *row[position + 1 :])
    return heads, rows


def _spare_rows(
    printed_table: model.PrintedTable, columns: Sequence[model.Column], evaluator: Evaluator, used: int
) -> list[tuple[Cell, ...]]:
    """Returns the empty rows after the used ones. On a blank sheet they keep their notes, which say what to write."""
    if not isinstance(evaluator, BlankEvaluator):
        return [(Cell(printed_table.place),) * len(columns)] * (printed_table.rows - used)
    row = tuple(Cell(column.place, note=evaluator.text(column.note)) for column in columns)
    wanted = printed_table.rows if used else max(printed_table.rows, _ROWS_ON_A_BLANK)
    return [row] * (wanted - used)
