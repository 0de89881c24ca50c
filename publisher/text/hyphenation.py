"""Finds where a word may be hyphenated, by Liang's method and pyphen's dictionaries.

Pyphen parses all of a dictionary's patterns at once, which takes longer than setting a short book. Here each is parsed
only when a word has it.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache

Hyphenator = Callable[[str], Sequence[int]]  # returns the positions in a word at which it may break

_MIN_LETTERS = 3  # on each side of a hyphen
_NO_DIGITS = str.maketrans("", "", "0123456789")
_NOT_A_PATTERN = re.compile(r"(?m)^\s*(?:[%#]|[A-Z]{5}).*")
_RESPELLING = re.compile(r"(?m)^(.*)/.*=.*")  # such a break changes the letters round it, so it is ruled out
_ESCAPE = re.compile(r"\^\^([0-9a-f]{2})")
_WEIGHTS = re.compile(r"(\d?)(?:\D|$)")


def hyphenator(language: str) -> Hyphenator:
    """Returns the hyphenator for a language. If there is no dictionary for it, words are left whole."""
    import pyphen

    if (dictionary := pyphen.language_fallback(language)) is None:
        return lambda word: ()
    encoding, _, data = pyphen.LANGUAGES[dictionary].read_bytes().partition(b"\n")
    text = _NOT_A_PATTERN.sub("", data.decode(encoding.decode().strip().lower().removeprefix("microsoft-")))
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    if "=" in text:
        text = _RESPELLING.sub(lambda match: re.sub("[13579]", "8", match[1]), text)
    weighted_patterns = text.split()
    patterns = dict(zip("\n".join(weighted_patterns).translate(_NO_DIGITS).split("\n"), weighted_patterns, strict=True))
    longest = max(map(len, patterns))

    @cache
    def weights(pattern: str) -> list[tuple[int, int]]:
        return [(position, int(digit)) for position, digit in enumerate(_WEIGHTS.findall(pattern)) if digit]

    @cache
    def points(word: str) -> list[int]:
        dotted = f".{word.lower()}."
        scores = [0] * (len(dotted) + 2)
        for start in range(len(dotted) - 1):
            for end in range(start + 1, min(start + longest, len(dotted)) + 1):
                if pattern := patterns.get(dotted[start:end]):
                    for position, weight in weights(pattern):
                        scores[start + position] = max(scores[start + position], weight)
        return [point for point in range(_MIN_LETTERS, len(word) - _MIN_LETTERS + 1) if scores[point + 1] % 2]

    return points
