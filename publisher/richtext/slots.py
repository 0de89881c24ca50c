"""Holds the place of each `{{ formula }}` while Markdown is read, so that no value is taken for markup.

In the source, each formula is replaced by its number between two characters that no input may hold. The reader turns
those into `Slot` nodes, except in an address or in code, which are plain strings.
"""

import re
from collections.abc import Sequence

from msgspec import structs

from publisher.richtext.inline import join, plain, replace
from publisher.richtext.tree import Image, Inline, Link, Node, Slot

PLACEHOLDER = re.compile("\ufdd0([0-9]+)\ufdd1")


def placeholder(index: int) -> str:
    """Returns what stands for a formula in Markdown that is yet to be read."""
    return f"\ufdd0{index}\ufdd1"


def has_placeholders(string: str) -> bool:
    return "\ufdd0" in string


def with_slots(string: str) -> Inline:
    """Turns the placeholders in a string into slots."""
    if not has_placeholders(string):
        return string
    return join(*(Slot(int(piece)) if index % 2 else piece for index, piece in enumerate(PLACEHOLDER.split(string))))


def fill_placeholders(string: str, values: Sequence[Inline]) -> str:
    """Returns an address or some code with the plain words of each value."""
    return PLACEHOLDER.sub(lambda match: " ".join(plain(values[int(match[1])]).split()), string)


def fill_slots(text: Inline, values: Sequence[Inline]) -> Inline:
    """Returns a text with each value in its slot."""

    def filled(node: Node) -> Inline | Node | None:
        if isinstance(node, Slot):
            return values[node.index]
        if isinstance(node, Link) and has_placeholders(node.address):
            return structs.replace(node, address=fill_placeholders(node.address, values))
        if isinstance(node, Image):
            source, description = (fill_placeholders(string, values) for string in (node.source, node.description))
            return structs.replace(node, source=source, description=description)
        return None

    return replace(text, filled)
