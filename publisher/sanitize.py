"""Makes text from outside safe to print and to compare: one normal form, and no control characters."""

import re
import unicodedata

from publisher.errors import Fault, quote

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufdd0\ufdd1]")
_INVISIBLE = str.maketrans({"\t": " ", "\u2028": "\n", "\u2029": "\n", "\u2011": "-", "\u200b": None, "\ufeff": None})
_HINT = re.compile("[\xad\ufe0f\u202f]")
_UNHINTED = str.maketrans({"\xad": None, "\ufe0f": None, "\u202f": "\xa0"})


def clean(text: str) -> str:
    """Returns typed text in Unicode's normal form C, without invisible spaces. A control character is refused."""
    if text.isascii() and text.isprintable():
        return text
    if control := CONTROL.search(text):
        shown = quote(mask_control_characters(text))
        raise Fault(f"{shown} holds the control character U+{ord(control[0]):04X}.", "Delete it and retype the word.")
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


def without_break_hints(text: str) -> str:
    """Returns text for comparing or parsing: no soft hyphens or emoji selectors, and no-break spaces of one width."""
    if text.isascii() or not _HINT.search(text):
        return text
    return unicodedata.normalize("NFC", text.translate(_UNHINTED))


def one_line(text: str) -> str:
    """Returns clean text with single spaces, so that a seed or an event is the same wherever it was typed."""
    return " ".join(clean(text).split())


def mask_control_characters(text: object) -> str:
    """Puts `?` for each control character in text that cannot be refused, such as a file's name."""
    return CONTROL.sub("?", str(text))


def drop_control_characters(text: str) -> str:
    """Returns clean text on one line, dropping any control characters, such as an HTML entity may spell."""
    return clean(CONTROL.sub("", text)).replace("\n", " ")
