"""Finds the tables that follow one another closely enough to be set at one width, or side by side."""

from collections.abc import Sequence

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout.book.outline import OutlineItem, is_bare_anchor

_MAX_SIDE_BY_SIDE = 4

TableUnit = Sequence[OutlineItem]  # a table, after any anchors and any heading that has nothing else under it


def consecutive_tables(items: Sequence[OutlineItem], start: int) -> list[TableUnit]:
    """Returns the tables that follow one another from `start`, for as long as their headings are of one rank."""
    units: list[TableUnit] = []
    while len(units) < _MAX_SIDE_BY_SIDE:
        unit = _unit_at(items, start)
        if not unit or (units and _heading_role(unit) != _heading_role(units[0])):
            break
        units.append(unit)
        start += len(unit)
    return units


def sibling_tables(items: Sequence[OutlineItem]) -> set[int]:
    """Returns the ids of tables in a series of three or more alike, each under a heading, to be set at one width."""
    tables = [(index, item.block) for index, item in enumerate(items) if isinstance(item.block, Table)]
    return {
        id(table)
        for trio in zip(tables, tables[1:], tables[2:], strict=False)
        if 4 <= trio[2][0] - trio[0][0] <= 8 and len({len(table.columns) for _, table in trio}) == 1
        for _, table in trio
    }


def _heading_role(unit: TableUnit) -> str:
    first = unit[0].block
    return first.role if isinstance(first, prose.Section) and first.title else ""


def _unit_at(items: Sequence[OutlineItem], start: int) -> TableUnit:
    """Returns the unit that starts at this index, which is empty if none does."""
    for end in range(start, min(start + 4, len(items))):
        block = items[end].block
        if isinstance(block, Table):
            return items[start : end + 1]
        if not isinstance(block, prose.Section):
            break
        has_one_block = sum(not is_bare_anchor(child) for child in block.blocks) == 1
        heads_only_it = has_one_block and end == start and block.role not in ("part", "chapter") and items[end].level
        if block.title and not heads_only_it:
            break
    return ()
