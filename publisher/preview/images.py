"""Draws one page of a PDF as a picture."""

import io
import threading
from contextlib import closing

import pypdfium2

NARROWEST, WIDEST = 200, 2400  # pixels
_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents


class Renderer:
    def __init__(self) -> None:
        self._closed = False

    def png(self, pdf: bytes, index: int, width: int) -> bytes | None:
        """None once closed."""
        with _PDFIUM:
            if self._closed:
                return None
            # All are closed here, or the collector would free them on some other thread.
            with (
                closing(pypdfium2.PdfDocument(pdf)) as document,
                closing(document[index]) as page,
                closing(page.render(scale=width / page.get_width(), rev_byteorder=True)) as bitmap,
            ):
                image = bitmap.to_pil().copy()
        image.save(png := io.BytesIO(), "PNG", compress_level=0)  # it never leaves this computer, so time beats size
        return png.getvalue()

    def close(self) -> None:
        """Waits for the page in hand, because pdfium unloads itself when Python exits."""
        with _PDFIUM:
            self._closed = True
