"""The `list` step, which copies rows and adds columns that are worked out for one character."""

from collections.abc import Iterable
from itertools import compress
from typing import Any

from publisher.engine.custom_items import CustomRow
from publisher.engine.steps.base import DerivedStep
from publisher.errors import Fault, quote
from publisher.formula.expression import Formula
from publisher.formula.format_value import label_of
from publisher.formula.scope import Scope
from publisher.formula.values import Row, ValueList, int_if_whole
from publisher.game.model.steps import SLOT_COLUMNS, List


class ListStep(DerivedStep[List]):
    gives_a_list = True

    def value_when_skipped(self, scope: Scope) -> ValueList:
        return ValueList()

    def compute(self, scope: Scope) -> ValueList:
        spec = self.spec
        row_name, rows = spec.for_each.name, spec.for_each.evaluate(scope)
        if spec.where:
            rows = tuple(compress(rows, spec.where.evaluate_for(scope, row_name, rows)))
        for row in rows:
            if not isinstance(row, Row):
                message = f"A `list` copies the rows of a table, and {quote(label_of(row))} is not one."
                raise Fault(message, "Use `let` instead.")
        copies, added_columns = [row.copied() for row in rows], spec.added_columns
        for column, formula in spec.with_.items():
            for copy, value in zip(copies, formula.evaluate_for(scope, row_name, rows), strict=True):
                copy[column] = value
                if type(copy) is CustomRow:
                    copy.apply_pending(column)
        if spec.takes:
            _number_slots(spec.takes, copies, spec.takes.evaluate_for(scope, row_name, rows))
        for copy in copies:
            copy.added += added_columns
        return ValueList(copies)

    @property
    def computed_columns(self) -> Iterable[str]:
        return map(str, self.spec.with_)

    def skipped_columns(self, choice: str) -> dict[str, str]:
        where = self.spec.where
        if where is None or choice not in self.plan.influences(self.spec.for_each.items.names):
            return {}
        return dict.fromkeys(self.computed_columns, f"it is not among {quote(self.name)}, which needs {where.text}")


def _number_slots(takes: Formula, rows: list[Row], sizes: list[Any]) -> None:
    """Gives the rows their slots in order, from slot 1. A row that takes none has 0 for its first and its last."""
    used = 0
    for row, size in zip(rows, sizes, strict=True):
        if not isinstance(size := int_if_whole(size) or 0, int) or size < 0:
            message = f"This must give a whole number of slots, and for {quote(row)} it gives {quote(label_of(size))}."
            cure = "Use ceil()." if isinstance(size, float) else f"Correct the row, at {row.place}."
            raise takes.refuse(message, cure)
        row.update(zip(SLOT_COLUMNS, (size + 0, used + 1, used + size) if size else (0, 0, 0), strict=True))
        used += size
