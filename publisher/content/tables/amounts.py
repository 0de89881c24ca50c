"""A spreadsheet's numbers, whatever marks it has put in and round them."""

import re
from collections import Counter

from publisher.content.nodes import Scalar, scalar
from publisher.content.tables.nodes import Amount
from publisher.errors import Fault, quote
from publisher.language.conventions import Conventions
from publisher.language.looking_up import BLANKS

_NUMBERS = {
    mark: re.compile(rf"([-+−]?)([1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+|\d+)(?:\{mark}(\d+))?")
    for mark, groups in ((".", ",'’"), (",", ". \xa0\u202f"))
}
_CURRENCY = re.compile(r"^[$£€¥]\s*|\s*[$£€¥]$")
_LONGEST = 12  # characters of a number


def read_amounts(rows: list[list[Scalar]], has_rolls: bool, delimiter: str, conventions: Conventions) -> None:
    """Respells each number as the game's language writes it, by the decimal mark that the file's other numbers show.

    In a column of numbers, a price is one too, and a dash is 0. Both still print as such.
    """
    columns = range(1 if has_rolls else 0, len(rows[0]) if rows else 0)
    readings = [(row, at, _marks(row[at])) for row in rows for at in columns]
    shown = Counter(mark for _, _, marks in readings if len(marks) == 1 for mark in marks)
    likely = max(shown, key=shown.__getitem__, default="")
    if not likely and (delimiter != ";" or conventions.decimal_mark == ","):  # semicolons hint at decimal commas
        likely = conventions.decimal_mark
    with_words = {at for row, at, marks in readings if not marks and row[at] not in BLANKS}
    of_numbers = {at for _, at, marks in readings if marks} - with_words
    for row, at, marks in readings:
        cell = row[at]
        if not marks:
            row[at] = Amount.of(scalar("–", cell.place), 0) if cell and at in of_numbers else cell
            continue
        figures = _CURRENCY.sub("", cell)
        if figures != cell and at in of_numbers and len(figures) <= _LONGEST:
            number = _spelt(cell, figures, marks, likely, ".").replace("−", "-")
            row[at] = Amount.of(cell, float(number) if float(number) % 1 else int(float(number)))
        elif figures == cell and re.search(r"\d\D\d", cell):
            row[at] = scalar(_spelt(cell, figures, marks, likely, conventions.decimal_mark), cell.place)


def _marks(cell: str) -> list[str]:
    """The decimal marks by which it is a number."""
    figures = _CURRENCY.sub("", cell) if len(cell) < 40 else ""
    return [mark for mark in ".," if _NUMBERS[mark].fullmatch(figures)]


def _spelt(cell: Scalar, figures: str, marks: list[str], likely: str, decimal_mark: str) -> str:
    if len(marks) == 2 and not likely and re.search("[.,]", figures):
        cure = "Save the numbers with no mark between thousands, or with other than three decimals."
        raise Fault(f"{quote(cell)} may be over a thousand, or a decimal.", cure).at(cell.place)
    found = _NUMBERS[likely if likely in marks else marks[0]].fullmatch(figures)
    assert found
    return found[1] + re.sub(r"\D", "", found[2]) + (f"{decimal_mark}{found[3]}" if found[3] else "")
