"""Recognises rolls that a spreadsheet has turned into dates, as it turns `1-3` into `03-Jan`."""

import re

from publisher.errors import Fault, quote
from publisher.game.tables.column_heads import read_head
from publisher.game.tables.grid import CellGrid
from publisher.game.tables.parsed_table import ParsedTable
from publisher.game.tables.roll_ranges import is_roll
from publisher.locale.conventions import Conventions

_MONTH = r"[^\W\d]{3,5}\.?"
_DATE = re.compile(
    rf"\d\d?[-/]{_MONTH}(?:[-/]\d+)?|\d\d\. ?{_MONTH}|{_MONTH}[-/]\d\d?|\d\d?月\d\d?日|\d\d\.\d\d\."
    r"|\d{1,4}([-/.])\d\d?\1\d{1,4}(?:[ T][\d:]+)?"
)
_LOOSE_DATE = re.compile(rf"\d\d?\.? {_MONTH}|{_MONTH} \d\d?")
_SERIAL_NUMBER = re.compile(r"4\d{4}")  # as a spreadsheet counts the days of this century
_DATE_HEAD = re.compile(r"(?i)dat[aeouy]|day|when|born|fecha")
_CURE = "A spreadsheet turns a range such as 1-3 into a date. Format that column as text, and type the ranges again."


def _is_a_date(text: str, is_among_rolls: bool) -> bool:
    """Tells whether a cell looks like a date. Under a head that says there are rolls, looser forms count too."""
    if is_among_rolls and _SERIAL_NUMBER.fullmatch(text):
        return True
    return bool(_DATE.fullmatch(text) or (is_among_rolls and _LOOSE_DATE.fullmatch(text))) and not is_roll(text)


def refuse_dates(grid: CellGrid, conventions: Conventions) -> ParsedTable | None:
    """Returns the table with a refusal or a mistake if a column of its rolls holds dates, or else None."""
    for column, head in enumerate(grid.heads if grid.width > 1 else ()):
        texts = grid.texts(column)
        if all(text.isdecimal() and len(text) < 5 for text in texts) or not re.search(r"\d", texts[0]):
            continue
        kind = read_head(head.text, conventions).kind
        is_headed = kind not in ("other", "odds") and bool(head.text)
        if _DATE_HEAD.search(head.text) and not is_headed:
            continue
        dates = []
        for cell in (row[column] for row in grid.rows if not row[column].is_blank):
            if _is_a_date(cell.text, is_among_rolls=kind in ("die", "roll")):
                dates.append(cell)
            elif not is_roll(cell.text):
                break
        else:
            if dates and is_headed:
                fault = Fault(f"{quote(dates[0].text)} is a date, where a roll is needed.", _CURE)
                return ParsedTable(grid, mistakes=((dates[0], fault),))
            is_mixed = len(dates) < len(texts)
            if dates and (is_mixed or not column):
                fault = Fault(f"has the date {quote(dates[0].text)}, where there may have been a roll.", _CURE)
                return ParsedTable(grid, refusal=fault, may_be_picked_from=not is_mixed)
    return None
