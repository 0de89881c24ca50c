"""One line of measured text as a frame: its glyphs, links, icons and gaps."""

from functools import cache
from typing import NamedTuple

from msgspec import structs

from publisher.layout import shapes
from publisher.layout.frame import (
    DECORATION,
    Destination,
    Field,
    Frame,
    GlyphRun,
    Link,
    Placed,
    Shape,
    Tag,
    field_frame,
)
from publisher.layout.styles import TextStyle
from publisher.locale.conventions import Conventions
from publisher.locale.punctuation import has_cjk
from publisher.richtext.inline import plain
from publisher.text.direction import visual_order
from publisher.text.line_breaker import Line
from publisher.text.measured_text import MeasuredText, Run
from publisher.text.measurer import Measurer
from publisher.text.shaper import Font, FontSpec
from publisher.text.spans import Span

ACROSS = {"left": 0.0, "justify": 0.0, "centre": 0.5, "center": 0.5, "right": 1.0}
_LINK = Tag("link")
_OVERHANG = 0.04  # ems by which a tall accent may reach into the line above
_TIGHT_LEADING, _CLEARANCE = 1.12, 0.08  # ems; what stands over a title or a name is already close to it
_WIDEST_LETTER = 1.5  # ems
_SHIFTS = {0: 0.0, 1: -0.33, -1: 0.15}  # ems
_MOST_LETTER_SPACING = 0.09  # ems; Poppler takes a wider gap for a space


class _Spot(NamedTuple):
    """Of one run in its line."""

    x: float
    baseline: float
    width: float
    height: float


class LineSetter:
    def __init__(self, measurer: Measurer, conventions: Conventions) -> None:
        self._measurer, self.conventions = measurer, conventions
        self._middle = cache(lambda font_spec: measurer.primary_face(font_spec).middle)

    def _pieces(self, measured: MeasuredText, line: Line, font_spec: FontSpec) -> list[tuple[Run, Font, str]]:
        """The line's part of each run, from left to right."""
        text, start, end = measured.text, line.start, line.end
        pieces = [
            (run, run.font, text[max(run.start, start) : min(run.end, end)])
            for run in measured.runs
            if run.end > start and run.start < end
        ]
        if line.has_hyphen:
            run, font, words = pieces.pop()
            hyphen = font if font.has("-") else self._measurer.font_for_cluster("-", text, run, font_spec)
            pieces += [(run, font, words + "-")] if hyphen is font else [(run, font, words), (run, hyphen, "-")]
        if measured.is_simple:
            return pieces
        return [pieces[index] for index in visual_order([run.level for run, _, _ in pieces])]

    def line(
        self,
        measured: MeasuredText,
        line: Line,
        style: TextStyle,
        width: float,
        align: str,
        tag: Tag | None,
        field_label: str | None,
    ) -> Frame:
        size, height = style.size, style.leading
        baseline = height / 2 + size * self._middle(style.font_spec)
        ends_a_word = line.next_start > line.end or line.end == len(measured.text)
        is_plain = measured.is_plain and align == "left" and width > size * _WIDEST_LETTER
        if is_plain and not (line.has_hyphen or self.conventions.is_right_to_left):
            font, text = measured.runs[0].font, measured.text  # most lines are, and need no measuring
            glyphs = GlyphRun(
                0, baseline, font, size * font.scale, style.colour, text[line.start : line.end], 0, 0, ends_a_word
            )
            return Frame(width, height, (), (), [glyphs], tag, is_text=True)
        if not measured.is_simple:  # letters that stack get the room that they need
            above, below = measured.ink
            clearance = _CLEARANCE if height < _TIGHT_LEADING * size else -_OVERHANG
            room_above = max(baseline, (above + clearance) * size)
            height, baseline = room_above + max(height - baseline, (below - _OVERHANG) * size), room_above
        pieces = self._pieces(measured, line, style.font_spec)
        if len(pieces) > 1 or (pieces and pieces[0][0].span.icon):  # a tall icon has the words at its middle
            more = max([run.span.icon.height * size - height for run, _, _ in pieces if run.span.icon], default=0)
            height, baseline = height + max(more, 0), baseline + max(more, 0) / 2
        is_whole = line.start == 0 and line.end == len(measured.text)
        # A word that is broken loses its kerning and ligatures there, so it is measured again.
        if line.has_hyphen or len(pieces) != 1 or not (is_whole or (measured.is_simple and line.next_start > line.end)):
            widths = [font.width(words) * size for _, font, words in pieces]
        else:
            widths = [
                (measured.width if is_whole else measured.offsets[line.end] - measured.offsets[line.start]) * size
            ]
        slack = width - sum(widths)
        if slack < -size / 2 < 0 < width and " " not in measured.text[line.start : line.end]:
            # An icon or a single letter cannot be broken, so one that is wider than its line is made smaller.
            smaller = structs.replace(style, size=size * width / sum(widths))
            return self.line(measured, line, smaller, width, align, tag, field_label)
        word_spacing, letter_spacing = _spacing(measured, line, slack, size) if align == "justify" else (0.0, 0.0)
        across = 1 - ACROSS[align] if self.conventions.is_right_to_left else ACROSS[align]
        x = 0.0 if word_spacing or letter_spacing else (slack + style.font_spec.tracking * size) * across
        runs: list[GlyphRun] = []
        children: list[Placed] = []
        strokes: list[Shape] = []
        for (run, font, words), natural in zip(pieces, widths, strict=True):
            reach = natural + word_spacing * words.count(" ") + letter_spacing * len(words)
            if run.span.anchor and line.start <= run.start:
                children.append(Placed(x, 0, Frame(0, 0, mark=Destination(run.span.anchor))))
            is_apart = run.span.link or run.span.icon or run.span.room or (run.span.is_gap and field_label is not None)
            glyphs = GlyphRun(
                0 if is_apart else x,
                baseline + size * _SHIFTS[run.span.shift],
                font,
                size * font.scale,
                style.colour,
                words,
                word_spacing,
                letter_spacing,
                ends_a_word and run.end >= line.end,
            )
            if run.span.is_struck or run.span.is_underlined:
                y = baseline + size * (-0.26 if run.span.is_struck else 0.13)
                strokes.append(shapes.rule(x, y, reach, size * 0.055, style.colour))
            if is_apart:
                # What comes before it is a child too, so that the line is read in its order.
                children += [Placed(0, 0, Frame(width, height, runs=runs))] if runs else []
                children += self._apart(run.span, glyphs, style, _Spot(x, baseline, reach, height), field_label or "")
                runs = []
            else:
                runs.append(glyphs)
            x += reach
        return Frame(width, height, children, strokes or (), runs, tag, is_text=True)

    def _apart(self, span: Span, glyphs: GlyphRun, style: TextStyle, spot: _Spot, field_label: str) -> list[Placed]:
        """An icon, a link or a gap to type in, each of which needs a frame to be tagged by."""
        x, baseline, width, height = spot
        if span.icon:
            tag = Tag("figure", span.text) if span.text else DECORATION
            picture = Frame(width, span.icon.height * style.size, tag=tag, picture=span.icon.picture)
            centred = baseline - style.size * 0.33 - picture.height / 2
            return [Placed(x, min(max(centred, 0), height - picture.height), picture)]
        if span.room:  # it was measured as a blank of that width
            glyphs = structs.replace(glyphs, font=self._measurer.font(style.font_spec, span), text=span.text)
        if span.link:
            return [
                Placed(x, 0, Frame(width, height, runs=[glyphs], tag=_LINK, mark=Link(span.link, plain(span.text))))
            ]
        field = field_frame(Field(field_label, Frame(width, height), "", glyphs.size))
        return [Placed(x, 0, Frame(width, height, runs=[glyphs])), Placed(x, 0, field)]


def is_unspaced(measured: MeasuredText, start: int, end: int) -> bool:
    """Such a line is justified between its letters."""
    return not measured.is_simple and has_cjk(measured.text[start:end])


def _spacing(measured: MeasuredText, line: Line, slack: float, size: float) -> tuple[float, float]:
    """What justifies a line: so much more for each space, or for each letter. A last line is only ever squeezed."""
    if slack > 0 and line.next_start >= len(measured.text):
        return 0, 0
    if is_unspaced(measured, line.start, line.end):
        each = min(slack / max(line.end - line.start - 1, 1), _MOST_LETTER_SPACING * size)
        return 0, each if slack < 3 * size else 0
    spaces = measured.text.count(" ", line.start, line.end)
    return slack / spaces if spaces and slack <= spaces * size else 0, 0
