"""Alphabetical order that is the same on every machine, whatever locales it has."""

import unicodedata
from collections.abc import Iterator, Mapping

from publisher.locale.casing import lower_letters
from publisher.sanitize import unhinted

# These hold unless a language's `alphabet` says otherwise. Unicode does not take these letters apart, or in order.
_SPELT_AS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h"}
_SPELT_AS |= {"’": "'", "ʼ": "'", "ς": "σ"} | dict(zip("ךםןףץ", "כמנפצ", strict=True))
_COMMON = {"i": "ı", "z": "þ", "г": "ґ", "д": "ђ", "е": "є", "з": "ѕ", "и": "і ї й ј", "л": "љ", "н": "њ"}
_COMMON |= {"т": "ћ", "у": "ў", "ч": "џ"}
# Acute, grave, breve, circumflex, caron, ring, diaeresis, double acute, tilde: the order of dictionaries.
_ACCENTS = str.maketrans("\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303", "123456789")
_ROOM = 16  # for the letters that follow another
_CHARACTERS = 0x110000
_VIRAMA = 9  # the combining class of a mark that is part of the spelling


def sort_key(text: str, alphabet: Mapping[str, str], capitals: str) -> tuple[tuple[int, ...], tuple[str, ...], str]:
    text = unicodedata.normalize("NFKC", unhinted(text))
    places = _places(_COMMON) | _places(alphabet)
    weights: list[int] = []
    accents: list[str] = []
    for letter in _letters(lower_letters(text, capitals), places):
        if letter in places:
            weight, accent = places[letter]
            weights.append(weight)
            accents.append(accent)
            continue
        for part in unicodedata.normalize("NFD", letter):
            if accents and unicodedata.combining(part) not in (0, _VIRAMA):
                accents[-1] = (accents[-1] + part.translate(_ACCENTS))[:8]
                continue
            for plain in _SPELT_AS.get(part, part):
                weights.append(_weight(plain))
                accents.append("" if plain == part else part)
    return tuple(weights), tuple(accents), text.swapcase()  # small letters before capitals


def _places(alphabet: Mapping[str, str]) -> dict[str, tuple[int, str]]:
    """The weight of each letter that has a place of its own, and what parts it from others in the same place."""
    return {
        letter: (_weight(earlier) + step, str(rank) if rank else "")
        for earlier, following in alphabet.items()
        for step, alike in enumerate(following.split(), 1)
        for rank, letter in enumerate(alike.split("="))
    }


def _letters(text: str, places: Mapping[str, object]) -> Iterator[str]:
    """A letter may take two or three characters, like Czech ch and Hungarian dzs."""
    start = 0
    while start < len(text):
        letter = next((text[start : start + n] for n in (3, 2) if text[start : start + n] in places), text[start])
        yield letter
        start += len(letter)


def _weight(character: str) -> int:
    """Spaces and punctuation come first, then digits, then letters. Katakana sorts with hiragana."""
    code = ord(character) - 0x60 if "ァ" <= character <= "ヶ" else ord(character)
    is_sign = unicodedata.category(character)[0] not in "LMN"
    return (code if is_sign else code + _CHARACTERS) * _ROOM
