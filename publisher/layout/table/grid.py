"""Defines where a table's columns stand, and draws the rules between its cells."""

from collections.abc import Sequence
from typing import NamedTuple

from publisher.document.tables import Cell, Column
from publisher.layout import shapes
from publisher.layout.frame import Shape
from publisher.layout.styles import Styles
from publisher.richtext.tree import Inline

_RUN_RULE_WEIGHT, _MAX_RUN_RULE_WEIGHT = 0.8, 3.0
_RUN_RULE_SCALE = 5  # of the rules between other columns, where there are any


class TableGrid(NamedTuple):
    """Where a table's columns stand."""

    columns: tuple[Column, ...]
    widths: tuple[float, ...]
    lefts: tuple[float, ...]
    width: float
    has_cells: bool  # for a screen reader, which otherwise reads each row as a sentence
    label: Inline  # for the fields of an empty row

    def text_width(self, index: int, cell: Cell) -> float:
        """Returns the room for the text of a cell in this column, which includes any columns that it spans."""
        last = index + cell.column_span - 1
        return self.widths[index] if last == index else self.lefts[last] + self.widths[last] - self.lefts[index]

    def edge(self, index: int) -> float:
        """Returns where the rule before a column stands. After the last column comes the table's side."""
        if index in (0, len(self.columns)):
            return self.width if index else 0
        return (self.lefts[index - 1] + self.widths[index - 1] + self.lefts[index]) / 2


def rules_beside(styles: Styles, grid: TableGrid, cells: Sequence[Cell], height: float) -> list[Shape]:
    """Returns the lines between a row's cells and between its runs, and the sides of the table's border."""
    cell_role, table_role, rules = styles["cell"], styles["table"], []
    usual_weight = cell_role.rule_weight if cell_role.rule in ("beside", "both") else 0
    usual_rule = usual_weight, styles.rule_colour("cell")
    run_weight = min(max(_RUN_RULE_WEIGHT, _RUN_RULE_SCALE * usual_weight), _MAX_RUN_RULE_WEIGHT)
    run_rule = run_weight, styles.rule_colour("table")
    for index, (before, column) in enumerate(zip(cells, grid.columns[1:], strict=False), 1):
        weight, colour = run_rule if column.stands_apart else usual_rule
        if weight and before.column_span == 1:
            rules.append(shapes.vertical_rule(grid.edge(index), 0, height, weight, colour))
    if table_role.frame in ("box", "double") and (weight := table_role.rule_weight):
        sides = (weight / 2, grid.width - weight / 2)
        rules += [shapes.vertical_rule(x, 0, height, weight, styles.rule_colour("table")) for x in sides]
    return rules


def rules_under(styles: Styles, grid: TableGrid, cells: Sequence[Cell], y: float, weight: float) -> list[Shape]:
    """Returns the line under a row, with a gap under each cell that goes on into the next."""
    rules, left, colour = [], 0.0, styles.rule_colour("cell")
    for index, cell in enumerate(cells):
        if cell.row_span > 1:
            rules += [shapes.rule(left, y, grid.edge(index) - left, weight, colour)] if grid.edge(index) > left else []
            left = grid.edge(index + 1)
    return [*rules, shapes.rule(left, y, grid.width - left, weight, colour)] if left < grid.width else rules
