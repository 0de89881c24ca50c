"""Lays a YAML table that says `extends: book` over the table of the book that it adds columns and rows to."""

from publisher.game.inherit import Merger
from publisher.game.tables.rows import BUILT_IN_KINDS
from publisher.game.yaml.nodes import MapNode, Node, Scalar, child_list, mapping, sequence, with_keys


def with_addition(table: MapNode, addition: MapNode, merger: Merger) -> MapNode:
    """Returns a table with an addition merged in, as a hack's changes are. The table keeps its place in the book."""
    rows, added_rows = child_list(table, "rows"), child_list(addition, "rows")
    if added_rows:
        twins = _twin_columns(rows[0]) if rows else []
        has_columns = any(isinstance(row, MapNode) for row in (*rows, *added_rows))
        if has_columns:
            table = with_keys(table, {"rows": sequence(map(_as_mapping, rows), table.place)})
            added_rows = [_with_twins(_as_mapping(row), twins) for row in added_rows]
        addition = with_keys(addition, {"rows": sequence(added_rows, addition["rows"].place)})
    return mapping(merger.merge_mapping(table, addition), table.place)


def _as_mapping(row: Node) -> Node:
    return with_keys(mapping({}, row.place), {"name": row}) if isinstance(row, Scalar) else row


def _twin_columns(row: Node) -> list[tuple[str, str]]:
    """Returns the pairs of names for one typed column, such as `item` and `name`, each in both orders."""
    cells = row if isinstance(row, MapNode) else MapNode()
    usual = [column for column in ("name", "text") if column in cells]
    others = [column for column in cells if column not in BUILT_IN_KINDS]
    pairs = [(column, other) for column in usual for other in others if cells[column] is cells[other]]
    return pairs + [(other, column) for column, other in pairs]


def _with_twins(row: Node, twins: list[tuple[str, str]]) -> Node:
    """Gives a row each of its cells under both of its column's names."""
    if not isinstance(row, MapNode):
        return row
    return with_keys(row, {twin: row[column] for column, twin in twins if column in row and twin not in row})
