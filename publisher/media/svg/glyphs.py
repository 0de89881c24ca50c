"""Shapes an SVG's text into glyph outlines, in whichever shipped font is most like the one that it asks for."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb

from publisher import shipped
from publisher.errors import quote
from publisher.media.geometry import Matrix, Outline
from publisher.media.svg import values
from publisher.media.svg.budget import SvgBudget
from publisher.media.svg.outline_builder import OutlineBuilder
from publisher.media.svg.styles import ComputedStyle

_SANS, _SERIF, _MONO = "SourceSans3", "SourceSerif4", "SourceCodePro"
_FALLBACKS = (
    "SourceSans3-Regular", "NotoSansSymbols-Regular", "NotoSansSymbols2-Regular", "NotoSansMath-Regular",
    "NotoEmoji_400Regular",
)  # fmt: skip
_SIMILAR_FAMILIES = (
    ("mono|courier|consol|code|menlo", _MONO),
    ("sans|arial|helvet|verdana|tahoma|calibri|myriad|roboto|segoe|system", _SANS),
    ("serif|times|georgia|garamond|palatino|minion|cambria|baskerville|caslon|antiqua|cursive|fantasy", _SERIF),
)
_SHIPPED_FAMILIES = r"source ?(sans|serif|code)|(sans-serif|sans|serif|monospace)$"


class GlyphOutline(NamedTuple):
    """A glyph's outline and advance are in ems, with y running down."""

    cluster: int  # the index of the first letter that it stands for
    outline: Outline
    advance: float


class GlyphShaper:
    """The shaper opens each shipped font, and traces each glyph, only once for a document."""

    def __init__(self, budget: SvgBudget) -> None:
        self.budget = budget
        self._font, self._outline = cache(_open_font), cache(_trace_glyph)

    def shape(self, text: str, style: ComputedStyle, use_ligatures: bool) -> Iterator[GlyphOutline]:
        names, start = (self._font_name(style), *_FALLBACKS), 0
        for name, letters in groupby(text, lambda letter: self._first_font_with(letter, names)):
            font, part, buffer = self._font(name), "".join(letters), hb.Buffer()
            buffer.add_codepoints(list(map(ord, part)))
            buffer.guess_segment_properties()
            buffer.direction, buffer.language = "ltr", "en"  # whatever this computer's language is
            hb.shape(font, buffer, {"liga": use_ligatures})
            scale = 1 / font.face.upem
            for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                if not info.codepoint:
                    cure = "Turn the text into paths in your drawing program."
                    self.budget.warn(f"has letters in {quote(text[:100])} that no shipped font has", cure)
                outline = self._outline(font, info.codepoint)
                self.budget.add_segments(1 + len(outline))
                matrix = Matrix(scale, 0, 0, -scale, position.x_offset * scale, -position.y_offset * scale)
                yield GlyphOutline(start + info.cluster, outline.transformed(matrix), position.x_advance * scale)
            start += len(part)

    def _font_name(self, style: ComputedStyle) -> str:
        """Returns the name of the shipped font for a style, and warns if the style asks for another."""
        families = style.get("font-family", "serif")
        first_family = families.partition(",")[0].strip("'\" ")
        family = next((name for pattern, name in _SIMILAR_FAMILIES if re.search(pattern, families.lower())), _SERIF)
        if not re.match(_SHIPPED_FAMILIES, first_family.lower()):
            cure = "To keep its look, turn the text into paths in your drawing program."
            self.budget.warn(f"has text in {quote(first_family)}, which is set in a shipped font instead", cure)
        if family == _MONO:
            return f"{_MONO}-Regular"
        weight = style.get("font-weight")
        bold = "Bold" if weight.startswith("bold") or values.length(weight) >= 600 or "-Bold" in first_family else ""
        italic = "It" if style.get("font-style") in ("italic", "oblique") or "Italic" in first_family else ""
        return f"{family}-{bold + italic or 'Regular'}"

    def _first_font_with(self, letter: str, names: tuple[str, ...]) -> str:
        return next((name for name in names if self._font(name).get_nominal_glyph(ord(letter))), names[0])


def _open_font(name: str) -> hb.Font:
    return hb.Font(hb.Face((shipped.FONTS / f"{name}.ttf").read_bytes()))


def _trace_glyph(font: hb.Font, glyph: int) -> Outline:
    builder, callbacks = OutlineBuilder(), hb.DrawFuncs()
    callbacks.set_move_to_func(lambda x, y, _: builder.move((x, y)))
    callbacks.set_line_to_func(lambda x, y, _: builder.line((x, y)))
    callbacks.set_quadratic_to_func(lambda x1, y1, x, y, _: builder.quadratic((x1, y1), (x, y)))
    callbacks.set_close_path_func(lambda _: builder.close())
    font.draw_glyph(glyph, callbacks, None)
    return builder.outline()
