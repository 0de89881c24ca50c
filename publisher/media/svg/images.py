"""Finds what an `<image>` shows: data that it carries, or a file in the game's folder."""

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
from publisher.media.svg.budget import Tally

_ENDINGS = (*RASTER_SUFFIXES, ".svg")


def find_image(address: str, beside: Path, folder: Path, tally: Tally) -> ImageSource | None:
    """`beside` is the SVG's own path. What is found has a name that ends in `.svg` if it is another."""
    if address.startswith("data:"):
        return _embedded(address, beside, tally)
    cure = "Embed it in the picture, or save it in the game's folder and link to it there."
    name = unquote(re.sub(r"[?#].*", "", address)).replace("\\", "/")
    tally.add_segments(100 + len(name))  # looking for a file is slow
    within = posixpath.normpath(posixpath.join(beside.parent.relative_to(folder).as_posix(), name))
    if ":" in name or "\0" in name or within.startswith(("/", "../")) or not is_inside(folder / within, folder):
        tally.notice(f"shows {quote(address)} from outside the game's folder, which is left out", cure)
    elif not name.lower().endswith(_ENDINGS) or not os.path.isfile(path_on_disk(folder, within)):  # noqa: PTH113 (it never raises)
        tally.notice(f"shows {quote(address)}, which is missing or is not a PNG, JPEG, WebP or SVG", cure)
    else:
        return find_picture(within, folder)
    return None


def _embedded(address: str, beside: Path, tally: Tally) -> EmbeddedImage | None:
    kind, _, text = address.partition(",")
    data = unquote_to_bytes(text)
    try:
        data = base64.b64decode(data + b"==") if kind.endswith(";base64") else data
    except binascii.Error:
        raise tally.fault("has a damaged image in it", "Export it again.") from None
    if "svg" in kind:
        return EmbeddedImage(f"{beside.stem}.svg", data)
    if data.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF")):
        return EmbeddedImage(f"{beside.name} (an image in it)", data)
    tally.notice("has an image that is not a PNG, JPEG, WebP or SVG, which is left out", "Embed it as one of those.")
    return None
