"""Draws a table's head, which may have several rows and cells that span them."""

from msgspec import structs

from publisher.document.tables import Cell
from publisher.layout import shapes
from publisher.layout.errors import errors_at
from publisher.layout.frame import Frame, Rectangle, Shape, Tag, stack, tagged
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import Styles
from publisher.layout.table.grid import TableGrid, rules_beside, rules_under
from publisher.layout.table.merged_rows import Rows, SetCell, arrange, cell_tag
from publisher.layout.table.style import TableStyle

_ROW = Tag("row")
_SPANNER_WEIGHT = 0.4


def set_head(typesetter: Typesetter, style: TableStyle, grid: TableGrid, rows: Rows) -> Frame:
    """Returns a frame whose children are the head's rows. A head that spans several columns is centred over them."""
    styles, cells = typesetter.styles, []
    text_style = style.head_style(styles)
    for number, row in enumerate(rows):
        for index, cell in enumerate(row):
            if not cell.is_covered:
                align = "centre" if cell.column_span > 1 else grid.columns[index].align
                with errors_at(cell):
                    text = typesetter.shrink_to_fit(cell.text, text_style, grid.text_width(index, cell), align)
                cells.append(SetCell(number, index, cell.row_span, tagged(text, cell_tag("head cell", cell))))
    frames: list[Frame] = []
    for row, frame in zip(rows, arrange(grid, cells, style.head_padding(styles), y_align=1), strict=True):
        rules = rules_beside(styles, grid, row, frame.height) if style.is_in_book else []
        if len(frames) < len(rows) - 1:
            rules += _rules_under_upper_row(styles, grid, row, frame.height)
        frames.append(structs.replace(frame, shapes=rules, tag=_ROW))
    whole = stack([Frame(0, 0), *frames])
    drawn = shapes.filled(styles.fill("table_head"), Rectangle(0, 0, grid.width, whole.height))
    if weight := styles["table_head"].rule_weight:
        drawn.append(shapes.rule(0, whole.height - weight / 2, grid.width, weight, styles.rule_colour("table_head")))
    return Frame(grid.width, whole.height, whole.children[1:], drawn)


def _rules_under_upper_row(styles: Styles, grid: TableGrid, row: tuple[Cell, ...], y: float) -> list[Shape]:
    """Returns the lines of a grid; or without one, a line under each head that shows which columns it spans."""
    if styles["cell"].rule == "both":
        return rules_under(styles, grid, row, y, styles["cell"].rule_weight)
    colour = styles.colour(styles["table_head"].colour)
    return [
        shapes.rule(grid.lefts[index], y, grid.text_width(index, cell), _SPANNER_WEIGHT, colour)
        for index, cell in enumerate(row)
        if cell.column_span > 1 and cell.row_span == 1 and cell.text
    ]
