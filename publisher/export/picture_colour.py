"""Finds the colour that a cover's picture has round its edge, for the rest of the cover to match."""

import io

from publisher.document.prose import Cover
from publisher.errors import Fault
from publisher.layout.frame import Colour
from publisher.media.assets import Picture
from publisher.media.raster import decode

_SIDE = 48  # pixels in the copy that is looked at
_EDGE = 4  # of those pixels


def cover_art_colour(cover: Cover) -> Colour | None:
    """Returns the colour round the edge of the front's picture, if it has one and the author has named no colour."""
    if cover.figure is None or cover.colour is not None:
        return None
    try:
        return _edge_colour(cover.figure.picture)
    except Fault as fault:
        raise fault.at(cover.figure.picture.place) from None


def _edge_colour(picture: Picture) -> Colour:
    """Returns the median colour near the edge of a picture, as it looks on white paper."""
    from PIL import Image, ImageStat

    if picture.is_vector:
        from publisher.export.pdf.pictures import render_pdf_picture

        image = render_pdf_picture(picture, _SIDE).convert("RGB")
    else:
        pixels = decode(picture.source, _SIDE)
        mode, sides = "L" if pixels.is_grey else "RGB", (pixels.width, pixels.height)
        ink = Image.open(io.BytesIO(pixels.data)) if pixels.is_jpeg else Image.frombytes(mode, sides, pixels.data)
        image = Image.new("RGB", sides, "white")
        image.paste(ink, mask=Image.frombytes("L", sides, pixels.alpha) if pixels.alpha else None)
    edge = Image.new("L", (_SIDE, _SIDE), "white")
    edge.paste("black", (_EDGE, _EDGE, _SIDE - _EDGE, _SIDE - _EDGE))
    red, green, blue = ImageStat.Stat(image.resize(edge.size), edge).median
    return round(red / 255, 3), round(green / 255, 3), round(blue / 255, 3)
