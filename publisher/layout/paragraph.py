"""Sets text into frames. Each text is measured once."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple, Self

from msgspec import structs

from publisher.document.tables import Node
from publisher.errors import Fault, Place
from publisher.game.model import Model
from publisher.layout.frame import Field, Frame, Placed, Tag, field_frame
from publisher.layout.styles import SMALLEST, Styles, TextStyle
from publisher.layout.text_line import ACROSS, LineSetter, is_unspaced
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import has_paragraphs, marker_of, paragraphs_of, plain, walk
from publisher.richtext.tree import Citation, Inline, Styled
from publisher.text import line_breaker
from publisher.text.font_library import FontLibrary
from publisher.text.hyphenation import Hyphenator, hyphenator
from publisher.text.line_breaker import Line
from publisher.text.measured_text import MeasuredText
from publisher.text.measurer import Measurer
from publisher.text.shaper import FontSpec

_REMEMBERED = 8192
_PARAGRAPH_GAP = 0.3  # ems, within a cell or an entry


@contextmanager
def at(node: Node | Model) -> Iterator[None]:
    """What goes wrong while a node is laid out is told at its place."""
    try:
        yield
    except Fault as fault:
        raise fault.at(node.place) from None


class ParagraphShape(NamedTuple):
    """A paragraph's width, its first line's indent, and how many lines are narrowed to clear a picture."""

    width: float
    indent: float = 0
    narrowed: int = 0
    inset: float = 0
    is_inset_first: bool = False  # on the side that lines start on


class Typesetter:
    """`left` and `right` are the sides on which a line starts and ends."""

    def __init__(
        self, styles: Styles, library: FontLibrary, conventions: Conventions, remembered: int = _REMEMBERED
    ) -> None:
        self.styles, self.conventions = styles, conventions
        self._measurer = Measurer(library, conventions)
        self._lines = LineSetter(self._measurer, conventions)
        self._measure = lru_cache(remembered)(self._measurer.measure)
        self._even = lru_cache(remembered)(self._even_afresh)
        self._breaks = lru_cache(remembered)(self._break_afresh)
        self.paragraph = lru_cache(remembered)(self._paragraph_afresh)
        self.fitted = lru_cache(remembered)(self._fitted_afresh)

    def with_styles(self, styles: Styles) -> Self:
        """It shares all that has been measured."""
        other = copy(self)
        other.styles = styles
        return other

    def traced(self, frame: Frame, place: Place | None) -> Frame:
        """Says which line a frame comes from. Only the preview's typesetter keeps that."""
        return frame

    def ruled(self, frame: Frame, unit: float) -> Frame:
        """Says that an author measures from a frame's corner, so many points to their millimetre. Likewise."""
        return frame

    @cached_property
    def _hyphenate(self) -> Hyphenator:
        return hyphenator(self.conventions.hyphenation)

    def width(self, text: Inline, style: TextStyle) -> float:
        lines = self._measure(text, _voice_for(text, style))
        return (lines[0].width if len(lines) == 1 else max([line.width for line in lines], default=0)) * style.size

    def longest_word(self, text: Inline, style: TextStyle) -> float:
        return max([line.longest_word for line in self._measure(text, _voice_for(text, style))], default=0) * style.size

    def line(self, text: Inline, style: TextStyle) -> Frame:
        """At its natural width."""
        return self.paragraph(text, style, self.width(text, style))

    def _paragraph_afresh(
        self, text: Inline, style: TextStyle, width: float, align: str = "left", field_label: str | None = None
    ) -> Frame:
        """With a label, each gap in it is a form field."""
        lines = self.lines(text, style, width, align, field_label=field_label)
        if len(lines) == 1:
            return lines[0]
        children, y = [], 0.0
        for line in lines:
            children.append(Placed(0, y, line))
            y += line.height
        return Frame(width, y, children)

    def _fitted_afresh(
        self, text: Inline, style: TextStyle, width: float, align: str = "left", smallest: float = SMALLEST
    ) -> Frame:
        """Reduced to fit one line, and wrapped if even the smallest size does not. Never less than a line high."""
        natural, small = self.width(text, style), style
        if natural > width:
            small = style.shrunk(natural, width, min(smallest, style.size))
            if style.font_spec.tracking and self.width(text, small) > width:
                small = small.with_font(tracking=0)
        frame = self._paragraph_afresh(text, small, width, align)
        if frame.height >= style.leading - 1e-6:
            return frame
        return Frame(width, style.leading, [Placed(0, (style.leading - frame.height) * 0.6, frame)])

    def lines(
        self,
        text: Inline,
        style: TextStyle,
        width: float,
        align: str = "left",
        tag: Tag | None = None,
        field_label: str | None = None,
    ) -> list[Frame]:
        """A frame for each line, so that a column can end between any two. `align` may be `justify`."""
        if has_paragraphs(text):
            return list(self._hanging(text, style, width, align, tag, field_label))
        return [
            self._lines.line(measured, line, style, width, align, tag, field_label)
            for measured, line in self._breaks(text, _voice_for(text, style), width / style.size, align == "justify")
        ]

    def _hanging(
        self,
        text: Inline,
        style: TextStyle,
        width: float,
        align: str,
        tag: Tag | None,
        field_label: str | None,
    ) -> Iterator[Frame]:
        """Paragraphs and items, each hanging from its marker."""
        for index, (start, words) in enumerate(paragraphs_of(text)):
            label = marker_of(start) if start else ""
            marker = self.line(label, style) if label else Frame(0, 0)
            indent = min(marker.width, width / 2)
            gap = style.size * _PARAGRAPH_GAP if index and not label.strip() else 0
            lines = self.lines(words or " ", style, width - indent, "left" if label else align, None, field_label)
            across = (width - marker.width, 0) if self.conventions.is_right_to_left else (0, indent)
            for line in lines:
                children = [Placed(across[0], gap, marker), Placed(across[1], gap, line)]
                yield Frame(width, gap + line.height, children, tag=tag, is_text=True)
                marker, gap = Frame(0, 0), 0

    def line_texts(self, text: Inline, style: TextStyle, width: float) -> list[str]:
        return [
            one.text[line.start : line.end]
            for one, line in self._breaks(text, _voice_for(text, style), width / style.size, False)
        ]

    def _break_afresh(
        self, text: Inline, font_spec: FontSpec, ems: float, justify: bool
    ) -> list[tuple[MeasuredText, Line]]:
        lines = self._measure(text, font_spec)
        if justify:
            return [(one, line) for one in lines for line in self._even(one, line_breaker.BreakOptions(ems))]
        return [(one, line) for one in lines for line in line_breaker.break_ragged(one, ems)]

    def _even_afresh(self, measured: MeasuredText, measure: line_breaker.BreakOptions) -> list[Line]:
        if not is_unspaced(measured, 0, len(measured.text)):
            # The dictionary is loaded only when a word needs it.
            return line_breaker.break_evenly(measured, measure, lambda word: self._hyphenate(word))
        return line_breaker.break_ragged(measured, measure.width, measure.indent, measure.start)

    def prose(self, text: Inline, style: TextStyle, shape: ParagraphShape, align: str, tag: Tag) -> list[Frame]:
        """Like `lines`, but set evenly whether or not they are justified, and to a shape."""
        size, frames = style.size, list[Frame]()
        for measured in self._measure(text, _voice_for(text, style)):
            start: int | None = 0
            while start is not None:
                narrowed = max(shape.narrowed - len(frames), 0)
                width, indent = shape.width - (shape.inset if narrowed else 0), 0 if frames else shape.indent
                lines = self._even(
                    measured, line_breaker.BreakOptions(width / size, align == "justify", indent / size, start)
                )
                start = lines[narrowed].start if 0 < narrowed < len(lines) else None
                for line in lines[: narrowed or None]:
                    frame = self._lines.line(measured, line, style, width - indent, align, tag, None)
                    left = indent + (shape.inset if narrowed and shape.is_inset_first else 0)
                    if frame.width != shape.width:
                        frame = Frame(shape.width, frame.height, [Placed(left, 0, frame)])
                    frames.append(frame)
                    indent = 0
        return frames


def _voice_for(text: Inline, style: TextStyle) -> FontSpec:
    """What stands above or below the line is smaller, but never too small to read."""
    font_spec = style.font_spec
    if type(text) is tuple and style.size * font_spec.shifted_size < SMALLEST and any(map(_is_shifted, walk(text))):
        return structs.replace(font_spec, shifted_size=min(ceil(20 * SMALLEST / style.size) / 20, 1))
    return font_spec


def _is_shifted(part: object) -> bool:
    return type(part) is Citation or (type(part) is Styled and part.style in ("raised", "lowered"))


def has_wrapped(text: Frame, style: TextStyle) -> bool:
    return text.height > style.leading * 1.9  # tall letters can make one line higher than its leading


def editable(look: Frame, label: Inline, value: Inline, style: TextStyle, align: str = "left") -> Frame:
    """The same room, with what it shows moved into a form field."""
    return field_frame(Field(plain(label), look, plain(value), style.size, ACROSS[align], has_wrapped(look, style)))
