"""Loads a language's conventions (its quotes, numbers, die letter and words) from `templates/languages/`.

Every command loads a language, so the modules that apply the conventions are imported only when they are needed.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple

import yaml

from publisher import shipped
from publisher.locale import casing
from publisher.locale.editable_text import edited

_FOLDER = shipped.TEMPLATES / "languages"
_SPACES = {"space": "\xa0", "narrow space": "\u202f", "if typed": ""}
_FROM_ENGLISH = ("quotes", "inner_quotes", "thousands", "decimal", "die_letter", "words")
_WITH_ENGLISH = ("odds_heads", "unnumbered_titles")  # lists to which a language adds
_NEEDS_DASH = r"-[\d-]| - "


class Conventions(NamedTuple):
    """How one language is written. `templates/languages/README.md` says what each field means."""

    tag: str  # such as `en-GB`
    is_right_to_left: bool
    hyphenation: str
    die_letter: str  # or several, of which the first prints
    words: Mapping[str, str]
    quotes: str
    inner_quotes: str
    elisions: frozenset[str]
    apostrophe_after: tuple[str, ...]
    spacing: Mapping[str, str]
    capitals: str
    alphabet: Mapping[str, str]
    thousands: str
    also_thousands: str
    decimal_mark: str
    group_from: int
    group_size: int
    odds_heads: tuple[str, ...]
    number_words: tuple[str, ...]
    unnumbered_titles: tuple[str, ...]

    def __hash__(self) -> int:
        return hash(self.tag)

    def __reduce__(self) -> tuple[Callable[..., "Conventions"], tuple[str, dict[str, str]]]:
        """Pickles only the tag and the words, since read-only mappings cannot be, and the tag decides the rest."""
        return _restore, (self.tag, dict(self.words))

    def __repr__(self) -> str:
        return f"conventions_for({self.tag!r})"

    def with_words(self, spellings: Mapping[str, str]) -> "Conventions":
        """Returns a copy with a game's own spellings of some of the words that the program prints."""
        return self._replace(
            words=MappingProxyType({key: spellings.get(key, word) for key, word in self.words.items()})
        )

    def needs_typesetting(self, text: str) -> bool:
        """Tells whether a text has any quote, dash or other mark that a printer sets otherwise than it is typed."""
        if "'" in text or '"' in text or "..." in text or ("-" in text and re.search(_NEEDS_DASH, text)):
            return True
        return bool(self.spacing) and any(mark in text for mark in self.spacing)

    def typeset(self, text: str) -> str:
        """Returns a string with curly quotes, en dashes in ranges, a true minus and no-break spaces."""
        if not self.needs_typesetting(text):
            return text
        from publisher.locale.punctuation import punctuate

        return edited(text, partial(punctuate, conventions=self))

    def upper(self, text: str) -> str:
        """Returns a string in capitals."""
        return edited(text, partial(casing.upper, rules=self.capitals))

    def lower(self, text: str) -> str:
        """Returns a string in small letters."""
        return edited(text, partial(casing.lower, rules=self.capitals))

    def capital(self, text: str) -> str:
        """Returns a string with a capital first letter, and no other change."""
        return edited(text, partial(casing.capital, rules=self.capitals))

    def sort_key(self, text: str) -> tuple[tuple[int, ...], tuple[str, ...], str]:
        """Returns a key for alphabetical order, in which letters count first, then accents, then case."""
        from publisher.locale.collation import sort_key

        return sort_key(text, self.alphabet, self.capitals)

    def grouped(self, number: int) -> str:
        """Returns a whole number with its thousands separated."""
        from publisher.locale.numerals import group_digits

        return group_digits(number, self)

    def decimal(self, text: str) -> str:
        """Swaps the point of "1.5" for the language's mark."""
        return text.replace(".", self.decimal_mark)

    def read_number(self, text: str) -> int | float | None:
        """Parses a number that is typed with the language's separators. Returns None if the text is not one."""
        from publisher.locale.numerals import read_number

        return read_number(text, self)


def conventions_for(tag: str) -> Conventions:
    """Loads the conventions for a BCP 47 tag in any case. This reads files, so callers should keep the result."""
    language, *subtags = _split_tag(tag)
    settings = _read_language_file(language)
    listed = [*settings.get("regions", ()), *settings.get("variants", ())]
    if settings and len(subtags) < 2 and all(subtag in listed for subtag in subtags):
        is_right_to_left = settings.get("direction") == "right to left"
    else:  # only Babel, which is slow to load, can check the tag
        from publisher.locale import language_tags

        language, *subtags = language_tags.normalize_tag(
            tag, [language, *subtags], supported=sorted(file.stem for file in _FOLDER.glob("*.yaml"))
        )
        settings = _read_language_file(language)
        is_right_to_left = language_tags.is_right_to_left(language, subtags)
    data = _with_defaults(language, subtags, settings)
    return Conventions(
        tag="-".join([language, *subtags]),
        is_right_to_left=is_right_to_left,
        hyphenation="_".join([data.get("hyphenation", language), *subtags]),
        die_letter=data["die_letter"],
        words=MappingProxyType(data["words"]),
        quotes=data["quotes"],
        inner_quotes=data["inner_quotes"],
        elisions=frozenset(data.get("elisions", ())),
        apostrophe_after=tuple(data.get("apostrophe_after", ())),
        spacing=MappingProxyType({mark: _SPACES[space] for mark, space in data.get("spacing", {}).items()}),
        capitals=data.get("capitals", ""),
        alphabet=MappingProxyType(data.get("alphabet", {})),
        thousands=_SPACES.get(data["thousands"], data["thousands"]),
        also_thousands=data.get("also_thousands", ""),
        decimal_mark=data["decimal"],
        group_from=int(data.get("group_from", 1000)),
        group_size=int(data.get("group_size", 3)),
        odds_heads=tuple(data["odds_heads"]),
        number_words=tuple(data.get("number_words", ())),
        unnumbered_titles=tuple(data["unnumbered_titles"]),
    )


def _restore(tag: str, words: Mapping[str, str]) -> Conventions:
    return conventions_for(tag).with_words(words)


def _split_tag(tag: str) -> list[str]:
    """Returns a tag's parts in their usual case: `zh`, `Hant`, `TW`. From a lone letter on, they are in lower case."""
    parts = tag.strip().replace("_", "-").lower().split("-")
    for index, part in enumerate(parts[1:], 1):
        if len(part) == 1:
            break
        parts[index] = part.upper() if len(part) == 2 else part.capitalize() if len(part) == 4 else part
    return parts


def _read_language_file(language: str) -> dict[str, Any]:
    """Returns the settings in a language's file, or none if it has no file."""
    if not (len(language) <= 3 and language.isascii() and language.isalpha()):  # only a code may become a path
        return {}
    file = _FOLDER / f"{language}.yaml"
    if not file.is_file():
        return {}
    data: dict[str, Any] = yaml.load(file.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return _read_language_file(data["like"]) | data if "like" in data else data


def _with_defaults(language: str, subtags: list[str], settings: dict[str, Any]) -> dict[str, Any]:
    """Lays a language's settings over the English defaults, and those of its region and script over both."""
    english = settings if language == "en" else _read_language_file("en")
    data = {key: english[key] for key in _FROM_ENGLISH}
    settings = settings | {key: [*settings.get(key, ()), *english[key]] for key in _WITH_ENGLISH}
    variants = settings.get("variants", {})
    # Backwards, so that a script overrides a region.
    for layer in (settings, *(variants[subtag] for subtag in reversed(subtags) if subtag in variants)):
        data |= layer | {"words": data["words"] | layer.get("words", {})}
    return data


ENGLISH = conventions_for("en-GB")  # for what belongs to no game, and for a game that names no language
