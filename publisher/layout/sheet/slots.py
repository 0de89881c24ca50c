"""Sets a sheet's panel of inventory slots: a grid of small boxes, with one row of a table in each."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from publisher.document.sheet import Slots
from publisher.document.tables import Cell, Column, name_of_row, short_label
from publisher.errors import Fault
from publisher.layout import ornaments, shapes, ticks
from publisher.layout.errors import errors_at
from publisher.layout.frame import EPSILON, PARAGRAPH, Frame, Placed, Rectangle, Shape, aligned, beside, stack, tagged
from publisher.layout.paragraph import Typesetter, as_text_field
from publisher.layout.sheet.density import Density
from publisher.layout.styles import RULE_GREY
from publisher.layout.table.rows import describe_pips
from publisher.layout.table.style import HEAD_SIZE, PIP_SIZE, cell_styles
from publisher.richtext.inline import join, plain
from publisher.richtext.tree import Inline

_MIN_WIDTH, _MIN_PACKED_WIDTH = 8.6, 10.5  # ems; wider slots wrap less, and so take less room
_MAX_GROWTH = 2.0  # times the height of the tallest row
_UNLIMITED_WIDTH = 10_000.0

_Tile = tuple[tuple[Cell, ...], float]  # an item's cells, and the width of the slots that it takes in one row


class _SlotContent(NamedTuple):
    text: Frame
    strip: Frame
    is_read: bool  # by a screen reader; an empty slot is only a drawing


class SlotSetter:
    """Columns that are aligned right make a strip down each slot's side. The others go one under another."""

    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.typesetter, self.density, self.is_fillable = typesetter, density, is_fillable
        self.styles = styles = typesetter.styles
        self.gap = 1.6 + density.padding * 0.6
        self.side_padding = 3 + density.padding * 0.7
        self.padding = 1 + density.padding * 0.6
        self.tick_size = density.size * 0.74
        self.cell_styles = cell_styles(styles, density.size, density.small, density.big, 1.1)
        self._content = lru_cache(2048)(self._set_content)
        self._slot = lru_cache(2048)(self._set_slot)
        self._outline = lru_cache(128)(self._draw_outline)
        self._heads = lru_cache(16)(self._set_heads)
        self._strip_width = lru_cache(64)(self._measure_strip)
        self._tick_boxes = lru_cache(64)(ticks.tick_boxes)

    def rows(self, slots: Slots, width: float, height: float, label: Inline) -> list[Frame]:
        """Returns the rows of slots, grown towards `height`, and then a line for each item that takes no slot."""
        columns, items, gap = slots.table.columns, slots.table.rows, self.gap
        min_width = (_MIN_PACKED_WIDTH if self.density.is_packed else _MIN_WIDTH) * self.density.size
        per_row = max(1, min(slots.across, int((width + gap) // (min_width + gap))))
        slot_width, strip_width = (width + gap) / per_row - gap, 0.0
        for index, column in enumerate(columns):
            if _is_in_strip(columns, index):
                needed = self._strip_width(column, frozenset([cells[index].text for cells in items]))
                strip_width = min(max(strip_width, needed), slot_width / 2)
        tile_rows, first_over_capacity = self._tile_rows(slots, per_row, slot_width)
        rows = [
            [(self._content(columns, cells, tile_width, strip_width, label), tile_width) for cells, tile_width in tiles]
            for tiles in tile_rows
        ]
        heads = self._heads(columns, slot_width, per_row)
        capacity_line = self._capacity_line(slots.over, width) if slots.over else None
        min_height = 0 if self.density.is_packed else self.density.ruling
        heights = [max([min_height, *[content.text.height for content, _ in row]]) + 2 * self.padding for row in rows]
        room = height - heads.height - gap * (len(rows) - 1) - (capacity_line.height if capacity_line else 0)
        # The last resort before another page: empty rows that count for nothing stay only where they cost nothing.
        if self.density.is_packed and not slots.takes:
            used = [index for index, cells in enumerate(items) if any(cell.text for cell in cells)]
            last_used = max(used, default=len(items)) + self.is_fillable  # a form keeps one empty slot, for a find
            while len(rows) > last_used // per_row + 1 and sum(heights) > room:
                rows, heights, room = rows[:-1], heights[:-1], room + gap
        frames: list[Frame] = []
        for row, row_height in zip(rows, _grow_to_fill(heights, room), strict=True):
            top = Frame(0, gap) if frames else heads
            if capacity_line and len(frames) == first_over_capacity:
                top = stack([top, capacity_line])
            children = [Placed(0, 0, top)] if len(frames) in (0, first_over_capacity) else []
            x, is_over = 0.0, len(frames) >= first_over_capacity
            for content, tile_width in row:
                children.append(Placed(x, top.height, self._slot(content, tile_width, row_height, is_over)))
                if tile_width > slot_width:
                    notches = self._notches(slot_width, tile_width, row_height)
                    children.append(Placed(x + slot_width, top.height, notches))
                x += tile_width + gap
            frames.append(Frame(width, top.height + row_height, children))
        for cells in (cells for cells, count in zip(items, slots.takes, strict=False) if not count):
            content = self._content(columns, cells, width, strip_width, label)
            children = [Placed(self.side_padding, gap, content.text), Placed(width - strip_width, gap, content.strip)]
            line_height = gap + content.text.height
            rules = [] if any(cell.text for cell in cells) else [shapes.rule(0, line_height, width)]
            frames.append(Frame(width, line_height, children, rules, tag=PARAGRAPH))
        return frames

    def _tile_rows(self, slots: Slots, per_row: int, slot_width: float) -> tuple[list[list[_Tile]], int]:
        """Returns the tiles of each row, and how many rows are within the capacity, which always ends a row.

        An item that runs past the end of a row goes on in the next, by name.
        """
        items, empty = slots.table.rows, (Cell(slots.place),) * len(slots.table.columns)
        if not slots.takes:
            tiles = [(cells, slot_width) for cells in items + (empty,) * (-len(items) % per_row)]
            rows = [tiles[start : start + per_row] for start in range(0, len(tiles), per_row)]
            return rows, len(rows)
        rows, capacity = [], sum(slots.takes) - slots.over
        free_in_row, continued = 0, self.typesetter.conventions.words["continued"]
        for item, count in zip(items, slots.takes, strict=True):
            cells, unplaced = item, count
            while unplaced:
                if not free_in_row:
                    capacity_left = capacity - per_row * len(rows)
                    free_in_row = capacity_left if 0 < capacity_left < per_row else per_row
                    rows.append([])
                taken = min(unplaced, free_in_row)
                rows[-1].append((cells, slot_width + (taken - 1) * (slot_width + self.gap)))
                cells = (Cell(item[0].place, join(item[0].text, f" ({continued})")), *empty[1:])
                unplaced, free_in_row = unplaced - taken, free_in_row - taken
        return rows, ceil(capacity / per_row)

    def _capacity_line(self, slots_over: int, width: float) -> Frame:
        """Returns a line to go under what can be carried, which says how much more there is."""
        typesetter, style = self.typesetter, self.styles.label(self.density.label)
        text = f"{slots_over} {typesetter.conventions.words['over_capacity']}"
        text_width = min(typesetter.width(text, style) + EPSILON, width)
        words = tagged(typesetter.shrink_to_fit(text, style, text_width), PARAGRAPH)
        left = min(words.width + 4, width)
        rule = shapes.rule(left, words.height / 2, width - left, 1, self.styles.accent)
        return Frame(width, words.height + self.gap, [Placed(0, 0, words)], [rule])

    def _notches(self, slot_width: float, tile_width: float, height: float) -> Frame:
        """Returns marks where the slots of a wide tile meet, so that they can still be counted."""
        step = slot_width + self.gap
        joints = [index * step + self.gap / 2 for index in range(round((tile_width - slot_width) / step))]
        notches = [shapes.diamond(x, y, 1.8, self.styles.accent) for x in joints for y in (0.3, height - 0.3)]
        return Frame(tile_width - slot_width, height, shapes=notches)

    def _measure_strip(self, column: Column, texts: frozenset[Inline]) -> float:
        style = self.cell_styles[column.style]
        with errors_at(column):
            widest = max([style.size * 0.6, *[self.typesetter.width(text, style) for text in texts]])
        return widest + self.side_padding + 4

    def _set_heads(self, columns: tuple[Column, ...], slot_width: float, per_row: int) -> Frame:
        """Returns the heads over each column of slots: the strip's at its side, and the rest at the other."""
        style, heads = self.styles.text("table_head", self.density.size * HEAD_SIZE, 1.2), []
        for in_strip, align in ((False, "left"), (True, "right")):
            names = [
                plain(column.head) for index, column in enumerate(columns) if _is_in_strip(columns, index) == in_strip
            ]
            if words := " · ".join(filter(None, names)):
                heads.append((words, align))
        if not heads:
            return Frame(0, self.gap + 1)
        fill = self.styles.fill("table_head")
        room = (slot_width - (2 * self.side_padding if fill else 0)) / len(heads)
        with errors_at(columns[0]):
            text = beside([self.typesetter.shrink_to_fit(words, style, room, align) for words, align in heads])
        band = shapes.filled(fill, Rectangle(0, 0, slot_width, text.height))
        line = tagged(beside([aligned(text, slot_width, text.height, shapes=band)] * per_row, self.gap), PARAGRAPH)
        return aligned(line, line.width, line.height + 2 * self.padding + 1.5, y_align=0.6)

    def _set_content(
        self, columns: tuple[Column, ...], cells: tuple[Cell, ...], width: float, strip_width: float, label: Inline
    ) -> _SlotContent:
        name = short_label(name_of_row(cells, label))
        room = width - strip_width - self.side_padding - (2 if strip_width else self.side_padding)
        lines: list[Frame] = []
        strip_lines: list[Frame] = []
        room_beside = 0.0  # on a packed sheet, after a short first cell, which the next may share
        for index, (cell, column) in enumerate(zip(cells, columns, strict=True)):
            field_label = column.field_label(name, is_in_slot=True) if self.is_fillable else None
            try:  # as `errors_at` would, which is too slow for every cell
                if _is_in_strip(columns, index):
                    strip_lines += self._cell_lines(cell, column, strip_width, "centre", field_label)
                elif not self.density.is_packed or cell.note or column.pips:
                    lines, room_beside = lines + self._cell_lines(cell, column, room, "left", field_label), 0
                elif (natural_width := self._natural_width(cell, column)) <= room_beside:
                    first = self._cell_lines(cells[0], columns[0], room - room_beside - 3, "left", field_label and name)
                    second = self._cell_lines(cell, column, room_beside, "left", field_label)
                    lines, room_beside = [beside([*first, *second], 3, 0.7)], 0
                else:
                    lines += self._cell_lines(cell, column, room, "left", field_label)
                    room_beside = room - natural_width - 4 if cell.text and not index else 0
            except Fault as fault:
                raise fault.at(cell.place) from None
        text, strip = stack(lines), stack(strip_lines)
        return _SlotContent(
            aligned(text, text.width, max(text.height, strip.height), y_align=0),
            aligned(strip, strip_width, strip.height),
            is_read=self.is_fillable or any(cell.text or cell.note for cell in cells),
        )

    def _natural_width(self, cell: Cell, column: Column) -> float:
        boxes = self._tick_boxes(cell.boxes, self.tick_size, _UNLIMITED_WIDTH, None).width + 4 if cell.boxes else 0
        return self.typesetter.width(cell.text, self.cell_styles[column.style]) + boxes + EPSILON

    def _cell_lines(self, cell: Cell, column: Column, width: float, align: str, label: str | None) -> list[Frame]:
        typesetter, style = self.typesetter, self.cell_styles[column.style]
        if column.pips:
            side = min(self.density.size * PIP_SIZE, width / column.pips - 1)
            pips = ticks.pips(cell.filled_pips, column.pips, side, label, describe_pips(typesetter, cell, column))
            return [aligned(pips, width, style.leading, x_align=0)]
        boxes = self._tick_boxes(cell.boxes, self.tick_size, width, label) if cell.boxes else None
        is_beside = boxes is not None and self._natural_width(cell, column) <= width
        room = width - boxes.width - 4 + EPSILON if boxes and is_beside else width
        if typesetter.longest_word(cell.text, style) > room:
            text = typesetter.shrink_to_fit(cell.text, style, room, align)
        else:
            text = typesetter.paragraph(cell.text, style, room, align) if cell.text else Frame(room, style.leading)
        if label is not None and column.is_value:
            text = as_text_field(text, label, cell.text, style, align)
        if column.is_blank and not cell.text:
            text = aligned(text, room, text.height + 2, y_align=0, shapes=[shapes.rule(0, text.height + 0.5, room)])
        lines = [beside([text, boxes], 4)] if boxes and is_beside else [text]
        if boxes and not is_beside:
            lines.append(aligned(boxes, width, boxes.height + 2.5, x_align=0))
        if cell.note:
            lines.append(typesetter.paragraph(cell.note, self.cell_styles["small"], width, align))
        return lines

    def _set_slot(self, content: _SlotContent, width: float, height: float, is_over_capacity: bool) -> Frame:
        text, strip, is_read = content
        children = [
            Placed(0, 0, self._outline(width, height, strip.width, is_over_capacity)),
            Placed(self.side_padding, self.padding + 0.5, text),
            Placed(width - strip.width, (height - strip.height) / 2, strip),
        ]
        return tagged(Frame(width, height, children), PARAGRAPH if is_read else None)

    def _draw_outline(self, width: float, height: float, strip_width: float, is_over_capacity: bool) -> Frame:
        outline = ornaments.small_border(self.styles.theme.corners, width, height)
        drawn = [Shape([outline], 0.6, self.styles.accent, dash=(3, 2) if is_over_capacity else ())]
        if strip_width:
            drawn.append(shapes.vertical_rule(width - strip_width, 3, height - 3, 0.5, RULE_GREY, dash=(1, 1.5)))
        return Frame(width, height, shapes=drawn)


def _is_in_strip(columns: tuple[Column, ...], index: int) -> bool:
    return index > 0 and columns[index].align == "right" and not columns[index].pips


def _grow_to_fill(heights: list[float], room: float) -> list[float]:
    """Returns the heights with the shortest raised first, until they fill the room."""
    min_height = 0.0
    for index, height in enumerate(sorted(heights, reverse=True)):
        if (share := room / (len(heights) - index)) >= height:
            min_height = int(min(share, max(heights) * _MAX_GROWTH))  # whole points, so that sheets share their slots
            break
        room -= height
    return [max(height, min_height) for height in heights]
