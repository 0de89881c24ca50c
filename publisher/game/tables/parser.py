"""The one reader of typed tables, from Markdown, HTML, a spreadsheet or a YAML `grid`: what is rolled, and on what.

A reading must account for every cell. Where none does, or two do, the table still prints and can be looked up in, and
its `refusal` says why it cannot be rolled.
"""

from publisher.dice.notation import dice_or_none
from publisher.errors import Fault, quote, suggest
from publisher.game.tables.column_heads import head_matches
from publisher.game.tables.die_choice import fits
from publisher.game.tables.grid import CellGrid, GridCell
from publisher.game.tables.parsed_table import NO_DIE, ParsedTable, TableHints, TableReading
from publisher.game.tables.roll_columns import spans_under
from publisher.game.tables.roll_ranges import are_contiguous, parse_rolls
from publisher.game.tables.shapes import turned, unfolded, with_heads
from publisher.game.tables.two_way import read_two_way
from publisher.game.tables.upright import UprightReader
from publisher.locale.conventions import Conventions


def parse_table(rows: list[list[GridCell]], hints: TableHints, conventions: Conventions) -> TableReading:
    """Read rows of equal length. The first is typed as the heads, and is blank if there are none."""
    grid, head_row = with_heads(rows, hints.heads, conventions)
    mistakes = []
    if hints.die not in ("", NO_DIE) and not dice_or_none(hints.die, conventions.die_letter):
        fault = Fault(f"{quote(hints.die)} is not a dice roll.", f"Write it like die=2d6, or die={NO_DIE}.")
        hints, mistakes = hints._replace(die=""), [(rows[0][0], fault)]
    if hints.roll and not any(head_matches(head.text, hints.roll, conventions) for head in grid.heads):
        cure = suggest(hints.roll, [head.text for head in grid.heads if head.text])
        mistakes.append((rows[0][0], Fault(f"This table has no column {quote(hints.roll)}.", cure)))
    reading = _in_any_shape(grid, head_row, hints, conventions)
    body = sum(any(cell.text for cell in row) for row in rows) - (head_row is not None)
    table = reading.table._replace(mistakes=(*mistakes, *reading.table.mistakes))
    if head_row is None and hints.heads is None and _may_start_with_heads(table):
        cure = "Put heads=yes or heads=no between braces, on the line under the table."
        message = f"has no heads, so {quote(table.grid.rows[0][0].text)} is taken for a result."
        table = table._replace(caution=Fault(message, cure))
    return reading._replace(table=table, is_upright=reading.is_upright and body == len(grid.rows))


def _may_start_with_heads(table: ParsedTable) -> bool:
    """Tell whether nothing in a table with no heads shows that its first row is like the others."""
    is_settled = table.has_rolls or table.odds or table.refusal or len(table.grid.rows) < 2
    return not is_settled and not any(cell.text[:1].isdigit() for cell in table.grid.rows[0])


def _in_any_shape(grid: CellGrid, head_row: int | None, hints: TableHints, conventions: Conventions) -> TableReading:
    """Read the rows as a grid, as runs side by side, sideways, or else as they stand."""
    read_upright = UprightReader(hints, conventions).read
    if not grid.rows:
        return TableReading(ParsedTable(grid), head_row)
    if table := read_two_way(grid, hints, conventions):
        return TableReading(table, head_row)
    first_rolls = spans_under(grid, 0, conventions)
    stated = dice_or_none(hints.die, conventions.die_letter)
    is_whole = stated and first_rolls and fits(stated, first_rolls)
    if not is_whole and (folded := unfolded(grid, conventions)):
        return TableReading(read_upright(folded.grid), head_row, folded.run_starts, folded.can_stack, is_upright=False)
    is_numbered = len(first_rolls) > 1 and are_contiguous(first_rolls)
    if not is_numbered and (upright := turned(grid, conventions)):
        bands = unfolded(upright, conventions)
        if head_row is None and not bands and parse_rolls([grid.rows[0][-1].text]):
            head_row = grid.rows[0][0].row  # the rolls serve as heads
        return TableReading(read_upright(bands.grid if bands else upright), head_row, is_upright=False)
    table = read_upright(grid)
    firsts = [min(head.column for head in part.grid.heads) for _, part in table.parts if table.rolls_each_part]
    return TableReading(table, head_row, tuple(firsts[1:]), is_upright=not table.parts)
