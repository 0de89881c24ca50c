"""Finds the custom items in a character's entry, and warns of any column of theirs that has no effect."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from publisher.engine.character import Character, Given
from publisher.engine.custom_items import CustomRow
from publisher.engine.plan import Plan
from publisher.errors import Problem, quote
from publisher.game.yaml.nodes import ListNode, MapNode
from publisher.ids import slug


def first_custom_item(choices: Given) -> MapNode | None:
    """Returns the first item that is written in place among some given choices."""
    items = (item for node in choices.values() for item in (node if isinstance(node, ListNode) else [node]))
    return next((item for item in items if isinstance(item, MapNode) and "name" in item), None)


def check_custom_items(plan: Plan, character: Character) -> Iterator[Problem]:
    """Yields a warning for each column that does nothing, such as damage on an item that never became an attack."""
    if first_custom_item(character.request.given) is None:
        return
    computed = defaultdict[int, set[str]](set)  # the columns that were worked out for each item, by its node
    for row in _custom_rows_in(character.names.values()):
        computed[id(row.node)].update(row.added)
    for choice in plan.choices:
        for row in _custom_rows_in([character.names.get(choice)]):
            reasons = dict.fromkeys(row.pending, "the game works none out for it")
            typed = set(map(slug, row.node)) - {"name", "text"}
            for step in plan.derived.values():
                reasons |= {
                    column: why for column, why in step.skipped_columns(choice).items() if slug(column) in typed
                }
            for column in sorted(reasons.keys() - computed[id(row.node)]):
                message = f"{quote(column)} does nothing for {quote(row['name'])}: {reasons[column]}."
                yield Problem(row.place, message, "Say which row it is `like`.")


def _custom_rows_in(values: Iterable[Any]) -> Iterator[CustomRow]:
    for value in values:
        yield from (item for item in (value if isinstance(value, tuple) else [value]) if isinstance(item, CustomRow))
