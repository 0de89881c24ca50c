"""Things that are in no table, which a party file writes in place: from nothing, or `like` a row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from publisher.dice.expression import Dice
from publisher.dice.notation import parse_dice
from publisher.engine import given
from publisher.engine.plan import Plan
from publisher.errors import Fault, Problem, quote, suggest
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import name_of
from publisher.formula.template import CellText
from publisher.formula.values import FormattedFlag, NamedValues, Row, ValueList
from publisher.game import model
from publisher.game.tables.rows import empty_cells
from publisher.game.typed_values import typed_value
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, scalar
from publisher.game.yaml.scalars import flag_of, number_of
from publisher.ids import slug
from publisher.work_budget import WorkBudget

_SIGNS = ("+", "-", "−", "–")


class CustomItemText(Scalar):
    """Such a thing among the texts of a list. As a text, it is its name."""

    node: MapNode


class CustomRow(Row):
    __slots__ = ("later", "node")
    node: MapNode
    later: dict[str, Any]  # what it says of columns that a `list` step has yet to work out

    def copied(self) -> Row:
        copy = self.copied_as(CustomRow)
        copy.node, copy.later = self.node, dict(self.later)
        return copy

    def amend(self, column: str) -> None:
        if column in self.later:
            own = self.later.pop(column)
            self[column] = _sum(self[column], own.amount) if isinstance(own, _Bonus) else own


class _Bonus(NamedTuple):
    amount: float | Dice


def _sum(old: Any, more: Any) -> Any:
    kinds = {type(old), type(more)}
    return old + more if isinstance(old, int | float | Dice) and kinds != {Dice, float} else more


def read_item(node: Node) -> Scalar:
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
    if isinstance(node, Scalar):
        return given.text_list(node)
    return [read_item(item) for item in (node if isinstance(node, ListNode) else [node])]


def as_typed(text: Scalar) -> Node:
    return text.node if isinstance(text, CustomItemText) else text


def tables_of(plan: Plan, pool: Sequence[Any]) -> list[GameTable]:
    """Those that its rows come from."""
    rows = pool[:1] if isinstance(pool, GameTable) else pool
    return list({row.table: plan.game.table_of(row) for row in rows if isinstance(row, Row) and row.table}.values())


def own_row(plan: Plan, text: CustomItemText, pool: Sequence[Any]) -> CustomRow:
    """It is of the table of the row that it is `like`, or else of the first of those that it stands among."""
    cells = {slug(key): value for key, value in text.node.items() if not given.is_absent(value)}
    sample = pool[0] if pool else None
    if "like" in cells and (tables := tables_of(plan, pool)):
        like = _row_called(plan, given.text(cells["like"]), *tables)
        sample = next(row for row in pool if isinstance(row, Row) and row.table == like.table)
    if not isinstance(sample, Row) or not sample.table:
        raise given.refuse(text, f"{quote(text)} stands among plain texts, which have no columns.", "Give only a text.")
    table = plan.game.table_of(sample)
    row = CustomRow.of(empty_cells(table.kinds) | {"id": slug(text)}, table.name, text.place)
    row.node, row.later = text.node, {}
    row.update({column: ValueList() for column in table.links if isinstance(sample[column], ValueList)})
    if "like" in cells:
        _copy(_row_called(plan, given.text(cells.pop("like")), table), table, row)
    worked_out = {str(column) for step in _list_steps(plan) for column in step.with_}
    columns = {slug(column): column for column in (*worked_out, *table.kinds) if column not in ("id", "roll", "odds")}
    for key, node in cells.items():
        if (column := columns.get(key)) is None:
            known = ["like", *sorted(columns)]
            raise given.refuse(node, f"A thing among {quote(table.name)} has no {quote(key)}.", suggest(key, known))
        try:
            _fill(plan, row, column, table.kinds.get(column), node)
        except Fault as fault:
            raise fault.at(node.place) from None
    return row


def _list_steps(plan: Plan) -> Iterator[model.List]:
    return (one.step for one in plan.steps if isinstance(one.step, model.List))


def _row_called(plan: Plan, text: Scalar, *tables: GameTable) -> Row:
    if (row := row_among(plan, text, tables)) is None:
        names, ids = " or ".join(quote(one.name) for one in tables), [key for one in tables for key in one.by_id]
        raise given.refuse(text, f"{names} has no row {quote(text)}.", suggest(text, ids))
    return row


def row_among(plan: Plan, text: Scalar, tables: Iterable[GameTable]) -> Row | None:
    return next((row for table in tables if (row := given.find_item(plan, text, table)) is not None), None)


def _copy(model_row: Row, table: GameTable, row: CustomRow) -> None:
    """It answers to the other's id as well, so `'shield' in gear` holds for a thing like a shield."""
    for column, cell in model_row.items():
        if column not in ("id", "name", "roll", *table.not_copied):
            row[column] = CellText(cell.text, row) if type(cell) is CellText else cell
    if not row["text"] and slug(name_of(model_row)) != row["id"]:
        row["text"] = model_row["name"]
    row.identify(row["id"], model_row["id"])


def _fill(plan: Plan, row: CustomRow, column: str, kind: str | None, node: Node) -> None:
    """What has a sign is added. So is any number in a column that is worked out, where a total would soon be stale."""
    value, old = _cell(plan, kind or "any", node), row.get(column)
    is_signed = isinstance(node, Scalar) and node.startswith(_SIGNS)
    if is_signed and kind in (None, "any") and isinstance(value, str):
        with suppress(Fault):
            value = _cell(plan, "dice", node)
    is_amount = isinstance(value, int | float | Dice) and not isinstance(value, bool | FormattedFlag)
    is_number = is_amount and not (isinstance(value, Dice) and value.pools)
    if kind is None:
        row.later[column] = _Bonus(value) if is_number or (is_amount and is_signed) else value
    elif is_amount and is_signed:
        if kind == "dice" and old is None:
            raise Fault(
                f"There are no dice for {quote(node)} to be added to.", "Give dice, or a row that it is `like`."
            )
        row[column] = _sum(old, value)
    elif is_number and isinstance(old, Dice) and old.pools:
        message = f"{quote(node)} could be added to the {old} of {quote(column)}, or stand in its place."
        raise Fault(message, f"Write +{node} to add it, or give dice.")
    else:
        row[column] = value


def _cell(plan: Plan, kind: str, node: Node) -> Any:
    """Its words are only ever text: neither Markdown nor formulas."""
    game = plan.game
    if kind.startswith("tables."):
        rows = ValueList(
            _row_called(plan, one, game.tables[kind.removeprefix("tables.")]) for one in given.text_list(node)
        )
        return rows[0] if isinstance(node, Scalar) and len(rows) == 1 else rows
    if kind == "list" or (kind == "any" and isinstance(node, ListNode)):
        return ValueList(_cell(plan, "any", one) for one in given.text_list(node))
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


def written_in(choices: dict[str, Node]) -> Iterator[MapNode]:
    for node in choices.values():
        yield from (
            one
            for one in (node if isinstance(node, ListNode) else [node])
            if isinstance(one, MapNode) and "name" in one
        )


def _written_among(values: Iterable[Any]) -> Iterator[CustomRow]:
    for value in values:
        yield from (one for one in (value if isinstance(value, tuple) else [value]) if isinstance(one, CustomRow))


def unused_columns(plan: Plan, names: NamedValues) -> Iterator[Problem]:
    """Such as damage, or a bonus to hit, on something that never became an attack."""
    worked_out = defaultdict[int, set[str]](set)
    for row in _written_among(names.values()):
        worked_out[id(row.node)].update(row.added)
    for choice in plan.choices:
        for row in _written_among([names.get(choice)]):
            unused = dict.fromkeys(row.later, "the game works none out for it")
            stated = set(map(slug, row.node)) - {"name", "text"}
            for step in _list_steps(plan):
                if step.where and choice in plan.influences(step.for_each.items.names):
                    why = f"it is not among {quote(step.list)}, which needs {step.where.text}"
                    unused |= {str(column): why for column in step.with_ if slug(column) in stated}
            for column in sorted(unused.keys() - worked_out[id(row.node)]):
                message = f"{quote(column)} does nothing for {quote(row['name'])}: {unused[column]}."
                yield Problem(row.place, message, "Say which row it is `like`.")
