"""Finds the columns of a table that hold its rolls."""

import re
from collections.abc import Container, Sequence

from publisher.dice.notation import parse_dice
from publisher.formula.game_table import NumberRange
from publisher.game.tables.column_heads import dice_in, read_head
from publisher.game.tables.grid import CellGrid, GridCell
from publisher.game.tables.roll_ranges import (
    are_ascending,
    are_contiguous,
    are_mostly_ascending,
    bounds_of,
    has_wide_range,
    is_open,
    parse_rolls,
    readable_ranges,
)
from publisher.locale.conventions import Conventions

_LOWEST = re.compile(r"(?i)(?:roll|die)?\W*(?:min|minimum|low|lowest|lo|from|start)\W*(?:roll)?")
_HIGHEST = re.compile(r"(?i)(?:roll|die)?\W*(?:max|maximum|high|highest|hi|to|end)\W*(?:roll)?")
_MISTYPED_NUMBER = re.compile(r"[^\WdD]?\d+\w?")
_DIGIT_DICE = ("44", "66", "88")


def spans_under(grid: CellGrid, column: int, conventions: Conventions) -> list[NumberRange]:
    """Read a column's rolls, passing over blank cells. The list is empty if any other cell is not a roll."""
    texts = grid.texts(column)
    if not parse_rolls(texts[:1]):
        return []
    if die := read_head(grid.heads[column].text, conventions).die:
        return parse_rolls(texts, parse_dice(die, conventions.die_letter).bounds()[1])
    ends_in_a_ten = re.search(r"(?:9\W+|\b\d\W)0$", "  ".join(texts[-2:]))
    return parse_rolls(texts, 10 if ends_in_a_ten else 1000 if texts[-1].endswith("000") else 100)


def is_dense(spans: Sequence[NumberRange]) -> bool:
    """Tell whether the spans cover most of the numbers between their ends, as rolls do even with a slip in them."""
    if len(spans) < 2:
        return False
    lowest, highest = bounds_of(spans)
    covered = sum(min(high, highest) - max(low, lowest) + 1 for low, high in spans)
    return are_contiguous(spans) or 2 * covered > highest - lowest + 1


def _is_a_run(spans: Sequence[NumberRange]) -> bool:
    return are_mostly_ascending(spans) or are_mostly_ascending(spans[::-1]) or are_contiguous(spans)


def find_roll_columns(grid: CellGrid, conventions: Conventions) -> list[int]:
    """List the columns whose heads and cells together show that they hold rolls."""
    if grid.width < 2:
        return []
    found = [0] if _holds_first_rolls(grid, conventions) else []
    for column in range(1, grid.width):
        if grid.heads[column].text:
            found += [column] if _holds_later_rolls(grid, column, conventions) else []
        elif found and found[-1] + 1 < column < grid.width - 1 and _starts_another_run(grid, column, found[-1]):
            found.append(column)
    headed = (at for at in range(1, grid.width) if read_head(grid.heads[at].text, conventions).kind == "roll")
    return found or [at for at in headed if _may_be_rolls(spans_under(grid, at, conventions))][:1]


def _may_be_rolls(spans: Sequence[NumberRange]) -> bool:
    return bool(spans) and (are_ascending(sorted(spans)) or not is_open(spans))


def _holds_first_rolls(grid: CellGrid, conventions: Conventions) -> bool:
    """Judge the first column, where a head is believed even if a cell is not a roll, so that the cell is named."""
    head, texts = read_head(grid.heads[0].text, conventions), grid.texts(0)
    if head.kind in ("die", "other"):
        return head.kind == "die"
    spans = spans_under(grid, 0, conventions)
    readable = spans or readable_ranges(texts)
    if head.kind in ("roll", "modified die"):
        return bool(readable) and 2 * len(readable) >= len(texts)
    if head.kind == "labelled die":
        lowest, highest = parse_dice(head.die, conventions.die_letter).bounds()
        covered = sum(max(min(high, highest) - max(low, lowest) + 1, 0) for low, high in set(readable))
        return has_wide_range(readable) or 2 * covered > highest - lowest + 1 or _fills(head.die, spans, conventions)
    if head.kind == "odds":
        return _are_ranges_of_odds(texts, spans)
    is_numbered = are_mostly_ascending(readable) and is_dense(readable) and len(readable) >= len(texts) - 1
    return bool(grid.rows[0][0].text) and (is_numbered or (has_wide_range(spans) and are_contiguous(spans)))


def _starts_another_run(grid: CellGrid, column: int, earlier: int) -> bool:
    """Tell whether a column with no head holds rolls: a run of its own, or one that goes on from an earlier column."""
    texts = grid.texts(column)
    spans, before = readable_ranges(texts), readable_ranges(grid.texts(earlier))
    if not (spans and before) or len(spans) < len(texts) - 1:
        return False
    goes_on = min(spans) >= before[-1] and is_dense([before[-1], min(spans)]) and is_dense([*before, *spans])
    return goes_on or (are_mostly_ascending(spans) and is_dense(spans))


def unread_rolls(grid: CellGrid, used: Container[int], conventions: Conventions) -> GridCell | None:
    """Find the first cell of a column that is not among those `used`, and yet looks like rolls.

    It does if it is mostly numbers, and is headed as rolls are or else stands before a column of words.
    """
    for column, head in enumerate(grid.heads):
        kind = read_head(head.text, conventions).kind
        if column in used or kind not in ("die", "roll", "number"):
            continue
        texts, after = grid.texts(column), grid.texts(column + 1) if column + 1 < grid.width else []
        numbers = sum(bool(parse_rolls([text]) or _MISTYPED_NUMBER.fullmatch(text)) for text in texts)
        if texts and 2 * numbers >= len(texts) and (kind != "number" or 2 * len(readable_ranges(after)) < len(after)):
            return next(row[column] for row in grid.rows if not row[column].is_blank)
    return None


def odd_cell_among_rolls(grid: CellGrid) -> str:
    """Find what keeps a first column from being a run of numbers, where most of its cells make one."""
    texts = grid.texts(0) if grid.width > 1 else []
    spans = readable_ranges(texts)
    if 2 * len(spans) <= len(texts) or not (is_dense(spans) and _is_a_run(spans)):
        return ""
    return next((text for text in texts if not parse_rolls([text])), "")


def is_highest_rolls(grid: CellGrid, column: int) -> bool:
    """Tell whether a column such as `Max` may give only the highest roll of each row."""
    texts = grid.texts(column)
    is_headed = (
        _HIGHEST.fullmatch(grid.heads[column].text) and texts[1:] and texts[-1] in ("6", "8", "10", "12", "20", "100")
    )
    return bool(is_headed) and all(map(str.isdecimal, texts)) and are_ascending(parse_rolls(texts))


def _holds_later_rolls(grid: CellGrid, column: int, conventions: Conventions) -> bool:
    head = read_head(grid.heads[column].text, conventions)
    is_repeated = grid.heads[column].text == grid.heads[0].text
    if head.kind == "other" or (head.kind == "number" and not is_repeated):
        return False
    texts = grid.texts(column)
    spans = spans_under(grid, column, conventions) or readable_ranges(texts)
    if not spans or len(spans) < len(texts) - 1:
        return False
    if is_repeated:
        return True
    if head.kind == "die":
        return (
            _is_a_run(spans)
            or has_wide_range(spans)
            or len(spans) == 1
            or len(spans) == len(grid.rows) > len(set(spans)) > 1
        )
    if head.kind == "labelled die":
        return _fills(head.die, spans, conventions) or (has_wide_range(spans) and _is_a_run(spans))
    if head.kind == "odds":
        return _are_ranges_of_odds(texts, spans)
    return head.kind in ("roll", "modified die") and (
        are_contiguous(spans) or (are_ascending(spans) and is_dense(spans))
    )


def _are_ranges_of_odds(texts: list[str], spans: Sequence[NumberRange]) -> bool:
    """Tell whether a column such as `Chance` holds rolls. There, `1/2` is a half and not two faces."""
    return has_wide_range(spans) and are_contiguous(spans) and not any("/" in text for text in texts)


def _fills(die: str, spans: Sequence[NumberRange], conventions: Conventions) -> bool:
    return are_contiguous(spans) and bounds_of(spans) == parse_dice(die, conventions.die_letter).bounds()


def digit_faces(text: str, conventions: Conventions) -> range:
    """Give the faces of each of the two dice that a text names as `d66` or `d6/d6`, or else an empty range."""
    each = [str(named.dice).removeprefix("d") for named in dice_in(text.replace("/", " "), conventions)]
    sides = next((sides for sides in (*each, "".join(each)) if sides in _DIGIT_DICE), "0")
    return range(1, int(sides[0]) + 1)


def with_rolls_in_one_column(grid: CellGrid, conventions: Conventions) -> CellGrid:
    """Join rolls that are typed in two pieces: the two dice of a d66, or each row's lowest and highest number."""
    return _with_digits_joined(grid, conventions) or _with_ends_joined(grid) or grid


def _with_digits_joined(grid: CellGrid, conventions: Conventions) -> CellGrid | None:
    """Read a d66 that has a column for each die, the first perhaps typed once for its group, or that has `1-1`."""
    if len(grid.rows) not in (16, 36, 64):
        return None
    for width in (1, 2):
        faces, rolls, tens = digit_faces(" ".join(head.text for head in grid.heads[:width]), conventions), [], ""
        for row in grid.rows if faces and grid.width > width else ():
            digits = re.sub(r"\D", "", "".join(cell.text for cell in row[:width]))
            tens = digits[:-1] or tens
            rolls.append(tens + digits[-1:])
        if rolls and rolls == [f"{first}{second}" for first in faces for second in faces]:
            rows = [[row[0].saying(roll), *row[width:]] for roll, row in zip(rolls, grid.rows, strict=True)]
            return CellGrid([grid.heads[0].saying(f"d{rolls[-1]}"), *grid.heads[width:]], rows)
    return None


def _with_ends_joined(grid: CellGrid) -> CellGrid | None:
    """Add a column of rolls to a table that has two such as `Min` and `Max`, which stay as they are."""
    for column in range(grid.width - 1 if grid.width > 2 else 0):
        lowest, highest = grid.heads[column : column + 2]
        if _LOWEST.fullmatch(lowest.text) and _HIGHEST.fullmatch(highest.text):
            rolls = [ends_joined(*row[column : column + 2]) for row in grid.rows]
            spans = parse_rolls([roll.text for roll in rolls])
            if are_mostly_ascending(spans) and is_dense(spans) and bounds_of(spans)[0] <= 11:
                rows = [[roll, *row] for roll, row in zip(rolls, grid.rows, strict=True)]
                return CellGrid([lowest._replace(text="Roll", column=-1), *grid.heads], rows)
    return None


def ends_joined(lowest: GridCell, highest: GridCell) -> GridCell:
    """Make one roll of a row's lowest and highest numbers."""
    is_single = highest.is_blank or highest.text == lowest.text
    return lowest if is_single else lowest.saying(f"{lowest.text}-{highest.text}")
