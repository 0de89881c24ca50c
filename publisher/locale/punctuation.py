"""Applies smart punctuation: curly quotes, ellipses, dashes, minus signs and the no-break spaces of French."""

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
    """Tells whether a text has Chinese or Japanese in it. Ask before using `CJK`, whose patterns compile slowly."""
    return bool(_NOT_EUROPEAN.search(text) and re.search(f"[{CJK}]", text))


def punctuate(text: EditableText, conventions: "Conventions") -> None:
    """Sets a text's quotes, ellipses, dashes, minus signs and no-break spaces. Addresses stay as typed."""
    text.protect_addresses(angle_brackets=True)
    typed = text.text
    if "'" in typed or '"' in typed:
        text.replace(curled_quotes(typed, conventions))
    if "..." in typed:
        text.change_each(lambda string: string.replace("...", "…"))
    if "-" in typed:
        _set_dashes(text, conventions)
    if conventions.spacing:
        text.unprotect_brackets()
        _add_no_break_spaces(text, conventions.spacing)


def _set_dashes(text: EditableText, conventions: "Conventions") -> None:
    """Makes a hyphen an en dash between spaces and in a range of numbers, and a minus before a number."""
    opening = re.escape(conventions.quotes[0] + conventions.inner_quotes[0])
    letter = conventions.die_letter
    die = f"[{letter if letter == 'd' else f'd{letter.lower()}{letter.upper()}'}]"
    cjk = CJK if has_cjk(text.text) else ""
    in_a_word = rf"[^\W{cjk}]"
    dashes = re.finditer(
        r"(?<= )(?P<dash>--?)(?= )"
        rf"|(?:(?<![^\s(\[{opening}{_OPENING}{LITERAL}—–/{cjk}])|\b\d*{die}\d+)(?P<minus>-)(?=\d)"
        rf"|(?<!{in_a_word})(?<!-)(?P<low>\d+)(?P<range>-)(?=(?P<high>\d+)(?!{in_a_word}|-))",
        text.text,
    )
    text.replace(
        (*match.span("range" if match["range"] else match.lastgroup or 0), "−" if match["minus"] else "–")
        for match in dashes
        if not (match["range"] and _may_subtract(match["low"], match["high"]))
    )


def _may_subtract(first: str, second: str) -> bool:
    """Tells whether two hyphenated numbers may be a subtraction, as `20-5` may. `96-00` is a range on a d100."""
    return 0 < float(second) < float(first)


def _add_no_break_spaces(text: EditableText, spacing: Mapping[str, str]) -> None:
    """Ties each mark in `spacing` to its word with its no-break space. If that is empty, only a typed space is tied."""
    leading = re.escape("".join(mark for mark in spacing if mark in _OPENING))
    trailing = re.escape("".join(mark for mark in spacing if mark not in _OPENING))

    def tie_leading(match: re.Match[str]) -> str:
        mark, is_followed = match[0][0], match.string[match.end() : match.end() + 1].strip()
        return mark + spacing[mark] if match[0] != mark or is_followed else mark

    def tie_trailing(match: re.Match[str]) -> str:
        mark = match[0][-1]
        if match[0] != mark:
            return (spacing[mark] or "\u202f") + mark
        return spacing[mark] + mark if _wants_space(match.string, match.start()) else mark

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
