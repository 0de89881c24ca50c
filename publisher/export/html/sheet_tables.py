"""Writes a character sheet's tables and inventory slots as HTML, with boxes to tick and empty cells to fill in."""

from collections.abc import Iterator
from itertools import accumulate

from markupsafe import Markup

from publisher.document.sheet import Slots
from publisher.document.tables import Cell, Column, Table
from publisher.export.html.fields import DrawnFields
from publisher.export.html.markup import classes, element
from publisher.export.html.tables import TableWriter
from publisher.richtext.inline import plain, words_of

_MAX_BOXES_IN_LINE, _MAX_LETTERS_IN_LINE = 4, 18  # a cell with more goes under the rest of its row


class SheetTableWriter(TableWriter):
    """This writer is for one table. Its `title` goes into the labels of the fields in empty rows."""

    def __init__(self, fields: DrawnFields, title: str) -> None:
        super().__init__(fields.text)
        self.fields, self.title = fields, title
        self._empty_rows = 0

    def slots(self, slots: Slots) -> Markup:
        table, tiles = slots.table, []
        counts, words = slots.takes or (1,) * len(table.rows), self.fields.words
        capacity = sum(counts) - slots.over
        for row, takes, slots_used in zip(table.rows, counts, accumulate(counts), strict=True):
            notes = [] if takes == 1 else [f"{takes} {words['slots']}"]
            if over := max(min(slots_used - capacity, takes), 0):
                notes.append(words["over_capacity"] if over == takes else f"{over} {words['over_capacity']}")
            note_markup = self.text.styled("span", "note", ", ".join(notes), "takes")
            css_class = classes("slot", free=not any(cell.text for cell in row), wide=takes > 1, over=bool(over))
            tiles.append(element("li", css_class, *self._tile(row, table.columns), note_markup))
        return element("ul", "slots as-cell", *tiles, role="list")

    def _tile(self, row: tuple[Cell, ...], columns: tuple[Column, ...]) -> Iterator[Markup]:
        name, is_empty_row = self._row_name(row), not any(cell.text for cell in row)
        for index, (cell, column) in enumerate(zip(row, columns, strict=True)):
            if cell.text or cell.boxes or column.pips or (not index if is_empty_row else column.is_blank):
                head = self.text.styled("span", "note", column.head if index else "")
                yield element(
                    "div", f"of-{column.style}", head, " ", self._cell_with_fields(name, cell, column, not cell.text)
                )

    def _row_name(self, row: tuple[Cell, ...]) -> str:
        """Returns the words that label a row's fields.

        Empty rows are counted apart, so that what is typed in them stays put when another row is filled.
        """
        if name := next(filter(None, (words_of(cell.text) for cell in row)), ""):
            return name
        self._empty_rows += 1
        return f"{self.title} {self._empty_rows}"

    def _stacked_columns(self, table: Table, lengths: list[int]) -> list[int]:
        def is_long(index: int) -> bool:
            is_wordy = lengths[index] > (0 if table.columns[index].style == "small" else _MAX_LETTERS_IN_LINE)
            return (is_wordy and len(lengths) > 2) or any(row[index].boxes > _MAX_BOXES_IN_LINE for row in table.rows)

        return [index for index in range(1, len(lengths)) if is_long(index)]

    def _name_column(self, lengths: list[int]) -> int:
        return int(len(lengths) == 2 and lengths[0] < 4 < lengths[1])

    def _row(self, row: tuple[Cell, ...], table: Table, column_classes: list[str]) -> Markup:
        """Returns a row whose tick boxes and empty cells are the sheet's fields."""
        name, is_empty_row = self._row_name(row), not plain(row[0].text).strip()
        cells = []
        for index, (cell, column, css_class) in enumerate(zip(row, table.columns, column_classes, strict=True)):
            is_to_be_filled = not (cell.text or cell.boxes or column.pips) and (
                column.is_blank or is_empty_row or (column.is_value and column.style != "small")
            )
            content = self._cell_with_fields(name, cell, column, is_to_be_filled)
            css_class += f" of-{column.style}"
            is_head = not index and column.style == "strong" and not is_empty_row
            cells.append(element("th" if is_head else "td", css_class, content, scope="row" if is_head else None))
        return element("tr", "", *cells)

    def _cell_with_fields(self, name: str, cell: Cell, column: Column, is_to_be_filled: bool) -> Markup:
        heading = words_of(column.head or cell.note)
        label = f"{name}, {heading}" if heading else name
        field = self.fields.value(label, "", "number" if column.style == "big" else "cell") if is_to_be_filled else ""
        return field + self._cell_content(cell, column, self.fields.ticks(label, cell.boxes))
