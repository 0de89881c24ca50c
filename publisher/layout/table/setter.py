"""Lays out a table at a given width: measures its columns, and returns its head and rows as frames."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from publisher.document.tables import Cell, Column, Table
from publisher.errors import Fault
from publisher.layout.errors import errors_at
from publisher.layout.frame import EPSILON, Frame
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import MIN_TYPE_SIZE
from publisher.layout.table.columns import ColumnExtent, is_comfortable, natural_widths, stated_widths
from publisher.layout.table.rows import PIP_SIZE, RowSetter, TableGrid, TableStyle
from publisher.layout.ticks import PIP_GAP
from publisher.richtext.tree import Inline

_MIN_WRITING_WIDTH, _WRITING_WIDTH = 50, 90.0  # of a column that a player writes in, or that has tick boxes
_MIN_TEXT_WIDTH = 6
_BARE_SIDE_PADDING = 1.0  # of a table with no band or stripe behind its text
_MAX_UNBROKEN_WORD = 130  # a wider word may be cut


class TableFrames(NamedTuple):
    head: Frame | None
    rows: list[Frame]
    has_cells: bool  # otherwise a screen reader reads each row as a sentence, and needs no table round it


class _PreparedGrid(NamedTuple):
    """What tables with the same columns and widths share."""

    grid: TableGrid
    head: Frame | None
    set_row: Callable[[tuple[Cell, ...], bool], list[Frame]]  # cached, since many sheets have the same rows


class TableSetter:
    """It lays out tables in one style."""

    def __init__(self, typesetter: Typesetter, style: TableStyle) -> None:
        self.typesetter, self.style = typesetter, style
        self._row_setter = RowSetter(typesetter, style)
        self.head_style, self.cell_styles = self._row_setter.head_style, self._row_setter.cell_styles
        has_fills = style.is_in_book or typesetter.styles["table_head"].fill != "none"
        self.side_padding = style.column_gap / 2 if has_fills else _BARE_SIDE_PADDING
        self._prepared_grid = lru_cache(64)(self._prepare_grid)
        self._stated_widths = lru_cache(64)(self._find_stated_widths)
        self._extents = lru_cache(64)(self._measure_columns)

    def lay_out(self, table: Table, width: float, label: Inline = "") -> TableFrames:
        """Returns the table's frames, in smaller type if it needs that. `label` names the fields of an empty row."""
        widths = self._column_widths(table, width)
        if not widths:
            if smaller := self._smaller():
                return smaller.lay_out(table, width, label)
            cure = "Drop a column, or split the table in two."
            raise Fault(f"A table of {len(table.columns)} columns is too wide for the page.", cure).at(table.place)
        grid, head, set_row = self._prepared_grid(table.columns, widths, width, label)
        rows: list[Frame] = []
        for index, cells in enumerate(table.rows):
            is_tinted = self.style.is_in_book and index % 2 == 0
            slices = set_row(cells, is_tinted)
            # Slices share their row's tags, so cached ones cannot serve for another row.
            rows += slices if len(slices) == 1 else self._row_setter.row(grid, cells, is_tinted)
        return TableFrames(head, rows, grid.has_cells)

    def fits(self, table: Table, width: float) -> bool:
        """Returns whether the table can be set at this width without making its type smaller."""
        return bool(self._column_widths(table, width))

    def fits_in_any_size(self, table: Table, width: float) -> bool:
        if self.fits(table, width):
            return True
        smaller = self._smaller()
        return smaller is not None and smaller.fits_in_any_size(table, width)

    def is_comfortable(self, table: Table, width: float) -> bool:
        """Returns whether the table can be set at this width without cutting words or crushing a column."""
        return is_comfortable(self._extents(table), self._text_room(table.columns, width))

    def natural_width(self, table: Table) -> float:
        """Returns the table's width with no cell wrapped."""
        return sum(extent.with_head for extent in self._extents(table)) - self._text_room(table.columns, 0)

    def typical_width(self, table: Table) -> float:
        """Returns the table's width with only the longest tenth of its cells wrapped."""
        total, wrapped = -self._text_room(table.columns, 0), len(table.rows) // 10 + (len(table.rows) > 5)
        for index, (column, extent) in enumerate(zip(table.columns, self._extents(table), strict=True)):
            style = self.cell_styles[column.style]
            widths = sorted([self.typesetter.width(row[index].text, style) for row in table.rows], reverse=True)
            total += max(extent.minimum, *widths[wrapped : wrapped + 1], extent.unwrapped * 0.55)  # two lines at most
        return total

    def estimate_height(self, table: Table, width: float) -> float:
        """Returns about how tall the table will be, without setting it."""
        count, style = len(table.columns), self.cell_styles["plain"]
        widths = natural_widths(self._extents(table), self._text_room(table.columns, width)) or [width / count] * count

        def lines_in(cell: Cell, room: float) -> int:
            text_width = self.typesetter.width(cell.text, style)
            return ceil(text_width / room * 1.1) if text_width > room else 1  # ragged lines waste about a tenth

        lines = len(table.rows)
        if self.natural_width(table) > width:
            lines = sum(max(map(lines_in, row, widths)) for row in table.rows)
        return (lines + 2) * style.leading + 2 * self.style.padding * len(table.rows)

    def pips_width(self, column: Column) -> float:
        return column.pips * (self.style.size * PIP_SIZE + PIP_GAP) - PIP_GAP

    def _smaller(self) -> "TableSetter | None":
        """Returns a setter with slightly smaller type and gaps, or None if the type is already the smallest."""
        style = self.style
        if style.size <= MIN_TYPE_SIZE:
            return None
        size = max(MIN_TYPE_SIZE, style.size - 0.5)
        smaller = style._replace(size=size, small_size=min(size, style.small_size), column_gap=style.column_gap * 0.85)
        return TableSetter(self.typesetter, smaller)

    def _column_widths(self, table: Table, width: float) -> tuple[float, ...]:
        room = self._text_room(table.columns, width)
        return self._stated_widths(table.columns, room) or natural_widths(self._extents(table), room)

    def _text_room(self, columns: tuple[Column, ...], width: float) -> float:
        """Returns what is left of a width after the padding at the sides and the gaps between the columns."""
        gaps = len(columns) - 1 + sum([column.stands_apart for column in columns])
        return width - 2 * self.side_padding - self.style.column_gap * gaps

    def _prepare_grid(
        self, columns: tuple[Column, ...], widths: tuple[float, ...], width: float, label: Inline
    ) -> _PreparedGrid:
        steps = (
            column_width + self.style.column_gap * (1 + next_column.stands_apart)
            for column_width, next_column in zip(widths, columns[1:], strict=False)
        )
        lefts = tuple(accumulate(steps, initial=self.side_padding))
        has_head = any(column.head for column in columns)
        grid = TableGrid(columns, widths, lefts, width, has_cells=has_head or self.style.is_in_book, label=label)
        head = self._row_setter.head(grid) if has_head else None
        return _PreparedGrid(grid, head, lru_cache(2048)(partial(self._row_setter.row, grid)))

    def _find_stated_widths(self, columns: tuple[Column, ...], room: float) -> tuple[float, ...]:
        return stated_widths(columns, room, list(map(self.pips_width, columns)))

    def _measure_columns(self, table: Table) -> list[ColumnExtent]:
        return [
            self._measure_column(column, dict.fromkeys(row[index] for row in table.rows))
            for index, column in enumerate(table.columns)
        ]

    def _measure_column(self, column: Column, cells: Iterable[Cell]) -> ColumnExtent:
        typesetter, style = self.typesetter, self.cell_styles[column.style]
        with errors_at(column):
            head_width = typesetter.width(column.head, self.head_style)
            minimum = max(
                self.pips_width(column),
                _MIN_WRITING_WIDTH if column.is_blank else _MIN_TEXT_WIDTH,
                typesetter.longest_word(column.head, self.head_style),
            )
        unwrapped = _WRITING_WIDTH if column.is_blank else 0.0
        for cell in cells:
            texts = ((cell.text, style), (cell.note, self.cell_styles["small"])) if cell.note else ((cell.text, style),)
            try:  # as `errors_at` would, which is too slow for every cell
                for text, text_style in texts:
                    if (width := typesetter.width(text, text_style)) > minimum:
                        minimum = max(minimum, min(typesetter.longest_word(text, text_style), _MAX_UNBROKEN_WORD))
                    unwrapped = max(unwrapped, width)
            except Fault as fault:
                raise fault.at(cell.place) from None
            minimum = max(minimum, _MIN_WRITING_WIDTH) if cell.boxes else minimum
        unwrapped = max(minimum, unwrapped)
        return ColumnExtent(
            minimum=minimum + EPSILON,
            unwrapped=unwrapped + EPSILON,
            with_head=max(unwrapped, head_width) + EPSILON,
            writing_room=unwrapped - minimum if column.is_blank else 0,
            grows=not self.style.is_in_book or column.align == "left",
        )
