"""Choices that are already made, by `--set`, `--class` or a party file, and how their text is read."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from publisher.content import model, nodes
from publisher.content.build import flag_of, number_of, text_of
from publisher.content.nodes import Mapping, Node, Scalar
from publisher.engine.plan import Plan
from publisher.errors import Fault, Place, UsageError, quote, suggest
from publisher.language import markup
from publisher.language.values import Items, Row, Table, show, slug

Given: TypeAlias = dict[str, Node]
EXTRAS = ("player", "loot", "notes")


def place_of(node: Node) -> Place | None:
    """None for what came from the command line."""
    return getattr(node, "place", None)


def refuse(node: Node, message: str, cure: str = "") -> Exception:
    return Fault(message, cure).at(place_of(node))


def choice_called(plan: Plan, key: Scalar) -> str:
    known = [*plan.choices, *EXTRAS]
    name = next((name for name in known if slug(name) == slug(key)), None)
    if name is None and slug(key) == "class":
        if not plan.game.recipe.class_step:
            raise refuse(key, f"{plan.game.title} has no classes.", "Leave the class out.")
        return str(plan.game.recipe.class_step)
    if name is None and key in plan.position:
        behind = sorted(plan.influences(frozenset([key])) & plan.choices.keys(), key=plan.position.__getitem__)
        cure = f"Change what it comes from: {', '.join(behind) or 'the level'}."
        raise refuse(key, f"{quote(key)} is worked out, not chosen.", cure)
    if name is None:
        raise refuse(key, f"{plan.game.title} has no choice called {quote(key)}.", suggest(key, known))
    return name


def from_settings(plan: Plan, settings: Iterable[str]) -> Given:
    """`name=Ilse`, `scores.wits=18`."""
    given: Given = {}
    for setting in settings:
        path, equals, value = setting.partition("=")
        if not equals or not value.strip():
            raise UsageError(f"{quote(setting)} does not give a value.", "Write it like --set name=Ilse.")
        key, _, part = path.strip().partition(".")
        name, node = choice_called(plan, Scalar(key)), Scalar(value.strip())
        if part and not _has_parts(plan.choices.get(name)):
            raise UsageError(f"{quote(name)} is one choice and has no {quote(part)}.", f"Write --set {name}={node}.")
        if part:
            parts = given.get(name)
            given[name] = Mapping((parts if isinstance(parts, Mapping) else {}) | {Scalar(part): node})
        else:
            given[name] = node
    return given


def _has_parts(step: object) -> bool:
    return isinstance(step, model.Assign | model.Spend) or getattr(step, "for_each", None) is not None


def one(node: Node) -> Scalar:
    try:
        return text_of(node[0] if isinstance(node, nodes.Sequence) and len(node) == 1 else node)
    except Fault as fault:
        raise fault.at(place_of(node)) from None


def several(node: Node) -> list[Scalar]:
    if isinstance(node, nodes.Sequence):
        return [one(item) for item in node]
    parts = [Scalar(part.strip()) for part in one(node).split(",") if part.strip()]
    for part in parts:
        vars(part).update(vars(node))
    return parts


def texts(node: Node) -> Items:
    return Items(
        str(text).strip() for text in (map(one, node) if isinstance(node, nodes.Sequence) else [one(node)]) if text
    )


def number(node: Node) -> int:
    try:
        return number_of(one(node))  # type: ignore[no-any-return]
    except Fault as fault:
        raise fault.at(place_of(node)) from None


def parts(node: Node, name: str, items: Sequence[Any], siblings: Iterable[Any] = ()) -> dict[str, Node]:
    """By the id of each item. A sibling's entry is left over from something since removed, and is passed over."""
    if not isinstance(node, Mapping):
        example = f"{name}.{key_of(items[0])}" if items else name
        raise refuse(node, f"{quote(name)} has a value for each of several things.", f"Name one, like {example}.")
    found = {}
    for key, value in node.items():
        if (item := match(key, items)) is not None:
            found[key_of(item)] = value
        elif items and match(key, siblings) is None:
            raise refuse(value, f"{quote(name)} has no {quote(key)}.", suggest(key, map(key_of, items)))
    return {key: value for key, value in found.items() if value != ""}


def key_of(item: Any) -> str:
    return item["id"] if type(item) is Row else markup.plain(show(item))


def match(text: str, items: Iterable[Any]) -> Any:
    if isinstance(items, Table) and text in items.by_id:
        return items.by_id[text]
    items, wanted = list(items), slug(text)
    for spelling in (key_of, lambda item: slug(key_of(item)), lambda item: slug(markup.plain(show(item)))):
        for item in items:
            if spelling(item) in (text, wanted):
                return item
    return None


def member(text: Scalar, name: str, pool: Sequence[Any], tables: dict[str, Table]) -> Any:
    """The row or value that a text names. Where the pool is only texts, any text will do."""
    sample = pool[0] if pool else ""
    if isinstance(sample, Row) and tables[sample.table].is_plain:
        row = tables[sample.table].by_id.get(slug(text))
        if row is not None and text in (row["id"], markup.plain(show(row))):
            return row
        return Row.of(sample | {"id": slug(text), "name": str(text)}, sample.table, sample.place)
    if not isinstance(sample, Row | int):
        return next((item for item in pool if key_of(item) == text), str(text))
    if (item := match(text, pool)) is None:
        cure = suggest(text, map(key_of, pool))
        if place_of(text) and not cure.endswith("?"):
            cure += " Anything else can go under `loot:` or `notes:`."
        raise refuse(text, f"{quote(text)} is not one of the choices for {quote(name)}.", cure)
    return item


def like(default: Any, node: Node, name: str, tables: dict[str, Table]) -> Any:
    """A given value of the same kind as the one that it overrules."""
    if isinstance(default, tuple):
        return Items(like(default[0] if default else "", item, name, tables) for item in several(node))
    if isinstance(default, Row):
        return member(one(node), name, tables[default.table], tables)
    try:
        if isinstance(default, bool):
            return flag_of(one(node))
        return (
            number_of(one(node), float)
            if type(default) is float
            else number(node)
            if isinstance(default, int)
            else str(one(node))
        )
    except Fault as fault:
        raise fault.at(place_of(node)) from None
