"""Tables, for the book, the sheet and the packet alike."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from publisher.errors import Fault
from publisher.language import markup
from publisher.pdf import shapes
from publisher.pdf.blocks import Cell, Column, Table
from publisher.pdf.box import Box, Field, beside, stack
from publisher.pdf.text import ACROSS, SMALLEST, SOFT, Setter, Style, capitals, label_style

_ROOM_TO_WRITE = 90.0
_TALLEST_ROW = 12  # lines; a taller one is cut into slices so that it can flow on


class TableLook(NamedTuple):
    size: float
    small: float
    big: float
    padding: float  # above and below a row's text
    gutter: float
    striped: bool = False  # otherwise ruled
    fillable: bool = False


class Laid(NamedTuple):
    head: Box | None
    rows: list[Box]


def editable(look: Box, label: str, value: str, style: Style, align: str = "left") -> Box:
    """The same room, with what it shows moved into a form field."""
    multiline = look.height > style.leading * 1.6
    field = Field(markup.plain(label), look, markup.plain(value), style.size, align, multiline)
    return Box(look.width, look.height, marks=[(0, 0, field)])


class TableSetter:
    def __init__(self, setter: Setter, look: TableLook) -> None:
        self.setter, self.look = setter, look
        self.head_style = label_style(max(SMALLEST, look.size * 0.76))
        self.note_style = Style("body", look.small, look.small * 1.2, SOFT)
        self.styles = {
            "plain": Style("body", look.size, look.size * 1.2),
            "strong": Style("body", look.size, look.size * 1.2, bold=True),
            "big": Style("number", look.big, look.big * 1.05),
            "small": self.note_style,
        }
        self.edge = look.gutter / 2 if look.striped else 1.0
        self._grid = lru_cache(64)(self._grid_afresh)
        self._shares = lru_cache(64)(self._shares_afresh)
        self._ticks = lru_cache(256)(shapes.tick_boxes)
        self._pips = lru_cache(256)(shapes.pips)

    def lay(self, table: Table, width: float) -> Laid:
        widths = self._shares(table.columns, width) or self._natural_widths(table, width)
        if not widths:
            if self.look.size > SMALLEST:
                size = max(SMALLEST, self.look.size - 0.5)
                smaller = self.look._replace(
                    size=size, small=min(size, self.look.small), gutter=self.look.gutter * 0.85
                )
                return TableSetter(self.setter, smaller).lay(table, width)
            cure = "Drop a column, or split the table in two."
            raise Fault(f"A table of {len(table.columns)} columns is too wide for the page.", cure).at(table.place)
        (head, set_row), rows, striped = self._grid(table.columns, widths, width), [], self.look.striped
        for index, cells in enumerate(table.rows):
            rows += set_row(cells, striped and index % 2 == 0)
        return Laid(head, rows)

    def _grid_afresh(
        self, columns: tuple[Column, ...], widths: tuple[float, ...], width: float
    ) -> tuple[Box | None, Callable[[tuple[Cell, ...], bool], list[Box]]]:
        """The head for these columns, and a setter of rows that remembers those it has set."""
        return self._head(columns, widths, width), lru_cache(2048)(partial(self._row, columns, widths, width))

    def suits(self, table: Table, width: float) -> bool:
        """Whether it can be set this narrow without cutting words or crushing its columns."""
        least, most = self._extents(table)
        return sum(min(max(low, high / 3), max(low, 55)) for low, high in zip(least, most, strict=True)) <= self._room(
            table.columns, width
        )

    def _room(self, columns: tuple[Column, ...], width: float) -> float:
        return width - 2 * self.edge - self.look.gutter * (len(columns) - 1)

    def _shares_afresh(self, columns: tuple[Column, ...], width: float) -> tuple[float, ...]:
        if not all(column.width for column in columns):
            return ()
        unit = self._room(columns, width) / sum(column.width or 0 for column in columns)
        widths = tuple(unit * (column.width or 0) for column in columns)
        too_narrow = any(own < max(10, self._pips_width(column)) for own, column in zip(widths, columns, strict=True))
        return () if too_narrow else widths

    def _pips_width(self, column: Column) -> float:
        return column.pips * (self.look.size * 0.68 + 1.6) - 1.6

    def _extents(self, table: Table) -> tuple[list[float], list[float]]:
        """Each column's width if it wraps at every space, and if it never wraps."""
        least, most, setter = [], [], self.setter
        for index, column in enumerate(table.columns):
            cells, style = {row[index] for row in table.rows}, self.styles[column.style]
            texts = [(text, style) for text, *_ in cells] + [(note, self.note_style) for _, note, *_ in cells if note]
            floor = max(self._pips_width(column), 50 if column.blank or any(cell[2] for cell in cells) else 6)
            floor = max(floor, setter.longest_word(capitals(column.head), self.head_style))
            least.append(max([floor, *(min(setter.longest_word(*text), 130) for text in texts)]) + 0.01)
            widest = max((setter.width(*text) for text in texts), default=0) + 0.01
            most.append(max(least[-1], widest, _ROOM_TO_WRITE if column.blank else 0))
        return least, most

    def _natural_widths(self, table: Table, width: float) -> tuple[float, ...]:
        least, most = self._extents(table)
        room = self._room(table.columns, width)
        if sum(least) > room:
            return ()
        if sum(most) <= room:
            heads = [self.setter.width(capitals(column.head), self.head_style) + 0.01 for column in table.columns]
            unwrapped = list(map(max, most, heads))
            most = unwrapped if sum(unwrapped) <= room else most
            return tuple(own * room / sum(most) for own in most)
        # Short columns are kept on one line, shortest first, while the long ones still get a fair share.
        *shorter, longest = sorted(range(len(most)), key=most.__getitem__)
        for index in shorter:
            others = sum(least) - least[index] - least[longest]
            if (
                others + most[index] <= min(room * (0.64 if room > 300 else 0.5), room - least[longest])
                and most[index] < room * 0.42
            ):
                least[index] = most[index]
        share = (room - sum(least)) / (sum(most) - sum(least))
        return tuple(low + (high - low) * share for low, high in zip(least, most, strict=True))

    def _lefts(self, widths: tuple[float, ...]) -> list[float]:
        return list(accumulate((width + self.look.gutter for width in widths[:-1]), initial=self.edge))

    def _head(self, columns: tuple[Column, ...], widths: tuple[float, ...], width: float) -> Box | None:
        if not any(column.head for column in columns):
            return None
        heads = [
            self.setter.fitted(capitals(column.head), self.head_style, own, column.align)
            for column, own in zip(columns, widths, strict=True)
        ]
        height = max(head.height for head in heads) + 4
        parts = [(x, height - 2 - head.height, head) for x, head in zip(self._lefts(widths), heads, strict=True)]
        return Box(width, height, parts, shapes.rule(0, height - 0.3, width, 0.6, self.setter.accent))

    def _row(
        self,
        columns: tuple[Column, ...],
        widths: tuple[float, ...],
        width: float,
        cells: tuple[Cell, ...],
        tinted: bool,
    ) -> list[Box]:
        look, lefts = self.look, self._lefts(widths)
        label = next((text for text, *_ in cells if text), "")
        lines = [self._cell(*one, label) for one in zip(cells, columns, widths, strict=True)]
        longest = max(map(len, lines))
        step = longest if longest <= _TALLEST_ROW else 2
        slices = []
        for start in range(0, longest, step):
            boxes = [stack(cell[start : start + step]) for cell in lines]
            inner, is_last = max(box.height for box in boxes), start + step >= longest
            top = 0 if start else look.padding
            height = top + inner + look.padding * is_last
            centred = not look.striped and step == longest
            parts = [
                (x, top + (inner - box.height) / 2 * centred, box)
                for x, box in zip(lefts, boxes, strict=True)
                if box.runs or box.parts or box.ink or box.marks
            ]
            ink = shapes.paint(shapes.rectangle(0, 0, width, height), fill=shapes.TINT) if tinted else ""
            if not look.striped and is_last:
                ink = shapes.rule(0, height, width)
            slices.append(Box(width, height, parts, ink))
        return slices

    def _cell(self, cell: Cell, column: Column, width: float, row_label: str) -> list[Box]:
        """Its lines. A big number's note and any tick boxes share the last line if there is room."""
        text, note, boxes, filled = cell
        setter, style, size, align = self.setter, self.styles[column.style], self.look.size, column.align
        label = f"{markup.plain(row_label)[:40]} {markup.plain(column.head)}".strip() if self.look.fillable else None
        if column.pips:
            return [_placed(self._pips(filled, column.pips, size * 0.68, label), width, align, style.leading)]
        tail = self._ticks(boxes, size * 0.85, width, label) if boxes else None
        if note and column.style == "big" and not tail:
            tail, note = setter.line(note, self.note_style), ""
        used = setter.width(text, style)
        own = width
        if tail and boxes and not (text or (label is not None and column.editable)):
            return [_placed(tail, width, align, max(style.leading, tail.height + 3))]
        if tail and used + 4 + tail.width <= width:
            own = width - 4 - tail.width + 0.01
            if column.style == "big" and text:
                own = min(own, used + 0.01 + 8 * (label is not None))
        if column.style == "big":
            lines = [setter.fitted(text, style, own, align)]
        else:
            lines = setter.lines(text, style, own, align) or [Box(own, style.leading)]
        if label is not None and column.editable:
            lines = [editable(stack(lines), label, text, style, align)]
        if tail and own < width:
            lines = [_placed(beside([lines[0], tail], 4, 0.5 if boxes else 0.75), width, align, 0)]
        elif tail and boxes:
            lines.append(_placed(tail, width, align, tail.height + 3))
        elif tail:
            note = cell[1]
        return lines + setter.lines(note, self.note_style, width, align) if note else lines


def _placed(box: Box, width: float, align: str, height: float) -> Box:
    height = max(height, box.height)
    return Box(width, height, [((width - box.width) * ACROSS[align], (height - box.height) / 2, box)])
