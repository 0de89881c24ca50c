"""Where Unicode allows a line to end, and which letters cannot be parted."""

import re
from typing import Any

# A range, a negative number or a short prefix reads wrongly when it is broken at its dash.
_POOR_BREAK = re.compile(r"(?<=\S[-–/])(?=\d)|(?<=\b\w[-/])|(?<=\s-)(?=\S)")

_NO_LONE_LETTERS = ("cs", "pl", "sk")  # at the end of a line
_LONE_LETTER = re.compile(r"(?<!\S)[aikosuvwz] (?=\S)", re.IGNORECASE)


def _ends(breaker: Any, text: str) -> list[int]:
    ends = [end for _, end in breaker.segments()]
    if not ends or ends[-1] == len(text):
        return ends
    # ICU counts in UTF-16, where a letter beyond the first plane is two.
    index_at = [index for index, letter in enumerate(text) for _ in range(1 + (letter > "\uffff"))] + [len(text)]
    return [index_at[end] for end in ends]


def line_starts(text: str, language: str) -> list[int]:
    """Each position at which a new line may start, and the text's end."""
    from icu4py.breakers import LineBreaker

    starts = _ends(LineBreaker(text, f"{language}@lb=strict"), text)  # no line starts with a small kana
    if language.partition("-")[0] in _NO_LONE_LETTERS:
        after_lone = {found.end() for found in _LONE_LETTER.finditer(text)}
        starts = [start for start in starts if start not in after_lone]
    if "-" in text or "–" in text or "/" in text:
        poor = {found.start() for found in _POOR_BREAK.finditer(text) if text[found.start() :][:1] not in ("", " ")}
        return [start for start in starts if start not in poor]
    return starts


def cluster_ends(text: str) -> list[int]:
    """A cluster is what a reader takes for one letter: a base with its accents, or a whole emoji."""
    from icu4py.breakers import CharacterBreaker

    return _ends(CharacterBreaker(text, "und"), text)
