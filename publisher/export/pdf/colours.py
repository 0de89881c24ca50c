"""Writes the PDF operators that set a colour. A grey is written as grey, so that a press uses only black ink."""

from publisher.layout.frame import Colour


def fill_code(colour: Colour) -> str:
    red, green, blue = colour
    return f"{red:.4g} g" if red == green == blue else f"{red:.4g} {green:.4g} {blue:.4g} rg"


def stroke_code(colour: Colour) -> str:
    return fill_code(colour).upper()
