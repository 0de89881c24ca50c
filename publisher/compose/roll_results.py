"""Formats the results of rolling dice or on a table, as lines of text or as a table for a page."""

from collections.abc import Iterator, Sequence

from publisher.document.sheet import Footer, Listing
from publisher.document.tables import Cell, Column, Table
from publisher.engine.table_roller import RollResult
from publisher.formula.values import FormattedFloat, FormattedInt
from publisher.game.game import Game
from publisher.game.tables.source_table import DESCRIPTION_COLUMNS
from publisher.richtext.inline import bold, join

_MAIN_COLUMNS = ("id", "roll", "name", "text")


def results_as_text(results: Sequence[int | RollResult]) -> str:
    """Returns a line for each result, with the rolls aligned on the left."""
    rolls = [str(result.get("roll", "")) if isinstance(result, dict) else "" for result in results]
    width = max(map(len, rolls))
    gap = "  " if width else ""
    lines = (f"{roll:>{width}}{gap}{_one_line(result)}" for roll, result in zip(rolls, results, strict=True))
    return "".join(f"{line.rstrip()}\n" for line in lines)


def results_as_listing(game: Game, title: str, results: Sequence[int | RollResult], seed: str) -> Listing:
    """Returns a page with a table of the rolls and their results, and the seed at its foot."""
    place = game.manifest.place
    rows = []
    for result in results:
        if isinstance(result, dict):
            words = join(bold(_name(result)), *(f" · {detail}" for detail in _details(result)))
            rows.append((Cell(place, str(result.get("roll", ""))), Cell(place, words)))
        else:
            rows.append((Cell(place, str(result)), Cell(place)))
    columns = (Column(place, style="strong", align="right", width=1), Column(place, width=9))
    return Listing(place, title, "", Table(place, columns, tuple(rows)), Footer(place, f"{game.word('seed')} {seed}"))


def _one_line(result: int | RollResult) -> str:
    return " · ".join([_name(result), *_details(result)]) if isinstance(result, dict) else str(result)


def _name(row: RollResult) -> str:
    """Returns a row's name. One that is only a number, among other cells, needs its head as much as they do."""
    name, columns = _in_words(row["name"]), [column for column in row if column not in _MAIN_COLUMNS]
    is_a_number_among_others = len(columns) > 1 and _is_a_number(name)
    return _with_head(row, columns[0]) if is_a_number_among_others and _in_words(row[columns[0]]) == name else name


def _is_a_number(words: str) -> bool:
    return any(map(str.isdigit, words)) and not any(map(str.isalpha, words))


def _with_head(row: RollResult, column: str) -> str:
    """Returns a cell after its head as the table prints that, or after its column's name if the table has no heads."""
    head, words = _in_words(row.heads.get(column, column.replace("_", " "))).rstrip(":"), _in_words(row[column])
    return f"{head}: {words}" if head else words


def _details(row: RollResult) -> Iterator[str]:
    """Yields a row's cells other than its name. The columns that its name and text were taken from are left out."""
    name, text = _in_words(row["name"]), _in_words(row.get("text"))
    columns = [column for column in row if column not in _MAIN_COLUMNS]
    if text and text != name:
        source = next((column for column in DESCRIPTION_COLUMNS if column in row.heads and column in row), None)
        yield _with_head(row, source) if source and _is_a_number(text) else text
    for column in columns:
        words = _in_words(row[column])
        is_the_name = column == columns[0] and words.casefold() == name.casefold()
        is_repeated = is_the_name or (words == text and column in DESCRIPTION_COLUMNS)
        if words and not is_repeated:
            yield _with_head(row, column)


def _in_words(value: object) -> str:
    """Returns a cell's value on one line. It may be a list, or the result of a roll on another table."""
    if isinstance(value, RollResult):
        return _one_line(value)
    if isinstance(value, dict):
        if "name" in value:
            return _one_line(RollResult(value))
        return ", ".join(f"{key} {_in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return " ".join(str(value.typed if isinstance(value, FormattedInt | FormattedFloat) else value).split())
