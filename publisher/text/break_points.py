"""Finds where Unicode allows a line to break, and where each user-perceived letter ends, with ICU."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from icu4py.breakers import CharacterBreaker, LineBreaker

# A range, a negative number or a short prefix reads wrongly when it is broken at its dash.
_POOR_BREAK = re.compile(r"(?<=\S[-–/])(?=\d)|(?<=\b\w[-/])|(?<=\s-)(?=\S)")

# In these languages a word of one letter may not end a line.
_LANGUAGES_WITHOUT_LONE_LETTERS = ("cs", "pl", "sk")
_LONE_LETTER = re.compile(r"(?<!\S)[aikosuvwz] (?=\S)", re.IGNORECASE)

# A sum, or a number with its abbreviation, reads best on one line: `1d8 + 4`, `DC 14`, `12 HP`, `5 ft.`
_NOTATION = re.compile(
    r"\b(?:[A-Z]{2,3} [-+−]?\d{1,3}|\d{0,2}[a-z]?\d{1,3} (?:[-+−×] \d{0,3}|[A-Z]{2,3}\b|[a-z]{1,2}(?=[.,;)])))"
)
_DIGIT = re.compile(r"\d")


def _segment_ends(breaker: "LineBreaker | CharacterBreaker", text: str) -> list[int]:
    ends = [end for _, end in breaker.segments()]
    if not ends or ends[-1] == len(text):
        return ends
    # ICU counts in UTF-16, where a letter beyond the first plane is two.
    index_at = [index for index, letter in enumerate(text) for _ in range(1 + (letter > "\uffff"))] + [len(text)]
    return [index_at[end] for end in ends]


def line_starts(text: str, language: str) -> list[int]:
    """Returns each position at which a new line may start, and lastly the text's end."""
    from icu4py.breakers import LineBreaker

    starts = _segment_ends(LineBreaker(text, f"{language}@lb=strict"), text)  # strict: no line starts with a small kana
    if language.partition("-")[0] in _LANGUAGES_WITHOUT_LONE_LETTERS:
        after_lone_letters = {match.end() for match in _LONE_LETTER.finditer(text)}
        starts = [start for start in starts if start not in after_lone_letters]
    if "-" in text or "–" in text or "/" in text:
        poor_breaks = {
            match.start() for match in _POOR_BREAK.finditer(text) if text[match.start() :][:1] not in ("", " ")
        }
        return [start for start in starts if start not in poor_breaks]
    return starts


def breaks_within_notation(text: str) -> set[int]:
    """Returns the positions within each short sum, and between each number and its abbreviation."""
    matches = _NOTATION.finditer(text) if _DIGIT.search(text) else ()
    return {match.start() + index + 1 for match in matches for index, letter in enumerate(match[0]) if letter == " "}


def cluster_ends(text: str) -> list[int]:
    """Returns where each cluster ends. A cluster is what reads as one letter: a base with accents, or an emoji."""
    from icu4py.breakers import CharacterBreaker

    return _segment_ends(CharacterBreaker(text, "und"), text)
