"""Choices that are already made, by the caller or in a party file, and how their text is read."""

from collections.abc import Iterable, Sequence
from typing import Any

from publisher.engine.character import Given, Results
from publisher.engine.plan import Plan
from publisher.errors import Fault, Place, UsageError, UserError, quote, suggest
from publisher.formula.format_value import key_of
from publisher.formula.game_table import GameTable
from publisher.formula.values import ValueList
from publisher.game import model
from publisher.game.yaml import nodes
from publisher.game.yaml.nodes import MapNode, Node, Scalar
from publisher.game.yaml.scalars import number_of, text_of
from publisher.ids import slug

RESULTS = "rolled results"  # no step can have a name with spaces
SAVED_CLASS = "saved as class"
FREE_TEXT_KEYS = ("player", "loot", "notes")


def place_of(node: Node | None) -> Place | None:
    """None for what came from the caller."""
    return getattr(node, "place", None)


def refuse(node: Node, message: str, cure: str = "") -> UserError:
    return Fault(message, cure).at(place_of(node))


def choice_name(plan: Plan, key: Scalar, value: Node | None = None) -> str:
    if key in plan.choices:
        return str(key)
    known, wanted = [*(FREE_TEXT_KEYS if plan.is_for_characters else ()), *plan.choices], slug(key)
    name = next((name for name in known if slug(name) == wanted), None)
    if name is None and wanted == "class" and plan.is_for_characters:
        if not plan.game.recipe.class_step:
            raise refuse(key, f"{plan.game.title} has no classes.", "Leave the class out.")
        return str(plan.game.recipe.class_step)
    if name is None and key in plan.position:
        raise refuse(key, f"{quote(key)} is worked out, not chosen.", _instead_of(plan, key, value))
    if name is None:
        owner = plan.game.title if plan.is_for_characters else quote(plan.name)
        raise refuse(key, f"{owner} has no choice called {quote(key)}.", suggest(key, known))
    return name


def _instead_of(plan: Plan, key: Scalar, value: Node | None) -> str:
    behind = sorted(plan.influences(frozenset([key])) & plan.choices.keys(), key=plan.position.__getitem__)
    cure = f"Change what it comes from: {', '.join(behind) or 'the level'}."
    if not (place_of(key) and plan.is_for_characters):
        return cure
    if isinstance(value, nodes.ListNode) or isinstance(plan.steps[plan.position[key]].step, model.List):
        lists = [name for name in behind if isinstance(step := plan.choices[name], model.Pick) and step.open]
        return f"Add things to {' or '.join(map(quote, lists))}." if lists else f"{cure} Or add words to `loot`."
    is_words = isinstance(value, Scalar) and not any(map(str.isdecimal, value))
    return cure if is_words else f"{cure} Or write `adjusted for:`, and under it `Your reason: {key} +1`."


def from_settings(plan: Plan, settings: Iterable[tuple[str, Node]]) -> Given:
    """Such as `name` and `Ilse`, or `scores.wits` and `18`."""
    given: Given = {}
    for path, node in settings:
        key, _, part = path.partition(".")
        name = choice_name(plan, Scalar(key))
        if part and not _has_parts(plan.choices.get(name)):
            cure = f"Write `choices={ {name: node} }`."
            raise UsageError(f"{quote(name)} is one choice and has no {quote(part)}.", cure)
        if part:
            parts = given.setdefault(name, MapNode())
            is_clash = not isinstance(parts, MapNode) or parts.setdefault(Scalar(part), node) != node
        else:
            is_clash = given.setdefault(name, node) != node
        if is_clash:
            raise UsageError(f"{quote(path)} is given twice.", "Keep one.")
    return given


def _has_parts(step: object) -> bool:
    kinds = model.Assign | model.Spend | model.Swap | model.Make
    return isinstance(step, kinds) or getattr(step, "for_each", None) is not None


def is_absent(node: Node | None) -> bool:
    """A key with nothing after it. One with a pair of quotes is not absent, but left blank."""
    return node is None or (isinstance(node, Scalar) and not node and not node.quoted)


def text(node: Node) -> Scalar:
    try:
        return text_of(node[0] if isinstance(node, nodes.ListNode) and len(node) == 1 else node)
    except Fault as fault:
        raise fault.at(place_of(node)) from None


def text_list(node: Node) -> list[Scalar]:
    if isinstance(node, nodes.ListNode):
        return [text(item) for item in node]
    parts = [Scalar(part.strip()) for part in text(node).split(",") if part.strip()]
    for part in parts:
        vars(part).update(vars(node))
    return parts


def free_texts(node: Node) -> ValueList:
    for item in node if isinstance(node, nodes.ListNode) else [node]:
        if isinstance(item, MapNode) and "name" in item:
            cure = (
                "A thing that counts for something, as a load does, goes in the list of the character's other things."
            )
            raise refuse(item, "Only words go here.", cure)
    return ValueList(
        str(line).strip() for line in (map(text, node) if isinstance(node, nodes.ListNode) else [text(node)]) if line
    )


def key_values(node: Node | None) -> dict[str, Node]:
    if node and not isinstance(node, MapNode):
        raise refuse(node, "`key: value` pairs are needed here.", "Put back what was saved, or delete it.")
    return node or {}  # type: ignore[return-value]


def results(node: MapNode) -> dict[str, Results]:
    steps = key_values(node.get(RESULTS)).items()
    return {
        str(name): {str(key): tuple(text_list(one)) for key, one in key_values(rows).items()} for name, rows in steps
    }


def number(node: Node) -> int:
    if isinstance(node, MapNode) or (isinstance(node, nodes.ListNode) and len(node) != 1):
        raise refuse(node, "One number is needed here.", "Write it in digits, like 3.")
    try:
        return number_of(text(node))  # type: ignore[no-any-return]
    except Fault as fault:
        raise fault.at(place_of(node)) from None


def find_item(plan: Plan, text: Scalar, items: Iterable[Any]) -> Any:
    try:
        return plan.finder(items).find(text)
    except Fault as fault:
        raise fault.at(place_of(text)) from None


def part_keys(
    plan: Plan, node: Node, name: str, items: Sequence[Any], has_leftovers: bool = False
) -> dict[str, Scalar]:
    """For each item's key, how the node spells it. A leftover is the part for something that is no longer there."""
    if not isinstance(node, MapNode):
        first = key_of(items[0]) if items else "its_id"
        example = f"`{name}: {{{first}: …}}`" if place_of(node) else f"{name}.{first}"
        raise refuse(node, f"{quote(name)} has a value for each of several things.", f"Name one, like {example}.")
    found: dict[str, Scalar] = {}
    keys = set(map(key_of, items))
    key: Any
    for key, value in node.items():
        is_another_row = key not in keys and any(key in table.by_id for table in _tables_of(plan, items))
        item = key if key in keys else None if is_another_row else find_item(plan, key, items)
        if item is not None:
            own_key = str(key) if key in keys else key_of(item)
            if own_key in found and not is_absent(node[found[own_key]]) and not is_absent(value):
                raise refuse(value, f"{quote(name)} has both {quote(found[own_key])} and {quote(key)}.", "Keep one.")
            if own_key not in found or not is_absent(value):
                found[own_key] = key
        elif items and not has_leftovers and not _is_sibling(plan, key, items):
            raise refuse(value, f"{quote(name)} has no {quote(key)}.", suggest(key, map(key_of, items)))
    for key in (key for key in node if key not in found.values()):
        # When the first of two like things has gone, the part of the second serves the one that is left.
        first, _, copy = key.rpartition("_")
        if copy.isdigit() and first in keys and first not in found:
            found[first] = key
    return found


def unclaimed_keys(plan: Plan, node: Node, name: str, items: Sequence[Any]) -> list[Scalar]:
    """Lists the node's keys that name neither an item nor another row of the items' tables."""
    claimed = part_keys(plan, node, name, items, has_leftovers=True).values()
    keys = (key for key in key_values(node) if isinstance(key, Scalar) and key not in claimed)
    return [key for key in keys if not _is_sibling(plan, key, items)]


def _tables_of(plan: Plan, items: Sequence[Any]) -> list[GameTable]:
    return [plan.game.tables[table] for table in {item.table for item in items if getattr(item, "table", "")}]


def _is_sibling(plan: Plan, key: Scalar, items: Sequence[Any]) -> bool:
    """Whether it names another row of the items' tables, or a further copy of one."""
    tables = _tables_of(plan, items)
    spellings = (key, Scalar(key.rstrip("0123456789").removesuffix("_")))
    return any(find_item(plan, text, among) is not None for among in (items, *tables) for text in spellings)


def parts(plan: Plan, node: Node, name: str, items: Sequence[Any], has_leftovers: bool = False) -> dict[str, Node]:
    keys = part_keys(plan, node, name, items, has_leftovers)
    assert isinstance(node, MapNode)
    return {key: node[spelt] for key, spelt in keys.items() if not is_absent(node[spelt])}
