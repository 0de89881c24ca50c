"""Finds a table's odds in a column of percentages, weights or ranges, when the table has no die."""

import re
from itertools import pairwise

from publisher.errors import Fault, quote
from publisher.formula.game_table import OddsColumn
from publisher.game.tables.column_heads import head_matches, read_head
from publisher.game.tables.die_choice import die_from_bounds
from publisher.game.tables.grid import CellGrid
from publisher.game.tables.parsed_table import NO_DIE, ParsedTable, TableHints
from publisher.game.tables.roll_columns import join_ends, may_hold_range_tops
from publisher.game.tables.roll_ranges import (
    are_ascending,
    are_contiguous,
    are_dense,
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
    """Gives a table the odds that one of its columns states, or a refusal or a caution if a column only may."""
    grid = table.grid
    weights = {
        column: numbers for column in range(grid.width) if (numbers := _weights(grid, column, hints, conventions))
    }
    weight_columns = [OddsColumn(grid.heads[column].text, weights=numbers) for column, numbers in weights.items()]
    range_columns = _range_columns(grid)
    table = table._replace(other_odds=(*weight_columns, *range_columns))

    def certain_columns(*, is_alone: bool) -> list[int]:
        return [column for column in weights if _is_certain(grid, column, weights[column], is_alone, conventions)]

    named = [
        column for column in weights if hints.roll and head_matches(grid.heads[column].text, hints.roll, conventions)
    ]
    certain = named or certain_columns(is_alone=len(weights) == 1 and not table.has_rolls)
    if len(certain) == 1:
        return table._replace(odds=weights[certain[0]], odds_column=certain[0])
    rivals = certain or ([] if table.has_rolls else certain_columns(is_alone=True))
    if len(rivals) > 1:
        return table._replace(refusal=ambiguous_column_fault([grid.heads[column].text for column in rivals], hints))
    if refusal := _ranges_without_a_die(range_columns, hints) or _rolls_among_results(grid):
        return table._replace(refusal=refusal, may_be_picked_from=True)
    for column, head in enumerate(grid.heads):
        is_headed = read_head(head.text, conventions).kind == "odds"
        if column in weights or (is_headed and slug(head.text) == "odds"):
            return _with_doubtful_odds(table, column, is_headed, hints)
        if may_hold_range_tops(grid, column):
            message = f"gives each row the same chance, though {quote(head.text)} may hold the top of its range."
            return table._replace(caution=Fault(message, "If it does, write whole ranges, such as 1-70, under a die."))
    return table


def _ranges_without_a_die(range_columns: list[OddsColumn], hints: TableHints) -> Fault | None:
    if not range_columns:
        return None
    heads = [column.head for column in range_columns]
    cure = f"Roll with `column='{slug(heads[0])}'`, and `die='d20'` or the like. " if heads[0] else ""
    cure += hints.cure("For good, head a column of ranges with its die", "die=d20")
    where = f" under {' and '.join(map(quote, heads[:5]))}" if all(heads) else ""
    return Fault(f"has ranges{where}, and no die.", cure)


def _rolls_among_results(grid: CellGrid) -> Fault | None:
    """Returns the refusal for a table of several columns in which every cell is like `1-3: Goblins`."""
    cells = [text for column in range(grid.width) for text in grid.texts(column)] if grid.width > 1 else []
    if cells and _leading_roll(cells[0]) and are_contiguous(parse_rolls(list(map(_leading_roll, cells)))):
        return Fault("has its rolls in the same cells as its results.", "Give the rolls columns of their own.")
    return None


def ambiguous_column_fault(heads: list[str], hints: TableHints) -> Fault:
    """Returns the refusal to roll on a table that has several columns to go by."""
    names = [slug(re.sub(r" *\(.*\)", "", head) or head) for head in heads]
    cure = hints.cure(f"Say which with {' or '.join(f'`column={name!r}`' for name in names)}", f"roll={names[0]}")
    return Fault(f"may be rolled by {' or by '.join(map(quote, heads))}.", cure)


def _with_doubtful_odds(table: ParsedTable, column: int, is_headed: bool, hints: TableHints) -> ParsedTable:
    """Gives a table a caution or a refusal about a column that may be its odds. `is_headed` is whether it says so."""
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
    """Returns a column's numbers if they may be odds: percentages under any head, or any under one like `Chance`."""
    head, texts = grid.heads[column].text, grid.texts(column)
    is_named = hints.roll and head_matches(head, hints.roll, conventions)
    is_headed = is_named or read_head(head, conventions).kind == "odds"
    if grid.width < 2 or not (is_headed or (texts and all(text.endswith("%") for text in texts))):
        return ()
    weights = []
    for cell in (row[column] for row in grid.rows):
        if cell.is_blank:  # which is 0, except that an empty cell among plain `Odds` is 1, as it is in YAML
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
    """Tells whether a column is headed `Odds`, or holds shares that come to a whole.

    Unless it `is_alone`, with no levels or other percentages beside it, they may come to that by accident.
    """
    head = grid.heads[column].text
    make_a_whole = len(weights) > 1 and abs(sum(weights) - 1) < _ROUNDING
    are_typed_as_shares = any(re.search(r"%|\d\W*(?:/|in)", text) for text in (head, *grid.texts(column)))
    return slug(head) == "odds" or (
        make_a_whole and are_typed_as_shares and (is_alone or read_head(head, conventions).kind == "odds")
    )


def _leading_roll(text: str) -> str:
    return match[0] if (match := _LEADING_ROLL.match(text)) else ""


def _range_columns(grid: CellGrid) -> list[OddsColumn]:
    """Finds ranges that follow one another: in one column, in two side by side, or at the start of each cell."""
    numeric = [
        column for column in range(grid.width) if any(_STARTS_A_ROLL.match(row[column].text) for row in grid.rows)
    ]
    whole_cells = [
        (column, ["" if row[column].is_blank else row[column].text for row in grid.rows]) for column in numeric
    ]
    cell_starts = [(column, list(map(_leading_roll, texts))) for column, texts in whole_cells[:1]]
    pairs = [
        (column, [join_ends(row[column], row[following]).text for row in grid.rows])
        for column, following in pairwise(numeric)
        if following == column + 1
    ]
    by_position: dict[int, OddsColumn] = {}
    for column, rolls in (*whole_cells, *cell_starts, *pairs):
        ranges = [] if all(map(str.isdecimal, rolls)) else readable_ranges(filter(None, rolls))
        if not has_wide_range(ranges) or 2 * len(ranges) < len(grid.texts(column)):
            continue
        if are_contiguous(ranges) or (len(ranges) > 3 and are_dense(ranges) and are_ascending(ranges)):
            odds_column = OddsColumn(grid.heads[column].text, rolls=tuple(rolls), die=die_from_bounds(ranges))
            by_position.setdefault(column, odds_column)
    return list(by_position.values())
