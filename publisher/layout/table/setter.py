"""Lays out a table at a given width, and returns its head and rows as frames."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from math import inf
from typing import NamedTuple

from publisher.document.tables import Cell, Column, Table, heads_as_rows
from publisher.errors import Fault
from publisher.layout.frame import Frame
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import MIN_TYPE_SIZE
from publisher.layout.table.grid import TableGrid
from publisher.layout.table.head import set_head
from publisher.layout.table.measurer import ColumnWidths, TableMeasurer
from publisher.layout.table.merged_rows import joined_rows
from publisher.layout.table.rows import RowSetter
from publisher.layout.table.style import TableStyle
from publisher.richtext.tree import Inline

_SIZE_STEP, _GAP_STEP = 0.5, 0.85  # a table that is too wide is tried in type so much smaller, and gaps so much closer


class TableFrames(NamedTuple):
    head: Frame | None
    rows: list[Frame]  # between any two of which a page may end
    has_cells: bool  # otherwise a screen reader reads each row as a sentence, and needs no table round it


class _PreparedGrid(NamedTuple):
    """What tables with the same columns and widths share."""

    grid: TableGrid
    head: Frame | None
    set_row: Callable[[tuple[Cell, ...], bool], list[Frame]]  # cached, since many sheets have the same rows


class TableSetter:
    """A table setter lays out tables in one style. Merged rows are one frame, up to `max_joined_height`."""

    def __init__(self, typesetter: Typesetter, style: TableStyle, max_joined_height: float = inf) -> None:
        self.typesetter, self.style, self._max_joined_height = typesetter, style, max_joined_height
        self.measurer, self._row_setter = TableMeasurer(typesetter, style), RowSetter(typesetter, style)
        self._prepared_grid = lru_cache(64)(self._prepare_grid)

    def lay_out(self, table: Table, width: float, label: Inline = "") -> TableFrames:
        """Returns the table's frames, in smaller type if it needs that. `label` names the fields of an empty row."""
        column_widths = self.measurer.column_widths(table, width)
        if not column_widths.widths:
            if self._smaller:
                return self._smaller.lay_out(table, width, label)
            cure = "Drop a column, or split the table in two."
            raise Fault(f"A table of {len(table.columns)} columns is too wide for the page.", cure).at(table.place)
        grid, head, set_row = self._prepared_grid(table.columns, table.head_rows, column_widths, width, label)
        rows: list[Frame] = []
        for index, group in enumerate(joined_rows(table.rows) if table.has_merged_cells else zip(table.rows)):
            is_tinted = self.style.is_in_book and index % 2 == 0
            joined = self._row_setter.joined(grid, group, is_tinted) if len(group) > 1 else None
            if joined and joined.height <= self._max_joined_height:
                rows.append(joined)
                continue
            for cells in group:
                slices = set_row(cells, is_tinted)
                # Slices share their row's tags, so cached ones cannot serve for another row.
                rows += slices if len(slices) == 1 else self._row_setter.row(grid, cells, is_tinted)
        return TableFrames(head, rows, grid.has_cells)

    def fits_in_any_size(self, table: Table, width: float) -> bool:
        return self.measurer.fits(table, width) or bool(self._smaller and self._smaller.fits_in_any_size(table, width))

    def for_one_line_rows(self, table: Table, width: float, min_size: float) -> "TableSetter | None":
        """Returns the setter with the largest type, from this one's down to `min_size`, in which no row wraps."""
        if self.style.size < min_size:
            return None
        if self.measurer.fits(table, width) and not self.measurer.count_wrapped_rows(table, width):
            return self
        return self._smaller and self._smaller.for_one_line_rows(table, width, min_size)

    @cached_property
    def _smaller(self) -> "TableSetter | None":
        """A setter with slightly smaller type and gaps, or None if the type is already the smallest."""
        style = self.style
        if style.size <= MIN_TYPE_SIZE:
            return None
        size, gap = max(MIN_TYPE_SIZE, style.size - _SIZE_STEP), style.column_gap * _GAP_STEP
        smaller = style._replace(size=size, small_size=min(size, style.small_size), column_gap=gap)
        return TableSetter(self.typesetter, smaller, self._max_joined_height)

    def _prepare_grid(
        self,
        columns: tuple[Column, ...],
        head_rows: tuple[tuple[Cell, ...], ...],
        column_widths: ColumnWidths,
        width: float,
        label: Inline,
    ) -> _PreparedGrid:
        widths, gap = column_widths
        steps = (before + gap * count for before, count in zip(widths, self.style.gap_counts(columns), strict=False))
        lefts = tuple(accumulate(steps, initial=self.measurer.side_padding))
        head_rows = head_rows or heads_as_rows(columns)
        grid = TableGrid(columns, widths, lefts, width, bool(head_rows) or self.style.is_in_book, label)
        head = set_head(self.typesetter, self.style, grid, head_rows) if head_rows else None
        return _PreparedGrid(grid, head, lru_cache(2048)(partial(self._row_setter.row, grid)))
