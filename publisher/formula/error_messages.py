"""Turns the Python exception that a formula raised into a message that its author can act on."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce

from publisher.errors import Fault, quote
from publisher.formula.compile import NamePath
from publisher.formula.format_value import label_of
from publisher.formula.functions import TextForNumbersFault
from publisher.formula.lists import get_attribute
from publisher.formula.scope import Scope
from publisher.formula.values import LazyText, Row, Value
from publisher.work_budget import WorkBudget

# What a formula can raise through its author's mistake. Values are not checked before use, which keeps formulas fast.
EVALUATION_ERRORS = (Fault, TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)

_ARITHMETIC_IN_BRACES = re.compile(r"\{\{[^{}]*[-+*/]")


def explain_error(error: Exception, text: str, references: set[NamePath], scope: Scope) -> Fault:
    """Says what went wrong in the formula `text`, with the values that its `references` had in the scope."""
    scope = Scope({}, WorkBudget(), scope)  # the formula may have spent all of its own budget
    paths = sorted(path for path in references if scope.knows(path[:1]))
    if isinstance(error, TextForNumbersFault):
        return Fault(error.message, next(_describe_text_cells(paths, scope), ""))
    if isinstance(error, Fault):
        return error
    reached = [_follow(path, scope) for path in paths if path[0] != "options"]
    descriptions = dict.fromkeys(description for _, description in reached)
    values = f"Here {', '.join(descriptions)}." if descriptions else ""
    if isinstance(error, ZeroDivisionError):
        return Fault("It divides by zero.", f"{values} Guard it with if/else or max().".strip())
    if isinstance(error, RecursionError):
        return Fault("It ends up using itself.", values)
    uses_text = any(isinstance(value, str | LazyText) for value, _ in reached)
    if isinstance(error, TypeError) and uses_text and _ARITHMETIC_IN_BRACES.search(text):
        values += " Text cannot be counted with. To print a sum as it is, write it outside the braces: {{ name }} + 1."
    return Fault("A value is missing or is the wrong kind for what is done with it.", values)


def _describe_text_cells(paths: list[NamePath], scope: Scope) -> Iterator[str]:
    """Yields a sentence for each cell that the paths read and that holds text, saying where it is written."""
    for name, *columns in (path for path in paths if len(path) > 1):
        column = columns.pop()
        with suppress(*EVALUATION_ERRORS):
            rows = reduce(partial(get_attribute, scope), columns, scope[name])
            for row in rows if isinstance(rows, tuple) else [rows]:
                if isinstance(row, Row) and isinstance(row.get(column), str):
                    yield f"The {column} of {quote(row)} is the text {quote(label_of(row[column]))}, at {row.place}."


def _follow(path: NamePath, scope: Scope) -> tuple[Value, str]:
    """Follows a path as far as it leads. Returns the value there, and a clause such as `weapon.cost is empty`."""
    value, container, length = scope[path[0]], None, 1
    for column in path[1:]:
        try:
            value, container = get_attribute(scope, value, column), value
        except EVALUATION_ERRORS:
            break
        length += 1
    where = f" in the row {quote(container)} of {container.table}" if isinstance(container, Row) else ""
    return value, f"{'.'.join(path[:length])} is {_describe(value)}{where}"


def _describe(value: Value) -> str:
    if value is None or value == ():
        return "empty"
    if isinstance(value, Row):
        return f"the row {quote(value)}"
    if isinstance(value, tuple):
        return f"the list {quote(label_of(value))}"
    if isinstance(value, dict):
        return "a set of named values"
    return f"the text {quote(label_of(value))}" if isinstance(value, str | LazyText) else quote(value)
