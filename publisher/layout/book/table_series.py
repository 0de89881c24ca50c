"""Finds the tables that follow one another closely enough to be set at one width, or side by side."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout.book.outline import OutlineItem, is_bare_anchor
from publisher.layout.table.measurer import TableMeasurer

MAX_SIDE_BY_SIDE = 4
_MAX_PARAGRAPHS_BETWEEN = 2  # two tables of a series
_MAX_NEWLY_WRAPPED = 0.15  # the share of their rows that may wrap so that tables have the same columns
_CHAPTER_ROLES = ("part", "chapter")

TableUnit = Sequence[OutlineItem]  # a table, after any anchors and any heading that has nothing else under it


class TableSeries(NamedTuple):
    """Like tables that follow one another, and so are set at one width."""

    tables: tuple[Table, ...]
    has_text_between: bool

    def position_of(self, table: prose.Block) -> int:
        return next(index for index, member in enumerate(self.tables) if member is table)


def consecutive_tables(items: Sequence[OutlineItem], start: int) -> list[TableUnit]:
    """Returns the tables that follow one another from `start`, for as long as their headings are of one rank."""
    units: list[TableUnit] = []
    while len(units) < MAX_SIDE_BY_SIDE:
        unit = _unit_at(items, start)
        if not unit or (units and _heading_role(unit) != _heading_role(units[0])):
            break
        units.append(unit)
        start += len(unit)
    return units


def series_by_table(items: Sequence[OutlineItem]) -> dict[int, TableSeries]:
    """Returns the series that each table is in, by the table's id. One that stands alone is left out."""
    groups: list[list[TableUnit]] = []
    between: list[OutlineItem] = []
    for item in items:
        if isinstance(item.block, Table):
            if not (groups and _continues_series(groups[-1][-1], [*between, item])):
                groups.append([])
            groups[-1].append([*between, item])
            between = []
        elif not is_bare_anchor(item.block):
            between.append(item)
    series = [_series_of(group) for group in groups if len(group) > 1]
    return {id(table): one for one in series for table in one.tables}


def with_shared_columns(tables: Sequence[Table], measurer: TableMeasurer, width: float) -> list[Table]:
    """Returns the tables with the same column widths wherever their heads are the same, unless many more rows wrap."""
    shared, by_heads = list(tables), defaultdict[object, list[int]](list)
    for index, table in enumerate(tables):
        by_heads[tuple((column.head, column.stands_apart) for column in table.columns)].append(index)
    for indexes in [indexes for indexes in by_heads.values() if len(indexes) > 1]:
        alike = [tables[index] for index in indexes]
        widened = _with_room_for_each_other(alike, measurer)
        before, after = (sum(measurer.count_wrapped_rows(one, width) for one in group) for group in (alike, widened))
        row_count = sum(len(table.rows) for table in alike)
        if after - before <= _MAX_NEWLY_WRAPPED * row_count and measurer.fits(widened[0], width):
            for index, table in zip(indexes, widened, strict=True):
                shared[index] = table
    return shared


def _with_room_for_each_other(tables: Sequence[Table], measurer: TableMeasurer) -> list[Table]:
    rows = [row for table in tables for row in table.rows]
    texts = [
        measurer.widest_texts(column, [row[index].text for row in rows if row[index].column_span == 1])
        for index, column in enumerate(tables[0].columns)
    ]
    return [
        structs.replace(
            table,
            columns=tuple(
                structs.replace(column, room_for=widest) for column, widest in zip(table.columns, texts, strict=True)
            ),
        )
        for table in tables
    ]


def _continues_series(before: TableUnit, unit: TableUnit) -> bool:
    """Tells whether a table is close to the one before, and has as many columns or a heading of the same rank."""
    *between, table = (item.block for item in unit)
    previous = before[-1].block
    assert isinstance(table, Table) and isinstance(previous, Table)
    headings = [block for block in between if isinstance(block, prose.Section) and block.role not in _CHAPTER_ROLES]
    paragraphs = [block for block in between if isinstance(block, prose.Paragraph)]
    if len(headings) + len(paragraphs) < len(between) or len(paragraphs) > _MAX_PARAGRAPHS_BETWEEN:
        return False
    if unit[-1].columns != before[-1].columns or unit[-1].page_style != before[-1].page_style:
        return False
    has_like_heading = len(between) == 1 and _heading_role(unit) == _heading_role(before[-2:]) != ""
    return has_like_heading or len(table.columns) == len(previous.columns)


def _series_of(units: Sequence[TableUnit]) -> TableSeries:
    tables = tuple(unit[-1].block for unit in units if isinstance(unit[-1].block, Table))
    has_text_between = any(isinstance(item.block, prose.Paragraph) for unit in units[1:] for item in unit)
    return TableSeries(tables, has_text_between)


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
        heads_only_it = has_one_block and end == start and block.role not in _CHAPTER_ROLES and items[end].level
        if block.title and not heads_only_it:
            break
    return ()
