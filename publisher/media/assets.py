"""Pictures and fonts that a game names, and the rule that they lie inside its folder."""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from publisher import limits, sanitize, shipped
from publisher.errors import Fault, Place, quote, suggest
from publisher.media.file_types import FONT_SUFFIXES, PICTURE_SUFFIXES, RASTER_SUFFIXES
from publisher.media.safe_paths import is_inside, path_on_disk

if TYPE_CHECKING:
    from publisher.media.drawing import Drawing
    from publisher.media.notices import PictureNotice
    from publisher.media.pdf_page.page import PdfPage

MIN_PIXELS_PER_INCH = 150  # pixels to the inch


def _in_any(name: str, folders: Sequence[Path]) -> Path | None:
    for folder in folders:
        if os.path.isfile(path := path_on_disk(folder, name)) and is_inside(path, folder):  # noqa: PTH113 (it never raises)
            return path
    return None


def _find(name: str, folders: list[Path], suffixes: tuple[str, ...], most_bytes: int) -> Path:
    name = sanitize.clean(name).replace("\\", "/")
    is_absolute = name.startswith("/") or ":" in name
    path = None if is_absolute else _in_any(name, folders)
    if is_absolute or (path is None and not is_inside(folders[0] / name, folders[0])):
        raise Fault(f"{quote(name)} is outside the game's folder.", "Copy the file into the folder and name it there.")
    if not name.lower().endswith(suffixes):
        raise Fault(f"{quote(name)} is not a kind of file that can be used here.", f"Use {' or '.join(suffixes)}.")
    if path:
        if path.stat().st_size > most_bytes:
            raise Fault(f"{quote(name)} is over {most_bytes // 10**6} MB.", "Use a smaller file.")
        return path
    nearby = [
        file.relative_to(folder).as_posix()
        for folder in folders
        for file in (*folder.glob("*"), *folder.glob("*/*"))
        if file.suffix.lower() in suffixes and is_inside(file, folder)
    ]
    raise Fault(f"There is no file {quote(name)} in the game's folder.", suggest(name, nearby) if nearby else "")


class FontFile(NamedTuple):
    path: Path
    place: Place | None = None  # where a game names it


def find_font(name: str, place: Place) -> FontFile:
    """In the game's folder, or among the shipped fonts."""
    return FontFile(_find(name, [place.folder, shipped.FONTS], FONT_SUFFIXES, limits.FONT_BYTES), place)


def find_picture(name: str, *folders: Path) -> Path:
    return _find(name, list(folders), PICTURE_SUFFIXES, limits.PICTURE_BYTES)


def has_picture(name: str, folders: Sequence[Path]) -> bool:
    return _in_any(_with_page(name)[0].replace("\\", "/"), folders) is not None


def _with_page(name: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.*\.pdf)#(.*)", name, re.IGNORECASE)
    if not found or name.lower().endswith(PICTURE_SUFFIXES):
        return name, 1
    if not (page := re.fullmatch(r"page=0*([1-9][0-9]{0,8})", found[2])):
        raise Fault(f"{quote(name)} does not name a page.", f"Write {quote(found[1] + '#page=2')}; the first is 1.")
    return found[1], int(page[1])


class Content(NamedTuple):
    """Its size is in pixels, which for a vector are 96 to the inch."""

    width: float
    height: float
    drawing: "Drawing | None" = None
    page: "PdfPage | None" = None
    notices: tuple["PictureNotice", ...] = ()


class Picture:
    """Pictures with the same `key` look the same. By default its file lies in the folder of the line that names it."""

    is_background = False

    def __init__(self, name: str, place: Place, is_lazy: bool = False, folders: tuple[Path, ...] = ()) -> None:
        name, page = _with_page(name)
        folders = folders or (place.folder,)
        self.path, self.place = find_picture(name, *folders), place
        self.folder = next(folder for folder in folders if is_inside(self.path, folder))
        self.key = (os.path.realpath(self.path), page)
        self.is_vector = not self.path.name.lower().endswith(RASTER_SUFFIXES)
        if not (is_lazy and self.is_vector):  # which is slow to read, and most commands never print the cover
            self.content = self._read()

    @cached_property
    def content(self) -> Content:
        try:
            return self._read()
        except Fault as fault:
            raise fault.at(self.place) from None

    def _read(self) -> Content:
        if self.path.name.lower().endswith(".svg"):
            from publisher.media.svg.reader import read_svg

            drawing, notices = read_svg(self.path, self.folder)
            return Content(drawing.width, drawing.height, drawing, None, notices)
        if self.is_vector:
            from publisher.media.pdf_page.reader import read_page

            page, notices = read_page(self.path, self.key[1], self.is_background)
            return Content(page.width, page.height, None, page, notices)
        from publisher.media.raster import measure

        return Content(*measure(self.path))

    @property
    def width(self) -> float:
        return self.content.width

    @property
    def height(self) -> float:
        return self.content.height

    @property
    def natural_width(self) -> float:
        """In points: a vector's own size, or the largest at which pixels do not show."""
        return self.width * 72 / (96 if self.is_vector else MIN_PIXELS_PER_INCH)


class Background(Picture):
    """An author's own sheet. If it is a form, its page says where the fields were."""

    is_background = True
