"""Decides how a table that is typed in Markdown looks. Its cells all print, and in the order that they were typed."""

import re
from collections.abc import Callable

from msgspec import structs

from publisher.dice.notation import parse_dice
from publisher.document.tables import Cell, Column, Table
from publisher.errors import Place
from publisher.formula.game_table import NumberRange
from publisher.game.tables.markdown_tables import TableBlock
from publisher.game.tables.parsed_table import ParsedTable
from publisher.game.tables.roll_ranges import ranges_by_row
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Block
from publisher.markdown.merged_cells import origin_of
from publisher.richtext.inline import join_with, plain
from publisher.richtext.tree import Inline

_NUMBER = re.compile(r"[-+−]?\d[\d,.\xa0]*%?|[-–—]")


def compose_table(
    block: TableBlock,
    place: Place,
    conventions: Conventions,
    *,
    with_values: Callable[[Inline], Inline],
    compose_cell: Callable[[Block, tuple[NumberRange, ...]], Cell],
) -> Table:
    """Returns a table without its title.

    `with_values` puts the values of formulas into a text. `compose_cell` takes a cell and the rolls that give it.
    """
    reading = block.reading
    table, typed_rows, roll_columns = reading.table, [row.children for row in block.children], reading.roll_columns
    head_start = body_start = int(not any(cell.text for cell in typed_rows[0]) and len(typed_rows) > 1)
    if reading.head_row is not None and typed_rows[reading.head_row + 1 :]:
        head_start, body_start = reading.head_row + 1 - block.head_row_count, reading.head_row + 1
        body_start += bool(reading.title)  # the heads are in the row under it
    rolls = _rolls_by_cell(table, conventions) if table.die else {}

    def composed(numbers: range) -> tuple[tuple[Cell, ...], ...]:
        return tuple(
            tuple(
                [
                    _with_spans(compose_cell(cell, rolls.get((number, index), ())), block, numbers, number, index)
                    for index, cell in enumerate(typed_rows[number])
                ]
            )
            for number in numbers
        )

    head_rows, rows = composed(range(head_start, body_start)), composed(range(body_start, len(typed_rows)))
    has_merged_heads, has_merged_cells = len(head_rows) > 1 or _has_merged_cells(head_rows), _has_merged_cells(rows)
    columns = []
    for index in range(len(typed_rows[0])):
        cells = [row[index] for row in typed_rows[body_start:] if row[index].column_span == 1]
        if index in roll_columns:
            style, align = "strong", "centre"
        else:
            texts = [plain(with_values(cell.text)) for cell in cells]
            is_numeric = index and any(texts) and all(map(_NUMBER.fullmatch, filter(None, texts)))
            stated = [cell.align for cell in cells if not cell.covered_from][:1]
            stated += [row[index].align for row in typed_rows[head_start:body_start] if row[index].column_span == 1]
            style, align = "plain", next(filter(None, stated), "right" if is_numeric else "left")
        head = join_with(" ", [row[index].text for row in head_rows[bool(reading.title) :]])
        columns.append(Column(place, head, style, align, stands_apart=index in reading.run_starts))

    typed_runs = len(reading.run_starts) + 1 if reading.can_unfold and not (has_merged_heads or has_merged_cells) else 1
    return Table(
        place,
        tuple(columns),
        rows,
        is_wide=block.has_flag("wide"),
        runs=0 if reading.is_upright or typed_runs > 1 else 1,
        typed_runs=typed_runs,
        is_rolled=bool(table.die) and reading.is_upright and roll_columns == {0},
        rolled_on=table.die if table.is_die_certain else "",
        roll_column=min(roll_columns) if roll_columns and not rolls else None,
        head_rows=head_rows if has_merged_heads else (),
        has_merged_cells=has_merged_cells,
    )


def _with_spans(cell: Cell, table: Block, rows: range, row: int, column: int) -> Cell:
    """Gives a cell what is left of its merged cell from there on, within these rows, which are the head or the body."""
    typed = table.children[row].children
    origin, (up, back) = origin_of(table.children, row, column), typed[column].covered_from or (0, 0)
    if origin.column_span == origin.row_span == 1:
        return cell
    return structs.replace(
        cell,
        column_span=min(origin.column_span - back, len(typed) - column),
        row_span=min(origin.row_span - up, rows.stop - row),
        is_covered=bool(back or (up and row > rows.start)),
    )


def _has_merged_cells(rows: tuple[tuple[Cell, ...], ...]) -> bool:
    return any(cell.is_covered for row in rows for cell in row)


def row_names(table: ParsedTable) -> list[str]:
    """Returns the names by which links find a table's rows."""
    name_column = int(table.has_rolls and bool(table.die) and table.grid.width > 1)
    return [row[name_column].text for row in table.grid.rows]


def _rolls_by_cell(table: ParsedTable, conventions: Conventions) -> dict[tuple[int, int], tuple[NumberRange, ...]]:
    """Returns the rolls that give each cell of a result, by the cell's typed row and column."""
    roll_texts = [row[0].text for row in table.grid.rows] if table.has_rolls else []
    highest = parse_dice(table.die, conventions.die_letter).bounds()[1]
    rows = zip(ranges_by_row(roll_texts, highest), table.grid.rows, strict=False)
    rolls: dict[tuple[int, int], tuple[NumberRange, ...]] = {}
    for ranges, row in rows:
        for position in {(cell.row, cell.column) for cell in row[1:]}:  # a merged cell is in each row that it spans
            rolls[position] = rolls.get(position, ()) + ranges
    return rolls
