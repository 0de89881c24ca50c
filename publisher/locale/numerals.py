"""Writes and reads numbers with a language's separators."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publisher.locale.conventions import Conventions

_SPACES = " \xa0\u2009\u202f"
_LONGEST = 300  # characters, since a longer number might not fit in a float
_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5,
          "IV": 4, "I": 1}  # fmt: skip


def roman_numeral(number: int) -> str:
    """Returns a number from 1 up in Roman numerals."""
    numeral = ""
    for letters, value in _ROMAN.items():
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral


def group_digits(number: int, conventions: "Conventions") -> str:
    """Returns a whole number with its thousands separated: `12,800`, `12.800` or `1,00,000`."""
    digits = str(abs(number))
    if abs(number) >= conventions.group_from:
        head, size = digits[:-3], conventions.group_size
        groups = [head[max(end - size, 0) : end] for end in range(len(head), 0, -size)]
        digits = conventions.thousands.join([*reversed(groups), digits[-3:]])
    return f"−{digits}" if number < 0 else digits


def read_number(text: str, conventions: "Conventions") -> int | float | None:
    """Parses a number, or returns None if the text is not one.

    A mark that can be read as separating thousands is read so. Otherwise a point is a decimal mark, and so is a comma
    in a language that never groups with commas.
    """
    text = text.strip().replace("−", "-")
    if len(text) > _LONGEST:
        return None
    separators = conventions.thousands + conventions.also_thousands
    points = "." if "," in separators else ".,"
    if "," not in separators:  # wherever the comma is decimal, some people group with spaces
        separators += _SPACES
    grouped = (
        rf"(?P<whole>[+-]?[1-9]\d{{0,2}}(?P<separator>[{re.escape(separators)}])"
        rf"(?:(?:\d{{3}}(?P=separator))*|(?:\d{{{conventions.group_size}}}(?P=separator))*)\d{{3}})"
        rf"(?:(?!(?P=separator))[{points}](?P<fraction>\d+))?"
    )
    ungrouped = rf"(?P<whole>[+-]?(?=.?\d)\d*)(?:[{points}](?P<fraction>\d+))?"
    match = re.fullmatch(grouped, text, re.ASCII) or re.fullmatch(ungrouped, text, re.ASCII)
    if not match:
        return None
    whole = re.sub(r"[^\d-]", "", match["whole"])
    return float(f"{whole}.{match['fraction']}") if match["fraction"] else int(whole)
