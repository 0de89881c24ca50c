"""Letters as outlines, from whichever shipped font is most like the one that is asked for."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb

from publisher import shipped
from publisher.errors import quote
from publisher.media.geometry import Matrix, Outline
from publisher.media.svg import values
from publisher.media.svg.budget import Tally
from publisher.media.svg.pen import Pen
from publisher.media.svg.styles import Style

_SANS, _SERIF, _MONO = "SourceSans3", "SourceSerif4", "SourceCodePro"
_FALLBACKS = (
    "SourceSans3-Regular", "NotoSansSymbols-Regular", "NotoSansSymbols2-Regular", "NotoSansMath-Regular",
    "NotoEmoji_400Regular",
)  # fmt: skip
_LIKENESSES = (
    ("mono|courier|consol|code|menlo", _MONO),
    ("sans|arial|helvet|verdana|tahoma|calibri|myriad|roboto|segoe|system", _SANS),
    ("serif|times|georgia|garamond|palatino|minion|cambria|baskerville|caslon|antiqua|cursive|fantasy", _SERIF),
)
_OURS = r"source ?(sans|serif|code)|(sans-serif|sans|serif|monospace)$"


class Glyph(NamedTuple):
    """In ems, with y running down."""

    cluster: int  # the index of the first letter that it stands for
    outline: Outline
    advance: float


class Glyphs:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self._fonts: dict[str, hb.Font] = {}
        self._outlines: dict[tuple[str, int], Outline] = {}

    def shape(self, text: str, style: Style, may_join: bool) -> Iterator[Glyph]:
        names, start = (self._font_name(style), *_FALLBACKS), 0
        for name, letters in groupby(text, lambda letter: self._first_with(letter, names)):
            font, part, buffer = self._font(name), "".join(letters), hb.Buffer()
            buffer.add_codepoints(list(map(ord, part)))
            buffer.guess_segment_properties()
            buffer.direction, buffer.language = "ltr", "en"  # whatever this computer's language is
            hb.shape(font, buffer, {"liga": may_join})
            scale = 1 / font.face.upem
            for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                if not info.codepoint:
                    cure = "Turn the text into paths in your drawing program."
                    self.tally.notice(f"has letters in {quote(text[:100])} that no shipped font has", cure)
                outline = self._outline(name, info.codepoint)
                self.tally.add_segments(1 + len(outline))
                matrix = Matrix(scale, 0, 0, -scale, position.x_offset * scale, -position.y_offset * scale)
                yield Glyph(start + info.cluster, outline.transformed(matrix), position.x_advance * scale)
            start += len(part)

    def _font_name(self, style: Style) -> str:
        asked = style.get("font-family", "serif")
        first = asked.partition(",")[0].strip("'\" ")
        family = next((name for pattern, name in _LIKENESSES if re.search(pattern, asked.lower())), _SERIF)
        if not re.match(_OURS, first.lower()):
            cure = "To keep its look, turn the text into paths in your drawing program."
            self.tally.notice(f"has text in {quote(first)}, which is set in a shipped font instead", cure)
        if family == _MONO:
            return f"{_MONO}-Regular"
        weight = style.get("font-weight")
        bold = "Bold" if weight.startswith("bold") or values.length(weight) >= 600 or "-Bold" in first else ""
        italic = "It" if style.get("font-style") in ("italic", "oblique") or "Italic" in first else ""
        return f"{family}-{bold + italic or 'Regular'}"

    def _first_with(self, letter: str, names: tuple[str, ...]) -> str:
        return next((name for name in names if self._font(name).get_nominal_glyph(ord(letter))), names[0])

    def _font(self, name: str) -> hb.Font:
        if name not in self._fonts:
            self._fonts[name] = hb.Font(hb.Face((shipped.FONTS / f"{name}.ttf").read_bytes()))
        return self._fonts[name]

    def _outline(self, name: str, glyph: int) -> Outline:
        if (name, glyph) not in self._outlines:
            pen, drawing = Pen(), hb.DrawFuncs()
            drawing.set_move_to_func(lambda x, y, _: pen.move((x, y)))
            drawing.set_line_to_func(lambda x, y, _: pen.line((x, y)))
            drawing.set_quadratic_to_func(lambda x1, y1, x, y, _: pen.quadratic((x1, y1), (x, y)))
            drawing.set_close_path_func(lambda _: pen.close())
            self._font(name).draw_glyph(glyph, drawing, None)
            self._outlines[name, glyph] = pen.outline()
        return self._outlines[name, glyph]
