"""Where a paragraph's lines end. Widths are in ems."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from msgspec import Struct

from publisher.text.hyphenation import Hyphenator
from publisher.text.measured_text import MeasuredText

_SQUEEZE = 0.045  # that each space may give up
_EASY_STRETCH = 0.11
_HYPHEN_WIDTH = 0.34
_LETTERS, _NO_WORD = re.compile(r"[^\W\d_]{2}"), re.compile(r"[\d/@_=]")
_NAME = 12.0  # the cost of hyphenating one
_SHORT_WORD = 8  # letters
_RAGGEDNESS = 3.8  # ems that a line may fall short by before a word is hyphenated
_WORD = re.compile(r"(?<![\w’'/@.-])[^\W\d_]{6,40}(?![\w/@-])")


class Line(Struct, frozen=True, gc=False):
    start: int
    end: int
    next_start: int  # where the next line starts
    has_hyphen: bool = False


def _fullest(text: MeasuredText, start: int, width: float, by_soft_hyphens: bool = True) -> Line:
    """As much as fits, ending where a line may end, or failing that inside an over-long word."""
    offsets = text.offsets
    limit = bisect_right(offsets, offsets[start] + width + 1e-6, start) - 1
    if limit >= len(text.text):
        return Line(start, limit, limit)
    index = bisect_right(text.ends, limit) - 1
    end = text.ends[index] if index >= 0 else 0
    if text.soft_hyphens and (by_soft_hyphens or end <= start):
        room = bisect_right(offsets, offsets[start] + width - _HYPHEN_WIDTH, start)
        if points := _soft_hyphens(text, max(start, end + 1), room):
            return Line(start, points[-1], points[-1], True)
    if end > start:
        return Line(start, end, text.starts[index])
    clusters = text.cluster_ends
    is_a_word = text.is_simple and bool(_LETTERS.fullmatch(text.text, limit - 1, limit + 1))
    if is_a_word:  # and no address or number, in which a hyphen would be taken for a part of it
        limit = bisect_right(offsets, offsets[start] + width - _HYPHEN_WIDTH, start) - 1
        is_a_word = not _NO_WORD.search(text.text, start, text.ends[bisect_right(text.starts, start)])
        limit = limit if is_a_word else bisect_right(offsets, offsets[start] + width + 1e-6, start) - 1
    end = clusters[max(bisect_right(clusters, limit) - 1, bisect_right(clusters, start))]
    return Line(start, end, end, is_a_word)


def _soft_hyphens(text: MeasuredText, after: int, before: int) -> list[int]:
    return text.soft_hyphens[bisect_right(text.soft_hyphens, after) : bisect_left(text.soft_hyphens, before)]


def break_ragged(
    text: MeasuredText, width: float, indent: float = 0, start: int = 0, hyphenate: Hyphenator | None = None
) -> list[Line]:
    """Each line as full as it can be, but a short word is not left alone on the last."""
    length = len(text.text)
    if not start and text.width <= width - indent + 1e-6:
        return [Line(0, length, length)]
    lines: list[Line] = []
    offsets, room = text.offsets, width - indent
    while start < length:
        line, reach = _fullest(text, start, room), offsets[start] + room
        falls_short = reach - offsets[line.end] > _RAGGEDNESS and text.text.find(" ", line.next_start) > 0
        if hyphenate and falls_short and not (lines and lines[-1].has_hyphen):
            for point, reluctance in _hyphenation_points(text, line.next_start, hyphenate):
                if reluctance < _NAME and offsets[point] + _HYPHEN_WIDTH <= reach:
                    line = Line(start, point, point, True)
        lines.append(line)
        start, room = line.next_start, width
    if len(lines) > 1 and length - lines[-1].start <= _SHORT_WORD and " " not in text.text[lines[-1].start :]:
        index, before = bisect_left(text.ends, lines[-2].end) - 1, lines[-2]
        if index >= 0 and text.is_simple and text.text[before.end] == " " == text.text[text.ends[index]]:
            end, start = text.ends[index], text.starts[index]
            if text.offsets[length] - text.offsets[start] < text.offsets[end] - text.offsets[before.start]:
                lines[-2:] = [Line(before.start, end, start), Line(start, length, length)]
    return lines


class BreakOptions(NamedTuple):
    """How a paragraph is set. `start` is where in its text, and `indent` is for the line that begins there."""

    width: float
    is_justified: bool = True
    indent: float = 0
    start: int = 0


def break_evenly(text: MeasuredText, measure: BreakOptions, hyphenate: Hyphenator) -> list[Line]:
    """The breaks that space a justified paragraph most evenly: a shortest path over a few endings for each line."""
    if not measure.is_justified:
        return break_ragged(text, measure.width, measure.indent, measure.start, hyphenate)
    first, length = measure.start, len(text.text)
    if not first and text.width <= measure.width - measure.indent:
        return [Line(0, length, length)]
    best: dict[int, tuple[float, Line | None]] = {first: (0.0, None)}
    waiting = [first]
    while (start := heappop(waiting)) < length:
        so_far, previous = best[start]
        width = measure.width - (measure.indent if start == first else 0)
        for line, cost in _endings(text, start, width, hyphenate):
            total = so_far + cost + (3 if line.has_hyphen and previous and previous.has_hyphen else 0)
            if line.next_start not in best:
                heappush(waiting, line.next_start)
            elif best[line.next_start][0] <= total:
                continue
            best[line.next_start] = (total, line)
    lines, end = [], length
    while last := best[end][1]:
        lines.append(last)
        end = last.start
    return lines[::-1]


def _cost(text: MeasuredText, line: Line, width: float) -> float:
    letters, start = text.text, line.start
    slack = width - (text.offsets[line.end] - text.offsets[start]) - (_HYPHEN_WIDTH if line.has_hyphen else 0)
    each = slack / (letters.count(" ", start, line.end) or 0.5)
    if each < 0:
        return (each / _SQUEEZE) ** 2 if each >= -_SQUEEZE else 1e9
    if line.next_start < len(letters):
        return (each / _EASY_STRETCH) ** 3
    if not start or " " in letters[start : line.end]:
        return 0
    return 200 if letters[start - 1].isalpha() else max(4, 22 - line.end + start)  # a stub, or one word alone


def _endings(text: MeasuredText, start: int, width: float, hyphenate: Hyphenator) -> Iterator[tuple[Line, float]]:
    natural = _fullest(text, start, width, by_soft_hyphens=False)
    looseness = _cost(text, natural, width)
    yield natural, looseness
    if natural.next_start == len(text.text):
        return
    squeezed = _fullest(text, start, width + _SQUEEZE * text.text.count(" ", start, natural.next_start), False)
    if squeezed != natural and (tightness := _cost(text, squeezed, width)) <= 1:
        yield squeezed, tightness
    is_before_the_last_word = text.text.find(" ", natural.next_start) < 0
    if looseness < 1 or is_before_the_last_word:
        index = bisect_left(text.ends, natural.end) - 1
        if index >= 0 and text.ends[index] > start:
            shorter = Line(start, text.ends[index], text.starts[index])
            if (loose := _cost(text, shorter, width)) < (20 if is_before_the_last_word else 8):
                yield shorter, loose
    if looseness >= 1:
        for point, reluctance in _hyphenation_points(text, natural.next_start, hyphenate):
            broken = Line(start, point, point, True)
            if (uneven := _cost(text, broken, width)) < looseness:
                yield broken, uneven + reluctance


def _hyphenation_points(text: MeasuredText, start: int, hyphenate: Hyphenator) -> list[tuple[int, float]]:
    """In the word that starts here. One that has soft hyphens breaks only at those, and a name is seldom broken."""
    if text.soft_hyphens and (points := _soft_hyphens(text, start, text.ends[bisect_right(text.starts, start)])):
        return [(point, 0.5) for point in points]
    word = _WORD.match(text.text, start)
    # In a language that gives every noun a capital, one is no sign of a name.
    is_name = word and not word[0].islower() and not text.language.startswith("de")
    return [(start + point, _NAME if is_name else 1.2) for point in hyphenate(word[0])] if word else []
