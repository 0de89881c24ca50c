"""Finds the items that a GM gave a character and whose names the sheet does not print, so that its notes list them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from publisher.compose.evaluator import Evaluator
from publisher.document.sheet import Sheet
from publisher.document.tables import Figure, Node
from publisher.engine.character import Character
from publisher.engine.custom_items import CustomRow
from publisher.engine.plan import Plan
from publisher.errors import UserError
from publisher.formula.format_value import format_value
from publisher.formula.lists import as_list
from publisher.formula.values import Row
from publisher.ids import slug
from publisher.richtext import tree
from publisher.richtext.inline import bold, join, plain
from publisher.richtext.tree import Inline

_UNPRINTED_FIELDS = frozenset(("place", "style", "shape", "align", "spare_columns"))  # of the document tree's nodes
_WORD = re.compile(r"[a-z0-9]+|[^\W_]")  # other letters count singly, since not every script has spaces


def gm_items(plan: Plan, character: Character) -> list[Any]:
    """Returns the character's custom items, and any others in a list whose step does not offer them."""
    items = []
    for name in character.request.given:
        step, value = plan.choices.get(name), character.names.get(name)
        offered = held = list(_flattened(value))
        if step and step.gives_a_list and (source := step.spec.row_source) and isinstance(value, tuple) and held:
            with suppress(UserError):  # the formula may need a name that exists only while the step runs
                scope = character.scope()
                offered = list(as_list(scope, source.evaluate(scope)))
        items += [item for item in held if isinstance(item, CustomRow) or item not in offered]
    return items


def lines_for_unprinted(items: list[Any], evaluator: Evaluator, sheet: Sheet, blank: Sheet) -> tuple[Inline, ...]:
    """Returns a line for each item whose name or custom text the sheet prints no more often than a blank one does."""
    sheet_words, blank_words, lines = _all_words(sheet), _all_words(blank), []
    for item in items:
        name, text = (
            evaluator.cache.inline(format_value(evaluator.scope, value), None)
            for value in (item, item["text"] if isinstance(item, Row) else "")
        )
        has_custom_text = text and isinstance(item, CustomRow) and "text" in map(slug, item.node)
        wanted = map(_searchable, (name, text) if has_custom_text else (name,))
        if any(sheet_words.count(words) <= blank_words.count(words) for words in wanted):
            lines.append(join(bold(join(name, ":")), " ", text) if text else bold(name))
    return tuple(dict.fromkeys(lines))


def _flattened(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple) or (isinstance(value, dict) and not isinstance(value, Row)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _flattened(part)
    else:
        yield value


def _searchable(text: Inline) -> str:
    """Returns a text in a form in which only whole words match, whatever their case and punctuation."""
    return f" {'  '.join(_WORD.findall(plain(text).casefold()))} "


def _all_words(sheet: Sheet) -> str:
    placed = [value.content for page in sheet.custom_pages for value in page.values]
    return "|".join(map(_searchable, _texts_in((*sheet.panels, *placed))))


def _texts_in(part: object) -> Iterator[Inline]:
    if isinstance(part, str) or (isinstance(part, tuple) and any(isinstance(inner, tree.Node) for inner in part[:2])):
        yield part
    elif isinstance(part, tuple):
        for inner in part:
            yield from _texts_in(inner)
    elif isinstance(part, Node) and not isinstance(part, Figure):
        yield from _texts_in(
            tuple(getattr(part, key) for key in part.__struct_fields__ if key not in _UNPRINTED_FIELDS)
        )
