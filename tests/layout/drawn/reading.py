"""Reads a PDF's first page through PDFium, so that it does not matter how the file spells its fonts and paths."""

from ctypes import c_double, c_int, c_uint, create_string_buffer
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw


class Box(NamedTuple):
    """In points, from the bottom left corner of the page."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.top - self.bottom

    def holds(self, other):
        return self.left < other.left and other.right < self.right and self.bottom < other.bottom < other.top < self.top


class Letter(NamedTuple):
    text: str
    box: Box
    baseline: float
    font: str
    colour: str


class Shape(NamedTuple):
    box: Box
    stroke: str | None
    fill: str | None


def letters(pdf):
    """In reading order, without white space."""
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[0].get_textpage()
        found = [_letter(text, index) for index in range(text.count_chars())]
    return [letter for letter in found if letter.text.strip()]


def find(pdf, words):
    """The letters of the first place where these words are printed."""
    on_page, wanted = letters(pdf), words.replace(" ", "")
    start = "".join(letter.text for letter in on_page).index(wanted)
    return on_page[start : start + len(wanted)]


def lines(pdf):
    """The letters of each line of a page that has one column."""
    found = []
    for letter in letters(pdf):
        if not found or abs(letter.baseline - found[-1][-1].baseline) > 1:
            found.append([])
        found[-1].append(letter)
    return found


def shapes(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [_shape(path) for path in document[0].get_objects([raw.FPDF_PAGEOBJ_PATH])]


def close_up(pdf, box):
    """A grey picture of one part of the page, at 16 pixels to the point."""
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        cut = (box.left, box.bottom, page.get_width() - box.right, page.get_height() - box.top)
        return page.render(scale=16, crop=cut, grayscale=True).to_pil().copy()


def _letter(text, index):
    x, y, name = c_double(), c_double(), create_string_buffer(256)
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    # A font's own name may have a subset's tag before it and an encoding after it.
    font = name.value.decode().rpartition("+")[2].removesuffix("-Identity-H")
    colour = _colour(raw.FPDFText_GetFillColor, text, index)
    return Letter(chr(raw.FPDFText_GetUnicode(text, index)), Box(*text.get_charbox(index)), y.value, font, colour)


def _shape(path):
    fills, strokes = c_int(), c_int()
    raw.FPDFPath_GetDrawMode(path, fills, strokes)
    # A path inside a form is measured from the form's own origin.
    bounds, form = path.get_bounds(), path.container
    while form is not None:
        bounds, form = form.get_matrix().on_rect(*bounds), form.container
    return Shape(
        Box(*bounds),
        _colour(raw.FPDFPageObj_GetStrokeColor, path) if strokes.value else None,
        _colour(raw.FPDFPageObj_GetFillColor, path) if fills.value else None,
    )


def _colour(getter, *subject):
    red, green, blue, alpha = (c_uint() for _ in range(4))
    getter(*subject, red, green, blue, alpha)
    return f"#{red.value:02x}{green.value:02x}{blue.value:02x}"
