"""Measures a table before it is set: what its columns need, the widths that they get, and about how tall it is."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from publisher.document.tables import Cell, Column, Table
from publisher.errors import Fault
from publisher.layout.errors import errors_at
from publisher.layout.frame import EPSILON
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import TextStyle
from publisher.layout.table import columns as sharing
from publisher.layout.table.columns import ColumnExtent
from publisher.layout.table.style import PIP_SIZE, TableStyle
from publisher.layout.ticks import PIP_GAP
from publisher.richtext.tree import Inline

_MIN_WRITING_WIDTH, _WRITING_WIDTH = 50, 90.0  # of a column that a player writes in, or that has tick boxes
_MIN_TEXT_WIDTH = 6
_TICK_BOX_GAP = 1.5
_MAX_UNBROKEN_WORD = 130  # a wider word may be cut
_SHORT_CELL = 5  # ems; in a book, a cell that is no wider is the last to wrap
_NARROW_COLUMN = 60.0  # the words of a column whose stated width is more are not measured
_MIN_SHARE_FOR_TWO_LINES = 0.55  # of a cell's unwrapped width
_RAGGED_WASTE = 1.1  # wrapped text takes this much more room than its letters


class ColumnWidths(NamedTuple):
    widths: tuple[float, ...]  # empty if the columns cannot fit
    gap: float


class TableMeasurer:
    """A table measurer finds the column widths and the heights of tables in one style."""

    def __init__(self, typesetter: Typesetter, style: TableStyle) -> None:
        self.typesetter, self.style, styles = typesetter, style, typesetter.styles
        self.head_style, self.cell_styles = style.head_style(styles), style.cell_styles(styles)
        self.side_padding = style.side_padding(styles)
        self.extents = lru_cache(64)(self._measure_columns)
        self._column_extent = lru_cache(512)(self._measure_column)  # since many sheets have the same columns
        self._stated_widths = lru_cache(64)(self._find_stated_widths)

    def column_widths(self, table: Table, width: float) -> ColumnWidths:
        """Shares out a width: in the author's proportions if there are any, and otherwise by what the cells need.

        The gaps between columns widen into spare room, and close up if that saves a line.
        """
        room, gap = self.text_room(table.columns, width), self.style.column_gap
        if stated := self._stated_widths(table.columns, room):
            return ColumnWidths(self._with_whole_words(table, stated), gap)
        runs = 1 + sum([column.stands_apart for column in table.columns])
        extents, gap_count = sharing.with_equal_runs(self.extents(table), runs, room), self._gap_count(table.columns)

        def with_gaps_wider_by(points: float) -> ColumnWidths:
            return ColumnWidths(sharing.natural_widths(extents, room - points * gap_count), gap + points)

        if (spare := room - sum([extent.with_head for extent in extents])) >= 0:
            return with_gaps_wider_by(max(min(spare / (gap_count + 1), self.style.max_column_gap - gap), 0))
        usual, lacking = with_gaps_wider_by(0), sum([extent.unwrapped for extent in extents]) - room
        if lacking <= 0 or not gap_count or self.style.min_column_gap >= gap:
            return usual
        closer = with_gaps_wider_by(-min(lacking / gap_count + EPSILON, gap - self.style.min_column_gap))
        has_like_tables = any(column.room_for for column in table.columns)  # which must all choose the same gap
        if not usual.widths or has_like_tables or _cuts_short_cells(extents, usual.widths):
            return closer
        return min(usual, closer, key=lambda option: sum(self._lines_by_row(table, option.widths)))

    def fits(self, table: Table, width: float) -> bool:
        """Returns whether the table can be set at this width without making its type smaller."""
        return bool(self.column_widths(table, width).widths)

    def is_comfortable(self, table: Table, width: float) -> bool:
        """Returns whether the table can be set at this width without cutting words or crushing a column."""
        return sharing.is_comfortable(self.extents(table), self.text_room(table.columns, width))

    def wraps_short_cells(self, table: Table, width: float) -> bool:
        """Returns whether a cell of only a word or two takes more than one line at this width."""
        return _cuts_short_cells(self.extents(table), self.column_widths(table, width).widths)

    def natural_width(self, table: Table) -> float:
        """Returns the table's width with nothing wrapped, and with no more than the least room to write in."""
        widths = [extent.with_head - extent.writing_room for extent in self.extents(table)]
        return sum(widths) - self.text_room(table.columns, 0)

    def typical_width(self, table: Table) -> float:
        """Returns the table's width with only the longest tenth of its cells wrapped."""
        total, wrapped = -self.text_room(table.columns, 0), len(table.rows) // 10 + (len(table.rows) > 5)
        for index, (column, extent) in enumerate(zip(table.columns, self.extents(table), strict=True)):
            style = self.cell_styles[column.style]
            widths = sorted([self.typesetter.width(row[index].text, style) for row in table.rows], reverse=True)
            total += max(extent.minimum, *widths[wrapped : wrapped + 1], extent.unwrapped * _MIN_SHARE_FOR_TWO_LINES)
        return total

    def widest_texts(self, column: Column, texts: Sequence[Inline]) -> tuple[Inline, ...]:
        """Returns the widest of a column's texts, the widest short one, and the one with the longest word."""
        style, short_width = self.cell_styles[column.style], _SHORT_CELL * self.cell_styles[column.style].size
        with errors_at(column):
            widths = {text: self.typesetter.width(text, style) for text in ("", *texts)}
            return (
                max(widths, key=widths.__getitem__),
                max((text for text in widths if widths[text] <= short_width), key=widths.__getitem__),
                max(widths, key=lambda text: self.typesetter.longest_word(text, style)),
            )

    def count_wrapped_rows(self, table: Table, width: float) -> int:
        """Returns how many of the table's rows take more than one line at this width."""
        return sum(lines > 1 for lines in self._estimate_lines(table, width))

    def estimate_height(self, table: Table, width: float) -> float:
        """Returns about how tall the table will be, without setting it."""
        lines = sum(self._estimate_lines(table, width))
        return (lines + 2) * self.cell_styles["plain"].leading + 2 * self.style.padding * len(table.rows)

    def text_room(self, columns: tuple[Column, ...], width: float) -> float:
        """Returns what is left of a width after the padding at the sides and the gaps between the columns."""
        return width - 2 * self.side_padding - self.style.column_gap * self._gap_count(columns)

    def _gap_count(self, columns: tuple[Column, ...]) -> int:
        return sum(self.style.gap_counts(columns))

    def _estimate_lines(self, table: Table, width: float) -> list[int]:
        if self.natural_width(table) <= width:
            return [1] * len(table.rows)
        count = len(table.columns)
        return self._lines_by_row(table, self.column_widths(table, width).widths or (width / count,) * count)

    def _lines_by_row(self, table: Table, widths: tuple[float, ...]) -> list[int]:
        """Returns about how many lines each row takes in columns of these widths."""
        styles = [self.cell_styles[column.style] for column in table.columns]

        def lines_in(cell: Cell, style: TextStyle, room: float) -> int:
            text_width = self.typesetter.width(cell.text, style) / (cell.column_span * cell.row_span)
            return ceil(text_width / room * _RAGGED_WASTE) if text_width > room else 1

        return [max(map(lines_in, row, styles, widths)) for row in table.rows]

    def _pips_width(self, column: Column) -> float:
        return column.pips * (self.style.size * PIP_SIZE + PIP_GAP) - PIP_GAP

    def _find_stated_widths(self, columns: tuple[Column, ...], room: float) -> tuple[float, ...]:
        if not all(column.width for column in columns):
            return ()
        minimums = [max(sharing.MIN_COLUMN_WIDTH, self._pips_width(column)) for column in columns]
        widths = sharing.proportional_widths([column.width or 0 for column in columns], minimums, room)
        return tuple(widths) if sum(minimums) < room else ()

    def _with_whole_words(self, table: Table, stated: tuple[float, ...]) -> tuple[float, ...]:
        """Returns the stated widths, changed wherever a narrow one is less than a word in its column."""
        minimums = [0.0] * len(stated)
        for index, column in enumerate(table.columns):
            if stated[index] < _NARROW_COLUMN:
                with errors_at(column):
                    style = self.cell_styles[column.style]
                    words = [self.typesetter.longest_word(row[index].text, style) + EPSILON for row in table.rows]
                minimums[index] = min(max([self._pips_width(column), *words]), _NARROW_COLUMN)
        if all(minimum <= width for minimum, width in zip(minimums, stated, strict=True)):
            return stated
        return tuple(sharing.proportional_widths(stated, minimums, sum(stated)))

    def _measure_columns(self, table: Table) -> list[ColumnExtent]:
        extents = []
        for index, column in enumerate(table.columns):
            heads = tuple([row[index].text for row in table.head_rows if row[index].column_span == 1])
            cells = [row[index] for row in table.rows if row[index].column_span == 1]
            try:
                contents = frozenset([(cell.text, cell.note, cell.boxes) for cell in cells])
                extents.append(self._column_extent(column, heads if table.head_rows else (column.head,), contents))
            except Fault as fault:
                self._raise_at_faulty_cell(column, cells)
                raise fault.at(column.place) from None
        for row in table.head_rows:
            self._widen_for_spans(extents, row, self.head_style)
        for row in table.rows if table.has_merged_cells else ():
            self._widen_for_spans(extents, row, self.cell_styles["plain"])
        return extents

    def _raise_at_faulty_cell(self, column: Column, cells: Iterable[Cell]) -> None:
        for cell in cells:
            with errors_at(cell):
                self._measure_column(column, (), [(cell.text, cell.note, cell.boxes)])

    def _measure_column(
        self, column: Column, heads: tuple[Inline, ...], contents: Iterable[tuple[Inline, Inline, int]]
    ) -> ColumnExtent:
        """Measures a column from its heads, and from the text, the note and the number of boxes in each cell."""
        measure, longest_word = self.typesetter.width, self.typesetter.longest_word
        style, note_style = self.cell_styles[column.style], self.cell_styles["small"]
        minimum = max(self._pips_width(column), _MIN_WRITING_WIDTH if column.is_blank else _MIN_TEXT_WIDTH)
        head_width = unwrapped = short_cells = 0.0
        for head in filter(None, heads):
            head_width = max(head_width, measure(head, self.head_style))
            minimum = max(minimum, longest_word(head, self.head_style))
        for text, note, boxes in (*contents, *[(text, "", 0) for text in column.room_for]):
            if (width := measure(text, style)) > minimum:
                minimum = max(minimum, min(longest_word(text, style), _MAX_UNBROKEN_WORD))
            if self.style.is_in_book and width <= _SHORT_CELL * style.size:
                short_cells = max(short_cells, width)
            if boxes:
                width += boxes * (self.style.size + _TICK_BOX_GAP)
                minimum = max(minimum, _MIN_WRITING_WIDTH)
            if note and (note_width := measure(note, note_style)) > minimum:
                minimum = max(minimum, min(longest_word(note, note_style), _MAX_UNBROKEN_WORD))
                width = max(width, note_width)
            unwrapped = max(unwrapped, width)
        unwrapped = max(minimum, unwrapped)
        writing_room = max(_WRITING_WIDTH - unwrapped, 0) if column.is_blank else 0
        return ColumnExtent(
            minimum=minimum + EPSILON,
            unwrapped=unwrapped + writing_room + EPSILON,
            with_head=max(unwrapped + writing_room, head_width, sharing.MIN_COLUMN_WIDTH) + EPSILON,
            short_cells=short_cells + EPSILON,
            writing_room=writing_room,
            grows=not self.style.is_in_book or column.align == "left",
        )

    def _widen_for_spans(self, extents: list[ColumnExtent], row: tuple[Cell, ...], style: TextStyle) -> None:
        """Widens the columns under each cell that spans several. It may wrap like a head, but keeps its words whole."""
        for start, cell in enumerate(row):
            if cell.text and cell.column_span > 1:
                span, gaps = slice(start, start + cell.column_span), self.style.column_gap * (cell.column_span - 1)
                with errors_at(cell):
                    word = min(self.typesetter.longest_word(cell.text, style), _MAX_UNBROKEN_WORD)
                    whole = self.typesetter.width(cell.text, style)
                extents[span] = sharing.widened(extents[span], word - gaps + EPSILON, whole - gaps + EPSILON)


def _cuts_short_cells(extents: list[ColumnExtent], widths: tuple[float, ...]) -> bool:
    return any(width < extent.short_cells - EPSILON for extent, width in zip(extents, widths, strict=False))
