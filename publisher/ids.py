"""Makes ids and link anchors from names, and compares names whatever their case and punctuation."""

import re
import unicodedata

from publisher.sanitize import without_break_hints

_MINUS = re.compile(r"(?<![^\W_])[-–](?=\d)|^-$")


def slug(text: str) -> str:
    """Returns the id for a name: `Night Owl` gives `night_owl`."""
    text = without_break_hints(text)
    return re.sub(r"\W+", "_", text.casefold()).strip("_") or text


def anchor_for(text: str) -> str:
    """Returns the name by which links find a heading.

    It keeps vowel signs such as those of `कील`. An id drops them, and cannot change because saved parties hold ids.
    """
    text = unicodedata.normalize("NFC", without_break_hints(text))
    kept = [letter if unicodedata.category(letter)[0] in "LMN" or letter == "_" else " " for letter in text.casefold()]
    return "_".join("".join(kept).split()).strip("_") or text


def comparable_name(text: str) -> str:
    """Returns a name in the form for comparing. Case and punctuation do not count, but signs do: -1 is not +1."""
    if text.isascii() and text.isidentifier():
        return text.lower().strip("_") or text
    text = without_break_hints(text)
    if text.replace(" ", "").isalpha():
        return "_".join(text.casefold().split())
    letters = map(_significant, _MINUS.sub("−", text.casefold()))
    return "_".join("".join(letters).split()).strip("_") or text


def _significant(letter: str) -> str:
    category = unicodedata.category(letter)[0]
    if category in "LMN" or letter == "_":
        return letter
    return f" {letter} " if category == "S" or letter in "%#" else " "
