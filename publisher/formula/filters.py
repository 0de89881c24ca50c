"""The filters (`value | sort`) and tests (`value is odd`) of formulas, which follow Jinja's.

Authors can give arguments by keyword, so the names of the parameters here must stay as they are.
"""

import operator
from collections.abc import Callable, Mapping
from functools import partial, reduce
from typing import TypeVar

from publisher.errors import Fault, quote, suggest
from publisher.formula.format_value import bounded_text, sort_key
from publisher.formula.functions import FUNCTIONS, NUMERAL, change_case, whole_number
from publisher.formula.lists import as_list, equal, flatten, get_attribute
from publisher.formula.scope import Scope
from publisher.formula.values import Value, ValueList, as_inline, as_value
from publisher.locale import casing
from publisher.richtext.inline import strip

_Function = TypeVar("_Function")

TESTS: dict[str, Callable[..., bool]] = {
    "defined": lambda value: value is not None,
    "undefined": lambda value: value is None,
    "none": lambda value: value is None,
    "number": lambda value: isinstance(value, int | float),
    "odd": lambda number: whole_number(number) % 2 == 1,
    "even": lambda number: whole_number(number) % 2 == 0,
    "eq": equal,
    "equalto": equal,
    "ne": lambda left, right: not equal(left, right),
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}


def find_by_name(kind: str, name: str, functions: Mapping[str, _Function]) -> _Function:
    """Returns the function, filter or test of that name, or raises a fault that calls it a `kind`."""
    if name not in functions:
        raise Fault(f"There is no {kind} {quote(name)}.", suggest(name, functions))
    return functions[name]


def _follow(scope: Scope, item: Value, path: str | None) -> Value:
    """Returns what a dotted path such as `weapon.cost` leads to from an item, or the item if there is no path."""
    return reduce(partial(get_attribute, scope), path.strip().split("."), item) if path else item


def _select(
    wanted: bool, scope: Scope, values: Value, column: str | None, test: str = "", *arguments: Value
) -> ValueList:
    """Returns the items for which a test, of the item itself or of one of its columns, gives `wanted`."""
    passes = find_by_name("test", test, TESTS) if test else bool
    return ValueList(
        item for item in as_list(scope, values) if passes(_follow(scope, item, column), *arguments) == wanted
    )


def _map(
    scope: Scope, values: Value, name: str = "", *arguments: Value, attribute: str = "", default: Value = None
) -> ValueList:
    if name == "map":
        raise Fault("“map” cannot be given to itself.", "Name another filter.")
    change = partial(_follow, path=attribute) if attribute else find_by_name("filter", name, FILTERS)
    changed = [_default(scope, change(scope, item, *arguments), default) for item in as_list(scope, values)]
    return flatten(scope, changed)


def _sort(
    scope: Scope, values: Value, reverse: bool = False, case_sensitive: bool = False, attribute: str = ""
) -> ValueList:
    def key(item: Value) -> list[Value]:
        cells = [_follow(scope, item, path) for path in attribute.split(",")]
        return cells if case_sensitive else [sort_key(scope, cell) for cell in cells]

    return ValueList(sorted(as_list(scope, values), key=key, reverse=reverse))


def _default(scope: Scope, value: Value, default_value: Value = "", boolean: bool = False) -> Value:
    return default_value if value is None or (boolean and not value) else value


def _int(scope: Scope, value: Value, default: int = 0) -> int:
    if isinstance(value, str) and NUMERAL.fullmatch(value.strip()):
        value = float(value.replace("−", "-"))
    return int(value) if isinstance(value, int | float) else default


def _reverse(scope: Scope, values: Value) -> str | ValueList:
    if isinstance(values, str) and isinstance(as_inline(values), str) and values.isprintable():
        return bounded_text(scope, values)[::-1]
    return ValueList(as_list(scope, values)[::-1])


FILTERS: dict[str, Callable[..., Value]] = FUNCTIONS | {
    "capitalize": FUNCTIONS["capital"],
    "default": _default,
    "int": _int,
    "last": lambda scope, values: next(reversed(as_list(scope, values)), None),
    "length": lambda scope, value: len(value if isinstance(value, str) else as_list(scope, value)),
    "list": lambda scope, values: ValueList(as_list(scope, values)),
    "map": _map,
    "reject": lambda scope, values, *test: _select(False, scope, values, None, *test),
    "rejectattr": partial(_select, False),
    "reverse": _reverse,
    "select": lambda scope, values, *test: _select(True, scope, values, None, *test),
    "selectattr": partial(_select, True),
    "sort": _sort,
    "string": bounded_text,
    "title": partial(change_case, casing.title),
    "trim": lambda scope, value: as_value(strip(as_inline(bounded_text(scope, value)))),
}
