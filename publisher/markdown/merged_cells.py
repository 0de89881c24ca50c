"""Reads the marks that merge a pipe table's cells, and fills in the places that any table's merged cells cover."""

import re
from collections.abc import Sequence

from publisher.markdown.blocks import Block
from publisher.markdown.events import TypedCell

MOST_HEAD_ROWS = 3
JOINS_LEFT = "<<"
_BARE_CARETS = ("^", "^^")
# Homebrewery adds what stands before a caret to the cell above. In a row, a space must part them, since `d6^` is text.
_CARET_IN_A_ROW = re.compile(r"\^\^?|(.*) \^")
_CARET_IN_A_HEAD = re.compile(r"\^{0,2}|([^^]*)\^")


def has_caret(texts: Sequence[str]) -> bool:
    return any(text.endswith("^") and _CARET_IN_A_ROW.fullmatch(text) for text in texts)


def merged(rows: Sequence[Sequence[str]], are_heads: bool) -> list[list[TypedCell]]:
    """Returns the cells that start in each row. A mark that would not make a rectangle is left as text."""
    caret, kept_rows = _CARET_IN_A_HEAD if are_heads else _CARET_IN_A_ROW, []
    above: dict[int, TypedCell] = {}  # by the column that each starts in
    for texts in rows:
        kept, current = [], {}
        for cell in _merged_across(texts, above):
            upper = above.get(cell.column)
            if upper and upper.column_span == cell.column_span and (mark := caret.fullmatch(cell.text)):
                upper.text = ("<br>" if are_heads else " ").join(filter(None, [upper.text, (mark[1] or "").strip()]))
                upper.row_span += 1
                current[cell.column] = upper
            else:
                kept.append(cell)
                current[cell.column] = cell
        kept_rows.append(kept)
        above = current
    return kept_rows


def _merged_across(texts: Sequence[str], above: dict[int, TypedCell]) -> list[TypedCell]:
    cells: list[TypedCell] = []
    for column, text in enumerate(texts):
        is_under_same_cell = text in _BARE_CARETS and cells and cells[-1].text in _BARE_CARETS and column not in above
        if cells and (text == JOINS_LEFT or is_under_same_cell):
            cells[-1].column_span += 1
        else:
            cells.append(TypedCell(text, column))
    return cells


def fill_covered_places(rows: list[Block]) -> None:
    """Puts an empty cell in each place that another spans. A span stops at the last row, or at another's place."""
    if all(cell.column_span == cell.row_span == 1 for row in rows for cell in row.children):
        return
    places: list[dict[int, Block]] = [{} for _ in rows]  # each row's cells, by column
    for number, row in enumerate(rows):
        column, taken = 0, places[number]
        for cell in row.children:
            while column in taken:
                column += 1
            cell.column_span = next((n for n in range(cell.column_span) if column + n in taken), cell.column_span)
            cell.row_span = min(cell.row_span, len(rows) - number)
            for down in range(cell.row_span):
                for across in range(cell.column_span):
                    covered = Block("cell", rows[number + down].line, covered_from=(down, across))
                    places[number + down][column + across] = covered if down or across else cell
        row.children = [taken.get(index) or Block("cell", row.line) for index in range(max(taken, default=-1) + 1)]


def origin_of(rows: Sequence[Block], row: int, column: int) -> Block:
    """Returns the cell that holds the words for a place in a table, which is another cell if that one covers it."""
    up, back = rows[row].children[column].covered_from or (0, 0)
    return rows[row - up].children[column - back]
