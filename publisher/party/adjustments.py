"""Reads the adjustments under a character's `adjusted for:`, and reports any that changes nothing."""

import re
from collections.abc import Iterator
from typing import Any

from publisher.engine import given
from publisher.engine.adjustments import adjusted, is_adjustable, is_list_of_rows
from publisher.engine.character import Adjustment, Character
from publisher.engine.plan import Plan
from publisher.errors import Fault, Problem, quote, suggest
from publisher.formula.values import NamedValues, Row
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar
from publisher.game.yaml.scalars import number_of
from publisher.ids import slug

_AMOUNT = r"[-+−–] ?\d{1,12}(?:\.\d{1,12})?"
_NAME_FIRST, _AMOUNT_FIRST = re.compile(rf"(.+?) ?({_AMOUNT})"), re.compile(rf"({_AMOUNT}) (?:to )?(.+)")
_HOW_TO_WRITE = "Give each its reason, a number's name and a sign, like `Lucky ring: armour +1`."
_LONGEST_CHANGE = 200  # letters, in one name and amount


def read_adjustments(plan: Plan, node: Node | None) -> tuple[Adjustment, ...]:
    """Reads reasons with their changes, from one mapping or from a list of mappings."""
    if node is None or given.is_absent(node):
        return ()
    adjustments: list[Adjustment] = []
    for group in node if isinstance(node, ListNode) else [node]:
        if not isinstance(group, MapNode):
            raise given.refuse(group, "An adjustment needs a reason, then a colon.", _HOW_TO_WRITE)
        for reason, changes in group.items():
            adjustments += _read_changes(plan, reason, changes)
    return tuple(adjustments)


def check_adjustments(plan: Plan, character: Character) -> Iterator[Problem]:
    """Yields a problem for each of a character's adjustments that names none of their numbers."""
    names = character.names
    for adjustment in character.adjustments:
        value = names[adjustment.step] if adjustment.step in plan.named else None
        if adjusted(value, adjustment.parts, 1 if isinstance(adjustment.by, int) else 0.5) is value:
            exported = {name for formula in plan.export.values() for name in formula.names} or plan.named
            paths = [path for name in reversed(plan.named) if name in exported for path in _paths(name, names[name])]
            meant = [quote(path) for path in paths if path.endswith(f".{adjustment.path}")][:3]
            cure = f"Write {' or '.join(meant)}." if meant else suggest(adjustment.path, paths)
            yield Problem(adjustment.place, f"This character has no number called {quote(adjustment.path)}.", cure)


def _read_changes(plan: Plan, reason: str, node: Node) -> Iterator[Adjustment]:
    """Reads `ac +1, save -1`, `+1 ac` or `{ac: +1}`."""
    if isinstance(node, MapNode):
        yield from (_adjustment(plan, reason, key, given.text(value), value) for key, value in node.items())
        return
    for text in given.text_list(node) or [Scalar()]:
        words = " ".join(text[:_LONGEST_CHANGE].split())
        if match := _NAME_FIRST.fullmatch(words):
            yield _adjustment(plan, reason, path=match[1], amount=match[2], node=node)
        elif match := _AMOUNT_FIRST.fullmatch(words):
            yield _adjustment(plan, reason, path=match[2], amount=match[1], node=node)
        else:
            raise given.refuse(node, f"{quote(text)} does not say what changes, and by how much.", _HOW_TO_WRITE)


def _adjustment(plan: Plan, reason: str, path: str, amount: str, node: Node) -> Adjustment:
    if not re.fullmatch(_AMOUNT, amount):
        raise given.refuse(node, f"{quote(amount)} is not an amount with a sign.", _HOW_TO_WRITE)
    first, *parts = [slug(part) for part in path.split(".")]
    step = next((name for name in plan.named if slug(name) == first), first)
    try:
        by = number_of(amount.replace(" ", ""), float if "." in amount else int)
    except Fault as fault:
        raise fault.at(node.place) from None
    return Adjustment(place=node.place, reason=str(reason), step=step, parts=tuple(parts), by=by)


def _paths(name: str, value: Any) -> list[str]:
    """Returns the names by which an adjustment can reach the numbers in a step's value."""
    if is_list_of_rows(value):
        return list(dict.fromkeys(f"{name}.{key}" for row in value for key in row.added if is_adjustable(row[key])))
    if isinstance(value, NamedValues) and not isinstance(value, Row):
        return [f"{name}.{key}" for key, part in value.items() if is_adjustable(part)]
    return [name] if is_adjustable(value) else []
