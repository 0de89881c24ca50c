"""A sheet's tables and slots, whose boxes and empty cells are there to be marked."""

from collections.abc import Iterator
from itertools import accumulate

from markupsafe import Markup

from publisher.document.sheet import Slots
from publisher.document.tables import Cell, Column, Table
from publisher.export.html.fields import DrawnFields
from publisher.export.html.markup import classes, element, together
from publisher.export.html.tables import TableWriter
from publisher.richtext.inline import plain, words_of

_FEW_BOXES, _FEW_WORDS = 4, 18  # that can share a line with the rest of their row; the second in letters


class SheetTableWriter(TableWriter):
    """For one table, which is called `title`."""

    def __init__(self, fields: DrawnFields, title: str) -> None:
        super().__init__(fields.text)
        self.fields, self.title = fields, title
        self._empty_rows = 0

    def slots(self, slots: Slots) -> Markup:
        table, tiles = slots.table, []
        counts, words = slots.takes or (1,) * len(table.rows), self.fields.words
        capacity = sum(counts) - slots.over
        for row, takes, used in zip(table.rows, counts, accumulate(counts), strict=True):
            notes = [] if takes == 1 else [f"{takes} {words['slots']}"]
            if over := max(min(used - capacity, takes), 0):
                notes.append(words["over_capacity"] if over == takes else f"{over} {words['over_capacity']}")
            more = self.text.styled("span", "note", ", ".join(notes), "takes")
            kind = classes("slot", free=not any(cell.text for cell in row), wide=takes > 1, over=bool(over))
            tiles.append(element("li", kind, *self._tile(row, table.columns), more))
        return element("ul", "slots as-cell", *tiles, role="list")

    def _tile(self, row: tuple[Cell, ...], columns: tuple[Column, ...]) -> Iterator[Markup]:
        name, is_free = self._name_of(row), not any(cell.text for cell in row)
        for at, (cell, column) in enumerate(zip(row, columns, strict=True)):
            if cell.text or cell.boxes or column.pips or (not at if is_free else column.is_blank):
                head = self.text.styled("span", "note", column.head if at else "")
                yield element("div", f"of-{column.style}", head, " ", self._marked(name, cell, column, not cell.text))

    def _name_of(self, row: tuple[Cell, ...]) -> str:
        """Empty rows are counted apart, so that what is typed in them stays put when another is filled."""
        if name := next(filter(None, (words_of(cell.text) for cell in row)), ""):
            return name
        self._empty_rows += 1
        return f"{self.title} {self._empty_rows}"

    def _set_under(self, table: Table, lengths: list[int]) -> list[int]:
        def is_long(at: int) -> bool:
            is_wordy = lengths[at] > (0 if table.columns[at].style == "small" else _FEW_WORDS)
            return (is_wordy and len(lengths) > 2) or any(row[at].boxes > _FEW_BOXES for row in table.rows)

        return [at for at in range(1, len(lengths)) if is_long(at)]

    def _name_column(self, lengths: list[int]) -> int:
        return int(len(lengths) == 2 and lengths[0] < 4 < lengths[1])

    def _cells(self, row: tuple[Cell, ...], columns: tuple[Column, ...], kinds: list[str]) -> Markup:
        name, is_free = self._name_of(row), not plain(row[0].text).strip()
        cells = []
        for at, (cell, column, kind) in enumerate(zip(row, columns, kinds, strict=True)):
            is_open = not (cell.text or cell.boxes or column.pips) and (
                column.is_blank or is_free or (column.is_value and column.style != "small")
            )
            inside, kind = self._marked(name, cell, column, is_open), f"{kind} of-{column.style}"
            is_head = not at and column.style == "strong" and not is_free
            cells.append(element("th" if is_head else "td", kind, inside, scope="row" if is_head else None))
        return together(cells)

    def _marked(self, name: str, cell: Cell, column: Column, is_open: bool) -> Markup:
        what = words_of(column.head or cell.note)
        label = f"{name}, {what}" if what else name
        room = self.fields.value(label, "", "number" if column.style == "big" else "cell") if is_open else ""
        return room + self._inside(cell, column, self.fields.ticks(label, cell.boxes))
