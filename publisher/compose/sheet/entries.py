"""Fills in a sheet's or a listing's short paragraphs, and the cards that hold one value each."""

from collections.abc import Iterable, Mapping

from publisher.compose.evaluator import Evaluator
from publisher.compose.sheet.gaps import with_gaps
from publisher.document.sheet import Entry, StatBox
from publisher.game import model


def entries_of(entries: Iterable[model.Entry], fill: Evaluator, is_blank: bool = False) -> tuple[Entry, ...]:
    found: list[Entry] = []
    known = fill.cache.entries
    for entry, own in fill.visible_parts(entries):
        if entry not in known:
            known[entry] = _filled(entry, own, is_blank) if _is_constant(entry, fill) else None
        found += known[entry] or _filled(entry, own, is_blank)
    return tuple(found)


def _is_constant(entry: model.Entry, fill: Evaluator) -> bool:
    """A table's text may speak of its reader, and one composer may print under several options."""
    constants = (fill.constant_names & fill.cache.constant_names) - {"tables", "options"}
    formulas = (entry.name, entry.text, entry.boxes, entry.ticked)
    return not entry.for_each and all(one.names <= constants for one in formulas if one)


def _filled(entry: model.Entry, fill: Evaluator, is_blank: bool) -> tuple[Entry, ...]:
    """Nothing, for one that has nothing to say."""
    name, text = fill.text(entry.name), fill.text(entry.text)
    values = fill.cache.values.get(entry)
    values = fill.varying_texts(entry, name=entry.name, text=entry.text) if values is None else values
    if not (name or text or (values and is_blank)):
        return ()
    if not (is_blank or text):  # only a blank sheet has room to write what a character lacks
        values -= {"text"}
    text = with_gaps(text) if type(text) is tuple or "____" in text else text
    is_ticked = fill.holds(entry.ticked) if entry.ticked else None
    style = "plain" if entry.ticked and entry.style == "row" else entry.style
    boxes, text = fill.boxes(entry.boxes, 0, text) if entry.boxes else (0, text)
    return (Entry(fill.row_place or entry.place, name, text, boxes, values, style, is_ticked),)


def cards_of(
    cards: Iterable[model.Card], fill: Evaluator, remarks: Mapping[model.Card, tuple[Entry, ...]] | None = None
) -> tuple[StatBox, ...]:
    return tuple(
        [_card(card, own, remarks.get(card, ()) if remarks else ()) for card, own in fill.visible_parts(cards)]
    )


def _card(card: model.Card, fill: Evaluator, remarks: tuple[Entry, ...]) -> StatBox:
    if (values := fill.cache.values.get(card)) is None:
        values = fill.varying_texts(card, value=card.value, note=card.note, badge=card.badge)
        values = fill.cache.values[card] = values if card.value else values | {"value"}
    note = fill.text(card.note)
    boxes, note = fill.boxes(card.boxes, card.blank_boxes, note) if card.boxes else (None, note)
    return StatBox(
        fill.row_place or card.place,
        label=fill.text(card.label),
        value=fill.text(card.value),
        note=note,
        badge=fill.text(card.badge) if card.badge else None,
        shape=card.shape,
        boxes=boxes,
        width=card.width,
        values=values,
        has_current=card.current,
        remarks=remarks,
        is_tally=bool(boxes) and not (card.value or card.current),
    )
