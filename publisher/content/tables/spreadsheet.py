"""Tables in CSV and TSV files, as spreadsheets really save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from publisher import limits
from publisher.content.nodes import MapNode, Scalar, mapping, scalar
from publisher.content.plain_text import read_text
from publisher.content.tables.amounts import read_amounts
from publisher.content.tables.nodes import table_node
from publisher.content.tables.ranges import span_of
from publisher.content.tables.reader import RollFinder
from publisher.errors import Fault, Place, Problem, Problems, quote
from publisher.language import markup
from publisher.language.conventions import Conventions
from publisher.language.ids import slug
from publisher.language.notation import dice_or_none

Rows = list[list[Scalar]]

_DELIMITERS = "\t;,"
_SAMPLE = 200  # lines, by which the delimiter is told
_MOST_TITLE_ROWS = 5
_KEPT_AS_TEXT = re.compile(r"""^'(?=[-+=\d][^']*$)|^="(.*)"$""")  # how people stop 1-3 from becoming a date
_DATE = re.compile(r"\d{1,2}[-. ]+[^\W\d]{3,9}\.?|[^\W\d]{3,9}[-. ]+\d{1,2}|\d{1,4}([-/.])\d{1,2}\1\d{1,4}")
_ERROR = re.compile(r"#(?:DIV/0!|N/A|[A-Z]+[!?])|Err:\d+")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d{1,15})?E[-+]0\d")  # as a spreadsheet writes a long number


def read_spreadsheet(place: Place, conventions: Conventions, problems: Problems) -> MapNode:
    text = read_text(place, problems, conventions.tag)
    if stated := re.match(r'"?sep=(.)"?\n', text):
        text = text[stated.end() - 1 :]
    delimiter = stated[1] if stated else _delimiter(text)
    rows = _without_margins(_rows(text, delimiter, place))
    if not rows:
        raise Fault("This table is empty.", "Give it a row of heads and some rows, or remove the file.").at(place)
    heads, *rows = rows
    for row in rows:
        if any(row[len(heads) :]):
            cure = f"Put quotes round a text that has a “{delimiter}” in it, or give the column a head."
            raise Fault(f"This row has more cells than the table has heads: {quote(row[-1])}.", cure).at(row[0].place)
    rows = [[*row[: len(heads)], *[scalar("", row[0].place)] * (len(heads) - len(row))] for row in rows]
    finder = RollFinder[Scalar](conventions, str, scalar("", place))
    roll = _roll_column(heads, conventions.die_letter)
    heads, *rows = [[row[roll], *row[:roll], *row[roll + 1 :]] for row in (heads, *rows)]
    if finder.names_a_die(heads[0]) or slug(heads[0]) == "roll":
        _refuse_dates(rows)
    rolled = finder.find(heads, rows, [place.file.stem.replace("_", " ")])
    if not rolled and finder.names_a_die(heads[0]):
        heads[0] = scalar("roll", heads[0].place)  # so that the cell which is no roll is reported
    if len(heads) == 1 and slug(heads[0]) != "name" and not slug(place.file.stem).startswith(slug(heads[0])[:-1]):
        message = f"{quote(heads[0])} is taken for the head of the column, and not for a row."
        problems.warn(Problem(heads[0].place, message, "Make the first line say: name"))
    for doubt in _doubts(rows, rolled is not None):
        problems.warn(doubt)
    read_amounts(rolled.rows if rolled else rows, bool(rolled), delimiter, conventions)
    name = scalar(slug(markup.clean(markup.harmless(place.file.stem))), place)
    return mapping({name: table_node(heads, rows, rolled, heads[0].place)}, place)


def _roll_column(heads: list[Scalar], die_letter: str) -> int:
    """The first, unless another is headed by a die or by `roll`."""
    return next((at for at, head in enumerate(heads) if slug(head) == "roll" or dice_or_none(head, die_letter)), 0)


def _delimiter(text: str) -> str:
    """The one that cuts the most lines into as many cells as the head has. With none, each line is one cell."""
    lines = [line for line in text.split("\n", _SAMPLE)[:_SAMPLE] if line.strip()]
    scores = {}
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            counts = [len(row) for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")]
            divided = [count for count in counts if count > 1]
            titles = _MOST_TITLE_ROWS if len(divided) > 1 else 0
            if divided and 2 * len(divided) >= len(counts) - titles:
                scores[delimiter] = (max(Counter(divided).values()), len(divided) == len(counts))
    return max(scores, key=scores.__getitem__, default="\t")


def _rows(text: str, delimiter: str, place: Place) -> Rows:
    if text.count(delimiter) + text.count("\n") > 20 * limits.CELLS:
        raise Fault(f"This table has more than {limits.CELLS:,} cells.", "Use fewer rows or columns.").at(place)
    # Some programs never quote in TSV, and then a quote is only a quote.
    is_unquoted = delimiter == "\t" and re.search(r'(?m)(?:^|\t)"[^"\t\n]*"[^"\t\n]', text)
    lines = text.splitlines(keepends=True)
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        skipinitialspace=delimiter != "\t",
        strict=True,
        quoting=csv.QUOTE_NONE if is_unquoted else csv.QUOTE_MINIMAL,
    )
    rows, line, cells = [], 1, 0
    try:
        for row in reader:
            while row and not row[-1].strip():
                row.pop()
            cells += len(row)
            if cells > limits.CELLS:
                raise Fault(f"This table has more than {limits.CELLS:,} cells.", "Use fewer.").at(place)
            if row:
                rows.append([_cell(cell, place.on_line(line)) for cell in row])
            line = reader.line_num + 1
    except csv.Error:
        cure = 'Close the quote, and write a quote within quotes as "". Keep each cell under 131,072 characters.'
        fault = Fault("A cell that starts here with a quote does not end with one.", cure)
        raise fault.at(place.on_line(line)) from None
    return rows


def _cell(text: str, place: Place) -> Scalar:
    """A line end in a spreadsheet's cell is meant to be seen."""
    text = _KEPT_AS_TEXT.sub(r"\1", markup.clean(text).strip())
    if _EXPONENT.fullmatch(text):
        text = f"{Decimal(text.replace(',', '.')).normalize():f}".replace(".", "," if "," in text else ".")
    return scalar(text.replace("\n", "  \n"), place)


def _without_margins(rows: Rows) -> Rows:
    """Without the empty columns to its left, and the title and notes above its head."""
    start = next((at for at, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]) if sum(map(bool, row)) > 1), 0)
    if start and not rows[start - 1][0] and len(rows[start - 1]) == len(rows[start]):  # the roll has no head
        start -= 1
    for at, (above, row) in enumerate(pairwise(rows[: _MOST_TITLE_ROWS + 1]), 1):
        is_set_apart = row[0].place.line > above[0].place.line + 1 + "".join(above).count("\n")
        if is_set_apart and at < len(rows) - 1 and sum(map(bool, row)) > max(map(len, rows[:at])) > 1:
            start = at  # notes of more than one cell, and then a gap
            break
    rows = rows[start:]
    left = min((next(at for at, cell in enumerate(row) if cell) for row in rows), default=0)
    return [row[left:] for row in rows]


def _refuse_dates(rows: Rows) -> None:
    for cell in (row[0] for row in rows if _DATE.fullmatch(row[0])):
        try:
            span_of(cell)
        except Fault:
            cure = "The spreadsheet has changed a range such as 1-3. Format that column as text, and type it again."
            raise Fault(f"{quote(cell)} is a date, where a roll is needed.", cure).at(cell.place) from None


def _doubts(rows: Rows, has_rolls: bool) -> Iterator[Problem]:
    """Of what a spreadsheet often holds beside its rows."""
    for cell in (cell for row in rows for cell in row if _ERROR.fullmatch(cell)):
        yield Problem(cell.place, f"{quote(cell)} is a spreadsheet's error, and would print.", "Mend that cell.")
    if rows and not has_rolls:
        if not rows[0][0]:
            yield Problem(rows[0][0].place, "This row has nothing in its first cell.", "If it is not a row, delete it.")
        if slug(last := rows[-1][0]) in ("total", "totals", "sum"):
            yield Problem(last.place, f"{quote(last)} is a row like the others, and can be rolled.", "Delete it.")
