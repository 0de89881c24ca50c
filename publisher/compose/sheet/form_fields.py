"""Where on a composed sheet a form has its fields, under the labels that the layout gives them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from publisher.document.sheet import Lines, Masthead, Panel, Sheet, Slots, StatBoxes
from publisher.document.tables import Table
from publisher.ids import spelling
from publisher.media.pdf_page.filled_form import Typed
from publisher.richtext.inline import find_all, plain
from publisher.richtext.tree import Gap, Inline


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
    for number, page in enumerate(sheet.custom_pages):
        for index, value in enumerate(page.values):
            if isinstance(value.content, str | tuple):
                yield (value.place, (number, index), 0), Spot(_words(value.label), _words(value.content))
    for at, panel in enumerate(sheet.panels):
        body = body_of(panel)
        yield (at, "hint"), Spot(_words(panel.title), _words(panel.hint))
        cards = body.cards if type(body) is StatBoxes else body.blanks if type(body) is Masthead else ()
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


class Labels:
    """What fields are called on the page. A form numbers a card's badge, and calls all that has no label `usual`."""

    def __init__(self, sheet: Sheet, usual: str) -> None:
        self.usual, self.spots = usual, dict(spots_of(sheet))
        self.titles = [_words(panel.title) for panel in sheet.panels]
        ruled = {at: self.titles[at] or usual for at, one in enumerate(sheet.panels) if type(one.body) is Lines}
        self.ruled = set(ruled.values())
        notes = next((at for at, title in ruled.items() if title == usual), len(sheet.panels))
        parts = [(at, *part) for at, panel in enumerate(sheet.panels) for part in _unlabelled(panel)]
        self.with_boxes = [at for at, _, has_boxes in parts if has_boxes]
        gaps = [at for at, count, _ in parts for _ in range(count)]
        self.before, self.after = [at for at in gaps if at < notes], [at for at in gaps if at > notes]

    def _unlabelled_in(self, typed: Typed) -> list[int]:
        """The panels in which it may be a field with no label."""
        if typed.is_tick:
            return self.with_boxes if typed.label.rstrip("0123456789 ") == self.usual else []
        if typed.label != self.usual:
            return []
        if typed.printed:
            return [at[0] for at, spot in self.spots.items() if spot == ("", typed.printed) and type(at[0]) is int]
        from_the_end = typed.turns - typed.turn
        return self.before[typed.turn - 1 : typed.turn] or self.after[::-1][from_the_end : from_the_end + 1]

    def is_a_note(self, typed: Typed) -> bool:
        return typed.label in self.ruled and not self._unlabelled_in(typed)

    def spots_for(self, typed: Typed) -> list[tuple[Any, ...]]:
        """Where it may be."""
        labels = (typed.label, None, *([""] if typed.label == self.usual else ()))
        return [at for at, spot in self.spots.items() if spot.text == typed.printed and spot.label in labels]

    def of(self, typed: Typed) -> str:
        if panels := self._unlabelled_in(typed):
            under = " or ".join(dict.fromkeys(filter(None, (self.titles[at] for at in panels))))
            return f"{'Boxes' if typed.is_tick else 'A line'} with no label{f' under {under}' if under else ''}"
        if typed.is_tick:
            return typed.label.rstrip("0123456789 ")
        is_a_badge = any(at[-1] == "badge" for at in self.spots_for(typed))
        return typed.label.removesuffix(" 2") if is_a_badge else typed.label


def _unlabelled(panel: Panel) -> Iterator[tuple[int, bool]]:
    """For each of its parts that has no label: how many empty text fields it has, and whether it has boxes."""
    for track in getattr(panel.body, "tracks", ()):
        if not track.label:
            yield 1, bool(track.boxes)
    for card in getattr(panel.body, "cards", ()):
        if not card.label:
            yield int("value" in card.values and not card.value and not card.is_tally), bool(card.boxes)
    for entry in getattr(panel.body, "entries", ()):
        if not entry.name:
            is_unwritten = "text" in entry.values and not entry.text
            yield is_unwritten + len(find_all(entry.text, Gap)), bool(entry.boxes)


def times_in(spots: dict[tuple[Any, ...], Spot], panel: object, column: int, text: str) -> int:
    """How many of a panel's rows start with these words in that column."""
    return sum(
        at[0] == panel and at[2:] == (column,) and f"{spelling(spot.text)}_".startswith(f"{spelling(text)}_")
        for at, spot in spots.items()
    )
