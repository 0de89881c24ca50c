"""Turns letters into positioned glyphs, with HarfBuzz.

Text is shaped a word at a time and cached, because words repeat and lines do not. So nothing is kerned across a space.
"""

import re
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter

import uharfbuzz as hb
from msgspec import Struct

from publisher.locale.conventions import Conventions
from publisher.text.font_face import Face

_FIGURE_FEATURES = {"tabular": {"tnum": True, "lnum": True}, "proportional": {"pnum": True, "lnum": True}}
_SMALL_CAPITAL_FEATURES = {"smcp": True, "c2sc": True}
_NO_LIGATURES = {"liga": False, "clig": False}
_SMALL_CAPITAL_HEIGHT = 0.95  # as a share of a capital's height at the size that was asked for
_SERIALIZE_FLAGS = hb.BufferSerializeFlags.NO_GLYPH_NAMES | hb.BufferSerializeFlags.NO_CLUSTERS
_SERIALIZED_GLYPH = re.compile(r"(\d+)(?:@(-?\d+),(-?\d+))?\+(-?\d+)")  # its id, its offsets and its advance
_get_id, _get_width, _get_has_all_glyphs = attrgetter("id"), attrgetter("width"), attrgetter("has_all_glyphs")


class FontSpec(Struct, frozen=True, cache_hash=True, gc=False):
    """A font spec is the part of a text style that decides which glyphs are used and how far apart they stand."""

    font: str = "body"  # one of the theme's fonts
    is_bold: bool = False
    is_italic: bool = False
    capitals: str = "none"  # none, small or all
    figures: str = "proportional"  # proportional or tabular
    tracking: float = 0  # ems added after each letter
    shifted_size: float = 0.7  # the relative size of superscripts and subscripts
    is_shifted: bool = False  # whether the text is a superscript or a subscript


class Glyph(Struct, frozen=True, eq=False, gc=False):
    """A glyph as HarfBuzz has positioned it, in ems. A font makes each only once, so they compare by identity."""

    id: int
    advance: float
    x_offset: float
    y_offset: float
    width: float  # the advance with the font's scale and tracking applied


class ShapedWord(Struct, frozen=True, gc=False):
    """A shaped word has its glyphs and their widths, in ems of the size that was asked for."""

    glyphs: list[Glyph]  # from left to right
    cluster_starts: list[int] | None  # the index of each glyph's first letter; None if glyphs and letters pair off
    width: float
    letter_widths: list[float]  # one for each letter, and a last one for the space after the word
    has_all_glyphs: bool  # False if the face lacks one of the letters


def cluster_ends_by_start(cluster_starts: Iterable[int], length: int) -> dict[int, int]:
    """Maps the index at which each of a word's clusters starts to the index at which it ends."""
    return dict(pairwise([*sorted(set(cluster_starts)), length]))


class _GlyphCache(dict[str, Glyph]):
    """This cache is keyed on HarfBuzz's serialized form of a glyph, which is much quicker to get than its objects."""

    def __init__(self, face: Face, scale: float, tracking: float) -> None:
        self._ems_per_unit, self._scale, self._tracking = 1 / face.units_per_em, scale, tracking

    def __missing__(self, serialized: str) -> Glyph:
        match = _SERIALIZED_GLYPH.match(serialized)
        assert match
        glyph_id, x, y, advance = map(int, match.groups("0"))
        unit = self._ems_per_unit
        width = advance * unit * self._scale + self._tracking
        glyph = self[serialized] = Glyph(glyph_id, advance * unit, x * unit, y * unit, width)
        return glyph


class Font(dict[str, ShapedWord]):
    """A font is a face with a `FontSpec` and a direction. `font[word]` shapes the word, and keeps the result."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, face: Face, font_spec: FontSpec, is_right_to_left: bool, conventions: Conventions) -> None:
        self.face = face
        self.is_right_to_left = is_right_to_left
        self.tracking = font_spec.tracking
        self.conventions = conventions
        has_small_capitals = font_spec.capitals == "small" and face.features.issuperset(_SMALL_CAPITAL_FEATURES)
        self.is_upper_case = font_spec.capitals != "none" and not has_small_capitals
        self.features = _FIGURE_FEATURES[font_spec.figures] | (_NO_LIGATURES if font_spec.tracking else {})
        self._buffer = hb.Buffer()
        self._buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        # Shaping needs these four, and their final values are found by shaping.
        self.scale = 1.0  # of the size that was asked for
        self.space_width = 0.0
        self._sharp_s = "ß"
        self._glyphs = _GlyphCache(face, self.scale, self.tracking)
        if has_small_capitals:
            self.features |= _SMALL_CAPITAL_FEATURES
            self.scale = self._small_capital_scale()
        if font_spec.is_shifted:
            self.scale *= font_spec.shifted_size
        self._glyphs = _GlyphCache(face, self.scale, self.tracking)
        # If ß became the two letters SS, its word would be cut in two when it is copied from the PDF.
        if font_spec.capitals != "none" and (capital_sharp_s := face.hb_font.get_nominal_glyph(ord("ẞ"))):
            is_too_tall = has_small_capitals and self._shape("ẞ").glyphs[0].id == capital_sharp_s
            self._sharp_s = "ß" if is_too_tall else "ẞ"
        self.space_width = self[" "].width

    def _small_capital_scale(self) -> float:
        """Returns how much to enlarge small capitals, so that a size looks the same with them and without."""
        face = self.face
        height = max((face.ink(glyph.id)[0] for glyph in self._shape("H").glyphs), default=0) or face.cap_height
        return round(min(max(_SMALL_CAPITAL_HEIGHT * face.cap_height / height, 1), 1.4), 2)

    def __missing__(self, text: str) -> ShapedWord:
        word = self[text] = self._shape(text)
        return word

    def width(self, text: str) -> float:
        """Returns the width in ems of a text that may have spaces in it."""
        words_width: float = sum(map(_get_width, map(self.__getitem__, text.split(" "))))
        return words_width + self.space_width * text.count(" ")

    def has(self, text: str) -> bool:
        """Says whether the font has a glyph for every letter of a text."""
        if text.isascii() and self.face.has_all_ascii and text.isprintable() and not self.is_upper_case:
            return True
        words = map(self.__getitem__, text.split(" "))
        return all(map(_get_has_all_glyphs, words)) and (" " not in text or self[" "].has_all_glyphs)

    def _shape(self, text: str) -> ShapedWord:
        if not text:
            return ShapedWord([], None, 0, [self.space_width], True)
        printed = text.replace("ß", self._sharp_s)
        printed, origins = self._upper_case(printed) if self.is_upper_case else (printed, None)
        buffer = self._buffer
        buffer.clear_contents()
        buffer.add_codepoints(list(map(ord, printed)))
        buffer.direction, buffer.language = "rtl" if self.is_right_to_left else "ltr", self.conventions.tag
        buffer.guess_segment_properties()
        hb.shape(self.face.hb_font, buffer, self.features)
        serialized = buffer.serialize(self.face.hb_font, flags=_SERIALIZE_FLAGS)[1:-1]
        glyphs = list(map(self._glyphs.__getitem__, serialized.split("|"))) if serialized else []
        if len(glyphs) == len(text) and text.isascii() and not self.is_right_to_left:  # the usual case
            starts, widths = None, list(map(_get_width, glyphs))
        else:
            starts = [origins[info.cluster] if origins else info.cluster for info in buffer.glyph_infos]
            ends, widths = cluster_ends_by_start(starts, len(text)), [0.0] * len(text)
            for glyph, start in zip(glyphs, starts, strict=True):
                for index in range(start, ends[start]):
                    widths[index] += glyph.width / (ends[start] - start)
        return ShapedWord(glyphs, starts, sum(widths), [*widths, self.space_width], all(map(_get_id, glyphs)))

    def _upper_case(self, text: str) -> tuple[str, list[int] | None]:
        """Returns a text in capitals and, if that made it longer (ß is SS), the index that each capital came from."""
        if len(upper := self.conventions.upper(text)) == len(text):
            return upper, None
        capitals = [self.conventions.upper(letter) for letter in text]
        return "".join(capitals), [index for index, capital in enumerate(capitals) for _ in capital]


class PlaceholderFont(Font):
    """A placeholder font shapes any word as a blank `width` ems wide, to keep a place in a line for an icon."""

    def __init__(self, font: Font, width: float) -> None:
        vars(self).update(vars(font))
        self._blank = ShapedWord([], None, width, [width, font.space_width], True)

    def _shape(self, text: str) -> ShapedWord:
        return self._blank if text else super()._shape(text)
