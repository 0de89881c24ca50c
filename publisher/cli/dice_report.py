"""Formats the exact odds of dice or of a comparison as text, with a histogram of the totals."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil, fsum
from typing import Any

_MOST_ROWS = 40  # past which rare totals share a row
_MOST_UNGROUPED = 100  # so that a d100 still has a row for each face
_RARE = 0.00005  # which would print as 0.00%
_BAR_WIDTH = 40
_HEADS = ("total", "chance", "at least", "at most")

JsonObject = dict[str, Any]  # a part of what `publish odds DICE --format json` writes


def format_dice_odds(report: JsonObject, *, use_unicode: bool) -> str:
    """Returns the chance of any comparison, then a summary of the roll, then its histogram."""
    lines = []
    if "comparison" in report:
        lines.append(f"{report['comparison']}: {_percent(report['chance'])}")
        if "winner" in report:
            outcomes = ", ".join(f"{outcome} {_percent(report[outcome])}" for outcome in ("win", "tie", "lose"))
            lines.append(f"For the first roll, where {report['winner']} wins: {outcomes}")
        lines.append("")
    mean, deviation = (round(report[key], 2) + 0.0 for key in ("mean", "deviation"))
    summary = f"{report['lowest']} to {report['highest']}, mean {mean:.15g}, standard deviation {deviation:.15g}"
    lines += [f"{report['dice']}: {summary}", "", *_histogram(report["totals"], "█" if use_unicode else "#")]
    return "\n".join(lines) + "\n"


def _histogram(totals: list[JsonObject], block: str) -> Iterator[str]:
    groups = _group_totals(totals)
    chances = [fsum(row["chance"] for row in group) for group in groups]
    rows = [
        (_label(group), _percent(chance), _percent(group[0]["at_least"]), _percent(group[-1]["at_most"]))
        for group, chance in zip(groups, chances, strict=True)
    ]
    widths = [max(map(len, column)) for column in zip(_HEADS, *rows, strict=True)]
    bars = [block * round(chance / max(chances) * _BAR_WIDTH) for chance in chances]
    for cells, bar in zip([_HEADS, *rows], ["", *bars], strict=True):
        yield "  ".join([*map(str.rjust, cells, widths), bar]).rstrip()


def _group_totals(totals: list[JsonObject]) -> list[list[JsonObject]]:
    """Returns the totals for each row. If there are many, each rare end is one row, and the rest may be in ranges."""
    if len(totals) <= _MOST_ROWS:
        return [[row] for row in totals]
    low_end = [row for row in totals if row["at_most"] < _RARE]
    high_end = [row for row in totals if row["at_least"] < _RARE]
    middle = totals[len(low_end) : len(totals) - len(high_end)]
    first, last = middle[0]["total"], middle[-1]["total"]
    width = 1 if len(middle) <= _MOST_UNGROUPED else ceil((last - first + 1) / _MOST_ROWS)
    ranges = [list(rows) for _, rows in groupby(middle, lambda row: (row["total"] - first) // width)]
    return [group for group in (low_end, *ranges, high_end) if group]


def _label(group: list[JsonObject]) -> str:
    return f"{group[0]['total']} to {group[-1]['total']}" if group[1:] else str(group[0]["total"])


def _percent(chance: float) -> str:
    """Formats a chance, never rounding it down to 0% or up to 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    halves_up = chance + 1e-13  # Python would round 15.625 to the even digit
    return "<0.01%" if chance < _RARE else ">99.99%" if chance >= 1 - _RARE else f"{halves_up:.2%}"
