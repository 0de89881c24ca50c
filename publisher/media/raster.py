"""A picture's size and pixels, as a browser would show it. Pillow is imported only when pixels are wanted."""

import io
import struct
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from publisher import limits
from publisher.errors import Fault, quote
from publisher.media.raster_formats import Header, Still, colour_profile, first_frame, read_header

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, struct.error)
LINKS = "has links, which are left out", "Remove them, and link from the text beside it."
_JPEG_QUALITY = 90
_FAINTEST_COLOUR = 40  # a saturation, out of 255


class Pixels(NamedTuple):
    """`data` is a JPEG file, or else rows of 8-bit sRGB or grey. `alpha` is 8-bit rows, or None if all is opaque."""

    width: int
    height: int
    is_grey: bool
    is_jpeg: bool
    data: bytes
    alpha: bytes | None
    has_lost_colour: bool = False


class Notice(NamedTuple):
    """Something in a picture that is left out or changed."""

    message: str
    cure: str


class Embedded(NamedTuple):
    """A picture's file that lies inside another."""

    name: str
    data: bytes

    def open(self, mode: Literal["rb"]) -> io.BytesIO:
        return io.BytesIO(self.data)


Source = Path | Embedded


def measure(path: Source) -> tuple[int, int]:
    """The upright width and height, from the header alone."""
    try:
        with path.open("rb") as file:
            header = read_header(file)
    except _UNREADABLE:
        raise Fault(f"{quote(path.name)} is not a readable PNG, JPEG or WebP.", "Export it again.") from None
    _check_size(path, header)
    return (header.height, header.width) if header.orientation >= 5 else (header.width, header.height)


def decode(path: Source, longest_side: int = 3000, is_grey: bool = False) -> Pixels:
    """Upright, in sRGB and with no metadata. A photograph comes as a JPEG, and anything lossless stays so."""
    try:
        with path.open("rb") as file:
            header = read_header(file)
            _check_size(path, header)
            frame = first_frame(file, header)
        image = _upright(_scaled(frame, header, longest_side), header.orientation)
    except _UNREADABLE:
        raise Fault(f"{quote(path.name)} is damaged.", "Export it again.") from None
    alpha = None
    if image.mode in ("LA", "RGBA"):
        if image.getchannel("A").getextrema() != (255, 255):
            alpha = image.getchannel("A").tobytes()
        image = image.convert(image.mode.removesuffix("A"))
    image = _in_srgb(image, header)
    has_lost_colour = is_grey and image.mode != "L" and _has_colour(image)
    image = image.convert("L") if is_grey else image
    data = _as_jpeg(image) if header.is_photo else image.tobytes()
    return Pixels(image.width, image.height, image.mode == "L", header.is_photo, data, alpha, has_lost_colour)


def _has_colour(image: "Image") -> bool:
    saturations = image.reduce(8).convert("HSV").getchannel("S").histogram()
    return any(saturations[_FAINTEST_COLOUR:])


def _check_size(path: Source, header: Header) -> None:
    if header.width * header.height > limits.PICTURE_PIXELS:
        raise Fault(f"{quote(path.name)} is over {limits.PICTURE_PIXELS // 10**6} megapixels.", "Scale it down.")


def _open(frame: Still, header: Header) -> "ImageFile":
    """Not by `Image.open`, which goes by Pillow's own limit and loads every plugin to find WebP's."""
    from PIL import JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    file = io.BytesIO(frame.data)
    if header.format == "PNG":
        return PngImagePlugin.PngImageFile(file)
    return JpegImagePlugin.JpegImageFile(file) if header.format == "JPEG" else WebPImagePlugin.WebPImageFile(file)


def _scaled(frame: Still, header: Header, longest_side: int) -> "Image":
    """In mode L, LA, RGB, RGBA or CMYK."""
    from PIL.Image import Resampling

    scale = min(longest_side / max(header.width, header.height), 1)
    size = max(round(header.width * scale), 1), max(round(header.height * scale), 1)
    image: Image
    if header.format == "PNG":
        image = _png(frame, header)
    else:
        image = _open(frame, header)
        image.draft(None, (2 * size[0], 2 * size[1]))  # a JPEG decodes faster at a fraction of its size
    return image.resize(size, Resampling.LANCZOS, reducing_gap=3)


def _png(frame: Still, header: Header) -> "Image":
    from PIL import Image

    image: Image.Image = _open(frame, header)
    mode = "L" if header.is_grey else "RGB"
    if header.is_grey and header.depth == 16 and not image.has_transparency_data:
        image = Image.frombytes("L", image.size, image.tobytes("raw", "I;16B")[::2])  # `convert` would clip it
    image = image.convert(f"{mode}A" if image.has_transparency_data else mode)
    if header.clear_colour:
        image.putalpha(_clear_colour_mask(image, frame, header))
    if image.size == (header.width, header.height):
        return image
    canvas = Image.new(f"{mode}A", (header.width, header.height))
    canvas.paste(image, (frame.left, frame.top))
    return canvas


def _clear_colour_mask(image: "Image", frame: Still, header: Header) -> "Image":
    """Pillow matches the transparent colour rightly only at 8 bits."""
    from PIL import ImageChops

    bands = list(image.split())
    if header.depth == 16:
        bands += _low_bytes(frame, header).split()
        levels = [level >> 8 for level in header.clear_colour] + [level & 0xFF for level in header.clear_colour]
    else:
        most = 2**header.depth - 1
        levels = [(level & most) * 255 // most for level in header.clear_colour]
    masks = [
        band.point([0 if value == level else 255 for value in range(256)])
        for band, level in zip(bands, levels, strict=True)
    ]
    return reduce(ImageChops.lighter, masks)


def _low_bytes(frame: Still, header: Header) -> "Image":
    """The half of each 16-bit sample that is otherwise dropped."""
    from PIL import Image

    image = _open(frame, header)
    if header.is_grey:
        return Image.frombytes("L", image.size, image.tobytes("raw", "I;16B")[1::2])
    # Pillow keeps only the high byte of a colour, so it is told that the bytes lie the other way round.
    image.tile = [tile._replace(args="RGB;16L") for tile in image.tile]
    return image


def _upright(image: "Image", orientation: int) -> "Image":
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


def _in_srgb(image: "Image", header: Header) -> "Image":
    """Like a browser, this ignores a profile that is broken or is for another kind of picture."""
    if (profile := colour_profile(header)) and (converted := _by_profile(image, profile)):
        return converted
    if header.gamma and abs(header.gamma * 2.2 - 1) > 0.05:  # anything nearer is meant as sRGB
        lights = [(level / 255) ** (1 / header.gamma) for level in range(256)]
        levels = [12.92 * light if light < 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055 for light in lights]
        return image.point([round(255 * level) for level in levels] * len(image.getbands()))
    return image.convert("RGB") if image.mode == "CMYK" else image


def _by_profile(image: "Image", profile: bytes) -> "Image | None":
    from PIL import Image, ImageCms

    is_grey = image.mode == "L"
    # Grey has so few levels that each can be worked out exactly. The fast way is coarse in the shadows.
    source = Image.frombytes("L", (256, 1), bytes(range(256))) if is_grey else image
    if is_grey and profile[16:20] == b"RGB ":  # left from before the picture was made grey
        source = source.convert("RGB")
    flags = ImageCms.Flags.NOOPTIMIZE if is_grey else ImageCms.Flags.NONE
    try:
        srgb = ImageCms.createProfile("sRGB")
        converted = ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode="RGB", flags=flags)
    except ImageCms.PyCMSError:
        return None
    assert converted
    return image.point(list(converted.getchannel("G").tobytes())) if is_grey else converted


def _as_jpeg(image: "Image") -> bytes:
    image.info = {}  # Pillow would write some of it out again
    image.save(file := io.BytesIO(), "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()
