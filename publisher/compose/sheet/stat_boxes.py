"""Composes stat boxes, the framed numbers such as AC or hit points that `sheet.yaml` calls cards.

It also finds the entries of text that stand beside a row of them.
"""

from collections.abc import Iterable, Mapping, Sequence

from publisher.compose.evaluator import Evaluator
from publisher.compose.sheet.context import OptionalRecorder, SheetContext
from publisher.compose.sheet.entries import EntriesBesideCards, compose_entries
from publisher.document.sheet import Entry, StatBox, StatBoxes
from publisher.game import model


def compose_cards_panel(
    panel: model.CardsPanel, evaluator: Evaluator, context: SheetContext, beside: EntriesBesideCards
) -> StatBoxes | None:
    remarks: dict[model.Card, tuple[Entry, ...]] = {}
    for entry, card in beside.items():
        if card in panel.cards:
            composed = compose_entries([entry], evaluator, context.is_blank, context.recorder)
            remarks[card] = remarks.get(card, ()) + composed
    boxes = compose_stat_boxes(panel.cards, evaluator, context.recorder, remarks)
    return StatBoxes(panel.place, boxes) if boxes else None


def entries_beside_cards(panels: Sequence[model.Panel], evaluator: Evaluator) -> EntriesBesideCards:
    """Returns the card that each entry is printed `beside`. An entry whose card is missing stays in its own panel."""
    entries = [entry for panel in panels if type(panel) is model.TextPanel for entry in panel.entries if entry.beside]
    wanted_ids = {entry.beside for entry in entries}
    cards = {
        card.id: card
        for panel in reversed(panels)
        if type(panel) is model.CardsPanel
        for card in panel.cards
        if card.id in wanted_ids and not card.for_each and evaluator.holds(card.when)
    }
    return {entry: cards[entry.beside] for entry in entries if entry.beside in cards}


def compose_stat_boxes(
    cards: Iterable[model.Card],
    evaluator: Evaluator,
    recorder: OptionalRecorder = None,
    remarks: Mapping[model.Card, tuple[Entry, ...]] | None = None,
) -> tuple[StatBox, ...]:
    boxes = []
    for card, card_evaluator in evaluator.visible_parts(cards):
        boxes.append(_stat_box(card, card_evaluator, remarks.get(card, ()) if remarks else ()))
        if recorder:
            recorder.record_stat_box(card, boxes[-1], card_evaluator)
    return tuple(boxes)


def _stat_box(card: model.Card, evaluator: Evaluator, remarks: tuple[Entry, ...]) -> StatBox:
    if (values := evaluator.cache.values.get(card)) is None:
        values = evaluator.varying_texts(card, value=card.value, note=card.note, badge=card.badge)
        values = evaluator.cache.values[card] = values if card.value else values | {"value"}  # then room to write
    note = evaluator.text(card.note)
    boxes, note = evaluator.boxes(card.boxes, card.blank_boxes, note) if card.boxes else (None, note)
    return StatBox(
        evaluator.row_place or card.place,
        label=evaluator.text(card.label),
        value=evaluator.text(card.value),
        note=note,
        badge=evaluator.text(card.badge) if card.badge else None,
        shape=card.shape,
        boxes=boxes,
        width=card.width,
        values=values,
        has_current=card.current,
        remarks=remarks,
        is_tally=bool(boxes) and not (card.value or card.current),
    )
