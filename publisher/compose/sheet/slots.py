"""A sheet's tables, and its grids of slots."""

from msgspec import structs

from publisher import limits
from publisher.compose.evaluator import Evaluator
from publisher.compose.tables import filled_table
from publisher.document.sheet import Slots
from publisher.document.tables import Cell, Table
from publisher.errors import Fault
from publisher.game import model


def table_of(panel: model.TablePanel, fill: Evaluator, with_spare_rows: bool) -> Table | Slots | None:
    table = filled_table(panel.table, fill, with_spare_rows)
    if panel.slots and table.columns and (panel.table.takes or panel.capacity):
        return _counted(panel, table, fill)
    if not table.rows:
        return None
    return Slots(table.place, table, panel.slots) if panel.slots else table


def _counted(panel: model.TablePanel, table: Table, fill: Evaluator) -> Slots | None:
    """With just as many empty slots as are free."""
    grid = panel.table
    takes = tuple([own.count(grid.takes, 1) if grid.takes else 1 for own in fill.for_each(grid.for_each)])
    carried, spare = table.rows[: len(takes)], table.rows[len(takes) :]
    usual = grid.rows if takes else max(grid.rows, len(spare))  # where the capacity is not given, or cannot be known
    capacity = fill.count(panel.capacity, usual) if panel.capacity else usual
    if sum(takes) > limits.TICK_BOXES:
        raise Fault(f"This needs more than {limits.TICK_BOXES} slots.", "List it as a table.").at(grid.place)
    free, empty = capacity - sum(takes), spare[0] if spare else (Cell(grid.place),) * len(table.columns)
    rows = carried + (empty,) * free
    over = max(-free, 0) if panel.capacity and fill.scope.knows(panel.capacity.names) else 0
    table = structs.replace(table, rows=rows)
    return Slots(table.place, table, panel.slots, takes + (1,) * free, over) if rows else None
