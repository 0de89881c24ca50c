"""Reads and changes single choices and lists in a character's entry in a party file, keeping the GM's spelling."""

from collections.abc import Iterable
from typing import NamedTuple

from publisher.engine import given
from publisher.engine.character import Character
from publisher.engine.custom_items import as_typed, read_items
from publisher.engine.plan import Plan
from publisher.formula.format_value import format_value, key_of
from publisher.formula.game_table import GameTable
from publisher.formula.lists import loop_items
from publisher.formula.values import FormattedFlag, Row, ValueList
from publisher.game.yaml.nodes import ListNode, MapNode, Node, as_node, child_mapping, with_keys
from publisher.ids import slug
from publisher.party.read_entry import choice_keys
from publisher.party.serialize import whole_choice
from publisher.richtext.inline import plain


class Choice(NamedTuple):
    """One choice of a character's: a step's name, and for a step with several values, which of them."""

    name: str
    part: str | None = None

    def __str__(self) -> str:
        return given.path_of(self.name, self.part)


def single_choices(plan: Plan, character: Character) -> dict[Choice, int | str]:
    """Returns the character's choices that are one whole number or one text, as a sheet prints them."""
    scope = character.scope()
    choices: dict[Choice, int | str] = {Choice("player"): format_value(scope, character.names["player"])}
    for name, step in plan.choices.items():
        values = {part: outcome.value for part, outcome in character.outcomes.get(name, {}).items()}
        if step.has_editable_parts and None in values:
            values = values[None]
        is_kept = name in plan.saved or name in character.request.given or step.is_computed
        for part, value in values.items() if is_kept else ():
            is_plain_row = isinstance(value, Row) and plan.game.table_of(value).is_plain
            if isinstance(value, int) and not isinstance(value, bool | FormattedFlag):
                choices[Choice(name, part)] = int(value)
            elif value is None or isinstance(value, str) or is_plain_row:
                choices[Choice(name, part)] = " ".join(plain(format_value(scope, value)).split())
    return choices


def _key(plan: Plan, entry: MapNode, choice: Choice) -> str:
    """Returns the key that the entry has a choice under, or would have."""
    return choice_keys(plan, entry).get(choice.name) or choice.name


def with_choice(plan: Plan, entry: MapNode, choice: Choice, value: object) -> MapNode:
    key = _key(plan, entry, choice)
    if choice.part is not None:
        parts = child_mapping(entry, key)
        part = next((spelt for spelt in parts if slug(spelt) == slug(choice.part)), choice.part)
        value = parts | {part: value}
    return with_keys(entry, {key: value})


def chosen_part(plan: Plan, entry: MapNode, choice: Choice) -> Node | None:
    """Returns what an entry has for one part of a step with several values."""
    parts = child_mapping(entry, _key(plan, entry, choice))
    return next((value for part, value in parts.items() if slug(part) == slug(choice.part or "")), None)


def open_lists(plan: Plan, character: Character) -> list[str]:
    """Returns the names of the character's lists that may be added to or taken from, such as gear."""
    return [
        name
        for name, step in plan.choices.items()
        if (step.is_computed or step.takes_added_items)
        and None in character.outcomes.get(name, ())
        and isinstance(character.names[name], tuple)
    ]


def list_tables(plan: Plan, character: Character, name: str) -> list[GameTable]:
    """Returns the tables that one of the character's `open_lists` draws on."""
    outcome = character.outcomes[name][None]
    return given.tables_of(plan, (*outcome.value, *plan.choices[name].pool(outcome)))


def described_columns(plan: Plan, name: str) -> set[str]:
    """Returns the columns of a list's items that a later step picks from, like the `looks` of each piece of gear."""
    return {
        path[1]
        for step in plan.choices.values()
        if step.loop and step.spec.row_source and name in step.loop.items.names
        for path in step.spec.row_source.references
        if path[0] == step.loop.name and len(path) == 2
    }


def list_items(plan: Plan, character: Character, entry: MapNode, name: str) -> list[Node]:
    """Returns the items of a list as the entry has them, or as it would if the list were one that is saved."""
    node = entry.get(_key(plan, entry, Choice(name)))
    if node is None and name in character.outcomes:
        node = as_node(whole_choice(plan, character, name) or [], entry.place)
    return [] if node is None or given.is_absent(node) else list(map(as_typed, read_items(node)))


def free_texts(plan: Plan, entry: MapNode, name: str) -> list[Node]:
    """Returns the lines of an entry's `notes` or `loot`."""
    if (node := entry.get(_key(plan, entry, Choice(name)))) is None or given.is_absent(node):
        return []
    return list(node) if isinstance(node, ListNode) else [node]


def with_items(plan: Plan, entry: MapNode, name: str, items: Iterable[Node]) -> MapNode:
    return with_choice(plan, entry, Choice(name), list(items))


def item_keys(character: Character, items: Iterable[object]) -> list[str]:
    """Returns the key under which the choices for each item of a list are filed."""
    return [str(key_of(item)) for item in loop_items(character.scope(), ValueList(items))]


def per_item_steps(plan: Plan, name: str) -> list[str]:
    """Returns the names of the steps that are taken once for each item of a list."""
    return [step.name for step in plan.steps if step.loop and name in plan.influences(step.loop.items.names)]


def without_choices_for_item(plan: Plan, character: Character, entry: MapNode, name: str, position: int) -> MapNode:
    """Drops what was chosen for one item of a list, such as its description, before the item itself is removed.

    Such choices are filed under `gem`, `gem_2` and so on, so those of later items of the same kind move up.
    """
    items = character.names[name]
    old_keys = item_keys(character, items)
    remaining = [item for index, item in enumerate(items) if index != position]
    removed_key = slug(old_keys.pop(position))
    new_keys = dict(zip(map(slug, old_keys), item_keys(character, remaining), strict=True))
    for key in (_key(plan, entry, Choice(step)) for step in per_item_steps(plan, name)):
        if isinstance(parts := entry.get(key), MapNode):
            kept = {new_keys.get(slug(part), str(part)): parts[part] for part in parts if slug(part) != removed_key}
            entry = with_keys(entry, {key: as_node(kept, parts.place)})
    return entry
