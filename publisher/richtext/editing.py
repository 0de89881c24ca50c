"""Applies a language's rules for quotes, dashes and case to an inline tree, across the edges of its styles."""

import re
from collections.abc import Callable
from functools import partial

from msgspec import structs

from publisher.locale.conventions import Conventions
from publisher.locale.editable_text import LITERAL, VALUE, EditableText
from publisher.richtext.inline import replace, replace_strings, walk, words_with_hyphens
from publisher.richtext.tree import Code, Container, Inline, Node, ParagraphStart, Slot

_STAND_INS = {Slot: VALUE, Code: LITERAL, ParagraphStart: "\n"}


def edit(text: Inline, change: Callable[[EditableText], None]) -> Inline:
    """Returns a text after `change` has edited all its strings as one."""
    editable = EditableText()
    for part in walk(text):
        if isinstance(part, str):
            editable.add(part)
        elif type(part) in _STAND_INS:
            editable.add_fixed(_STAND_INS[type(part)])
    change(editable)
    edited = iter(editable.strings())
    return replace_strings(text, lambda _: next(edited)) if text else text


def set_punctuation(text: Inline, conventions: Conventions) -> Inline:
    """Returns a text with a printer's quotes, dashes and spaces. Code keeps its own, and becomes plain text."""
    if isinstance(text, str):
        return conventions.typeset(text)
    if conventions.needs_typesetting(words_with_hyphens(text)):
        from publisher.locale.punctuation import punctuate

        text = edit(replace(text, _with_leading_minus), partial(punctuate, conventions=conventions))
    return replace(text, lambda node: node.text if isinstance(node, Code) else None)


def _with_leading_minus(node: Node) -> Node | None:
    """Gives a minus to the number that starts a style, as in `10<sup>-3</sup>`, whatever stands before it."""
    match node:
        case Container((str(first), *rest)) if re.match(r"-\d", first):
            return structs.replace(node, children=("−" + first[1:], *rest))
    return None
