"""Finds what makes some rows likelier than others in a table that has no die: percentages, weights or ranges."""

import re
from itertools import pairwise

from publisher.errors import Fault, quote
from publisher.formula.game_table import OddsColumn
from publisher.game.tables.column_heads import head_matches, read_head
from publisher.game.tables.die_choice import die_from_ends
from publisher.game.tables.grid import CellGrid
from publisher.game.tables.parsed_table import NO_DIE, ParsedTable, TableHints
from publisher.game.tables.roll_columns import ends_joined, is_dense, is_highest_rolls
from publisher.game.tables.roll_ranges import (
    are_ascending,
    are_contiguous,
    has_wide_range,
    parse_rolls,
    readable_ranges,
)
from publisher.ids import slug
from publisher.locale.conventions import Conventions

_FRACTION = re.compile(r"(\d{1,6})[- ]*(?:/|in)[- ]*([1-9]\d{0,5})")
_LEADING_ROLL = re.compile(r"\d+(?: ?[-–] ?\d+)?\+?(?=[.:)]? )")  # as in `1-3: Goblins`
_STARTS_A_ROLL = re.compile(r"[\d<>≤≥]")
_ROUNDING = 0.021  # by which rounded percentages may miss a whole


def with_odds(table: ParsedTable, hints: TableHints, conventions: Conventions) -> ParsedTable:
    """Give a table the odds that one of its columns states. Where a column only may state them, say so."""
    grid = table.grid
    weights = {at: found for at in range(grid.width) if (found := _weights(grid, at, hints, conventions))}
    is_alone = len(weights) == 1 and not table.has_rolls
    certain = [at for at in weights if _is_certain(grid, at, weights[at], is_alone, conventions)]
    certain = [
        at for at in weights if hints.roll and head_matches(grid.heads[at].text, hints.roll, conventions)
    ] or certain
    others = [OddsColumn(grid.heads[at].text, weights=found) for at, found in weights.items()]
    ranges = _range_columns(grid)
    table = table._replace(other_odds=(*others, *ranges))
    if len(certain) == 1:
        return table._replace(odds=weights[certain[0]], odds_column=certain[0])
    wholes = certain or [
        at for at in weights if not table.has_rolls and _is_certain(grid, at, weights[at], True, conventions)
    ]
    if len(wholes) > 1:
        heads = [grid.heads[at].text for at in wholes]
        return table._replace(refusal=choice_of_columns(heads, hints))
    if ranges:
        heads = [column.head for column in ranges]
        cure = f"Roll with `column='{slug(heads[0])}'`, and `die='d20'` or the like. " if heads[0] else ""
        cure += hints.cure("For good, head a column of ranges with its die", "die=d20")
        where = f" under {' and '.join(map(quote, heads[:5]))}" if all(heads) else ""
        return table._replace(refusal=Fault(f"has ranges{where}, and no die.", cure), may_be_picked_from=True)
    cells = [text for at in range(grid.width) for text in grid.texts(at)] if grid.width > 1 else []
    if cells and _leading_roll(cells[0]) and are_contiguous(parse_rolls(list(map(_leading_roll, cells)))):
        fault = Fault("has its rolls in the same cells as its results.", "Give the rolls columns of their own.")
        return table._replace(refusal=fault, may_be_picked_from=True)
    for at, head in enumerate(grid.heads):
        is_headed = read_head(head.text, conventions).kind == "odds"
        if at in weights or (is_headed and slug(head.text) == "odds"):
            return _with_doubt(table, at, is_headed, hints)
        if is_highest_rolls(grid, at):
            message = f"gives each row the same chance, though {quote(head.text)} may hold the top of its range."
            return table._replace(caution=Fault(message, "If it does, write whole ranges, such as 1-70, under a die."))
    return table


def choice_of_columns(heads: list[str], hints: TableHints) -> Fault:
    """Word the refusal to roll on a table that has several columns to go by."""
    names = [slug(re.sub(r" *\(.*\)", "", head) or head) for head in heads]
    cure = hints.cure(f"Say which with {' or '.join(f'`column={name!r}`' for name in names)}", f"roll={names[0]}")
    return Fault(f"may be rolled by {' or by '.join(map(quote, heads))}.", cure)


def _with_doubt(table: ParsedTable, column: int, is_headed: bool, hints: TableHints) -> ParsedTable:
    head, texts = table.grid.heads[column].text, table.grid.texts(column)
    if not any(other.head == head for other in table.other_odds):
        message = f"has no numbers under {quote(head)}, so its rows are equally likely."
        return table._replace(caution=Fault(message, "Write the odds like 3, 25% or 1 in 6."))
    cure = f"If they are the odds, roll with `column='{slug(head)}'`, or head the column “Odds”. "
    cure += hints.cure("If not, put a unit or another word in its head", f"die={NO_DIE}")
    if is_headed and texts[0].endswith("%"):
        fault = Fault(f"has percentages under {quote(head)} that do not come to 100.", cure)
        return table._replace(refusal=fault, may_be_picked_from=True)
    return table._replace(caution=Fault(f"gives each row the same chance, whatever is under {quote(head)}.", cure))


def _weights(grid: CellGrid, column: int, hints: TableHints, conventions: Conventions) -> tuple[float, ...]:
    """Read a column that may hold odds: percentages under any head, and other numbers under such as `Chance`."""
    head, texts = grid.heads[column].text, grid.texts(column)
    is_headed = read_head(head, conventions).kind == "odds" or (
        hints.roll and head_matches(head, hints.roll, conventions)
    )
    if grid.width < 2 or not (is_headed or (texts and all(text.endswith("%") for text in texts))):
        return ()
    weights = []
    for cell in (row[column] for row in grid.rows):
        if cell.is_blank:
            weight: float | None = float(slug(head) == "odds" and not cell.text and "%" not in "".join(texts[:1]))
        elif fraction := _FRACTION.fullmatch(cell.text):
            weight = int(fraction[1]) / int(fraction[2])
        elif (weight := conventions.read_number(cell.text.removesuffix("%"))) and "%" in cell.text + head:
            weight /= 100
        if weight is None or not 0 <= weight < 1e12:
            return ()
        weights.append(weight)
    return tuple(weights) if any(weights) else ()


def _is_certain(
    grid: CellGrid, column: int, weights: tuple[float, ...], is_alone: bool, conventions: Conventions
) -> bool:
    """Tell whether a column is headed `Odds`, or holds shares that come to a whole.

    Unless it `is_alone`, with no levels or other percentages beside it, they may come to that by accident.
    """
    head = grid.heads[column].text
    is_shares = len(weights) > 1 and abs(sum(weights) - 1) < _ROUNDING
    is_in_shares = any(re.search(r"%|\d\W*(?:/|in)", text) for text in (head, *grid.texts(column)))
    return slug(head) == "odds" or (
        is_shares and is_in_shares and (is_alone or read_head(head, conventions).kind == "odds")
    )


def _leading_roll(text: str) -> str:
    return found[0] if (found := _LEADING_ROLL.match(text)) else ""


def _range_columns(grid: CellGrid) -> list[OddsColumn]:
    """Find ranges that follow one another: in one column, in two side by side, or at the start of each cell."""
    found: dict[int, OddsColumn] = {}
    numeric = [at for at in range(grid.width) if any(_STARTS_A_ROLL.match(row[at].text) for row in grid.rows)]
    columns = [(at, ["" if row[at].is_blank else row[at].text for row in grid.rows]) for at in numeric]
    leading = [(at, list(map(_leading_roll, texts))) for at, texts in columns[:1]]
    pairs = [
        (at, [ends_joined(row[at], row[after]).text for row in grid.rows])
        for at, after in pairwise(numeric)
        if after == at + 1
    ]
    for at, rolls in (*columns, *leading, *pairs):
        spans = [] if all(map(str.isdecimal, rolls)) else readable_ranges(filter(None, rolls))
        is_run = has_wide_range(spans) and (
            are_contiguous(spans) or (len(spans) > 3 and is_dense(spans) and are_ascending(spans))
        )
        if is_run and 2 * len(spans) >= len(grid.texts(at)):
            found.setdefault(at, OddsColumn(grid.heads[at].text, rolls=tuple(rolls), die=die_from_ends(spans)))
    return list(found.values())
