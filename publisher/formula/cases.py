"""A formula written as a list of cases, of which the first that holds gives the value."""

from collections.abc import Sequence
from typing import Any

from publisher.errors import Place
from publisher.formula.compile import ParsedExpression
from publisher.formula.expression import Formula
from publisher.formula.scope import Scope

Case = tuple[Formula | None, Formula]  # a test, or none for `otherwise`, and its value


class CasesFormula(Formula):
    """Each part is a formula of its own, so that a mistake is told at its own line."""

    def __init__(self, cases: Sequence[Case], place: Place | None) -> None:
        self.cases = cases
        text = ", ".join(f"{value.text} if {test.text}" if test else f"otherwise {value.text}" for test, value in cases)
        self._prepare(
            text, place, self.parts[0].formula_context, [one for part in self.parts for one in part.expressions]
        )

    @property
    def parts(self) -> tuple[Formula, ...]:
        return tuple(part for case in self.cases for one in case if one for part in one.parts)

    def evaluate(self, scope: Scope) -> Any:
        for test, value in self.cases:
            if test is None or test.evaluate(scope):
                return value.evaluate(scope)
        return None

    def source_for(self, name: str) -> tuple[str, list[ParsedExpression]]:
        source, expressions = "", []
        for test, value in self.cases:
            result, first = value.source_for(name)
            holds, second = test.source_for(name) if test else ("True", [])
            source += f"({result}) if ({holds}) else "
            expressions += first + second
        return f"({source}None)", expressions
