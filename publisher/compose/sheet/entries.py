"""Composes entries, the short paragraphs under a bold name that a sheet's text panels and a roster have."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from publisher.compose.evaluator import BlankEvaluator, Evaluator
from publisher.compose.sheet.context import SheetContext
from publisher.compose.sheet.gaps import with_gaps
from publisher.document.sheet import Entries, Entry, Lines
from publisher.game import model

if TYPE_CHECKING:
    from publisher.compose.sheet.field_recorder import FieldRecorder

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
    definitions: Iterable[model.Entry],
    evaluator: Evaluator,
    is_blank: bool = False,
    recorder: "FieldRecorder | None" = None,
) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    constant_entries = evaluator.cache.entries
    for definition, entry_evaluator in evaluator.visible_parts(definitions):
        if definition not in constant_entries:
            is_constant = _is_constant(definition, evaluator)
            constant_entries[definition] = _entry(definition, entry_evaluator, is_blank) if is_constant else None
        composed = constant_entries[definition] or _entry(definition, entry_evaluator, is_blank)
        entries += composed
        if recorder and composed:
            recorder.record_entry(definition, composed[0], entry_evaluator)
    return tuple(entries)


def _is_constant(definition: model.Entry, evaluator: Evaluator) -> bool:
    """Says whether an entry is the same on every sheet of a document."""
    # A table's text may speak of the character who reads it, and one composer may print under several options.
    constants = (evaluator.constant_names & evaluator.cache.constant_names) - {"tables", "options"}
    formulas = (definition.name, definition.text, definition.boxes, definition.ticked)
    return not definition.for_each and all(formula.names <= constants for formula in formulas if formula)


def _entry(definition: model.Entry, evaluator: Evaluator, is_blank: bool) -> tuple[Entry, ...]:
    """Returns one entry, or none if it has nothing to say."""
    name, text = evaluator.text(definition.name), evaluator.text(definition.text)
    if (values := evaluator.cache.values.get(definition)) is None:
        values = evaluator.varying_texts(definition, name=definition.name, text=definition.text)
    if not (name or text or (values and is_blank)):
        return ()
    if not (is_blank or text):  # only a blank sheet has room to write what a character lacks
        values -= {"text"}
    text = with_gaps(text) if type(text) is tuple or "____" in text else text
    is_ticked = evaluator.holds(definition.ticked) if definition.ticked else None
    style = "plain" if definition.ticked and definition.style == "row" else definition.style
    boxes, text = evaluator.boxes(definition.boxes, 0, text) if definition.boxes else (0, text)
    return (Entry(evaluator.row_place or definition.place, name, text, boxes, values, style, is_ticked),)
