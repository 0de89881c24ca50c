"""The fields of a PDF form, for an author who is mapping values to them."""

import os
from typing import NamedTuple

from publisher import limits
from publisher.api import arguments
from publisher.errors import Fault, quote


class FormField(NamedTuple):
    page: int
    name: str
    kind: str  # text, tick box or radio button
    hint: str  # the form's own words for it
    left: int  # per cent of the way across its page
    top: int


def list_fields(file: str | os.PathLike[str]) -> list[FormField]:
    """Page by page, from the top down."""
    from publisher.media.pdf_page.reader import read_fields

    path = arguments.path("file", file)
    try:
        if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
            raise Fault(f"There is no file {quote(str(path))}.", "Name the PDF of your sheet.")
        if path.stat().st_size > limits.PICTURE_BYTES:
            raise Fault(f"{quote(path.name)} is over {limits.PICTURE_BYTES // 10**6} MB.", "Use a smaller file.")
        pages = read_fields(path)
    except Fault as fault:
        raise fault.at(None) from None
    return [
        FormField(
            number,
            one.name,
            "radio button" if one.group else "tick box" if one.is_tick_box else "text",
            one.hint,
            round(one.left * 100),
            round(one.top * 100),
        )
        for number, fields in enumerate(pages, 1)
        for one in fields
    ]
