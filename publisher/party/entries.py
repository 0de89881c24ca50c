"""Reads and changes one choice in a character's entry, keeping the GM's spelling of its key."""

from typing import NamedTuple

from publisher.engine import given
from publisher.engine.character import Character
from publisher.engine.custom_items import as_typed, read_items
from publisher.engine.plan import Plan
from publisher.formula.format_value import format_value
from publisher.formula.values import FormattedFlag, Row
from publisher.game import model
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, sequence
from publisher.ids import slug
from publisher.party.read_entry import choice_keys
from publisher.richtext.inline import plain


class Choice(NamedTuple):
    name: str
    part: str | None = None

    def __str__(self) -> str:
        return self.name if self.part is None else f"{self.name}.{self.part}"


def single_choices(plan: Plan, character: Character) -> dict[Choice, int | str]:
    """Those that are a whole number or free text."""
    scope = character.scope()
    found: dict[Choice, int | str] = {Choice("player"): format_value(scope, character.names["player"])}
    for name, step in plan.choices.items():
        values = {part: outcome.value for part, outcome in character.outcomes.get(name, {}).items()}
        if isinstance(step, model.Assign) and values:
            values = values[None]
        is_kept = name in plan.saved or name in character.request.given or isinstance(step, model.Choose)
        for part, value in values.items() if is_kept else ():
            if isinstance(value, int) and not isinstance(value, bool | FormattedFlag):
                found[Choice(name, part)] = int(value)
            elif (
                value is None
                or isinstance(value, str)
                or (isinstance(value, Row) and plan.game.table_of(value).is_plain)
            ):
                found[Choice(name, part)] = " ".join(plain(format_value(scope, value)).split())
    return found


def _key(plan: Plan, entry: MapNode, choice: Choice) -> str:
    return choice_keys(plan, entry).get(choice.name) or Scalar(choice.name)


def with_choice(plan: Plan, entry: MapNode, choice: Choice, value: Node) -> MapNode:
    key = _key(plan, entry, choice)
    if choice.part is not None:
        parts = old if isinstance(old := entry.get(key), MapNode) else MapNode()
        part = next((one for one in parts if slug(one) == slug(choice.part)), Scalar(choice.part))
        value = mapping(parts | {part: value}, entry.place)
    return mapping(entry | {key: value}, entry.place)


def items_of(plan: Plan, entry: MapNode, choice: Choice) -> list[Scalar]:
    if given.is_absent(old := entry.get(_key(plan, entry, choice))):
        return []
    assert old is not None
    return (
        [given.text(old)] if choice.name in given.FREE_TEXT_KEYS and not isinstance(old, ListNode) else read_items(old)
    )


def with_item(plan: Plan, entry: MapNode, choice: Choice, item: Node) -> MapNode:
    items = [*map(as_typed, items_of(plan, entry, choice)), item]
    return with_choice(plan, entry, choice, sequence(items, entry.place))
