"""Letters into glyphs, with HarfBuzz. Text is shaped a word at a time, since words come again and lines do not."""

import re
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter

import uharfbuzz as hb
from msgspec import Struct

from publisher.locale.conventions import Conventions
from publisher.text.font_face import Face

_FIGURES = {"tabular": {"tnum": True, "lnum": True}, "proportional": {"pnum": True, "lnum": True}}
_ID, _WIDTH, _IS_WHOLE = attrgetter("id"), attrgetter("width"), attrgetter("is_whole")
_BY_NUMBER = hb.BufferSerializeFlags.NO_GLYPH_NAMES | hb.BufferSerializeFlags.NO_CLUSTERS
_SPELT = re.compile(r"(\d+)(?:@(-?\d+),(-?\d+))?\+(-?\d+)")  # a glyph's number, its offsets and its advance
_SMALL_CAPITALS = {"smcp": True, "c2sc": True}
_NO_LIGATURES = {"liga": False, "clig": False}
_SMALL_CAPITAL_HEIGHT = 0.95  # of a capital at the size that was asked for


class FontSpec(Struct, frozen=True, cache_hash=True, gc=False):
    """All of a style that decides which glyphs are used, and how far apart they stand in ems."""

    font: str = "body"
    is_bold: bool = False
    is_italic: bool = False
    capitals: str = "none"  # or small or all
    figures: str = "proportional"
    tracking: float = 0
    shifted_size: float = 0.7  # of what stands above or below the line
    is_shifted: bool = False


class Glyph(Struct, frozen=True, eq=False, gc=False):
    """Lengths are in ems. A font makes each only once, so equal ones are the same one."""

    id: int
    advance: float
    x_offset: float
    y_offset: float
    width: float  # its advance at the size that was asked for, with tracking


class Word(Struct, frozen=True, gc=False):
    """Widths are in ems of the size that was asked for."""

    glyphs: list[Glyph]  # from left to right
    starts: list[int] | None  # the first letter that each stands for, unless each stands for one in turn
    width: float
    letter_widths: list[float]  # and then that of a space
    is_whole: bool  # the face has all of it


def ends_by_start(starts: Iterable[int], length: int) -> dict[int, int]:
    """By each of a word's `starts`, where the letters that its glyphs stand for end."""
    return dict(pairwise([*sorted(set(starts)), length]))


class _Glyphs(dict[str, Glyph]):
    """By HarfBuzz's own spelling of each, which is much quicker to come by than its objects."""

    def __init__(self, face: Face, scale: float, tracking: float) -> None:
        self._em, self._scale, self._tracking = 1 / face.units, scale, tracking

    def __missing__(self, spelt: str) -> Glyph:
        found = _SPELT.match(spelt)
        assert found
        number, x, y, advance = map(int, found.groups("0"))
        em = self._em
        glyph = self[spelt] = Glyph(number, advance * em, x * em, y * em, advance * em * self._scale + self._tracking)
        return glyph


class Font(dict[str, Word]):
    """A face in one voice and direction, and each word that has been shaped in it."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, face: Face, font_spec: FontSpec, is_right_to_left: bool, conventions: Conventions) -> None:
        self.face = face
        self.is_right_to_left = is_right_to_left
        self.tracking = font_spec.tracking
        self.conventions = conventions
        has_small_capitals = font_spec.capitals == "small" and face.features.issuperset(_SMALL_CAPITALS)
        self.is_upper_case = font_spec.capitals != "none" and not has_small_capitals
        self._sharp_s = "ß"
        self.features = _FIGURES[font_spec.figures] | (_NO_LIGATURES if font_spec.tracking else {})
        self.scale = 1.0  # small capitals are drawn larger, so that a size means the same with them and without
        self.space = 0.0
        self._buffer, self._glyphs = hb.Buffer(), _Glyphs(face, self.scale, self.tracking)
        self._buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        if has_small_capitals:
            self.features |= _SMALL_CAPITALS
            height = max((face.ink(glyph.id)[0] for glyph in self._shape("H").glyphs), default=0) or face.cap_height
            self.scale = round(min(max(_SMALL_CAPITAL_HEIGHT * face.cap_height / height, 1), 1.4), 2)
        if font_spec.is_shifted:
            self.scale *= font_spec.shifted_size
        self._glyphs = _Glyphs(face, self.scale, self.tracking)
        # As two letters, a capital ß would cut its word in two when that is copied.
        if font_spec.capitals != "none" and (capital := face.font.get_nominal_glyph(ord("ẞ"))):
            is_too_tall = has_small_capitals and self._shape("ẞ").glyphs[0].id == capital
            self._sharp_s = "ß" if is_too_tall else "ẞ"
        self.space = self[" "].width

    def __missing__(self, text: str) -> Word:
        word = self[text] = self._shape(text)
        return word

    def width(self, text: str) -> float:
        words: float = sum(map(_WIDTH, map(self.__getitem__, text.split(" "))))
        return words + self.space * text.count(" ")

    def has(self, text: str) -> bool:
        if text.isascii() and self.face.has_ascii and text.isprintable() and not self.is_upper_case:
            return True
        words = map(self.__getitem__, text.split(" "))
        return all(map(_IS_WHOLE, words)) and (" " not in text or self[" "].is_whole)

    def _shape(self, text: str) -> Word:
        if not text:
            return Word([], None, 0, [self.space], True)
        shown = text.replace("ß", self._sharp_s)
        shown, origins = self._capitalised(shown) if self.is_upper_case else (shown, None)
        buffer = self._buffer
        buffer.clear_contents()
        buffer.add_codepoints(list(map(ord, shown)))
        buffer.direction, buffer.language = "rtl" if self.is_right_to_left else "ltr", self.conventions.tag
        buffer.guess_segment_properties()
        hb.shape(self.face.font, buffer, self.features)
        spelt = buffer.serialize(self.face.font, flags=_BY_NUMBER)[1:-1]
        glyphs = list(map(self._glyphs.__getitem__, spelt.split("|"))) if spelt else []
        if len(glyphs) == len(text) and text.isascii() and not self.is_right_to_left:  # as it nearly always is
            starts, widths = None, list(map(_WIDTH, glyphs))
        else:
            starts = [origins[info.cluster] if origins else info.cluster for info in buffer.glyph_infos]
            ends, widths = ends_by_start(starts, len(text)), [0.0] * len(text)
            for glyph, start in zip(glyphs, starts, strict=True):
                for index in range(start, ends[start]):
                    widths[index] += glyph.width / (ends[start] - start)
        return Word(glyphs, starts, sum(widths), [*widths, self.space], all(map(_ID, glyphs)))

    def _capitalised(self, text: str) -> tuple[str, list[int] | None]:
        """With the letter that each came from, if some became two: ß is SS."""
        if len(upper := self.conventions.upper(text)) == len(text):
            return upper, None
        letters = [self.conventions.upper(letter) for letter in text]
        return "".join(letters), [index for index, letter in enumerate(letters) for _ in letter]


class Room(Font):
    """Stands for a font where something else is set in a line, so many ems wide."""

    def __init__(self, font: Font, width: float) -> None:
        vars(self).update(vars(font))
        self._word = Word([], None, width, [width, font.space], True)

    def _shape(self, text: str) -> Word:
        return self._word if text else Word([], None, 0, [self.space], True)
