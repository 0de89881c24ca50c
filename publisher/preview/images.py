"""Draws a PDF of one page as a picture."""

import io

from publisher.export.pdf.rasterizer import PDFIUM_LOCK, render_page

NARROWEST, WIDEST = 200, 2400  # pixels


class Renderer:
    def __init__(self) -> None:
        self._closed = False

    def draw(self, pdf: bytes, width: int) -> bytes | None:
        """A BMP file, or None once closed."""
        with PDFIUM_LOCK:
            if self._closed:
                return None
            image = render_page(pdf, 0, width)
        file = io.BytesIO()
        image.save(file, "BMP")  # it never leaves this computer, and a PNG would triple the time
        return file.getvalue()

    def close(self) -> None:
        """Waits for the page in hand, because pdfium unloads itself when Python exits."""
        with PDFIUM_LOCK:
            self._closed = True
