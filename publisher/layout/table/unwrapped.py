"""Measures how wide a table is when nothing in it wraps, so that a sheet or a roster can adjust it before setting."""

from functools import lru_cache

from msgspec import structs

from publisher.document.tables import Column, Table
from publisher.layout.errors import errors_at
from publisher.layout.paragraph import Typesetter
from publisher.layout.table.columns import MIN_COLUMN_WIDTH, proportional_widths, stated_widths
from publisher.layout.table.rows import TableStyle
from publisher.layout.table.setter import TableSetter
from publisher.richtext.tree import Inline

_MIN_WIDTH = MIN_COLUMN_WIDTH + 0.1  # a table ignores stated widths that leave a column less
_NARROW_COLUMN = 60.0  # the words of a wider column are not measured
_WRITING_WIDTH, _SIGNING_WIDTH = 50.0, 100.0
_MAX_COLUMN_GAP = 2.0  # ems
_ROUNDING = 0.05  # points that a measured width may lose when it is used as a proportion


class TableMeasurer:
    """It measures tables in one style. Many sheets have the same columns, so each column is measured once."""

    def __init__(self, typesetter: Typesetter, style: TableStyle) -> None:
        self.typesetter, self.style = typesetter, style
        self.setter = TableSetter(typesetter, style)
        self._column_width = lru_cache(512)(self._measure_column)
        self._narrow_columns = lru_cache(64)(self._find_narrow_columns)
        self._columns_with_widths = lru_cache(64)(_columns_with_widths)

    def column_widths(self, table: Table) -> tuple[float, ...]:
        """Returns the width of each column with nothing wrapped."""
        return tuple(
            [
                self._column_width(column, frozenset([(cell.text, cell.note, cell.boxes) for cell in cells]))
                for column, cells in zip(table.columns, zip(*table.rows, strict=True), strict=True)
            ]
        )

    def total_width(self, column_widths: tuple[float, ...]) -> float:
        """Returns the width of a table with such columns, counting its gaps and the padding at each side."""
        return sum(column_widths) + self.style.column_gap * (len(column_widths) - 1) + 2 * self.setter.side_padding

    def fits_unwrapped(self, table: Table, width: float) -> bool:
        return self.total_width(self.column_widths(table)) <= width

    def with_widths(self, table: Table, widths: tuple[float, ...]) -> Table:
        """Returns the table with these as its columns' stated widths, so that it is not measured again."""
        return structs.replace(table, columns=self._columns_with_widths(table.columns, widths))

    def with_whole_words(self, table: Table, width: float) -> Table:
        """Returns the table with its stated widths changed wherever one is narrower than a word in its column."""
        if not (narrow := self._narrow_columns(table.columns, width)):
            return table
        minimums = [0.0] * len(table.columns)
        for index in narrow:
            with errors_at(column := table.columns[index]):
                style = self.setter.cell_styles[column.style]
                word_widths = [self.typesetter.longest_word(row[index].text, style) for row in table.rows]
            minimums[index] = min(max(word_widths, default=0) + _ROUNDING, _NARROW_COLUMN)
        if all(minimums[index] <= stated for index, stated in narrow.items()):
            return table
        shares, room = [column.width or 0 for column in table.columns], self._text_room(table.columns, width)
        return self.with_widths(table, tuple(proportional_widths(shares, minimums, room)))

    def with_room_to_sign(self, table: Table, width: float, may_wrap: bool) -> Table | None:
        """Returns the table with blanks long enough for a name, at its widest column's cost; or None if too wide."""
        widths = [
            max(column_width, _SIGNING_WIDTH) if column.is_blank else column_width
            for column, column_width in zip(table.columns, self.column_widths(table), strict=True)
        ]
        if (excess := self.total_width(tuple(widths)) - width) <= 0:
            return table
        widest = widths.index(max(widths))
        widths[widest] -= excess
        return self.with_widths(table, tuple(widths)) if may_wrap and widths[widest] >= width / 3 else None

    def setter_with_wide_gaps(self, table: Table, width: float) -> TableSetter:
        """Returns a setter that puts some spare room between the columns, to keep a figure clear of the next word."""
        if all(column.width for column in table.columns) or not table.rows:
            return self.setter
        spare = (width - self.total_width(self.column_widths(table))) / len(table.columns)
        gap = min(self.style.column_gap + max(spare / 2, 0), self.style.size * _MAX_COLUMN_GAP)
        return TableSetter(self.typesetter, self.style._replace(column_gap=gap))

    def _find_narrow_columns(self, columns: tuple[Column, ...], width: float) -> dict[int, float]:
        """Returns the stated width of each column that may be too narrow for a word, by its index."""
        widths = stated_widths(columns, self._text_room(columns, width), [0] * len(columns))
        return {index: stated for index, stated in enumerate(widths) if stated < _NARROW_COLUMN}

    def _text_room(self, columns: tuple[Column, ...], width: float) -> float:
        return width - self.total_width((0,) * len(columns))

    def _measure_column(self, column: Column, cells: frozenset[tuple[Inline, Inline, int]]) -> float:
        measure, styles, box_width = self.typesetter.width, self.setter.cell_styles, self.style.size + 1.5
        with errors_at(column):
            widths = [
                _WRITING_WIDTH if column.is_blank else _MIN_WIDTH,
                measure(column.head, self.setter.head_style),
                self.setter.pips_width(column),
            ]
            for text, note, boxes in cells:
                widths += [measure(text, styles[column.style]) + boxes * box_width, measure(note, styles["small"])]
        return max(widths) + _ROUNDING


def _columns_with_widths(columns: tuple[Column, ...], widths: tuple[float, ...]) -> tuple[Column, ...]:
    return tuple([structs.replace(column, width=width) for column, width in zip(columns, widths, strict=True)])
