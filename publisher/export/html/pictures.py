"""Pictures for a screen: each is stored once, at a size that a screen can use."""

import base64
import io
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from publisher.errors import Fault, Problem
from publisher.export.html.markup import element, together
from publisher.export.html.svg import SvgWriter, number
from publisher.export.pixel_limit import check_pixel_total
from publisher.media.assets import Picture
from publisher.media.drawing import Image as Inset
from publisher.media.raster import ImageSource, decode

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 1600  # pixels
_WORTH_A_JPEG = 200_000  # bytes, of a PNG
_QUALITY = 85
_INK_OR_PAPER = 0.85  # of the pixels of line art
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


class Raster(NamedTuple):
    ending: str  # png or jpeg
    data: bytes


class Stored(NamedTuple):
    name: str
    box: str  # its view box
    content: str | Raster  # a drawing's SVG, or pixels
    is_line_art: bool  # black on white, which can be white on black

    @property
    def file(self) -> str:
        return f"{self.name}.{self.content.ending if isinstance(self.content, Raster) else 'svg'}"

    @property
    def data(self) -> bytes:
        if isinstance(self.content, Raster):
            return self.content.data
        _, _, width, height = self.box.split()
        return (
            f'<svg {_NAMESPACES} viewBox="{self.box}" width="{width}" height="{height}">{self.content}</svg>'.encode()
        )


def data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def raster_of(image: "Image") -> Raster:
    """A PNG, unless that is large and a JPEG would be much smaller."""
    png, jpeg = io.BytesIO(), io.BytesIO()
    image.save(png, "PNG")
    if image.mode in ("L", "RGB") and png.tell() > _WORTH_A_JPEG:
        image.save(jpeg, "JPEG", quality=_QUALITY)
        if jpeg.tell() < png.tell() / 2:
            return Raster("jpeg", jpeg.getvalue())
    return Raster("png", png.getvalue())


def _is_line_art(image: "Image") -> bool:
    from PIL import Image, ImageStat

    small = image.convert("RGBA").resize((200, 200), Image.Resampling.NEAREST)
    flat = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB")
    levels = flat.convert("L").histogram()
    ink, paper = sum(levels[:64]), sum(levels[224:])
    colour = max(ImageStat.Stat(flat.convert("YCbCr")).stddev[1:])
    return colour < 2 and paper > ink and ink + paper > _INK_OR_PAPER * sum(levels)


class PictureStore:
    """With `class_for`, the pictures lie in the page itself; without, each is a file beside it.

    `draw_page` gives the pixels of a page of a PDF.
    """

    def __init__(self, draw_page: Callable[[Picture], "Image"], class_for: Callable[[str], str] | None = None) -> None:
        self.draw_page, self.class_for = draw_page, class_for
        self.stored: dict[object, Stored] = {}
        self.warnings: list[Problem] = []
        self.descriptions: set[str] = set()
        self._pixels = 0.0
        self._insets: dict[ImageSource, str] = {}

    def show(self, picture: Picture, description: str, kind: str) -> Markup:
        """One with no description is decoration."""
        if picture.key not in self.stored:
            try:
                self.stored[picture.key] = self._store(picture, f"picture_{len(self.stored) + 1}")
            except Fault as fault:
                raise fault.at(picture.place) from None
            self.warnings += [Problem(picture.place, *notice) for notice in picture.content.notices]
        stored = self.stored[picture.key]
        self.descriptions.add(description)
        kind = f"art {'line-art' if stored.is_line_art else 'on-paper'} {kind}"
        if self.class_for is None:
            return element("img", kind, src=stored.file, alt=description)
        told = {"role": "img", "aria_label": description} if description else {"aria_hidden": "true"}
        return element("svg", kind, element("use", href=f"#{stored.name}"), viewBox=stored.box, **told)

    def symbols(self) -> Markup:
        """What the pictures in a page refer to."""
        return together(
            element("symbol", "", _inside(one), id=one.name, viewBox=one.box) for one in self.stored.values()
        )

    def _store(self, picture: Picture, name: str) -> Stored:
        box = f"0 0 {number(picture.width)} {number(picture.height)}"
        if drawing := picture.content.drawing:
            writer = SvgWriter(name, self._inset, self._styled)
            return Stored(name, box, writer.write(drawing), writer.is_line_art)
        if page := picture.content.page:
            self._spend(page.pixels + LONGEST_SIDE**2)
            image = self.draw_page(picture)
            return Stored(name, box, raster_of(image), _is_line_art(image))
        raster, image = self._decoded(picture.path, picture.width * picture.height)
        return Stored(name, box, raster, _is_line_art(image))

    def _styled(self, declarations: str) -> str:
        return f' class="{self.class_for(declarations)}"' if self.class_for else f' style="{declarations}"'

    def _inset(self, inset: Inset) -> str:
        if inset.source not in self._insets:
            raster, _ = self._decoded(inset.source, inset.width * inset.height)
            self._insets[inset.source] = data_address(f"image/{raster.ending}", raster.data)
        return self._insets[inset.source]

    def _spend(self, pixels: float) -> None:
        self._pixels += pixels
        check_pixel_total(self._pixels)

    def _decoded(self, source: ImageSource, size: float) -> tuple[Raster, "Image"]:
        from PIL import Image

        self._spend(size)
        pixels = decode(source, LONGEST_SIDE)
        mode, sides = "L" if pixels.is_grey else "RGB", (pixels.width, pixels.height)
        image = Image.open(io.BytesIO(pixels.data)) if pixels.is_jpeg else Image.frombytes(mode, sides, pixels.data)
        if pixels.alpha:
            image = image.convert(f"{mode}A")
            image.putalpha(Image.frombytes("L", sides, pixels.alpha))
        return Raster("jpeg", pixels.data) if pixels.is_jpeg and not pixels.alpha else raster_of(image), image


def _inside(stored: Stored) -> Markup:
    if isinstance(raster := stored.content, Raster):
        _, _, width, height = stored.box.split()
        address = data_address(f"image/{raster.ending}", raster.data)
        return element("image", href=address, width=width, height=height, preserveAspectRatio="none")
    return Markup(raster)
