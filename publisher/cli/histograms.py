"""The report of `publish odds` as text."""

import textwrap
from collections.abc import Iterator
from math import ceil
from typing import Any

_BARS = {True: " ▁▂▃▄▅▆▇█", False: " .,:-=+*#"}
_BINS = 24


def describe(title: str, report: dict[str, Any], unicode: bool) -> str:
    kind = "raw characters" if report["raw"] else "table-ready characters"
    if "generator" in report:
        kind = f"rolls of {report['generator']}"
    lines = [f"{title}: {report['sample']:,} {kind}"]
    spreads = [group["numbers"] for group in report["classes"].values()]
    # One scale for each number, so that the classes can be compared by eye.
    scales = {
        name: (
            min(one[name]["lowest"] for one in spreads if name in one),
            max(one[name]["highest"] for one in spreads if name in one),
        )
        for numbers in spreads
        for name in numbers
    }
    for name, group in report["classes"].items():
        lines += ["", f"{name} ({group['count']:,})", *_group(group, scales, _BARS[unicode])]
    if report["too_varied"]:
        lines += ["", textwrap.fill(f"Too varied to list: {', '.join(report['too_varied'])}", 100)]
    return "\n".join(lines) + "\n"


def _group(group: dict[str, Any], scales: dict[str, tuple[float, float]], bars: str) -> Iterator[str]:
    width = max(map(len, group["numbers"]), default=0)
    yield f"  {'':{width}}  {'least':>6} {'mean':>8} {'most':>6}  spread"
    for name, spread in group["numbers"].items():
        low, high = scales[name]
        numbers = f"{spread['lowest']:>6g} {spread['mean']:>8.1f} {spread['highest']:>6g}"
        histogram = f"{low:>3g} |{_histogram(spread['counts'], low, high, bars)}| {high:g}" if low < high else ""
        yield f"  {name:{width}}  {numbers}  {histogram}".rstrip()
    for key, shares in group["entries"].items():
        between = "; " if any("," in entry for entry in shares) else ", "
        listed = between.join(f"{entry}\xa0{_percent(share)}" for entry, share in shares.items())
        yield textwrap.fill(f"{key}: {listed}", 100, initial_indent="  ", subsequent_indent="    ").replace("\xa0", " ")
    for because, share in group["rerolls"].items():
        if share:
            yield f"  rerolled {_percent(share)}: {because}"
    if group["rerolls"] and not any(group["rerolls"].values()):
        yield "  rerolled: nobody"


def _percent(share: float) -> str:
    if 0.995 <= share < 1:
        return f"{min(share, 0.999):.1%}"
    return "<1%" if share < 0.005 else f"{share:.0%}"


def _histogram(counts: dict[str, int], low: float, high: float, bars: str) -> str:
    step = ceil((high - low + 1) / _BINS)
    bins = [0] * (int((high - low) // step) + 1)
    for value, count in counts.items():
        bins[int((float(value) - low) // step)] += count
    return "".join(bars[ceil(count / max(bins) * (len(bars) - 1))] for count in bins)
