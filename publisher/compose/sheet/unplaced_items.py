"""Things that a GM gave a character, for which the game's sheet has no place."""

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
from publisher.game import model
from publisher.ids import slug
from publisher.richtext import tree
from publisher.richtext.inline import bold, join, plain
from publisher.richtext.tree import Inline

_NOT_WORDS = frozenset(("place", "style", "shape", "align", "spare_columns"))  # among the fields of a node
_WORD = re.compile(r"[a-z0-9]+|[^\W_]")  # other letters count singly, since not every script has spaces


def gifts(plan: Plan, character: Character) -> list[Any]:
    """What is written in place, and whatever a list holds that its step does not offer."""
    found = []
    for name in character.request.given:
        step, value = plan.choices.get(name), character.names.get(name)
        held = list(_items(value))
        offered = held
        if isinstance(step, model.Pick) and isinstance(value, tuple) and held:
            with suppress(UserError):  # it may need a name that only its own turn has
                scope = character.scope()
                offered = list(as_list(scope, step.from_.evaluate(scope)))
        found += [one for one in held if isinstance(one, CustomRow) or one not in offered]
    return found


def unprinted(things: list[Any], fill: Evaluator, sheet: Sheet, without_them: Sheet) -> tuple[Inline, ...]:
    """A line for each whose name or own words are missing. What a sheet says to everyone is no mention of them."""
    said, said_to_all, lines = _words_on(sheet), _words_on(without_them), []
    for thing in things:
        name, text = (
            fill.cache.inline(format_value(fill.scope, one), None)
            for one in (thing, thing["text"] if isinstance(thing, Row) else "")
        )
        has_own_text = isinstance(thing, CustomRow) and "text" in map(slug, thing.node)
        wanted = [_bare(name), *([_bare(text)] if has_own_text and text else [])]
        if any(said.count(words) <= said_to_all.count(words) for words in wanted):
            lines.append(join(bold(join(name, ":")), " ", text) if text else bold(name))
    return tuple(dict.fromkeys(lines))


def _items(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple) or (isinstance(value, dict) and not isinstance(value, Row)):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _items(one)
    else:
        yield value


def _bare(text: Inline) -> str:
    """Whole words, whatever their case and punctuation."""
    return f" {'  '.join(_WORD.findall(plain(text).casefold()))} "


def _words_on(sheet: Sheet) -> str:
    drawn = [value.content for page in sheet.custom_pages for value in page.values]
    return "|".join(map(_bare, _texts((*sheet.panels, *drawn))))


def _texts(part: Any) -> Iterator[Inline]:
    if isinstance(part, str) or (isinstance(part, tuple) and any(isinstance(inner, tree.Node) for inner in part[:2])):
        yield part
    elif isinstance(part, tuple):
        for one in part:
            yield from _texts(one)
    elif isinstance(part, Node) and not isinstance(part, Figure):
        yield from _texts(tuple(getattr(part, key) for key in part.__struct_fields__ if key not in _NOT_WORDS))
