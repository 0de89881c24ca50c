"""Formats the data of `publish odds` as text, with a histogram for each number."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

_UNICODE_BARS, _ASCII_BARS = " ▁▂▃▄▅▆▇█", " .,:-=+*#"
_MOST_BINS = 24
_LINE_WIDTH = 100

JsonObject = dict[str, Any]  # a part of what `publish odds --format json` writes


class _Scale(NamedTuple):
    """The ends of a histogram."""

    lowest: float
    highest: float


def format_odds(title: str, report: JsonObject, *, use_unicode: bool) -> str:
    """Returns the report as text, with a section for each class."""
    subject = "raw characters" if report["raw"] else "table-ready characters"
    if "generator" in report:
        subject = f"rolls of {report['generator']}"
    lines = [f"{title}: {report['sample']:,} {subject}"]
    scales, bars = _shared_scales(report), _UNICODE_BARS if use_unicode else _ASCII_BARS
    for class_name, group in report["classes"].items():
        lines += ["", f"{class_name} ({group['count']:,})", *_class_lines(group, scales, bars)]
    if report["too_varied"]:
        lines += ["", textwrap.fill(f"Too varied to list: {', '.join(report['too_varied'])}", _LINE_WIDTH)]
    return "\n".join(lines) + "\n"


def _shared_scales(report: JsonObject) -> dict[str, _Scale]:
    """Returns one scale for each number over all the classes, so that they can be compared by eye."""
    ends = defaultdict[str, list[float]](list)
    for group in report["classes"].values():
        for name, spread in group["numbers"].items():
            ends[name] += [spread["lowest"], spread["highest"]]
    return {name: _Scale(min(values), max(values)) for name, values in ends.items()}


def _class_lines(group: JsonObject, scales: dict[str, _Scale], bars: str) -> Iterator[str]:
    """Yields the lines for one class: its numbers, the share that has each entry, and the rerolls."""
    name_width = max(map(len, group["numbers"]), default=0)
    yield f"  {'':{name_width}}  {'least':>6} {'mean':>8} {'most':>6}  spread"
    for name, spread in group["numbers"].items():
        numbers = f"{spread['lowest']:>6g} {spread['mean']:>8.1f} {spread['highest']:>6g}"
        yield f"  {name:{name_width}}  {numbers}  {_histogram(spread['counts'], scales[name], bars)}".rstrip()
    for name, shares in group["entries"].items():
        separator = "; " if any("," in entry for entry in shares) else ", "
        # A no-break space keeps each entry on one line with its share.
        entries = separator.join(f"{entry}\xa0{_percent(share)}" for entry, share in shares.items())
        wrapped = textwrap.fill(f"{name}: {entries}", _LINE_WIDTH, initial_indent="  ", subsequent_indent="    ")
        yield wrapped.replace("\xa0", " ")
    for reason, share in group["rerolls"].items():
        if share:
            yield f"  rerolled {_percent(share)}: {reason}"
    if group["rerolls"] and not any(group["rerolls"].values()):
        yield "  rerolled: nobody"


def _percent(share: float) -> str:
    """Formats a share, never rounding it to 0% or up to 100%."""
    if 0.995 <= share < 1:
        return f"{min(share, 0.999):.1%}"
    return "<1%" if share < 0.005 else f"{share:.0%}"


def _histogram(counts: dict[str, int], scale: _Scale, bars: str) -> str:
    """Draws how often each value came up, between the scale's ends. A number that never varies gets no histogram."""
    lowest, highest = scale
    if lowest == highest:
        return ""
    bin_width = ceil((highest - lowest + 1) / _MOST_BINS)
    bins = [0] * (int((highest - lowest) // bin_width) + 1)
    for value, count in counts.items():
        bins[int((float(value) - lowest) // bin_width)] += count
    drawing = "".join(bars[ceil(count / max(bins) * (len(bars) - 1))] for count in bins)
    return f"{lowest:>3g} |{drawing}| {highest:g}"
