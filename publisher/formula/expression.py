"""Formulas: a small part of Python's expression syntax, compiled once, whose mistakes are told at their line."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import Any

from publisher.errors import Fault, Place, UserError, quote
from publisher.formula.compile import NamePath, ParsedExpression, compile_source
from publisher.formula.context import NO_GAME, FormulaContext
from publisher.formula.format_value import label_of
from publisher.formula.functions import NotNumbers
from publisher.formula.lists import get_attribute, loop_items
from publisher.formula.preprocess import unhinted_but_for_texts
from publisher.formula.scope import Scope
from publisher.formula.values import LazyText, Row
from publisher.work_budget import WorkBudget

MISUSE = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)


class Formula:
    """It is compiled on first use."""

    item_name = ""  # what a `for_each` over this formula calls each item

    def __init__(self, text: str, place: Place | None = None, formula_context: FormulaContext = NO_GAME) -> None:
        formula_context = formula_context.at(place)
        self._prepare(text, place, formula_context, [ParsedExpression(text, formula_context)])

    def _prepare(
        self, text: str, place: Place | None, formula_context: FormulaContext, expressions: list[ParsedExpression]
    ) -> None:
        self.text, self.place, self.formula_context, self.expressions = text, place, formula_context, expressions
        self.references = {reference for one in expressions for reference in one.references}
        self.names = frozenset([reference[0] for reference in self.references])
        self._function: Callable[[Scope], Any] | None = None
        self._loops: dict[str, Callable[[Scope, Sequence[Any]], list[Any]]] = {}

    @property
    def parts(self) -> "tuple[Formula, ...]":
        """The plain formulas that it is made of."""
        return (self,)

    def _compile(self) -> Callable[[Scope], Any]:
        return compile_source(f"lambda scope: {self.expressions[0].source}", self.expressions)  # type: ignore[no-any-return]

    def source_for(self, name: str) -> tuple[str, list[ParsedExpression]]:
        """Its source for a loop in which `name` is the variable `item`, and what wrote that."""
        rewriting = ParsedExpression(self.text, self.formula_context, {name: "item"})
        return rewriting.source, [rewriting]

    def evaluate(self, scope: Scope) -> Any:
        try:
            if self._function is None:
                self._function = self._compile()
            return self._function(scope)
        except (Fault, *MISUSE) as error:
            raise self._failure(error, scope) from None

    def evaluate_for(self, scope: Scope, name: str, items: Sequence[Any]) -> list[Any]:
        """Once for each item, which goes by `name` meanwhile."""
        try:
            if name not in self._loops:
                spelt = unicodedata.normalize("NFKC", name)  # as Python spells names
                source, expressions = self.source_for(spelt)
                self._loops[name] = compile_source(f"lambda scope, items: [{source} for item in items]", expressions)
            return self._loops[name](scope, items)
        except (Fault, *MISUSE) as error:
            failure = self._failure(error, scope)
        for item in () if scope.work_budget.is_spent else items:
            self.evaluate(scope.inner(name, item))  # fails again, and this time can say for which item
        raise failure

    def _failure(self, error: Exception, scope: Scope) -> UserError:
        afresh = Scope({}, WorkBudget(), scope)
        if isinstance(error, NotNumbers):
            return self.refuse(error.message, next(_texts_in_rows(self.references, afresh), ""))
        if isinstance(error, Fault):
            return self.refuse(error.message, error.cure)
        facts = _facts(self.references, afresh)
        cure = "Guard it with if/else or max()." if isinstance(error, ZeroDivisionError) else ""
        if isinstance(error, TypeError) and " is the text " in facts and re.search(r"\{\{[^{}]*[-+*/]", self.text):
            cure = "Text cannot be counted with. To print a sum as it is, write it outside the braces: {{ name }} + 1."
        return self.refuse(explain(error), f"{facts} {cure}".strip())

    def refuse(self, message: str, cure: str = "") -> UserError:
        return Fault(f"In {quote(self.text)}: {message[:1].lower()}{message[1:]}", cure).at(self.place)


def explain(error: Exception) -> str:
    if isinstance(error, ZeroDivisionError):
        return "It divides by zero."
    if isinstance(error, RecursionError):
        return "It ends up using itself."
    return "A value is missing or is the wrong kind for what is done with it."


def _facts(references: set[NamePath], scope: Scope) -> str:
    """What each value that a formula names turned out to be."""
    facts = [_fact(one, scope) for one in sorted(references) if one[0] != "options" and scope.knows(one[:1])]
    return f"Here {', '.join(dict.fromkeys(facts))}." if facts else ""


def _texts_in_rows(references: set[NamePath], scope: Scope) -> Iterator[str]:
    """Where each cell is written that a formula reads, and that holds text."""
    for *path, column in sorted(one for one in references if one[1:] and scope.knows(one[:1])):
        with suppress(Fault, *MISUSE):
            rows = reduce(partial(get_attribute, scope), path[1:], scope[path[0]])
            for row in rows if isinstance(rows, tuple) else [rows]:
                if isinstance(row, Row) and isinstance(row.get(column), str):
                    yield f"The {column} of {quote(row)} is the text {quote(label_of(row[column]))}, at {row.place}."


def _fact(reference: NamePath, scope: Scope) -> str:
    value, row, reached = scope[reference[0]], None, 1
    for column in reference[1:]:
        try:
            value, row = get_attribute(scope, value, column), value
        except (Fault, *MISUSE):
            break
        reached += 1
    where = f" in the row {quote(row)} of {row.table}" if isinstance(row, Row) else ""
    return f"{'.'.join(reference[:reached])} is {_kind(value)}{where}"


def _kind(value: object) -> str:
    if value is None or value == ():
        return "empty"
    if isinstance(value, Row):
        return f"the row {quote(value)}"
    if isinstance(value, tuple | dict):
        return f"the list {quote(label_of(value))}" if isinstance(value, tuple) else "a set of named values"
    return f"the text {quote(label_of(value))}" if isinstance(value, str | LazyText) else quote(value)


class Loop:
    """`for_each: item in some.list`."""

    def __init__(self, text: str, place: Place | None = None, formula_context: FormulaContext = NO_GAME) -> None:
        found = re.fullmatch(r"\s*([^\W\d]\w*)\s+in\s+(.+)", unhinted_but_for_texts(text), re.DOTALL)
        if not found:
            raise Fault(f"{quote(text)} does not say what to call each one.", f"Write it like: item in {text[:40]}")
        self.name, self.items = found[1], Formula(found[2], place, formula_context)
        self.items.item_name = self.name

    def evaluate(self, scope: Scope) -> tuple[Any, ...]:
        try:
            return loop_items(scope, self.items.evaluate(scope))
        except Fault as fault:
            raise self.items.refuse(fault.message, fault.cure) from None
