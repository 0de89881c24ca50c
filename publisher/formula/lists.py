"""Making lists, going through them, and looking inside lists, rows and named values."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from publisher import limits
from publisher.errors import Fault, quote, suggest
from publisher.formula.format_value import key_of, label_of
from publisher.formula.game_table import GameTable
from publisher.formula.scope import Scope
from publisher.formula.values import FormattedInt, NamedValues, RepeatedNumber, RepeatedText, Row, ValueList, as_inline
from publisher.ids import slug, spelling
from publisher.sanitize import unhinted


def flatten(scope: Scope, values: Iterable[Any]) -> ValueList:
    """Lists never nest and never hold nothing, which also keeps them from growing without bound."""
    flat: list[Any] = []
    for value in values:
        if isinstance(value, tuple):
            scope.spend(len(value))
            flat += value
        elif value is not None:
            flat.append(value)
    if len(flat) > limits.LIST_LENGTH:
        raise Fault(f"This makes a list of more than {limits.LIST_LENGTH:,} items.", "Make it shorter.")
    return ValueList(flat)


def as_list(scope: Scope, value: Any) -> tuple[Any, ...]:
    """A list's items, the ids of named values, or one thing alone."""
    if not isinstance(value, tuple):
        value = () if value is None else tuple(value) if type(value) is NamedValues else (value,)
    scope.spend(len(value))
    return value  # type: ignore[no-any-return]


def loop_items(scope: Scope, value: Any) -> tuple[Any, ...]:
    """What a loop goes through. Repeats get keys of their own, so that three gems have three worths."""
    items = as_list(scope, value)
    if type(items) is GameTable or len(items) < 2:
        return items
    keys = [item.key if type(item) is Row else key_of(item) for item in items]
    if len(taken := set(keys)) == len(keys):
        return items
    apart, copies = [], Counter[str]()
    for item, key in zip(items, keys, strict=True):
        copies[key] += 1
        if copies[key] > 1:
            while (own_key := f"{key}_{copies[key]}") in taken:
                copies[key] += 1
            item = _repeat(item, own_key)
        apart.append(item)
    return ValueList(apart)


def _repeat(item: Any, key: str) -> Any:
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


def loop_keys(items: tuple[Any, ...]) -> Iterable[str]:
    """For the items of a loop. Those that cannot carry a key, such as dice, still get one each here."""
    if type(items) is GameTable:
        return items.by_id
    keys: dict[str, None] = {}
    for position, item in enumerate(items, 1):
        key = key_of(item)
        keys[f"{key} {position}" if key in keys else key] = None
    return keys


def get_attribute(scope: Scope, value: Any, name: str) -> Any:
    """`value.name`. Of a list it is that column of every row, or failing that the row of that id."""
    if not isinstance(value, ValueList):
        return value[name]
    if value and name not in value[0]:
        return _row(scope, value, name)
    scope.spend(len(value))
    return flatten(scope, [row[name] for row in value])


def get_item(scope: Scope, container: Any, key: Any) -> Any:
    """`container[key]`."""
    if isinstance(container, dict):
        if (own_key := key.key if type(key) is Row else _key(key)) in container:
            return container[own_key]
        return container[key if isinstance(key, str) else label_of(key)]
    if not isinstance(container, ValueList):
        raise Fault(f"{quote(label_of(container))} has no parts to look in.")
    if isinstance(key, tuple):
        return ValueList(_row(scope, container, one) for one in as_list(scope, key))
    if not isinstance(key, int):
        return _row(scope, container, key)
    if not -len(container) <= key < len(container):
        cure = f"Positions count from 0, and it has {len(container)} items."
        raise Fault(f"This list has nothing at position {key}.", cure)
    return container[key]


def _key(key: Any) -> str:
    return unhinted(key) if type(key) is str else key_of(key)


def _row(scope: Scope, rows: ValueList, key: object) -> Any:
    if isinstance(rows, GameTable) and (found := rows.by_id.get(key)):  # type: ignore[call-overload]
        return found
    scope.spend(len(rows))
    for row in rows:
        if row == key:
            return row
    known = [name for row in rows if isinstance(row, Row) for name in (row["id"], *row)]
    raise Fault(f"There is no row or column {quote(label_of(key))} here.", suggest(key, known))


def contains(scope: Scope, item: Any, container: Any) -> bool:
    """Tests `item in container`. A row holds its own id, and the name of each column that it fills."""
    if isinstance(container, Row):
        return container == item or (isinstance(item, str) and _fills_column(scope, container, unhinted(item)))
    if container is None:
        return item is None
    scope.spend(len(container))
    if isinstance(container, dict):
        key = unhinted(item if isinstance(item, str) else label_of(item))
        return key in container or (spelling(key) == slug(key) and slug(key) in container)
    if item in container:
        return True
    if not isinstance(item, str) or not container or isinstance(container[0], Row):
        return False
    if isinstance(container, str):
        return unhinted(item) in unhinted(container)
    return unhinted(item) in [unhinted(one) for one in container if isinstance(one, str)]


def _fills_column(scope: Scope, row: Row, name: str) -> bool:
    """Says whether the row has a value in that column. The id of another row of its table names that row instead."""
    column = name if name in row else slug(name)
    table = scope["tables"].get(row.table) if scope.knows(["tables"]) else None
    if column not in row or (table and slug(name) in table.by_id):
        return False
    cell = row[column]
    if cell or column in row.added:
        return cell is not None
    is_left_empty = table and row["id"] in table.left_empty.get(column, ())
    return isinstance(cell, int | float) and cell is not False and not is_left_empty


def equal(left: Any, right: Any) -> bool:
    """A soft hyphen does not make a text another text."""
    if left == right:
        return True
    return isinstance(left, str) and isinstance(right, str) and unhinted(left) == unhinted(right)
