"""Parses a two-way table, which has one die down its side and another along its top, so that a roll gives one cell."""

from publisher.dice.notation import parse_dice
from publisher.errors import Fault
from publisher.game.tables.column_heads import dice_in, read_head
from publisher.game.tables.die_choice import USUAL_DICE, die_from_bounds, fits
from publisher.game.tables.grid import CellGrid
from publisher.game.tables.parsed_table import NO_DIE, ParsedTable, TableHints
from publisher.game.tables.roll_columns import digit_faces
from publisher.game.tables.roll_ranges import are_contiguous, parse_rolls
from publisher.game.tables.upright import UprightParser
from publisher.locale.conventions import Conventions


def parse_two_way(grid: CellGrid, hints: TableHints, conventions: Conventions) -> ParsedTable | None:
    """Returns the parsed table if rolls run both down its side and along its top, or else None."""
    along = parse_rolls([head.text for head in grid.heads[1:]])
    down = parse_rolls([row[0].text for row in grid.rows]) if are_contiguous(along) else []
    if hints.die == NO_DIE or not are_contiguous(down):
        return None
    corner = grid.heads[0].text
    kind = read_head(corner, conventions).kind
    texts_above = (*hints.titles[:1], hints.lead) if kind in ("roll", "number") else ()
    for text in (hints.die,) if hints.die else (corner, *texts_above):
        faces = digit_faces(text, conventions)
        named = [named.typed for named in dice_in(text, conventions)]
        dice = (f"d{faces[-1]}",) * 2 if faces else tuple(named) if text == corner else ()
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
