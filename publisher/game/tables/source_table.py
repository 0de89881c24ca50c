"""Writes a parsed table of cells as the YAML nodes that would define it, so that all tables are built alike."""

import re
from collections.abc import Callable
from typing import NamedTuple

from publisher.errors import Place, Problem
from publisher.game.tables.grid import ADDED_COLUMN, WORDLESS, GridCell
from publisher.game.tables.parsed_table import ParsedTable
from publisher.game.yaml.nodes import MapNode, Scalar, mapping, scalar, sequence
from publisher.ids import slug
from publisher.richtext.inline import join_with
from publisher.richtext.tree import Inline

DESCRIPTION_COLUMNS = ("text", "description", "effect", "details", "notes")


class StyledScalar(Scalar):
    """A cell whose Markdown has been read already. As a text, it is its plain words."""

    styled: Inline
    formula = ""  # the cell as a template with `roll(…)` in it, if it links to a roll table

    def __bool__(self) -> bool:
        return bool(self.styled)


class NumberScalar(Scalar):
    """A cell that stands for a number though YAML would not read it as one, such as `$1,200`."""

    number: float

    @classmethod
    def of(cls, cell: Scalar, number: float) -> "NumberScalar":
        marked = cls(cell)
        marked.place, marked.number = cell.place, number
        return marked


class SourceTable(NamedTuple):
    """A table of cells from the book, a spreadsheet or a `grid`, ready to be merged with those of YAML files."""

    name: str  # which another table may also have, until `collect` numbers them
    node: MapNode  # the table as it would be written in YAML
    table: ParsedTable
    mistakes: tuple[Problem, ...]
    parts: tuple[tuple[str, "SourceTable"], ...]  # the tables that are typed as this one, each with its label
    title: str = ""
    anchors: tuple[str, ...] = ()  # the names by which links lead to it

    @property
    def is_rolled(self) -> bool:
        return bool(self.table.die or self.parts)


def source_table(name: str, table: ParsedTable, node_of: Callable[[GridCell], Scalar], place: Place) -> SourceTable:
    """Makes the nodes of a table and of its parts. `node_of` finds what was typed in a cell."""
    parts = tuple((label, source_table(f"{name}_{label}", part, node_of, place)) for label, part in table.parts)
    mistakes = tuple(fault.problem(node_of(cell).place) for cell, fault in table.mistakes)
    return SourceTable(name, _table_node(table, node_of, place), table, mistakes, parts)


def _table_node(table: ParsedTable, node_of: Callable[[GridCell], Scalar], place: Place) -> MapNode:
    """Returns the mapping of `die`, `heads` and `rows` that defines a table."""
    heads, rows = table.grid.heads, [list(map(node_of, row)) for row in table.grid.rows]
    die = {"die": scalar(table.die, place)} if table.die else {}
    if len(heads) == 1:
        return mapping({**die, "rows": sequence([row[0] for row in rows if row[0]], place)}, place)
    columns = _column_positions(table)
    typed_order = [(name, position) for name, position in columns.items() if heads[position].column != ADDED_COLUMN]
    typed_order.sort(key=lambda pair: heads[pair[1]].column)
    printed_heads = {
        scalar(name, place): scalar(heads[position].text.strip(WORDLESS), place) for name, position in typed_order
    }
    _add_usual_columns(columns, table)
    if table.has_rolls:
        columns["roll"] = len(heads)
        rows = [[*row, scalar(parsed[0].text, row[0].place)] for row, parsed in zip(rows, table.grid.rows, strict=True)]
        rows = _join_continued_rows(rows) if any(row[-1] for row in rows) else rows
    keys = {name: scalar(name, place) for name in columns}
    nodes = []
    for row in rows:
        cells = {keys[name]: row[position] for name, position in columns.items() if row[position] or name != "id"}
        nodes.append(mapping(cells, row[0].place))
    for node, odds in zip(nodes, table.odds, strict=False):
        number = int(odds) if odds % 1 == 0 else odds
        node[scalar("odds", place)] = NumberScalar.of(scalar(f"{odds:g}", node.place), number)
    return mapping({**die, "heads": mapping(printed_heads, place), "rows": sequence(nodes, place)}, place)


def _column_positions(table: ParsedTable) -> dict[str, int]:
    """Names the columns for their heads (`Hit die` is `hit_die`), or `name` and `text` if they have none."""
    heads = [head.text for head in table.grid.heads]
    names = ["roll"] if table.has_rolls else []
    odds = [] if table.odds_column is None else table.grid.texts(table.odds_column)
    are_weights = table.odds_column is not None and all(re.fullmatch(r"[0-9.,]+", text) for text in odds)
    taken, head_ids = {"roll", *([] if are_weights else ["odds"])}, set(map(slug, heads))
    first = 2 if table.has_rolls or table.odds_column == 0 else 1  # the position of the first result
    for position, head in enumerate(heads[len(names) :], len(names) + 1):
        name = slug(head)[:50] if re.search(r"\w", head) else ""
        if not name:
            usual = {first: ("name", "text"), first + 1: ("text",)}.get(position, ())
            name = next((word for word in usual if word not in taken and word not in head_ids), "")
            name = name or f"column_{position}"
        name = name if re.match(r"[^\W\d]", name) else f"column_{name}"
        while name in taken:
            name = f"{name}_{position}"
        names.append(name)
        taken.add(name)
    return {name: position for position, name in enumerate(names)}


def odds_columns(table: ParsedTable) -> tuple[str, ...]:
    """Returns the columns that only say how likely a row is: its odds, or its lowest and highest roll."""
    heads, positions = table.grid.heads, [] if table.odds_column is None else [table.odds_column]
    if heads[0].column == ADDED_COLUMN:  # the rolls were made of two columns
        lowest = table.grid.rows[0][0].column
        positions = [position for position, head in enumerate(heads) if head.column in (lowest, lowest + 1)]
    if not positions:
        return ()
    return tuple(name for name, position in _column_positions(table).items() if position in positions)


def _add_usual_columns(columns: dict[str, int], table: ParsedTable) -> None:
    """Lets the columns that name and describe a row also go by `name` and `text`, and the rolls by their head."""
    heads = table.grid.heads
    not_results = ("roll", "id", *odds_columns(table))
    if others := [position for name, position in columns.items() if name not in not_results]:
        columns.setdefault("name", others[0])
    for name in DESCRIPTION_COLUMNS:
        if name in columns and columns[name] != columns.get("name"):
            columns["text"] = columns[name]
            break
    head = slug(heads[0].text)
    if table.has_rolls and (table.is_looked_up or not table.die) and head.isidentifier() and head != "odds":
        columns.setdefault(head, 0)


def _join_continued_rows(rows: list[list[Scalar]]) -> list[list[Scalar]]:
    """Joins each row that has no roll to the one above. A row's roll is its last cell here."""
    groups: list[list[list[Scalar]]] = []
    for row in rows:
        if row[-1] or not groups:
            groups.append([])
        groups[-1].append(row)
    return [list(map(_join_cells, zip(*group, strict=True))) if group[1:] else group[0] for group in groups]


def _join_cells(cells: tuple[Scalar, ...]) -> Scalar:
    filled = list(filter(None, cells))
    if len(filled) < 2:
        return filled[0] if filled else cells[0]
    styled = [cell.styled for cell in filled if isinstance(cell, StyledScalar)]
    if len(styled) < len(filled):
        return scalar("; ".join(filled), cells[0].place)
    joined = StyledScalar("; ".join(filled))
    joined.place, joined.styled = cells[0].place, join_with("; ", styled)
    return joined
