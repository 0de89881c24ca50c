"""Sets the words of a cover: a title as large as its room allows, and lines reversed out of bars."""

import re
from math import sqrt

from publisher.layout import shapes
from publisher.layout.frame import Colour, Frame, Placed, Rectangle
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import TextStyle
from publisher.richtext.inline import join, parts_of, strip
from publisher.richtext.tree import Inline

_CLOSING_BRACKET = re.compile(r"\s(\([^()]+\)|\[[^\[\]]+\])$")
_STEP = 0.96  # by which a size or a width is reduced at each try
_MAX_STACK_RATIO = 2.7  # between the largest and the smallest line of a stacked title

# These are in ems.
_LEADING = 0.95
_CLEARANCE = 0.07  # between the letters of one line and of the next
_ASCENT, _DESCENT = 0.8, 0.26
BAR_PADDING = 0.14


def split_closing_bracket(title: Inline) -> tuple[Inline, str]:
    """Returns a title without any words in brackets that end it, such as `(2nd edition)`, and those words."""
    *start, end = parts_of(title) or ("",)
    if isinstance(end, str) and (bracket := _CLOSING_BRACKET.search(end)):
        return strip(join(*start, end[: bracket.start()])), bracket[1]
    return title, ""


def even_title(typesetter: Typesetter, title: Inline, style: TextStyle, room: Rectangle, align: str) -> Frame:
    """Returns the title at the style's size or less, with each word whole, in lines of about the same length."""
    width = room.width
    style = style.resized(min(style.size, style.size * width * _STEP / (typesetter.longest_word(title, style) or 1)))
    while len(typesetter.lines(title, style, width)) * style.size > room.height:
        style = style.resized(style.size * _STEP)
    narrowest = narrowest_measure(typesetter, title, style, width)
    children, baseline, depth = list[Placed](), 0.0, 0.0
    for line in typesetter.lines(title, style, narrowest, align):
        top, line_baseline, bottom = _ink(line)
        rise = line_baseline - top
        least = (_LEADING if children else _ASCENT) * style.size
        baseline += max(least, depth + rise + (_CLEARANCE * style.size if children else 0))
        children.append(Placed((width - narrowest) / 2 if align == "centre" else 0, baseline - line_baseline, line))
        depth = bottom - line_baseline
    return Frame(width, baseline + max(depth, _DESCENT * style.size), children)


def narrowest_measure(typesetter: Typesetter, text: Inline, style: TextStyle, width: float) -> float:
    """Returns the least width at which a text takes no more lines than at this one, so that they come out even."""
    line_count = len(typesetter.lines(text, style, width))
    while (
        width * _STEP > typesetter.longest_word(text, style) > 0
        and len(typesetter.lines(text, style, width * _STEP)) == line_count
    ):
        width *= _STEP
    return width


def stacked_lines(typesetter: Typesetter, title: str, style: TextStyle, room: Rectangle) -> list[tuple[str, float]]:
    """Returns the lines of a title and a size for each, at which it fills the width. It is the tallest that fits."""
    style, stacks = style.resized(1), list[list[tuple[str, float]]]()
    ems = typesetter.width(title, style) / _STEP
    while ems > typesetter.longest_word(title, style) * _STEP > 0:
        lines = typesetter.line_texts(title, style, max(ems, typesetter.longest_word(title, style) + _CLEARANCE))
        stacks.append([(line, room.width / (typesetter.width(line, style) + 2 * BAR_PADDING)) for line in lines])
        ems *= _STEP

    def evened(stack: list[tuple[str, float]]) -> list[tuple[str, float]]:
        largest = min(size for _, size in stack) * _MAX_STACK_RATIO
        while sum(min(size, largest) for _, size in stack) > room.height:
            largest *= _STEP
        return [(line, min(size, largest)) for line, size in stack]

    def merit(stack: list[tuple[str, float]]) -> float:
        sizes = [size for _, size in evened(stack)]
        fullness = min(size / full for size, (_, full) in zip(sizes, stack, strict=True))
        return sum(sizes) * fullness * sqrt(sqrt(min(sizes) / max(sizes)))

    return evened(max(stacks, key=merit)) if stacks else []


def trimmed(line: Frame, padding: float, fill: Colour | None) -> Frame:
    """Returns a line with this much room on every side of its letters, on a bar if it has a fill."""
    top, _, bottom = _ink(line)
    return on_bar(Frame(line.width, bottom - top, [Placed(0, -top, line)]), padding, padding, fill)


def on_bar(words: Frame, x_padding: float, y_padding: float, fill: Colour | None) -> Frame:
    width, height = words.width + 2 * x_padding, words.height + 2 * y_padding
    return Frame(
        width, height, [Placed(x_padding, y_padding, words)], shapes.filled(fill, Rectangle(0, 0, width, height))
    )


def _ink(line: Frame) -> tuple[float, float, float]:
    """Returns the heights in a line of the top of its letters, of its baseline and of the bottom of its letters."""
    if line.children or not line.runs:  # it has a link or an icon
        return 0, line.height * _ASCENT, line.height
    tops, bottoms = list[float](), list[float]()
    for run in line.runs:
        for glyph in [glyph for word in run.text.split(" ") for glyph in run.font[word].glyphs]:
            above, below = run.font.face.ink(glyph.id)
            tops.append(run.baseline - (above + glyph.y_offset) * run.size)
            bottoms.append(run.baseline + (below - glyph.y_offset) * run.size)
    baseline = max(run.baseline for run in line.runs)
    return min(tops, default=baseline), baseline, max(bottoms, default=baseline)
