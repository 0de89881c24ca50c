"""What formulas do with lists, rows and named values: building and looping, `a.b`, `a[b]`, `in` and `==`."""

from collections import Counter
from collections.abc import Iterable

from publisher import limits
from publisher.errors import Fault, quote, suggest
from publisher.formula.format_value import key_of, label_of
from publisher.formula.game_table import GameTable
from publisher.formula.scope import Scope
from publisher.formula.values import (
    FormattedInt,
    RepeatedNumber,
    RepeatedText,
    Row,
    Value,
    ValueList,
    as_inline,
    is_named_values,
)
from publisher.ids import comparable_name, slug
from publisher.sanitize import without_break_hints


def flatten(scope: Scope, values: Iterable[Value]) -> ValueList:
    """Makes a list of values, with the items of any inner list in its place and without any None."""
    flat: list[Value] = []
    for value in values:
        if isinstance(value, tuple):
            scope.spend(len(value))
            flat += value
        elif value is not None:
            flat.append(value)
    if len(flat) > limits.LIST_LENGTH:
        raise Fault(f"This makes a list of more than {limits.LIST_LENGTH:,} items.", "Make it shorter.")
    return ValueList(flat)


def as_list(scope: Scope, value: Value) -> tuple[Value, ...]:
    """Returns a list as it is, named values as their ids, None as no items, and any other value as one item."""
    if not isinstance(value, tuple):
        value = () if value is None else tuple(value) if is_named_values(value) else (value,)
    scope.spend(len(value))
    return value  # type: ignore[no-any-return]


def loop_items(scope: Scope, value: Value) -> tuple[Value, ...]:
    """Returns the items that a loop goes through. Repeats get keys of their own, so three gems have three prices."""
    items = as_list(scope, value)
    if type(items) is GameTable or len(items) < 2:
        return items
    keys = [item.key if type(item) is Row else key_of(item) for item in items]
    if len(taken := set(keys)) == len(keys):
        return items
    distinct, copies = [], Counter[str]()
    for item, key in zip(items, keys, strict=True):
        copies[key] += 1
        if copies[key] > 1:
            while (numbered_key := f"{key}_{copies[key]}") in taken:
                copies[key] += 1
            item = _with_key(item, numbered_key)
        distinct.append(item)
    return ValueList(distinct)


def _with_key(item: Value, key: str) -> Value:
    """Returns a copy of an item that carries a key, or the item itself if its type cannot."""
    copy: Row | RepeatedText | RepeatedNumber
    if isinstance(item, Row):
        copy = item.copied()
    elif isinstance(item, str):
        copy = RepeatedText(item)
        copy.tree = as_inline(item)
    elif isinstance(item, int):
        copy = RepeatedNumber(item)
        copy.neutral = label_of(item)
        copy.typed = item.typed if isinstance(item, FormattedInt) else copy.neutral
    else:
        return item
    copy.key = key
    return copy


def loop_keys(items: tuple[Value, ...]) -> Iterable[str]:
    """Returns a different key for each item of a loop, even for repeats that cannot carry one, such as dice."""
    if type(items) is GameTable:
        return items.by_id
    keys: dict[str, None] = {}
    for position, item in enumerate(items, 1):
        key = key_of(item)
        keys[f"{key} {position}" if key in keys else key] = None
    return keys


def get_attribute(scope: Scope, value: Value, name: str) -> Value:
    """Evaluates `value.name`. For a list, that is the column of every row or, failing that, the row with that id."""
    if not isinstance(value, ValueList):
        return value[name]
    if value and name not in value[0]:
        return _find_row(scope, value, name)
    scope.spend(len(value))
    return flatten(scope, [row[name] for row in value])


def get_item(scope: Scope, container: Value, key: Value) -> Value:
    """Evaluates `container[key]`. For a list, the key may be a position, a row's id or a list of ids."""
    if isinstance(container, dict):
        exact_key = key.key if type(key) is Row else without_break_hints(key) if type(key) is str else key_of(key)
        if exact_key in container:
            return container[exact_key]
        return container[key if isinstance(key, str) else label_of(key)]
    if not isinstance(container, ValueList):
        raise Fault(f"{quote(label_of(container))} has no parts to look in.")
    if isinstance(key, tuple):
        return ValueList(_find_row(scope, container, row_id) for row_id in as_list(scope, key))
    if not isinstance(key, int):
        return _find_row(scope, container, key)
    if not -len(container) <= key < len(container):
        cure = f"Positions count from 0, and it has {len(container)} items."
        raise Fault(f"This list has nothing at position {key}.", cure)
    return container[key]


def _find_row(scope: Scope, rows: ValueList, key: Value) -> Value:
    if isinstance(rows, GameTable) and (row := rows.by_id.get(key)):
        return row
    scope.spend(len(rows))
    for item in rows:
        if item == key:
            return item
    ids_and_columns = [name for row in rows if isinstance(row, Row) for name in (row["id"], *row)]
    raise Fault(f"There is no row or column {quote(label_of(key))} here.", suggest(key, ids_and_columns))


def contains(scope: Scope, item: Value, container: Value) -> bool:
    """Evaluates `item in container`. A row contains its own id, and the name of each column that it fills."""
    if isinstance(container, Row):
        return container == item or (
            isinstance(item, str) and _fills_column(scope, container, without_break_hints(item))
        )
    if container is None:
        return item is None
    scope.spend(len(container))
    if isinstance(container, dict):
        key = without_break_hints(item if isinstance(item, str) else label_of(item))
        return key in container or (comparable_name(key) == slug(key) and slug(key) in container)
    if item in container:
        return True
    if not isinstance(item, str) or not container or isinstance(container[0], Row):
        return False
    if isinstance(container, str):
        return without_break_hints(item) in without_break_hints(container)
    return without_break_hints(item) in [without_break_hints(text) for text in container if isinstance(text, str)]


def _fills_column(scope: Scope, row: Row, name: str) -> bool:
    """Tells whether a row has a value in a column. A name that is also a row's id in its table means that row."""
    column = name if name in row else slug(name)
    table = scope["tables"].get(row.table) if scope.knows(["tables"]) else None
    if column not in row or (table and slug(name) in table.by_id):
        return False
    cell = row[column]
    if cell or column in row.added:
        return cell is not None
    is_left_empty = table and row["id"] in table.left_empty.get(column, ())
    return isinstance(cell, int | float) and cell is not False and not is_left_empty


def equal(left: Value, right: Value) -> bool:
    """Evaluates `left == right`. Texts that differ only by soft hyphens and the like are equal."""
    if left == right:
        return True
    return isinstance(left, str) and isinstance(right, str) and without_break_hints(left) == without_break_hints(right)
