"""Converts between the values of formulas and the way that a party file spells them, in both directions."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from publisher.dice.expression import Dice
from publisher.dice.notation import parse_dice
from publisher.engine import given
from publisher.engine.custom_items import CustomItemText, CustomRow, build_custom_row, find_row, read_item, read_items
from publisher.engine.plan import Plan
from publisher.errors import Fault, Problem, quote, suggest
from publisher.formula.format_value import label_of
from publisher.formula.functions import NUMERAL
from publisher.formula.item_finder import name_of
from publisher.formula.values import FormattedFlag, LazyText, NamedValues, Row, ValueList
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar
from publisher.game.yaml.scalars import FLAGS, flag_of, number_of
from publisher.ids import comparable_name
from publisher.sanitize import without_break_hints

# Plain data for the YAML writer. Nodes count as such, and are written as they were typed.
SavedValue: TypeAlias = "bool | int | float | str | Sequence[SavedValue] | Mapping[str, SavedValue] | None"


def to_saved(plan: Plan, value: Any) -> SavedValue:
    """Returns a formula's value as plain data. A row is saved as its id, or as its words if it is nothing more."""
    if isinstance(value, CustomRow):
        return value.node
    if isinstance(value, Row):
        table, name = plan.game.table_of(value), name_of(value)
        is_text = table.is_plain and not isinstance(value["name"], LazyText)
        return name if is_text and plan.finder(table).find_exact(name) in (None, value) else value["id"]
    if isinstance(value, tuple):
        return [to_saved(plan, item) for item in value]
    if isinstance(value, dict):
        return {str(key): to_saved(plan, item) for key, item in value.items() if item is not None}
    if isinstance(value, bool | FormattedFlag):
        return bool(value)
    return value + 0 if isinstance(value, int | float) else None if value is None else label_of(value)


def find_pick(plan: Plan, text: Scalar, pool: Sequence[Any]) -> Any:
    """Returns what a text names, in a pool or in the tables that it draws on; or None. Among texts, any will do."""
    sample = pool[0] if pool else ""
    is_pool_of_texts = isinstance(sample, str | LazyText)
    if isinstance(text, CustomItemText):
        return str(text) if is_pool_of_texts and len(text.node) == 1 else build_custom_row(plan, text, pool)
    if (item := plan.finder(pool).find_exact(text)) is not None:
        return item
    table_name, _, row_id = without_break_hints(text).rpartition(".")
    if table_name and (row := plan.game.tables.built_row(table_name, row_id)) is not None:
        return next((item for item in pool if item == row and item.table == table_name), row)
    if is_pool_of_texts:
        return str(text)
    if not isinstance(sample, Row):
        try:
            return item if (item := given.find_item(plan, text, pool)) is not None else _read_scalar(plan, sample, text)
        except Fault:
            return None
    table = plan.game.table_of(sample)
    if table.is_plain:
        cells = table[0] | {"id": comparable_name(text), "name": str(text)}
        return plan.finder(table).find_exact(text) or Row.of(cells, sample.table, sample.place)
    return given.find_item(plan, text, pool) or find_row(plan, text, given.tables_of(plan, pool))


def read_like(plan: Plan, sample: Any, node: Node, name: str, warnings: list[Problem]) -> Any:
    """Reads a node as a value of the same kind as a sample, for the step called `name`.

    If the node says just what the sample would be saved as, the sample itself is returned.
    """
    if _spells(node, to_saved(plan, sample)):
        return sample
    if isinstance(sample, NamedValues) and not isinstance(sample, Row):
        parts = given.parts(plan, node, name, tuple(sample), warnings, allows_leftovers=True)
        changes = {key: read_like(plan, sample[key], part, name, warnings) for key, part in parts.items()}
        return NamedValues(sample | changes)
    if isinstance(sample, tuple) or (sample is None and isinstance(node, ListNode)):
        by_text = {str(to_saved(plan, item)): item for item in sample or ()}
        first = sample[0] if sample else None
        return ValueList(
            by_text[text] if type(text) is Scalar and text in by_text else read_like(plan, first, text, name, warnings)
            for text in read_items(node)
        )
    text = read_item(node) if isinstance(sample, Row) else given.text(node)
    if isinstance(text, CustomItemText):
        return build_custom_row(plan, text, [sample])
    if isinstance(sample, Row):
        table = plan.game.table_of(sample)
        if (row := find_pick(plan, text, table)) is None:
            message = f"{quote(text)} is not one of the choices for {quote(name)}."
            raise given.refuse(text, message, suggest(text, table.by_id))
        return row
    try:
        return _read_scalar(plan, sample, text)
    except Fault as fault:
        raise fault.at(given.place_of(node)) from None


def _spells(node: Node, data: SavedValue) -> bool:
    """Says whether a node is what some plain data would be written as."""
    if isinstance(data, list):
        return isinstance(node, ListNode) and len(node) == len(data) and all(map(_spells, node, data))
    if isinstance(data, dict):
        has_same_keys = isinstance(node, MapNode) and node.keys() == data.keys()
        return has_same_keys and all(_spells(given.key_values(node)[key], data[key]) for key in data)
    text = str(data).lower() if isinstance(data, bool) else str(data)
    return isinstance(node, Scalar) and without_break_hints(node) == without_break_hints(text)


def _read_scalar(plan: Plan, sample: Any, text: Scalar) -> Any:
    """Reads a flag, a number, dice or words, whichever the sample is. With no sample, it goes by the text's looks."""
    is_bare = sample is None and not text.quoted
    if isinstance(sample, bool | FormattedFlag) or (is_bare and without_break_hints(text) in FLAGS):
        return flag_of(text)
    if isinstance(sample, float) and "." in text:
        whole, _, fraction = text.partition(".")
        return number_of(f"{whole}.{fraction[:12]}", float)
    if isinstance(sample, int | float) or (is_bare and NUMERAL.fullmatch(without_break_hints(text))):
        return number_of(text, float if sample is None and "." in text else int)
    return parse_dice(text, plan.game.conventions.die_letter) if isinstance(sample, Dice) else str(text)
