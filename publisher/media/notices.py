"""Defines the warning that a picture's reader gives for what it cannot print as it was drawn."""

from typing import NamedTuple

# Both the SVG reader and the PDF reader give this one. The picture's name goes before it.
LINKS_LEFT_OUT = "has links, which are left out", "Remove them, and link from the text beside it."


class PictureNotice(NamedTuple):
    """A notice names something in a picture that is left out or changed, and says what to do about it."""

    message: str
    cure: str
