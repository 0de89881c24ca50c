"""Spells out a printed table that is only named, before a hack's changes are laid over it."""

import re
from collections.abc import Iterable

from publisher.dice.expression import Dice
from publisher.errors import Place
from publisher.formula.game_table import GameTable
from publisher.formula.lookup import BLANK_CELLS
from publisher.formula.values import FormattedFlag, NamedValues
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, scalar, sequence
from publisher.ids import slug
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import escape

_NOT_PRINTED = ("id", "odds")
_NEED_NO_HEADS = {"roll", "name", "text"}


class TableShorthand:
    """`table: tables.gear`, and `columns: [name, load]`."""

    def __init__(self, tables: NamedValues, conventions: Conventions) -> None:
        self.tables, self.conventions = tables, conventions

    def expand(self, node: Node, key: str = "") -> Node:
        """A whole file."""
        if isinstance(node, ListNode):
            return sequence([self.expand(item) for item in node], node.place)
        if key == "table" and node:
            return self.table(node if isinstance(node, MapNode) else mapping({"of": node}, node.place))
        if isinstance(node, MapNode):
            spelt = mapping({key: self.expand(value, key) for key, value in node.items()}, node.place)
            if isinstance(stats := spelt.get("stats"), ListNode) and isinstance(loop := spelt.get("for_each"), Scalar):
                spelt["stats"] = self._stats(stats, loop)
            return spelt
        return node

    def table(self, given: MapNode) -> MapNode:
        node, place = mapping(given, given.place), given.place
        if isinstance(rows := node.get("of"), Scalar) and "for_each" not in node:
            named = f"tables[{str(rows)!r}]" if not rows.isidentifier() else f"tables.{rows}"
            rows = scalar(named, place) if rows in self.tables or slug(rows) in self.tables else rows
            node[scalar("for_each", place)] = scalar(f"row in {rows}", rows.place)
            del node["of"]
            if (table := self._table_in(rows)) is not None and table.die and re.fullmatch(r"[\w.'\[\] -]+", rows):
                node.setdefault(scalar("die", place), rows)
            if "columns" not in node:
                node[scalar("columns", place)] = _texts(_printed_columns(table), place)
        loop, columns = node.get("for_each"), node.get("columns")
        if isinstance(loop, Scalar) and isinstance(columns, ListNode):
            names = [one for one in columns if isinstance(one, Scalar)]
            is_a_head_given = any("head" in one for one in columns if one not in names)
            has_heads = is_a_head_given or not _NEED_NO_HEADS.issuperset(names)
            spelt = [
                self._column(one, loop, has_heads, one is columns[-1]) if isinstance(one, Scalar) else one
                for one in columns
            ]
            node["columns"] = sequence(spelt, columns.place)
        return node

    def _table_in(self, formula: str) -> GameTable | None:
        found = re.search(r"""\btables(?:\.(\w+)|\[['"](.+?)['"]\])""", formula)
        name = (found[1] or found[2]) if found else ""
        return self.tables.get(name) or self.tables.get(slug(name))

    def _head(self, table: GameTable | None, column: str) -> str:
        if table is not None and column in table.heads:
            return escape(table.heads[column])
        own = {"roll": "", "text": "", "name": self.conventions.words["name"]}
        return own.get(column, self.conventions.capital(column.replace("_", " ")))

    def _column(self, name: Scalar, loop: Scalar, has_heads: bool, is_last: bool) -> MapNode:
        table, column = self._table_in(loop), slug(name)
        keys = {"id": column, "text": _value(loop, column)}
        is_typed = table is not None and bool(table.heads)
        if (has_heads or is_typed) and (head := self._head(table, column)):
            keys["head"] = head
        values = [row[column] for row in table or () if row.get(column) not in (None, *BLANK_CELLS)]
        is_in_a_grid = table is not None and not table.die and bool(table.ranges) and is_typed
        names_the_row = table is not None and column == _naming_column(table)
        if column == "roll" or (names_the_row and not is_last and not is_in_a_grid):
            keys["style"] = "strong"
        if column == "roll" or (values and all(isinstance(value, Dice | FormattedFlag) for value in values)):
            keys["align"] = "centre"
        elif values and all(isinstance(value, int | float) for value in values):
            keys["align"] = "right"
        return mapping({scalar(key, name.place): scalar(text, name.place) for key, text in keys.items()}, name.place)

    def _stats(self, names: ListNode, loop: Scalar) -> Node:
        """`stats: [HP, AC]` are those columns of each row, labelled as they are typed."""
        if not all(isinstance(name, Scalar) for name in names):
            return names
        return mapping({name: scalar(_value(loop, slug(str(name))), name.place) for name in names}, names.place)


def _value(loop: str, column: str) -> str:
    row = "".join(loop.split()[:1])
    return f"{{{{ {row} }}}}" if column == "name" else f"{{{{ {row}.{column} }}}}"


def _texts(texts: Iterable[str], place: Place) -> ListNode:
    return sequence([scalar(text, place) for text in texts], place)


def _naming_column(table: GameTable) -> str:
    return "name" if "name" in table.heads else next((one for one in table.heads if one not in ("roll", "id")), "name")


def _printed_columns(table: GameTable | None) -> list[str]:
    """As they are typed in a spreadsheet. Otherwise the roll, the name, the table's own columns and the text."""
    if not table:
        return ["name"]
    if table.heads.keys() & {"roll", "name"} or len(table.heads) > 1:
        columns = [*table.heads, *(one for one in table.columns if one not in (*table.heads, "name", "text"))]
        second_name = slug(table.heads.get("roll", ""))  # a look-up table's first column also goes by its head
        unprinted = (second_name, "roll")  # which has no head if it was worked out from two other columns
        return [one for one in columns if one not in _NOT_PRINTED and (one in table.heads or one not in unprinted)]
    own = [column for column in table.columns if column not in (*_NEED_NO_HEADS, *_NOT_PRINTED)]
    has_texts = any(row["text"] for row in table)
    printed = ["roll"] if table.ranges else []
    if "name" in table.columns or own or not has_texts:
        printed.append("name")
    return [*printed, *own, "text"] if has_texts else [*printed, *own]
