"""Parses a grid of cells, from Markdown, a spreadsheet or a YAML `grid`, to find its heads, its rolls and its die.

A way of reading a table must account for every cell. Where none does, or two do, the table still prints and `lookup`
can use it, and its `refusal` says why it cannot be rolled.
"""

import re

from publisher.dice.notation import dice_or_none, parse_dice
from publisher.errors import Fault, quote, suggest
from publisher.formula.game_table import NumberRange
from publisher.game.tables.column_heads import dice_in, head_matches, read_head
from publisher.game.tables.die_choice import USUAL_DICE, die_from_bounds, fits
from publisher.game.tables.grid import CellGrid, GridCell
from publisher.game.tables.parsed_table import NO_DIE, ParsedTable, TableHints, TableReading
from publisher.game.tables.roll_columns import digit_faces, ranges_under
from publisher.game.tables.roll_ranges import are_contiguous, is_roll, parse_rolls
from publisher.game.tables.shapes import run_starts, split_heads, transpose, unfold
from publisher.game.tables.title_row import title_in, with_title_checked
from publisher.game.tables.upright import UprightParser
from publisher.locale.conventions import Conventions


def parse_table(rows: list[list[GridCell]], hints: TableHints, conventions: Conventions) -> TableReading:
    """Parses rows of equal length. The first stands where heads are typed, and is blank if there are none."""
    if title := title_in(rows, conventions) if hints.heads is None else "":
        grid, _ = split_heads(rows[1:], True, conventions)
        head_row: int | None = rows[0][0].row
        hints = hints.with_title(title)
    else:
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
    table = with_title_checked(table, grid, hints)
    if head_row is None and hints.heads is None and _may_start_with_heads(table):
        cure = "Put heads=yes or heads=no between braces, on the line under the table."
        message = f"has no heads, so {quote(table.grid.rows[0][0].text)} is taken for a result."
        table = table._replace(caution=Fault(message, cure))
    is_upright = reading.is_upright and body_row_count == len(grid.rows)
    can_unfold = reading.can_unfold and not title  # stacking keeps only the first run's part of the top row
    return reading._replace(table=table, is_upright=is_upright, can_unfold=can_unfold, title=title)


def _may_start_with_heads(table: ParsedTable) -> bool:
    """Tells whether nothing in a table with no heads shows that its first row is like the others."""
    is_settled = table.has_rolls or table.odds or table.refusal or len(table.grid.rows) < 2
    return not is_settled and not any(cell.text[:1].isdigit() for cell in table.grid.rows[0])


def _parse_any_shape(grid: CellGrid, head_row: int | None, hints: TableHints, conventions: Conventions) -> TableReading:
    """Parses the rows as a two-way grid, as runs side by side, as a table typed sideways, or else as they stand."""
    parse_upright = UprightParser(hints, conventions).parse
    if not grid.rows:
        return TableReading(ParsedTable(grid), head_row)
    if table := _parse_two_way(grid, hints, conventions):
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
    starts = part_starts[1:] or run_starts([head.text for head in grid.heads])
    return TableReading(table, head_row, tuple(starts), is_upright=not table.parts)


def _parse_two_way(grid: CellGrid, hints: TableHints, conventions: Conventions) -> ParsedTable | None:
    """Parses a table with rolls both down its side and along its top, where a roll gives one cell, or gives None."""
    along = parse_rolls([head.text for head in grid.heads[1:]])
    down = parse_rolls([row[0].text for row in grid.rows]) if are_contiguous(along) else []
    if hints.die == NO_DIE or not are_contiguous(down):
        return None
    corner = grid.heads[0].text
    kind = read_head(corner, conventions).kind
    texts_above = (*hints.titles[:1], hints.lead) if kind in ("roll", "number") else ()
    for text in (hints.die,) if hints.die else (corner, *texts_above):
        dice = _grid_dice(text, down, conventions, is_corner=text == corner)
        parsed = [parse_dice(die, conventions.die_letter) for die in dice]
        if len(dice) == 2 and all(map(fits, parsed, (down, along))):
            return ParsedTable(grid, has_rolls=True, grid_dice=dice)
    dice = (die_from_bounds(down), die_from_bounds(along))
    if hints.die or kind not in ("die", "roll", "number") or not all(die in USUAL_DICE for die in dice):
        return None
    cure = f"For one cell, write {'/'.join(dice)} in its corner."
    if kind == "die":
        table = UprightParser(hints, conventions).parse(grid)
        return table._replace(caution=Fault("gives a whole row, though its heads are numbers.", cure))
    cure += " " + hints.cure(f"For a whole row, write {dice[0]} there", f"die={dice[0]}")
    return ParsedTable(grid, has_rolls=True, refusal=Fault("may be rolled for a whole row or for one cell.", cure))


def _grid_dice(text: str, down: list[NumberRange], conventions: Conventions, *, is_corner: bool) -> tuple[str, ...]:
    """Returns the dice that a text may name for a grid's row and column. `down` has the rolls of its rows.

    `2d6` is one die for each, unless the rows suit its totals.
    """
    if faces := digit_faces(text, conventions):
        return (f"d{faces[-1]}",) * 2
    named = dice_in(read_head(text, conventions).die or text, conventions)
    if len(named) == 1 and re.fullmatch(r"2d\d+", str(dice := named[0].dice)) and not fits(dice, down):
        return (str(dice).removeprefix("2"),) * 2
    return tuple(typed for typed, _ in named) if is_corner else ()
