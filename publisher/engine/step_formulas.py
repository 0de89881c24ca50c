"""Evaluates a step's formula as a count, a list or a number for each row, and refuses any other result."""

from typing import Any, TypeAlias

from publisher import limits
from publisher.formula.expression import Formula
from publisher.formula.lists import as_list
from publisher.formula.scope import Scope

Pool: TypeAlias = tuple[Any, ...]  # the rows of a table, or whatever else a formula's list holds


def count_from(formula: Formula, scope: Scope) -> int:
    """Returns a formula's value as a whole number. One below 0 counts as 0."""
    value = formula.evaluate(scope)
    if not isinstance(value, (int, float)) or value > limits.DRAWS or value != int(value):
        raise formula.refuse(f"This must give a whole number up to {limits.DRAWS:,}.", "Use floor() to round.")
    return max(0, int(value))


def items_from(formula: Formula, scope: Scope) -> Pool:
    """Returns a formula's value as a list. A table stays a table."""
    value = formula.evaluate(scope)
    return value if isinstance(value, tuple) else as_list(scope, value)


def values_per_row(formula: Formula, scope: Scope, rows: Pool) -> list[Any]:
    """Returns a formula's value for each of some rows, which it calls `row`."""
    scope.spend(len(rows))
    return formula.evaluate_for(scope, "row", rows)


def numbers_per_row(formula: Formula, scope: Scope, rows: Pool) -> list[float]:
    """Returns a formula's number for each of some rows. Nothing counts as 0."""
    try:
        return [(value or 0) + 0.0 for value in values_per_row(formula, scope, rows)]
    except (TypeError, AttributeError, OverflowError):
        raise formula.refuse("This must give a number for every row.", "Check the columns that it uses.") from None
