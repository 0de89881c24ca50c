"""Reads the rows of one table from their YAML nodes: gives each an id and a name, and checks its required columns."""

from collections.abc import Mapping

from publisher.errors import Fault, Problem, nearest, quote, suggest
from publisher.formula.game_table import GameTable
from publisher.formula.inline_markdown import read_markdown
from publisher.formula.rollable_text import RollableText, with_rolls_as_words
from publisher.formula.values import Row, Value
from publisher.game.model import TableSpec
from publisher.game.tables.cell_values import EMPTY_VALUES, CellReader
from publisher.game.tables.source_table import StyledScalar
from publisher.game.tables.table_problems import TableProblems
from publisher.game.yaml.nodes import MapNode, Node, Scalar
from publisher.game.yaml.scalars import text_of
from publisher.ids import slug
from publisher.richtext.inline import plain
from publisher.richtext.secrets import has_secrets, public_text
from publisher.sanitize import without_break_hints

BUILT_IN_KINDS = {"id": "text", "name": "text", "text": "text", "roll": "text", "odds": "number"}


def empty_cells(kinds: Mapping[str, str]) -> dict[str, Value]:
    """Returns what a row holds in each column that it leaves out, given the columns' kinds."""
    return {column: EMPTY_VALUES.get(kind) for column, kind in kinds.items()} | {"odds": 1}


class RowReader:
    """A reader of the rows of one table, whose columns have the given `kinds`."""

    def __init__(self, table_name: str, kinds: dict[str, str], cells: CellReader, problems: TableProblems) -> None:
        self._table_name, self._kinds, self._cells, self._problems = table_name, kinds, cells, problems
        self._empty_cells = empty_cells(kinds)
        self._unknown_columns: set[str] = set()  # each is reported once, and not at every row

    def read_table(self, spec: TableSpec) -> GameTable:
        """Returns a table of the rows that can be read, with its `kinds` and `left_empty`."""
        for column in (*spec.required, *spec.not_copied):
            if column not in self._kinds:
                self._problems.add(Problem(column.place, self._no_such_column(column), suggest(column, self._kinds)))
        required = [column for column in dict.fromkeys(spec.required) if column in self._kinds]
        given_ids = {str(node["id"]) for node in spec.rows if isinstance(node, MapNode) and "id" in node}
        number_columns = [column for column, kind in self._kinds.items() if kind == "number" and column != "odds"]
        left_empty = {column: set[str]() for column in number_columns}
        rows: dict[str, Row] = {}
        for position, node in enumerate(spec.rows, 1):
            try:
                row = self._read_row(node)
            except Fault as fault:
                self._problems.add(fault.problem(node.place))
                continue
            cells = node if isinstance(node, MapNode) else MapNode()
            if required:
                self._check_required(row, cells, required, rows)
            row_id, name = row["id"], cells.get("name", "") if cells is node else node
            other_names = [name] if isinstance(name, Scalar) and name != row_id == slug(name) else []
            if not row_id or ("id" not in cells and (row_id in rows or row_id in given_ids)):
                row_id = f"{row_id or 'row'}_{position}"  # a table may well give one result twice
            row.identify(row_id, *other_names)
            if row_id in rows:
                message = f"{quote(self._table_name)} has two rows with the id {quote(row_id)}."
                self._problems.add(Problem(node.place, message, "Rename one."))
            rows[row_id] = row
            for number_column, ids in left_empty.items():
                if not cells.get(number_column):
                    ids.add(row_id)
        table = GameTable.of(self._table_name, rows.values(), spec.place)
        table.kinds, table.empty_cells, table.left_empty = self._kinds, self._empty_cells, left_empty
        return table

    def _no_such_column(self, column: str) -> str:
        return f"{quote(self._table_name)} has no column {quote(column)}."

    def _read_row(self, node: Node) -> Row:
        """Reads a mapping of cells, or a text that is the row's name. The row's id may not yet be unique."""
        row = Row(self._empty_cells)
        row.table, row.place, row.added = self._table_name, node.place, ()
        # YAML reads `- Beware: wolves` as a mapping of one key, which `text_of` explains.
        if not isinstance(node, MapNode) or (len(node) == 1 and not node.keys() & BUILT_IN_KINDS):
            name = text_of(node)
            row["id"], row["name"] = self._id_from(name), self._cells.read(row, "name", "text", name)
            node = MapNode()
        self._read_cells(row, node)
        if "name" in node and not row["id"]:
            row["id"] = self._id_from(node["name"])
        elif not row["name"]:
            conventions = self._cells.conventions
            row["name"] = conventions.capital(conventions.lower(row["id"].replace("_", " ")))
        return row

    def _id_from(self, name: Node) -> str:
        """Makes an id of a row's name, without any secret in it, since an id may be printed."""
        words = with_rolls_as_words(str(name))
        text = name.styled if isinstance(name, StyledScalar) else ""
        text = read_markdown(words, self._cells.conventions) if "secret" in words else text
        return slug(plain(public_text(text)) if has_secrets(text) else words)

    def _read_cells(self, row: Row, cells: MapNode) -> None:
        # A spreadsheet's cell may go by both its head and `name` or `text`, and its dice must be rolled only once.
        rollable_by_node: dict[int, RollableText] = {}
        for column, node in cells.items():
            kind = self._kinds.get(column)
            try:
                if kind is None:
                    self._report_unknown_column(column, node)
                elif column in ("id", "roll"):
                    row[column] = str(without_break_hints(text_of(node)))
                elif isinstance(kind, Scalar) and kind.startswith("tables."):
                    self._cells.read_link(row, column, kind, node)
                elif column in ("name", "text") and id(node) in rollable_by_node:
                    row[column] = rollable_by_node[id(node)]
                elif node or not isinstance(node, Scalar):
                    value = row[column] = self._cells.read(row, column, kind, node)
                    if isinstance(value, RollableText):
                        rollable_by_node[id(node)] = value
            except Fault as fault:
                self._problems.add(fault.problem(node.place))

    def _report_unknown_column(self, column: str, node: Node) -> None:
        if column not in self._unknown_columns:
            self._unknown_columns.add(column)
            cure = f"{suggest(column, self._kinds)} A new column goes under the table's `columns:` first."
            self._problems.add(Problem(node.place, self._no_such_column(column), cure))

    def _check_required(self, row: Row, cells: MapNode, required: list[Scalar], earlier_rows: dict[str, Row]) -> None:
        """Reports the required columns that a row lacks, except those that it seems only to have misspelt."""
        misspelt = [column for column in cells if column not in row]
        missing = [column for column in required if cells.get(column) is None and not nearest(column, misspelt)]
        if missing:
            cure = f"Every row of {quote(row.table)} needs: {', '.join(required)}."
            if similar_id := nearest(row["id"], earlier_rows):
                cure += f" If this is a change to another row, did you mean {quote(similar_id)}?"
            self._problems.add(Problem(row.place, f"The row {quote(row['id'])} has no {', '.join(missing)}.", cure))
