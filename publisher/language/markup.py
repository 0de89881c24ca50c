"""Styled text: ordinary strings with control characters to switch style.

Only Markdown written by a game's author turns into these marks, and no input may hold control characters,
so a name or an event title stays text wherever it is pasted.
"""

import re
import unicodedata

from publisher.errors import Fault, quote

BOLD, END_BOLD, ITALIC, END_ITALIC = "\x01\x02\x03\x04"
LINK, LINK_TEXT, END_LINK = "\x05\x06\x07"
SLOT = "\x0e"  # where a formula's value will go

MARK = re.compile(f"([\x01-\x04\x07]|{LINK}[^{LINK_TEXT}]*{LINK_TEXT})")
CROSS_REFERENCE = re.compile(f"{LINK}#([^{LINK_TEXT}]*){LINK_TEXT}([^{END_LINK}]*){END_LINK}")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_INVISIBLE = str.maketrans(
    {"\t": " ", "\u2028": "\n", "\u2029": "\n", "\u2011": "-", "\u202f": "\xa0"}
    | dict.fromkeys("\xad\u200b\ufeff\ufe0f")
)
_NEEDS_TYPOGRAPHY = re.compile(r"""['"]|-[\d-]| - |\.\.\.""")
_AS_TYPED = re.compile(f"(<[^<>]*>|{LINK}[^{LINK_TEXT}]*{LINK_TEXT}|https?://\\S+)")
_OPENS = "(?<![^\\s(\\[‘“\x01\x03\x06—–/])"
_TYPOGRAPHY = (
    (_OPENS + '"', "“"),
    ('"', "”"),
    (_OPENS + r"'(?!\d\ds)", "‘"),
    ("'", "’"),
    (r"\.\.\.", "…"),
    (r"(?<= )--?(?= )", "–"),
    (_OPENS + r"-(?=\d)", "−"),
    (r"(\b\d*d\d+)-(?=\d)", r"\1−"),
    (r"(?<![\w-])(\d+)-(?=\d+(?![\w-]))", r"\1–"),
)


def clean(text: str) -> str:
    """What a person typed, in one normal form and free of anything that could steer a terminal or a page."""
    if text.isascii() and text.isprintable():
        return text
    if found := _CONTROL.search(text):
        shown = quote(harmless(text))
        raise Fault(f"{shown} holds the control character U+{ord(found[0]):04X}.", "Delete it and retype the word.")
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


def one_line(text: str) -> str:
    """A seed, an event or the like, so that it means the same on the command line and in the preview."""
    return " ".join(clean(text).split())


def harmless(text: object) -> str:
    """For what cannot be refused, such as a file's name, which may hold escape sequences."""
    return _CONTROL.sub("?", str(text))


def plain(styled: str) -> str:
    return styled if styled.isprintable() else MARK.sub("", styled)


def bold(styled: str) -> str:
    return f"{BOLD}{styled}{END_BOLD}"


def italic(styled: str) -> str:
    return f"{ITALIC}{styled}{END_ITALIC}"


def link(target: str, styled: str) -> str:
    return f"{LINK}{target}{LINK_TEXT}{styled}{END_LINK}"


def typeset(text: str) -> str:
    """Curly quotes, en dashes in ranges and a true minus, except in addresses and between angle brackets."""
    if not _NEEDS_TYPOGRAPHY.search(text):
        return text
    pieces = _AS_TYPED.split(text)
    for index in range(0, len(pieces), 2):
        for pattern, replacement in _TYPOGRAPHY:
            pieces[index] = re.sub(pattern, replacement, pieces[index])
    return "".join(pieces)
