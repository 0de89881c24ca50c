"""How wide a table would be if nothing in it wrapped, which sheets and listings ask before they set one."""

from functools import lru_cache

from msgspec import structs

from publisher.document.tables import Column, Table
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.sheet import stat_box_widths
from publisher.layout.table.columns import shared_widths
from publisher.layout.table.rows import TableLook
from publisher.layout.table.setter import TableSetter
from publisher.richtext.tree import Inline

_NARROWEST = 10.1  # a table takes no notice of shares that leave a column less
_NARROW_SHARE = 60.0  # the words of a wider column are not measured
_ROOM_TO_WRITE, _ROOM_TO_SIGN = 50.0, 100.0
_WIDEST_GUTTER = 2.0  # ems


class TableFit:
    def __init__(self, typesetter: Typesetter, look: TableLook) -> None:
        self.typesetter, self.look = typesetter, look
        self.tables = TableSetter(typesetter, look)
        self.styles, self.head = self.tables.cell_styles, self.tables.head_style
        self._column = lru_cache(512)(self._column_afresh)
        self._narrow = lru_cache(64)(self._narrow_afresh)
        self._pinned = lru_cache(64)(_pinned)

    def widths(self, table: Table) -> tuple[float, ...]:
        return tuple(
            [
                self._column(column, frozenset([(cell.text, cell.note, cell.boxes) for cell in cells]))
                for column, cells in zip(table.columns, zip(*table.rows, strict=True), strict=True)
            ]
        )

    def total(self, widths: tuple[float, ...]) -> float:
        return sum(widths) + self.look.gutter * (len(widths) - 1) + 2

    def holds(self, table: Table, width: float) -> bool:
        return self.total(self.widths(table)) <= width

    def unbroken(self, table: Table, width: float) -> Table:
        """An author's shares give way where one is narrower than a word."""
        if not (narrow := self._narrow(table.columns, width)):
            return table
        floors = [0.0] * len(table.columns)
        for index in narrow:
            with at(column := table.columns[index]):
                words = [self.typesetter.longest_word(row[index].text, self.styles[column.style]) for row in table.rows]
            floors[index] = min(max(words, default=0) + 0.05, _NARROW_SHARE)
        if all(floors[index] <= own for index, own in narrow.items()):
            return table
        shares = [column.width or 0 for column in table.columns]
        return self.pinned(table, tuple(stat_box_widths.widths(shares, floors, self._room(table.columns, width))))

    def _narrow_afresh(self, columns: tuple[Column, ...], width: float) -> dict[int, float]:
        widths = shared_widths(columns, self._room(columns, width), [0] * len(columns))
        return {index: own for index, own in enumerate(widths) if own < _NARROW_SHARE}

    def _room(self, columns: tuple[Column, ...], width: float) -> float:
        return width - self.total((0,) * len(columns))

    def with_room_to_sign(self, table: Table, width: float, may_wrap: bool) -> Table | None:
        """With lines that are long enough for a name, at the cost of its widest column. None if it is too wide."""
        widths = [
            max(own, _ROOM_TO_SIGN) if column.is_blank else own
            for column, own in zip(table.columns, self.widths(table), strict=True)
        ]
        if (excess := self.total(tuple(widths)) - width) <= 0:
            return table
        widest = widths.index(max(widths))
        widths[widest] -= excess
        return self.pinned(table, tuple(widths)) if may_wrap and widths[widest] >= width / 3 else None

    def airy(self, table: Table, width: float) -> TableSetter:
        """With some of the spare room between the columns, so that a figure does not run up against the next word."""
        if all(column.width for column in table.columns) or not table.rows:
            return self.tables
        spare = (width - self.total(self.widths(table))) / len(table.columns)
        gutter = min(self.look.gutter + max(spare / 2, 0), self.look.size * _WIDEST_GUTTER)
        return TableSetter(self.typesetter, self.look._replace(gutter=gutter))

    def pinned(self, table: Table, widths: tuple[float, ...]) -> Table:
        """With these as its columns' shares, so that it is not measured again."""
        return structs.replace(table, columns=self._pinned(table.columns, widths))

    def _column_afresh(self, column: Column, cells: frozenset[tuple[Inline, Inline, int]]) -> float:
        width, style, size = self.typesetter.width, self.styles[column.style], self.look.size
        with at(column):
            widths = [_ROOM_TO_WRITE if column.is_blank else _NARROWEST, width(column.head, self.head)]
            widths.append(self.tables.pips_width(column))
            for text, note, boxes in cells:
                widths += [width(text, style) + boxes * (size + 1.5), width(note, self.styles["small"])]
        return max(widths) + 0.05


def _pinned(columns: tuple[Column, ...], widths: tuple[float, ...]) -> tuple[Column, ...]:
    return tuple([structs.replace(column, width=own) for column, own in zip(columns, widths, strict=True)])
