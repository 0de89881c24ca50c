"""Renders a page of one of our own PDFs as pixels, with PDFium."""

import threading
from contextlib import closing

import pypdfium2
from PIL.Image import Image

PDFIUM_LOCK = threading.RLock()  # PDFium is not thread-safe, even across documents


def render_page(pdf: bytes, index: int, width: int, is_transparent: bool = False) -> Image:
    """Returns the page at `index` as an image `width` pixels wide, on a white or a transparent background."""
    background = (255, 255, 255, 0 if is_transparent else 255)
    # All are closed here, or the collector would free them on some other thread.
    with (
        PDFIUM_LOCK,
        closing(pypdfium2.PdfDocument(pdf)) as document,
        closing(document[index]) as page,
        closing(page.render(scale=width / page.get_width(), rev_byteorder=True, fill_color=background)) as bitmap,
    ):
        image: Image = bitmap.to_pil().copy()
    return image
