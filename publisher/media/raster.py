"""Measures and decodes PNG, JPEG and WebP pictures with Pillow, to look as they would in a browser.

Pillow is imported inside functions, so that a game with no such pictures never waits for it.
"""

import io
import re
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from publisher import limits
from publisher.errors import Fault, quote
from publisher.media.colour_profiles import to_srgb

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

_FORMATS = ("PNG", "JPEG", "WEBP")
_PILLOW_ERRORS = (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError, struct.error)
_PILLOW_SETTINGS_LOCK = threading.RLock()
_JPEG_QUALITY = 90
_FAINTEST_SATURATION = 40  # out of 255; anything less passes for grey
_EXIF_ORIENTATION = 0x0112
_LOSSY_WEBP_FRAME = re.compile(rb"VP8 .{7}\x9d\x01\x2a", re.DOTALL)  # Pillow does not say whether a WebP is lossy


class DecodedImage(NamedTuple):
    """A picture's pixels, turned upright and converted to sRGB or grey, without its file's metadata."""

    width: int
    height: int
    is_grey: bool
    is_jpeg: bool
    data: bytes  # a JPEG file, or else rows of 8-bit samples
    alpha: bytes | None  # rows of 8-bit samples, or None if the image is opaque
    has_lost_colour: bool = False  # it was in colour, and was asked for in grey


class EmbeddedImage(NamedTuple):
    """An embedded image is a picture's file that lies inside another file. It can be read like a `Path`."""

    name: str
    data: bytes

    def open(self, mode: str) -> io.BytesIO:
        return io.BytesIO(self.data)

    def read_bytes(self) -> bytes:
        return self.data


ImageSource = Path | EmbeddedImage


def measure(source: ImageSource) -> tuple[int, int]:
    """Returns a picture's width and height once it is upright, without decoding its pixels."""
    try:
        with _open_image(source) as image:
            return (image.height, image.width) if _orientation(image) >= 5 else image.size
    except _PILLOW_ERRORS:
        raise Fault(f"{quote(source.name)} is not a readable PNG, JPEG or WebP.", "Export it again.") from None


def decode(source: ImageSource, longest_side: int = 3000, is_grey: bool = False) -> DecodedImage:
    """Decodes a picture, scaled down to fit `longest_side`. A lossy one comes as a JPEG, and a lossless one as rows."""
    try:
        with _open_image(source) as file:
            file.verify()  # decoding alone ignores the checksums of a PNG's pixels
        with _open_image(source) as file:
            # These are read first, because loading adds metadata from after the pixels, which browsers ignore.
            metadata, orientation = dict(file.info), _orientation(file)
            is_lossy = _is_lossy(file, source)
            image = _turn_upright(_load_scaled(file, source, longest_side), orientation)
    except _PILLOW_ERRORS:
        raise Fault(f"{quote(source.name)} is damaged.", "Export it again.") from None
    alpha = None
    if image.mode in ("LA", "RGBA"):
        if image.getchannel("A").getextrema() != (255, 255):
            alpha = image.getchannel("A").tobytes()
        image = image.convert(image.mode.removesuffix("A"))
    image = to_srgb(image, metadata)
    has_lost_colour = is_grey and image.mode != "L" and _has_colour(image)
    image = image.convert("L") if is_grey else image
    data = _encode_jpeg(image) if is_lossy else image.tobytes()
    return DecodedImage(image.width, image.height, image.mode == "L", is_lossy, data, alpha, has_lost_colour)


@contextmanager
def _open_image(source: ImageSource) -> Iterator["ImageFile"]:
    """Opens a picture without decoding it, and refuses one with too many pixels."""
    # With WebP's plugin imported, Pillow does not import all of its plugins to find it.
    from PIL import Image, WebPImagePlugin  # noqa: F401

    too_large = Fault(f"{quote(source.name)} is over {limits.PICTURE_PIXELS // 10**6} megapixels.", "Scale it down.")
    try:
        with _tolerating_odd_metadata(), source.open("rb") as file, Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None


@contextmanager
def _tolerating_odd_metadata() -> Iterator[None]:
    """Stops Pillow from printing warnings, and from refusing a PNG for a profile or a comment of over 1 MB.

    Both settings belong to the whole process, so only one thread changes them at a time, and it puts them back.
    """
    from PIL import PngImagePlugin

    with _PILLOW_SETTINGS_LOCK, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        usual_limit, PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_CHUNK, limits.PICTURE_BYTES
        try:
            yield
        finally:
            PngImagePlugin.MAX_TEXT_CHUNK = usual_limit


def _orientation(image: "ImageFile") -> int:
    """Returns a picture's EXIF orientation: 1 is upright, and 5 to 8 lie on their side. Broken EXIF gives 1."""
    from PIL.Image import Exif

    # `getexif` would decode a whole PNG, and would also heed XMP, which browsers do not.
    with suppress(*_PILLOW_ERRORS):
        exif = Exif()
        exif.load(image.info.get("exif", b""))
        if exif.get(_EXIF_ORIENTATION) in range(1, 9):
            return int(exif[_EXIF_ORIENTATION])
    return 1


def _is_lossy(image: "ImageFile", source: ImageSource) -> bool:
    if image.format == "WEBP":
        return bool(_LOSSY_WEBP_FRAME.search(source.read_bytes()))
    return image.format != "PNG"


def _load_scaled(file: "ImageFile", source: ImageSource, longest_side: int) -> "Image":
    """Returns a picture's first frame, no larger than `longest_side`, in mode L, LA, RGB, RGBA or CMYK."""
    from PIL.Image import Resampling

    scale = min(longest_side / max(file.size), 1)
    width, height = max(round(file.width * scale), 1), max(round(file.height * scale), 1)
    file.draft(None, (2 * width, 2 * height))  # a JPEG decodes faster at a fraction of its size
    image = _load_png(file, source) if file.format == "PNG" else file
    return image.resize((width, height), Resampling.LANCZOS, reducing_gap=3)


def _load_png(png: "ImageFile", source: ImageSource) -> "Image":
    """Returns a PNG's first frame in mode L, LA, RGB or RGBA."""
    from PIL import Image

    if png.info.get("default_image"):  # a still for programs that cannot animate, which is not one of the frames
        png.paste(0, (0, 0, *png.size))  # or it would show through the first frame
        png.seek(1)
    raw_mode = _raw_mode(png)
    mode = "L" if raw_mode.startswith(("1", "L", "I")) else "RGB"
    transparent_colour = None if png.mode == "P" else png.info.pop("transparency", None)
    image: Image.Image = png
    if raw_mode == "I;16B":  # `convert` would clip 16-bit grey, where it should scale it
        image = Image.frombytes("L", png.size, png.tobytes("raw", raw_mode)[::2])
    image = image.convert(f"{mode}A" if image.has_transparency_data else mode)
    if transparent_colour is not None:
        image.putalpha(_colour_key_mask(image, transparent_colour, raw_mode, source))
    return image


def _raw_mode(png: "ImageFile") -> str:
    """Returns Pillow's name for how a PNG stores its samples, such as `RGB;16B`, before the PNG is loaded."""
    arguments = png.tile[0].args
    return str(arguments[0] if isinstance(arguments, tuple) else arguments)


def _colour_key_mask(image: "Image", colour: int | tuple[int, ...], raw_mode: str, source: ImageSource) -> "Image":
    """Returns the alpha of a PNG in which one colour is transparent. Pillow matches that rightly only at 8 bits."""
    from PIL import ImageChops

    bands, levels = list(image.split()), list(colour) if isinstance(colour, tuple) else [colour]
    if raw_mode.endswith(";16B"):
        bands += _low_bytes(source).split()
        levels = [level >> 8 for level in levels] + [level & 0xFF for level in levels]
    else:
        white = {"1": 1, "L;2": 3, "L;4": 15}.get(raw_mode, 255)
        levels = [(level & white) * 255 // white for level in levels]
    masks = [
        band.point([0 if value == level else 255 for value in range(256)])
        for band, level in zip(bands, levels, strict=True)
    ]
    return reduce(ImageChops.lighter, masks)


def _low_bytes(source: ImageSource) -> "Image":
    """Returns the low byte of each sample of a 16-bit PNG, which is otherwise dropped."""
    from PIL import Image

    with _open_image(source) as png:
        if png.mode != "RGB":
            return Image.frombytes("L", png.size, png.tobytes("raw", "I;16B")[1::2])
        # Pillow keeps only the high byte of a colour, so it is told that the bytes lie the other way round.
        [tile] = png.tile
        png.tile = [tile._replace(args=("RGB;16L", *tile.args[1:]) if isinstance(tile.args, tuple) else "RGB;16L")]
        return png.copy()


def _turn_upright(image: "Image", orientation: int) -> "Image":
    from PIL.Image import Transpose

    turns = {
        2: Transpose.FLIP_LEFT_RIGHT,
        3: Transpose.ROTATE_180,
        4: Transpose.FLIP_TOP_BOTTOM,
        5: Transpose.TRANSPOSE,
        6: Transpose.ROTATE_270,
        7: Transpose.TRANSVERSE,
        8: Transpose.ROTATE_90,
    }
    return image.transpose(turns[orientation]) if orientation in turns else image


def _has_colour(image: "Image") -> bool:
    saturations = image.reduce(8).convert("HSV").getchannel("S").histogram()
    return any(saturations[_FAINTEST_SATURATION:])


def _encode_jpeg(image: "Image") -> bytes:
    image.info = {}  # Pillow would write some of the metadata out again
    image.save(file := io.BytesIO(), "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()
