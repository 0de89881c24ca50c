"""A table as a grid of slots, with one of its rows in each."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from publisher.document.sheet import Slots
from publisher.document.tables import Cell, Column
from publisher.errors import Fault
from publisher.layout import ornaments, shapes, ticks
from publisher.layout.frame import PARAGRAPH, Frame, Placed, Shape, beside, stack, tagged, within
from publisher.layout.paragraph import Typesetter, at, editable
from publisher.layout.sheet.density import Density
from publisher.layout.styles import HAIR
from publisher.layout.table.rows import cell_styles, pips_in_words
from publisher.richtext.inline import join, plain
from publisher.richtext.tree import Inline

_NARROWEST, _NARROWEST_PACKED = 8.6, 10.5  # ems; wider slots wrap less, and so take less room
_MOST_GROWTH = 2.0
_UNWRAPPED = 10_000.0

_Line = list[tuple[tuple[Cell, ...], float]]  # each tile's cells and width


class _Inside(NamedTuple):
    words: Frame
    strip: Frame
    is_read: bool  # an empty slot is only a drawing


class SlotSetter:
    """Columns that are aligned right make a strip down each slot's side. The others go one under another."""

    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.typesetter, self.density, self.is_fillable = typesetter, density, is_fillable
        self.styles = styles = typesetter.styles
        self.gap = 1.6 + density.padding * 0.6
        self.edge = 3 + density.padding * 0.7
        self.pad = 1 + density.padding * 0.6
        self.tick = density.size * 0.74
        self.cell_styles = cell_styles(styles, density.size, density.small, density.big, 1.1)
        self._inside = lru_cache(2048)(self._inside_afresh)
        self._slot = lru_cache(2048)(self._slot_afresh)
        self._outline = lru_cache(128)(self._outline_afresh)
        self._heads = lru_cache(16)(self._heads_afresh)
        self._strip = lru_cache(64)(self._strip_afresh)
        self._ticks = lru_cache(64)(ticks.tick_boxes)

    def rows(self, slots: Slots, width: float, height: float, label: Inline) -> list[Frame]:
        """They grow towards `height`. What takes no slot is listed under them."""
        columns, cells, gap = slots.table.columns, slots.table.rows, self.gap
        narrowest = (_NARROWEST_PACKED if self.density.is_paired else _NARROWEST) * self.density.size
        across = max(1, min(slots.across, int((width + gap) // (narrowest + gap))))
        own, strip = (width + gap) / across - gap, 0.0
        for index, column in enumerate(columns):
            if _is_in_strip(columns, index):
                strip = min(max(strip, self._strip(column, frozenset([row[index].text for row in cells]))), own / 2)
        lines, first_over = self._lines(slots, across, own)
        rows = [[(self._inside(columns, tile, wide, strip, label), wide) for tile, wide in line] for line in lines]
        heads = self._heads(columns, own, across)
        limit = self._limit(slots.over, width) if slots.over else None
        least = 0 if self.density.is_paired else self.density.ruling
        needs = [max([least, *[one.words.height for one, _ in row]]) + 2 * self.pad for row in rows]
        room = height - heads.height - gap * (len(rows) - 1) - (limit.height if limit else 0)
        # The last resort before another page: empty rows that count for nothing stay only where they cost nothing.
        if self.density.is_paired and not slots.takes:
            used = max([index for index, row in enumerate(cells) if any(cell.text for cell in row)], default=len(cells))
            used += self.is_fillable  # a form keeps one empty slot, for a find
            while len(rows) > used // across + 1 and sum(needs) > room:
                rows, needs, room = rows[:-1], needs[:-1], room + gap
        heights = _levelled(needs, room)
        frames: list[Frame] = []
        for row, tall in zip(rows, heights, strict=True):
            top = Frame(0, gap) if frames else heads
            if limit and len(frames) == first_over:
                top = stack([top, limit])
            children = [Placed(0, 0, top)] if len(frames) in (0, first_over) else []
            x, is_over = 0.0, len(frames) >= first_over
            for inside, wide in row:
                children.append(Placed(x, top.height, self._slot(inside, wide, tall, is_over)))
                children += [Placed(x + own, top.height, self._joints(own, wide, tall))] if wide > own else []
                x += wide + gap
            frames.append(Frame(width, top.height + tall, children))
        for tile in (tile for tile, count in zip(cells, slots.takes, strict=False) if not count):
            inside = self._inside(columns, tile, width, strip, label)
            words = [Placed(self.edge, gap, inside.words), Placed(width - strip, gap, inside.strip)]
            rules = [] if any(cell.text for cell in tile) else [shapes.rule(0, gap + inside.words.height, width)]
            frames.append(Frame(width, gap + inside.words.height, words, rules, tag=PARAGRAPH))
        return frames

    def _lines(self, slots: Slots, across: int, own: float) -> tuple[list[_Line], int]:
        """And how many of them are within the capacity, which ends one. What runs past an end goes on, by name."""
        cells, empty = slots.table.rows, (Cell(slots.place),) * len(slots.table.columns)
        if not slots.takes:
            tiles = [(tile, own) for tile in cells + (empty,) * (-len(cells) % across)]
            lines = [tiles[start : start + across] for start in range(0, len(tiles), across)]
            return lines, len(lines)
        lines, capacity = [], sum(slots.takes) - slots.over
        free, continued = 0, self.typesetter.conventions.words["continued"]
        for whole, count in zip(cells, slots.takes, strict=True):
            tile, left = whole, count
            while left:
                if not free:
                    unlaid = capacity - across * len(lines)
                    free = unlaid if 0 < unlaid < across else across
                    lines.append([])
                here = min(left, free)
                lines[-1].append((tile, own + (here - 1) * (own + self.gap)))
                tile = (Cell(whole[0].place, join(whole[0].text, f" ({continued})")), *empty[1:])
                left, free = left - here, free - here
        return lines, ceil(capacity / across)

    def _limit(self, over: int, width: float) -> Frame:
        """A line under what can be carried, which says how much more there is."""
        typesetter, style = self.typesetter, self.styles.label(self.density.label)
        text = f"{over} {typesetter.conventions.words['over_capacity']}"
        words = tagged(typesetter.fitted(text, style, min(typesetter.width(text, style) + 0.01, width)), PARAGRAPH)
        height, left = words.height + self.gap, min(words.width + 4, width)
        line = shapes.rule(left, words.height / 2, width - left, 1, self.styles.accent)
        return Frame(width, height, [Placed(0, 0, words)], [line])

    def _joints(self, own: float, width: float, height: float) -> Frame:
        """Notches where the slots of a wide tile meet, so that they can still be counted."""
        step, accent = own + self.gap, self.styles.accent
        xs = [index * step + self.gap / 2 for index in range(round((width - own) / step))]
        notches = [shapes.diamond(x, y, 1.8, accent) for x in xs for y in (0.3, height - 0.3)]
        return Frame(width - own, height, shapes=notches)

    def _strip_afresh(self, column: Column, texts: frozenset[Inline]) -> float:
        style = self.cell_styles[column.style]
        with at(column):
            return max([style.size * 0.6, *[self.typesetter.width(text, style) for text in texts]]) + self.edge + 4

    def _heads_afresh(self, columns: tuple[Column, ...], width: float, across: int) -> Frame:
        """Over each run of slots: the strip's heads at its own side, and the others' at the other."""
        style, heads = self.styles.text("table_head", self.density.size * 0.76, 1.2), []
        for is_side, align in ((False, "left"), (True, "right")):
            own = [plain(one.head) for at, one in enumerate(columns) if _is_in_strip(columns, at) == is_side]
            if words := " · ".join(filter(None, own)):
                heads.append((words, align))
        if not heads:
            return Frame(0, self.gap + 1)
        with at(columns[0]):
            line = beside([self.typesetter.fitted(words, style, width / len(heads), align) for words, align in heads])
        lines = tagged(beside([line] * across, self.gap), PARAGRAPH)
        return within(lines, lines.width, lines.height + 2 * self.pad + 1.5, down=0.6)

    def _inside_afresh(
        self, columns: tuple[Column, ...], cells: tuple[Cell, ...], width: float, strip: float, label: Inline
    ) -> _Inside:
        name = plain(next((cell.text for cell in cells if cell.text), label))[:40]
        room = width - strip - self.edge - (2 if strip else self.edge)
        words: list[Frame] = []
        side: list[Frame] = []
        left = 0.0  # after the words so far, if they are one short line that the next may share
        for index, (cell, column) in enumerate(zip(cells, columns, strict=True)):
            own = f"{name} {plain(column.head) or column.name.replace('_', ' ')}".strip() if self.is_fillable else None
            try:
                if _is_in_strip(columns, index):
                    side += self._cell(cell, column, strip, "centre", own)
                elif not self.density.is_paired or cell.note or column.pips:
                    words, left = words + self._cell(cell, column, room, "left", own), 0
                elif (natural := self._natural_width(cell, column)) <= left:
                    first = self._cell(cells[0], columns[0], room - left - 3, "left", own and name)
                    words, left = [beside([*first, *self._cell(cell, column, left, "left", own)], 3, 0.7)], 0
                else:
                    words += self._cell(cell, column, room, "left", own)
                    left = room - natural - 4 if cell.text and not index else 0
            except Fault as fault:
                raise fault.at(cell.place) from None
        main, beside_it = stack(words), stack(side)
        height = max(main.height, beside_it.height)
        is_read = self.is_fillable or any(cell.text or cell.note for cell in cells)
        return _Inside(within(main, main.width, height, down=0), within(beside_it, strip, beside_it.height), is_read)

    def _natural_width(self, cell: Cell, column: Column) -> float:
        boxes = self._ticks(cell.boxes, self.tick, _UNWRAPPED, None).width + 4 if cell.boxes else 0
        return self.typesetter.width(cell.text, self.cell_styles[column.style]) + boxes + 0.01

    def _cell(self, cell: Cell, column: Column, width: float, align: str, label: str | None) -> list[Frame]:
        typesetter, style, size = self.typesetter, self.cell_styles[column.style], self.density.size
        if column.pips:
            side = min(size * 0.68, width / column.pips - 1)
            pips = ticks.pips(cell.filled_pips, column.pips, side, label, pips_in_words(typesetter, cell, column))
            return [within(pips, width, style.leading, across=0)]
        boxes = self._ticks(cell.boxes, self.tick, width, label) if cell.boxes else None
        is_beside = boxes is not None and self._natural_width(cell, column) <= width
        own = width - boxes.width - 4 + 0.01 if boxes and is_beside else width
        if typesetter.longest_word(cell.text, style) > own:
            text = typesetter.fitted(cell.text, style, own, align)
        else:
            text = typesetter.paragraph(cell.text, style, own, align) if cell.text else Frame(own, style.leading)
        if label is not None and column.is_value:
            text = editable(text, label, cell.text, style, align)
        if column.is_blank and not cell.text:
            text = within(text, own, text.height + 2, down=0, shapes=[shapes.rule(0, text.height + 0.5, own)])
        lines = [beside([text, boxes], 4)] if boxes and is_beside else [text]
        if boxes and not is_beside:
            lines.append(within(boxes, width, boxes.height + 2.5, across=0))
        if cell.note:
            lines.append(typesetter.paragraph(cell.note, self.cell_styles["small"], width, align))
        return lines

    def _slot_afresh(self, inside: _Inside, width: float, height: float, is_over: bool) -> Frame:
        words, side = inside.words, inside.strip
        children = [
            Placed(0, 0, self._outline(width, height, side.width, is_over)),
            Placed(self.edge, self.pad + 0.5, words),
            Placed(width - side.width, (height - side.height) / 2, side),
        ]
        return tagged(Frame(width, height, children), PARAGRAPH if inside.is_read else None)

    def _outline_afresh(self, width: float, height: float, strip: float, is_over: bool) -> Frame:
        outline = ornaments.small_border(self.styles.theme.corners, width, height)
        drawn = [Shape([outline], 0.6, self.styles.accent, dash=(3, 2) if is_over else ())]
        drawn += [shapes.upright(width - strip, 3, height - 3, 0.5, HAIR, (1, 1.5))] if strip else []
        return Frame(width, height, shapes=drawn)


def _is_in_strip(columns: tuple[Column, ...], index: int) -> bool:
    return index > 0 and columns[index].align == "right" and not columns[index].pips


def _levelled(needs: list[float], room: float) -> list[float]:
    """The shortest rows grow first, until they fill the room."""
    floor, left = 0.0, room
    for index, need in enumerate(sorted(needs, reverse=True)):
        if (share := left / (len(needs) - index)) >= need:
            floor = int(min(share, max(needs) * _MOST_GROWTH))  # whole points, so that slots are shared
            break
        left -= need
    return [max(need, floor) for need in needs]
