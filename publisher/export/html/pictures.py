"""Stores each picture of a web page or an e-book once, at a size that a screen can use."""

import base64
import io
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from publisher.errors import Fault, Problem
from publisher.export.html.markup import element, join_markup
from publisher.export.html.svg import SvgWriter, number
from publisher.export.pixel_limit import PixelCounter
from publisher.media.assets import Picture
from publisher.media.raster import ImageSource, decode

if TYPE_CHECKING:
    from PIL.Image import Image

_LONGEST_SIDE = 1600  # pixels
_MAX_PNG_BYTES = 200_000  # beyond this, a JPEG is tried
_JPEG_QUALITY = 85
_MIN_BLACK_OR_WHITE = 0.85  # as a share of the pixels of line art
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


class RasterFile(NamedTuple):
    """A raster file is a finished PNG or JPEG."""

    suffix: str  # png or jpeg
    data: bytes

    @property
    def address(self) -> str:
        return data_address(f"image/{self.suffix}", self.data)


class StoredPicture(NamedTuple):
    """A stored picture can be written into a page as a symbol, or beside it as a file."""

    name: str
    view_box: str
    content: str | RasterFile  # a drawing's SVG, or pixels
    is_line_art: bool  # black on white, which dark mode inverts

    @property
    def file(self) -> str:
        return f"{self.name}.{self.content.suffix if isinstance(self.content, RasterFile) else 'svg'}"

    @property
    def data(self) -> bytes:
        if isinstance(self.content, RasterFile):
            return self.content.data
        _, _, width, height = self.view_box.split()
        attributes = f'{_NAMESPACES} viewBox="{self.view_box}" width="{width}" height="{height}"'
        return f"<svg {attributes}>{self.content}</svg>".encode()


def data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def encode_raster(image: "Image") -> RasterFile:
    """Returns an image as a PNG, unless that is large and a JPEG would be much smaller."""
    png, jpeg = io.BytesIO(), io.BytesIO()
    image.save(png, "PNG")
    if image.mode in ("L", "RGB") and png.tell() > _MAX_PNG_BYTES:
        image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
        if jpeg.tell() < png.tell() / 2:
            return RasterFile("jpeg", jpeg.getvalue())
    return RasterFile("png", png.getvalue())


def _is_line_art(image: "Image") -> bool:
    from PIL import Image, ImageStat

    small = image.convert("RGBA").resize((200, 200), Image.Resampling.NEAREST)
    flat = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB")
    levels = flat.convert("L").histogram()
    ink, paper = sum(levels[:64]), sum(levels[224:])
    colour = max(ImageStat.Stat(flat.convert("YCbCr")).stddev[1:])
    return colour < 2 and paper > ink and ink + paper > _MIN_BLACK_OR_WHITE * sum(levels)


class PictureStore:
    """The store puts pictures in the page itself if it is given `class_for`, and otherwise in files beside it."""

    def __init__(self, class_for: Callable[[str], str] | None = None) -> None:
        self.class_for = class_for
        self.stored: dict[object, StoredPicture] = {}
        self.warnings: list[Problem] = []
        self.descriptions: set[str] = set()
        self._pixels = PixelCounter()
        self._image_address = cache(lambda source, pixel_count: self._decode(source, pixel_count)[0].address)

    def show(self, picture: Picture, description: str, css_class: str) -> Markup:
        """Returns the element that shows a picture. One with no description is marked as decoration."""
        if picture.key not in self.stored:
            self.stored[picture.key] = self._read(picture, f"picture_{len(self.stored) + 1}")
        stored = self.stored[picture.key]
        self.descriptions.add(description)
        css_class = f"art {'line-art' if stored.is_line_art else 'on-paper'} {css_class}"
        if self.class_for is None:
            return element("img", css_class, src=stored.file, alt=description)
        accessibility = {"role": "img", "aria_label": description} if description else {"aria_hidden": "true"}
        return element(
            "svg", css_class, element("use", href=f"#{stored.name}"), viewBox=stored.view_box, **accessibility
        )

    def address(self, picture: Picture) -> str:
        """Returns a picture as a `data:` address, for a style sheet."""
        files = PictureStore()  # a drawing in a file of its own cannot use the page's classes
        stored = files._read(picture, "picture")
        self.warnings += files.warnings
        content = stored.content
        return content.address if isinstance(content, RasterFile) else data_address("image/svg+xml", stored.data)

    def symbols(self) -> Markup:
        """Returns the SVG symbols that the pictures in a page refer to."""
        return join_markup(
            element("symbol", "", _symbol_content(stored), id=stored.name, viewBox=stored.view_box)
            for stored in self.stored.values()
        )

    def _read(self, picture: Picture, name: str) -> StoredPicture:
        try:
            stored = self._store(picture, name)
        except Fault as fault:
            raise fault.at(picture.place) from None
        self.warnings += picture.warnings
        return stored

    def _store(self, picture: Picture, name: str) -> StoredPicture:
        view_box = f"0 0 {number(picture.width)} {number(picture.height)}"
        if drawing := picture.content.drawing:
            writer = SvgWriter(name, self._image_address, self._style_attribute)
            return StoredPicture(name, view_box, writer.write(drawing), writer.is_line_art)
        if page := picture.content.page:
            from publisher.export.pdf.pictures import render_pdf_picture

            self._pixels.add(page.pixels + _LONGEST_SIDE**2)
            image = render_pdf_picture(picture, _LONGEST_SIDE)
            raster = encode_raster(image)
        else:
            raster, image = self._decode(picture.source, picture.width * picture.height)
        return StoredPicture(name, view_box, raster, _is_line_art(image))

    def _style_attribute(self, declarations: str) -> str:
        return f' class="{self.class_for(declarations)}"' if self.class_for else f' style="{declarations}"'

    def _decode(self, source: ImageSource, pixel_count: float) -> tuple[RasterFile, "Image"]:
        from PIL import Image

        self._pixels.add(pixel_count)
        pixels = decode(source, _LONGEST_SIDE)
        mode, sides = "L" if pixels.is_grey else "RGB", (pixels.width, pixels.height)
        image = Image.open(io.BytesIO(pixels.data)) if pixels.is_jpeg else Image.frombytes(mode, sides, pixels.data)
        if pixels.alpha:
            image = image.convert(f"{mode}A")
            image.putalpha(Image.frombytes("L", sides, pixels.alpha))
        return RasterFile("jpeg", pixels.data) if pixels.is_jpeg and not pixels.alpha else encode_raster(image), image


def _symbol_content(stored: StoredPicture) -> Markup:
    if isinstance(raster := stored.content, RasterFile):
        _, _, width, height = stored.view_box.split()
        return element("image", href=raster.address, width=width, height=height, preserveAspectRatio="none")
    return Markup(raster)
