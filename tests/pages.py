"""Reads PDFs back: their text, and what a print shop would object to."""

import io
import re
from ctypes import c_double
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import pymupdf
import pypdfium2
from PIL import ImageOps
from pypdf import PdfReader
from pypdfium2 import raw

from publisher import load_game

MARGIN = 10 * 72 / 25.4
game = cache(lambda name: load_game(name))


def data_of(pdf):
    return pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes()


def reader(pdf):
    return PdfReader(io.BytesIO(data_of(pdf)))


def squeezed(text):
    """Without white space or hyphens, so that it does not matter where lines end."""
    return re.sub("[\\s\x02\ufffe-]", "", text)


def texts(pdf, left=0.0, right=1.0):
    """Each page's text, or that of a vertical strip of it, with white space made single spaces."""
    with pypdfium2.PdfDocument(data_of(pdf)) as document:
        return [
            " ".join(page.get_textpage().get_text_bounded(page.get_width() * left, 0, page.get_width() * right).split())
            for page in document
        ]


def letters(pdf):
    """For each page: its width, its height, and each letter as (text, left, bottom, right, top, size, angle)."""
    return _letters_in(data_of(pdf))


@lru_cache(maxsize=1)  # a test often asks for a PDF's letters and for its faults
def _letters_in(data):
    with pypdfium2.PdfDocument(data) as document:
        return [(*page.get_size(), _letters_on(page.get_textpage())) for page in document]


def _letters_on(text_page):
    """This calls PDFium itself, which is several times as quick as going through pypdfium2's objects."""
    found, handle = [], text_page.raw
    left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
    for at in range(text_page.count_chars()):
        if (letter := chr(raw.FPDFText_GetUnicode(handle, at))).strip():
            assert raw.FPDFText_GetCharBox(handle, at, left, right, bottom, top)
            size, angle = raw.FPDFText_GetFontSize(handle, at), raw.FPDFText_GetCharAngle(handle, at)
            found.append((letter, left.value, bottom.value, right.value, top.value, size, angle))
    return found


def faults(pdf):
    found = []
    with pymupdf.open(stream=data_of(pdf)) as document:
        found += ["a font is not embedded" for _, kind, *_ in document.get_page_fonts(0) if kind == "n/a"]
    for number, (width, height, on_page) in enumerate(letters(pdf), 1):
        for text, left, bottom, right, top, size, _ in on_page:
            if min(left, bottom, width - right, height - top) < MARGIN - 2 or size < 7 or text in "\0\ufffd":
                found.append(f"page {number}: {text!r} is in the margin, too small or missing")
        found += [f"page {number}: {one[0]!r} overprints {other[0]!r}" for one, other in _collisions(on_page)]
    return found


def _collisions(on_page):
    for shift in (0, 3):
        rows = sorted((int(((one[2] + one[4]) / 2 + shift) // 6), one[1], one) for one in on_page)
        for (row, _, one), (next_row, _, other) in pairwise(rows):
            if row != next_row or one[3] - other[1] <= 2:  # as nearly every pair is
                continue
            across = min(one[3], other[3]) - other[1]
            down = min(one[4], other[4]) - max(one[2], other[2])
            if one[1:5] != other[1:5] and down > 2 and across > max(2, 0.6 * min(one[3] - one[1], other[3] - other[1])):
                yield one, other


def inked_depths(pdf):
    """How far down each half of each page the ink reaches, from 0 to 1, leaving out the running foot."""
    depths = []
    with pypdfium2.PdfDocument(data_of(pdf)) as document:
        for page in document:
            ink = ImageOps.invert(page.render(crop=(0, 52, 0, 0), grayscale=True).to_pil())
            halves = (ink.crop((x, 0, x + ink.width // 2 - 10, ink.height)) for x in (0, ink.width // 2 + 10))
            depths.append([(half.getbbox() or [0] * 4)[3] / ink.height for half in halves])
    return depths
