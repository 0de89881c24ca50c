"""Expands the short ways of writing a printed table, such as `table: gear`, into the full keys of the model."""

import re

from publisher.dice.expression import Dice
from publisher.formula.game_table import GameTable
from publisher.formula.lookup import BLANK_CELLS
from publisher.formula.values import FormattedFlag, NamedValues
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, as_node, mapping, scalar, sequence
from publisher.ids import slug
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import escape

_NOT_PRINTED = ("id", "odds")
_NEED_NO_HEADS = {"roll", "name", "text"}


class TableShorthand:
    """Expands `table: gear`, `columns: [name, load]` and `stats: [HP]`, before a hack's changes are merged in."""

    def __init__(self, tables: NamedValues, conventions: Conventions) -> None:
        self.tables = tables
        self.conventions = conventions

    def expand(self, node: Node, key: str = "") -> Node:
        """Returns a whole file, or the node under `key`, with all its shorthand expanded."""
        if isinstance(node, ListNode):
            return sequence([self.expand(item) for item in node], node.place)
        if key == "table" and node:
            return self.table(node if isinstance(node, MapNode) else mapping({"of": node}, node.place))
        if isinstance(node, MapNode):
            expanded = mapping({key: self.expand(value, key) for key, value in node.items()}, node.place)
            stats, loop = expanded.get("stats"), expanded.get("for_each")
            if isinstance(stats, ListNode) and isinstance(loop, Scalar):
                expanded["stats"] = self._stats(stats, loop)
            return expanded
        return node

    def table(self, given: MapNode) -> MapNode:
        """Returns one printed table with a `for_each` in place of its `of`, and with each column in full."""
        node, place = mapping(given, given.place), given.place
        if isinstance(rows := node.get("of"), Scalar) and "for_each" not in node:
            if rows in self.tables or slug(rows) in self.tables:
                rows = scalar(f"tables.{rows}" if rows.isidentifier() else f"tables[{str(rows)!r}]", place)
            node[scalar("for_each", place)] = scalar(f"row in {rows}", rows.place)
            del node["of"]
            if (table := self._table_in(rows)) is not None and table.die and re.fullmatch(r"[\w.'\[\] -]+", rows):
                node.setdefault(scalar("die", place), rows)
            if "columns" not in node:
                node[scalar("columns", place)] = as_node([str(name) for name in _default_columns(table)], place)
        loop, columns = node.get("for_each"), node.get("columns")
        if isinstance(loop, Scalar) and isinstance(columns, ListNode):
            names = [column for column in columns if isinstance(column, Scalar)]
            is_a_head_given = any("head" in column for column in columns if column not in names)
            has_heads = is_a_head_given or not _NEED_NO_HEADS.issuperset(names)
            expanded = [
                self._column(column, loop, has_heads=has_heads, is_last=column is columns[-1])
                if isinstance(column, Scalar)
                else column
                for column in columns
            ]
            node["columns"] = sequence(expanded, columns.place)
        return node

    def _table_in(self, formula: str) -> GameTable | None:
        """Returns the first table that a formula names."""
        match = re.search(r"""\btables(?:\.(\w+)|\[['"](.+?)['"]\])""", formula)
        name = (match[1] or match[2]) if match else ""
        return self.tables.get(name) or self.tables.get(slug(name))

    def _head(self, table: GameTable | None, column: str) -> str:
        if table is not None and column in table.heads:
            return escape(table.heads[column])
        default_heads = {"roll": "", "text": "", "name": self.conventions.words["name"]}
        return default_heads.get(column, self.conventions.capital(column.replace("_", " ")))

    def _column(self, name: Scalar, loop: Scalar, *, has_heads: bool, is_last: bool) -> MapNode:
        """Returns the keys of a column that is only named, with a style and an alignment that suit its cells."""
        table, column = self._table_in(loop), slug(name)
        keys = {"id": column, "text": _cell_text(loop, column)}
        has_typed_heads = table is not None and bool(table.heads)
        if (has_heads or has_typed_heads) and (head := self._head(table, column)):
            keys["head"] = head
        values = [row[column] for row in table or () if row.get(column) not in (None, *BLANK_CELLS)]
        is_in_a_grid = table is not None and not table.die and bool(table.ranges) and has_typed_heads
        names_the_row = table is not None and column == _naming_column(table)
        if column == "roll" or (names_the_row and not is_last and not is_in_a_grid):
            keys["style"] = "strong"
        if column == "roll" or (values and all(isinstance(value, Dice | FormattedFlag) for value in values)):
            keys["align"] = "centre"
        elif values and all(isinstance(value, int | float) for value in values):
            keys["align"] = "right"
        return mapping({scalar(key, name.place): scalar(text, name.place) for key, text in keys.items()}, name.place)

    def _stats(self, names: ListNode, loop: Scalar) -> Node:
        """Returns `stats: [HP, AC]` as those columns of each row, labelled as they are typed."""
        if not all(isinstance(name, Scalar) for name in names):
            return names
        return mapping({name: scalar(_cell_text(loop, slug(str(name))), name.place) for name in names}, names.place)


def _cell_text(loop: str, column: str) -> str:
    """Returns the text that prints a column of a loop's row, such as `{{ row.load }}`."""
    row = "".join(loop.split()[:1])
    return f"{{{{ {row} }}}}" if column == "name" else f"{{{{ {row}.{column} }}}}"


def _naming_column(table: GameTable) -> str:
    """Returns the column that gives each row its name."""
    if "name" in table.heads:
        return "name"
    return next((column for column in table.heads if column not in ("roll", "id")), "name")


def _default_columns(table: GameTable | None) -> list[str]:
    """Returns the columns as they are typed in a spreadsheet, or else the roll, the name, the others and the text."""
    if not table:
        return ["name"]
    if table.heads.keys() & {"roll", "name"} or len(table.heads) > 1:
        columns = [*table.heads, *(column for column in table.columns if column not in (*table.heads, "name", "text"))]
        second_name = slug(table.heads.get("roll", ""))  # a look-up table's first column also goes by its head
        unprinted = (second_name, "roll")  # which has no head if it was worked out from two other columns
        return [
            column
            for column in columns
            if column not in _NOT_PRINTED and (column in table.heads or column not in unprinted)
        ]
    others = [column for column in table.columns if column not in (*_NEED_NO_HEADS, *_NOT_PRINTED)]
    has_texts = any(row["text"] for row in table)
    printed = ["roll"] if table.ranges else []
    if "name" in table.columns or others or not has_texts:
        printed.append("name")
    return [*printed, *others, "text"] if has_texts else [*printed, *others]
