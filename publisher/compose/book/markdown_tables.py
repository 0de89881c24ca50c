"""Decides how a table that is typed in Markdown looks. Its cells all print, and in the order that they were typed."""

import re
from collections.abc import Callable

from publisher.dice.notation import parse_dice
from publisher.document.tables import Cell, Column, Table
from publisher.errors import Place
from publisher.formula.game_table import NumberRange
from publisher.game.tables.markdown_tables import TableBlock
from publisher.game.tables.parsed_table import ParsedTable
from publisher.game.tables.roll_ranges import ranges_by_row
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Block
from publisher.richtext.inline import plain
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
    table, typed_rows = reading.table, [row.children for row in block.children]
    if reading.head_row is not None and typed_rows[reading.head_row + 1 :]:
        heads, body_start = typed_rows[reading.head_row], reading.head_row + 1
    else:
        has_blank_heads = not any(cell.text for cell in typed_rows[0]) and len(typed_rows) > 1
        heads, body_start = [Block("cell", block.line)] * len(typed_rows[0]), int(has_blank_heads)
    body, roll_columns = typed_rows[body_start:], reading.roll_columns

    columns = []
    for index, head in enumerate(heads):
        if index in roll_columns:
            style, align = "strong", "centre"
        else:
            texts = [plain(with_values(row[index].text)) for row in body]
            is_numeric = index and any(texts) and all(map(_NUMBER.fullmatch, filter(None, texts)))
            style, align = "plain", body[0][index].align or head.align or ("right" if is_numeric else "left")
        columns.append(
            Column(place, compose_cell(head, ()).text, style, align, stands_apart=index in reading.run_starts)
        )

    rolls = _rolls_by_cell(table, conventions) if table.die else {}
    rows = [
        tuple([compose_cell(cell, rolls.get((row_index, index), ())) for index, cell in enumerate(row)])
        for row_index, row in enumerate(body, body_start)
    ]
    typed_runs = len(reading.run_starts) + 1 if reading.can_unfold else 1
    return Table(
        place,
        tuple(columns),
        tuple(rows),
        is_wide=block.has_flag("wide"),
        runs=0 if reading.is_upright or typed_runs > 1 else 1,
        typed_runs=typed_runs,
        is_rolled=bool(table.die) and reading.is_upright and roll_columns == {0},
        rolled_on=table.die if table.is_die_certain else "",
        roll_column=min(roll_columns) if roll_columns and not rolls else None,
    )


def row_names(table: ParsedTable) -> list[str]:
    """Returns the names by which links find a table's rows."""
    name_column = int(table.has_rolls and bool(table.die) and table.grid.width > 1)
    return [row[name_column].text for row in table.grid.rows]


def _rolls_by_cell(table: ParsedTable, conventions: Conventions) -> dict[tuple[int, int], tuple[NumberRange, ...]]:
    """Returns the rolls that give each cell of a result, by the cell's typed row and column."""
    roll_texts = [row[0].text for row in table.grid.rows] if table.has_rolls else []
    highest = parse_dice(table.die, conventions.die_letter).bounds()[1]
    rows = zip(ranges_by_row(roll_texts, highest), table.grid.rows, strict=False)
    return {(cell.row, cell.column): ranges for ranges, row in rows for cell in row[1:]}
