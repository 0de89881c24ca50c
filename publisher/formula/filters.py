"""What may follow a bar or an `is` in a formula, beyond its functions. The names and arguments are Jinja's."""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from publisher.errors import Fault, quote, suggest
from publisher.formula.format_value import bounded_text, sort_key
from publisher.formula.functions import FUNCTIONS, NUMERAL, change_case, whole
from publisher.formula.lists import as_list, equal, flatten, get_attribute
from publisher.formula.scope import Scope
from publisher.formula.values import ValueList, as_inline, as_value
from publisher.locale import casing
from publisher.richtext.inline import strip

TESTS: dict[str, Callable[..., bool]] = {
    "defined": lambda value: value is not None,
    "undefined": lambda value: value is None,
    "none": lambda value: value is None,
    "number": lambda value: isinstance(value, int | float),
    "odd": lambda number: whole(number) % 2 == 1,
    "even": lambda number: whole(number) % 2 == 0,
    "eq": equal,
    "equalto": equal,
    "ne": lambda left, right: not equal(left, right),
    **{name: getattr(operator, name) for name in ("lt", "le", "gt", "ge")},
}


def known(kind: str, name: str, among: dict[str, Any]) -> Any:
    if name not in among:
        raise Fault(f"There is no {kind} {quote(name)}.", suggest(name, among))
    return among[name]


def _column(scope: Scope, item: Any, path: str | None) -> Any:
    return reduce(partial(get_attribute, scope), path.strip().split("."), item) if path else item


def _selected(wanted: bool, scope: Scope, values: Any, column: str | None, test: str = "", *others: Any) -> ValueList:
    holds = known("test", test, TESTS) if test else bool
    return ValueList(item for item in as_list(scope, values) if holds(_column(scope, item, column), *others) == wanted)


def _map(
    scope: Scope, values: Any, name: str = "", *others: Any, attribute: str = "", default: Any = None
) -> ValueList:
    if name == "map":
        raise Fault("“map” cannot be given to itself.", "Name another filter.")
    change = partial(_column, path=attribute) if attribute else known("filter", name, FILTERS)
    return flatten(scope, [_default(scope, change(scope, item, *others), default) for item in as_list(scope, values)])


def _sort(
    scope: Scope, values: Any, reverse: bool = False, case_sensitive: bool = False, attribute: str = ""
) -> ValueList:
    def key(item: Any) -> list[Any]:
        cells = [_column(scope, item, path) for path in attribute.split(",")]
        return cells if case_sensitive else [sort_key(scope, cell) for cell in cells]

    return ValueList(sorted(as_list(scope, values), key=key, reverse=reverse))


def _default(scope: Scope, value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    return default_value if value is None or (boolean and not value) else value


def _int(scope: Scope, value: Any, default: int = 0) -> int:
    if isinstance(value, str) and NUMERAL.fullmatch(value.strip()):
        value = float(value.replace("−", "-"))
    return int(value) if isinstance(value, int | float) else default


def _reverse(scope: Scope, values: Any) -> Any:
    if isinstance(values, str) and isinstance(as_inline(values), str) and values.isprintable():
        return bounded_text(scope, values)[::-1]
    return ValueList(as_list(scope, values)[::-1])


FILTERS: dict[str, Any] = FUNCTIONS | {
    "capitalize": FUNCTIONS["capital"],
    "default": _default,
    "int": _int,
    "last": lambda scope, values: next(reversed(as_list(scope, values)), None),
    "length": lambda scope, value: len(value if isinstance(value, str) else as_list(scope, value)),
    "list": lambda scope, values: ValueList(as_list(scope, values)),
    "map": _map,
    "reject": lambda scope, values, *test: _selected(False, scope, values, None, *test),
    "rejectattr": partial(_selected, False),
    "reverse": _reverse,
    "select": lambda scope, values, *test: _selected(True, scope, values, None, *test),
    "selectattr": partial(_selected, True),
    "sort": _sort,
    "string": bounded_text,
    "title": partial(change_case, casing.title),
    "trim": lambda scope, value: as_value(strip(as_inline(bounded_text(scope, value)))),
}
