"""Turns what a keyboard has into what a printer sets. `Conventions.typeset` is the way in."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from publisher.locale.editable_text import LITERAL, VALUE, EditableText
from publisher.locale.quotes import curled_quotes

if TYPE_CHECKING:
    from publisher.locale.conventions import Conventions

_SPACE = "[ \xa0\u202f]"
CJK = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # Chinese and Japanese, which put no spaces between words
_NOT_EUROPEAN = re.compile("[^\0-\u04ff\u2000-\u22ff]")
_OPENING = "«‹"
_CLOSING = "»›"


def has_cjk(text: str) -> bool:
    """A pattern with `UNSPACED` in it is slow to compile, so it is worth asking this first."""
    return bool(_NOT_EUROPEAN.search(text) and re.search(f"[{CJK}]", text))


def punctuate(text: EditableText, conventions: "Conventions") -> None:
    """Sets a text's quotes, ellipses, dashes, minus signs and no-break spaces. Addresses stay as typed."""
    text.protect(angle_brackets=True)
    whole = text.text
    if "'" in whole or '"' in whole:
        text.replace(curled_quotes(whole, conventions))
    if "..." in whole:
        text.change_each(lambda string: string.replace("...", "…"))
    if "-" in whole:
        _set_dashes(text, conventions)
    if conventions.spacing:
        text.unprotect_brackets()
        _tie_marks(text, conventions.spacing)


def _set_dashes(text: EditableText, conventions: "Conventions") -> None:
    opening = re.escape(conventions.quotes[0] + conventions.inner_quotes[0])
    letter = conventions.die_letter
    die = f"[{letter if letter == 'd' else f'd{letter.lower()}{letter.upper()}'}]"
    unspaced = CJK if has_cjk(text.text) else ""
    in_a_word = rf"[^\W{unspaced}]"
    dashes = re.finditer(
        r"(?<= )(?P<dash>--?)(?= )"
        rf"|(?:(?<![^\s(\[{opening}{_OPENING}{LITERAL}—–/{unspaced}])|\b\d*{die}\d+)(?P<minus>-)(?=\d)"
        rf"|(?<!{in_a_word})(?<!-)\d+(?P<range>-)(?=\d+(?!{in_a_word}|-))",
        text.text,
    )
    text.replace((*found.span(found.lastgroup or 0), "−" if found["minus"] else "–") for found in dashes)


def _tie_marks(text: EditableText, spacing: Mapping[str, str]) -> None:
    """Ties each mark in `spacing` to its word with that space. An empty one only ties a space that was typed."""
    leading = re.escape("".join(mark for mark in spacing if mark in _OPENING))
    trailing = re.escape("".join(mark for mark in spacing if mark not in _OPENING))

    def tie_leading(found: re.Match[str]) -> str:
        mark, is_followed = found[0][0], found.string[found.end() : found.end() + 1].strip()
        return mark + spacing[mark] if found[0] != mark or is_followed else mark

    def tie_trailing(found: re.Match[str]) -> str:
        mark = found[0][-1]
        if found[0] != mark:
            return (spacing[mark] or "\u202f") + mark
        return spacing[mark] + mark if _wants_space(found.string, found.start()) else mark

    if leading:
        text.sub(f"[{leading}]{_SPACE}*+", tie_leading)
    if trailing:  # a gap is matched only from its start, so that a long one is not read again and again
        text.sub(f"(?<!{_SPACE}){_SPACE}*+[{trailing}]", tie_trailing)


def _wants_space(text: str, mark: int) -> bool:
    """Tells whether a mark that was typed with no space is punctuation, unlike those in 10:30, (?), ?! and d6!."""
    if mark == 0 or text[mark - 1].isspace():
        return False
    if text[mark] in _CLOSING:
        return True
    if text[mark - 1] in "([{;:!?":
        return False
    if text[mark] == "!" and re.search(r"(?<![^\W\d])[dD]\d+$", text[max(mark - 8, 0) : mark]):
        return False
    return not re.compile(rf"[\w{VALUE}=/\\]").match(text, mark + 1)
