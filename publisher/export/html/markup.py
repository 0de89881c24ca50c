"""Builds HTML elements. Every plain string is escaped, so only our own code makes markup."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

_VOID_ELEMENTS = ("br", "hr", "img", "input")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
NOTHING = Markup()
ALIGNMENTS = {"centre": "centre", "center": "centre", "right": "end"}  # the CSS class for each


def join_markup(parts: Iterable[str]) -> Markup:
    """Joins markup and strings, escaping the strings."""
    return NOTHING.join(parts)


def classes(*names: str | None, **conditions: object) -> str:
    """Returns a `class` attribute's value: the names that are not empty, and then each keyword that is true."""
    return " ".join([*filter(None, names), *[name for name, is_true in conditions.items() if is_true]])


def element(name: str, css_class: str = "", /, *children: str, **attributes: object) -> Markup:
    """Returns an element. An attribute such as `aria_label` is written `aria-label`, and left out if it is None."""
    all_attributes = {"class": css_class.strip() or None, **attributes}
    attribute_text = "".join(
        [f' {key.replace("_", "-")}="{escape(value)}"' for key, value in all_attributes.items() if value is not None]
    )
    return Markup(
        f"<{name}{attribute_text}/>"
        if name in _VOID_ELEMENTS
        else f"<{name}{attribute_text}>{join_markup(children)}</{name}>"
    )


def encode_markup(text: str) -> bytes:
    """Returns markup as UTF-8, without the characters that XML forbids."""
    return _NOT_IN_XML.sub("", text).encode()
