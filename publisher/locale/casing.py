"""Changes text to upper, lower or title case by a language's rules.

In each function, `rules` is the language's `capitals` setting: `turkish`, `greek`, `dutch` or nothing.
"""

import re
import unicodedata

from publisher.locale.editable_text import VALUE, Edit, EditableText

_FIRST_CHARACTER = rf"[^\W_]|{VALUE}"
_SIGN = "[-+−±×]"
_WORD = r"[^-\s—–/({\[<]+"
_DUTCH_ELISION = rf"(?<!\w)['’][kmnrst](?![\w{VALUE}])"
_GREEK_LETTER = "([\u0370-\u03ff])([\u0300-\u0344]*)"


def upper(text: EditableText, rules: str) -> None:
    """Puts a text in capitals, except for its addresses."""
    text.protect_addresses()
    text.change_each(lambda string: upper_letters(string, rules))


def lower(text: EditableText, rules: str) -> None:
    """Puts a text in small letters, except for its addresses."""
    text.protect_addresses()
    text.change_each(lambda string: lower_letters(string, rules))


def capital(text: EditableText, rules: str) -> None:
    """Gives a text a capital first letter."""
    text.protect_addresses()
    text.replace(_first_capital(text.text, rules))


def title(text: EditableText, rules: str) -> None:
    """Gives each word a capital and puts the rest of it in small letters, unless it starts with a digit: 2W6."""
    text.protect_addresses()
    edits: list[Edit] = []
    for word in re.finditer(_WORD, text.text):
        if not re.match(r"[\W_]*\d", word[0]):
            lowered = [lower_letters(letter, rules) for letter in word[0]]
            lowered[-1] = lower_letters(word[0], rules)[-1] if lowered[-1] == "σ" else lowered[-1]  # final ς
            for start, end, capitals in _first_capital("".join(letter[0] for letter in lowered), rules):
                lowered[start:end] = [capitals, *[""] * (end - start - 1)]
            edits += [(index, index + 1, letter) for index, letter in enumerate(lowered, word.start())]
    text.replace(edits)


def upper_letters(text: str, rules: str) -> str:
    """Returns a string in capitals, addresses and all."""
    if rules == "turkish":
        text = text.replace("i", "İ")
    return (_without_greek_accents(text) if rules == "greek" else text).upper()


def lower_letters(text: str, rules: str) -> str:
    """Returns a string in small letters, addresses and all."""
    return (text.replace("İ", "i").replace("I", "ı") if rules == "turkish" else text).lower()


def _first_capital(text: str, rules: str) -> list[Edit]:
    """Returns the edit that makes the first letter a capital. A text that starts with a number or a sign has none."""
    pattern = f"(?P<elision>{_DUTCH_ELISION})|[iI]j|{_FIRST_CHARACTER}" if rules == "dutch" else _FIRST_CHARACTER
    for first in re.finditer(pattern, text):
        if re.search(_SIGN, text[: first.start()]):  # +d8
            break
        if first.lastgroup != "elision":  # ’s Avonds
            letter = "İ" if rules == "turkish" and first[0] == "i" else first[0]
            return [(*first.span(), letter.upper() if letter[1:] else letter.title())]
    return []


def _without_greek_accents(text: str) -> str:
    """Removes the accents that Greek leaves off its capitals."""

    def without_accents(match: re.Match[str]) -> str:
        start, end = match.span()
        is_alone = not (text[start - 1 : start].isalpha() or text[end : end + 1].isalpha())
        if is_alone and match[0].lower() == "η\u0301":  # “or” keeps its accent, to tell it from “the”
            return match[0]
        return match[1] + ("\u0308" if "\u0308" in match[2] else "")

    text = unicodedata.normalize("NFD", text)
    # An accent on the first of two vowels kept them apart, and a diaeresis takes that over: Μάιος, ΜΑΪΟΣ.
    text = re.sub("(?i)([αεου]\u0301ι|[αεηο]\u0301υ)(?![\u0300-\u0344])", "\\1\u0308", text)
    return unicodedata.normalize("NFC", re.sub(_GREEK_LETTER, without_accents, text))
