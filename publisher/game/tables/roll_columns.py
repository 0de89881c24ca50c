"""Finds the columns of a table that hold its rolls, and joins rolls that are typed in two columns."""

import re
from collections.abc import Container, Sequence

from publisher.dice.notation import parse_dice
from publisher.formula.game_table import NumberRange
from publisher.game.tables.column_heads import dice_in, read_head
from publisher.game.tables.grid import ADDED_COLUMN, CellGrid, GridCell
from publisher.game.tables.roll_ranges import (
    are_ascending,
    are_contiguous,
    are_dense,
    are_mostly_ascending,
    bounds_of,
    has_open_end,
    has_wide_range,
    is_roll,
    parse_rolls,
    readable_ranges,
)
from publisher.locale.conventions import Conventions

_LOWEST = re.compile(r"(?i)(?:roll|die)?\W*(?:min|minimum|low|lowest|lo|from|start)\W*(?:roll)?")
_HIGHEST = re.compile(r"(?i)(?:roll|die)?\W*(?:max|maximum|high|highest|hi|to|end)\W*(?:roll)?")
_MISTYPED_NUMBER = re.compile(r"[^\WdD]?\d+\w?")
_DIGIT_DICE = ("44", "66", "88")
_USUAL_TOPS = ("6", "8", "10", "12", "20", "100")


def ranges_under(grid: CellGrid, column: int, conventions: Conventions) -> list[NumberRange]:
    """Returns the ranges in a column, passing over blank cells, or none if any other cell is not a roll."""
    texts = grid.texts(column)
    if not parse_rolls(texts[:1]):
        return []
    if die := read_head(grid.heads[column].text, conventions).die:
        return parse_rolls(texts, parse_dice(die, conventions.die_letter).bounds()[1])
    ends_in_a_ten = re.search(r"(?:9\W+|\b\d\W)0$", "  ".join(texts[-2:]))  # as a d10's 9 and 0 do
    return parse_rolls(texts, 10 if ends_in_a_ten else 1000 if texts[-1].endswith("000") else 100)


def _are_in_sequence(ranges: Sequence[NumberRange]) -> bool:
    return are_mostly_ascending(ranges) or are_mostly_ascending(ranges[::-1]) or are_contiguous(ranges)


def find_roll_columns(grid: CellGrid, conventions: Conventions) -> list[int]:
    """Returns the columns whose heads and cells together show that they hold rolls."""
    if grid.width < 2:
        return []
    columns = [0] if _holds_first_rolls(grid, conventions) else []
    for column in range(1, grid.width):
        if grid.heads[column].text:
            columns += [column] if _holds_later_rolls(grid, column, conventions) else []
        elif columns and columns[-1] + 1 < column < grid.width - 1 and _starts_another_run(grid, column, columns[-1]):
            columns.append(column)
    if columns:
        return columns
    for column, head in enumerate(grid.heads[1:], 1):
        if read_head(head.text, conventions).kind == "roll" and _may_be_rolls(ranges_under(grid, column, conventions)):
            return [column]
    return []


def _may_be_rolls(ranges: Sequence[NumberRange]) -> bool:
    return bool(ranges) and (are_ascending(sorted(ranges)) or not has_open_end(ranges))


def _holds_first_rolls(grid: CellGrid, conventions: Conventions) -> bool:
    """Tells whether the first column holds rolls. Its head is believed even if a cell is wrong, so that is reported."""
    head, texts = read_head(grid.heads[0].text, conventions), grid.texts(0)
    if head.kind in ("die", "other"):
        return head.kind == "die"
    ranges = ranges_under(grid, 0, conventions)
    readable = ranges or readable_ranges(texts)
    if head.kind in ("roll", "modified die"):
        return bool(readable) and 2 * len(readable) >= len(texts)
    if head.kind == "labelled die":
        lowest, highest = parse_dice(head.die, conventions.die_letter).bounds()
        covered = sum(max(min(high, highest) - max(low, lowest) + 1, 0) for low, high in set(readable))
        cover_most_faces = 2 * covered > highest - lowest + 1
        return has_wide_range(readable) or cover_most_faces or _cover_die(head.die, ranges, conventions)
    if head.kind == "odds":
        return _are_ranges_of_odds(texts, ranges)
    is_numbered = are_mostly_ascending(readable) and are_dense(readable) and len(readable) >= len(texts) - 1
    return bool(grid.rows[0][0].text) and (is_numbered or (has_wide_range(ranges) and are_contiguous(ranges)))


def _starts_another_run(grid: CellGrid, column: int, earlier: int) -> bool:
    """Tells whether a column with no head holds rolls: a run of its own, or one that goes on from an earlier column."""
    texts = grid.texts(column)
    ranges, before = readable_ranges(texts), readable_ranges(grid.texts(earlier))
    if not (ranges and before) or len(ranges) < len(texts) - 1:
        return False
    goes_on = min(ranges) >= before[-1] and are_dense([before[-1], min(ranges)]) and are_dense([*before, *ranges])
    return goes_on or (are_mostly_ascending(ranges) and are_dense(ranges))


def find_unread_rolls(grid: CellGrid, used: Container[int | None], conventions: Conventions) -> GridCell | None:
    """Finds the first cell of a column that is not among those `used`, and yet looks like rolls.

    A column does if it is mostly numbers, and is headed as rolls are or else stands before a column of words.
    """
    for column, head in enumerate(grid.heads):
        kind = read_head(head.text, conventions).kind
        if column in used or kind not in ("die", "roll", "number"):
            continue
        texts, after = grid.texts(column), grid.texts(column + 1) if column + 1 < grid.width else []
        number_count = sum(bool(is_roll(text) or _MISTYPED_NUMBER.fullmatch(text)) for text in texts)
        is_headed_as_rolls = kind != "number"
        if texts and 2 * number_count >= len(texts) and (is_headed_as_rolls or _are_mostly_words(after)):
            return next(row[column] for row in grid.rows if not row[column].is_blank)
    return None


def _are_mostly_words(texts: list[str]) -> bool:
    return 2 * len(readable_ranges(texts)) < len(texts)


def find_mistyped_roll(grid: CellGrid) -> str:
    """Returns the first cell that is not a roll in a first column that is mostly a sequence, or an empty text."""
    texts = grid.texts(0) if grid.width > 1 else []
    ranges = readable_ranges(texts)
    if 2 * len(ranges) <= len(texts) or not (are_dense(ranges) and _are_in_sequence(ranges)):
        return ""
    return next((text for text in texts if not is_roll(text)), "")


def may_hold_range_tops(grid: CellGrid, column: int) -> bool:
    """Tells whether a column such as `Max` may give only the highest roll of each row."""
    texts = grid.texts(column)
    if not (_HIGHEST.fullmatch(grid.heads[column].text) and len(texts) > 1 and texts[-1] in _USUAL_TOPS):
        return False
    return all(map(str.isdecimal, texts)) and are_ascending(parse_rolls(texts))


def _holds_later_rolls(grid: CellGrid, column: int, conventions: Conventions) -> bool:
    """Tells whether a headed column after the first holds rolls, which its cells must bear out."""
    head = read_head(grid.heads[column].text, conventions)
    is_repeated = grid.heads[column].text == grid.heads[0].text
    if head.kind == "other" or (head.kind == "number" and not is_repeated):
        return False
    texts = grid.texts(column)
    ranges = ranges_under(grid, column, conventions) or readable_ranges(texts)
    if not ranges or len(ranges) < len(texts) - 1:
        return False
    if is_repeated:
        return True
    if head.kind == "die":
        repeats_rolls = len(ranges) == len(grid.rows) > len(set(ranges)) > 1  # as a second roll for each group does
        return _are_in_sequence(ranges) or has_wide_range(ranges) or len(ranges) == 1 or repeats_rolls
    if head.kind == "labelled die":
        return _cover_die(head.die, ranges, conventions) or (has_wide_range(ranges) and _are_in_sequence(ranges))
    if head.kind == "odds":
        return _are_ranges_of_odds(texts, ranges)
    is_a_sequence = are_contiguous(ranges) or (are_ascending(ranges) and are_dense(ranges))
    return head.kind in ("roll", "modified die") and is_a_sequence


def _are_ranges_of_odds(texts: list[str], ranges: Sequence[NumberRange]) -> bool:
    """Tells whether a column such as `Chance` holds rolls. There, `1/2` is a half and not two faces."""
    return has_wide_range(ranges) and are_contiguous(ranges) and not any("/" in text for text in texts)


def _cover_die(die: str, ranges: Sequence[NumberRange], conventions: Conventions) -> bool:
    return are_contiguous(ranges) and bounds_of(ranges) == parse_dice(die, conventions.die_letter).bounds()


def digit_faces(text: str, conventions: Conventions) -> range:
    """Returns the faces of each of the two dice that a text names as `d66` or `d6/d6`, or else an empty range."""
    named_sides = [str(named.dice).removeprefix("d") for named in dice_in(text.replace("/", " "), conventions)]
    sides = next((sides for sides in (*named_sides, "".join(named_sides)) if sides in _DIGIT_DICE), "0")
    return range(1, int(sides[0]) + 1)


def with_rolls_in_one_column(grid: CellGrid, conventions: Conventions) -> CellGrid:
    """Joins rolls that are typed in two pieces: the two dice of a d66, or each row's lowest and highest number."""
    return _with_digits_joined(grid, conventions) or _with_ends_joined(grid) or grid


def _with_digits_joined(grid: CellGrid, conventions: Conventions) -> CellGrid | None:
    """Reads a d66 that has a column for each die, the first perhaps typed once for its group, or that has `1-1`."""
    if len(grid.rows) not in (16, 36, 64):
        return None
    for width in (1, 2):
        faces, rolls, tens = digit_faces(" ".join(head.text for head in grid.heads[:width]), conventions), [], ""
        for row in grid.rows if faces and grid.width > width else ():
            digits = re.sub(r"\D", "", "".join(cell.text for cell in row[:width]))
            tens = digits[:-1] or tens
            rolls.append(tens + digits[-1:])
        if rolls and rolls == [f"{first}{second}" for first in faces for second in faces]:
            rows = [[row[0].with_text(roll), *row[width:]] for roll, row in zip(rolls, grid.rows, strict=True)]
            return CellGrid([grid.heads[0].with_text(f"d{rolls[-1]}"), *grid.heads[width:]], rows)
    return None


def _with_ends_joined(grid: CellGrid) -> CellGrid | None:
    """Adds a column of rolls to a table that has two such as `Min` and `Max`, which stay as they are."""
    for column in range(grid.width - 1 if grid.width > 2 else 0):
        lowest, highest = grid.heads[column : column + 2]
        if _LOWEST.fullmatch(lowest.text) and _HIGHEST.fullmatch(highest.text):
            rolls = [join_ends(*row[column : column + 2]) for row in grid.rows]
            ranges = parse_rolls([roll.text for roll in rolls])
            if are_mostly_ascending(ranges) and are_dense(ranges) and bounds_of(ranges)[0] <= 11:  # as on a d66
                rows = [[roll, *row] for roll, row in zip(rolls, grid.rows, strict=True)]
                return CellGrid([lowest._replace(text="Roll", column=ADDED_COLUMN), *grid.heads], rows)
    return None


def join_ends(lowest: GridCell, highest: GridCell) -> GridCell:
    """Returns one cell such as `1-3` for a row's lowest and highest numbers."""
    is_single = highest.is_blank or highest.text == lowest.text
    return lowest if is_single else lowest.with_text(f"{lowest.text}-{highest.text}")
