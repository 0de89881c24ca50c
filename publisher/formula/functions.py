"""The functions that formulas can call, such as `max` and `plural`, and the checked forms of `+`, `*` and `%`.

Each function takes the scope first. Used as a filter it takes arguments by keyword, so its parameters keep their names.
"""

import math
import re
from collections.abc import Callable
from functools import partial

from publisher import limits
from publisher.dice.expression import NOT_ROLLED_CURE, Dice
from publisher.dice.notation import parse_dice
from publisher.errors import Fault, quote
from publisher.formula.format_value import bounded_text, check_length, format_value, join_values, label_of, sort_key
from publisher.formula.game_table import GameTable
from publisher.formula.items import in_bold, rows_for_items
from publisher.formula.lists import as_list, flatten
from publisher.formula.lookup import cells, lookup
from publisher.formula.scope import Scope
from publisher.formula.values import LazyText, Row, Value, ValueList, as_inline, as_value, concatenate, is_named_values
from publisher.locale import casing
from publisher.locale.editable_text import EditableText
from publisher.richtext.editing import edit

NUMERAL = re.compile(r"[+\-−]?\d{1,12}(\.\d{1,12})?", re.ASCII)
_TEXT_TYPES, _NUMBER_TYPES = (str, LazyText), (int, float, Dice)
_DICE_PARSING_WORK = 100


class TextForNumbersFault(Fault):
    """The mistake of giving text to `min`, `max` or `sum`. Its cure is found later, and names the cell at fault."""


def add(scope: Scope, left: Value, right: Value) -> Value:
    """Evaluates `left + right`, which adds numbers and dice, and joins lists or texts."""
    if isinstance(left, int) and not isinstance(right, tuple):
        return left + right
    if isinstance(left, tuple) or isinstance(right, tuple):
        return flatten(scope, (left, right))
    if isinstance(left, _TEXT_TYPES) and isinstance(right, _TEXT_TYPES):
        first, second = format_value(scope, left), format_value(scope, right)
        if NUMERAL.fullmatch(first) and NUMERAL.fullmatch(second):
            raise Fault(
                f"{quote(first)} and {quote(second)} are text, so + would give {quote(first + second)}.",
                "To add them, take their quotes off or make their column a `number`. To join them, use join().",
            )
        return check_length(scope, concatenate(first, second))
    return left + right


def multiply(left: Value, right: Value) -> Value:
    """Evaluates `left * right`, without letting Python repeat a text or a list."""
    if not (isinstance(left, _NUMBER_TYPES) and isinstance(right, _NUMBER_TYPES)):
        raise Fault("Only numbers and dice can be multiplied.")
    product = left * right  # type: ignore[operator]
    if abs(product.bonus if isinstance(product, Dice) else product) > limits.NUMBER:
        raise Fault(f"This makes a number above {limits.NUMBER:,}.", "Use smaller ones.")
    return product


def remainder(left: Value, right: Value) -> int:
    """Evaluates `left % right`, without letting Python format a text."""
    return whole_number(left) % whole_number(right)


def check_comparable(value: Value) -> Value:
    """Returns a value that is compared with a number. Refuses dice and a numeral in quotes, which never equal one."""
    if isinstance(value, Dice):
        raise Fault(f"The dice {value} are compared with a number.", NOT_ROLLED_CURE)
    if isinstance(value, str) and NUMERAL.fullmatch(value):
        raise Fault(f"{quote(value)} is text, and is compared with a number.", "Take its quotes off.")
    return value


def whole_number(value: Value) -> int:
    """Returns a value as an int, or raises a fault if it is not a whole number."""
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise Fault(f"A whole number is needed here, not {quote(label_of(value)) if value is not None else 'nothing'}.")


def _numbers_in(scope: Scope, arguments: tuple[Value, ...]) -> list[Value]:
    """Returns the arguments of `min`, `max` or `sum` as one flat list, with the values of any named values."""
    flat: list[Value] = []
    for value in arguments:
        if is_named_values(value) or isinstance(value, tuple):
            scope.spend(len(value))
            flat += value.values() if is_named_values(value) else value
        elif value is not None:
            flat.append(value)
    if flat and isinstance(flat[0], str):  # text among numbers fails by itself, but text alone would be sorted
        raise TextForNumbersFault(f"Numbers are needed here, not {quote(label_of(tuple(flat)))}.")
    return flat


def as_dice(scope: Scope, value: Value) -> Dice:
    """Returns dice as they are, a table's die, or the dice that a text spells."""
    if isinstance(value, LazyText):
        value = value.evaluate(scope)
    if isinstance(value, Dice):
        return value
    if isinstance(value, GameTable) and value.die:
        return value.die
    scope.spend(_DICE_PARSING_WORK)
    return parse_dice(bounded_text(scope, value), scope.conventions.die_letter)


def counted_dice(scope: Scope, count: Value, die: str) -> Dice:
    """Evaluates dice such as `(level)d6kh3`, of which `die` is the part after the brackets."""
    return as_dice(scope, f"({_dice_count(count)}){die}")


def _dice(scope: Scope, value: Value, *each: Value) -> Dice:
    """Evaluates `dice('3d8')`, or `dice(3, d8)`, in which the first argument is a count."""
    return as_dice(scope, *each).repeated(_dice_count(value)) if each else as_dice(scope, value)


def _dice_count(count: Value) -> int:
    if isinstance(count, Dice):
        raise Fault(f"The dice {count} are given as a count of dice.", NOT_ROLLED_CURE)
    return whole_number(count)


def _describe_roll(scope: Scope, what: Value, times: Value = 1, words: str = "") -> Value:
    """Returns what `roll(…)` prints until a pick has rolled it: the given words, its dice or its table's name."""
    if isinstance(times, str):  # the words came second
        times, words = 1, times
    if words:
        return words
    if isinstance(what, tuple):
        what = what.name.replace("_", " ") if isinstance(what, GameTable) else join_values(scope, what, " / ")
    return what if times == 1 else concatenate(format_value(scope, times), " × ", format_value(scope, what))


def _chance(scope: Scope, dice: Value, lowest: float | None, highest: float | None = None) -> float:
    """Returns the exact chance, from 0 to 1, that a roll is at least `lowest` and at most `highest`."""
    low, high = -math.inf if lowest is None else lowest, math.inf if highest is None else highest
    odds = as_dice(scope, dice).odds(scope.work_budget)
    return math.fsum(chance for total, chance in odds.items() if low <= total <= high)


def _share(scope: Scope, dice: Value, table: GameTable, row: Row) -> float:
    """Returns the exact chance that a roll lands on this row of a table."""
    ranges = table.ranges[as_list(scope, table).index(row)]
    chance = sum(_chance(scope, dice, low, high) for low, high in ranges)
    if table.zero_face and ranges[0][0] == 0:  # the top face counts as 0
        chance += _chance(scope, dice, table.zero_face, table.zero_face)
    return chance


def _percent(scope: Scope, chance: float, places: int = 0) -> str:
    return format_value(scope, float(_round(scope, multiply(chance, 100), places))) + "%"


def _round(scope: Scope, number: float, places: int = 0) -> float:
    """Rounds a number. Halves go up, as people expect, where Python would go to the even number."""
    if not isinstance(number, int | float):  # Python would repeat a text or a list a million times
        raise Fault(f"A number is needed here, not {quote(label_of(number))}.")
    scale = 10 ** min(max(places, 0), 6)
    rounded = math.floor(number * scale + 0.5 + 1e-9)
    return rounded / scale if places else rounded  # type: ignore[no-any-return]


def _range(scope: Scope, first: int, last: int, step: int = 1) -> ValueList:
    numbers = range(first, last + (1 if step > 0 else -1), step)
    scope.spend(len(numbers))
    return flatten(scope, numbers)


def _join(scope: Scope, values: Value, between: str = ", ", last: str | None = None) -> str:
    if last is None:
        return join_values(scope, as_list(scope, values), between)
    *earlier, final = [text for value in as_list(scope, values) if (text := bounded_text(scope, value))] or [""]
    return join_values(scope, [join_values(scope, earlier, between), final], last)


def _plural(scope: Scope, number: int, one: str, several: str = "") -> str:
    """Returns a number with its noun, in the form for `one` or for `several`: `1 round`, `3 rounds`."""
    if number == 1:
        noun = format_value(scope, one)
    else:
        noun = format_value(scope, several) or concatenate(format_value(scope, one), "s")
    return check_length(scope, concatenate(format_value(scope, number), "\xa0", noun))


def _ranked(scope: Scope, values: Value, column: str = "") -> ValueList:
    """Sorts from the highest down: rows by a column, the ids of named values by their values, or numbers or texts."""
    items = as_list(scope, values)
    named = values.values() if is_named_values(values) else items
    ranks = [row[column] for row in items] if column else list(named)
    if ranks and all(isinstance(rank, str) and NUMERAL.fullmatch(rank) for rank in ranks):
        raise Fault(f"{quote(ranks[0])} is text, in which 9 ranks above 10.", "Take the quotes off these numbers.")
    ranks = [sort_key(scope, rank) for rank in ranks]
    return ValueList([items[position] for position in sorted(range(len(items)), key=ranks.__getitem__, reverse=True)])


def _first(scope: Scope, values: Value, number: int | None = None) -> Value:
    items = as_list(scope, values)
    return next(iter(items), None) if number is None else ValueList(items[:number])


def change_case(change: Callable[[EditableText, str], None], scope: Scope, value: Value) -> str:
    """Returns a value as text whose capitals are changed by the rules of the game's language."""
    return as_value(edit(as_inline(bounded_text(scope, value)), lambda text: change(text, scope.conventions.capitals)))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "min": lambda scope, *values: min(_numbers_in(scope, values)),
    "max": lambda scope, *values: max(_numbers_in(scope, values)),
    "sum": lambda scope, *values: sum(_numbers_in(scope, values)),
    "any": lambda scope, values: any(as_list(scope, values)),
    "all": lambda scope, values: all(as_list(scope, values)),
    "count": lambda scope, values: len(as_list(scope, values)),
    "first": _first,
    "ranked": _ranked,
    "unique": lambda scope, values: ValueList(dict.fromkeys(as_list(scope, values))),
    "range": _range,
    "lookup": lookup,
    "cells": cells,
    "in_bold": in_bold,
    "items": rows_for_items,
    "roll": _describe_roll,
    "abs": lambda scope, number: abs(number),
    "floor": lambda scope, number: math.floor(number),
    "ceil": lambda scope, number: math.ceil(number),
    "round": _round,
    "clamp": lambda scope, value, lowest, highest: max(lowest, min(highest, value)),
    "dice": _dice,
    "average": lambda scope, dice: as_dice(scope, dice).average(scope.work_budget),
    "chance": _chance,
    "share": _share,
    "percent": _percent,
    "signed": lambda scope, number: (
        f"+{format_value(scope, number + 0)}" if number >= 0 else format_value(scope, number)
    ),
    "commas": lambda scope, number: scope.conventions.grouped(whole_number(number)),
    "plural": _plural,
    "join": _join,
    "lower": partial(change_case, casing.lower),
    "upper": partial(change_case, casing.upper),
    "capital": partial(change_case, casing.capital),
}
