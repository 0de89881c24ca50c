"""Where a paragraph's lines end. Widths are in ems."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush

from msgspec import Struct

from publisher.text.measuring import Measured

Hyphenator = Callable[[str], Sequence[int]]

_SQUEEZE = 0.045  # that each space may give up
_EASY_STRETCH = 0.11
_HYPHEN_WIDTH = 0.34
_WORD = re.compile(r"(?<![\w’'/@.-])[^\W\d_]{6,40}(?![\w/@-])")


class Line(Struct, frozen=True, gc=False):
    start: int
    end: int
    following: int  # where the next line starts
    has_hyphen: bool = False


def hyphenator(language: str) -> Hyphenator:
    """Words are left whole in a language that has no dictionary."""
    import pyphen

    known = pyphen.language_fallback(language)
    if known is None:
        return lambda word: ()
    dictionary = pyphen.Pyphen(lang=known, left=3, right=3)
    return cache(lambda word: [int(point) for point in dictionary.positions(word) if not point.data])


def _fullest(text: Measured, start: int, width: float, by_soft_hyphens: bool = True) -> Line:
    """As much as fits, ending where a line may end, or failing that inside an over-long word."""
    edges = text.edges
    limit = bisect_right(edges, edges[start] + width + 1e-6, start) - 1
    if limit >= len(text.text):
        return Line(start, limit, limit)
    index = bisect_right(text.ends, limit) - 1
    end = text.ends[index] if index >= 0 else 0
    if text.soft_hyphens and (by_soft_hyphens or end <= start):
        room = bisect_right(edges, edges[start] + width - _HYPHEN_WIDTH, start)
        if points := _soft_hyphens(text, max(start, end + 1), room):
            return Line(start, points[-1], points[-1], True)
    if end > start:
        return Line(start, end, text.starts[index])
    clusters = text.cluster_ends
    end = clusters[max(bisect_right(clusters, limit) - 1, bisect_right(clusters, start))]
    return Line(start, end, end)


def _soft_hyphens(text: Measured, after: int, before: int) -> list[int]:
    return text.soft_hyphens[bisect_right(text.soft_hyphens, after) : bisect_left(text.soft_hyphens, before)]


def ragged(text: Measured, width: float) -> list[Line]:
    length = len(text.text)
    if text.width <= width + 1e-6:
        return [Line(0, length, length)]
    lines, start = [], 0
    while start < length:
        lines.append(_fullest(text, start, width))
        start = lines[-1].following
    return lines


def justified(text: Measured, width: float, hyphenate: Hyphenator) -> list[Line]:
    """The breaks that space the whole paragraph most evenly: a shortest path over a few endings for each line."""
    if text.width <= width:
        return ragged(text, width)
    best: dict[int, tuple[float, Line | None]] = {0: (0.0, None)}
    waiting, length = [0], len(text.text)
    while (start := heappop(waiting)) < length:
        so_far, previous = best[start]
        for line, cost in _endings(text, start, width, hyphenate):
            total = so_far + cost + (3 if line.has_hyphen and previous and previous.has_hyphen else 0)
            if line.following not in best:
                heappush(waiting, line.following)
            elif best[line.following][0] <= total:
                continue
            best[line.following] = (total, line)
    lines, end = [], length
    while last := best[end][1]:
        lines.append(last)
        end = last.start
    return lines[::-1]


def _cost(text: Measured, line: Line, width: float) -> float:
    letters, start = text.text, line.start
    slack = width - (text.edges[line.end] - text.edges[start]) - (_HYPHEN_WIDTH if line.has_hyphen else 0)
    each = slack / (letters.count(" ", start, line.end) or 0.5)
    if each < 0:
        return (each / _SQUEEZE) ** 2 if each >= -_SQUEEZE else 1e9
    if line.following < len(letters):
        return (each / _EASY_STRETCH) ** 3
    if not start:
        return 0
    is_a_stub = letters[start - 1].isalpha() and " " not in letters[start : line.end]
    return max(0, 10 - line.end + start) * 0.8 + (10 if is_a_stub else 0)


def _endings(text: Measured, start: int, width: float, hyphenate: Hyphenator) -> Iterator[tuple[Line, float]]:
    natural = _fullest(text, start, width, by_soft_hyphens=False)
    yield natural, (looseness := _cost(text, natural, width))
    if natural.following == len(text.text):
        return
    squeezed = _fullest(text, start, width + _SQUEEZE * text.text.count(" ", start, natural.following), False)
    if squeezed != natural and (tightness := _cost(text, squeezed, width)) <= 1:
        yield squeezed, tightness
    if looseness < 1:
        index = bisect_left(text.ends, natural.end) - 1
        if index >= 0 and text.ends[index] > start:
            shorter = Line(start, text.ends[index], text.starts[index])
            if (loose := _cost(text, shorter, width)) < 8:
                yield shorter, loose
        return
    for point, reluctance in _hyphenation_points(text, natural.following, hyphenate):
        broken = Line(start, point, point, True)
        if (uneven := _cost(text, broken, width)) < looseness:
            yield broken, uneven + reluctance


def _hyphenation_points(text: Measured, start: int, hyphenate: Hyphenator) -> list[tuple[int, float]]:
    """In the word that starts here. One that has soft hyphens breaks only at those, and a name is seldom broken."""
    if text.soft_hyphens and (points := _soft_hyphens(text, start, text.ends[bisect_right(text.starts, start)])):
        return [(point, 0.5) for point in points]
    word = _WORD.match(text.text, start)
    # In a language that gives every noun a capital, one is no sign of a name.
    is_name = word and not word[0].islower() and not text.language.startswith("de")
    return [(start + point, 12 if is_name else 1.2) for point in hyphenate(word[0])] if word else []
