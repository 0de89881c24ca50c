"""Cuts a text into runs that each have one font and one direction, and measures it."""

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
from publisher.text.shaper import Font, FontSpec, Room
from publisher.text.spans import PLAIN, Span, spans_of

# Letters that neither join nor stack, and so can be spaced out and set on ordinary lines.
_NOT_SIMPLE = re.compile("[^\x00-\u024f\u0370-\u0482\u048a-\u052f\u2000-\u200e\u2010-\u22ff]")
_OBJECT = "\xa7"  # stands for an icon or the like, and is parted from its neighbours as a letter is
_STAND_IN = "□"
_EMOJI_STYLE = re.compile("[\ufe0f\u200d\u20e3]")


class MissingGlyph(Fault):
    def __init__(self, cluster: str, text: str) -> None:
        codes = " ".join(f"U+{ord(letter):04X}" for letter in cluster[:4])
        named = f"{quote(cluster)} ({codes} {unicodedata.name(cluster[0], 'unnamed').lower()})"
        cure = "Give a font file that has it with `fonts=…`, or list one in game.yaml under theme: fonts: fallback:."
        super().__init__(f"No font has {named} in {quote(text)}.", cure)


class Measurer:
    def __init__(self, library: FontLibrary, conventions: Conventions) -> None:
        self.library, self.conventions = library, conventions
        self._fonts: dict[tuple[Face, FontSpec, bool], Font] = {}
        self._own: dict[tuple[FontSpec, bool, bool, int, bool, bool], Font] = {}
        self._fallbacks: dict[tuple[str, FontSpec, bool, bool], Font] = {}

    def measure(self, inline: Inline, font_spec: FontSpec) -> list[MeasuredText]:
        """One for each of its lines."""
        if isinstance(inline, str):
            return [self._line([Span(line)], font_spec) for line in inline.split("\n")] if inline else []
        lines: list[list[Span]] = [[]]
        for span in spans_of(inline):
            if "\n" in span.text and not span.icon:
                first, *others = [structs.replace(span, text=text) for text in span.text.split("\n")]
                lines[-1].append(first)
                lines += [[other] for other in others]
            else:
                lines[-1].append(span)
        return [self._line(line, font_spec) for line in lines]

    def _line(self, spans: list[Span], font_spec: FontSpec) -> MeasuredText:
        try:
            return self._whole_line(spans, font_spec)
        except MissingGlyph:
            if self.library.missing_glyphs is None:
                raise
            return self._whole_line([self._with_stand_ins(span, font_spec) for span in spans], font_spec)

    def _with_stand_ins(self, span: Span, font_spec: FontSpec) -> Span:
        run, missing, letters = Run(0, 0, self.font(font_spec, span), span), self.library.missing_glyphs, []
        assert missing is not None
        for start, end in pairwise([0, *break_points.cluster_ends(span.text)]):
            if (cluster := span.text[start:end]) not in missing:
                try:
                    self.font_for_cluster(cluster, span.text, run, font_spec)
                except MissingGlyph as fault:
                    missing[cluster] = fault
            letters.append(_STAND_IN if cluster in missing else cluster)
        return structs.replace(span, text="".join(letters))

    def _whole_line(self, spans: list[Span], font_spec: FontSpec) -> MeasuredText:
        text, soft_hyphens = "".join([_OBJECT if span.icon or span.room else span.text for span in spans]), []
        if SOFT_HYPHEN in text:
            soft_hyphens = list(accumulate(map(len, text.split(SOFT_HYPHEN))))[:-1]
            text = text.replace(SOFT_HYPHEN, "")
        is_simple = text.isascii() or not _NOT_SIMPLE.search(text)
        levels = None
        if not is_simple:
            font_spec = structs.replace(font_spec, tracking=0)
            if direction.has_right_to_left(text):
                levels = direction.levels_of(text, self.conventions.is_right_to_left)
        runs: list[Run] = []
        start = 0
        for span in spans:
            if span.icon or span.room:
                icon = span.icon
                room = icon.height * icon.picture.width / icon.picture.height if icon and not span.room else span.room
                font: Font = Room(self.font(font_spec, span), room)
                runs.append(Run(start, start + 1, font, span, levels[start] if levels else 0))
                start += 1
                continue
            end = start + len(span.text) - (span.text.count(SOFT_HYPHEN) if soft_hyphens else 0)
            if levels:
                stretches = [(level, len(list(same))) for level, same in groupby(levels[start:end])]
            else:
                stretches = [(0, end - start)] if end > start else []
            for level, length in stretches:
                font = self.font(font_spec, span, is_right_to_left=level % 2 == 1)
                runs += self._runs(text, Run(start, start + length, font, span, level), font_spec)
                start += length
        return MeasuredText(text, runs, soft_hyphens, self.conventions.tag, is_simple)

    def font(self, font_spec: FontSpec, span: Span, is_right_to_left: bool = False) -> Font:
        """The role's own, whether or not it has the letters."""
        key = (font_spec, span.is_strong, span.is_emphasised, span.shift, span.has_even_figures, is_right_to_left)
        if key not in self._own:
            own = _voice_of(span, font_spec)
            self._own[key] = self._font(self.library.face(own.font, own.is_bold, own.is_italic), own, is_right_to_left)
        return self._own[key]

    def primary_face(self, font_spec: FontSpec) -> Face:
        return self.font(font_spec, PLAIN).face

    def _font(self, face: Face, font_spec: FontSpec, is_right_to_left: bool) -> Font:
        key = (face, structs.replace(font_spec, font="body", is_bold=False, is_italic=False), is_right_to_left)
        if key not in self._fonts:
            self._fonts[key] = Font(*key, self.conventions)
        return self._fonts[key]

    def _runs(self, text: str, whole: Run, font_spec: FontSpec) -> list[Run]:
        """Each cluster that the role's font lacks goes to the first font that has all of it."""
        own = text[whole.start : whole.end]
        has_tall_figures = whole.font.scale > 1 and any(map(str.isdigit, own))
        if whole.font.has(own) and not has_tall_figures and (own.isascii() or not _EMOJI_STYLE.search(own)):
            return [whole]
        runs: list[Run] = []
        start = 0
        for end in break_points.cluster_ends(own):
            cluster = own[start:end]
            # A space stays with the letters before it, so that a phrase in another script is one run.
            is_carried = cluster == " " and runs and runs[-1].font.has(" ") and runs[-1].font.space < 0.5
            font = runs[-1].font if is_carried else self.font_for_cluster(cluster, text, whole, font_spec)
            first = runs.pop().start if runs and runs[-1].font is font else whole.start + start
            runs.append(structs.replace(whole, start=first, end=whole.start + end, font=font))
            start = end
        return runs

    def font_for_cluster(self, cluster: str, text: str, run: Run, font_spec: FontSpec) -> Font:
        font_spec, is_right_to_left = _voice_of(run.span, font_spec), run.font.is_right_to_left
        if cluster.isdigit():  # small capitals are enlarged, and figures must not be
            font_spec = structs.replace(font_spec, capitals="none")
        key = (cluster, font_spec, is_right_to_left, run.span.is_strong or run.span.is_emphasised)
        if key not in self._fallbacks:
            is_emoji = bool(_EMOJI_STYLE.search(cluster)) and not cluster[0].isalpha()
            faces = self.library.fallbacks(font_spec.font, font_spec.is_bold, font_spec.is_italic, is_emoji)
            fonts = (self._font(face, font_spec, is_right_to_left) for face in faces)
            font = next((font for font in fonts if font.has(cluster)), None)
            if font is None:
                raise MissingGlyph(cluster, text)
            self.library.warn_if_plain(font.face, run.span.is_strong, run.span.is_emphasised and font_spec.is_italic)
            self._fallbacks[key] = font
        return self._fallbacks[key]


def _voice_of(span: Span, font_spec: FontSpec) -> FontSpec:
    """Emphasis within italics is upright."""
    return structs.replace(
        font_spec,
        is_bold=font_spec.is_bold or span.is_strong,
        is_italic=font_spec.is_italic != span.is_emphasised,
        figures="tabular" if span.has_even_figures else font_spec.figures,
        is_shifted=bool(span.shift),
    )
