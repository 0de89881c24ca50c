"""Measures inline text, by cutting it into runs that each have one font and one direction."""

import re
import unicodedata
from itertools import accumulate, groupby, pairwise

from msgspec import structs

from publisher.errors import Fault, quote
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import SOFT_HYPHEN
from publisher.richtext.tree import Inline
from publisher.text import break_points, direction
from publisher.text.font_face import Face
from publisher.text.font_library import FontLibrary
from publisher.text.measured_text import MeasuredText, Run
from publisher.text.shaper import Font, FontSpec, PlaceholderFont
from publisher.text.spans import PLAIN, Span, spans_of

# This matches letters that may join or stack, and so cannot be spaced out and may need taller lines.
_COMPLEX_SCRIPT = re.compile("[^\x00-\u024f\u0370-\u0482\u048a-\u052f\u2000-\u200e\u2010-\u22ff]")
_EMOJI_MARKER = re.compile("[\ufe0f\u200d\u20e3]")
_PLACEHOLDER = "\xa7"  # stands in the text for an icon, because lines break around it as they do around a letter
_MISSING_GLYPH_BOX = "□"


class MissingGlyph(Fault):
    """This error says that no font has one of a text's letters."""

    def __init__(self, cluster: str, text: str) -> None:
        codes = " ".join(f"U+{ord(letter):04X}" for letter in cluster[:4])
        description = f"{quote(cluster)} ({codes} {unicodedata.name(cluster[0], 'unnamed').lower()})"
        cure = "Give a font file that has it with `fonts=…`, or list one in game.yaml under theme: fonts: fallback:."
        super().__init__(f"No font has {description} in {quote(text)}.", cure)


class Measurer:
    """A measurer chooses the fonts for texts, and keeps each font with the words that it has shaped."""

    def __init__(self, library: FontLibrary, conventions: Conventions) -> None:
        self.library, self.conventions = library, conventions
        self._fonts: dict[tuple[Face, FontSpec, bool], Font] = {}
        self._primary_fonts: dict[tuple[FontSpec, bool, bool, int, bool, bool], Font] = {}
        self._cluster_fonts: dict[tuple[str, FontSpec, bool, bool], Font] = {}

    def measure(self, inline: Inline, font_spec: FontSpec) -> list[MeasuredText]:
        """Returns one measured text for each part of `inline` between its forced line breaks."""
        if isinstance(inline, str):
            return [self._measure_line([Span(line)], font_spec) for line in inline.split("\n")] if inline else []
        lines: list[list[Span]] = [[]]
        for span in spans_of(inline):
            if "\n" in span.text and not span.icon:
                first, *others = [structs.replace(span, text=text) for text in span.text.split("\n")]
                lines[-1].append(first)
                lines += [[other] for other in others]
            else:
                lines[-1].append(span)
        return [self._measure_line(line, font_spec) for line in lines]

    def font(self, font_spec: FontSpec, span: Span, is_right_to_left: bool = False) -> Font:
        """Returns the theme's font for a span, whether or not it has the span's letters."""
        key = (font_spec, span.is_strong, span.is_emphasised, span.shift, span.has_even_figures, is_right_to_left)
        if key not in self._primary_fonts:
            span_spec = _font_spec_for(span, font_spec)
            face = self.library.face(span_spec.font, span_spec.is_bold, span_spec.is_italic)
            self._primary_fonts[key] = self._font_of_face(face, span_spec, is_right_to_left)
        return self._primary_fonts[key]

    def primary_face(self, font_spec: FontSpec) -> Face:
        """Returns the face in which unstyled text is set."""
        return self.font(font_spec, PLAIN).face

    def font_for_cluster(self, cluster: str, text: str, run: Run, font_spec: FontSpec) -> Font:
        """Returns the first font that has all of a cluster, or raises `MissingGlyph`, which quotes `text`."""
        font = self._find_font(cluster, run, font_spec)
        if font is None:
            raise MissingGlyph(cluster, text)
        return font

    def _find_font(self, cluster: str, run: Run, font_spec: FontSpec) -> Font | None:
        span, is_right_to_left = run.span, run.font.is_right_to_left
        font_spec = _font_spec_for(span, font_spec)
        if cluster.isdigit():  # small capitals are enlarged, and figures must not be
            font_spec = structs.replace(font_spec, capitals="none")
        key = (cluster, font_spec, is_right_to_left, span.is_strong or span.is_emphasised)
        if key in self._cluster_fonts:
            return self._cluster_fonts[key]
        is_emoji = bool(_EMOJI_MARKER.search(cluster)) and not cluster[0].isalpha()
        for face in self.library.fallbacks(font_spec.font, font_spec.is_bold, font_spec.is_italic, is_emoji):
            font = self._font_of_face(face, font_spec, is_right_to_left)
            if font.has(cluster):
                self.library.warn_if_emphasis_is_lost(face, span.is_strong, span.is_emphasised and font_spec.is_italic)
                self._cluster_fonts[key] = font
                return font
        return None

    def _font_of_face(self, face: Face, font_spec: FontSpec, is_right_to_left: bool) -> Font:
        # These three fields have chosen the face, and make no further difference.
        key = (face, structs.replace(font_spec, font="body", is_bold=False, is_italic=False), is_right_to_left)
        if key not in self._fonts:
            self._fonts[key] = Font(*key, self.conventions)
        return self._fonts[key]

    def _measure_line(self, spans: list[Span], font_spec: FontSpec) -> MeasuredText:
        try:
            return self._measure_spans(spans, font_spec)
        except MissingGlyph:
            if (missing := self.library.missing_glyphs) is None:
                raise
            return self._measure_spans([self._with_boxes(span, font_spec, missing) for span in spans], font_spec)

    def _with_boxes(self, span: Span, font_spec: FontSpec, missing: dict[str, Fault]) -> Span:
        """Returns a span with a box in place of each cluster that no font has, and adds those to `missing`."""
        run = Run(0, 0, self.font(font_spec, span), span)
        clusters = []
        for start, end in pairwise([0, *break_points.cluster_ends(span.text)]):
            cluster = span.text[start:end]
            if cluster not in missing and self._find_font(cluster, run, font_spec) is None:
                missing[cluster] = MissingGlyph(cluster, span.text)
            clusters.append(_MISSING_GLYPH_BOX if cluster in missing else cluster)
        return structs.replace(span, text="".join(clusters))

    def _measure_spans(self, spans: list[Span], font_spec: FontSpec) -> MeasuredText:
        text = "".join([_PLACEHOLDER if span.icon or span.room else span.text for span in spans])
        soft_hyphens = []
        if SOFT_HYPHEN in text:
            soft_hyphens = list(accumulate(map(len, text.split(SOFT_HYPHEN))))[:-1]
            text = text.replace(SOFT_HYPHEN, "")
        is_simple = text.isascii() or not _COMPLEX_SCRIPT.search(text)
        levels = None
        if not is_simple:
            font_spec = structs.replace(font_spec, tracking=0)
            if direction.has_right_to_left(text):
                levels = direction.levels_of(text, self.conventions.is_right_to_left)
        runs: list[Run] = []
        start = 0
        for span in spans:
            if span.icon or span.room:
                font: Font = PlaceholderFont(self.font(font_spec, span), _placeholder_width(span))
                runs.append(Run(start, start + 1, font, span, levels[start] if levels else 0))
                start += 1
                continue
            end = start + len(span.text) - (span.text.count(SOFT_HYPHEN) if soft_hyphens else 0)
            if levels:
                level_lengths = [(level, len(list(letters))) for level, letters in groupby(levels[start:end])]
            else:
                level_lengths = [(0, end - start)] if end > start else []
            for level, length in level_lengths:
                font = self.font(font_spec, span, is_right_to_left=level % 2 == 1)
                runs += self._split_by_font(text, Run(start, start + length, font, span, level), font_spec)
                start += length
        return MeasuredText(text, runs, soft_hyphens, self.conventions.tag, is_simple)

    def _split_by_font(self, text: str, run: Run, font_spec: FontSpec) -> list[Run]:
        """Splits a run of `text` so that each cluster that its font lacks is in a fallback font."""
        run_text = text[run.start : run.end]
        has_tall_figures = run.font.scale > 1 and any(map(str.isdigit, run_text))
        has_emoji = not run_text.isascii() and _EMOJI_MARKER.search(run_text)
        if run.font.has(run_text) and not has_tall_figures and not has_emoji:
            return [run]
        runs: list[Run] = []
        start = 0
        for end in break_points.cluster_ends(run_text):
            cluster = run_text[start:end]
            # A space stays with the letters before it, so that a phrase in another script is one run.
            keeps_font = cluster == " " and runs and runs[-1].font.has(" ") and runs[-1].font.space_width < 0.5
            font = runs[-1].font if keeps_font else self.font_for_cluster(cluster, text, run, font_spec)
            run_start = runs.pop().start if runs and runs[-1].font is font else run.start + start
            runs.append(structs.replace(run, start=run_start, end=run.start + end, font=font))
            start = end
        return runs


def _placeholder_width(span: Span) -> float:
    icon = span.icon
    return icon.height * icon.picture.width / icon.picture.height if icon and not span.room else span.room


def _font_spec_for(span: Span, font_spec: FontSpec) -> FontSpec:
    """Applies a span's styles to its paragraph's font spec. Emphasis within italics is upright."""
    return structs.replace(
        font_spec,
        is_bold=font_spec.is_bold or span.is_strong,
        is_italic=font_spec.is_italic != span.is_emphasised,
        figures="tabular" if span.has_even_figures else font_spec.figures,
        is_shifted=bool(span.shift),
    )
