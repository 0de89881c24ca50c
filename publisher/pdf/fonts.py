"""A theme's fonts, each read when first used, with a fallback for every letter that one lacks."""

import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from reportlab.pdfbase.ttfonts import TTFont

from publisher import shipped
from publisher.content.model import Fonts
from publisher.errors import Fault, Place, quote

_LAST_RESORT = ("SourceSans3-Regular.ttf", "SourceSans3-Bold.ttf", "SourceSans3-It.ttf", "SourceSans3-BoldIt.ttf")


class MissingGlyph(Fault):
    """Its place is found afterwards, by looking for `letter` in the files."""

    def __init__(self, letter: str, text: str) -> None:
        named = f"{quote(letter)} (U+{ord(letter):04X} {unicodedata.name(letter, 'unnamed').lower()}) in {quote(text)}"
        if unicodedata.bidirectional(letter) in ("R", "AL"):
            super().__init__(f"{named} runs right to left, which cannot be typeset.", "Spell it in another script.")
        else:
            cure = "Put a TTF that has it in the game's folder and list it in game.yaml under theme: fonts: fallback:."
            super().__init__(f"No font has {named}.", cure)
        self.letter = letter


class Face(dict[str, float]):
    """A font file, and the width in ems of each letter that has been asked for."""

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, path: Path, place: Place | None) -> None:
        try:
            with path.open("rb") as file:
                font: Any = TTFont(path.stem, file, asciiReadable=False, shapable=False)
        except Exception as error:  # reportlab's parser fails in many ways on a broken file
            cure = "Use a TrueType font that allows embedding, not an OpenType (CFF) or web font."
            raise Fault(f"The font {quote(path.name)} cannot be used: {quote(error)}.", cure).at(place) from None
        self.font: Any = font
        super().__init__({"\n": 0.0, "\xa0": self.font.face.getCharWidth(32) / 1000})

    def __missing__(self, letter: str) -> float:
        face, code = self.font.face, ord(letter)
        if not face.charToGlyph.get(code) or unicodedata.bidirectional(letter) in ("R", "AL"):
            raise KeyError(letter)
        width: float = face.getCharWidth(code) / 1000
        self[letter] = width
        return width


class FontSet:
    def __init__(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._faces: dict[Path, Face] = {}
        self._chosen: dict[tuple[str, bool, bool], Face] = {}

    def _load(self, path: Path, place: Place | None) -> Face:
        if path not in self._faces:
            face = Face(path, place)
            inner = face.font.face
            # reportlab files a font's parts under these names, so two copies of one font must differ in them.
            if any(other.font.face.name == inner.name for other in self._faces.values()):
                inner.name += b"-%d" % len(self._faces)
            face.font.fontName = inner.filename = f"font{len(self._faces)}"
            self._faces[path] = face
        return self._faces[path]

    def face(self, role: str, bold: bool = False, italic: bool = False) -> Face:
        if (role, bold, italic) not in self._chosen:
            family = getattr(self._fonts, role)
            font = (bold and italic and family.bold_italic) or (italic and family.italic) or (bold and family.bold)
            font = font or family.regular
            self._chosen[role, bold, italic] = self._load(font.path, font.place)
        return self._chosen[role, bold, italic]

    def face_with(self, letter: str, text: str, role: str, bold: bool, italic: bool) -> Face:
        heavy = bold or role != "body"
        candidates: tuple[Callable[[], Face], ...] = (
            lambda: self.face(role, bold, italic),
            lambda: self.face("body", heavy, italic),
            lambda: self._load(shipped.FONTS / _LAST_RESORT[heavy + 2 * italic], None),
            *(partial(self._load, font.path, font.place) for font in self._fonts.fallback),
        )
        for candidate in candidates:
            try:
                (face := candidate())[letter]
            except KeyError:
                continue
            return face
        raise MissingGlyph(letter, text)
