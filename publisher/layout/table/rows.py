"""Draws a table's head and rows, once its columns have their widths."""

from functools import lru_cache
from typing import NamedTuple

from publisher.document.tables import Cell, Column, name_of_row
from publisher.errors import Fault
from publisher.layout import shapes, ticks
from publisher.layout.errors import errors_at
from publisher.layout.frame import (
    BLACK,
    EPSILON,
    PARAGRAPH,
    Element,
    Frame,
    Placed,
    Rectangle,
    Shape,
    Tag,
    aligned,
    beside,
    stack,
    tagged,
)
from publisher.layout.paragraph import Typesetter, as_text_field
from publisher.layout.styles import Styles, TextStyle
from publisher.layout.text_line import ALIGNMENTS
from publisher.richtext.tree import Inline

PIP_SIZE = 0.68  # ems
HEAD_SIZE = 0.76  # ems
_TICK_SIZE = 0.85  # ems
_CELL_LEADING, _HEAD_LEADING = 1.2, 1.25  # ems
_HEAD_PADDING = 2.0
_SUFFIX_GAP = 4  # between a cell's text and the boxes or the note that follow it
_MAX_ROW_LINES = 12  # a taller row is cut into slices, so that it can run on to the next page
_ROW, _HEAD_CELL, _CELL = Tag("row"), Tag("head cell"), Tag("cell")


class TableStyle(NamedTuple):
    """The sizes and the spacing that a table is set with."""

    size: float
    small_size: float  # of notes
    big_size: float  # of numbers that stand out
    padding: float  # above and below a row's text
    column_gap: float
    is_in_book: bool = False  # where the theme stripes and frames it; elsewhere it is only ruled
    is_fillable: bool = False


class TableGrid(NamedTuple):
    """Where a table's columns stand."""

    columns: tuple[Column, ...]
    widths: tuple[float, ...]
    lefts: tuple[float, ...]
    width: float
    has_cells: bool  # for a screen reader, which otherwise reads each row as a sentence
    label: Inline  # for the fields of an empty row


def cell_styles(styles: Styles, size: float, small: float, big: float, spacing: float = 1.2) -> dict[str, TextStyle]:
    """Returns the text style for each value of a column's `style`."""
    cell = styles.text("cell", size, spacing)
    return {
        "plain": cell,
        "strong": cell.with_font(is_bold=True),
        "big": styles.text("number", big, 1.05),
        "small": styles.text("note", small, spacing),
    }


class RowSetter:
    def __init__(self, typesetter: Typesetter, style: TableStyle) -> None:
        self.typesetter, self.style, styles = typesetter, style, typesetter.styles
        head_size, head_leading, leading = style.size * HEAD_SIZE, _HEAD_LEADING, _CELL_LEADING
        self._head_padding = _HEAD_PADDING
        if style.is_in_book:  # a sheet's spacing follows from the room that it has
            head_leading, leading = styles.leading("table_head", head_leading), styles.leading("cell", leading)
            self._head_padding = styles.padding("table_head", style.size, _HEAD_PADDING / style.size)
        self.head_style = styles.text("table_head", head_size, head_leading)
        self.cell_styles = cell_styles(styles, style.size, style.small_size, style.big_size, leading)
        self.note_style = self.cell_styles["small"]
        self._tick_boxes = lru_cache(256)(ticks.tick_boxes)
        self._pips = lru_cache(256)(ticks.pips)

    def head(self, grid: TableGrid) -> Frame:
        heads, styles = [], self.typesetter.styles
        for column, width in zip(grid.columns, grid.widths, strict=True):
            with errors_at(column):
                text = self.typesetter.shrink_to_fit(column.head, self.head_style, width, column.align)
            heads.append(tagged(text, _HEAD_CELL))
        height = max(head.height for head in heads) + 2 * self._head_padding
        bottom = height - self._head_padding
        children = [Placed(x, bottom - head.height, head) for x, head in zip(grid.lefts, heads, strict=True)]
        drawn = shapes.filled(styles.fill("table_head"), Rectangle(0, 0, grid.width, height))
        drawn += self._vertical_rules(grid, height)
        if weight := styles["table_head"].rule_weight:
            drawn.append(shapes.rule(0, height - weight / 2, grid.width, weight, styles.rule_colour("table_head")))
        return Frame(grid.width, height, children, drawn, tag=_ROW)

    def row(self, grid: TableGrid, cells: tuple[Cell, ...], is_tinted: bool) -> list[Frame]:
        """Returns a row as one frame, or a very tall row as slices of two lines."""
        style, styles = self.style, self.typesetter.styles
        label = name_of_row(cells, grid.label)
        cell_lines = []
        for cell, column, width in zip(cells, grid.columns, grid.widths, strict=True):
            try:  # as `errors_at` would, which is too slow for every cell
                cell_lines.append(self._cell_lines(cell, column, width, label, grid.has_cells))
            except Fault as fault:
                raise fault.at(cell.place) from None
        line_count = max(map(len, cell_lines))
        is_whole = line_count <= _MAX_ROW_LINES
        step = line_count if is_whole else 2
        row_tag = _ROW if grid.has_cells else PARAGRAPH
        if not is_whole:
            row_tag = Element(row_tag.role)
        cell_role = styles["cell"]
        is_ruled = cell_role.rule_weight and (not style.is_in_book or cell_role.rule in ("under", "both"))
        is_empty = not (label or grid.has_cells or style.is_fillable or any(cell.note for cell in cells))
        cell_tags = [_CELL if is_whole else Element("cell") for _ in cells]
        y_align = 0.5 if is_whole and not style.is_in_book else 0
        slices = []
        for start in range(0, line_count, step):
            frames = [stack(lines[start : start + step]) for lines in cell_lines]
            if grid.has_cells:
                frames = list(map(tagged, frames, cell_tags))
            text_height, is_last = max([frame.height for frame in frames]), start + step >= line_count
            top = 0 if start else style.padding
            height = top + text_height + (style.padding if is_last else 0)
            children = [
                Placed(x, top + (text_height - frame.height) * y_align, frame)
                for x, frame in zip(grid.lefts, frames, strict=True)
            ]
            drawn = shapes.filled(styles.fill("cell"), Rectangle(0, 0, grid.width, height)) if is_tinted else []
            drawn += self._vertical_rules(grid, height)
            if is_last and is_ruled:
                y = height - 0.2 if style.is_in_book else height  # or the next row's stripe would hide half of it
                drawn.append(shapes.rule(0, y, grid.width, cell_role.rule_weight, styles.rule_colour("cell")))
            row = tagged(Frame(grid.width, height, children, drawn), None if is_empty else row_tag)
            slices.append(self.typesetter.traced(row, cells[0].place))
        return slices

    def _vertical_rules(self, grid: TableGrid, height: float) -> list[Shape]:
        """Returns the lines between the columns and the runs of a book's table, and the sides of its border."""
        if not self.style.is_in_book:
            return []
        styles, gap, rules = self.typesetter.styles, self.style.column_gap, list[Shape]()
        cell, table = styles["cell"], styles["table"]
        for x, column in zip(grid.lefts[1:], grid.columns[1:], strict=True):
            if column.stands_apart:
                rules.append(shapes.vertical_rule(x - gap, 0, height, 0.6, styles.rule_colour("cell")))
            elif cell.rule in ("beside", "both"):
                rules.append(shapes.vertical_rule(x - gap / 2, 0, height, cell.rule_weight, styles.rule_colour("cell")))
        if table.frame in ("box", "double") and table.rule_weight:
            sides = (table.rule_weight / 2, grid.width - table.rule_weight / 2)
            rules += [shapes.vertical_rule(x, 0, height, table.rule_weight, styles.rule_colour("table")) for x in sides]
        return rules

    def _cell_lines(self, cell: Cell, column: Column, width: float, row_label: Inline, has_cells: bool) -> list[Frame]:
        """Returns the lines of a cell. Tick boxes, or the note of a big number, share its line if there is room."""
        text, note, boxes = cell.text, cell.note, cell.boxes
        typesetter, style, size, align = self.typesetter, self.cell_styles[column.style], self.style.size, column.align
        label = column.field_label(row_label, note) if self.style.is_fillable else None
        is_field = label is not None and column.is_value
        if column.pips:
            description = describe_pips(typesetter, cell, column) if has_cells else None
            pips = self._pips(cell.filled_pips, column.pips, size * PIP_SIZE, label, description)
            return [_aligned_in_cell(pips, width, align, style.leading)]
        suffix = self._tick_boxes(boxes, size * _TICK_SIZE, width, label) if boxes else None
        if suffix and not (text or is_field):
            return [_aligned_in_cell(suffix, width, align, max(style.leading, suffix.height + 3))]
        if note and column.style == "big" and not suffix:
            suffix, note = typesetter.line(note, self.note_style), ""
        text_room = width
        if suffix and (text_width := typesetter.width(text, style)) + _SUFFIX_GAP + suffix.width <= width:
            text_room = width - _SUFFIX_GAP - suffix.width + EPSILON
            if column.style == "big" and text:
                text_room = min(text_room, text_width + (EPSILON if label is None else 8))  # a field needs room to type
        if column.style == "big":
            lines = [typesetter.shrink_to_fit(text, style, text_room, align)]
        else:
            lines = typesetter.lines(text, style, text_room, align) or [Frame(text_room, style.leading)]
        if is_field:
            lines = [as_text_field(stack(lines), label or "", text, style, align)]
        if column.is_blank and not text:
            height = max(lines[0].height, size * 1.5)
            rule = shapes.rule(0, height - 0.5, text_room, 0.5, BLACK)
            lines = [Frame(text_room, height, [Placed(0, height - lines[0].height, lines[0])], [rule])]
        if suffix and text_room < width:
            lines = [_aligned_in_cell(beside([lines[0], suffix], _SUFFIX_GAP, 0.5 if boxes else 0.75), width, align, 0)]
        elif suffix and boxes:
            lines.append(_aligned_in_cell(suffix, width, align, suffix.height + 3))
        elif suffix:
            note = cell.note
        return lines + typesetter.lines(note, self.note_style, width, align) if note else lines


def _aligned_in_cell(frame: Frame, width: float, align: str, min_height: float) -> Frame:
    return aligned(frame, width, max(min_height, frame.height), x_align=ALIGNMENTS[align])


def describe_pips(typesetter: Typesetter, cell: Cell, column: Column) -> str:
    """Returns what a screen reader says for a cell's pips, such as `2 of 5`."""
    return f"{min(cell.filled_pips, column.pips)} {typesetter.conventions.words['of']} {column.pips}"
