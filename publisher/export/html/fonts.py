"""The theme's faces, each cut down to the letters that are set in it."""

import struct
import unicodedata
import zlib
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import uharfbuzz as hb

from publisher.game.model import Style
from publisher.text.font_face import Face
from publisher.text.font_library import FontLibrary

_UNNEEDED_TABLES = b"BASE JSTF MATH STAT DSIG SVG"
_UNNEEDED_FEATURES = (b"frac", b"numr", b"dnom")
_FIGURES, _SMALL_CAPITALS = (b"tnum", b"pnum", b"lnum"), (b"smcp", b"c2sc")
_LICENCE_NAMES = {13, 14}


class FontSpec(NamedTuple):
    font: str
    is_bold: bool
    is_italic: bool
    has_small_capitals: bool


class WebFont(NamedTuple):
    family: str
    weight: int
    is_italic: bool
    ending: str  # ttf or otf
    data: bytes


class Fonts:
    """Note all the text first, and then ask for the files. A letter that no face has is left to the device."""

    def __init__(self, library: FontLibrary) -> None:
        self.library = library
        self._letters: dict[FontSpec, set[str]] = defaultdict(set)
        self._families: dict[tuple[str, float], str] = {}
        self._stand_ins: dict[str, dict[str, None]] = defaultdict(dict)  # the families that each font falls back on

    def note(self, text: str, style: Style, is_strong: bool = False, is_emphasised: bool = False) -> None:
        font_spec = FontSpec(
            style.font, style.bold or is_strong, style.italic or is_emphasised, style.capitals == "small"
        )
        self._letters[font_spec].update(text if style.capitals == "none" else f"{text}{text.upper()}İ")

    def weight(self, style: Style) -> int:
        return round(self.library.face(style.font, style.bold, style.italic).weight)

    def stack(self, style: Style) -> list[str]:
        """The families to ask for, in order."""
        own = self._family(self.library.face(style.font, style.bold, style.italic))
        return list({own: None} | (self._stand_ins[style.font] if self.files else {}))

    def _family(self, face: Face) -> str:
        """A name of our own, since the font's is a stranger's text."""
        return self._families.setdefault((face.family or face.name, face.stretch), f"face{len(self._families) + 1}")

    @cached_property
    def files(self) -> list[WebFont]:
        letters: dict[Face, set[str]] = defaultdict(set)
        with_small_capitals = set()
        for font_spec, wanted in self._letters.items():
            missing = wanted | {" ", "-"}
            for face in self.library.fallbacks(font_spec.font, font_spec.is_bold, font_spec.is_italic, is_emoji=False):
                if found := {letter for letter in missing if face.hb_font.get_nominal_glyph(ord(letter))}:
                    # An accent is drawn in one font with its letter.
                    letters[face] |= wanted | found if any(map(unicodedata.combining, found)) else found
                    if font_spec.has_small_capitals:
                        with_small_capitals.add(face)
                    self._stand_ins[font_spec.font][self._family(face)] = None
                missing = {letter for letter in missing - found if letter.isprintable()}
                if not missing:
                    break
        return [
            WebFont(
                self._family(face),
                round(face.weight),
                face.is_italic,
                "otf" if face.has_cubic_outlines else "ttf",
                _subset(face, own, face in with_small_capitals),
            )
            for face, own in letters.items()
        ]


def _subset(face: Face, letters: set[str], has_small_capitals: bool) -> bytes:
    wanted = face.subset_input(_UNNEEDED_TABLES)
    wanted.unicode_set.update(set(map(ord, letters)) if face.may_be_subset else set(face.hb_face.unicodes))
    for tag in _UNNEEDED_FEATURES:
        wanted.layout_feature_tag_set.discard(int.from_bytes(tag))
    features = _FIGURES + _SMALL_CAPITALS if has_small_capitals else _FIGURES
    wanted.layout_feature_tag_set.update(set(map(int.from_bytes, features)))
    wanted.name_id_set.update(_LICENCE_NAMES)
    wanted.flags = hb.SubsetFlags.NO_HINTING
    try:
        return bytes(hb.SubsetPlan(face.hb_face, wanted).execute().blob.data)
    except (RuntimeError, MemoryError):
        raise face.damaged_error() from None


def as_woff(font: bytes) -> bytes:
    """The same tables, each deflated. It halves a font in a file that is not itself packed."""
    flavour, count = struct.unpack_from(">4sH", font)
    start = 44 + 20 * count  # past the header and the directory of a WOFF
    unpacked = 12 + 16 * count  # and of the font itself
    directory = body = b""
    for tag, checksum, offset, length in sorted(struct.iter_unpack(">4sLLL", font[12:unpacked])):
        table = font[offset : offset + length]
        packed = min(table, zlib.compress(table, 9), key=len)
        directory += struct.pack(">4sLLLL", tag, start + len(body), len(packed), length, checksum)
        body += packed + bytes(-len(packed) % 4)
        unpacked += length + -length % 4
    return (
        struct.pack(">4s4sLHHLHH20x", b"wOFF", flavour, start + len(body), count, 0, unpacked, 1, 0) + directory + body
    )
