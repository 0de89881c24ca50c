"""The steps that only work something out, `let` and `list`, and what any step gives when it does not apply."""

from itertools import compress
from typing import Any

from publisher.engine.custom_items import CustomRow
from publisher.errors import Fault, quote
from publisher.formula.expression import Formula
from publisher.formula.format_value import key_of, label_of
from publisher.formula.lists import as_list, loop_keys
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues, Row, ValueList, int_if_whole
from publisher.game import model
from publisher.game.model.steps import SLOT_COLUMNS


def derive(step: model.Let | model.List, scope: Scope) -> Any:
    if isinstance(step, model.List):
        return _copy_rows(step, scope)
    if (loop := step.for_each) is None:
        return step.be.evaluate(scope)
    items = loop.evaluate(scope)
    return NamedValues(zip(loop_keys(items), step.be.evaluate_for(scope, loop.name, items), strict=True))


def _copy_rows(step: model.List, scope: Scope) -> ValueList:
    name, rows = step.for_each.name, step.for_each.evaluate(scope)
    if step.where:
        rows = tuple(compress(rows, step.where.evaluate_for(scope, name, rows)))
    for row in rows:
        if not isinstance(row, Row):
            raise Fault(
                f"A `list` copies the rows of a table, and {quote(label_of(row))} is not one.", "Use `let` instead."
            )
    copies, added = [row.copied() for row in rows], tuple(step.with_)
    for column, formula in step.with_.items():
        for copy, value in zip(copies, formula.evaluate_for(scope, name, rows), strict=True):
            copy[column] = value
            if type(copy) is CustomRow:
                copy.amend(column)
    if step.takes:
        _fill_slots(step.takes, copies, step.takes.evaluate_for(scope, name, rows))
    for copy in copies:
        copy.added += (*added, *(SLOT_COLUMNS if step.takes else ()))
    return ValueList(copies)


def _fill_slots(takes: Formula, rows: list[Row], sizes: list[Any]) -> None:
    """From slot 1, in order. What takes none has 0 for its first and its last."""
    used = 0
    for row, size in zip(rows, sizes, strict=True):
        if not isinstance(size := int_if_whole(size) or 0, int) or size < 0:
            message = f"This must give a whole number of slots, and for {quote(row)} it gives {quote(label_of(size))}."
            cure = "Use ceil()." if isinstance(size, float) else f"Correct the row, at {row.place}."
            raise takes.refuse(message, cure)
        row.update(zip(SLOT_COLUMNS, (size + 0, used + 1, used + size) if size else (0, 0, 0), strict=True))
        used += size


def untaken(step: model.Step, scope: Scope) -> Any:
    """The value of a step whose `when` is false: nothing, in the shape that later formulas expect."""
    if isinstance(step, model.Spend):
        return NamedValues(dict.fromkeys(map(key_of, as_list(scope, step.on.evaluate(scope))), 0))
    if isinstance(step, model.List):
        return ValueList()
    if isinstance(step, model.Swap):
        return step.among.evaluate(scope)
    if isinstance(step, model.Someone):
        return False
    if getattr(step, "for_each", None):
        return NamedValues()
    return ValueList() if _gives_a_list(step) else None


def _gives_a_list(step: model.Step) -> bool:
    if isinstance(step, model.Pick):
        return bool(step.count or step.budget)
    if isinstance(step, model.Make):
        return step.count is not None
    if isinstance(step, model.Roll):
        return step.times is not None
    return isinstance(step, model.Repeat)
