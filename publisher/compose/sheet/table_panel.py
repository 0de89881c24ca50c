"""Composes a sheet's table panel, either as a table or as a grid of inventory slots."""

from msgspec import structs

from publisher import limits
from publisher.compose.evaluator import Evaluator
from publisher.compose.sheet.context import SheetContext
from publisher.compose.tables import filled_table
from publisher.document.sheet import Slots
from publisher.document.tables import Cell, Table
from publisher.errors import Fault
from publisher.game import model


def compose_table_panel(panel: model.TablePanel, evaluator: Evaluator, context: SheetContext) -> Table | Slots | None:
    table = filled_table(panel.table, evaluator, with_spare_rows=context.is_blank or not context.is_compact)
    body: Table | Slots
    if panel.slots and table.columns and (panel.table.takes or panel.capacity):
        body = _counted_slots(panel, table, evaluator)
    else:
        body = Slots(table.place, table, panel.slots) if panel.slots else table
    if not (body.table if isinstance(body, Slots) else body).rows:
        return None
    sources = context.field_sources
    if sources and (panel.slots or panel.table.rows) and sources.open_lists_of(panel.table.for_each.items):
        body = _with_an_empty_row(body)
    if context.recorder:
        context.recorder.record_table(panel.table, body, evaluator)
    return body


def _counted_slots(panel: model.TablePanel, table: Table, evaluator: Evaluator) -> Slots:
    """Returns a grid in which an item may fill several slots, with just as many empty slots as are free."""
    definition = panel.table
    item_evaluators = evaluator.for_each(definition.for_each)
    takes = tuple([item.count(definition.takes, 1) if definition.takes else 1 for item in item_evaluators])
    carried, spare_rows = table.rows[: len(takes)], table.rows[len(takes) :]
    default_capacity = definition.rows if takes else max(definition.rows, len(spare_rows))
    capacity = evaluator.count(panel.capacity, default_capacity) if panel.capacity else default_capacity
    if sum(takes) > limits.TICK_BOXES:
        raise Fault(f"This needs more than {limits.TICK_BOXES} slots.", "List it as a table.").at(definition.place)
    free = capacity - sum(takes)
    empty_row = spare_rows[0] if spare_rows else _empty_row(table)
    return Slots(
        table.place,
        structs.replace(table, rows=carried + (empty_row,) * free),
        across=panel.slots,
        takes=takes + (1,) * free,
        over=max(-free, 0) if panel.capacity and evaluator.scope.knows(panel.capacity.names) else 0,
    )


def _with_an_empty_row(body: Table | Slots) -> Table | Slots:
    """Adds an empty row if there is none, since on a screen a player cannot write a find in the margin."""
    table = body.table if isinstance(body, Slots) else body
    if not any(cell.text for cell in table.rows[-1]):
        return body
    table = structs.replace(table, rows=(*table.rows, _empty_row(table)))
    if isinstance(body, Table):
        return table
    return structs.replace(body, table=table, takes=(*body.takes, 0) if body.takes else ())  # it adds no capacity


def _empty_row(table: Table) -> tuple[Cell, ...]:
    return (Cell(table.place),) * len(table.columns)
