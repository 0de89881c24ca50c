"""Sorts text in a language's alphabetical order, the same way on every machine whatever locales it has."""

import unicodedata
from collections.abc import Iterator, Mapping

from publisher.locale.casing import lower_letters
from publisher.sanitize import without_break_hints

# These hold unless a language's `alphabet` says otherwise. Unicode does not take these letters apart, or in order.
_SPELT_AS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h"}
_SPELT_AS |= {"’": "'", "ʼ": "'", "ς": "σ"} | dict(zip("ךםןףץ", "כמנפצ", strict=True))
_DEFAULT_ALPHABET = {"i": "ı", "z": "þ", "г": "ґ", "д": "ђ", "е": "є", "з": "ѕ", "и": "і ї й ј", "л": "љ", "н": "њ"}
_DEFAULT_ALPHABET |= {"т": "ћ", "у": "ў", "ч": "џ"}
# Acute, grave, breve, circumflex, caron, ring, diaeresis, double acute, tilde: the order of dictionaries.
_ACCENTS = str.maketrans("\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303", "123456789")
_WEIGHT_SPACING = 16  # leaves room for the letters that an alphabet puts after another
_CODE_POINTS = 0x110000
_VIRAMA = 9  # the combining class of a mark that is part of the spelling


def sort_key(text: str, alphabet: Mapping[str, str], capitals: str) -> tuple[tuple[int, ...], tuple[str, ...], str]:
    """Returns a key in which letters count first, then accents, then case. The other arguments are a language's."""
    text = unicodedata.normalize("NFKC", without_break_hints(text))
    positions = _letter_positions(_DEFAULT_ALPHABET) | _letter_positions(alphabet)
    weights: list[int] = []
    accents: list[str] = []
    for letter in _split_letters(lower_letters(text, capitals), positions):
        if letter in positions:
            weight, accent = positions[letter]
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


def _letter_positions(alphabet: Mapping[str, str]) -> dict[str, tuple[int, str]]:
    """Returns the weight of each letter that an alphabet places, and a tie-breaker for letters of equal weight."""
    return {
        letter: (_weight(earlier) + step, str(rank) if rank else "")
        for earlier, following in alphabet.items()
        for step, equivalents in enumerate(following.split(), 1)
        for rank, letter in enumerate(equivalents.split("="))
    }


def _split_letters(text: str, positions: Mapping[str, object]) -> Iterator[str]:
    """Yields the letters of a text, which may take two or three characters, like Czech ch and Hungarian dzs."""
    start = 0
    while start < len(text):
        letter = next((text[start : start + n] for n in (3, 2) if text[start : start + n] in positions), text[start])
        yield letter
        start += len(letter)


def _weight(character: str) -> int:
    """Returns a number that puts spaces and punctuation first, then digits, then letters. Katakana is as hiragana."""
    code = ord(character) - 0x60 if "ァ" <= character <= "ヶ" else ord(character)
    is_sign = unicodedata.category(character)[0] not in "LMN"
    return (code if is_sign else code + _CODE_POINTS) * _WEIGHT_SPACING
