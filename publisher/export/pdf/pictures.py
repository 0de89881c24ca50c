"""Embeds pictures in a PDF: vectors as vectors, and rasters with no more pixels than a printer can use."""

import io
import os
from functools import cache
from typing import TYPE_CHECKING

from publisher.errors import Fault
from publisher.export.pdf.objects import ObjectStore
from publisher.export.pixel_limit import PixelCounter
from publisher.media.assets import Inks, Picture
from publisher.media.raster import EmbeddedImage, ImageSource, decode
from publisher.media.rgb import blend

if TYPE_CHECKING:
    from PIL.Image import Image

    from publisher.media.pdf_page.page import PdfPage

_PAGE_PIXELS = 4200  # on its longer side: over 350 to the inch on A4
_SAMPLE_PIXELS = 300  # likewise, which is enough to tell line art by


class PictureWriter:
    """The picture writer stores each image of one file once, in grey if the file is grey."""

    def __init__(self, objects: ObjectStore, is_grey: bool = False, is_for_a_shop: bool = False) -> None:
        self.objects, self.is_grey, self._pixels = objects, is_grey, PixelCounter()
        self.longest_side = 6000 if is_for_a_shop else 3000
        self.has_lost_colour = False
        self._images: dict[tuple[str | bytes, Inks | None], int] = {}
        # Equal objects are stored once, so that pages from one PDF share its fonts.
        self._add_once, self._add_stream_once = cache(objects.add), cache(objects.add_stream)

    def write(self, picture: Picture) -> int:
        """Writes a picture as an XObject that fills the unit square, and returns the number of its object."""
        try:
            inks = picture.inks if picture.inks and _is_black_line_art(picture) else None
            if picture.content.page and (self.is_grey or inks):
                # A page's colours may be in any space and in any of its objects, so they are changed as pixels.
                png = io.BytesIO()
                render_pdf_picture(picture, _PAGE_PIXELS, is_transparent=True).save(png, "PNG", compress_level=1)
                return self._image_object(EmbeddedImage(picture.path.name, png.getvalue()), _PAGE_PIXELS**2, inks)
            if picture.content.page:
                return self._write_page(picture.content.page)
            if picture.content.drawing:
                from publisher.export.pdf.drawings import DrawingWriter

                writer = DrawingWriter(self.objects, self._image_object, self.is_grey, inks)
                form = writer.write(picture.content.drawing)
                self.has_lost_colour |= writer.has_lost_colour
                return form
            return self._image_object(picture.source, int(picture.width * picture.height), inks)
        except Fault as fault:
            raise fault.at(picture.place) from None

    def _image_object(self, source: ImageSource, pixel_count: int, inks: Inks | None) -> int:
        key = source.data if isinstance(source, EmbeddedImage) else os.path.realpath(source), inks
        if key not in self._images:
            self._pixels.add(pixel_count)
            self._images[key] = self._write_image(source, inks)
        return self._images[key]

    def _write_image(self, source: ImageSource, inks: Inks | None) -> int:
        pixels = decode(source, self.longest_side, self.is_grey or inks is not None)
        self.has_lost_colour |= pixels.has_lost_colour and self.is_grey
        image = f"/Subtype/Image/Width {pixels.width}/Height {pixels.height}/BitsPerComponent 8/ColorSpace"
        entries = f"{image}/{'DeviceGray' if pixels.is_grey else 'DeviceRGB'}"
        if inks:  # each level of grey becomes an index into the colours between the inks
            space, parts = ("DeviceGray", 1) if self.is_grey else ("DeviceRGB", 3)
            palette = bytes(round(255 * part) for level in range(256) for part in blend(*inks, level / 255)[:parts])
            entries = f"{image}[/Indexed/{space} 255<{palette.hex()}>]"
        if pixels.alpha:
            entries += f"/SMask {self.objects.add_stream(pixels.alpha, f'{image}/DeviceGray')} 0 R"
        if pixels.is_jpeg:
            return self.objects.add_stream(pixels.data, f"{entries}/Filter/DCTDecode", compress=False)
        return self.objects.add_stream(pixels.data, entries)

    def _write_page(self, page: "PdfPage") -> int:
        self._pixels.add(page.pixels)
        numbers: list[int] = []
        for syntax, data in page.objects:
            source = " ".join([part if isinstance(part, str) else f"{numbers[part]} 0 R" for part in syntax])
            if data is None:
                numbers.append(self._add_once(source))
            else:
                numbers.append(self._add_stream_once(data, source, compress=False))
        return numbers[-1]


def _is_black_line_art(picture: Picture) -> bool:
    from publisher.export.pdf.line_art import is_black_line_art

    return is_black_line_art(render_pdf_picture(picture.with_inks(None), _SAMPLE_PIXELS, is_transparent=True))


def render_pdf_picture(picture: Picture, longest_side: int, is_transparent: bool = False) -> "Image":
    """Renders a picture as pixels. It draws our own copy of a PDF's page, so nothing else in the file is opened."""
    from publisher.export.pdf.rasterizer import render_page

    scale = longest_side / max(picture.width, picture.height)
    width, height = (max(round(side * scale), 1) for side in (picture.width, picture.height))
    objects = ObjectStore()
    form = PictureWriter(objects).write(picture)
    tree = objects.add()
    contents = objects.add_stream(f"{width} 0 0 {height} 0 0 cm /X Do".encode())
    page = objects.add(
        f"<</Type/Page/Parent {tree} 0 R/MediaBox[0 0 {width} {height}]/Contents {contents} 0 R"
        f"/Resources<</XObject<</X {form} 0 R>>>>>>"
    )
    objects.put(tree, f"<</Type/Pages/Count 1/Kids[{page} 0 R]>>")
    pdf = objects.finish(objects.add(f"<</Type/Catalog/Pages {tree} 0 R>>"), objects.add("<<>>"))
    return render_page(pdf, 0, width, is_transparent)
