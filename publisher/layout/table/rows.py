"""Draws a table's rows, once its columns have their widths."""

from functools import lru_cache

from msgspec import structs

from publisher.document.tables import Cell, Column, column_of_merged_cell, name_of_row
from publisher.errors import Fault
from publisher.layout import shapes, ticks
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
from publisher.layout.table.grid import TableGrid, rules_beside, rules_under
from publisher.layout.table.merged_rows import Rows, SetCell, arrange, cell_tag
from publisher.layout.table.style import PIP_SIZE, TableStyle
from publisher.layout.text_line import ALIGNMENTS
from publisher.richtext.tree import Inline

_TICK_SIZE = 0.85  # ems
_SUFFIX_GAP = 4  # between a cell's text and the boxes or the note that follow it
_MAX_ROW_LINES = 12  # a taller row is cut into slices, so that it can run on to the next page
_HAIRLINE = 0.3  # between rows that share a stripe
_RULE_LIFT = 0.2  # or the next row's stripe would hide half of a rule
_ROW, _CELL = Tag("row"), Tag("cell")


class RowSetter:
    def __init__(self, typesetter: Typesetter, style: TableStyle) -> None:
        self.typesetter, self.style = typesetter, style
        self.cell_styles = style.cell_styles(typesetter.styles)
        self.note_style = self.cell_styles["small"]
        cell_role = typesetter.styles["cell"]
        self._rule_weight = cell_role.rule_weight if not style.is_in_book or cell_role.rule in ("under", "both") else 0
        self._tick_boxes = lru_cache(256)(ticks.tick_boxes)
        self._pips = lru_cache(256)(ticks.pips)

    def row(self, grid: TableGrid, cells: tuple[Cell, ...], is_tinted: bool) -> list[Frame]:
        """Returns a row as one frame, or a very tall row as slices of two lines."""
        style, label = self.style, name_of_row(cells, grid.label)
        cell_lines = self._lines_by_column(grid, cells, label)
        line_count = max(map(len, cell_lines.values()), default=1)
        is_whole = line_count <= _MAX_ROW_LINES
        step = line_count if is_whole else 2
        row_tag = _ROW if grid.has_cells else PARAGRAPH
        if not is_whole:
            row_tag = Element(row_tag.role)
        is_empty = not (label or grid.has_cells or style.is_fillable or any(cell.note for cell in cells))
        cell_tags = [_tag_of(cells[index], is_whole) for index in cell_lines] if grid.has_cells else []
        y_align = 0.5 if is_whole and not style.is_in_book else 0
        slices = []
        for start in range(0, line_count, step):
            frames = [stack(lines[start : start + step]) for lines in cell_lines.values()]
            if grid.has_cells:
                frames = list(map(tagged, frames, cell_tags))
            text_height, is_last = max([frame.height for frame in frames], default=0), start + step >= line_count
            top = 0 if start else style.padding
            height = top + text_height + (style.padding if is_last else 0)
            children = [
                Placed(grid.lefts[index], top + (text_height - frame.height) * y_align, frame)
                for index, frame in zip(cell_lines, frames, strict=True)
            ]
            drawn = self._stripe(grid, height, is_tinted) + self._rules(grid, cells, height, is_last)
            row = tagged(Frame(grid.width, height, children, drawn), None if is_empty else row_tag)
            slices.append(self.typesetter.traced(row, cells[0].place))
        return slices

    def joined(self, grid: TableGrid, rows: Rows, is_tinted: bool) -> Frame:
        """Returns rows that merged cells join as one frame, on one stripe."""
        cells = [
            SetCell(number, index, row[index].row_span, tagged(stack(lines), cell_tag("cell", row[index])))
            for number, row in enumerate(rows)
            for index, lines in self._lines_by_column(grid, row, grid.label).items()
        ]
        frames: list[Frame] = []
        for row, frame in zip(rows, arrange(grid, cells, self.style.padding, y_align=0), strict=True):
            rules = self._rules(grid, row, frame.height, is_last=True)
            if not self._rule_weight and len(frames) < len(rows) - 1:
                rules += rules_under(self.typesetter.styles, grid, row, frame.height, _HAIRLINE)
            frames.append(self.typesetter.traced(structs.replace(frame, shapes=rules, tag=_ROW), row[0].place))
        whole = stack(frames)
        return structs.replace(whole, shapes=self._stripe(grid, whole.height, is_tinted))

    def _stripe(self, grid: TableGrid, height: float, is_tinted: bool) -> list[Shape]:
        fill = self.typesetter.styles.fill("cell") if is_tinted else None
        return shapes.filled(fill, Rectangle(0, 0, grid.width, height))

    def _rules(self, grid: TableGrid, cells: tuple[Cell, ...], height: float, is_last: bool) -> list[Shape]:
        """Returns the rules of a row, or of a slice of one. Only its last slice has one under it."""
        styles, is_in_book = self.typesetter.styles, self.style.is_in_book
        rules = rules_beside(styles, grid, cells, height) if is_in_book else []
        if is_last and self._rule_weight:
            rules += rules_under(styles, grid, cells, height - _RULE_LIFT if is_in_book else height, self._rule_weight)
        return rules

    def _lines_by_column(self, grid: TableGrid, cells: tuple[Cell, ...], label: Inline) -> dict[int, list[Frame]]:
        """Returns the lines of each cell of a row that no other cell covers."""
        lines = {}
        for index, (cell, column) in enumerate(zip(cells, grid.columns, strict=True)):
            if cell.is_covered:
                continue
            if cell.column_span > 1:
                column = column_of_merged_cell(grid.columns, index, cell)
            try:  # as `errors_at` would, which is too slow for every cell
                lines[index] = self._cell_lines(cell, column, grid.text_width(index, cell), label, grid.has_cells)
            except Fault as fault:
                raise fault.at(cell.place) from None
        return lines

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


def _tag_of(cell: Cell, is_whole: bool) -> Tag:
    """Returns a cell's tag, which all its slices share if it is not whole."""
    if is_whole and cell.column_span == cell.row_span == 1:
        return _CELL
    return cell_tag("cell", cell, Tag if is_whole else Element)


def _aligned_in_cell(frame: Frame, width: float, align: str, min_height: float) -> Frame:
    return aligned(frame, width, max(min_height, frame.height), x_align=ALIGNMENTS[align])


def describe_pips(typesetter: Typesetter, cell: Cell, column: Column) -> str:
    """Returns what a screen reader says for a cell's pips, such as `2 of 5`."""
    return f"{min(cell.filled_pips, column.pips)} {typesetter.conventions.words['of']} {column.pips}"
