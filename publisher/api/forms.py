"""Lists the fields of a PDF form, for an author who wants to print a game's values in them."""

import os
from typing import NamedTuple

from publisher import limits
from publisher.api import arguments
from publisher.errors import Fault, quote


class FieldDescription(NamedTuple):
    """A field of a PDF form, as `list_fields` describes it."""

    page: int
    name: str
    kind: str  # text, tick box or radio button
    hint: str  # the form's own words for it
    left: int  # per cent of the way across its page
    top: int  # per cent of the way down


def list_fields(file: str | os.PathLike[str]) -> list[FieldDescription]:
    """Returns the fields of a PDF form, page by page and from the top down."""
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
        FieldDescription(
            page=number,
            name=field.name,
            kind="radio button" if field.group else "tick box" if field.is_tick_box else "text",
            hint=field.hint,
            left=round(field.left * 100),
            top=round(field.top * 100),
        )
        for number, fields in enumerate(pages, 1)
        for field in fields
    ]
