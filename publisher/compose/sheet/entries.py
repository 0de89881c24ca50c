"""Composes entries, the short paragraphs under a bold name that a sheet's text panels and a roster have."""

from collections.abc import Iterable
from typing import TypeAlias

from publisher.compose.evaluator import BlankEvaluator, Evaluator
from publisher.compose.sheet.context import OptionalRecorder, SheetContext
from publisher.compose.sheet.gaps import with_gaps
from publisher.document.sheet import Entries, Entry, Lines
from publisher.game import model

_LINES_FOR_A_LIST = 3  # on a blank sheet, in place of the items that a character would have

EntriesBesideCards: TypeAlias = dict[model.Entry, model.Card]


def compose_text_panel(
    panel: model.TextPanel, evaluator: Evaluator, context: SheetContext, beside: EntriesBesideCards
) -> Entries | Lines | None:
    is_blank = isinstance(evaluator, BlankEvaluator)  # so is a spare copy of a panel on a character's sheet
    definitions = [entry for entry in panel.entries if entry not in beside]
    if entries := compose_entries(definitions, evaluator, is_blank, context.recorder):
        if context.is_blank and not context.is_a_card:
            entries = tuple([entry for definition in definitions for entry in _entries_or_room(definition, evaluator)])
        return Entries(panel.place, entries, panel.columns, panel.small)
    if not (is_blank and any(entry.for_each and not entry.when for entry in definitions)):
        return None
    if context.recorder:
        context.recorder.record_lines()
    return Lines(panel.place, _LINES_FOR_A_LIST)


def _entries_or_room(definition: model.Entry, evaluator: Evaluator) -> tuple[Entry, ...]:
    """Returns an entry for a blank sheet, or lines to write on if it lists what only a character would have."""
    if entries := compose_entries([definition], evaluator, is_blank=True):
        return entries
    loop = definition.for_each
    if loop and not definition.when and not evaluator.scope.knows(loop.items.names):
        return (Entry(definition.place, "", "", values=frozenset(["text"])),) * _LINES_FOR_A_LIST
    return ()


def compose_entries(
    definitions: Iterable[model.Entry], evaluator: Evaluator, is_blank: bool = False, recorder: OptionalRecorder = None
) -> tuple[Entry, ...]:
    entries = []
    for definition, entry_evaluator in evaluator.visible_parts(definitions):
        if entry := _entry(definition, entry_evaluator, is_blank):
            entries.append(entry)
            if recorder:
                recorder.record_entry(definition, entry, entry_evaluator)
    return tuple(entries)


def _entry(definition: model.Entry, evaluator: Evaluator, is_blank: bool) -> Entry | None:
    """Returns one entry, or None if it has nothing to say."""
    name, text = evaluator.text(definition.name), evaluator.text(definition.text)
    if (values := evaluator.cache.values.get(definition)) is None:
        values = evaluator.varying_texts(definition, name=definition.name, text=definition.text)
    if not (name or text or (values and is_blank)):
        return None
    if not (is_blank or text):  # only a blank sheet has room to write what a character lacks
        values -= {"text"}
    text = with_gaps(text) if type(text) is tuple or "____" in text else text
    is_ticked = evaluator.holds(definition.ticked) if definition.ticked else None
    style = "plain" if definition.ticked and definition.style == "row" else definition.style
    boxes, text = evaluator.boxes(definition.boxes, 0, text) if definition.boxes else (0, text)
    return Entry(evaluator.row_place or definition.place, name, text, boxes, values, style, is_ticked)
