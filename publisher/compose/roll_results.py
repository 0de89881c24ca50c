"""Formats the results of rolling dice or on a table, as lines of text or as a table for a page."""

from collections.abc import Iterator, Sequence

from publisher.document.sheet import Footer, Listing
from publisher.document.tables import Cell, Column, Table
from publisher.formula.values import FormattedFloat, FormattedInt
from publisher.game.game import Game
from publisher.game.tables.source_table import DESCRIPTION_COLUMNS
from publisher.richtext.inline import bold, join

_MAIN_COLUMNS = ("id", "roll", "name", "text")

RolledRow = dict[str, object]  # a row's values by column, with the `roll` that chose it
RollResult = int | RolledRow


def results_as_text(results: Sequence[RollResult]) -> str:
    """Returns a line for each result, with the rolls aligned on the left."""
    rolls = [str(result.get("roll", "")) if isinstance(result, dict) else "" for result in results]
    width = max(map(len, rolls))
    gap = "  " if width else ""
    return "".join(f"{roll:>{width}}{gap}{_one_line(result)}\n" for roll, result in zip(rolls, results, strict=True))


def results_as_listing(game: Game, title: str, results: Sequence[RollResult], seed: str) -> Listing:
    """Returns a page with a table of the rolls and their results, and the seed at its foot."""
    place = game.manifest.place
    rows = []
    for result in results:
        if isinstance(result, dict):
            words = join(bold(_in_words(result["name"])), *(f" · {detail}" for detail in _details(result)))
            rows.append((Cell(place, str(result.get("roll", ""))), Cell(place, words)))
        else:
            rows.append((Cell(place, str(result)), Cell(place)))
    columns = (Column(place, style="strong", align="right", width=1), Column(place, width=9))
    return Listing(place, title, "", Table(place, columns, tuple(rows)), Footer(place, f"{game.word('seed')} {seed}"))


def _one_line(result: RollResult) -> str:
    return " · ".join([_in_words(result["name"]), *_details(result)]) if isinstance(result, dict) else str(result)


def _details(row: RolledRow) -> Iterator[str]:
    """Yields a row's cells other than its name. The columns that its name and text were taken from are left out."""
    name, text = _in_words(row["name"]), _in_words(row.get("text"))
    if text and text != name:
        yield text
    columns = [column for column in row if column not in _MAIN_COLUMNS]
    for column in columns:
        words = _in_words(row[column])
        is_the_name = column == columns[0] and words.casefold() == name.casefold()
        is_repeated = is_the_name or (words == text and column in DESCRIPTION_COLUMNS)
        if words and not is_repeated:
            yield words if column.startswith("column_") else f"{column.replace('_', ' ')}: {words}"


def _in_words(value: object) -> str:
    """Returns a cell's value on one line. It may be a list, or the result of a roll on another table."""
    if isinstance(value, dict):
        if "name" in value:
            return _one_line(value)
        return ", ".join(f"{key} {_in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return " ".join(str(value.typed if isinstance(value, FormattedInt | FormattedFloat) else value).split())
