"""Follows a sheet's formula back through `let` and `list` steps, to the values and list items that it shows."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from typing import Any

from publisher.document.sheet_fields import ItemRow, ShownValue
from publisher.engine.character import Character
from publisher.engine.custom_items import CustomRow
from publisher.engine.plan import Plan
from publisher.errors import Fault, UserError
from publisher.formula.expression import Formula, Loop
from publisher.formula.format_value import key_of
from publisher.formula.item_finder import name_of
from publisher.formula.lists import get_attribute
from publisher.formula.printed_values import KeyName, ListedName, listed_names, printed_values
from publisher.formula.scope import Scope
from publisher.formula.values import Row
from publisher.game import model
from publisher.party.entries import open_lists

_MOST_STEPS = 8  # that one value is followed through, which bounds the work that a game can ask for
_MOST_VALUES = 50  # that one formula shows, for the same reason


class FieldSources:
    """Answers, for one character, what the formulas and loops of their sheet show."""

    def __init__(self, plan: Plan, character: Character) -> None:
        self._character = character
        self._steps = {name: step.spec for name, step in plan.named.items()}
        self._open_lists = open_lists(plan, character)

    def values_shown(self, formula: Formula | None, scope: Scope, loops: Sequence[Loop]) -> tuple[ShownValue, ...]:
        """Returns each value that a formula names, followed by the values that it only passes on.

        `loops` are those that the formula is inside, and `scope` has their present items.
        """
        by_name = {loop.name: loop for loop in loops}
        values = self._values(formula, scope, by_name, depth=0) if formula else iter(())
        return tuple(dict.fromkeys(islice(values, _MOST_VALUES)))

    def _values(self, formula: Formula, scope: Scope, loops: Mapping[str, Loop], depth: int) -> Iterator[ShownValue]:
        for printed in printed_values(formula) if depth < _MOST_STEPS else ():
            if not scope.knows([printed.name]) or (parts := _keys(printed.parts, scope)) is None:
                continue
            if printed.name in loops:
                values = self._item_values(loops[printed.name].items, scope[printed.name], parts or ("name",), depth)
            else:
                values = self._step_values(printed.name, parts, depth)
            for value in values:
                yield value._replace(is_conditional=True) if printed.is_conditional else value

    def _step_values(self, name: str, parts: tuple[str, ...], depth: int) -> Iterator[ShownValue]:
        step, scope = self._steps.get(name), self._character.scope()
        # A total is not taken for the die that it comes from, or a wound would change what was rolled.
        if not (depth and step and step.is_random and not step.row_source):
            yield ShownValue(name, parts)
        if not (step and step.is_derived and step.value_formula):
            return
        if not (step.loop or parts):
            yield from self._values(step.value_formula, scope, {}, depth + 1)
        elif step.loop and len(parts) == 1:
            for item in _loop_items(step.loop, scope):
                if key_of(item) == parts[0]:
                    yield from self._values_in_loop(step.value_formula, step.loop, item, depth)

    def _item_values(self, items: Formula, item: Any, columns: tuple[str, ...], depth: int) -> Iterator[ShownValue]:
        """Yields a column of a loop's item as a value of the list that it is in, and then what the column passes on."""
        for name, _ in listed_names(items) if depth < _MOST_STEPS else ():
            value, step = self._character.names.get(name), self._steps.get(name)
            if _identity(item) not in map(_identity, value if isinstance(value, tuple) else [value]):
                continue
            yield ShownValue(name, (key_of(item), *columns), item_name=name_of(item))
            if step and (copying := step.row_copying):
                formula = copying.columns.get(model.Name(columns[0]))
                for original in _loop_items(copying.loop, self._character.scope()):
                    if key_of(original) == key_of(item) and formula:
                        yield from self._values_in_loop(formula, copying.loop, original, depth)
                    elif key_of(original) == key_of(item):
                        yield from self._item_values(copying.loop.items, original, columns, depth + 1)

    def _values_in_loop(self, formula: Formula, loop: Loop, item: Any, depth: int) -> Iterator[ShownValue]:
        return self._values(formula, self._character.scope().inner(loop.name, item), {loop.name: loop}, depth + 1)

    def open_lists_of(self, items: Formula) -> list[ListedName]:
        """Returns the lists that a player may change and whose items a loop's formula gives."""
        pending, seen, lists = listed_names(items), set(), []
        while pending:
            listed = pending.pop(0)
            if listed in seen:
                continue
            seen.add(listed)
            step = self._steps.get(listed.name)
            if listed.name in self._open_lists:
                lists.append(listed)
            elif step and (copying := step.row_copying):
                pending[:0] = _listed_in(copying.loop.items, listed.is_filtered or copying.is_filtered)
            elif step and step.is_derived and step.value_formula and not step.loop:
                pending[:0] = _listed_in(step.value_formula, listed.is_filtered)
        return lists

    def item_rows(self, loop: Loop, items: Sequence[Any]) -> list[ItemRow | None]:
        """Returns where each of a loop's items is in a list that a player may change, or None if it is in none."""
        unclaimed: dict[object, list[ItemRow]] = {}
        for name, is_filtered in self.open_lists_of(loop.items):
            for position, item in enumerate(self._character.names[name]):
                unclaimed.setdefault(_identity(item), []).append(ItemRow(name, position, is_filtered=is_filtered))
        return [rows.pop(0) if (rows := unclaimed.get(_identity(item))) else None for item in items]


def column_shown(formula: Formula | None, loop: Loop, opens_the_row: bool) -> str:
    """Returns the column of a loop's item that a formula prints, or nothing. The item itself prints its name.

    Of several, as in `item.text or item.name`, it is the first; but the cell that opens a row is taken for its name.
    """
    if formula is None:
        return ""
    paths = [printed.parts or ("name",) for printed in printed_values(formula) if printed.name == loop.name]
    columns = [column for column, *further in paths if isinstance(column, str) and not further]
    return "name" if opens_the_row and "name" in columns else next(iter(columns), "")


def _listed_in(formula: Formula, is_filtered: bool) -> list[ListedName]:
    return [ListedName(listed.name, is_filtered or listed.is_filtered) for listed in listed_names(formula)]


def _identity(item: Any) -> object:
    """Returns what is the same for an item and for every copy that a step makes of it."""
    if isinstance(item, Row):
        return item.table, item["id"], id(item.node) if isinstance(item, CustomRow) else None
    return str(item)


def _keys(parts: tuple[str | KeyName, ...], scope: Scope) -> tuple[str, ...] | None:
    """Returns the parts with each named key looked up, or None if one cannot be, as in a branch that was not taken."""
    keys = []
    for part in parts:
        if isinstance(part, KeyName):
            name, *columns = part.path
            try:
                part = key_of(reduce(lambda value, column: get_attribute(scope, value, column), columns, scope[name]))
            except (Fault, LookupError, TypeError):
                return None
        keys.append(part)
    return tuple(keys)


def _loop_items(loop: Loop, scope: Scope) -> tuple[Any, ...]:
    with suppress(UserError):  # a step whose `when` was false may have a loop that cannot be worked out
        return loop.evaluate(scope)
    return ()
