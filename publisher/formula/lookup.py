"""Finds a table's row by a number, or its cell by two keys."""

from typing import Any

from publisher.errors import Fault, quote, suggest
from publisher.formula.format_value import label_of
from publisher.formula.game_table import GameTable
from publisher.formula.lists import flatten
from publisher.formula.scope import Scope
from publisher.formula.values import FormattedInt, Row, ValueList
from publisher.ids import spelling

BLANK_CELLS = ("", "-", "–", "—", "−")


def lookup(scope: Scope, table: GameTable, key: Any, *others: Any) -> Any:
    """Two keys may come in either order, unless both are numbers: then the first is the row's."""
    if not others:
        if (row := table.row_covering(key)) is None:
            cure = "Give a row a `roll` such as `20+` or `1 or less`."
            raise Fault(f"No row of {quote(table.name)} covers {key}.", cure)
        return row
    (other,) = others
    scope.spend(len(table) + len(table.key_columns))
    are_numbers = isinstance(key, int | float) and isinstance(other, int | float)
    for down, along in [(key, other)] if are_numbers else [(key, other), (other, key)]:
        if (row := _row(table, down)) is not None and (column := _column(table, along)) is not None:
            return _cell(row[column])
    if _row(table, key) is None and (are_numbers or _row(table, other) is None):
        rows = [row["roll"] or label_of(row["name"]) for row in table]
        raise Fault(f"{quote(table.name)} has no row for {quote(label_of(key))}.", suggest(label_of(key), rows))
    missing = label_of(other if _row(table, key) is not None else key)
    heads = [table.heads.get(column, column) for column in table.key_columns]
    raise Fault(f"{quote(table.name)} has no column for {quote(missing)}.", suggest(missing, heads))


def cells(scope: Scope, table: GameTable) -> ValueList:
    scope.spend(len(table) * len(table.key_columns))
    return flatten(scope, [_cell(row[column]) for row in table for column in table.key_columns])


def _cell(value: Any) -> Any:
    typed = value.typed if isinstance(value, FormattedInt) else value
    return None if isinstance(typed, str) and typed in BLANK_CELLS else value


def _spellings(key: Any) -> set[str]:
    return {*key.spellings, spelling(label_of(key["name"]))} if isinstance(key, Row) else {spelling(label_of(key))}


def _row(table: GameTable, key: Any) -> Row | None:
    if table.ranges:
        return table.row_covering(key) if isinstance(key, int | float) else None
    wanted = _spellings(key)
    return next((row for row in table if not wanted.isdisjoint(row.spellings)), None)


def _column(table: GameTable, key: Any) -> str | None:
    if isinstance(key, int | float):
        return next((column for column, span in table.key_columns.items() if span and span[0] <= key <= span[1]), None)
    wanted = _spellings(key)
    return next((column for column in table.key_columns if spelling(table.heads.get(column, column)) in wanted), None)
