"""Writes and reads numbers with a language's separators."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publisher.locale.conventions import Conventions

_SPACES = " \xa0\u2009\u202f"
_LONGEST = 300  # any longer might not fit in a float


def grouped(number: int, language: "Conventions") -> str:
    digits = str(abs(number))
    if abs(number) >= language.group_from:
        head, size = digits[:-3], language.group_size
        groups = [head[max(end - size, 0) : end] for end in range(len(head), 0, -size)]
        digits = language.thousands.join([*reversed(groups), digits[-3:]])
    return f"−{digits}" if number < 0 else digits


def read_number(text: str, language: "Conventions") -> int | float | None:
    """What can be a grouping is one. Failing that a point is decimal, and so is a comma that never groups."""
    text = text.strip().replace("−", "-")
    if len(text) > _LONGEST:
        return None
    separators = language.thousands + language.also_thousands
    points = "." if "," in separators else ".,"
    if "," not in separators:  # wherever the comma is decimal, some people group with spaces
        separators += _SPACES
    in_groups = (
        rf"(?P<whole>[+-]?[1-9]\d{{0,2}}(?P<separator>[{re.escape(separators)}])"
        rf"(?:(?:\d{{3}}(?P=separator))*|(?:\d{{{language.group_size}}}(?P=separator))*)\d{{3}})"
        rf"(?:(?!(?P=separator))[{points}](?P<fraction>\d+))?"
    )
    in_one = rf"(?P<whole>[+-]?(?=.?\d)\d*)(?:[{points}](?P<fraction>\d+))?"
    found = re.fullmatch(in_groups, text, re.ASCII) or re.fullmatch(in_one, text, re.ASCII)
    if not found:
        return None
    whole = re.sub(r"[^\d-]", "", found["whole"])
    return float(f"{whole}.{found['fraction']}") if found["fraction"] else int(whole)
