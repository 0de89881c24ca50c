"""Which of a sheet's or a card's panels stand side by side, and which can take up spare room."""

from msgspec import structs

from publisher.document.sheet import Lines, Masthead, Panel, Slots, StatBoxes

Row = list[list[Panel]]  # side by side; within each, one below another


def rows_of(panels: tuple[Panel, ...]) -> list[Row]:
    rows: list[Row] = []
    used = 100.0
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


def lines_that_fill(row: Row) -> Lines | None:
    body = row[0][0].body
    return body if type(body) is Lines and body.fills and len(row) == len(row[0]) == 1 else None


def ends_in_notes(column: list[Panel]) -> bool:
    body = column[-1].body
    return type(body) is Lines and body.fills


def can_grow(column: list[Panel]) -> bool:
    return len(column) == 1 and type(column[0].body) in (Slots, StatBoxes)


def without_portrait(row: Row) -> Row:
    """The same row, if it has none."""
    if not any(type(panel.body) is Masthead and panel.body.has_portrait for column in row for panel in column):
        return row

    def bare(panel: Panel) -> Panel:
        body = panel.body
        return (
            structs.replace(panel, body=structs.replace(body, has_portrait=False)) if type(body) is Masthead else panel
        )

    return [list(map(bare, column)) for column in row]
