"""The functions and guarded operators that formulas and prose may use."""

import math
from collections.abc import Callable
from typing import Any

from publisher import limits
from publisher.errors import Fault, quote
from publisher.language.dice import Dice, parse_dice
from publisher.language.values import Items, Late, Names, Row, Table, bounded, each, flatten, joined, show, whole
from publisher.language.work import job

_WORDS, _NUMERIC = (str, Late), (int, float, Dice)


def add(left: Any, right: Any) -> Any:
    if isinstance(left, int) and not isinstance(right, tuple):
        return left + right
    if isinstance(left, tuple) or isinstance(right, tuple):
        return flatten((left, right))
    if isinstance(left, _WORDS) and isinstance(right, _WORDS):
        return bounded(show(left) + show(right))
    return left + right


def multiply(left: Any, right: Any) -> Any:
    if not (isinstance(left, _NUMERIC) and isinstance(right, _NUMERIC)):
        raise Fault("Only numbers and dice can be multiplied.")
    product = left * right  # type: ignore[operator]
    if abs(product.bonus if isinstance(product, Dice) else product) > limits.NUMBER:
        raise Fault(f"This makes a number above {limits.NUMBER:,}.", "Use smaller ones.")
    return product


def remainder(left: Any, right: Any) -> int:
    return whole(left) % whole(right)  # on text, Python's own % would format it


def index(container: Any, key: Any) -> Any:
    if isinstance(container, dict):
        return container[key["id"] if type(key) is Row else key]
    if not isinstance(container, Items):
        raise Fault(f"{quote(show(container))} has no parts to look in.")
    if isinstance(key, tuple):
        return Items(container.row(one) for one in each(key))
    return container[key] if isinstance(key, int) else container.row(key)


def contains(item: Any, container: Any) -> bool:
    if isinstance(container, Row) or container is None:
        return bool(container == item)
    job.spend(len(container))
    return item in container


def _values(arguments: tuple[Any, ...]) -> list[Any]:
    flat: list[Any] = []
    for value in arguments:
        if type(value) is Names or isinstance(value, tuple):
            job.spend(len(value))
            flat += value.values() if type(value) is Names else value
        elif value is not None:
            flat.append(value)
    if flat and isinstance(flat[0], str):  # text among numbers fails by itself, but text alone would be sorted
        raise Fault(f"Numbers are needed here, not {quote(show(Items(flat)))}.")
    return flat


def _dice(value: Any) -> Dice:
    if isinstance(value, Table) and value.die:
        return value.die
    return value if isinstance(value, Dice) else parse_dice(show(value))


def _lookup(table: Table, number: float) -> Row:
    """The row that covers a number."""
    if number not in table.looked_up:
        spans = zip(each(table), table.spans, strict=False)
        if (row := next((row for row, (low, high) in spans if low <= number <= high), None)) is None:
            cure = "Give a row a `roll` such as `20+` or `1 or less`."
            raise Fault(f"No row of {quote(table.name)} covers {number}.", cure)
        table.looked_up[number] = row
    return table.looked_up[number]


def _chance(dice: Any, lowest: float | None, highest: float | None = None) -> float:
    """The exact chance, from 0 to 1, that a roll is at least `lowest` and at most `highest`."""
    low, high = -math.inf if lowest is None else lowest, math.inf if highest is None else highest
    return math.fsum(chance for total, chance in _dice(dice).odds().items() if low <= total <= high)


def _share(dice: Any, table: Table, row: Row) -> float:
    """The exact chance that a roll lands on this row of a table."""
    return _chance(dice, *table.spans[each(table).index(row)])


def _percent(chance: float, places: int = 0) -> str:
    return show(float(_round(multiply(chance, 100), places))) + "%"


def _round(number: float, places: int = 0) -> float:
    """Halves go up, as people expect, where Python would go to the even number."""
    if not isinstance(number, int | float):  # Python would repeat a text or a list a million times
        raise Fault(f"A number is needed here, not {quote(show(number))}.")
    scale = 10 ** min(max(places, 0), 6)
    rounded = math.floor(number * scale + 0.5 + 1e-9)
    return rounded / scale if places else rounded  # type: ignore[no-any-return]


def _range(first: int, last: int, step: int = 1) -> Items:
    numbers = range(first, last + (1 if step > 0 else -1), step)
    job.spend(len(numbers))
    return flatten(numbers)


def _join(values: Any, between: str = ", ", last: str | None = None) -> str:
    if last is None:
        return joined(each(values), between)
    *most, final = [text for value in each(values) if (text := bounded(show(value)))] or [""]
    return joined([joined(most, between), final], last)


def _plural(number: int, one: str, several: str = "") -> str:
    return bounded(f"{show(number)}\xa0{show(one) if number == 1 else show(several) or show(one) + 's'}")


def _ranked(values: Any, column: str = "") -> Items:
    """Highest first: rows by a column, the ids of named values by their values, or plain numbers."""
    if column:
        return Items(sorted(each(values), key=lambda row: row[column], reverse=True))
    return Items(sorted(each(values), key=lambda one: values[one] if type(values) is Names else one, reverse=True))


def _first(values: Any, number: int | None = None) -> Any:
    return next(iter(each(values)), None) if number is None else Items(each(values)[:number])


def _capital(value: Any) -> str:
    text = bounded(show(value))
    return text[:1].upper() + text[1:]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": lambda *values: min(_values(values)),
    "max": lambda *values: max(_values(values)),
    "sum": lambda *values: sum(_values(values)),
    "any": lambda values: any(each(values)),
    "all": lambda values: all(each(values)),
    "count": lambda values: len(each(values)),
    "first": _first,
    "ranked": _ranked,
    "unique": lambda values: Items(dict.fromkeys(each(values))),
    "range": _range,
    "lookup": _lookup,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _round,
    "clamp": lambda value, lowest, highest: max(lowest, min(highest, value)),
    "dice": _dice,
    "average": lambda dice: _dice(dice).average(),
    "chance": _chance,
    "share": _share,
    "percent": _percent,
    "signed": lambda number: f"+{show(number + 0)}" if number >= 0 else show(number),
    "commas": lambda number: f"{whole(number):,}".replace("-", "−"),
    "plural": _plural,
    "join": _join,
    "lower": lambda value: bounded(show(value)).lower(),
    "upper": lambda value: bounded(show(value)).upper(),
    "capital": _capital,
}
