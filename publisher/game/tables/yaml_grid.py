"""Reads a table that is written in YAML as a `grid`: a list of heads, and then a list of cells for each row."""

from publisher.errors import Problem, Problems
from publisher.game.tables.grid import cells_of
from publisher.game.tables.parsed_table import TableHints
from publisher.game.tables.source_table import SourceTable, source_table
from publisher.game.yaml.nodes import ListNode, MapNode, Scalar, mapping, scalar
from publisher.locale.conventions import Conventions


def read_grid(name: str, table: MapNode, conventions: Conventions, problems: Problems) -> SourceTable | None:
    """Reads a table's `grid` as a spreadsheet is read. Like a spreadsheet, it replaces what it inherits."""
    grid, cure = table["grid"], "Write the heads and then each row as a list: `- [Small, 1, 2]`."
    lines = list(grid) if isinstance(grid, ListNode) else []
    rows: list[list[Scalar]] = []
    for line in lines:
        if not (isinstance(line, ListNode) and len(line) > 1 and all(isinstance(cell, Scalar) for cell in line)):
            problems.append(Problem(line.place, "This is not a line of a grid.", cure))
        elif rows and len(line) != len(rows[0]):
            message = f"This line has {len(line)} cells, and the heads have {len(rows[0])}."
            problems.append(Problem(line.place, message, 'Write "" for an empty cell.'))
        else:
            rows.append(list(line))  # type: ignore[arg-type]
    if len(lines) < 2 or "rows" in table:
        problems.append(Problem(grid.place, "A `grid` needs heads and rows under it, and no `rows` beside it.", cure))
    if len(rows) < 2:
        return None
    from publisher.game.tables.parser import parse_table  # which most games never need

    reading = parse_table(cells_of(rows), TableHints(), conventions)
    source = source_table(name, reading.table, lambda cell: rows[cell.row][cell.column], grid.place)
    other_keys = {key: value for key, value in table.items() if key not in ("grid", "rows")}
    return source._replace(
        node=mapping(source.node | other_keys | {"replace": scalar("yes", table.place)}, table.place)
    )
