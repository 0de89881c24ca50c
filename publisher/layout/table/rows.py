"""Draws a table's head and rows, once its columns have their widths."""

from functools import lru_cache
from typing import NamedTuple

from publisher.document.tables import Cell, Column
from publisher.errors import Fault
from publisher.layout import shapes, ticks
from publisher.layout.frame import (
    BLACK,
    PARAGRAPH,
    Element,
    Frame,
    Placed,
    Rectangle,
    Shape,
    Tag,
    beside,
    stack,
    tagged,
)
from publisher.layout.paragraph import Typesetter, at, editable
from publisher.layout.styles import Styles, TextStyle
from publisher.layout.text_line import ACROSS
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_TALLEST_ROW = 12  # lines; a taller one is cut into slices so that it can flow on
_ROW, _HEAD_CELL, _CELL = Tag("row"), Tag("head cell"), Tag("cell")


class TableLook(NamedTuple):
    size: float
    small: float
    big: float
    padding: float  # above and below a row's text
    gutter: float
    is_striped: bool = False  # as its theme says, in a book; otherwise ruled
    is_fillable: bool = False


def cell_styles(styles: Styles, size: float, small: float, big: float, spacing: float = 1.2) -> dict[str, TextStyle]:
    """By a column's `style`."""
    cell = styles.text("cell", size, spacing)
    return {
        "plain": cell,
        "strong": cell.with_font(is_bold=True),
        "big": styles.text("number", big, 1.05),
        "small": styles.text("note", small, spacing),
    }


class Grid(NamedTuple):
    columns: tuple[Column, ...]
    widths: tuple[float, ...]
    lefts: tuple[float, ...]
    width: float
    has_cells: bool
    label: Inline  # for the fields of an empty row


class RowSetter:
    def __init__(self, typesetter: Typesetter, look: TableLook) -> None:
        self.typesetter, self.look, styles = typesetter, look, typesetter.styles
        self.head_style = styles.text("table_head", look.size * 0.76, 1.25)
        self.cell_styles = cell_styles(styles, look.size, look.small, look.big)
        self.note_style = self.cell_styles["small"]
        self._ticks = lru_cache(256)(ticks.tick_boxes)
        self._pips = lru_cache(256)(ticks.pips)

    def head(self, grid: Grid) -> Frame:
        heads = []
        for column, width in zip(grid.columns, grid.widths, strict=True):
            with at(column):
                heads.append(
                    tagged(self.typesetter.fitted(column.head, self.head_style, width, column.align), _HEAD_CELL)
                )
        height, styles = max(head.height for head in heads) + 4, self.typesetter.styles
        children = [Placed(x, height - 2 - head.height, head) for x, head in zip(grid.lefts, heads, strict=True)]
        weight = styles["table_head"].rule_weight
        drawn = shapes.filled(styles.fill("table_head"), Rectangle(0, 0, grid.width, height))
        drawn += self._uprights(grid, height)
        drawn += [shapes.rule(0, height - weight / 2, grid.width, weight, styles.ink("table_head"))] if weight else []
        return Frame(grid.width, height, children, drawn, tag=_ROW)

    def _uprights(self, grid: Grid, height: float) -> list[Shape]:
        """In the book: the sides of its frame, the lines between its columns, and between its runs."""
        if not self.look.is_striped:
            return []
        styles, gutter, drawn = self.typesetter.styles, self.look.gutter, list[Shape]()
        cell, own = styles["cell"], styles["table"]
        for x, column in zip(grid.lefts[1:], grid.columns[1:], strict=True):
            if column.stands_apart:
                drawn.append(shapes.upright(x - gutter, 0, height, 0.6, styles.ink("cell")))
            elif cell.rule in ("beside", "both"):
                drawn.append(shapes.upright(x - gutter / 2, 0, height, cell.rule_weight, styles.ink("cell")))
        if own.frame in ("box", "double") and own.rule_weight:
            sides = (own.rule_weight / 2, grid.width - own.rule_weight / 2)
            drawn += [shapes.upright(x, 0, height, own.rule_weight, styles.ink("table")) for x in sides]
        return drawn

    def row(self, grid: Grid, cells: tuple[Cell, ...], is_tinted: bool) -> list[Frame]:
        look, styles = self.look, self.typesetter.styles
        label = next((cell.text for cell in cells if cell.text), grid.label)
        lines = []
        for cell, column, width in zip(cells, grid.columns, grid.widths, strict=True):
            try:
                lines.append(self._cell(cell, column, width, label, grid.has_cells))
            except Fault as fault:
                raise fault.at(cell.place) from None
        longest = max(map(len, lines))
        is_whole = longest <= _TALLEST_ROW
        step = longest if is_whole else 2
        row_tag = _ROW if grid.has_cells else PARAGRAPH
        if not is_whole:
            row_tag = Element(row_tag.role)
        rule = styles["cell"]
        is_ruled = rule.rule_weight and (not look.is_striped or rule.rule in ("under", "both"))
        is_silent = not (label or grid.has_cells or look.is_fillable or any(cell.note for cell in cells))
        cell_tags = [_CELL if is_whole else Element("cell") for _ in cells]
        slices = []
        for start in range(0, longest, step):
            frames = [stack(cell[start : start + step]) for cell in lines]
            if grid.has_cells:
                frames = list(map(tagged, frames, cell_tags))
            inner, is_last = max([frame.height for frame in frames]), start + step >= longest
            top = 0 if start else look.padding
            height = top + inner + (look.padding if is_last else 0)
            down = 0.5 if is_whole and not look.is_striped else 0
            children = [
                Placed(x, top + (inner - one.height) * down, one) for x, one in zip(grid.lefts, frames, strict=True)
            ]
            drawn = shapes.filled(styles.fill("cell"), Rectangle(0, 0, grid.width, height)) if is_tinted else []
            drawn += self._uprights(grid, height)
            if is_last and is_ruled:
                y = height - 0.2 if look.is_striped else height
                drawn.append(shapes.rule(0, y, grid.width, rule.rule_weight, styles.ink("cell")))
            row = tagged(Frame(grid.width, height, children, drawn), None if is_silent else row_tag)
            slices.append(self.typesetter.traced(row, cells[0].place))
        return slices

    def _cell(self, cell: Cell, column: Column, width: float, row_label: Inline, is_read_alone: bool) -> list[Frame]:
        """Its lines. A big number's note and any tick boxes share the last line if there is room."""
        text, note, boxes = cell.text, cell.note, cell.boxes
        typesetter, style, size, align = self.typesetter, self.cell_styles[column.style], self.look.size, column.align
        head = column.head or (note if column.style == "big" else "") or column.name.replace("_", " ")
        label = f"{plain(row_label)[:40]} {plain(head)}".strip() if self.look.is_fillable else None
        is_field = label is not None and column.is_value
        if column.pips:
            description = pips_in_words(typesetter, cell, column)
            pips = self._pips(cell.filled_pips, column.pips, size * 0.68, label, description if is_read_alone else None)
            return [_aligned(pips, width, align, style.leading)]
        tail = self._ticks(boxes, size * 0.85, width, label) if boxes else None
        if tail and not (text or is_field):
            return [_aligned(tail, width, align, max(style.leading, tail.height + 3))]
        if note and column.style == "big" and not tail:
            tail, note = typesetter.line(note, self.note_style), ""
        own = width
        if tail and (used := typesetter.width(text, style)) + 4 + tail.width <= width:
            own = width - 4 - tail.width + 0.01
            if column.style == "big" and text:
                own = min(own, used + (0.01 if label is None else 8))
        if column.style == "big":
            lines = [typesetter.fitted(text, style, own, align)]
        else:
            lines = typesetter.lines(text, style, own, align) or [Frame(own, style.leading)]
        if is_field:
            lines = [editable(stack(lines), label or "", text, style, align)]
        if column.is_blank and not text:
            room = max(lines[0].height, size * 1.5)
            line = shapes.rule(0, room - 0.5, own, 0.5, BLACK)
            lines = [Frame(own, room, [Placed(0, room - lines[0].height, lines[0])], [line])]
        if tail and own < width:
            lines = [_aligned(beside([lines[0], tail], 4, 0.5 if boxes else 0.75), width, align, 0)]
        elif tail and boxes:
            lines.append(_aligned(tail, width, align, tail.height + 3))
        elif tail:
            note = cell.note
        return lines + typesetter.lines(note, self.note_style, width, align) if note else lines


def _aligned(frame: Frame, width: float, align: str, height: float) -> Frame:
    height = max(height, frame.height)
    return Frame(width, height, [Placed((width - frame.width) * ACROSS[align], (height - frame.height) / 2, frame)])


def pips_in_words(typesetter: Typesetter, cell: Cell, column: Column) -> str:
    return f"{min(cell.filled_pips, column.pips)} {typesetter.conventions.words['of']} {column.pips}"
