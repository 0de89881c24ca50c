"""Tables, for the book, the sheet and the packet alike."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from publisher.document.tables import Cell, Column, Table
from publisher.errors import Fault
from publisher.layout.frame import (
    Frame,
)
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.styles import SMALLEST
from publisher.layout.table.columns import ROOM_TO_WRITE, Extent, is_comfortable, natural_widths, shared_widths
from publisher.layout.table.rows import Grid, RowSetter, TableLook
from publisher.richtext.tree import Inline


class LaidTable(NamedTuple):
    head: Frame | None
    rows: list[Frame]
    has_cells: bool  # otherwise each row is read as a sentence, and needs no table round it


class TableSetter:
    def __init__(self, typesetter: Typesetter, look: TableLook) -> None:
        self.typesetter, self.look = typesetter, look
        self._rows = RowSetter(typesetter, look)
        self.head_style, self.cell_styles = self._rows.head_style, self._rows.cell_styles
        self.edge = look.gutter / 2 if look.is_striped else 1.0
        self._setters = lru_cache(64)(self._setters_afresh)
        self._shares = lru_cache(64)(self._shares_afresh)
        self._extents = lru_cache(64)(self._extents_afresh)

    def lay(self, table: Table, width: float, label: Inline = "") -> LaidTable:
        widths = self._widths(table, width)
        if not widths:
            look = self.look
            if look.size <= SMALLEST:
                cure = "Drop a column, or split the table in two."
                raise Fault(f"A table of {len(table.columns)} columns is too wide for the page.", cure).at(table.place)
            size = max(SMALLEST, look.size - 0.5)
            smaller = look._replace(size=size, small=min(size, look.small), gutter=look.gutter * 0.85)
            return TableSetter(self.typesetter, smaller).lay(table, width, label)
        grid, head, set_row = self._setters(table.columns, widths, width, label)
        rows: list[Frame] = []
        for index, cells in enumerate(table.rows):
            is_tinted = self.look.is_striped and index % 2 == 0
            slices = set_row(cells, is_tinted)
            rows += (
                slices if len(slices) == 1 else self._rows.row(grid, cells, is_tinted)
            )  # slices share one row's tags
        return LaidTable(head, rows, grid.has_cells)

    def fits(self, table: Table, width: float) -> bool:
        """Whether it can be set at all in type of this size."""
        return bool(self._widths(table, width))

    def _widths(self, table: Table, width: float) -> tuple[float, ...]:
        room = self._room(table.columns, width)
        return self._shares(table.columns, room) or natural_widths(self._extents(table), room)

    def suits(self, table: Table, width: float) -> bool:
        return is_comfortable(self._extents(table), self._room(table.columns, width))

    def natural_width(self, table: Table) -> float:
        """With no cell wrapped."""
        return sum(one.with_head for one in self._extents(table)) - self._room(table.columns, 0)

    def usual_width(self, table: Table) -> float:
        """With only the longest tenth of its cells wrapped."""
        total, rank = -self._room(table.columns, 0), len(table.rows) // 10 + (len(table.rows) > 5)
        for index, (column, extent) in enumerate(zip(table.columns, self._extents(table), strict=True)):
            style = self.cell_styles[column.style]
            widths = sorted([self.typesetter.width(row[index].text, style) for row in table.rows], reverse=True)
            total += max(extent.least, *widths[rank : rank + 1], extent.most * 0.55)
        return total

    def likely_height(self, table: Table, width: float) -> float:
        """Without setting it."""
        count, style = len(table.columns), self.cell_styles["plain"]
        widths = natural_widths(self._extents(table), self._room(table.columns, width)) or [width / count] * count

        def lines_in(cell: Cell, room: float) -> int:
            natural = self.typesetter.width(cell.text, style)
            return ceil(natural / room * 1.1) if natural > room else 1

        lines = len(table.rows)
        if self.natural_width(table) > width:
            lines = sum(max(map(lines_in, row, widths)) for row in table.rows)
        return (lines + 2) * style.leading + 2 * self.look.padding * len(table.rows)

    def _setters_afresh(
        self, columns: tuple[Column, ...], widths: tuple[float, ...], width: float, label: Inline
    ) -> tuple[Grid, Frame | None, Callable[[tuple[Cell, ...], bool], list[Frame]]]:
        """The head for these columns, and a setter of rows that remembers those it has set."""
        steps = (own + self.look.gutter * (1 + one.stands_apart) for own, one in zip(widths, columns[1:], strict=False))
        lefts = tuple(accumulate(steps, initial=self.edge))
        has_head = any(column.head for column in columns)
        grid = Grid(columns, widths, lefts, width, has_cells=has_head or self.look.is_striped, label=label)
        return grid, self._rows.head(grid) if has_head else None, lru_cache(2048)(partial(self._rows.row, grid))

    def _room(self, columns: tuple[Column, ...], width: float) -> float:
        gutters = len(columns) - 1 + sum([one.stands_apart for one in columns])
        return width - 2 * self.edge - self.look.gutter * gutters

    def _shares_afresh(self, columns: tuple[Column, ...], room: float) -> tuple[float, ...]:
        return shared_widths(columns, room, list(map(self.pips_width, columns)))

    def pips_width(self, column: Column) -> float:
        return column.pips * (self.look.size * 0.68 + 1.6) - 1.6

    def _extents_afresh(self, table: Table) -> list[Extent]:
        return [
            self._extent(column, dict.fromkeys(row[index] for row in table.rows))
            for index, column in enumerate(table.columns)
        ]

    def _extent(self, column: Column, cells: dict[Cell, None]) -> Extent:
        typesetter, style = self.typesetter, self.cell_styles[column.style]
        with at(column):
            head = typesetter.width(column.head, self.head_style)
            least = max(
                self.pips_width(column),
                50 if column.is_blank else 6,
                typesetter.longest_word(column.head, self.head_style),
            )
        most = ROOM_TO_WRITE if column.is_blank else 0.0
        for cell in cells:
            texts = ((cell.text, style), (cell.note, self.cell_styles["small"])) if cell.note else ((cell.text, style),)
            try:
                for text, own in texts:
                    if (width := typesetter.width(text, own)) > least:
                        least = max(least, min(typesetter.longest_word(text, own), 130))
                    most = max(most, width)
            except Fault as fault:
                raise fault.at(cell.place) from None
            least = max(least, 50) if cell.boxes else least
        most = max(least, most)
        grows = not self.look.is_striped or column.align == "left"
        return Extent(least + 0.01, most + 0.01, max(most, head) + 0.01, most - least if column.is_blank else 0, grows)
