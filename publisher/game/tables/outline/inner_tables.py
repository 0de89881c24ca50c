"""Finishes a table of files or sections, whose cells stand for the lists and tables that are within each row."""

from publisher.formula.game_table import GameTable
from publisher.formula.values import Row, ValueList
from publisher.game.tables.column_heads import short_title_of
from publisher.game.tables.game_tables import GameTables
from publisher.game.tables.outline.section_rows import ROLL_TABLES
from publisher.ids import slug
from publisher.locale.conventions import Conventions


def fill_in_inner_tables(table: GameTable, tables: GameTables, conventions: Conventions) -> list[Row]:
    """Gives each row its `roll_tables`, and the rows of its lists. Returns the rows whose lists have a `roll(…)`.

    A list's rows belong to their row, as a kit does, so they are rolled with it. A table with odds stays a table.
    """
    table.columns = {column: place for column, place in table.columns.items() if column != ROLL_TABLES}
    rollable = []
    for row in table:
        row[ROLL_TABLES] = _roll_tables([tables[str(name)] for name in row[ROLL_TABLES]], conventions)
        for column, cell in row.items():
            if isinstance(cell, GameTable) and _is_a_plain_list(cell):
                row[column] = ValueList(cell)
                if cell.rollable_ids:
                    table.rollable_ids.add(row["id"])
                    rollable.append(row)
    return rollable


def _is_a_plain_list(table: GameTable) -> bool:
    has_doubtful_odds = table.faults or (table.roll_info and table.roll_info.refusal)
    return not (table.die or table.weights or table.ranges or has_doubtful_odds)


def _roll_tables(tables: list[GameTable], conventions: Conventions) -> ValueList:
    """Returns a row for each table, with its title as its `name` and the table itself as its `rows`."""
    rows: dict[str, Row] = {}
    for position, table in enumerate(tables, 1):
        title = short_title_of(table.roll_info.title, conventions) if table.roll_info else table.name
        row_id = f"{slug(title)}_{position}" if slug(title) in rows else slug(title)
        rows[row_id] = Row.of({"id": row_id, "name": title, "text": "", "rows": table}, "", table.place)
    return ValueList(rows.values())
