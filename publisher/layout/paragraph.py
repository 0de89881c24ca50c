"""The typesetter, which measures styled text, breaks it into lines and returns those as frames."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple, Self

from msgspec import structs

from publisher.errors import Place
from publisher.layout.frame import Field, Frame, Placed, Tag, field_frame
from publisher.layout.source_marks import RuledFrame, TracedFrame
from publisher.layout.styles import MIN_TYPE_SIZE, Styles, TextStyle
from publisher.layout.text_line import ALIGNMENTS, LineSetter, is_unspaced
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import has_paragraphs, marker_of, paragraphs_of, plain, walk
from publisher.richtext.tree import Citation, Inline, Styled
from publisher.text.font_library import FontLibrary
from publisher.text.hyphenation import Hyphenator, hyphenator
from publisher.text.line_breaker import BreakOptions, Line, break_evenly, break_ragged
from publisher.text.measured_text import MeasuredText
from publisher.text.measurer import Measurer
from publisher.text.shaper import FontSpec

_CACHE_SIZE = 8192
_PARAGRAPH_GAP = 0.3  # ems, within a cell or an entry


class ParagraphShape(NamedTuple):
    """A paragraph's width and first indent, and how its first lines are narrowed to clear a picture."""

    width: float
    indent: float = 0
    narrowed_lines: int = 0
    inset: float = 0  # by which those lines are narrower
    is_inset_left: bool = False


class Typesetter:
    """A typesetter sets styled text in frames, and measures each text only once.

    An alignment of `left` means the side on which lines start, whichever way the language runs.
    """

    def __init__(
        self,
        styles: Styles,
        library: FontLibrary,
        conventions: Conventions,
        cache_size: int = _CACHE_SIZE,
        marks_sources: bool = False,
    ) -> None:
        self.styles, self.library, self.conventions = styles, library, conventions
        self.marks_sources = marks_sources
        self._measurer = Measurer(library, conventions)
        self._line_setter = LineSetter(self._measurer, conventions)
        self._measure = lru_cache(cache_size)(self._measurer.measure)
        self._even_breaks = lru_cache(cache_size)(self._find_even_breaks)
        self._breaks = lru_cache(cache_size)(self._find_breaks)
        self.paragraph = lru_cache(cache_size)(self._set_paragraph)
        self.shrink_to_fit = lru_cache(cache_size)(self._set_shrunk)

    def with_styles(self, styles: Styles) -> Self:
        """Returns a typesetter for other styles, which shares this one's caches."""
        other = copy(self)
        other.styles = styles
        return other

    def traced(self, frame: Frame, place: Place | None) -> Frame:
        """Marks a frame with the line that it comes from, if sources are marked. An earlier mark is more exact."""
        if not self.marks_sources or place is None or type(frame) is TracedFrame:
            return frame
        return TracedFrame(**structs.asdict(frame), place=place)

    def ruled(self, frame: Frame, extent: tuple[float, float], unit: str, turn: int = 0) -> Frame:
        """Marks a frame as one that the measuring grid counts from, if sources are marked."""
        if not self.marks_sources:
            return frame
        return RuledFrame(frame.width, frame.height, [Placed(0, 0, frame)], extent=extent, unit=unit, turn=turn)

    def width(self, text: Inline, style: TextStyle) -> float:
        """Returns the width of the text if none of it wraps."""
        lines = self._measure(text, _font_spec_for(text, style))
        return (lines[0].width if len(lines) == 1 else max([line.width for line in lines], default=0)) * style.size

    def longest_word(self, text: Inline, style: TextStyle) -> float:
        """Returns the width of the text's longest word."""
        lines = self._measure(text, _font_spec_for(text, style))
        return max([line.longest_word for line in lines], default=0) * style.size

    def line(self, text: Inline, style: TextStyle) -> Frame:
        """Returns the text at its natural width."""
        return self.paragraph(text, style, self.width(text, style))

    def _set_paragraph(
        self, text: Inline, style: TextStyle, width: float, align: str = "left", field_label: str | None = None
    ) -> Frame:
        """Returns the text wrapped to a width, as one frame. With a `field_label`, each gap in it is a form field."""
        lines = self.lines(text, style, width, align, field_label=field_label)
        if len(lines) == 1:
            return lines[0]
        children, y = [], 0.0
        for line in lines:
            children.append(Placed(0, y, line))
            y += line.height
        return Frame(width, y, children)

    def _set_shrunk(
        self, text: Inline, style: TextStyle, width: float, align: str = "left", min_size: float = MIN_TYPE_SIZE
    ) -> Frame:
        """Returns the text small enough to fit one line, or else wrapped at `min_size`; at least one line high."""
        natural_width, shrunk = self.width(text, style), style
        if natural_width > width:
            shrunk = style.shrunk(natural_width, width, min(min_size, style.size))
            if style.font_spec.tracking and self.width(text, shrunk) > width:
                shrunk = shrunk.with_font(tracking=0)
        frame = self._set_paragraph(text, shrunk, width, align)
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
        """Returns a frame for each line, so that a column can end between any two. `align` may be `justify`."""
        if has_paragraphs(text):
            return list(self._hanging_lines(text, style, width, align, tag, field_label))
        breaks = self._breaks(text, _font_spec_for(text, style), width / style.size, align == "justify")
        return [
            self._line_setter.line(measured, line, style, width, align, tag, field_label) for measured, line in breaks
        ]

    def _hanging_lines(
        self, text: Inline, style: TextStyle, width: float, align: str, tag: Tag | None, field_label: str | None
    ) -> Iterator[Frame]:
        """Yields the lines of a text that holds several paragraphs or list items, each hanging from its marker."""
        for index, (start, words) in enumerate(paragraphs_of(text)):
            label = marker_of(start) if start else ""
            marker = self.line(label, style) if label else Frame(0, 0)
            indent = min(marker.width, width / 2)
            gap = style.size * _PARAGRAPH_GAP if index and not label.strip() else 0
            lines = self.lines(words or " ", style, width - indent, "left" if label else align, None, field_label)
            marker_x, text_x = (width - marker.width, 0) if self.conventions.is_right_to_left else (0, indent)
            for line in lines:
                children = [Placed(marker_x, gap, marker), Placed(text_x, gap, line)]
                yield Frame(width, gap + line.height, children, tag=tag, is_text=True)
                marker, gap = Frame(0, 0), 0

    def line_texts(self, text: Inline, style: TextStyle, width: float) -> list[str]:
        """Returns the plain words of each line that the text wraps into."""
        breaks = self._breaks(text, _font_spec_for(text, style), width / style.size, False)
        return [measured.text[line.start : line.end] for measured, line in breaks]

    def prose(self, text: Inline, style: TextStyle, shape: ParagraphShape, align: str, tag: Tag) -> list[Frame]:
        """Returns the lines of a book's paragraph, set to a shape and broken evenly even if they are not justified."""
        size, frames = style.size, list[Frame]()
        for measured in self._measure(text, _font_spec_for(text, style)):
            start: int | None = 0
            while start is not None:  # once for the lines beside a picture, and again for those below it
                narrowed = max(shape.narrowed_lines - len(frames), 0)
                width, indent = shape.width - (shape.inset if narrowed else 0), 0 if frames else shape.indent
                options = BreakOptions(width / size, align == "justify", indent / size, start)
                lines = self._even_breaks(measured, options)
                start = lines[narrowed].start if 0 < narrowed < len(lines) else None
                for line in lines[: narrowed or None]:
                    frame = self._line_setter.line(measured, line, style, width - indent, align, tag, None)
                    left = indent + (shape.inset if narrowed and shape.is_inset_left else 0)
                    if frame.width != shape.width:
                        frame = Frame(shape.width, frame.height, [Placed(left, 0, frame)])
                    frames.append(frame)
                    indent = 0
        return frames

    def _find_breaks(
        self, text: Inline, font_spec: FontSpec, ems: float, justify: bool
    ) -> list[tuple[MeasuredText, Line]]:
        parts = self._measure(text, font_spec)  # one for each line as typed
        if justify:
            return [(measured, line) for measured in parts for line in self._even_breaks(measured, BreakOptions(ems))]
        return [(measured, line) for measured in parts for line in break_ragged(measured, ems)]

    def _find_even_breaks(self, measured: MeasuredText, options: BreakOptions) -> list[Line]:
        if is_unspaced(measured, 0, len(measured.text)):
            return break_ragged(measured, options.width, options.indent, options.start)
        # The lambda puts off loading the dictionary until a word needs it.
        return break_evenly(measured, options, lambda word: self._hyphenate(word))

    @cached_property
    def _hyphenate(self) -> Hyphenator:
        return hyphenator(self.conventions.hyphenation)


def _font_spec_for(text: Inline, style: TextStyle) -> FontSpec:
    """Returns the style's font, changed where the text's raised or lowered letters would be too small to read."""
    font_spec = style.font_spec
    if (
        type(text) is tuple
        and style.size * font_spec.shifted_size < MIN_TYPE_SIZE
        and any(map(_is_shifted, walk(text)))
    ):
        return structs.replace(font_spec, shifted_size=min(ceil(20 * MIN_TYPE_SIZE / style.size) / 20, 1))
    return font_spec


def _is_shifted(node: object) -> bool:
    return type(node) is Citation or (type(node) is Styled and node.style in ("raised", "lowered"))


def has_wrapped(text: Frame, style: TextStyle) -> bool:
    return text.height > style.leading * 1.9  # tall letters can make one line higher than its leading


def as_text_field(text: Frame, label: Inline, value: Inline, style: TextStyle, align: str = "left") -> Frame:
    """Returns a form field that takes the place of some set text, and looks the same until a player edits it."""
    return field_frame(Field(plain(label), text, plain(value), style.size, ALIGNMENTS[align], has_wrapped(text, style)))
