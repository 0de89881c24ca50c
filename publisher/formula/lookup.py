"""The formula functions `lookup` and `cells`, which find a table's row by a number, or its cell by two keys."""

from publisher.errors import Fault, quote, suggest
from publisher.formula.format_value import label_of
from publisher.formula.game_table import GameTable
from publisher.formula.lists import flatten
from publisher.formula.scope import Scope
from publisher.formula.values import FormattedInt, Row, Value, ValueList
from publisher.ids import comparable_name

BLANK_CELLS = ("", "-", "–", "—", "−")


def lookup(scope: Scope, table: GameTable, key: Value, *others: Value) -> Value:
    """Returns the row that covers a number or, given a second key, the cell where a row and a column meet."""
    if others:
        (second_key,) = others
        return _look_up_cell(scope, table, key, second_key)
    if (row := table.row_covering(key)) is None:
        raise Fault(f"No row of {quote(table.name)} covers {key}.", "Give a row a `roll` such as `20+` or `1 or less`.")
    return row


def cells(scope: Scope, table: GameTable) -> ValueList:
    """Returns all the filled cells of a two-way table, row by row."""
    scope.spend(len(table) * len(table.key_columns))
    return flatten(scope, [_none_if_blank(row[column]) for row in table for column in table.key_columns])


def _look_up_cell(scope: Scope, table: GameTable, first: Value, second: Value) -> Value:
    """Finds a cell by two keys in either order. If both are numbers, the first is the row's."""
    scope.spend(len(table) + len(table.key_columns))
    are_numbers = isinstance(first, int | float) and isinstance(second, int | float)
    for row_key, column_key in [(first, second)] if are_numbers else [(first, second), (second, first)]:
        if (row := _find_row(table, row_key)) is not None and (column := _find_column(table, column_key)) is not None:
            return _none_if_blank(row[column])
    if _find_row(table, first) is None and (are_numbers or _find_row(table, second) is None):
        rows = [row["roll"] or label_of(row["name"]) for row in table]
        raise Fault(f"{quote(table.name)} has no row for {quote(label_of(first))}.", suggest(label_of(first), rows))
    missing = label_of(second if _find_row(table, first) is not None else first)
    heads = [table.heads.get(column, column) for column in table.key_columns]
    raise Fault(f"{quote(table.name)} has no column for {quote(missing)}.", suggest(missing, heads))


def _none_if_blank(cell: Value) -> Value:
    typed = cell.typed if isinstance(cell, FormattedInt) else cell
    return None if isinstance(typed, str) and typed in BLANK_CELLS else cell


def _spellings(key: Value) -> set[str]:
    return (
        {*key.spellings, comparable_name(label_of(key["name"]))}
        if isinstance(key, Row)
        else {comparable_name(label_of(key))}
    )


def _find_row(table: GameTable, key: Value) -> Row | None:
    if table.ranges:
        return table.row_covering(key) if isinstance(key, int | float) else None
    wanted = _spellings(key)
    return next((row for row in table if not wanted.isdisjoint(row.spellings)), None)


def _find_column(table: GameTable, key: Value) -> str | None:
    columns = table.key_columns
    if isinstance(key, int | float):
        return next(
            (column for column, numbers in columns.items() if numbers and numbers[0] <= key <= numbers[1]), None
        )
    wanted = _spellings(key)
    return next((column for column in columns if comparable_name(table.heads.get(column, column)) in wanted), None)
