"""Sets narrow tables that follow one another side by side, each under its own heading."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout.book import headings
from publisher.layout.book.body_text import BodyTextSetter
from publisher.layout.book.gaps import space_after
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.table_series import MAX_SIDE_BY_SIDE, TableSeries, TableUnit, consecutive_tables
from publisher.layout.book.tables import BookTableSetter
from publisher.layout.frame import Destination, Frame, beside, stack
from publisher.layout.paginate.fragments import Fragment


def tables_side_by_side(
    setter: BookTableSetter, items: Sequence[OutlineItem], index: int, series_by_table: Mapping[int, TableSeries]
) -> tuple[Fragment, int] | None:
    """Returns the narrow tables that start at `index` as one row, with the number of items in it; or else None.

    Those of a series stand so only if all of it can, and its last row may then be short.
    """
    if not (units := consecutive_tables(items, index)):
        return None
    area, gap, series = setter.area, setter.area.body.size, series_by_table.get(id(units[0][-1].block))
    if series and series.has_text_between:
        return None
    units = list(takewhile(lambda unit: series_by_table.get(id(unit[-1].block)) is series, units))
    position = series.position_of(units[0][-1].block) if series else 0
    for count in range(min(len(series.tables), MAX_SIDE_BY_SIDE) if series else len(units), 1, -1):
        width, row = (area.width - gap * (count - 1)) / count, units[:count]
        if position % count == 0 and all(_unit_width(setter, unit, series) <= width for unit in row):
            frames = [_set_unit(setter, unit, series, width) for unit in row]
            heights = [frame.height for frame in frames]
            if max(heights) <= min(setter.max_height, 1.6 * min(heights) + 2 * area.leading):  # about level
                return Fragment(beside(frames, gap, 0), 0, 2, "block"), sum(map(len, row))
    return None


def _unit_width(setter: BookTableSetter, unit: TableUnit, series: TableSeries | None) -> float:
    """Returns the width that a table and its heading need if nothing is to wrap."""
    area, first, table = setter.area, unit[0].block, unit[-1].block
    assert isinstance(table, Table)
    width = setter.unwrapped_width(table, series)
    if isinstance(first, prose.Section) and first.title:
        width = max(width, headings.heading_width(area.typesetter, first, area.body))
    return width


def _set_unit(setter: BookTableSetter, unit: TableUnit, series: TableSeries | None, width: float) -> Frame:
    area, frames = setter.area, []
    for item in unit:
        if isinstance(block := item.block, Table):
            frames.append(setter.whole_frame(block, item.element, series, width))
        elif isinstance(block, prose.Section) and block.title:
            frames += [BodyTextSetter(area).heading(block, item, width).frame, Frame(0, space_after(item, area))]
        elif isinstance(block, prose.Section):
            frames.append(Frame(0, 0, mark=Destination(block.anchor)))
    return stack(frames)
