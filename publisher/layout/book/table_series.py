"""Finds the tables that follow one another closely enough to be set alike, or side by side."""

from collections.abc import Sequence

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout.book.outline import OutlineItem

_MOST_IN_A_ROW = 4


def tables_in_a_row(items: Sequence[OutlineItem], start: int) -> list[Sequence[OutlineItem]]:
    """Those from there on, each with its heading, for as long as the headings are of one rank."""
    units: list[Sequence[OutlineItem]] = []
    while len(units) < _MOST_IN_A_ROW:
        unit = _unit_at(items, start)
        if not unit or (units and _heading_of(unit) != _heading_of(units[0])):
            break
        units.append(unit)
        start += len(unit)
    return units


def sibling_tables(items: Sequence[OutlineItem]) -> set[int]:
    """The ids of those in a series of three or more alike, each under its own heading, which look best at one width."""
    tables = [(index, item.block) for index, item in enumerate(items) if isinstance(item.block, Table)]
    return {
        id(table)
        for three in zip(tables, tables[1:], tables[2:], strict=False)
        if 4 <= three[2][0] - three[0][0] <= 8 and len({len(table.columns) for _, table in three}) == 1
        for _, table in three
    }


def _heading_of(unit: Sequence[OutlineItem]) -> str:
    first = unit[0].block
    return first.role if isinstance(first, prose.Section) and first.title else ""


def _unit_at(items: Sequence[OutlineItem], start: int) -> Sequence[OutlineItem]:
    """A table, after any marks for links and any heading that has nothing else under it."""
    for end in range(start, min(start + 4, len(items))):
        block = items[end].block
        if isinstance(block, Table):
            return items[start : end + 1]
        if not isinstance(block, prose.Section):
            break
        inside = [one for one in block.blocks if not (isinstance(one, prose.Section) and not (one.title or one.blocks))]
        is_its_own = len(inside) == 1 and end == start and block.role not in ("part", "chapter") and items[end].level
        if block.title and not is_its_own:
            break
    return ()
