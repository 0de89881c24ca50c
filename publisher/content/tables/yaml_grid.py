"""Tables with two keys: one down the side, and one along the top."""

import re

from publisher.content.nodes import ListNode, MapNode, Scalar, mapping, scalar
from publisher.content.tables.nodes import table_node
from publisher.content.tables.ranges import Span, span_of
from publisher.content.tables.reader import RollFinder
from publisher.errors import Fault, Problem, Problems
from publisher.language.conventions import Conventions
from publisher.language.values import BUILT_IN_COLUMNS, GameTable

_NUMBERS_IN_A_HEAD = re.compile(r"\D*?(\d+(?: ?[-–] ?\d+|\+)?)\D*")  # `3rd`, `Level 4-6`


def spelt_as_rows(table: MapNode, conventions: Conventions, problems: Problems) -> MapNode:
    """A `grid` is read as a spreadsheet is, and like one it replaces what it inherits."""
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
        return mapping({"rows": scalar("", table.place)}, table.place)
    rolled = RollFinder[Scalar](conventions, str, scalar("", grid.place)).find(rows[0], rows[1:])
    own = {key: value for key, value in table.items() if key not in ("grid", "rows")}
    afresh = {"replace": scalar("yes", table.place)}
    return mapping(table_node(rows[0], rows[1:], rolled, grid.place) | own | afresh, table.place)


def across(table: GameTable) -> dict[str, Span | None]:
    own = [column for column in table.columns if column not in BUILT_IN_COLUMNS]
    heads = dict(list(table.heads.items())[1:]) or {column: column.replace("_", " ") for column in own}
    return {column: _covered(head) for column, head in heads.items()}


def _covered(head: str) -> Span | None:
    found = _NUMBERS_IN_A_HEAD.fullmatch(head[:100])
    for text in (head, found[1]) if found else (head,):
        try:
            return span_of(text)
        except Fault:
            continue
    return None
