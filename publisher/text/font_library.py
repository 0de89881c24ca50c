"""Chooses the face for each of a theme's fonts and styles, and the fallbacks for letters that it lacks."""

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
from publisher.text.font_face import BOLD, REGULAR, SEMIBOLD, Face, read_faces

TEXT_FONT = "SourceSans3-Regular.ttf"  # the shipped font with the most letters
_EMOJI_FONT = "NotoEmoji_400Regular.ttf"
_SYMBOL_FONTS = ("NotoSansSymbols2-Regular.ttf", "NotoSansSymbols-Regular.ttf", "NotoSansMath-Regular.ttf", _EMOJI_FONT)
_MAX_SIBLING_FILES = 40


class FontLibrary:
    """The library holds the faces of one build, and reads each font file when it is first needed.

    With `allows_missing_glyphs`, a letter that no font has is printed as a box and recorded in `missing_glyphs`.
    Otherwise it is an error, and `missing_glyphs` is None.
    """

    def __init__(
        self, fonts: Fonts, extra_fallbacks: Sequence[FontFile] = (), allows_missing_glyphs: bool = False
    ) -> None:
        self._fonts = fonts
        self._fallback_files = (*fonts.fallback, *extra_fallbacks)
        self._faces_by_path: dict[Path, list[Face]] = {}
        self._instances: dict[object, Face] = {}  # so that equal faces are one object, and are embedded once
        self._nearest: dict[tuple[Path, float, bool, bool], Face] = {}
        self.warnings: dict[Problem, None] = {}
        self.missing_glyphs: dict[str, Fault] | None = {} if allows_missing_glyphs else None
        for file in extra_fallbacks:  # a font that cannot be used is refused even if no letter turns out to need it
            self._regular_face(file)

    def face(self, role: str, is_bold: bool = False, is_italic: bool = False) -> Face:
        """Returns the face for a style of one of the theme's fonts, such as `body`."""
        family: FontFamily = getattr(self._fonts, role)
        files_by_style = {
            (False, False): family.regular,
            (True, False): family.bold,
            (False, True): family.italic,
            (True, True): family.bold_italic,
        }
        if file := files_by_style[is_bold, is_italic]:
            weight = BOLD if is_bold else self._base_weight(family, is_italic)
            return self._nearest_face(file, weight, is_italic, search_folder=False)
        file = (is_italic and family.italic) or (is_bold and family.bold) or family.regular
        weight = max(self._base_weight(family, is_italic), BOLD if is_bold else 0)
        face = self._nearest_face(file, weight, is_italic, search_folder=True)
        if family.regular.place and family.regular.place.folder != shipped.TEMPLATES:
            cure = "Put that style's file beside it, or name one as `{}`."
            self._warn_if_style_is_missing(family.regular, face, is_bold, is_italic, cure)
        return face

    def fallbacks(self, role: str, is_bold: bool, is_italic: bool, is_emoji: bool) -> Iterator[Face]:
        """Yields the faces in which to look for a letter, the best first."""
        primary = self.face(role, is_bold, is_italic)
        is_heavy = is_bold or primary.weight >= SEMIBOLD
        if is_emoji:
            yield self.shipped(_EMOJI_FONT)
        yield primary
        yield self.face("narrow" if role == "table" and self._fonts.narrow else "body", is_heavy, is_italic)
        for file in (FontFile(shipped.FONTS / TEXT_FONT), *self._fallback_files):
            yield self._nearest_face(file, BOLD if is_heavy else REGULAR, is_italic, search_folder=True)
        yield from map(self.shipped, _SYMBOL_FONTS)

    def shipped(self, name: str) -> Face:
        """Returns the regular face of a font file that comes with the program."""
        return self._regular_face(FontFile(shipped.FONTS / name))

    def warn_if_emphasis_is_lost(self, fallback: Face, is_bold: bool, is_italic: bool) -> None:
        """Warns if an author's fallback font lacks the bold or italic that their text is marked with."""
        if fallback.path.parent != shipped.FONTS:
            cure = "Put that style's file beside it, or mark the text otherwise."
            self._warn_if_style_is_missing(FontFile(fallback.path, fallback.place), fallback, is_bold, is_italic, cure)

    def _warn_if_style_is_missing(self, file: FontFile, face: Face, is_bold: bool, is_italic: bool, cure: str) -> None:
        """Warns if a face is not as bold or italic as was asked. A `{}` in `cure` becomes the style's YAML key."""
        lacks_bold = is_bold and face.weight < SEMIBOLD
        if lacks_bold or (is_italic and not face.is_italic):
            key = "bold_italic" if is_bold and is_italic else "bold" if lacks_bold else "italic"
            style = key.replace("_", " ")
            message = f"The text has some {style}, and {quote(file.path.name)} has no {style} to go with it."
            self.warnings[Problem(file.place, message, cure.format(key))] = None

    def _base_weight(self, family: FontFamily, is_italic: bool) -> float:
        """Returns the weight of text that is not bold. An italic should be as light or heavy as its regular."""
        return self._regular_face(family.regular).weight if is_italic else REGULAR

    def _regular_face(self, file: FontFile) -> Face:
        return self._nearest_face(file, REGULAR, is_italic=False, search_folder=False)

    def _nearest_face(self, file: FontFile, weight: float, is_italic: bool, *, search_folder: bool) -> Face:
        """Returns the face nearest to a style, from the file or, with `search_folder`, from its family's files."""
        key = (file.path, weight, is_italic, search_folder)
        if key in self._nearest:
            return self._nearest[key]
        if not (faces := self._read(file.path, file)):
            cure = "Use a TrueType or OpenType font with outlines, not a web font or a colour bitmap font."
            raise Fault(f"{quote(file.path.name)} is not a font that can be used.", cure).at(file.place)

        def distance(face: Face) -> tuple[bool, float, float]:
            return face.is_italic != is_italic, abs(face.stretch - faces[0].stretch), abs(face.weight - weight)

        best = min((face.nearest_instance(weight, is_italic) for face in faces), key=distance)
        if search_folder and any(distance(best)):
            same_family = [face for face in self._sibling_faces(file) if face.family == best.family]
            best = min([best, *(face.nearest_instance(weight, is_italic) for face in same_family)], key=distance)
        best.check_embedding_rights()
        identity = (best.path, best.hb_face.index, *best.axes.items())
        self._nearest[key] = self._instances.setdefault(identity, best)
        return self._nearest[key]

    def _read(self, path: Path, named_by: FontFile) -> list[Face]:
        if path not in self._faces_by_path:
            self._faces_by_path[path] = read_faces(path, named_by.place)
        return self._faces_by_path[path]

    def _sibling_faces(self, file: FontFile) -> list[Face]:
        """Returns the faces of the font files in the same folder whose names start as this file's does."""
        folder = file.path.parent
        family_name, *style = re.split(r"[-_ \[]", file.path.stem.lower())
        prefix = family_name if style else family_name[:4]
        paths = []
        with suppress(OSError):
            paths = sorted(path for path in folder.iterdir() if path.name.lower().startswith(prefix))
        usable = [
            path
            for path in paths
            if path.suffix.lower() in FONT_SUFFIXES
            and (file.place is None or is_inside(path, folder))
            and os.path.isfile(path)  # noqa: PTH113 (it never raises)
            and path.stat().st_size <= limits.FONT_BYTES
        ]
        return [face for path in usable[:_MAX_SIBLING_FILES] for face in self._read(path, file)]
