"""Reads the numbers that a row covers, as books print them: `7`, `4-5`, `1, 3`, `96-00`, `18+`."""

import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise

from publisher.errors import Fault, quote
from publisher.formula.game_table import NumberRange

_NUMBER = r"[-+]?\d{1,9}"
_RANGE = re.compile(
    rf"(?P<first>{_NUMBER})(?:(?:-|to|through|bis|[aà~〜]|\.\.\.?)(?P<last>{_NUMBER})(?P<plus>\+)?)?"
    rf"|(?:>=|≥|atleast)(?P<at_least>{_NUMBER})|(?:<=|≤|upto|atmost)(?P<at_most>{_NUMBER})"
    rf"|(?:>|over|above|morethan)(?P<over>{_NUMBER})|(?:<|under|below|lessthan)(?P<under>{_NUMBER})"
    rf"|(?P<and_up>{_NUMBER})(?:\+|(?:or|and|&)(?:more|higher|above|over|greater|better|up))"
    rf"|(?P<and_down>{_NUMBER})(?:-|(?:or|and|&)(?:less|lower|below|under|fewer|worse))"
)
_USUAL = re.compile(r"([1-9][0-9]{0,8})(?:[-–]([1-9][0-9]{0,8}))?")  # which is quicker to read
_BETWEEN_ITEMS = re.compile(r"(?:,(?!\d{3})(?:or|and|&)?|;|/|or|and|&)(?=\d)")
_HAS_A_NUMBER = re.compile(r"[\d①-⒛⚀-⚅]")
_AROUND = re.compile(r"^[(\[]|[.:)\]*†‡]+$")
_SPELLINGS = str.maketrans("–—−‒‐⚀⚁⚂⚃⚄⚅", "-----123456", "¹²³⁴⁵⁶⁷⁸⁹⁰")
_LONGEST = 200  # characters of a roll


def parse_roll(text: str, top: int = 100, zero_is_lowest: bool = False) -> tuple[NumberRange, ...]:
    """Read one row's roll. `00`, or a d10's `0`, is the die's `top` face unless the table counts from it."""
    if (usual := _USUAL.fullmatch(text)) and int(usual[1]) <= int(usual[2] or usual[1]):
        return ((int(usual[1]), int(usual[2] or usual[1])),)
    spelt = unicodedata.normalize("NFKC", text[:_LONGEST].translate(_SPELLINGS)).lower()
    if top < 10 and re.fullmatch(r"[⚀-⚅\d]( *[⚀-⚅]| +\d)+", text[:_LONGEST]):  # a small die's faces in a row
        spelt = ",".join(spelt.replace(" ", ""))
    spelt = spelt.removesuffix("%") if "-" in spelt[1:] else spelt
    items = _BETWEEN_ITEMS.split(_AROUND.sub("", "".join(spelt.split())))
    found = [match for item in items if (match := _RANGE.fullmatch(item))]
    if len(found) < len(items) or len(text) > _LONGEST:
        raise Fault(f"{quote(text)} is not a number or a range.", "Write it like 7, 4-5, 96-00, 18+ or 3 or less.")
    spans: list[NumberRange] = []
    for low, high in (_span(match, 0 if zero_is_lowest else top) for match in found):
        if low > high or (spans and low <= spans[-1][1]):
            raise Fault(f"The range {quote(text)} runs backwards.", "Put the lower number first.")
        spans.append((spans.pop()[0] if spans and low == spans[-1][1] + 1 else low, high))
    if len(spans) > 1 and "/" in text:  # more likely a fraction or a date
        raise Fault(f"The numbers in {quote(text)} do not follow one another.", "Put commas between them.")
    return tuple(spans)


def _span(found: re.Match[str], top: int) -> NumberRange:
    def number(typed: str) -> int:
        is_top = re.fullmatch("000?0?", typed) if top >= 100 else typed == "0" and top == 10
        return top if is_top else int(typed)

    if found["first"]:
        first, last = found["first"], found["last"] or found["first"]
        return number(first), math.inf if found["plus"] else int(last) if first[0] == "-" else number(last)
    kind = str(found.lastgroup)
    if kind in ("at_least", "over", "and_up"):
        return number(found[kind]) + (kind == "over"), math.inf
    return -math.inf, int(found[kind]) - (kind == "under")


def counts_from_zero(rolls: Sequence[str]) -> bool:
    """Tell whether the lowest row starts at 0 or 00, as a percentile die is marked."""
    return bool(rolls) and bool(re.match(r"0+(?!\d)", rolls[0].strip()))


def has_its_own_ten(rolls: Sequence[str], top: int) -> bool:
    """Tell whether a d10's table has a row for 10, so that a 0 in it is only a modified roll."""
    return top == 10 and any("10" in roll for roll in rolls)


def parse_rolls(rolls: Sequence[str], top: int = 100) -> list[NumberRange]:
    """Read a column of rolls from top to bottom. The list is empty if any of them is not a roll."""
    if not (rolls and _HAS_A_NUMBER.search(rolls[0])):
        return []
    zero_is_lowest = counts_from_zero(rolls) or has_its_own_ten(rolls, top)
    try:
        return [span for roll in rolls for span in parse_roll(roll, top, zero_is_lowest)]
    except Fault:
        return []


def ranges_by_row(rolls: Sequence[str], top: int) -> list[tuple[NumberRange, ...]]:
    """Returns the ranges of each row, for a die whose highest total is `top`, or nothing if any is not a roll.

    A row with no roll continues the one above.
    """
    zero_is_lowest = counts_from_zero(rolls) or has_its_own_ten(rolls, top)
    rows: list[tuple[NumberRange, ...]] = []
    try:
        for roll in rolls:
            rows.append(parse_roll(roll, top, zero_is_lowest) if roll else rows[-1] if rows else ())
    except Fault:
        return []
    return rows


def readable_ranges(texts: Iterable[str]) -> list[NumberRange]:
    """Read those of some cells that are rolls, and pass over the rest."""
    return [span for text in texts for span in parse_rolls([text])]


def bounds_of(spans: Iterable[NumberRange]) -> tuple[int, int]:
    """Give the lowest and the highest number that is typed, passing over open ends."""
    ends = [end for span in spans for end in span if math.isfinite(end)]
    return int(min(ends)), int(max(ends))


def is_open(spans: Iterable[NumberRange]) -> bool:
    return any(math.isinf(high - low) for low, high in spans)


def has_wide_range(spans: Iterable[NumberRange]) -> bool:
    return any(low != high for low, high in spans)


def are_ascending(spans: Iterable[NumberRange]) -> bool:
    """Tell whether each span lies wholly above the one before."""
    return all(before[1] < after[0] for before, after in pairwise(spans))


def are_mostly_ascending(spans: Sequence[NumberRange]) -> bool:
    """Tell whether the spans start ever higher but for a slip or two, which must be found to be reported."""
    return len(spans) > 1 and sum(a[0] >= b[0] for a, b in pairwise(spans)) <= (len(spans) - 1) // 3


def are_contiguous(spans: Sequence[NumberRange]) -> bool:
    """Tell whether the spans, in any order, leave no gap and do not overlap. On a d66, 21 follows 16."""
    ordered = sorted(spans)
    gaps = [(before[1], after[0]) for before, after in pairwise(ordered) if before[1] + 1 != after[0]]
    return len(spans) > 1 and all(_are_digit_neighbours(*gap) for gap in gaps)


def _are_digit_neighbours(before: float, after: float) -> bool:
    head = str(before).rstrip(str(before)[-1])
    is_carried = str(before)[-1] in "468" and head.isdecimal()
    return is_carried and str(after) == str(int(head) + 1).ljust(len(str(before)), "1")


def totals_in(span: NumberRange, totals: Sequence[int]) -> Sequence[int]:
    """Pick those of a die's sorted totals that lie in a span."""
    return totals[bisect_left(totals, span[0]) : bisect_right(totals, span[1])]


def shows_a_modifier(spans: Iterable[NumberRange], lowest: int, highest: int) -> bool:
    """Tell whether an open row lies beyond the die, as `9+` does under a d6, so that something must be added to it."""
    return any((high == math.inf and low > highest) or (low == -math.inf and high < lowest) for low, high in spans)
