"""Finds the pictures and fonts that a game names, which must lie inside its folder."""

import hashlib
import os
import re
from collections.abc import Hashable, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from publisher import limits, sanitize, shipped
from publisher.errors import Fault, Place, Problem, quote, suggest
from publisher.media.file_types import FONT_SUFFIXES, PICTURE_SUFFIXES, RASTER_SUFFIXES
from publisher.media.safe_paths import is_inside, path_on_disk

if TYPE_CHECKING:
    from publisher.media.drawing import Drawing
    from publisher.media.notices import PictureNotice
    from publisher.media.pdf_page.page import PdfPage
    from publisher.media.raster import EmbeddedImage, ImageSource

MIN_PIXELS_PER_INCH = 150  # below this, a picture's pixels show in print

# The colours that stand for black and for white, in line art on a dark page.
Inks: TypeAlias = tuple[tuple[float, float, float], tuple[float, float, float]]


def file_stamp(path: Path) -> tuple[int, ...]:
    """Returns some figures that change whenever a file is saved or replaced."""
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _find_in_folders(name: str, folders: Sequence[Path]) -> Path | None:
    for folder in folders:
        if os.path.isfile(path := path_on_disk(folder, name)) and is_inside(path, folder):  # noqa: PTH113 (it never raises)
            return path
    return None


def _find_file(name: str, folders: list[Path], suffixes: tuple[str, ...], max_bytes: int) -> Path:
    """Returns the path of a file in one of `folders`, or raises a fault that says why it cannot be used."""
    name = sanitize.clean(name).replace("\\", "/")
    is_absolute = name.startswith("/") or ":" in name
    path = None if is_absolute else _find_in_folders(name, folders)
    if is_absolute or (path is None and not is_inside(folders[0] / name, folders[0])):
        raise Fault(f"{quote(name)} is outside the game's folder.", "Copy the file into the folder and name it there.")
    if not name.lower().endswith(suffixes):
        raise Fault(f"{quote(name)} is not a kind of file that can be used here.", f"Use {' or '.join(suffixes)}.")
    if path:
        if path.stat().st_size > max_bytes:
            raise Fault(f"{quote(name)} is over {max_bytes // 10**6} MB.", "Use a smaller file.")
        return path
    nearby = [
        file.relative_to(folder).as_posix()
        for folder in folders
        for file in (*folder.glob("*"), *folder.glob("*/*"))
        if file.suffix.lower() in suffixes and is_inside(file, folder)
    ]
    raise Fault(f"There is no file {quote(name)} in the game's folder.", suggest(name, nearby) if nearby else "")


class FontFile(NamedTuple):
    """A font file has been found, but not yet read."""

    path: Path
    place: Place | None = None  # where a game names it


def find_font(name: str, place: Place) -> FontFile:
    """Finds a font in the folder of the game that names it, or else among the shipped fonts."""
    return FontFile(_find_file(name, [place.folder, shipped.FONTS], FONT_SUFFIXES, limits.FONT_BYTES), place)


def find_picture(name: str, *folders: Path) -> Path:
    return _find_file(name, list(folders), PICTURE_SUFFIXES, limits.PICTURE_BYTES)


def has_picture(name: str, folders: Sequence[Path]) -> bool:
    return _find_in_folders(_split_page_number(name)[0].replace("\\", "/"), folders) is not None


def _split_page_number(name: str) -> tuple[str, int]:
    """Splits `map.pdf#page=2` into the file's name and the page's number, which is 1 unless it is given."""
    match = re.fullmatch(r"(.*\.pdf)#(.*)", name, re.IGNORECASE)
    if not match or name.lower().endswith(PICTURE_SUFFIXES):
        return name, 1
    if not (page := re.fullmatch(r"page=0*([1-9][0-9]{0,8})", match[2])):
        raise Fault(f"{quote(name)} does not name a page.", f"Write {quote(match[1] + '#page=2')}; the first is 1.")
    return match[1], int(page[1])


class PictureContent(NamedTuple):
    """This is what was read from a picture's file. Its size is in pixels, which for a vector are 96 to the inch."""

    width: float
    height: float
    drawing: "Drawing | None" = None  # of an SVG
    page: "PdfPage | None" = None  # of a PDF
    notices: tuple["PictureNotice", ...] = ()


class Picture:
    """A picture is a file that a game names, looked for in `folders` or else in the game's folder of `place`.

    With `is_lazy`, a vector is read only when it is first used. Reading one is slow, and most commands print no cover.
    """

    is_background = False
    inks: Inks | None = None

    def __init__(self, name: str, place: Place, is_lazy: bool = False, folders: tuple[Path, ...] = ()) -> None:
        name, page = _split_page_number(name)
        folders = folders or (place.folder,)
        self.path, self.place = find_picture(name, *folders), place
        self.source: ImageSource = self.path  # from which a raster's pixels are read
        self.folder = next(folder for folder in folders if is_inside(self.path, folder))
        self.page_number = page
        self.key: Hashable = (os.path.realpath(self.path), page)  # pictures with the same key look the same
        self.is_vector = not self.path.name.lower().endswith(RASTER_SUFFIXES)
        self.state: tuple[object, ...] = (self.key, file_stamp(self.path))  # differs once the picture has been edited
        if not (is_lazy and self.is_vector):
            self.content = self._read()
            self.state += (self.content.drawing,)  # which may show other files

    def with_inks(self, inks: Inks | None) -> "Picture":
        """Returns a copy that is printed in these inks if it proves to be black line art."""
        inked = copy(self)
        inked.inks, inked.key = inks, (self.key, inks)
        return inked

    @cached_property
    def content(self) -> PictureContent:
        try:
            return self._read()
        except Fault as fault:
            raise fault.at(self.place) from None

    def _read(self) -> PictureContent:
        if self.path.name.lower().endswith(".svg"):
            from publisher.media.svg.reader import read_svg

            drawing, notices = read_svg(self.path, self.folder)
            return PictureContent(drawing.width, drawing.height, drawing=drawing, notices=notices)
        if self.is_vector:
            from publisher.media.pdf_page.reader import read_page

            page, notices = read_page(self.path, self.page_number, with_fields=self.is_background)
            return PictureContent(page.width, page.height, page=page, notices=notices)
        from publisher.media.raster import measure

        return PictureContent(*measure(self.source))

    @property
    def warnings(self) -> list[Problem]:
        return [Problem(self.place, *notice) for notice in self.content.notices]

    @property
    def width(self) -> float:
        return self.content.width

    @property
    def height(self) -> float:
        return self.content.height

    @property
    def natural_width(self) -> float:
        """Returns the width in points: a vector's own, or the largest at which a raster's pixels do not show."""
        return self.width * 72 / (96 if self.is_vector else MIN_PIXELS_PER_INCH)


class EmbeddedPicture(Picture):
    """An embedded picture is a raster that lies within the file at `place`, such as a Word file."""

    def __init__(self, image: "EmbeddedImage", place: Place) -> None:
        self.path, self.source, self.place, self.folder = place.file, image, place, place.folder
        self.page_number, self.is_vector = 1, False
        self.key = hashlib.blake2b(image.data).digest()
        self.state = (self.key,)
        self.content = self._read()

    def _read(self) -> PictureContent:
        from publisher.media.raster import measure

        return PictureContent(*measure(self.source))


class Background(Picture):
    """A background is an author's own character sheet. If it is a PDF form, its page says where the fields were."""

    is_background = True
