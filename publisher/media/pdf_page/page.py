"""Holds a page that has been copied out of a PDF, with the form fields that were on it."""

from typing import NamedTuple

# Pieces of PDF source. An int is a reference to the earlier object with that index.
Syntax = tuple[str | int, ...]


class PdfObject(NamedTuple):
    """An object is a part of a page. A stream's `syntax` is its dictionary's entries, and its `data` is encoded."""

    syntax: Syntax
    data: bytes | None = None


class FormField(NamedTuple):
    """A form field's box is given in fractions of its page, from the top left corner."""

    name: str
    hint: str  # its tooltip
    is_tick_box: bool
    left: float
    top: float
    width: float
    height: float
    align: str
    is_multiline: bool
    has_border: bool
    group: str = ""  # for a radio button, whose name is then the group, a slash and its own choice


class PdfPage(NamedTuple):
    """A page's size is in CSS pixels. Its last object is a form XObject that draws it in the unit square."""

    width: float
    height: float
    objects: tuple[PdfObject, ...]
    pixels: int  # in all of its images
    fields: tuple[FormField, ...] = ()
