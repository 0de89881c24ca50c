"""Tells a title that is typed in a table's first row from the heads of its columns."""

from publisher.errors import Fault, quote
from publisher.game.tables.column_heads import read_head
from publisher.game.tables.grid import CellGrid, GridCell
from publisher.game.tables.parsed_table import ParsedTable, TableHints
from publisher.game.tables.roll_ranges import is_roll
from publisher.game.tables.shapes import has_usual_heads
from publisher.locale.conventions import Conventions


def title_in(rows: list[list[GridCell]], conventions: Conventions) -> str:
    """Returns the only text of the first row if the second row plainly holds the heads, or else an empty text."""
    if len(rows) < 3 or not (title := _only_text(rows[0])) or _only_text(rows[1]):
        return ""
    heads, *body = rows[1:]
    if is_roll(heads[0].text):
        return ""
    is_sideways = read_head(heads[0].text, conventions).kind in ("die", "roll") and is_roll(heads[1].text)
    has_odds = any(
        head.text and read_head(head.text, conventions).kind == "odds" and cell.text[:1].isdigit()
        for head, cell in zip(heads, body[0], strict=True)
    )
    return title if is_sideways or has_odds or has_usual_heads(heads, body, conventions) else ""


def with_title_checked(table: ParsedTable, typed: CellGrid, hints: TableHints) -> ParsedTable:
    """Returns the table with a caution if its only head may be a title, and its first result the real heads."""
    is_settled = table.has_rolls or table.refusal or hints.heads is not None or len(typed.rows) < 2
    stands_as_a_title = typed.heads[0].row == 0 and (typed.heads[0].text or typed.width > 2)
    if is_settled or not stands_as_a_title or not (title := _only_text(typed.heads)):
        return table
    first_row = typed.rows[0]
    if any(cell.text[:1].isdigit() for cell in first_row) or not all(cell.text for cell in first_row[1:]):
        return table
    message = f"takes {quote(first_row[1].text)} for part of a result, though {quote(title)} may be a title over heads."
    cure = "If it is a title, move it out of the table. " + hints.cure("If not, give each column a head", "heads=yes")
    return table._replace(caution=Fault(message, cure))


def _only_text(row: list[GridCell]) -> str:
    """Returns the text of a row in which one of several cells is filled, or else an empty text."""
    texts = [cell.text for cell in row if cell.text]
    return texts[0] if len(texts) == 1 < len(row) else ""
