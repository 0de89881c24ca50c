"""Where a paragraph's lines end. It works on letter positions: `edges[i]` is the width of the first i letters."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

Hyphenator = Callable[[str], Sequence[int]]

_SQUEEZE = 0.045  # ems that each space may give up
_EASY_STRETCH = 0.11
_HYPHEN_WIDTH = 0.32
_WORD = re.compile(r"(?<![\w’'/@.-])[^\W\d_]{6,40}(?![\w/@-])")


class Line(NamedTuple):
    start: int
    end: int
    following: int  # where the next line starts
    hyphen: bool = False


def hyphenator(language: str) -> Hyphenator:
    """Words are left whole in a language that has no dictionary."""
    import pyphen

    known = pyphen.language_fallback(language)
    if known is None:
        return lambda word: ()
    dictionary = pyphen.Pyphen(lang=known, left=3, right=3)
    return cache(lambda word: [int(point) for point in dictionary.positions(word) if not point.data])


def _fullest(text: str, edges: Sequence[float], start: int, width: float) -> Line:
    """As much as fits, ending at a space, after a dash or slash, or failing those inside an over-long word."""
    limit = max(bisect_right(edges, edges[start] + width + 1e-6, start) - 1, start + 1)
    if (forced := text.find("\n", start, limit + 1)) >= 0:
        return Line(start, forced, forced + 1)
    if limit >= len(text):
        return Line(start, len(text), len(text))
    space = text.rfind(" ", start + 1, limit + 1)
    dash = max(text.rfind("-", start + 3, limit), text.rfind("—", start + 1, limit))
    if dash > space + 2 and text[dash + 1].isalpha():
        return Line(start, dash + 1, dash + 1)
    if space > 0:
        return Line(start, space, space + 1)
    end = text.rfind("/", start + 1, limit) + 1 or limit
    return Line(start, end, end)


def ragged(text: str, edges: Sequence[float], width: float) -> list[Line]:
    lines, start = [], 0
    while start < len(text):
        lines.append(_fullest(text, edges, start, width))
        start = lines[-1].following
    return lines


def justified(text: str, edges: Sequence[float], width: float, hyphenate: Hyphenator) -> list[Line]:
    """The breaks that space the whole paragraph most evenly: a shortest path over a few endings for each line."""
    best: dict[int, tuple[float, Line | None]] = {0: (0.0, None)}
    waiting = [0]
    while (start := heappop(waiting)) < len(text):
        so_far, previous = best[start]
        for line, cost in _endings(text, edges, start, width, hyphenate):
            total = so_far + cost + (3 if line.hyphen and previous and previous.hyphen else 0)
            if line.following not in best:
                heappush(waiting, line.following)
            elif best[line.following][0] <= total:
                continue
            best[line.following] = (total, line)
    lines, end = [], len(text)
    while last := best[end][1]:
        lines.append(last)
        end = last.start
    return lines[::-1]


def _endings(
    text: str, edges: Sequence[float], start: int, width: float, hyphenate: Hyphenator
) -> Iterator[tuple[Line, float]]:
    def cost(line: Line) -> float:
        slack = width - (edges[line.end] - edges[start]) - _HYPHEN_WIDTH * line.hyphen
        each = slack / (text.count(" ", start, line.end) or 0.5)
        if each < 0:
            return (each / _SQUEEZE) ** 2 if each >= -_SQUEEZE else 1e9
        if line.end == len(text) or text[line.end] == "\n":
            ends_a_word = start and text[start - 1].isalpha() and " " not in text[start : line.end]
            return max(0, 10 - line.end + line.start) * 0.8 * bool(start) + 10 * ends_a_word  # a stub of a last line
        return (each / _EASY_STRETCH) ** 3

    natural = _fullest(text, edges, start, width)
    yield natural, (looseness := cost(natural))
    if natural.end == len(text) or text[natural.end] == "\n":
        return
    squeezed = _fullest(text, edges, start, width + _SQUEEZE * text.count(" ", start, natural.following))
    if squeezed != natural and (tightness := cost(squeezed)) <= 1:
        yield squeezed, tightness
    if looseness < 1 and (space := text.rfind(" ", start + 1, natural.end)) > 0:
        shorter = Line(start, space, space + 1)
        if (loose := cost(shorter)) < 8:
            yield shorter, loose
    if looseness > 1 and (word := _WORD.match(text, natural.following)):
        for point in hyphenate(word[0]):
            broken = Line(start, word.start() + point, word.start() + point, True)
            if (uneven := cost(broken)) < looseness:
                yield broken, uneven + (1.2 if word[0].islower() else 12)
