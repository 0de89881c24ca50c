"""Turns one line of measured text into a frame: its glyphs, links, icons and gaps to type in."""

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

# The share of a line's spare room that goes before its text.
ALIGNMENTS = {"left": 0.0, "justify": 0.0, "centre": 0.5, "center": 0.5, "right": 1.0}
_LINK = Tag("link")

# These are in ems.
_OVERHANG = 0.04  # by which a tall accent may reach into the line above
_TIGHT_LEADING, _TIGHT_CLEARANCE = 1.12, 0.08  # what stands over a title or a name is already close to it
_WIDEST_LETTER = 1.5
_BASELINE_SHIFTS = {0: 0.0, 1: -0.33, -1: 0.15}  # for ordinary, raised and lowered text
_STRIKE_OFFSET, _UNDERLINE_OFFSET, _STROKE_WEIGHT = -0.26, 0.13, 0.055
_ICON_MIDDLE = 0.33  # above the baseline
_MAX_LETTER_SPACING = 0.09  # Poppler takes a wider gap for a space


class _RunBox(NamedTuple):
    """Where one run of text stands in its line."""

    x: float
    baseline: float
    width: float
    height: float


class LineSetter:
    def __init__(self, measurer: Measurer, conventions: Conventions) -> None:
        self._measurer, self.conventions = measurer, conventions
        self._font_middle = cache(lambda font_spec: measurer.primary_face(font_spec).middle)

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
        """Returns the frame of one line of a text. With a `field_label`, each gap in it is a form field."""
        size, height = style.size, style.leading
        baseline = height / 2 + size * self._font_middle(style.font_spec)
        ends_a_word = line.next_start > line.end or line.end == len(measured.text)
        is_plain = measured.is_plain and align == "left" and width > size * _WIDEST_LETTER
        if is_plain and not (line.has_hyphen or self.conventions.is_right_to_left):
            font, text = measured.runs[0].font, measured.text  # most lines are plain, and need no measuring
            glyphs = GlyphRun(
                0, baseline, font, size * font.scale, style.colour, text[line.start : line.end], 0, 0, ends_a_word
            )
            return Frame(width, height, (), (), [glyphs], tag, is_text=True)
        if not measured.is_simple:  # letters that stack get the room that they need
            above, below = measured.ink
            clearance = _TIGHT_CLEARANCE if height < _TIGHT_LEADING * size else -_OVERHANG
            room_above = max(baseline, (above + clearance) * size)
            height, baseline = room_above + max(height - baseline, (below - _OVERHANG) * size), room_above
        parts = self._run_parts(measured, line, style.font_spec)
        if len(parts) > 1 or (parts and parts[0][0].span.icon):  # a tall icon has the words at its middle
            excess = max([run.span.icon.height * size - height for run, _, _ in parts if run.span.icon], default=0)
            height, baseline = height + max(excess, 0), baseline + max(excess, 0) / 2
        is_whole = line.start == 0 and line.end == len(measured.text)
        # A word that is broken loses its kerning and ligatures there, so it is measured again.
        if line.has_hyphen or len(parts) != 1 or not (is_whole or (measured.is_simple and line.next_start > line.end)):
            widths = [font.width(words) * size for _, font, words in parts]
        else:
            ems = measured.width if is_whole else measured.offsets[line.end] - measured.offsets[line.start]
            widths = [ems * size]
        slack = width - sum(widths)
        if slack < -size / 2 < 0 < width and " " not in measured.text[line.start : line.end]:
            # An icon or a single letter cannot be broken, so one that is wider than its line is made smaller.
            smaller = structs.replace(style, size=size * width / sum(widths))
            return self.line(measured, line, smaller, width, align, tag, field_label)
        word_spacing, letter_spacing = _justify(measured, line, slack, size) if align == "justify" else (0.0, 0.0)
        x_align = 1 - ALIGNMENTS[align] if self.conventions.is_right_to_left else ALIGNMENTS[align]
        x = 0.0 if word_spacing or letter_spacing else (slack + style.font_spec.tracking * size) * x_align
        runs: list[GlyphRun] = []
        children: list[Placed] = []
        strokes: list[Shape] = []
        for (run, font, words), natural_width in zip(parts, widths, strict=True):
            span = run.span
            run_width = natural_width + word_spacing * words.count(" ") + letter_spacing * len(words)
            if span.anchor and line.start <= run.start:
                children.append(Placed(x, 0, Frame(0, 0, mark=Destination(span.anchor))))
            needs_frame = span.link or span.icon or span.room or (span.is_gap and field_label is not None)
            glyphs = GlyphRun(
                0 if needs_frame else x,
                baseline + size * _BASELINE_SHIFTS[span.shift],
                font,
                size * font.scale,
                style.colour,
                words,
                word_spacing,
                letter_spacing,
                ends_a_word and run.end >= line.end,
            )
            if span.is_struck or span.is_underlined:
                y = baseline + size * (_STRIKE_OFFSET if span.is_struck else _UNDERLINE_OFFSET)
                strokes.append(shapes.rule(x, y, run_width, size * _STROKE_WEIGHT, style.colour))
            if needs_frame:
                # What comes before it is a child too, so that the line is read in its order.
                children += [Placed(0, 0, Frame(width, height, runs=runs))] if runs else []
                box = _RunBox(x, baseline, run_width, height)
                children += self._span_frames(span, glyphs, style, box, field_label or "")
                runs = []
            else:
                runs.append(glyphs)
            x += run_width
        return Frame(width, height, children, strokes or (), runs, tag, is_text=True)

    def _run_parts(self, measured: MeasuredText, line: Line, font_spec: FontSpec) -> list[tuple[Run, Font, str]]:
        """Returns each run that the line touches, from left to right, with its font and the line's part of its text."""
        text, start, end = measured.text, line.start, line.end
        parts = [
            (run, run.font, text[max(run.start, start) : min(run.end, end)])
            for run in measured.runs
            if run.end > start and run.start < end
        ]
        if line.has_hyphen:
            run, font, words = parts.pop()
            hyphen_font = font if font.has("-") else self._measurer.font_for_cluster("-", text, run, font_spec)
            if hyphen_font is font:
                parts.append((run, font, words + "-"))
            else:
                parts += [(run, font, words), (run, hyphen_font, "-")]
        if measured.is_simple:
            return parts
        return [parts[index] for index in visual_order([run.level for run, _, _ in parts])]

    def _span_frames(
        self, span: Span, glyphs: GlyphRun, style: TextStyle, box: _RunBox, field_label: str
    ) -> list[Placed]:
        """Returns the frames of an icon, a link or a gap to type in, each of which needs a frame to carry its tag."""
        x, baseline, width, height = box
        if span.icon:
            tag = Tag("figure", span.text) if span.text else DECORATION
            picture = Frame(width, span.icon.height * style.size, tag=tag, picture=span.icon.picture)
            centred = baseline - style.size * _ICON_MIDDLE - picture.height / 2
            return [Placed(x, min(max(centred, 0), height - picture.height), picture)]
        if span.room:  # it was measured as a blank of that width
            glyphs = structs.replace(glyphs, font=self._measurer.font(style.font_spec, span), text=span.text)
        if span.link:
            link = Link(span.link, plain(span.text))
            return [Placed(x, 0, Frame(width, height, runs=[glyphs], tag=_LINK, mark=link))]
        field = field_frame(Field(field_label, Frame(width, height), "", glyphs.size))
        return [Placed(x, 0, Frame(width, height, runs=[glyphs])), Placed(x, 0, field)]


def is_unspaced(measured: MeasuredText, start: int, end: int) -> bool:
    """Returns whether this part of a text is in a script with no spaces, and so is justified between its letters."""
    return not measured.is_simple and has_cjk(measured.text[start:end])


def _justify(measured: MeasuredText, line: Line, slack: float, size: float) -> tuple[float, float]:
    """Returns what to add to each space and to each letter to justify a line. A last line is only ever squeezed."""
    if slack > 0 and line.next_start >= len(measured.text):
        return 0, 0
    if is_unspaced(measured, line.start, line.end):
        letter_spacing = min(slack / max(line.end - line.start - 1, 1), _MAX_LETTER_SPACING * size)
        return 0, letter_spacing if slack < 3 * size else 0
    spaces = measured.text.count(" ", line.start, line.end)
    return slack / spaces if spaces and slack <= spaces * size else 0, 0
