"""The numbers that a row covers, as they are typed: `7`, `4-5`, `96-00`, `18+`."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from publisher.errors import Fault, quote

Span = tuple[float, float]

_NUMBER = r"[-+]?\d{1,9}"
_SPAN = re.compile(
    rf"(?P<sign><=?|≤|>=?|≥)?(?P<first>{_NUMBER})(?:(?:-|to|\.\.|~|〜|…)(?P<last>{_NUMBER})"
    r"|(?P<listed>(?:(?:,|/|or|&)\d{1,9})+)|(?P<up>\+|or(?:more|higher|above|over|greater)|andup)"
    r"|(?P<down>-|or(?:less|lower|below|under|fewer)))?[.):]?"
)
_SPELLINGS = str.maketrans("–—−‒⚀⚁⚂⚃⚄⚅", "----123456")


def span_of(text: str, top: int = 100, zero_is_lowest: bool = False) -> Span:
    """`00` is the die's `top` face, unless the table counts from it."""
    if not (found := _SPAN.fullmatch("".join(text.lower().split()).translate(_SPELLINGS))):
        raise Fault(f"{quote(text)} is not a number or a range.", "Write it like 7, 4-5, 96-00, 18+ or 3 or less.")
    typed = [found["first"], *re.findall(r"\d+", found["listed"] or ""), *filter(None, [found["last"]])]
    numbers = [top if re.fullmatch("000?0?", one) and top >= 100 and not zero_is_lowest else int(one) for one in typed]
    if found["last"] == "0" and top == 10 and numbers[0] > 0:
        numbers[-1] = top
    if numbers[0] > numbers[-1]:
        raise Fault(f"The range {quote(text)} runs backwards.", "Put the lower number first.")
    if found["listed"] and any(b != a + 1 for a, b in pairwise(numbers)):
        raise Fault(f"The numbers in {quote(text)} do not follow one another.", "Give each run of them its own row.")
    sign = found["sign"] or ""
    if sign[:1] in ("<", "≤") or found["down"]:
        return -math.inf, numbers[-1] - (sign == "<")
    return numbers[0] + (sign == ">"), math.inf if sign or found["up"] else numbers[-1]


def counts_from_zero(rolls: Sequence[str]) -> bool:
    """Whether the first row starts at 0 or 00, as a percentile die is marked."""
    return bool(rolls) and bool(re.match(r"0+(?!\d)", rolls[0].strip()))


def spans_in(rolls: Sequence[str]) -> list[Span]:
    """Empty unless each of them is a roll."""
    try:
        return [span_of(roll, 100, counts_from_zero(rolls)) for roll in rolls]
    except Fault:
        return []


def tile(spans: Sequence[Span]) -> bool:
    """Whether they follow one another with no gap, and are not all single numbers."""
    ordered = sorted(spans)
    is_whole = len(spans) > 1 and all(a[1] + 1 == b[0] for a, b in pairwise(ordered))
    return is_whole and any(low != high for low, high in spans)


def falls(spans: Sequence[Span]) -> int:
    """How many start no higher than the one before."""
    return sum(a[0] >= b[0] for a, b in pairwise(spans))


def ascend(spans: Sequence[Span]) -> bool:
    """A slip or two must not hide that this is a run, or it would never be reported."""
    return len(spans) > 1 and falls(spans) <= (len(spans) - 1) // 3
