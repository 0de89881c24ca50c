"""Makes the font files for a web page or an e-book, each cut down to the letters that are set in it."""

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
_LICENCE_NAMES = {13, 14}  # the ids of the licence and its address in a font's name table


class _FontUse(NamedTuple):
    font: str
    is_bold: bool
    is_italic: bool
    has_small_capitals: bool


class WebFont(NamedTuple):
    """A web font is one subset font file, with what CSS needs to declare it."""

    family: str
    weight: int
    is_italic: bool
    suffix: str  # ttf or otf
    data: bytes


class FontSubsets:
    """This class records all of the text, and then makes the files. A letter that no face has is left to the device."""

    def __init__(self, library: FontLibrary) -> None:
        self.library = library
        self._letters: dict[_FontUse, set[str]] = defaultdict(set)
        self._families: dict[tuple[str, float], str] = {}
        # For each of the theme's fonts, this has the families that it falls back on, in order.
        self._fallback_families: dict[str, dict[str, None]] = defaultdict(dict)

    def record_text(self, text: str, style: Style, is_strong: bool = False, is_emphasised: bool = False) -> None:
        use = _FontUse(style.font, style.bold or is_strong, style.italic or is_emphasised, style.capitals == "small")
        # The browser makes the capitals itself, and in Turkish it needs the dotted one.
        self._letters[use].update(text if style.capitals == "none" else f"{text}{text.upper()}İ")

    def weight(self, style: Style) -> int:
        return round(self.library.face(style.font, style.bold, style.italic).weight)

    def stack(self, style: Style) -> list[str]:
        """Returns the names for a style's `font-family`, in order."""
        primary = self._family(self.library.face(style.font, style.bold, style.italic))
        return list({primary: None} | (self._fallback_families[style.font] if self.files else {}))

    def _family(self, face: Face) -> str:
        """Returns a family name of our own making, since the font's own is untrusted text."""
        return self._families.setdefault((face.family or face.name, face.stretch), f"face{len(self._families) + 1}")

    @cached_property
    def files(self) -> list[WebFont]:
        letters: dict[Face, set[str]] = defaultdict(set)
        with_small_capitals = set()
        for use, wanted in self._letters.items():
            missing = wanted | {" ", "-"}
            for face in self.library.fallbacks(use.font, use.is_bold, use.is_italic, is_emoji=False):
                if covered := {letter for letter in missing if face.hb_font.get_nominal_glyph(ord(letter))}:
                    # An accent is drawn in one font with its letter.
                    letters[face] |= wanted | covered if any(map(unicodedata.combining, covered)) else covered
                    if use.has_small_capitals:
                        with_small_capitals.add(face)
                    self._fallback_families[use.font][self._family(face)] = None
                missing = {letter for letter in missing - covered if letter.isprintable()}
                if not missing:
                    break
        return [
            WebFont(
                self._family(face),
                round(face.weight),
                face.is_italic,
                "otf" if face.has_cubic_outlines else "ttf",
                _subset(face, face_letters, face in with_small_capitals),
            )
            for face, face_letters in letters.items()
        ]


def _subset(face: Face, letters: set[str], has_small_capitals: bool) -> bytes:
    request = face.subset_input(_UNNEEDED_TABLES)
    request.unicode_set.update(set(map(ord, letters)) if face.may_be_subset else set(face.hb_face.unicodes))
    for tag in _UNNEEDED_FEATURES:
        request.layout_feature_tag_set.discard(int.from_bytes(tag))
    features = _FIGURES + _SMALL_CAPITALS if has_small_capitals else _FIGURES
    request.layout_feature_tag_set.update(set(map(int.from_bytes, features)))
    request.name_id_set.update(_LICENCE_NAMES)
    request.flags = hb.SubsetFlags.NO_HINTING
    try:
        return bytes(hb.SubsetPlan(face.hb_face, request).execute().blob.data)
    except (RuntimeError, MemoryError):
        raise face.damaged_error() from None


def to_woff(font: bytes) -> bytes:
    """Returns a font as WOFF 1, which deflates each table and so roughly halves its size."""
    flavour, count = struct.unpack_from(">4sH", font)
    start = 44 + 20 * count  # past the header and the directory of a WOFF
    font_size = 12 + 16 * count  # so far, only its own header and directory
    directory = body = b""
    for tag, checksum, offset, length in sorted(struct.iter_unpack(">4sLLL", font[12:font_size])):
        table = font[offset : offset + length]
        stored = min(table, zlib.compress(table, 9), key=len)
        directory += struct.pack(">4sLLLL", tag, start + len(body), len(stored), length, checksum)
        body += stored + bytes(-len(stored) % 4)
        font_size += length + -length % 4
    header = struct.pack(">4s4sLHHLHH20x", b"wOFF", flavour, start + len(body), count, 0, font_size, 1, 0)
    return header + directory + body
