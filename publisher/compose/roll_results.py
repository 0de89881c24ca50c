"""What was rolled, as lines of text or as a table on a page."""

from collections.abc import Iterator
from typing import Any

from publisher.document.sheet import Footer, Listing
from publisher.document.tables import Cell, Column, Table
from publisher.formula.values import FormattedFloat, FormattedInt
from publisher.game.game import Game
from publisher.game.tables.source_table import DESCRIPTION_COLUMNS
from publisher.richtext.inline import bold, join

_SAID_FIRST = ("id", "roll", "name")


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return _described(value) if "name" in value else ", ".join(f"{key} {_words(one)}" for key, one in value.items())
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return " ".join(str(value.typed if isinstance(value, FormattedInt | FormattedFloat) else value).split())


def _details(result: dict[str, Any]) -> Iterator[str]:
    """Yields a result's other cells. The columns that a typed table's name and text were taken from are left out."""
    name, text = _words(result["name"]), _words(result.get("text"))
    yield from [text] if text and text != name else []
    columns = [column for column in result if column not in (*_SAID_FIRST, "text")]
    for column in columns:
        words = _words(result[column])
        is_repeated = (words == name and column == columns[0]) or (words == text and column in DESCRIPTION_COLUMNS)
        if words and not is_repeated:
            yield words if column.startswith("column_") else f"{column.replace('_', ' ')}: {words}"


def _described(result: Any) -> str:
    """On one line."""
    return " · ".join([_words(result["name"]), *_details(result)]) if isinstance(result, dict) else str(result)


def results_as_text(results: list[Any]) -> str:
    rolls = [str(result.get("roll", "")) if isinstance(result, dict) else "" for result in results]
    width = max(map(len, rolls))
    gap = "  " if width else ""
    return "".join(f"{roll:>{width}}{gap}{_described(one)}\n" for roll, one in zip(rolls, results, strict=True))


def results_as_listing(game: Game, title: str, results: list[Any], seed: str) -> Listing:
    place = game.manifest.place
    rows = []
    for result in results:
        if isinstance(result, dict):
            words = join(bold(_words(result["name"])), *(f" · {detail}" for detail in _details(result)))
            rows.append((Cell(place, str(result.get("roll", ""))), Cell(place, words)))
        else:
            rows.append((Cell(place, str(result)), Cell(place)))
    table = Table(place, (Column(place, "", "strong", "right", 1), Column(place, width=9)), tuple(rows))
    return Listing(place, title, "", table, Footer(place, f"{game.word('seed')} {seed}"))
