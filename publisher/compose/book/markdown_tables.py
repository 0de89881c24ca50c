"""Decides how a table that is typed in Markdown looks. Its cells all print, and in the order that they were typed."""

import re
from collections.abc import Callable
from typing import NamedTuple

from publisher.dice.notation import parse_dice
from publisher.formula.game_table import NumberRange
from publisher.game.tables.markdown_tables import TableBlock
from publisher.game.tables.parsed_table import ParsedTable
from publisher.game.tables.roll_ranges import ranges_by_row
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Block
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_NUMBER = re.compile(r"[-+−]?\d[\d,.\xa0]*%?|[-–—]")


class StyledColumn(NamedTuple):
    head: Block
    style: str
    align: str
    stands_apart: bool  # a rule or a gap parts it from the column before


class RolledCell(NamedTuple):
    block: Block
    rolls: tuple[NumberRange, ...]  # the totals that give it as a result


class StyledTable(NamedTuple):
    """A Markdown table's cells, with the look that has been chosen for them."""

    columns: list[StyledColumn]
    rows: list[list[RolledCell]]
    row_names: list[str]  # for links to find the rows by
    is_rolled: bool  # whether it is a plain list of results, which the page may fold
    rolled_on: str  # its die, unless that is only a guess
    roll_column: int | None  # the one that prints the rolls, in a table that has no results to carry them
    may_fold: bool
    typed_runs: int  # how many runs of columns its author has typed side by side


def style_table(block: TableBlock, conventions: Conventions, with_values: Callable[[Inline], Inline]) -> StyledTable:
    """Works out the look of a table. `with_values` puts the values of its formulas into a cell's text."""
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
        columns.append(StyledColumn(head, style, align, stands_apart=index in reading.run_starts))

    rolls = _rolls_by_cell(table, conventions) if table.die else {}
    name_column = int(table.has_rolls and bool(table.die) and table.grid.width > 1)
    return StyledTable(
        columns=columns,
        rows=[
            [RolledCell(cell, rolls.get((row_index, index), ())) for index, cell in enumerate(row)]
            for row_index, row in enumerate(body, body_start)
        ],
        row_names=[row[name_column].text for row in table.grid.rows],
        is_rolled=bool(table.die) and reading.is_upright and roll_columns == {0},
        rolled_on=table.die if table.is_die_certain else "",
        roll_column=min(roll_columns) if roll_columns and not rolls else None,
        may_fold=reading.is_upright,
        typed_runs=len(reading.run_starts) + 1 if reading.can_unfold else 1,
    )


def _rolls_by_cell(table: ParsedTable, conventions: Conventions) -> dict[tuple[int, int], tuple[NumberRange, ...]]:
    """Returns the rolls that give each cell of a result, by the cell's typed row and column."""
    roll_texts = [row[0].text for row in table.grid.rows] if table.has_rolls else []
    highest = parse_dice(table.die, conventions.die_letter).bounds()[1]
    rows = zip(ranges_by_row(roll_texts, highest), table.grid.rows, strict=False)
    return {(cell.row, cell.column): ranges for ranges, row in rows for cell in row[1:]}
