"""Works out which letters run from right to left, by Unicode's bidirectional algorithm."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")
_SIGN_IN_NUMBER = re.compile(r"[+−](?=[0-9])|(?<=[0-9])(?:–(?=[0-9])|\+)")  # so −2 and 4–5 read as they do alone
_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF")
_ISOLATES = {"LRI": "LRE", "FSI": "LRE", "RLI": "RLE", "PDI": "PDF"}  # python-bidi knows only embeddings
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def levels_of(text: str, language_is_right_to_left: bool) -> list[int]:
    """Returns each letter's embedding level, which is odd if it runs from right to left.

    The text as a whole runs from right to left if the language does, or if it has no left-to-right letter.
    """
    from bidi import algorithm

    base = int(language_is_right_to_left or not any(unicodedata.bidirectional(letter) == "L" for letter in text))
    storage = algorithm.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    algorithm.get_embedding_levels(text, storage)
    letters = list(storage["chars"])
    for letter in letters:
        if letter["type"] in ("", "BN"):  # a joiner would be dropped, and a letter newer than Python's tables refused
            letter["type"] = letter["orig"] = "NSM"
        letter["type"] = _ISOLATES.get(letter["type"], letter["type"])
    for sign in _SIGN_IN_NUMBER.finditer(text):
        letters[sign.start()]["type"] = "EN"
    is_control = [letter["type"] in _CONTROLS for letter in letters]
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    _pair_brackets(list(storage["chars"]), "LR"[base])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    for index in range(1, len(letters)):
        if is_control[index]:  # so that a control does not cut a run in two
            letters[index]["level"] = letters[index - 1]["level"]
    return [letter["level"] for letter in letters]


def _pair_brackets(letters: list[dict[str, Any]], base: str) -> None:
    """Gives both brackets of a pair the same direction. This is rule N0, which python-bidi lacks."""
    open_brackets: list[tuple[int, str]] = []  # each open bracket, and the direction of the text before it
    last_direction, last_index_of = base, {"L": -1, "R": -1}
    for index, letter in enumerate(letters):
        if letter["type"] in ("L", "R", "EN", "AN"):
            last_direction = "L" if letter["type"] == "L" else "R"
            last_index_of[last_direction] = index
        elif letter["ch"] in _BRACKETS:
            open_brackets.append((index, last_direction))
        elif open_brackets and _BRACKETS[letters[open_brackets[-1][0]]["ch"]] == letter["ch"]:
            start, direction_before = open_brackets.pop()
            if max(last_index_of.values()) > start:
                last_direction = base if last_index_of[base] > start else direction_before
                letters[start]["type"] = letter["type"] = last_direction


def visual_order(levels: Sequence[int]) -> list[int]:
    """Returns the indexes of a line's runs from left to right, given the level of each."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for end in range(len(order) + 1):
            if end == len(order) or levels[order[end]] < level:
                order[start:end] = reversed(order[start:end])
                start = end + 1
    return order
