"""How a choice is spelt in a party file, and what a spelling means. Whatever is written here is read back here."""

from collections.abc import Sequence
from typing import Any

from publisher.dice.expression import Dice
from publisher.dice.notation import parse_dice
from publisher.engine import given
from publisher.engine.custom_items import (
    CustomItemText,
    CustomRow,
    own_row,
    read_item,
    read_items,
    row_among,
    tables_of,
)
from publisher.engine.plan import Plan
from publisher.errors import Fault, quote, suggest
from publisher.formula.format_value import label_of
from publisher.formula.functions import NUMERAL
from publisher.formula.item_finder import name_of
from publisher.formula.values import FormattedFlag, LazyText, NamedValues, Row, ValueList
from publisher.game.yaml import nodes
from publisher.game.yaml.nodes import MapNode, Node, Scalar
from publisher.game.yaml.scalars import FLAGS, flag_of, number_of
from publisher.ids import spelling
from publisher.sanitize import unhinted


def written(plan: Plan, value: Any) -> Any:
    """As plain data."""
    if isinstance(value, CustomRow):
        return value.node
    if isinstance(value, Row):
        table, name = plan.game.table_of(value), name_of(value)
        is_text = table.is_plain and not isinstance(value["name"], LazyText)
        return name if is_text and plan.finder(table).find_exact(name) in (None, value) else value["id"]
    if isinstance(value, tuple):
        return [written(plan, item) for item in value]
    if isinstance(value, dict):
        return {str(key): written(plan, item) for key, item in value.items() if item is not None}
    if isinstance(value, bool | FormattedFlag):
        return bool(value)
    return value + 0 if isinstance(value, int | float) else None if value is None else label_of(value)


def as_node(data: Any, place: Any) -> Any:
    """Turns plain data into what it would be read as, had it been typed at that place in a party file."""
    node: Node
    if isinstance(data, Node):
        return data
    if isinstance(data, dict):
        node = MapNode({as_node(key, place): as_node(value, place) for key, value in data.items()})
    elif isinstance(data, list):
        node = nodes.ListNode(as_node(item, place) for item in data)
    else:
        node = Scalar(str(data).lower() if isinstance(data, bool) else str(data))
    node.place = place
    return node


def written_pick(plan: Plan, item: Any, pool: Sequence[Any]) -> Any:
    """A row that its id alone would not lead back to is written after its table's name."""
    if not isinstance(item, Row):
        return item if type(item) is int or item is None else label_of(item)
    if isinstance(text := written(plan, item), MapNode):
        return text
    is_plain = pool is plan.game.table_of(item) or leads_to(plan, Scalar(text), item, pool)
    return text if is_plain else f"{item.table}.{item}"


def leads_to(plan: Plan, text: Scalar, item: Any, pool: Sequence[Any]) -> bool:
    found = picked(plan, text, pool)
    return type(found) is type(item) and found == item and getattr(found, "table", "") == getattr(item, "table", "")


def picked(plan: Plan, text: Scalar, pool: Sequence[Any]) -> Any:
    """What a text names, in the pool or like those in it; or None. Where the pool is only texts, any text will do."""
    if isinstance(text, CustomItemText):
        is_only_words = len(text.node) == 1 and isinstance(pool[0] if pool else "", str | LazyText)
        return str(text) if is_only_words else own_row(plan, text, pool)
    if (item := plan.finder(pool).find_exact(text)) is not None:
        return item
    table, _, row_id = unhinted(text).rpartition(".")
    if table in plan.game.tables and row_id in plan.game.tables[table].by_id:
        row = plan.game.tables[table].by_id[row_id]
        return next((item for item in pool if item == row and item.table == table), row)
    sample = pool[0] if pool else ""
    if not isinstance(sample, Row):
        if isinstance(sample, str | LazyText):
            return str(text)
        item = given.find_item(plan, text, pool)
        return item if item is not None else _guessed(plan, text, sample)
    table_rows = plan.game.table_of(sample)
    if table_rows.is_plain:
        own = {"id": spelling(text), "name": str(text)}
        return plan.finder(table_rows).find_exact(text) or Row.of(table_rows[0] | own, sample.table, sample.place)
    return given.find_item(plan, text, pool) or row_among(plan, text, tables_of(plan, pool))


def _guessed(plan: Plan, text: Scalar, sample: Any) -> Any:
    try:
        return _single(plan, sample, text)
    except Fault:
        return None


def _says(node: Node, data: Any) -> bool:
    if isinstance(data, list):
        return isinstance(node, nodes.ListNode) and len(node) == len(data) and all(map(_says, node, data))
    if isinstance(data, dict):
        return isinstance(node, MapNode) and node.keys() == data.keys() and all(_says(node[k], data[k]) for k in data)
    text = str(data).lower() if isinstance(data, bool) else str(data)
    return isinstance(node, Scalar) and unhinted(node) == unhinted(text)


def overruling(plan: Plan, default: Any, node: Node, name: str) -> Any:
    """A given value, of the same kind as the one that it overrules. It is that very one if it says the same."""
    if _says(node, written(plan, default)):
        return default
    if isinstance(default, NamedValues) and not isinstance(default, Row):
        parts = given.parts(plan, node, name, tuple(default), has_leftovers=True)
        return NamedValues(default | {key: overruling(plan, default[key], part, name) for key, part in parts.items()})
    if isinstance(default, tuple) or (default is None and isinstance(node, nodes.ListNode)):
        own = {str(written(plan, item)): item for item in default or ()}
        sample = default[0] if default else None
        return ValueList(
            own[text] if type(text) is Scalar and text in own else overruling(plan, sample, text, name)
            for text in read_items(node)
        )
    text = read_item(node) if isinstance(default, Row) else given.text(node)
    if isinstance(text, CustomItemText):
        return own_row(plan, text, [default])
    if isinstance(default, Row):
        table = plan.game.table_of(default)
        if (row := picked(plan, text, table)) is None:
            raise given.refuse(
                text, f"{quote(text)} is not one of the choices for {quote(name)}.", suggest(text, table.by_id)
            )
        return row
    try:
        return _single(plan, default, text)
    except Fault as fault:
        raise fault.at(given.place_of(node)) from None


def _single(plan: Plan, sample: Any, text: Scalar) -> Any:
    """With no sample to go by, it is what it looks like."""
    is_bare = sample is None and not text.quoted
    if isinstance(sample, bool | FormattedFlag) or (is_bare and unhinted(text) in FLAGS):
        return flag_of(text)
    if isinstance(sample, float) and "." in text:
        whole, _, fraction = text.partition(".")
        return number_of(f"{whole}.{fraction[:12]}", float)
    if isinstance(sample, int | float) or (is_bare and NUMERAL.fullmatch(unhinted(text))):
        return number_of(text, float if sample is None and "." in text else int)
    return parse_dice(text, plan.game.conventions.die_letter) if isinstance(sample, Dice) else str(text)
