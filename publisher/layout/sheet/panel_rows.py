"""Groups the panels of a sheet or a card into rows that stand side by side, and finds those that take spare room."""

from msgspec import structs

from publisher.document.sheet import Lines, Masthead, Panel, Slots, StatBoxes

PanelColumn = list[Panel]  # one below another
PanelRow = list[PanelColumn]  # side by side


def group_into_rows(panels: tuple[Panel, ...]) -> list[PanelRow]:
    rows: list[PanelRow] = []
    used = 100.0  # per cent of the last row's width
    for panel in panels:
        if panel.is_below and rows and rows[-1][-1][0].width < 100:
            rows[-1][-1].append(panel)
        elif used + panel.width <= 100.5:
            rows[-1].append([panel])
            used += panel.width
        else:
            rows.append([[panel]])
            used = panel.width
    return rows


def column_widths(row: PanelRow, width: float, gap: float) -> list[float]:
    """Shares a width among a row's columns, in the proportions that their first panels state."""
    unit = (width - gap * (len(row) - 1)) / sum([column[0].width for column in row])
    return [unit * column[0].width for column in row]


def filling_lines(row: PanelRow) -> Lines | None:
    """Returns the row's ruled lines, if it is nothing but lines that take whatever room is left."""
    body = row[0][0].body
    return body if type(body) is Lines and body.fills and len(row) == len(row[0]) == 1 else None


def ends_in_filling_lines(column: PanelColumn) -> bool:
    body = column[-1].body
    return type(body) is Lines and body.fills


def can_grow(column: PanelColumn) -> bool:
    """Returns whether a column is one panel that can be made taller, to end level with its neighbours."""
    return len(column) == 1 and type(column[0].body) in (Slots, StatBoxes)


def with_line_count(panel: Panel, count: int) -> Panel:
    """Returns a panel of ruled lines with another number of them."""
    assert isinstance(panel.body, Lines)
    return structs.replace(panel, body=structs.replace(panel.body, count=count))


def without_portrait(row: PanelRow) -> PanelRow:
    """Returns the row without its masthead's portrait, or the very same row if it has none."""
    if not any(type(panel.body) is Masthead and panel.body.has_portrait for column in row for panel in column):
        return row
    return [list(map(_without_portrait, column)) for column in row]


def _without_portrait(panel: Panel) -> Panel:
    if type(panel.body) is not Masthead:
        return panel
    return structs.replace(panel, body=structs.replace(panel.body, has_portrait=False))
