"""Parses a grid of cells, from Markdown, a spreadsheet or a YAML `grid`, to find its heads, its rolls and its die.

A way of reading a table must account for every cell. Where none does, or two do, the table still prints and `lookup`
can use it, and its `refusal` says why it cannot be rolled.
"""

from publisher.dice.notation import dice_or_none
from publisher.errors import Fault, quote, suggest
from publisher.game.tables.column_heads import head_matches
from publisher.game.tables.die_choice import fits
from publisher.game.tables.grid import CellGrid, GridCell
from publisher.game.tables.parsed_table import NO_DIE, ParsedTable, TableHints, TableReading
from publisher.game.tables.roll_columns import ranges_under
from publisher.game.tables.roll_ranges import are_contiguous, is_roll
from publisher.game.tables.shapes import split_heads, transpose, unfold
from publisher.game.tables.two_way import parse_two_way
from publisher.game.tables.upright import UprightParser
from publisher.locale.conventions import Conventions


def parse_table(rows: list[list[GridCell]], hints: TableHints, conventions: Conventions) -> TableReading:
    """Parses rows of equal length. The first stands where heads are typed, and is blank if there are none."""
    grid, head_row = split_heads(rows, hints.heads, conventions)
    mistakes = []
    if hints.die not in ("", NO_DIE) and not dice_or_none(hints.die, conventions.die_letter):
        fault = Fault(f"{quote(hints.die)} is not a dice roll.", f"Write it like die=2d6, or die={NO_DIE}.")
        hints, mistakes = hints._replace(die=""), [(rows[0][0], fault)]
    if hints.roll and not any(head_matches(head.text, hints.roll, conventions) for head in grid.heads):
        cure = suggest(hints.roll, [head.text for head in grid.heads if head.text])
        mistakes.append((rows[0][0], Fault(f"This table has no column {quote(hints.roll)}.", cure)))
    reading = _parse_any_shape(grid, head_row, hints, conventions)
    body_row_count = sum(any(cell.text for cell in row) for row in rows) - (head_row is not None)
    table = reading.table._replace(mistakes=(*mistakes, *reading.table.mistakes))
    if head_row is None and hints.heads is None and _may_start_with_heads(table):
        cure = "Put heads=yes or heads=no between braces, on the line under the table."
        message = f"has no heads, so {quote(table.grid.rows[0][0].text)} is taken for a result."
        table = table._replace(caution=Fault(message, cure))
    return reading._replace(table=table, is_upright=reading.is_upright and body_row_count == len(grid.rows))


def _may_start_with_heads(table: ParsedTable) -> bool:
    """Tells whether nothing in a table with no heads shows that its first row is like the others."""
    is_settled = table.has_rolls or table.odds or table.refusal or len(table.grid.rows) < 2
    return not is_settled and not any(cell.text[:1].isdigit() for cell in table.grid.rows[0])


def _parse_any_shape(grid: CellGrid, head_row: int | None, hints: TableHints, conventions: Conventions) -> TableReading:
    """Parses the rows as a two-way grid, as runs side by side, as a table typed sideways, or else as they stand."""
    parse_upright = UprightParser(hints, conventions).parse
    if not grid.rows:
        return TableReading(ParsedTable(grid), head_row)
    if table := parse_two_way(grid, hints, conventions):
        return TableReading(table, head_row)
    first_rolls = ranges_under(grid, 0, conventions)
    stated_dice = dice_or_none(hints.die, conventions.die_letter)
    is_complete = stated_dice and first_rolls and fits(stated_dice, first_rolls)
    if not is_complete and (folded := unfold(grid, conventions)):
        return TableReading(
            parse_upright(folded.grid), head_row, folded.run_starts, can_unfold=folded.can_stack, is_upright=False
        )
    is_numbered = len(first_rolls) > 1 and are_contiguous(first_rolls)
    if not is_numbered and (upright := transpose(grid, conventions)):
        stacked = unfold(upright, conventions)
        if head_row is None and not stacked and is_roll(grid.rows[0][-1].text):
            head_row = grid.rows[0][0].row  # the rolls serve as heads
        return TableReading(parse_upright(stacked.grid if stacked else upright), head_row, is_upright=False)
    table = parse_upright(grid)
    part_starts = [min(head.column for head in part.grid.heads) for _, part in table.parts if table.rolls_each_part]
    return TableReading(table, head_row, tuple(part_starts[1:]), is_upright=not table.parts)
