"""Capitals and small letters. `rules` is a language's `capitals`: `turkish`, `greek`, `dutch` or nothing."""

import re
import unicodedata

from publisher.language.masking import STYLES, WORD, outside_addresses

_FIRST = rf"[^\W_]|{WORD}"
_SIGN = "[-+−±×]"
_WORD = r"[^-\s—–/({\[<]+"
_DUTCH_ELISION = rf"(?<!\w)['’][kmnrst](?![\w{WORD}])"
_GREEK_LETTER = "([\u0370-\u03ff])([\u0300-\u0344]*)"


def upper(text: str, rules: str) -> str:
    def change(text: str) -> str:
        if rules == "turkish":
            text = text.replace("i", "İ")
        return (_without_greek_accents(text) if rules == "greek" else text).upper()

    return outside_addresses(text, change)


def lower(text: str, rules: str) -> str:
    return outside_addresses(text, lambda text: lower_letters(text, rules))


def capital(text: str, rules: str) -> str:
    return outside_addresses(text, lambda text: _capital(text, rules))


def title(text: str, rules: str) -> str:
    def word(found: re.Match[str]) -> str:
        first = re.search(_FIRST, found[0])
        if first and first[0].isdigit():  # 2W6
            return found[0]
        return _capital(lower_letters(found[0], rules), rules)

    return outside_addresses(text, lambda text: re.sub(_WORD, word, text))


def lower_letters(text: str, rules: str) -> str:
    """Addresses and all."""
    return (text.replace("İ", "i").replace("I", "ı") if rules == "turkish" else text).lower()


def _capital(text: str, rules: str) -> str:
    """Quotes and styles are passed over. A text that starts with a number, a sign or a value has no first letter."""
    pattern = f"(?P<elision>{_DUTCH_ELISION})|[iI][{STYLES}]*j|{_FIRST}" if rules == "dutch" else _FIRST
    for first in re.finditer(pattern, text):
        if re.search(_SIGN, text[: first.start()]):  # +d8
            break
        if first.lastgroup != "elision":  # ’s Avonds
            letter = "İ" if rules == "turkish" and first[0] == "i" else first[0]
            return text[: first.start()] + (letter.upper() if letter[1:] else letter.title()) + text[first.end() :]
    return text


def _without_greek_accents(text: str) -> str:
    def bare(found: re.Match[str]) -> str:
        start, end = found.span()
        is_alone = not (text[start - 1 : start].isalpha() or text[end : end + 1].isalpha())
        if is_alone and found[0].lower() == "η\u0301":  # “or” keeps its accent, to tell it from “the”
            return found[0]
        return found[1] + ("\u0308" if "\u0308" in found[2] else "")

    text = unicodedata.normalize("NFD", text)
    # An accent on the first of two vowels kept them apart, and a diaeresis takes that over: Μάιος, ΜΑΪΟΣ.
    text = re.sub("(?i)([αεου]\u0301ι|[αεηο]\u0301υ)(?![\u0300-\u0344])", "\\1\u0308", text)
    return unicodedata.normalize("NFC", re.sub(_GREEK_LETTER, bare, text))
