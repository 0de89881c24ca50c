"""Finds the face for a role and a style, and those to fall back on."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from publisher import limits, shipped
from publisher.errors import Fault, Problem, quote
from publisher.game.model import FontFamily, Fonts
from publisher.media.assets import FontFile
from publisher.media.file_types import FONT_SUFFIXES
from publisher.media.safe_paths import is_inside
from publisher.text.font_face import BOLD, HEAVY_ENOUGH, REGULAR, Face, read_faces

TEXT_FONT = "SourceSans3-Regular.ttf"  # it has the most letters
_EMOJI = "NotoEmoji_400Regular.ttf"
_SYMBOLS = ("NotoSansSymbols2-Regular.ttf", "NotoSansSymbols-Regular.ttf", "NotoSansMath-Regular.ttf", _EMOJI)
_MOST_SIBLINGS = 40


class FontLibrary:
    """Each file is read when it is first needed. `more` are fonts to fall back on beside the theme's."""

    def __init__(self, fonts: Fonts, more: Sequence[FontFile] = (), allows_missing_glyphs: bool = False) -> None:
        self._fonts, self._fallbacks = fonts, (*fonts.fallback, *more)
        self._files: dict[Path, list[Face]] = {}
        self._instances: dict[object, Face] = {}
        self._chosen: dict[tuple[Path, float, bool, bool], Face] = {}
        self.warnings: dict[Problem, None] = {}
        self.missing_glyphs: dict[str, Fault] | None = (
            {} if allows_missing_glyphs else None
        )  # letters that a box has stood in for

    def face(self, role: str, is_bold: bool = False, is_italic: bool = False) -> Face:
        family: FontFamily = getattr(self._fonts, role)
        named = {(False, False): family.regular, (True, False): family.bold}
        named |= {(False, True): family.italic, (True, True): family.bold_italic}
        if file := named[is_bold, is_italic]:
            return self._find(file, BOLD if is_bold else self._weight(family, is_italic), is_italic, in_file_alone=True)
        weight = max(self._weight(family, is_italic), BOLD if is_bold else 0)
        face = self._find(
            (is_italic and family.italic) or (is_bold and family.bold) or family.regular, weight, is_italic
        )
        if family.regular.place and family.regular.place.folder != shipped.TEMPLATES:
            self._warn(
                family.regular, face, is_bold, is_italic, "Put that style's file beside it, or name one as `{}`."
            )
        return face

    def warn_if_plain(self, fallback: Face, is_bold: bool, is_italic: bool) -> None:
        """Where the author's own fallback font loses the emphasis that they typed."""
        if fallback.path.parent != shipped.FONTS:
            file = FontFile(fallback.path, fallback.place)
            self._warn(
                file, fallback, is_bold, is_italic, "Put that style's file beside it, or mark the text otherwise."
            )

    def _warn(self, file: FontFile, face: Face, is_bold: bool, is_italic: bool, cure: str) -> None:
        lacks_bold = is_bold and face.weight < HEAVY_ENOUGH
        if lacks_bold or (is_italic and not face.is_italic):
            key = "bold_italic" if is_bold and is_italic else "bold" if lacks_bold else "italic"
            style = key.replace("_", " ")
            message = f"The text has some {style}, and {quote(file.path.name)} has no {style} to go with it."
            self.warnings[Problem(file.place, message, cure.format(key))] = None

    def _weight(self, family: FontFamily, is_italic: bool) -> float:
        return self._find(family.regular, REGULAR, False, in_file_alone=True).weight if is_italic else REGULAR

    def fallbacks(self, role: str, is_bold: bool, is_italic: bool, is_emoji: bool) -> Iterator[Face]:
        own = self.face(role, is_bold, is_italic)
        is_heavy = is_bold or own.weight >= HEAVY_ENOUGH
        if is_emoji:
            yield self.shipped(_EMOJI)
        yield own
        yield self.face("body", is_heavy, is_italic)
        for file in (FontFile(shipped.FONTS / TEXT_FONT), *self._fallbacks):
            yield self._find(file, BOLD if is_heavy else REGULAR, is_italic)
        yield from map(self.shipped, _SYMBOLS)

    def check(self, file: FontFile) -> None:
        """A font that was asked for is refused even if no letter turns out to need it."""
        self._find(file, REGULAR, False, in_file_alone=True)

    def shipped(self, name: str) -> Face:
        return self._find(FontFile(shipped.FONTS / name), REGULAR, False, in_file_alone=True)

    def _find(self, file: FontFile, weight: float, is_italic: bool, in_file_alone: bool = False) -> Face:
        """The nearest in style, among the file's own faces and then those of its family in the same folder."""
        key = (file.path, weight, is_italic, in_file_alone)
        if key not in self._chosen:
            if not (own := self._read(file.path, file)):
                cure = "Use a TrueType or OpenType font with outlines, not a web font or a colour bitmap font."
                raise Fault(f"{quote(file.path.name)} is not a font that can be used.", cure).at(file.place)

            def distance(face: Face) -> tuple[bool, float, float]:
                return face.is_italic != is_italic, abs(face.stretch - own[0].stretch), abs(face.weight - weight)

            best = min((face.nearest(weight, is_italic) for face in own), key=distance)
            if not in_file_alone and any(distance(best)):
                kin = [face.nearest(weight, is_italic) for face in self._siblings(file) if face.family == best.family]
                best = min([best, *kin], key=distance)
            best.check_rights()
            identity = (best.path, best.source.index, *best.axes.items())
            self._chosen[key] = self._instances.setdefault(identity, best)
        return self._chosen[key]

    def _read(self, path: Path, named_by: FontFile) -> list[Face]:
        if path not in self._files:
            self._files[path] = read_faces(path, named_by.place)
        return self._files[path]

    def _siblings(self, file: FontFile) -> list[Face]:
        """Only files whose names start alike are opened."""
        folder, (stem, *style) = file.path.parent, re.split(r"[-_ \[]", file.path.stem.lower())
        start, paths = stem if style else stem[:4], []
        with suppress(OSError):
            paths = sorted(path for path in folder.iterdir() if path.name.lower().startswith(start))
        usable = [
            path
            for path in paths
            if path.suffix.lower() in FONT_SUFFIXES
            and (file.place is None or is_inside(path, folder))
            and os.path.isfile(path)  # noqa: PTH113 (it never raises)
            and path.stat().st_size <= limits.FONT_BYTES
        ]
        return [face for path in usable[:_MOST_SIBLINGS] for face in self._read(path, file)]
