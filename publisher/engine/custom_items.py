"""Makes rows for items that are in no table, which a party file writes in place: `{name: …, like: …}`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from publisher.dice.expression import Dice
from publisher.dice.notation import parse_dice
from publisher.engine import given
from publisher.engine.adjustments import is_adjustable
from publisher.engine.plan import Plan
from publisher.errors import Fault, quote, suggest
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import name_of
from publisher.formula.template import CellText
from publisher.formula.values import Row, ValueList
from publisher.game.tables.rows import empty_cells
from publisher.game.typed_values import typed_value
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, scalar
from publisher.game.yaml.scalars import flag_of, number_of
from publisher.ids import slug
from publisher.work_budget import WorkBudget

_SIGNS = ("+", "-", "−", "–")


class CustomItemText(Scalar):
    """A custom item among the texts of a given list. As a text, it is the item's name."""

    node: MapNode


class _Bonus(NamedTuple):
    """An amount to add to a column once a `list` step has worked that column out."""

    amount: float | Dice


class CustomRow(Row):
    """The row of a custom item."""

    __slots__ = ("node", "pending")
    node: MapNode  # as it was typed
    pending: dict[str, Any]  # what it says of columns that a `list` step has yet to work out

    def copied(self) -> Row:
        copy = self.copied_as(CustomRow)
        copy.node, copy.pending = self.node, dict(self.pending)
        return copy

    def apply_pending(self, column: str) -> None:
        """Applies what the item says of a column that has just been worked out."""
        if column in self.pending:
            value = self.pending.pop(column)
            self[column] = _with_bonus(self[column], value.amount) if isinstance(value, _Bonus) else value


def read_item(node: Node) -> Scalar:
    """Reads one item of a pick, which is a text or a custom item."""
    node = node[0] if isinstance(node, ListNode) and len(node) == 1 else node
    if not isinstance(node, MapNode):
        return given.text(node)
    name = next((given.text(value) for key, value in node.items() if slug(key) == "name"), "")
    if not name:
        key, value = next(iter(node.items()), ("", None))
        cure = "Write it like {name: Silver key, text: Opens the crypt}."
        if len(node) == 1 and isinstance(value, Scalar) and slug(key) not in ("name", "like"):
            cure = f'Write {{name: {key}, text: {value}}}, or if it is all one name, "{key}: {value}".'
        raise given.refuse(node, "A thing that is written in place needs a `name`.", cure)
    text = CustomItemText(name)
    text.place, text.node = node.place, node
    return text


def read_items(node: Node) -> list[Scalar]:
    """Reads a list of texts and custom items, or one text with commas between its items."""
    if isinstance(node, Scalar):
        return given.text_list(node)
    return [read_item(item) for item in (node if isinstance(node, ListNode) else [node])]


def as_typed(text: Scalar) -> Node:
    """Returns the node that `read_item` read a text from."""
    return text.node if isinstance(text, CustomItemText) else text


def find_row(plan: Plan, text: Scalar, tables: Iterable[GameTable]) -> Row | None:
    """Returns the first row of any of some tables that a text names."""
    return next((row for table in tables if (row := given.find_item(plan, text, table)) is not None), None)


def build_custom_row(plan: Plan, text: CustomItemText, pool: Sequence[Any]) -> CustomRow:
    """Returns a custom item's row. It has the columns of the row that it is `like`, or else of the pool's first."""
    cells = {slug(key): value for key, value in text.node.items() if not given.is_absent(value)}
    sample = pool[0] if pool else None
    if "like" in cells and (tables := given.tables_of(plan, pool)):
        like = _require_row(plan, given.text(cells["like"]), *tables)
        sample = next(row for row in pool if isinstance(row, Row) and row.table == like.table)
    if not isinstance(sample, Row) or not sample.table:
        raise given.refuse(text, f"{quote(text)} stands among plain texts, which have no columns.", "Give only a text.")
    table = plan.game.table_of(sample)
    row = CustomRow.of(empty_cells(table.kinds) | {"id": str(slug(text))}, table.name, text.place)
    row.node, row.pending = text.node, {}
    row.update({column: ValueList() for column in table.links if isinstance(sample[column], ValueList)})
    if "like" in cells:
        _copy_cells(_require_row(plan, given.text(cells.pop("like")), table), table, row)
    computed = {column for step in plan.derived.values() for column in step.computed_columns}
    columns = {slug(column): column for column in (*computed, *table.kinds) if column not in ("id", "roll", "odds")}
    for key, node in cells.items():
        if (column := columns.get(key)) is None:
            known = ["like", *sorted(columns)]
            raise given.refuse(node, f"A thing among {quote(table.name)} has no {quote(key)}.", suggest(key, known))
        try:
            _set_cell(plan, row, column, table.kinds.get(column), node)
        except Fault as fault:
            raise fault.at(node.place) from None
    return row


def _require_row(plan: Plan, text: Scalar, *tables: GameTable) -> Row:
    if (row := find_row(plan, text, tables)) is None:
        names = " or ".join(quote(table.name) for table in tables)
        ids = [row_id for table in tables for row_id in table.by_id]
        raise given.refuse(text, f"{names} has no row {quote(text)}.", suggest(text, ids))
    return row


def _copy_cells(original: Row, table: GameTable, row: CustomRow) -> None:
    """Makes a row like another. It answers to the other's id too, so `'shield' in gear` holds for a custom shield."""
    for column, cell in original.items():
        if column not in ("id", "name", "roll", *table.not_copied):
            row[column] = CellText(cell.text, row) if type(cell) is CellText else cell
    if not row["text"] and slug(name_of(original)) != row["id"]:
        row["text"] = original["name"]
    row.identify(row["id"], original["id"])


def _set_cell(plan: Plan, row: CustomRow, column: str, kind: str | None, node: Node) -> None:
    """Sets a cell from what was typed. A `kind` of None means a column that a `list` step works out.

    An amount with a sign is added. So is any number in a column that is worked out, where a total would soon be stale.
    """
    value, old = _read_cell(plan, kind or "any", node), row.get(column)
    is_signed = isinstance(node, Scalar) and node.startswith(_SIGNS)
    if is_signed and kind in (None, "any") and isinstance(value, str):
        with suppress(Fault):
            value = _read_cell(plan, "dice", node)
    is_amount = is_adjustable(value)
    is_number = is_amount and not (isinstance(value, Dice) and value.pools)
    if kind is None:
        row.pending[column] = _Bonus(value) if is_number or (is_amount and is_signed) else value
    elif is_amount and is_signed:
        if kind == "dice" and old is None:
            message = f"There are no dice for {quote(node)} to be added to."
            raise Fault(message, "Give dice, or a row that it is `like`.")
        row[column] = _with_bonus(old, value)
    elif is_number and isinstance(old, Dice) and old.pools:
        message = f"{quote(node)} could be added to the {old} of {quote(column)}, or stand in its place."
        raise Fault(message, f"Write +{node} to add it, or give dice.")
    else:
        row[column] = value


def _with_bonus(cell: Any, bonus: Any) -> Any:
    """Returns a cell with a bonus added, or the bonus alone if the two cannot be added."""
    can_add = isinstance(cell, int | float | Dice) and {type(cell), type(bonus)} != {Dice, float}
    return cell + bonus if can_add else bonus


def _read_cell(plan: Plan, kind: str, node: Node) -> Any:
    """Reads a cell for a column of some kind. Its words are only ever text: neither Markdown nor formulas."""
    game = plan.game
    if kind.startswith("tables."):
        table = game.tables[kind.removeprefix("tables.")]
        rows = ValueList(_require_row(plan, text, table) for text in given.text_list(node))
        return rows[0] if isinstance(node, Scalar) and len(rows) == 1 else rows
    if kind == "list" or (kind == "any" and isinstance(node, ListNode)):
        return ValueList(_read_cell(plan, "any", text) for text in given.text_list(node))
    text = given.text(node)
    if kind == "table":
        raise Fault("This column holds a whole table.", "Leave it out, or take it from a row with `like`.")
    if kind == "number":
        return number_of(text, float if "." in text else int)
    if kind == "flag":
        return flag_of(text)
    if kind == "dice":
        return parse_dice(text, game.conventions.die_letter)
    value = text if kind == "text" else typed_value(scalar(text, text.place), WorkBudget(), game.conventions)
    return " ".join(text.split()) if isinstance(value, str) else value
