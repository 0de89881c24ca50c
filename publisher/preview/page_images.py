"""Draws a page as an image, for the preview's web page to show."""

import io

from publisher.export.pdf.rasterizer import PDFIUM_LOCK, render_page

NARROWEST_IMAGE, WIDEST_IMAGE = 200, 2400  # pixels


class PageRenderer:
    """Draws pages with PDFium for the server's threads, until the server stops."""

    def __init__(self) -> None:
        self._is_closed = False

    def render(self, pdf: bytes, width: int) -> bytes | None:
        """Returns a one-page PDF as a BMP file of this width, or None once the renderer is closed."""
        with PDFIUM_LOCK:
            if self._is_closed:
                return None
            image = render_page(pdf, 0, width)
        file = io.BytesIO()
        image.save(file, "BMP")  # it never leaves this computer, and a PNG would triple the time
        return file.getvalue()

    def close(self) -> None:
        """Waits for the page that is being drawn, because PDFium unloads itself when Python exits."""
        with PDFIUM_LOCK:
            self._is_closed = True
