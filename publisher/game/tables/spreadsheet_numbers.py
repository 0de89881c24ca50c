"""Reads a spreadsheet's numbers as the game's language writes them. Each still prints as it was typed."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from publisher import limits
from publisher.errors import Problem, quote
from publisher.formula.lookup import BLANK_CELLS
from publisher.game.tables.parsed_table import ParsedTable
from publisher.game.tables.source_table import NumberScalar
from publisher.game.yaml.nodes import Scalar, scalar
from publisher.locale.conventions import Conventions

_CURRENCY = re.compile(r"^[$£€¥]\s*|\s*[$£€¥]$")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d{1,15})?E[-+]0\d")
_DIGITS_AND_SEPARATORS = re.compile(r"[-+−]?\d[\d.,'’ \xa0\u202f]{0,24}")


def without_exponent(text: str, conventions: Conventions) -> str:
    """Writes out a number that a spreadsheet has shortened, such as `1.20E+03`."""
    if not _EXPONENT.fullmatch(text):
        return text
    return conventions.decimal(f"{Decimal(text.replace(',', '.')).normalize():f}")


def _parse_number(text: str, conventions: Conventions) -> int | float | None:
    if text.isascii() and text.isdecimal() and len(text) < 12:
        return int(text)
    text = unicodedata.normalize("NFKC", text) if re.search("[０-９]", text) else text
    number = conventions.read_number(text) if _DIGITS_AND_SEPARATORS.fullmatch(text) else None
    return number if number is not None and abs(number) < limits.NUMBER else None


def mark_numbers(rows: list[list[Scalar]], conventions: Conventions) -> list[list[Scalar]]:
    """Makes a `NumberScalar` of each number that YAML could not read. Among numbers, prices count and a dash is 0."""
    heads, *body = rows
    columns = [_mark_column(column, conventions) for column in zip(*body, strict=True)]
    return [heads, *map(list, zip(*columns, strict=True))]


def _mark_column(cells: tuple[Scalar, ...], conventions: Conventions) -> Iterator[Scalar]:
    numbers = [_parse_number(_CURRENCY.sub("", cell), conventions) if len(cell) < 40 else None for cell in cells]
    are_words = [number is None and cell not in BLANK_CELLS for cell, number in zip(cells, numbers, strict=True)]
    is_of_numbers = not any(are_words) and any(number is not None for number in numbers)
    for cell, number in zip(cells, numbers, strict=True):
        if number is None:
            yield NumberScalar.of(scalar("–", cell.place), 0) if cell and is_of_numbers else cell
        elif _CURRENCY.search(cell):
            yield NumberScalar.of(cell, number if number % 1 else int(number)) if is_of_numbers else cell
        else:
            yield NumberScalar.of(cell, number) if re.search(r"\d[^\d.]\d|[０-９]", cell) else cell


def decimal_comma_warnings(rows: list[list[Scalar]], table: ParsedTable, conventions: Conventions) -> Iterator[Problem]:
    """Yields a warning for the first number that has a decimal comma, in a game whose language has none."""
    rolls = {row[0].column for row in table.grid.rows} if table.has_rolls else ()
    for cell in (cell for row in rows for column, cell in enumerate(row) if column not in rolls and "," in cell):
        digits = _CURRENCY.sub("", cell[:40])
        if re.fullmatch(r"[-+−]?[\d.]+,\d+", digits) and _parse_number(digits, conventions) is None:
            message = f"{quote(cell)} is a text, since the language {conventions.tag} has no decimal comma."
            yield Problem(cell.place, message, "Give the game its `language`, or write the number with a point.")
            return
