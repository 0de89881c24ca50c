"""Reads a CSV or TSV file as a table, coping with the delimiters, quotes and title rows that spreadsheets save."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from publisher import limits, sanitize
from publisher.errors import Fault, Place, Problem, Problems, quote
from publisher.game.tables.grid import cells_of
from publisher.game.tables.parsed_table import TableHints, TableReading
from publisher.game.tables.parser import parse_table
from publisher.game.tables.roll_ranges import are_ascending, parse_rolls
from publisher.game.tables.shapes import looks_like_heads
from publisher.game.tables.source_table import SourceTable, source_table
from publisher.game.tables.spreadsheet_numbers import decimal_comma_warnings, mark_numbers, without_exponent
from publisher.game.text_files import read_text
from publisher.game.yaml.nodes import Scalar, scalar
from publisher.ids import slug
from publisher.locale.conventions import Conventions

Rows = list[list[Scalar]]

_DELIMITERS = "\t;,"
_ONE_COLUMN = "\0"  # a delimiter that no text holds
_MAX_WORDS_IN_A_LABEL = 2
_SAMPLE_LINES = 200  # from which the delimiter is detected
_MOST_TITLE_ROWS = 5
_KEPT_AS_TEXT = re.compile(r"""^'(?=[-+=\d][^']*$)|^="(.*)"$""")  # how people stop 1-3 from becoming a date
_ERROR = re.compile(r"#(?:DIV/0!|N/A|[A-Z]+[!?])|Err:\d+")


class _Sheet(NamedTuple):
    """A file cut into cells, before it is parsed as a table."""

    titles: Rows  # what stands above the heads
    rows: Rows  # the heads first
    delimiter: str
    mistakes: list[Problem]


def read_spreadsheet(place: Place, conventions: Conventions, problems: Problems) -> SourceTable:
    """Reads a file as one table, which is named for it. Every line that does not become a row is warned of."""
    sheet = _parse_sheet(read_text(place, problems, conventions.tag), place, conventions)
    rows, mistakes = _pad_rows(sheet.rows), [*sheet.mistakes, *_overlong_rows(sheet)]
    stem = sanitize.clean(sanitize.mask_control_characters(place.file.stem))
    titles = (" ".join([stem.replace("_", " "), *(cell for row in sheet.titles for cell in row)]),)
    reading = parse_table(cells_of(rows), TableHints(titles), conventions)
    for warning in _warnings(sheet, rows, reading, conventions):
        problems.warn(warning)
    nodes = mark_numbers(rows, conventions)
    table = source_table(slug(stem), reading.table, lambda cell: nodes[cell.row][cell.column], rows[0][0].place)
    return table._replace(mistakes=(*mistakes, *table.mistakes), title=stem)


def _parse_sheet(text: str, place: Place, conventions: Conventions) -> _Sheet:
    """Cuts the text into cells, and separates any title rows from the table."""
    if sep_line := re.match(r'"?sep=([^"\n])"?\n', text):
        text = text[sep_line.end() - 1 :]
    delimiter = sep_line[1] if sep_line else _detect_delimiter(text)
    rows, mistakes = _split_rows(text, delimiter, place, conventions)
    if not rows:
        raise Fault("This table is empty.", "Give it a row of heads and some rows, or remove the file.").at(place)
    start = _find_head_row(rows, text, delimiter, conventions)
    is_a_list = not start and len(rows[0]) == 1 and delimiter != "\t" and _is_only_punctuation(delimiter, text)
    if is_a_list and not sep_line:
        return _Sheet([], _split_rows(text, _ONE_COLUMN, place, conventions)[0], delimiter, mistakes)
    margin = min(next(position for position, cell in enumerate(row) if cell) for row in rows[start:])
    heads = rows[start]
    if sum(map(bool, heads)) > 1:  # empty cells at its end are then heads, of columns that have none
        line = text.split("\n")[heads[-1].place.line - 1]
        empty = line[len(line.rstrip(f'{delimiter} "')) :].count(delimiter)
        heads += [scalar("", heads[0].place)] * min(empty, max(map(len, rows)) - len(heads))
    return _Sheet(rows[:start], [row[margin:] for row in rows[start:]], delimiter, mistakes)


def _is_only_punctuation(delimiter: str, text: str) -> bool:
    """Tells whether each comma stands as in “Cheese, hard” or “1,000 pins”, and none as a spreadsheet writes it."""
    return not re.search(rf"{re.escape(delimiter)}(?! |(?<=\d,)\d{{3}}\b)", re.sub(r'(?m)^"[^"\n]*"$', "", text))


def _detect_delimiter(text: str) -> str:
    """Finds the mark that cuts the most lines into equally many cells. With none, each line is one cell."""
    lines = [line for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] if line.strip()]
    scores = {}
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            counts = [len(row) for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")]
            divided = [count for count in counts if count > 1]
            titles = _MOST_TITLE_ROWS if len(divided) > 1 else 0
            if divided and (counts[0] > 1 or 2 * len(divided) >= len(counts) - titles):
                scores[delimiter] = (max(Counter(divided).values()), counts[0] > 1, len(divided) == len(counts))
    return max(scores, key=scores.__getitem__, default="\t")


def _split_rows(text: str, delimiter: str, place: Place, conventions: Conventions) -> tuple[Rows, list[Problem]]:
    """Returns the rows that have something in them, without their empty last cells, and any broken quotes."""
    too_many = Fault(f"This table has more than {limits.CELLS:,} cells.", "Use fewer rows or columns.").at(place)
    if text.count(delimiter) + text.count("\n") > 20 * limits.CELLS:
        raise too_many
    # Some programs never quote in TSV, and then a quote is only a quote.
    is_unquoted = delimiter in ("\t", _ONE_COLUMN) and re.search(r'(?m)(?:^|\t)"[^"\t\n]*"[^"\t\n]', text)
    lines, rows, mistakes = re.findall(r".*\n|.+", text), Rows(), list[Problem]()
    widest = lines_read = 0
    for is_quoted in (not is_unquoted, False):  # from a broken quote on, the lines are read as they stand
        first = lines_read
        reader = csv.reader(
            lines[first:],
            delimiter=delimiter,
            skipinitialspace=delimiter != "\t",
            strict=True,
            quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        )
        try:
            for row in reader:
                while row and not row[-1].strip():
                    row.pop()
                widest = max(widest, len(row))
                if widest * len(rows) > limits.CELLS:
                    raise too_many
                if any(cells := [_clean_cell(cell, place.on_line(lines_read + 1), conventions) for cell in row]):
                    rows.append(cells)
                lines_read = first + reader.line_num
            return rows, mistakes
        except csv.Error:
            cure = 'Close the quote, and write a quote within quotes as "".'
            message = "A cell that starts here with a quote does not end with one."
            mistakes.append(Problem(place.on_line(lines_read + 1), message, cure))
    fault = Fault(f"A cell here has over {csv.field_size_limit():,} characters.", "Shorten it.")
    raise fault.at(place.on_line(lines_read + 1))


def _clean_cell(text: str, place: Place, conventions: Conventions) -> Scalar:
    text = without_exponent(_KEPT_AS_TEXT.sub(r"\1", sanitize.clean(text).strip()), conventions)
    return scalar(text.replace("\n", "  \n"), place)  # a line end in a cell is meant to be seen


def _find_head_row(rows: Rows, text: str, delimiter: str, conventions: Conventions) -> int:
    """Returns the position of the heads: the first row, unless that is a title which wider heads clearly follow."""
    top = rows[: _MOST_TITLE_ROWS + 1]
    filled = [sum(map(bool, row)) for row in top]
    is_unheaded_roll = filled[0] == 1 and len(top[0]) > 1 and len(top[0]) >= max(map(len, top))
    if is_unheaded_roll or [slug(cell) for cell in top[0] if cell] in (["name"], [slug(conventions.words["name"])]):
        return 0
    for position in range(1, min(len(top), len(rows) - 1)):
        above, row = top[position - 1], top[position]
        is_set_apart = row[0].place.line > above[0].place.line + 1 + "".join(above).count("\n")
        is_wider = len(row) > max(map(len, top[:position])) and len(row) >= max(map(len, top[position:])) - 1
        if is_wider and (is_set_apart or max(filled[:position]) == 1):
            heads, *rest = cells_of(_pad_rows(rows[position : position + _SAMPLE_LINES]))
            are_all_divided = all(len(row) > 1 for row in rows[position:]) and not _is_only_punctuation(delimiter, text)
            if is_set_apart or looks_like_heads(heads, rest, conventions) or are_all_divided:
                return position
    return 0


def _pad_rows(rows: Rows) -> Rows:
    width = max(map(len, rows))
    return [[*row, *[scalar("", row[0].place)] * (width - len(row))] for row in rows]


def _overlong_rows(sheet: _Sheet) -> Iterator[Problem]:
    heads, *rows = sheet.rows
    if row := next((row for row in rows if len(row) > len(heads)), None):
        cure = f"Put quotes round a text that has a “{sheet.delimiter}” in it, or give the column a head."
        cure += " If the first line is a title, leave an empty line under it." if len(heads) == 1 else ""
        yield Problem(row[0].place, f"This row has more cells than the table has heads: {quote(row[-1])}.", cure)


def _warnings(sheet: _Sheet, rows: Rows, reading: TableReading, conventions: Conventions) -> Iterator[Problem]:
    """Yields warnings about lines that are not taken for rows, and rows that may not be meant, such as a total."""
    for title in [*sheet.titles, *(rows[:1] if reading.title else ())]:
        message = f"{quote(' '.join(title).strip())} stands above the heads, and is not taken for a row."
        yield Problem(title[0].place, message, "Delete the line. If it is a row, put a line of heads above it.")
    heads, *body = rows
    if reading.head_row is not None and reading.is_upright and _may_be_a_row(heads, body, reading, conventions):
        message = f"{quote(', '.join(heads))} is taken for the head{'s' * (len(heads) > 1)}, and not for a row."
        yield Problem(heads[0].place, message, "Make the first line name the columns, starting with: name")
    first, *rest = cells_of(body[:_SAMPLE_LINES]) or [[]]
    is_a_result = any(row[0].row == 1 for row in reading.table.grid.rows[:1])
    if is_a_result and not all(heads) and not reading.table.has_rolls and looks_like_heads(first, rest, conventions):
        message = "This line looks like a second row of heads, and is taken for a row."
        yield Problem(body[0][0].place, message, "Keep one line of heads, with a head for each column.")
    for cell in (cell for row in body for cell in row if _ERROR.fullmatch(cell)):
        yield Problem(cell.place, f"{quote(cell)} is a spreadsheet's error, and would print.", "Mend that cell.")
    if sheet.delimiter == ";":
        yield from decimal_comma_warnings(body, reading.table, conventions)
    if body and not (reading.table.has_rolls or reading.table.parts):
        if not body[0][0]:
            yield Problem(body[0][0].place, "This row has nothing in its first cell.", "If it is not a row, delete it.")
        if slug(last := body[-1][0]) in ("total", "totals", "sum"):
            yield Problem(last.place, f"{quote(last)} is a row like the others, and can be rolled.", "Delete it.")


def _may_be_a_row(heads: list[Scalar], body: Rows, reading: TableReading, conventions: Conventions) -> bool:
    """Tells whether the first line has a stray number, or nothing that shows it to be the heads."""
    names_the_file = slug(heads[0].place.file.stem).startswith(slug(heads[0])[:-1])
    if len(heads) == 1:
        return slug(heads[0]) != "name" and not names_the_file
    numbers = [numbers for head in heads for numbers in parse_rolls([head])]
    is_a_sequence = len(numbers) > 1 and are_ascending(numbers)
    if numbers or not body:
        return bool(body) and not is_a_sequence
    first, *rest = cells_of([heads, *body[:_SAMPLE_LINES]])
    is_settled = names_the_file or reading.table.has_rolls or reading.title or _are_labels(heads, body)
    return not (is_settled or _has_words_over_numbers(heads, body) or looks_like_heads(first, rest, conventions))


def _are_labels(heads: list[Scalar], body: Rows) -> bool:
    """Tells whether each head is a word or two that its own column does not repeat."""
    return all(
        not head or (len(head.split()) <= _MAX_WORDS_IN_A_LABEL and head not in cells)
        for head, *cells in zip(heads, *body, strict=True)
    )


def _has_words_over_numbers(heads: list[Scalar], body: Rows) -> bool:
    """Tells whether a head with no digits stands over a column that is mostly amounts, such as `3` or `2d6 gp`."""
    return any(
        head and not re.search(r"\d", head) and 2 * sum(bool(re.match(r"\W?\d", cell)) for cell in cells) > len(cells)
        for head, *cells in zip(heads, *body, strict=True)
    )
