"""Where on a composed sheet a form has its fields, under the labels that the layout gives them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from publisher.document.inline import Inline, plain
from publisher.document.sheet import Cards, Masthead, Panel, Sheet, Slots
from publisher.document.tables import Table
from publisher.language.ids import spelling


class Spot(NamedTuple):
    """Somewhere on a sheet that a form has a field."""

    label: str | None  # None where any label will do
    text: str


def _words(text: Inline | None) -> str:
    return " ".join(plain(text or "").split())


def body_of(panel: Panel) -> Any:
    """A grid of slots counts as its table."""
    return panel.body.table if type(panel.body) is Slots else panel.body


def spots_of(sheet: Sheet) -> Iterator[tuple[tuple[Any, ...], Spot]]:
    """Each by where it is, starting with its panel or its run of boxes. One in a row has its column third."""
    for number, page in enumerate(sheet.own_pages):
        for index, value in enumerate(page.values):
            if isinstance(value.content, str | tuple):
                yield (value.place, (number, index), 0), Spot(_words(value.label), _words(value.content))
    for at, panel in enumerate(sheet.panels):
        body = body_of(panel)
        yield (at, "hint"), Spot(_words(panel.title), _words(panel.hint))
        cards = body.cards if type(body) is Cards else body.blanks if type(body) is Masthead else ()
        for index, card in enumerate(cards):
            yield (at, index, "value"), Spot(_words(card.label), _words(card.value))
            yield (at, index, "badge"), Spot(f"{_words(card.label)} 2", _words(card.badge))
        if type(body) is Masthead:
            for part, caption in zip(("name", "under", "text"), (*body.captions, None, None, None), strict=False):
                text = _words(getattr(body, part))
                if text or caption:
                    yield (at, part), Spot(None if text else _words(caption), text)
        if type(body) is Table:
            yield from _cells(at, body)
        for index, entry in enumerate(getattr(body, "entries", ())):
            if text := _words(entry.text):
                yield (at, index), Spot(_words(entry.name), text)


def _cells(at: int, table: Table) -> Iterator[tuple[tuple[Any, ...], Spot]]:
    for number, row in enumerate(table.rows):
        label = next((_words(cell.text) for cell in row if cell.text), "")[:40]
        for index, (cell, column) in enumerate(zip(row, table.columns, strict=True)):
            head = column.head or (cell.note if column.style == "big" else "") or column.name.replace("_", " ")
            yield (at, number, index), Spot(_words(f"{label} {plain(head)}"), _words(cell.text))


def empty_columns(sheet: Sheet) -> dict[str, list[tuple[int, int]]]:
    """By the label of a field in an empty row: its panel and its column. Columns with no names share a label."""
    found = defaultdict[str, list[tuple[int, int]]](list)
    for at, panel in enumerate(sheet.panels):
        body = body_of(panel)
        for index, column in enumerate(body.columns if type(body) is Table else ()):
            label = _words(f"{_words(panel.title)[:40]} {_words(column.head) or column.name.replace('_', ' ')}")
            if column.is_value:
                found[label] = [*(one for one in found[label] if one[0] == at), (at, index)]
    return dict(found)


def times_in(spots: dict[tuple[Any, ...], Spot], panel: object, column: int, text: str) -> int:
    """How many of a panel's rows start with these words in that column."""
    return sum(
        at[0] == panel and at[2:] == (column,) and f"{spelling(spot.text)}_".startswith(f"{spelling(text)}_")
        for at, spot in spots.items()
    )
