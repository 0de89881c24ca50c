"""Finds what an SVG's `<image>` shows: data that it carries, or a file in the game's folder."""

import base64
import binascii
import os
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from publisher.errors import quote
from publisher.media.assets import find_picture
from publisher.media.file_types import RASTER_SUFFIXES
from publisher.media.raster import EmbeddedImage, ImageSource
from publisher.media.safe_paths import is_inside, path_on_disk
from publisher.media.svg.budget import SvgBudget

_SUFFIXES = (*RASTER_SUFFIXES, ".svg")


def find_image(address: str, svg_path: Path, folder: Path, budget: SvgBudget) -> ImageSource | None:
    """Returns an image's source, whose name ends in `.svg` if it is another SVG. Otherwise it warns and gives None."""
    if address.startswith("data:"):
        return _decode_data_address(address, svg_path, budget)
    cure = "Embed it in the picture, or save it in the game's folder and link to it there."
    name = unquote(re.sub(r"[?#].*", "", address)).replace("\\", "/")
    budget.add_segments(100 + len(name))  # looking for a file is slow
    relative_path = posixpath.normpath(posixpath.join(svg_path.parent.relative_to(folder).as_posix(), name))
    if (
        ":" in name
        or "\0" in name
        or relative_path.startswith(("/", "../"))
        or not is_inside(folder / relative_path, folder)
    ):
        budget.warn(f"shows {quote(address)} from outside the game's folder, which is left out", cure)
    elif not name.lower().endswith(_SUFFIXES) or not os.path.isfile(path_on_disk(folder, relative_path)):  # noqa: PTH113 (it never raises)
        budget.warn(f"shows {quote(address)}, which is missing or is not a PNG, JPEG, WebP or SVG", cure)
    else:
        return find_picture(relative_path, folder)
    return None


def _decode_data_address(address: str, svg_path: Path, budget: SvgBudget) -> EmbeddedImage | None:
    kind, _, text = address.partition(",")
    data = unquote_to_bytes(text)
    try:
        data = base64.b64decode(data + b"==") if kind.endswith(";base64") else data
    except binascii.Error:
        raise budget.error("has a damaged image in it", "Export it again.") from None
    if "svg" in kind:
        return EmbeddedImage(f"{svg_path.stem}.svg", data)
    if data.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF")):
        return EmbeddedImage(f"{svg_path.name} (an image in it)", data)
    budget.warn("has an image that is not a PNG, JPEG, WebP or SVG, which is left out", "Embed it as one of those.")
    return None
