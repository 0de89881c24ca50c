"""Fills in the cells that refer to another table or to its rows, once all of a game's tables have been read."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from publisher.errors import Fault, Problem, Problems, quote, suggest
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import ItemFinder
from publisher.formula.values import Row, ValueList
from publisher.game.tables.game_tables import GameTables
from publisher.game.yaml.nodes import ListNode, Node, Scalar
from publisher.locale.conventions import Conventions


class RowLink(NamedTuple):
    """A cell that names one row of another table, or a list of them."""

    row: Row
    column: str
    kind: Scalar  # the column's `tables.name`
    node: Node


class TableLink(NamedTuple):
    """A cell that stands for a whole table, such as `tables.gems`."""

    row: Row
    column: str
    text: Scalar
    is_in_book: bool


class RowLinker:
    """The links that have been met while tables were read, which `link` then resolves."""

    def __init__(self, conventions: Conventions) -> None:
        self.row_links: list[RowLink] = []
        self.table_links: list[TableLink] = []
        self.rollable_rows: list[Row] = []  # those with a `roll(…)` in a cell of their own
        self._conventions = conventions

    def link(self, tables: GameTables, *, declared: Collection[str], problems: Problems) -> None:
        """Puts rows and tables into the cells that name them. A `declared` table that is missing is no new error."""
        # Finding a table may build more of them, which calls this again for their own links.
        row_links, table_links, self.row_links, self.table_links = self.row_links, self.table_links, [], []
        self._link_rows(row_links, tables, declared, problems)
        for row, column, text, is_in_book in table_links:
            if (table := tables.get(name := text.removeprefix("tables."))) is not None:
                row[column] = table
            elif is_in_book:  # where it is more likely a remark about tables
                row[column] = str(text)
            elif name not in declared:
                problems.append(Problem(text.place, f"There is no table {quote(name)}.", tables.cure_for(name)))
        for table in tables.built.values():
            for column in table.links:
                _fill_with_empty_lists(table, column)
        if self.rollable_rows:
            _mark_rollable(tables.built, self.rollable_rows)

    def _link_rows(
        self, links: list[RowLink], tables: GameTables, declared: Collection[str], problems: Problems
    ) -> None:
        finders: dict[str, ItemFinder] = {}
        already_reported = set(declared)
        for row, column, kind, node in links:
            name = kind.removeprefix("tables.")
            if tables.get(name) is not None:
                if name not in finders:
                    finders[name] = ItemFinder(tables[name], self._conventions)
                targets = _find_rows(node, tables[name], finders[name], problems)
                row[column] = ValueList(targets) if isinstance(node, ListNode) else next(iter(targets), None)
            elif name not in already_reported:
                already_reported.add(name)
                problems.append(Problem(kind.place, f"There is no table {quote(name)}.", tables.cure_for(name)))


def _find_rows(node: Node, table: GameTable, finder: ItemFinder, problems: Problems) -> list[Row]:
    """Returns the rows that a cell names, and reports each name that is not one row's."""
    rows = []
    for name in node if isinstance(node, ListNode) else [node] if node else []:
        try:
            row = finder.find(name) if isinstance(name, Scalar) else None
        except Fault as ambiguity:
            problems.append(ambiguity.problem(name.place))
            continue
        if row is None:
            message = f"{quote(table.name)} has no row {quote(name)}."
            problems.append(Problem(name.place, message, suggest(name, table.by_id)))
        else:
            rows.append(row)
    return rows


def _fill_with_empty_lists(table: GameTable, column: str) -> None:
    """Gives an empty list to each row that links to nothing, in a column where other rows link to lists."""
    if any(isinstance(row[column], ValueList) for row in table):
        for row in table:
            if row[column] is None:
                row[column] = ValueList()


def _mark_rollable(tables: dict[str, GameTable], rollable_rows: list[Row]) -> None:
    """Records these rows, and all that link to them, as `rollable_ids`, so that picking any other costs nothing."""
    linking_to: dict[int, list[Row]] = defaultdict(list)  # by identity, since rows of two tables may be equal
    for table in tables.values():
        for row in table:
            for column in table.links:
                for target in row[column] if isinstance(row[column], tuple) else [row[column]]:
                    linking_to[id(target)].append(row)
    waiting = list(rollable_rows)
    while waiting:
        row = waiting.pop()
        tables[row.table].rollable_ids.add(row["id"])
        waiting += linking_to.pop(id(row), [])
