"""Finds the picture that Markdown names: beside its file, from the top of the folder, or by its name alone."""

import os
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path
from typing import get_args
from urllib.parse import unquote

from msgspec import structs

from publisher.compose.targets import without_site_tags
from publisher.content.assets import PICTURE_ENDINGS, YAML_ENDINGS, Picture, as_on_disk, inside
from publisher.content.markdown_files import files_under
from publisher.document.inline import Icon, Span
from publisher.document.tables import Figure, Position
from publisher.errors import Fault, Place, Problem, Problems, quote
from publisher.language.lengths import MM, length_of
from publisher.language.markdown.blocks import attributes_in, setting

_TALLEST_ICON = 9  # millimetres
_ICONS_FROM_PIXELS = _TALLEST_ICON / 130
_USUAL_TYPE = 10  # points
_MOST_EMS = 12


class Pictures:
    """`folders` are the game's own and those that it extends, whose pictures a hack can use or replace."""

    def __init__(self, problems: Problems, folders: Sequence[Path]) -> None:
        self.problems, self.folders = problems, folders[::-1]
        self.found: dict[tuple[str, Path], Picture | None] = {}
        self._read: dict[tuple[str, Path], Picture] = {}
        self._by_name: dict[Path, dict[str, str]] = {}

    def find(self, source: str, place: Place) -> Picture | None:
        """One that is remote or missing is a warning. One that is outside the folder or damaged is a mistake."""
        if (key := (source, place.file)) not in self.found:
            self.found[key] = self._find(source, place)
        return self.found[key]

    def _find(self, source: str, place: Place) -> Picture | None:
        if re.match(r"(?!file:)[A-Za-z][\w+.-]+:|//", source):
            message = f"The picture {quote(source)} is not a file, and nothing is fetched."
            self.problems.warn(Problem(place, message, "Save it in this folder, and name that file."))
            return None
        name = self._within(re.sub(r"[?#].*", "", unquote(without_site_tags(source))).replace("\\", "/"), place)
        paths = {folder: as_on_disk(folder, name.replace("\0", "")) for folder in (*self.folders, place.folder)}
        folder = next((one for one, path in paths.items() if inside(path, one) and os.path.lexists(path)), place.folder)
        path, place = paths[folder], Place(place.file, place.line, folder)
        page = re.search(r"#page=\d+$", source)
        key = (name + (page[0] if page else ""), folder)
        try:
            if key not in self._read:
                self._read[key] = Picture(key[0], place)
            return self._read[key]
        except Fault as fault:
            is_there = os.path.isfile(path) and name.lower().endswith(PICTURE_ENDINGS)  # noqa: PTH113 (it never raises)
            is_a_mistake = is_there or ":" in name or not inside(path, place.folder)
            (self.problems.append if is_a_mistake else self.problems.warn)(Problem(place, fault.message, fault.cure))
            return None

    def as_spans(self, words: list[Span], target: str, place: Place) -> list[Span]:
        """A picture within a line: an icon, or its words if it is missing."""
        source, title, attributes = target.split("\t")
        if (picture := self.find(source, place)) is None:
            return [structs.replace(span, link="") for span in words]
        icon = _as_icon(placed(Figure(place, picture, ""), attributes))
        return [Span(title or "".join(span.text for span in words), icon=icon)]

    def _within(self, name: str, place: Place) -> str:
        """Its path from the top of the folder, or the likeliest one if it is nowhere."""
        beside = place.file.parent.relative_to(place.folder).as_posix()
        is_markdown = place.file.suffix.lower() not in YAML_ENDINGS
        own = posixpath.normpath(posixpath.join(beside, name)) if is_markdown else name
        if not is_markdown or own.startswith("..") or ":" in own or "\0" in own:
            return own
        for path in (own.lstrip("/"), name.lstrip("/")):
            if inside(place.folder / path, place.folder) and os.path.isfile(as_on_disk(place.folder, path)):  # noqa: PTH113
                return path
        if place.folder not in self._by_name:
            files = [file.relative_to(place.folder) for file in files_under(place.folder, PICTURE_ENDINGS)]
            self._by_name[place.folder] = {file.name.lower(): file.as_posix() for file in reversed(files)}
        return self._by_name[place.folder].get(posixpath.basename(name).lower(), own.lstrip("/"))


def placed(figure: Figure, attributes: str) -> Figure:
    """With the size and the position that its attributes ask for."""
    classes = attributes_in(attributes)
    asked = {*classes, setting(classes, "float")}
    position = next((one for one in get_args(Position) if one in asked), "top" if "bleed" in asked else "column")
    width, height = setting(classes, "width"), setting(classes, "height")
    per_cent = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]+)?)%", width)
    share = float(per_cent[1]) / 100 if per_cent else 0
    sizes = {"width": (length_of(width) or 0) / MM, "height": (length_of(height) or 0) / MM, "share": min(share, 1)}
    return structs.replace(figure, position=position, fills="fill" in asked, is_cropped="crop" in asked, **sizes)


def is_an_icon(figure: Figure, attributes: str) -> bool:
    """Among words: if it says so, or is small and asks for no place of its own."""
    height = _height(figure) or figure.picture.height * _ICONS_FROM_PIXELS
    return "icon" in attributes_in(attributes) or (
        figure.position == "column" and not (figure.share or figure.fills) and height <= _TALLEST_ICON
    )


def _as_icon(figure: Figure) -> Icon:
    """As tall as the letters, unless it has a size."""
    return Icon(figure.picture, min(_height(figure) * MM / _USUAL_TYPE, _MOST_EMS) or 1)


def _height(figure: Figure) -> float:
    return figure.height or figure.width * figure.picture.height / figure.picture.width
