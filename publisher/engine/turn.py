"""What one step is handed when its turn comes."""

from collections.abc import Hashable
from typing import Any

from publisher import limits
from publisher.content.nodes import Node
from publisher.engine.dealer import Dealer
from publisher.engine.plan import Plan, Planned
from publisher.language.formula import Formula
from publisher.language.values import Names, each
from publisher.language.work import job


class Disqualified(Exception):
    """A given choice fails its step's `when` or `where`, which other dice might mend."""

    def __init__(self, test: Formula, refusal: Exception) -> None:
        self.test, self.refusal = test, refusal


class Turn:
    """One of these serves a whole character; the fields of the second group change from step to step."""

    def __init__(self, plan: Plan, names: Names, dealer: Dealer) -> None:
        self.plan, self.names, self.dealer = plan, names, dealer
        self.raw: bool = names["raw"]
        self.final = True  # false while a character bound for a higher level is made at the lowest
        self.shrinking = False  # a saved character is printed at a lower level than the file's

        self.planned: Planned
        self.key = ""
        self.attempt = 0
        self.given: Node | None = None
        self.kept: Any = None  # the value at the lowest level
        self.dealt: list[tuple[Hashable, int]] = []

    def can_judge(self, formula: Formula) -> bool:
        """What depends on the level must wait until the character has reached theirs."""
        return self.final or not formula.names & self.plan.by_level

    def amount(self, formula: Formula) -> int:
        value = formula.evaluate(self.names)
        if not isinstance(value, (int, float)) or value != int(value) or value > limits.DRAWS:
            raise formula.refuse(f"This must give a whole number up to {limits.DRAWS:,}.", "Use floor() to round.")
        return max(0, int(value))

    def per_row(self, formula: Formula, rows: tuple[Any, ...]) -> list[Any]:
        job.spend(len(rows))
        return formula.evaluate_for(self.names, "row", rows)

    def numbers(self, formula: Formula, rows: tuple[Any, ...]) -> list[float]:
        try:
            return [(value or 0) + 0.0 for value in self.per_row(formula, rows)]
        except (TypeError, AttributeError, OverflowError):
            raise formula.refuse("This must give a number for every row.", "Check the columns that it uses.") from None

    def items(self, formula: Formula) -> tuple[Any, ...]:
        value = formula.evaluate(self.names)
        return value if isinstance(value, tuple) else each(value)
