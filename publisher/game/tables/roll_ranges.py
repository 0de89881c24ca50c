"""Parses the numbers that a row covers, as books print them (`7`, `4-5`, `96-00`, `18+`), and compares such ranges."""

import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from publisher.errors import Fault, quote
from publisher.formula.game_table import NumberRange

DICE_MARKED_FROM_ZERO = ("d10", "d100", "d1000")  # whose top face shows 0, 00 or 000

_NUMBER = r"[-+]?\d{1,9}"
_RANGE = re.compile(  # once its spaces have been taken out
    rf"(?P<first>{_NUMBER})(?:(?:-|to|through|bis|[aà~〜]|\.\.\.?)(?P<last>{_NUMBER})(?P<plus>\+)?)?"
    rf"|(?:>=|≥|atleast)(?P<at_least>{_NUMBER})|(?:<=|≤|upto|atmost)(?P<at_most>{_NUMBER})"
    rf"|(?:>|over|above|morethan)(?P<over>{_NUMBER})|(?:<|under|below|lessthan)(?P<under>{_NUMBER})"
    rf"|(?P<and_up>{_NUMBER})(?:\+|(?:or|and|&)(?:more|higher|above|over|greater|better|up))"
    rf"|(?P<and_down>{_NUMBER})(?:-|(?:or|and|&)(?:less|lower|below|under|fewer|worse))"
)
_SIMPLE_RANGE = re.compile(r"([1-9][0-9]{0,8})(?:[-–]([1-9][0-9]{0,8}))?")  # which most are, and is quicker to parse
_BETWEEN_RANGES = re.compile(r"(?:,(?!\d{3})(?:or|and|&)?|;|/|or|and|&)(?=\d)")
_HAS_A_NUMBER = re.compile(r"[\d①-⒛⚀-⚅]")
_ROW_OF_FACES = re.compile(r"[⚀-⚅\d]( *[⚀-⚅]| +\d)+")  # `⚀⚁⚂` or `1 2 3`
_BRACKETS_AND_MARKS = re.compile(r"^[(\[]|[.:)\]*†‡]+$")
_TO_ASCII = str.maketrans("–—−‒‐⚀⚁⚂⚃⚄⚅", "-----123456", "¹²³⁴⁵⁶⁷⁸⁹⁰")  # and without footnote marks
_LEADING_ZERO = re.compile(r"\s*0+(?!\d)")
_LONGEST = 200  # characters of a roll


class _NotARoll(NamedTuple):
    """The reason why a text is not a roll. The message has `{}` where the text is to be quoted."""

    message: str
    cure: str


_UNREADABLE = _NotARoll("{} is not a number or a range.", "Write it like 7, 4-5, 96-00, 18+ or 3 or less.")
_BACKWARDS = _NotARoll("The range {} runs backwards.", "Put the lower number first.")
_FRACTION_OR_DATE = _NotARoll("The numbers in {} do not follow one another.", "Put commas between them.")


def parse_roll(text: str, top: int = 100, zero_is_lowest: bool = False) -> tuple[NumberRange, ...]:
    """Returns the ranges in one row's roll, or raises a fault.

    `00`, or a d10's `0`, stands for the die's `top` face, unless `zero_is_lowest`.
    """
    ranges = _parse(text, top, zero_is_lowest)
    if isinstance(ranges, _NotARoll):
        raise Fault(ranges.message.format(quote(text)), ranges.cure)
    return tuple(ranges)


def parse_rolls(rolls: Sequence[str], top: int = 100) -> list[NumberRange]:
    """Returns the ranges in a column of rolls from top to bottom, or none if any of its texts is not a roll."""
    if not (rolls and _HAS_A_NUMBER.search(rolls[0])):
        return []
    zero_is_lowest = counts_from_zero(rolls) or has_row_for_ten(rolls, top)
    column: list[NumberRange] = []
    for roll in rolls:
        if isinstance(ranges := _parse(roll, top, zero_is_lowest), _NotARoll):
            return []
        column += ranges
    return column


def is_roll(text: str) -> bool:
    """Tells whether a text is a number, a range or a list of them."""
    return bool(parse_rolls([text]))


def ranges_by_row(rolls: Sequence[str], top: int) -> list[tuple[NumberRange, ...]]:
    """Returns the ranges of each row, for a die whose highest total is `top`, or nothing if any is not a roll.

    A row with no roll continues the one above.
    """
    zero_is_lowest = counts_from_zero(rolls) or has_row_for_ten(rolls, top)
    rows: list[tuple[NumberRange, ...]] = []
    for roll in rolls:
        if not roll:
            rows.append(rows[-1] if rows else ())
        elif isinstance(ranges := _parse(roll, top, zero_is_lowest), _NotARoll):
            return []
        else:
            rows.append(tuple(ranges))
    return rows


def readable_ranges(texts: Iterable[str]) -> list[NumberRange]:
    """Returns the ranges in those of some texts that are rolls, and passes over the rest."""
    return [numbers for text in texts for numbers in parse_rolls([text])]


def _parse(text: str, top: int, zero_is_lowest: bool) -> list[NumberRange] | _NotARoll:
    if (simple := _SIMPLE_RANGE.fullmatch(text)) and (first := int(simple[1])) <= (last := int(simple[2] or first)):
        return [(first, last)]
    if len(text) > _LONGEST:
        return _UNREADABLE
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_TO_ASCII))
    plain = plain.lower()
    if top < 10 and _ROW_OF_FACES.fullmatch(text):
        plain = ",".join(plain.replace(" ", ""))
    plain = plain.removesuffix("%") if "-" in plain[1:] else plain
    matches = []
    for piece in _BETWEEN_RANGES.split(_BRACKETS_AND_MARKS.sub("", "".join(plain.split()))):
        if not (match := _RANGE.fullmatch(piece)):
            return _UNREADABLE
        matches.append(match)
    ranges: list[NumberRange] = []
    for low, high in (_range_of(match, 0 if zero_is_lowest else top) for match in matches):
        if low > high or (ranges and low <= ranges[-1][1]):
            return _BACKWARDS
        if ranges and low == ranges[-1][1] + 1:  # `1, 2` is one range
            low = ranges.pop()[0]
        ranges.append((low, high))
    return _FRACTION_OR_DATE if len(ranges) > 1 and "/" in text else ranges


def _range_of(match: re.Match[str], top: int) -> NumberRange:
    def number(typed: str) -> int:
        is_top = re.fullmatch("000?0?", typed) if top >= 100 else typed == "0" and top == 10
        return top if is_top else int(typed)

    if match["first"]:
        first, last = match["first"], match["last"] or match["first"]
        return number(first), math.inf if match["plus"] else int(last) if first[0] == "-" else number(last)
    kind = str(match.lastgroup)
    if kind in ("at_least", "over", "and_up"):
        return number(match[kind]) + (kind == "over"), math.inf
    return -math.inf, int(match[kind]) - (kind == "under")


def counts_from_zero(rolls: Sequence[str]) -> bool:
    """Tells whether the first row starts at 0 or 00, as a percentile die is marked."""
    return bool(rolls) and _LEADING_ZERO.match(rolls[0]) is not None


def has_row_for_ten(rolls: Sequence[str], top: int) -> bool:
    """Tells whether a d10's table has a row for 10, so that a 0 in it is only a modified roll."""
    return top == 10 and any("10" in roll for roll in rolls)


def bounds_of(ranges: Iterable[NumberRange]) -> tuple[int, int]:
    """Returns the lowest and the highest number in some ranges, passing over open ends."""
    ends = [end for numbers in ranges for end in numbers if math.isfinite(end)]
    return int(min(ends)), int(max(ends))


def has_open_end(ranges: Iterable[NumberRange]) -> bool:
    """Tells whether any range is like `18+` or `3 or less`."""
    return any(math.isinf(high - low) for low, high in ranges)


def has_wide_range(ranges: Iterable[NumberRange]) -> bool:
    """Tells whether any range covers more than one number."""
    return any(low != high for low, high in ranges)


def are_ascending(ranges: Iterable[NumberRange]) -> bool:
    """Tells whether each range lies wholly above the one before."""
    return all(before[1] < after[0] for before, after in pairwise(ranges))


def are_mostly_ascending(ranges: Sequence[NumberRange]) -> bool:
    """Tells whether the ranges ascend but for a few mistakes. They must still be taken for rolls, to be reported."""
    descents = sum(before[0] >= after[0] for before, after in pairwise(ranges))
    return len(ranges) > 1 and descents <= (len(ranges) - 1) // 3


def are_contiguous(ranges: Sequence[NumberRange]) -> bool:
    """Tells whether two or more ranges, in any order, leave no gap and do not overlap. On a d66, 21 follows 16."""
    gaps = ((before[1], after[0]) for before, after in pairwise(sorted(ranges)) if before[1] + 1 != after[0])
    return len(ranges) > 1 and all(_are_neighbours_on_digit_dice(*gap) for gap in gaps)


def are_dense(ranges: Sequence[NumberRange]) -> bool:
    """Tells whether ranges cover most of the numbers between their bounds, as rolls do even with a mistake in them."""
    if len(ranges) < 2:
        return False
    lowest, highest = bounds_of(ranges)
    covered = sum(min(high, highest) - max(low, lowest) + 1 for low, high in ranges)
    return are_contiguous(ranges) or 2 * covered > highest - lowest + 1


def _are_neighbours_on_digit_dice(before: float, after: float) -> bool:
    """Tells whether `after` is the next total of a die such as d66 or d888, where a top digit carries: 166, 211."""
    digits = str(before)
    leading = digits.rstrip(digits[-1])
    carries = digits[-1] in "468" and leading.isdecimal()
    return carries and str(after) == str(int(leading) + 1).ljust(len(digits), "1")


def totals_in(numbers: NumberRange, totals: Sequence[int]) -> Sequence[int]:
    """Returns those of a die's sorted totals that lie in a range."""
    return totals[bisect_left(totals, numbers[0]) : bisect_right(totals, numbers[1])]


def shows_a_modifier(ranges: Iterable[NumberRange], lowest: int, highest: int) -> bool:
    """Tells whether an open row lies beyond a die's bounds, as `9+` does on a d6, so that rolls must be modified."""
    return any((high == math.inf and low > highest) or (low == -math.inf and high < lowest) for low, high in ranges)
