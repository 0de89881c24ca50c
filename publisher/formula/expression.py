"""`Formula`, an expression from a game's files that can be evaluated, and `Loop`, the `item in list` of a for_each."""

import ast
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property

from publisher.errors import Fault, Place, UserError, quote
from publisher.formula.compile import ParsedExpression, compile_source
from publisher.formula.context import NO_GAME, FormulaContext
from publisher.formula.error_messages import EVALUATION_ERRORS, explain_error
from publisher.formula.lists import loop_items
from publisher.formula.preprocess import as_python, unhinted_outside_quotes
from publisher.formula.scope import Scope
from publisher.formula.values import Value


class Formula:
    """An author's formula. It is parsed and checked at once, and compiled when it is first evaluated."""

    item_name = ""  # what a `for_each` over this formula calls each item

    def __init__(self, text: str, place: Place | None = None, formula_context: FormulaContext = NO_GAME) -> None:
        self._set_up(text, place, formula_context, [ParsedExpression(text, formula_context)])

    def _set_up(
        self, text: str, place: Place | None, formula_context: FormulaContext, expressions: list[ParsedExpression]
    ) -> None:
        """Sets the fields that every kind of formula has. A template or a list of cases has several `expressions`."""
        self.text, self.place, self.formula_context, self.expressions = text, place, formula_context, expressions
        self.references = {path for expression in expressions for path in expression.references}
        self.names = frozenset([path[0] for path in self.references])
        self._function: Callable[[Scope], Value] | None = None
        self._loop_functions: dict[str, Callable[[Scope, Sequence[Value]], list[Value]]] = {}  # by the item's name

    @property
    def parts(self) -> "tuple[Formula, ...]":
        """The formulas that this one is made of, each of which has a line of its own."""
        return (self,)

    @cached_property
    def syntax_trees(self) -> list[ast.expr]:
        """The tree of each expression, in which every name starts with an underscore and `~` has become `@`."""
        sources = (as_python(expression.text, self.formula_context) for expression in self.expressions)
        return [ast.parse(source, mode="eval").body for source in sources]

    def _compile(self) -> Callable[[Scope], Value]:
        return compile_source(f"lambda scope: {self.expressions[0].source}", self.expressions)

    def source_in_loop(self, item_name: str) -> tuple[str, list[ParsedExpression]]:
        """Returns Python source in which `item_name` is the variable `item`, and the expressions that wrote it."""
        expression = ParsedExpression(self.text, self.formula_context, loop_variables={item_name: "item"})
        return expression.source, [expression]

    def evaluate(self, scope: Scope) -> Value:
        """Returns the formula's value. Any mistake is raised as a `UserError` at the formula's line."""
        try:
            if self._function is None:
                self._function = self._compile()
            return self._function(scope)
        except EVALUATION_ERRORS as error:
            raise self._user_error(error, scope) from None

    def evaluate_for(self, scope: Scope, item_name: str, items: Sequence[Value]) -> list[Value]:
        """Returns the formula's value for each item, which it knows as `item_name`. It is faster than many scopes."""
        try:
            if item_name not in self._loop_functions:
                source, expressions = self.source_in_loop(unicodedata.normalize("NFKC", item_name))  # as Python does
                function = compile_source(f"lambda scope, items: [{source} for item in items]", expressions)
                self._loop_functions[item_name] = function
            return self._loop_functions[item_name](scope, items)
        except EVALUATION_ERRORS as error:
            failure = self._user_error(error, scope)
        for item in () if scope.work_budget.is_spent else items:
            self.evaluate(scope.inner(item_name, item))  # fails again, and this time can say for which item
        raise failure

    def _user_error(self, error: Exception, scope: Scope) -> UserError:
        fault = explain_error(error, self.text, self.references, scope)
        return self.refuse(fault.message, fault.cure)

    def refuse(self, message: str, cure: str = "") -> UserError:
        """Returns the error to raise for a mistake in this formula, which quotes it and gives its line."""
        return Fault(f"In {quote(self.text)}: {message[:1].lower()}{message[1:]}", cure).at(self.place)


class Loop:
    """The value of a `for_each`, such as `item in some.list`: a name for each item, and a formula for the items."""

    def __init__(self, text: str, place: Place | None = None, formula_context: FormulaContext = NO_GAME) -> None:
        match = re.fullmatch(r"\s*([^\W\d]\w*)\s+in\s+(.+)", unhinted_outside_quotes(text), re.DOTALL)
        if not match:
            raise Fault(f"{quote(text)} does not say what to call each one.", f"Write it like: item in {text[:40]}")
        self.name, self.items = match[1], Formula(match[2], place, formula_context)
        self.items.item_name = self.name

    def evaluate(self, scope: Scope) -> tuple[Value, ...]:
        """Returns the items that the loop goes through."""
        try:
            return loop_items(scope, self.items.evaluate(scope))
        except Fault as fault:
            raise self.items.refuse(fault.message, fault.cure) from None
