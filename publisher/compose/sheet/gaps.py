"""Turns rows of underscores on a sheet into room to write."""

import re

from publisher.richtext.inline import join, replace_strings
from publisher.richtext.tree import Gap, Inline

_UNDERSCORES = re.compile(r"(_{4,})")
_SHORTEST_GAP = "_" * 12


def with_gaps(text: Inline) -> Inline:
    """Returns a text with a gap for each row of four or more underscores."""
    return replace_strings(text, _split_at_gaps)


def _split_at_gaps(string: str) -> Inline:
    if "____" not in string:
        return string
    pieces = _UNDERSCORES.split(string)
    return join(
        *(Gap(max(piece, _SHORTEST_GAP, key=len)) if index % 2 else piece for index, piece in enumerate(pieces))
    )
