"""A formula that is written in YAML as a list of cases, of which the first whose test passes gives the value."""

from collections.abc import Sequence

from publisher.errors import Place
from publisher.formula.compile import ParsedExpression
from publisher.formula.expression import Formula
from publisher.formula.scope import Scope
from publisher.formula.values import Value

Case = tuple[Formula | None, Formula]  # a test, or None for `otherwise`, and the value that it gives


class CasesFormula(Formula):
    """A list of cases. Each test and each value is a formula of its own, so a mistake is reported at its own line."""

    def __init__(self, cases: Sequence[Case], place: Place | None) -> None:
        self.cases = cases
        text = ", ".join(f"{value.text} if {test.text}" if test else f"otherwise {value.text}" for test, value in cases)
        expressions = [expression for part in self.parts for expression in part.expressions]
        self._set_up(text, place, self.parts[0].formula_context, expressions)

    @property
    def parts(self) -> tuple[Formula, ...]:
        return tuple(part for case in self.cases for formula in case if formula for part in formula.parts)

    def evaluate(self, scope: Scope) -> Value:
        for test, value in self.cases:
            if test is None or test.evaluate(scope):
                return value.evaluate(scope)
        return None

    def source_in_loop(self, item_name: str) -> tuple[str, list[ParsedExpression]]:
        source, expressions = "", []
        for test, value in self.cases:
            value_source, value_expressions = value.source_in_loop(item_name)
            test_source, test_expressions = test.source_in_loop(item_name) if test else ("True", [])
            source += f"({value_source}) if ({test_source}) else "
            expressions += value_expressions + test_expressions
        return f"({source}None)", expressions
