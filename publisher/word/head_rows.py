"""Decides which rows of a Word table hold its heads."""

import re

from publisher.markdown.merged_cells import MOST_HEAD_ROWS
from publisher.word.content import DocumentElement, formats_in
from publisher.word.reader import Line

_ROLL = re.compile(r"\d+(?: ?[-–—] ?\d+|\+|\.)?")


def count_head_rows(rows: list[DocumentElement], lines: list[Line]) -> int:
    """Counts the rows of heads. Few authors mark any, so the first row is one unless it starts with a roll."""
    if marked := next((number for number, row in enumerate(rows) if not row.is_header), 0):
        return marked
    if len(rows) < 2 or not rows[0].children:
        return 0
    first, *others = rows[0].children
    words = " ".join(lines[form.line].words for form in formats_in(first))
    if _ROLL.fullmatch(words) or any(form.item and form.item.list_id for form in formats_in(first)):
        return 0
    if not others and first.colspan > 1:  # a title across the table
        return 1 + min(count_head_rows(rows[1:][:MOST_HEAD_ROWS], lines), MOST_HEAD_ROWS - 1)
    depth: int = max(cell.rowspan for cell in rows[0].children)
    return depth if depth < len(rows) else 1
