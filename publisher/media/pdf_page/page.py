"""A page that has been taken from a PDF."""

from typing import NamedTuple

Syntax = tuple[str | int, ...]  # as a PDF writes it; a number stands for the earlier object with that index


class PdfObject(NamedTuple):
    """The syntax of a stream is only the entries of its dictionary, and its data is encoded as they say."""

    syntax: Syntax
    data: bytes | None = None


class FormField(NamedTuple):
    """Its box is in shares of the page, from the top left corner."""

    name: str
    hint: str
    is_tick_box: bool
    left: float
    top: float
    width: float
    height: float
    align: str
    is_multiline: bool
    has_border: bool
    group: str = ""  # of a radio button, whose name is this, a slash and its own choice


class PdfPage(NamedTuple):
    """In CSS pixels. The last object is a form that draws the page in the unit square."""

    width: float
    height: float
    objects: tuple[PdfObject, ...]
    pixels: int  # of its images
    fields: tuple[FormField, ...] = ()
