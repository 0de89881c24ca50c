"""A cell in a column of dice whose count is a formula, such as `(level)d8`."""

from publisher.formula.expression import Formula
from publisher.formula.format_value import format_value
from publisher.formula.scope import Scope
from publisher.formula.values import LazyText, Row, Value


class DiceCell(LazyText):
    """Dice that are worked out for whoever rolls or prints them. With nobody at hand, they print as they are typed."""

    def __init__(self, formula: Formula, row: Row, owner: Scope | None = None) -> None:
        self.formula, self.row, self.owner = formula, row, owner

    def bound_to(self, owner: Scope) -> "DiceCell":
        return DiceCell(self.formula, self.row, owner)

    def evaluate(self, scope: Scope) -> Value:
        return self.formula.evaluate(self._cell_scope(scope))

    def render(self, scope: Scope) -> str:
        is_known = self._cell_scope(scope).knows(self.formula.names)
        return format_value(scope, self.evaluate(scope)) if is_known else self.formula.text

    def _cell_scope(self, scope: Scope) -> Scope:
        return Scope({"it": self.row}, scope.work_budget, scope.root if self.owner is None else self.owner)

    def __str__(self) -> str:
        return self.formula.text
