"""Embeds a picture, upright and at no more pixels than a printer can use."""

import io
from typing import Any

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc

from publisher import limits
from publisher.content.assets import Picture
from publisher.errors import Fault, quote

_LONGEST_SIDE = 3000


def embed(pdf: Any, picture: Picture, number: int) -> str:
    """Returns the reference to it."""
    pdf.picture_pixels = getattr(pdf, "picture_pixels", 0) + picture.width * picture.height
    if pdf.picture_pixels > limits.ALL_PICTURE_PIXELS:
        message = f"The pictures come to more than {limits.ALL_PICTURE_PIXELS // 10**6} megapixels."
        raise Fault(message, "Scale some down.").at(picture.place)
    try:
        source = _prepared(picture)
    except (OSError, ValueError, SyntaxError):
        raise Fault(f"{quote(picture.path.name)} is damaged.", "Export it again.").at(picture.place) from None
    image = pdfdoc.PDFImageXObject(f"picture{number}", ImageReader(source))
    return pdf.Reference(image).format(pdf).decode()  # type: ignore[no-any-return]


def _prepared(picture: Picture) -> Image.Image | io.BytesIO:
    with Image.open(picture.path, formats=("PNG", "JPEG")) as original:
        is_photo = original.format != "PNG"
        image = ImageOps.exif_transpose(original) if is_photo else original.copy()
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        image = image.point(lambda level: level / 256)
    flat = Image.new("L" if image.mode in ("1", "L", "LA", "I", "I;16") else "RGB", image.size, "white")
    if image.has_transparency_data:
        image = image.convert("RGBA")
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    flat.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    if not is_photo:
        return flat
    flat.save(compressed := io.BytesIO(), "JPEG", quality=90)
    compressed.seek(0)
    return compressed
