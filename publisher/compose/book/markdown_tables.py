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


class Head(NamedTuple):
    cell: Block
    style: str
    align: str
    stands_apart: bool


class Arranged(NamedTuple):
    heads: list[Head]
    rows: list[list[tuple[Block, tuple[NumberRange, ...]]]]  # each cell, with the rolls that give it
    names: list[str]  # of the rows, for links to find them by
    is_rolled: bool  # whether it is a plain list of results, which the page may fold
    rolled_on: str  # its die, unless that is only a guess
    roll_column: int | None  # that prints the rolls, in a table that has no results to carry them
    may_fold: bool
    typed_runs: int


def arranged(block: TableBlock, conventions: Conventions, filled: Callable[[Inline], Inline]) -> Arranged:
    """Work out the look of a table. `filled` puts the values of its formulas into a cell's text."""
    reading = block.reading
    table, typed = reading.table, [row.children for row in block.children]
    if reading.head_row is not None and typed[reading.head_row + 1 :]:
        heads, first = typed[reading.head_row], reading.head_row + 1
    else:
        is_blank = not any(cell.text for cell in typed[0])
        heads, first = [Block("cell", block.line)] * len(typed[0]), int(is_blank and len(typed) > 1)
    of_rolls = reading.roll_columns
    looks = []
    for column, head in enumerate(heads):
        texts = [plain(filled(row[column].text)) for row in typed[first:]]
        is_figures = column and any(texts) and all(map(_NUMBER.fullmatch, filter(None, texts)))
        usual = "centre" if column in of_rolls else "right" if is_figures else "left"
        align = usual if column in of_rolls else typed[first][column].align or head.align or usual
        looks.append(Head(head, "strong" if column in of_rolls else "plain", align, column in reading.run_starts))
    rolled_on = table.die if table.is_die_certain else ""
    rolls = _rolls_by_cell(table, conventions) if table.die else {}
    rows = [
        [(cell, rolls.get((number, column), ())) for column, cell in enumerate(row)]
        for number, row in enumerate(typed[first:], first)
    ]
    naming = int(table.has_rolls and bool(table.die) and table.grid.width > 1)
    return Arranged(
        looks,
        rows,
        [row[naming].text for row in table.grid.rows],
        is_rolled=bool(table.die) and reading.is_upright and of_rolls == {0},
        rolled_on=rolled_on,
        roll_column=min(of_rolls) if of_rolls and not rolls else None,
        may_fold=reading.is_upright,
        typed_runs=len(reading.run_starts) + 1 if reading.can_unfold else 1,
    )


def _rolls_by_cell(table: ParsedTable, conventions: Conventions) -> dict[tuple[int, int], tuple[NumberRange, ...]]:
    """Find the rolls that give each cell of a result, by the cell's typed row and column."""
    texts = [row[0].text for row in table.grid.rows] if table.has_rolls else []
    top = parse_dice(table.die, conventions.die_letter).bounds()[1]
    rows = zip(ranges_by_row(texts, top), table.grid.rows, strict=False)
    return {(cell.row, cell.column): ranges for ranges, row in rows for cell in row[1:]}
