"""Breaks a paragraph into lines, either ragged or for justifying. Widths are in ems."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from msgspec import Struct

from publisher.text.hyphenation import Hyphenator
from publisher.text.measured_text import MeasuredText

_TOLERANCE = 1e-6  # for rounding errors in widths
_HYPHEN_WIDTH = 0.34
_MAX_SPACE_SHRINK = 0.045
_EASY_SPACE_STRETCH = 0.11  # a line whose spaces stretch by this much costs 1
_MAX_RAGGED_GAP = 3.8  # a ragged line that falls shorter than this has the next word hyphenated
_SHORT_WORD_LETTERS = 8
_MIN_WIDTH_FOR_NOTATION = 11  # a narrower line may break between a number and what goes with it

_SOFT_HYPHEN_COST, _HYPHEN_COST, _HYPHEN_IN_NAME_COST = 0.5, 1.2, 12.0
_SECOND_HYPHEN_COST = 3  # for ending two lines in a row with one
_HYPHENATED_LAST_WORD_COST = 200  # for a last line that is only the end of a word
_OVERFULL_COST = 1e9

_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_ADDRESS_OR_NUMBER = re.compile(r"[\d/@_=]")
_HYPHENATABLE_WORD = re.compile(r"(?<![\w’'/@.-])[^\W\d_]{6,40}(?![\w/@-])")


class Line(Struct, frozen=True, gc=False):
    """A line is a slice of a measured text."""

    start: int
    end: int
    next_start: int  # where the next line starts, after any spaces
    has_hyphen: bool = False


class BreakOptions(NamedTuple):
    """These options say how a paragraph is to be broken."""

    width: float
    is_justified: bool = True
    indent: float = 0  # of the first line
    start: int = 0  # the position in the text at which the first line starts


def break_ragged(
    text: MeasuredText, width: float, indent: float = 0, start: int = 0, hyphenate: Hyphenator | None = None
) -> list[Line]:
    """Returns lines that are each as full as they can be, except that no short word is left alone on the last."""
    length = len(text.text)
    if not start and text.width <= width - indent + _TOLERANCE:
        return [Line(0, length, length)]
    lines: list[Line] = []
    offsets, line_width = text.offsets, width - indent
    while start < length:
        line, margin = _fullest_line(text, start, line_width), offsets[start] + line_width
        falls_short = margin - offsets[line.end] > _MAX_RAGGED_GAP and text.text.find(" ", line.next_start) > 0
        if hyphenate and falls_short and not (lines and lines[-1].has_hyphen):
            for point, cost in _hyphenation_points(text, line.next_start, hyphenate):
                if cost < _HYPHEN_IN_NAME_COST and offsets[point] + _HYPHEN_WIDTH <= margin:
                    line = Line(start, point, point, has_hyphen=True)
        lines.append(line)
        start, line_width = line.next_start, width
    if len(lines) > 1 and length - lines[-1].start <= _SHORT_WORD_LETTERS and " " not in text.text[lines[-1].start :]:
        lines[-2:] = _move_word_down(text, *lines[-2:])
    return lines


def _move_word_down(text: MeasuredText, upper: Line, last: Line) -> tuple[Line, Line]:
    """Returns the last two lines with one more word on the last, if that leaves it the shorter of the two."""
    index = bisect_left(text.line_ends, upper.end) - 1
    if index >= 0 and text.is_simple and text.text[upper.end] == " " == text.text[text.line_ends[index]]:
        end, start, length = text.line_ends[index], text.line_starts[index], len(text.text)
        if text.offsets[length] - text.offsets[start] < text.offsets[end] - text.offsets[upper.start]:
            return Line(upper.start, end, start), Line(start, length, length)
    return upper, last


def break_evenly(text: MeasuredText, options: BreakOptions, hyphenate: Hyphenator) -> list[Line]:
    """Returns the lines that space a justified paragraph most evenly, or ragged lines if it is not justified.

    It finds the cheapest path through the paragraph, trying a few endings for each line.
    """
    if text.width > options.width >= _MIN_WIDTH_FOR_NOTATION:
        text = text.with_notation_whole()
    if not options.is_justified:
        return break_ragged(text, options.width, options.indent, options.start, hyphenate)
    first, length = options.start, len(text.text)
    if not first and text.width <= options.width - options.indent:
        return [Line(0, length, length)]
    # For each position at which a line starts: the least cost of getting there, and the line that leads there.
    best: dict[int, tuple[float, Line | None]] = {first: (0.0, None)}
    starts = [first]
    while (start := heappop(starts)) < length:
        cost_so_far, previous = best[start]
        width = options.width - (options.indent if start == first else 0)
        for line, cost in _candidate_lines(text, start, width, hyphenate):
            is_second_hyphen = line.has_hyphen and previous and previous.has_hyphen
            total = cost_so_far + cost + (_SECOND_HYPHEN_COST if is_second_hyphen else 0)
            if line.next_start not in best:
                heappush(starts, line.next_start)
            elif best[line.next_start][0] <= total:
                continue
            best[line.next_start] = (total, line)
    lines, end = [], length
    while last := best[end][1]:
        lines.append(last)
        end = last.start
    return lines[::-1]


def _candidate_lines(
    text: MeasuredText, start: int, width: float, hyphenate: Hyphenator
) -> Iterator[tuple[Line, float]]:
    """Yields the few justified lines from `start` that are worth trying, each with its cost."""
    natural = _fullest_line(text, start, width, use_soft_hyphens=False)
    natural_cost = _line_cost(text, natural, width)
    yield natural, natural_cost
    if natural.next_start == len(text.text):
        return
    shrink = _MAX_SPACE_SHRINK * text.text.count(" ", start, natural.next_start)
    squeezed = _fullest_line(text, start, width + shrink, use_soft_hyphens=False)
    if squeezed != natural and (cost := _line_cost(text, squeezed, width)) <= 1:
        yield squeezed, cost
    is_before_last_word = text.text.find(" ", natural.next_start) < 0
    if natural_cost < 1 or is_before_last_word:
        index = bisect_left(text.line_ends, natural.end) - 1
        if index >= 0 and text.line_ends[index] > start:
            shorter = Line(start, text.line_ends[index], text.line_starts[index])
            if (cost := _line_cost(text, shorter, width)) < (20 if is_before_last_word else 8):
                yield shorter, cost
    if natural_cost >= 1:
        for point, hyphen_cost in _hyphenation_points(text, natural.next_start, hyphenate):
            hyphenated = Line(start, point, point, has_hyphen=True)
            if (cost := _line_cost(text, hyphenated, width)) < natural_cost:
                yield hyphenated, cost + hyphen_cost


def _line_cost(text: MeasuredText, line: Line, width: float) -> float:
    """Returns how bad a line looks when it is justified. Up to 1 is good."""
    letters, start = text.text, line.start
    slack = width - (text.offsets[line.end] - text.offsets[start]) - (_HYPHEN_WIDTH if line.has_hyphen else 0)
    stretch = slack / (letters.count(" ", start, line.end) or 0.5)
    if stretch < 0:
        return (stretch / _MAX_SPACE_SHRINK) ** 2 if stretch >= -_MAX_SPACE_SHRINK else _OVERFULL_COST
    if line.next_start < len(letters):
        return (stretch / _EASY_SPACE_STRETCH) ** 3
    # A last line is not stretched. It costs something only if it is one word, and more the shorter that is.
    if not start or " " in letters[start : line.end]:
        return 0
    return _HYPHENATED_LAST_WORD_COST if letters[start - 1].isalpha() else max(4, 22 - line.end + start)


def _fullest_line(text: MeasuredText, start: int, width: float, use_soft_hyphens: bool = True) -> Line:
    """Returns the longest line from `start` that fits. It ends inside a word only if the word is too wide."""
    offsets = text.offsets
    limit = bisect_right(offsets, offsets[start] + width + _TOLERANCE, start) - 1
    if limit >= len(text.text):
        return Line(start, limit, limit)
    index = bisect_right(text.line_ends, limit) - 1
    end = text.line_ends[index] if index >= 0 else 0
    if text.soft_hyphens and (use_soft_hyphens or end <= start):
        hyphen_limit = bisect_right(offsets, offsets[start] + width - _HYPHEN_WIDTH, start)
        if points := _soft_hyphens_between(text, max(start, end + 1), hyphen_limit):
            return Line(start, points[-1], points[-1], has_hyphen=True)
    if end > start:
        return Line(start, end, text.line_starts[index])
    return _break_long_word(text, start, width, limit)


def _break_long_word(text: MeasuredText, start: int, width: float, limit: int) -> Line:
    """Returns the first line of a word that is too wide, of which the letters before `limit` would fit."""
    has_hyphen = (
        text.is_simple
        and bool(_TWO_LETTERS.fullmatch(text.text, limit - 1, limit + 1))
        # In an address or a number, a hyphen would be taken for a part of it.
        and not _ADDRESS_OR_NUMBER.search(text.text, start, _word_end(text, start))
    )
    if has_hyphen:
        limit = bisect_right(text.offsets, text.offsets[start] + width - _HYPHEN_WIDTH, start) - 1
    cluster_ends = text.cluster_ends
    end = cluster_ends[max(bisect_right(cluster_ends, limit) - 1, bisect_right(cluster_ends, start))]
    return Line(start, end, end, has_hyphen)


def _hyphenation_points(text: MeasuredText, start: int, hyphenate: Hyphenator) -> list[tuple[int, float]]:
    """Returns where the word at `start` may be hyphenated, with the cost of each place.

    A word that has soft hyphens breaks only at those.
    """
    if text.soft_hyphens and (points := _soft_hyphens_between(text, start, _word_end(text, start))):
        return [(point, _SOFT_HYPHEN_COST) for point in points]
    if not (word := _HYPHENATABLE_WORD.match(text.text, start)):
        return []
    # German gives every noun a capital, so there one is no sign of a name.
    is_name = not word[0].islower() and not text.language.startswith("de")
    return [(start + point, _HYPHEN_IN_NAME_COST if is_name else _HYPHEN_COST) for point in hyphenate(word[0])]


def _word_end(text: MeasuredText, position: int) -> int:
    return text.line_ends[bisect_right(text.line_starts, position)]


def _soft_hyphens_between(text: MeasuredText, after: int, before: int) -> list[int]:
    return text.soft_hyphens[bisect_right(text.soft_hyphens, after) : bisect_left(text.soft_hyphens, before)]
