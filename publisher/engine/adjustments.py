"""Adds a GM's adjustment, such as `Ring of warding: AC +1`, to the value of a step."""

from typing import Any

from publisher.dice.expression import Dice
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import name_of
from publisher.formula.values import FormattedFlag, NamedValues, Row, ValueList
from publisher.ids import slug


def adjusted(value: Any, parts: tuple[str, ...], by: float) -> Any:
    """Returns a value with an amount added to the number that `parts` lead to; or the very same value if there is none.

    Where `parts` name no particular one of several numbers or rows, all of them are adjusted.
    """
    if is_adjustable(value):
        return value if parts or (isinstance(value, Dice) and not isinstance(by, int)) else value + by
    if isinstance(value, NamedValues):
        keys = [key for key in value if slug(key) == parts[0]] if parts else [] if isinstance(value, Row) else value
        changes = {key: new for key in keys if (new := adjusted(value[key], parts[1:], by)) is not value[key]}
        if not changes:
            return value
        copy = value.copied() if isinstance(value, Row) else NamedValues(value)
        copy.update(changes)
        return copy
    if not (parts and is_list_of_rows(value)):
        return value
    is_named = [parts[0] in (slug(row.key), slug(name_of(row))) for row in value]
    if any(is_named):
        rows = [adjusted(row, parts[1:], by) if is_named[index] else row for index, row in enumerate(value)]
    else:
        rows = [adjusted(row, parts, by) for row in value]
    return value if all(new is old for new, old in zip(rows, value, strict=True)) else ValueList(rows)


def is_adjustable(value: Any) -> bool:
    """Says whether a value is a number or dice."""
    return isinstance(value, int | float | Dice) and not isinstance(value, bool | FormattedFlag)


def is_list_of_rows(value: Any) -> bool:
    """Says whether a value is a list of rows, other than a whole table."""
    return isinstance(value, tuple) and not isinstance(value, GameTable) and all(isinstance(row, Row) for row in value)
