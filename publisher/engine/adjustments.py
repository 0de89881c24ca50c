"""A party file's named adjustments: `Ring of warding: AC +1`."""

import re
from collections.abc import Iterator
from typing import Any

from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.character import Adjustment
from publisher.engine.plan import Plan
from publisher.errors import Fault, Problem, quote, suggest
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import name_of
from publisher.formula.values import FormattedFlag, NamedValues, Row, ValueList
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar
from publisher.game.yaml.scalars import number_of
from publisher.ids import slug

_AMOUNT = r"[-+−–] ?\d{1,12}(?:\.\d{1,12})?"
_NAME_FIRST, _AMOUNT_FIRST = re.compile(rf"(.+?) ?({_AMOUNT})"), re.compile(rf"({_AMOUNT}) (?:to )?(.+)")
_EXAMPLE = "Give each its reason, a number's name and a sign, like `Lucky ring: armour +1`."
_LONGEST = 200  # letters, in one name and amount


def read_adjustments(plan: Plan, node: Node | None) -> tuple[Adjustment, ...]:
    groups = [] if given.is_absent(node) else node if isinstance(node, ListNode) else [node]
    found: list[Adjustment] = []
    for group in groups:
        assert group is not None
        if not isinstance(group, MapNode):
            raise given.refuse(group, "An adjustment needs a reason, then a colon.", _EXAMPLE)
        found += [_adjustment(plan, reason, *one) for reason, value in group.items() for one in _changes(value)]
    return tuple(found)


def _changes(node: Node) -> Iterator[tuple[str, str, Node]]:
    """`ac +1, save -1`, `+1 ac` or `{ac: +1}`."""
    if isinstance(node, MapNode):
        yield from ((key, given.text(value), value) for key, value in node.items())
        return
    for text in given.text_list(node) or [Scalar()]:
        words = " ".join(text[:_LONGEST].split())
        if found := _NAME_FIRST.fullmatch(words):
            yield found[1], found[2], node
        elif found := _AMOUNT_FIRST.fullmatch(words):
            yield found[2], found[1], node
        else:
            raise given.refuse(node, f"{quote(text)} does not say what changes, and by how much.", _EXAMPLE)


def _adjustment(plan: Plan, reason: str, what: str, amount: str, node: Node) -> Adjustment:
    if not re.fullmatch(_AMOUNT, amount):
        raise given.refuse(node, f"{quote(amount)} is not an amount with a sign.", _EXAMPLE)
    first, *parts = [slug(part) for part in what.split(".")]
    step = next((name for name in plan.position if slug(name) == first), first)
    try:
        by = number_of(amount.replace(" ", ""), float if "." in amount else int)
    except Fault as fault:
        raise fault.at(node.place) from None
    return Adjustment(place=node.place, reason=str(reason), step=step, parts=tuple(parts), by=by)


def adjusted(value: Any, parts: tuple[str, ...], by: float) -> Any:
    """The very same value if `parts` lead to no number. What names no one of several numbers or rows means them all."""
    if _is_number(value):
        return value if parts or (isinstance(value, Dice) and not isinstance(by, int)) else value + by
    if isinstance(value, NamedValues):
        keys = [key for key in value if slug(key) == parts[0]] if parts else [] if isinstance(value, Row) else value
        changes = {key: new for key in keys if (new := adjusted(value[key], parts[1:], by)) is not value[key]}
        if not changes:
            return value
        copy = value.copied() if isinstance(value, Row) else NamedValues(value)
        copy.update(changes)
        return copy
    if not (parts and _are_rows(value)):
        return value
    is_named = [parts[0] in (slug(row.key), slug(name_of(row))) for row in value]
    parts = parts[1:] if any(is_named) else parts
    rows = [adjusted(row, parts, by) if one or not any(is_named) else row for row, one in zip(value, is_named)]  # noqa: B905
    return value if all(new is old for new, old in zip(rows, value, strict=True)) else ValueList(rows)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Dice) and not isinstance(value, bool | FormattedFlag)


def _are_rows(value: Any) -> bool:
    return isinstance(value, tuple) and not isinstance(value, GameTable) and all(isinstance(one, Row) for one in value)


def misses(plan: Plan, adjustments: tuple[Adjustment, ...], names: NamedValues) -> Iterator[Problem]:
    """One for each that changes nothing of a finished character."""
    for one in adjustments:
        value = names[one.step] if one.step in plan.position else None
        if adjusted(value, one.parts, 1 if isinstance(one.by, int) else 0.5) is value:
            shown = {name for formula in plan.export.values() for name in formula.names} or plan.position
            paths = [path for name in reversed(plan.position) if name in shown for path in _paths(name, names[name])]
            meant = [quote(path) for path in paths if path.endswith(f".{one.path}")][:3]
            cure = f"Write {' or '.join(meant)}." if meant else suggest(one.path, paths)
            yield Problem(one.place, f"This character has no number called {quote(one.path)}.", cure)


def _paths(name: str, value: Any) -> list[str]:
    if _are_rows(value):
        return list({f"{name}.{key}": 0 for row in value for key in row.added if _is_number(row[key])})
    if isinstance(value, NamedValues) and not isinstance(value, Row):
        return [f"{name}.{key}" for key, part in value.items() if _is_number(part)]
    return [name] if _is_number(value) else []
