"""Finds the picture file that Markdown names: beside its file, from the top of the folder, or by its name alone."""

import os
import posixpath
import re
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from msgspec import structs

from publisher import limits
from publisher.compose.book.link_targets import without_site_tags
from publisher.document.tables import Figure
from publisher.errors import Fault, Place, Problem, Problems, quote, suggest
from publisher.game.directory import files_under
from publisher.lengths import MM
from publisher.media.assets import EmbeddedPicture, Picture
from publisher.media.file_types import PICTURE_SUFFIXES, YAML_SUFFIXES
from publisher.media.raster import EmbeddedImage
from publisher.media.safe_paths import is_inside, path_on_disk
from publisher.richtext.inline import plain
from publisher.richtext.tree import Icon, Image, Inline, Placement

_TALLEST_ICON = 9  # millimetres
_MM_PER_PIXEL = _TALLEST_ICON / 130  # for judging whether a picture of no given size is an icon
_USUAL_TYPE_SIZE = 10  # points
_MOST_EMS = 12  # the tallest that an icon is printed


class PictureFinder:
    """Finds and reads pictures. `folders` are the game's and those that it extends, whose pictures a hack can use."""

    def __init__(self, problems: Problems, folders: Sequence[Path]) -> None:
        self.problems, self.folders = problems, folders[::-1]
        self._by_source: dict[tuple[str | EmbeddedImage, Path], Picture | None] = {}
        self._by_file: dict[tuple[str, Path], Picture] = {}
        self._paths_by_name: dict[Path, dict[str, str]] = {}

    def find(self, image: Image, place: Place) -> Picture | None:
        """Returns the picture or None. A remote or missing one is a warning; a damaged or outside one is an error."""
        if (key := (image.embedded or image.source, place.file)) not in self._by_source:
            is_embedded = image.embedded or image.source.startswith("data:")
            self._by_source[key] = self._embedded(image, place) if is_embedded else self._find(image.source, place)
        return self._by_source[key]

    def _embedded(self, image: Image, place: Place) -> Picture | None:
        """Reads a picture that a Word file holds, or that is written out in a `data:` address."""
        try:
            file = image.embedded or EmbeddedImage("the picture here", b64decode(image.source.partition(",")[2] + "=="))
            return EmbeddedPicture(file, place)
        except (Fault, ValueError):
            message = "The picture that is written out here is damaged, too large, or not a PNG, JPEG or WebP."
            self.problems.warn(Problem(place, message, "Save it in this folder, and name that file."))
            return None

    def _find(self, source: str, place: Place) -> Picture | None:
        if re.match(r"(?!file:)[A-Za-z][\w+.-]+:|//", source):
            message = f"The picture {quote(source)} is not a file, and nothing is fetched."
            self.problems.warn(Problem(place, message, "Save it in this folder, and name that file."))
            return None
        name = self._locate(re.sub(r"[?#].*", "", unquote(without_site_tags(source))).replace("\\", "/"), place)
        paths = {folder: path_on_disk(folder, name.replace("\0", "")) for folder in (*self.folders, place.folder)}
        folder = next(
            (folder for folder, path in paths.items() if is_inside(path, folder) and os.path.lexists(path)),
            place.folder,
        )
        path, place = paths[folder], structs.replace(place, folder=folder)
        page = re.search(r"#page=\d+$", source)
        key = (name + (page[0] if page else ""), folder)
        exists = os.path.isfile(path) and name.lower().endswith(PICTURE_SUFFIXES)  # noqa: PTH113 (it never raises)
        is_an_error = exists or ":" in name or not is_inside(path, place.folder)
        if not is_an_error and name.lower().endswith(PICTURE_SUFFIXES) and name.isprintable():
            self._warn_missing(name, place)
            return None
        try:
            if key not in self._by_file:
                self._by_file[key] = Picture(key[0], place)
            return self._by_file[key]
        except Fault as fault:
            (self.problems.append if is_an_error else self.problems.warn)(Problem(place, fault.message, fault.cure))
            return None

    def as_icon(self, image: Image, place: Place) -> Icon | Inline:
        """Returns a picture within a line as an icon, which is as tall as the letters unless it has a size.

        A picture that is missing gives its caption instead.
        """
        if (picture := self.find(image, place)) is None:
            return image.children
        ems = min(_height(picture, image.placement) * MM / _USUAL_TYPE_SIZE, _MOST_EMS)
        return Icon(picture, ems or 1, image.description or plain(image.children))

    def _warn_missing(self, name: str, place: Place) -> None:
        if len(self.problems.warnings) <= limits.PROBLEMS:  # finding the nearest name is slow
            names = self._pictures_in(place.folder).values()
            cure = suggest(name, names) if names else "Save it in this folder, or remove it from the text."
            self.problems.warn(Problem(place, f"There is no file {quote(name)} in the game's folder.", cure))

    def _pictures_in(self, folder: Path) -> dict[str, str]:
        """Returns the path of every picture under a folder, by its name in lower case."""
        if folder not in self._paths_by_name:
            files = [file.relative_to(folder) for file in files_under(folder, PICTURE_SUFFIXES)]
            self._paths_by_name[folder] = {file.name.lower(): file.as_posix() for file in reversed(files)}
        return self._paths_by_name[folder]

    def _locate(self, name: str, place: Place) -> str:
        """Returns a picture's path from the top of the folder, or the likeliest path if there is no such file."""
        beside = place.file.parent.relative_to(place.folder).as_posix()
        is_markdown = place.file.suffix.lower() not in YAML_SUFFIXES
        path = posixpath.normpath(posixpath.join(beside, name)) if is_markdown else name
        if not is_markdown or path.startswith("..") or ":" in path or "\0" in path:
            return path
        folders = dict.fromkeys([place.folder, *self.folders])
        for folder in folders:
            for candidate in (path.lstrip("/"), name.lstrip("/")):
                if os.path.isfile(path_on_disk(folder, candidate)) and is_inside(folder / candidate, folder):  # noqa: PTH113
                    return candidate
        for folder in folders:
            if same_name := self._pictures_in(folder).get(posixpath.basename(name).lower()):
                return same_name
        return path.lstrip("/")


def with_placement(figure: Figure, placement: Placement) -> Figure:
    """Returns a figure with the size and the position that its author asked for."""
    fields = {field: value for field, value in structs.asdict(placement).items() if field != "is_icon"}
    return structs.replace(figure, **fields)


def is_an_icon(picture: Picture, placement: Placement) -> bool:
    """Tells whether a picture among words stays in the line: if it says so, or is small and asks for no place."""
    height = _height(picture, placement) or picture.height * _MM_PER_PIXEL
    asks_for_a_place = placement.position != "column" or placement.share or placement.fills or placement.turn
    return placement.is_icon or (not asks_for_a_place and height <= _TALLEST_ICON)


def _height(picture: Picture, placement: Placement) -> float:
    """Returns the height that was asked for in millimetres, or 0."""
    return placement.height or placement.width * picture.height / picture.width
