"""How names are made into ids, and how the two are compared."""

import re
import unicodedata

from publisher.sanitize import unhinted

_MINUS = re.compile(r"(?<![^\W_])[-–](?=\d)|^-$")


def slug(text: str) -> str:
    """The id that a name gives: `Night Owl` is `night_owl`."""
    text = unhinted(text)
    return re.sub(r"\W+", "_", text.casefold()).strip("_") or text


def anchor_for(text: str) -> str:
    """What a link calls a heading. Unlike an id, which saved parties hold, it keeps the vowel signs of `कील`."""
    text = unicodedata.normalize("NFC", unhinted(text))
    kept = [letter if unicodedata.category(letter)[0] in "LMN" or letter == "_" else " " for letter in text.casefold()]
    return "_".join("".join(kept).split()).strip("_") or text


def spelling(text: str) -> str:
    """The form in which names are compared. Case and punctuation do not count, but signs do: -1 is not +1."""
    if text.isascii() and text.isidentifier():
        return text.lower().strip("_") or text
    text = unhinted(text)
    if text.replace(" ", "").isalpha():
        return "_".join(text.casefold().split())
    letters = map(_significant, _MINUS.sub("−", text.casefold()))
    return "_".join("".join(letters).split()).strip("_") or text


def _significant(letter: str) -> str:
    category = unicodedata.category(letter)[0]
    if category in "LMN" or letter == "_":
        return letter
    return f" {letter} " if category == "S" or letter in "%#" else " "
