"""Which way each letter runs, by Unicode's bidirectional algorithm."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")
_PART_OF_A_NUMBER = re.compile(r"[+−](?=[0-9])|(?<=[0-9])(?:–(?=[0-9])|\+)")  # so −2 and 4–5 read as they do alone
_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF")
_ISOLATES = {"LRI": "LRE", "FSI": "LRE", "RLI": "RLE", "PDI": "PDF"}  # the library knows only the older kind
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def levels_of(text: str, language_is_right_to_left: bool) -> list[int]:
    """Odd for a letter that runs from right to left. Text with no letters of the other kind runs that way too."""
    from bidi import algorithm

    base = int(language_is_right_to_left or not any(unicodedata.bidirectional(letter) == "L" for letter in text))
    storage = algorithm.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    algorithm.get_embedding_levels(text, storage)
    letters = list(storage["chars"])
    for letter in letters:
        if letter["type"] in ("", "BN"):  # a joiner would be dropped, and a letter newer than Python's tables refused
            letter["type"] = letter["orig"] = "NSM"
        letter["type"] = _ISOLATES.get(letter["type"], letter["type"])
    for sign in _PART_OF_A_NUMBER.finditer(text):
        letters[sign.start()]["type"] = "EN"
    is_control = [letter["type"] in _CONTROLS for letter in letters]
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    _pair_brackets(list(storage["chars"]), "LR"[base])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    for index in range(1, len(letters)):
        if is_control[index]:  # or it would cut a run in two
            letters[index]["level"] = letters[index - 1]["level"]
    return [letter["level"] for letter in letters]


def _pair_brackets(letters: list[dict[str, Any]], base: str) -> None:
    """Rule N0, which the library lacks: the two brackets of a pair face the same way."""
    opened: list[tuple[int, str]] = []  # each open bracket, and the direction of the text before it
    latest, seen = base, {"L": -1, "R": -1}
    for index, letter in enumerate(letters):
        if letter["type"] in ("L", "R", "EN", "AN"):
            latest = "L" if letter["type"] == "L" else "R"
            seen[latest] = index
        elif letter["ch"] in _BRACKETS:
            opened.append((index, latest))
        elif opened and _BRACKETS[letters[opened[-1][0]]["ch"]] == letter["ch"]:
            start, before = opened.pop()
            if max(seen.values()) > start:
                latest = letters[start]["type"] = letter["type"] = base if seen[base] > start else before


def visual_order(levels: Sequence[int]) -> list[int]:
    """The positions of a line's runs, from left to right."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for end in range(len(order) + 1):
            if end == len(order) or levels[order[end]] < level:
                order[start:end] = reversed(order[start:end])
                start = end + 1
    return order
