"""Records, while a sheet is composed, the label of each of its form fields and what the field shows.

The recorder and the layout both take their labels from the document tree's nodes. What a player types in a field that
is not recorded here is reported to the GM, and is not merged.
"""

import re
from collections.abc import Sequence
from typing import Any

from publisher import limits
from publisher.compose.evaluator import Evaluator
from publisher.compose.sheet.field_sources import FieldSources, column_shown
from publisher.document.custom_sheet import PlacedValue
from publisher.document.sheet import Entry, Masthead, Slots, StatBox, Track
from publisher.document.sheet_fields import ItemRow, NumberLabel, SheetField, ShownValue
from publisher.document.tables import Cell, Table, name_of_row, short_label
from publisher.engine.character import Character
from publisher.engine.plan import Plan
from publisher.formula.expression import Formula, Loop
from publisher.formula.format_value import format_value
from publisher.game import model
from publisher.richtext.inline import find_all, plain, words_of
from publisher.richtext.tree import Gap, Inline

_OPENS_WITH_A_NUMBER = re.compile(r"\W*\w?\d")


class FieldRecorder:
    """Collects the `fields` and `number_labels` of one character's sheet, in reading order."""

    def __init__(self, plan: Plan, character: Character) -> None:
        self.fields: list[SheetField] = []
        self.number_labels: list[NumberLabel] = []
        self._sources, self._words = FieldSources(plan, character), plan.game.conventions.words
        self._panel_title = ""
        self._panel_loop: Loop | None = None
        self._tables_with_room = 0

    def start_panel(self, title: Inline, loop: Loop | None) -> None:
        self._panel_title, self._panel_loop = _one_line(title), loop

    def record_hint(self, panel: model.Panel, hint: Inline, evaluator: Evaluator) -> None:
        self._add_field(self._panel_title, hint, self._shown(panel.hint, evaluator))

    def record_lines(self) -> None:
        label = self._panel_title or self._words["notes"]
        self.fields.append(SheetField(label=label, name=label, is_note=True, most_copies=limits.FILLED_FIELDS))

    def record_masthead(self, heading: model.Heading, masthead: Masthead, evaluator: Evaluator) -> None:
        texts, formulas = (masthead.name, masthead.under, masthead.text), (heading.name, heading.under, heading.text)
        for label, text, formula in zip(masthead.field_labels(self._words), texts, formulas, strict=True):
            if formula is heading.name or (text and evaluator.depends_on_character(formula)):
                self._add_field(label, text, self._shown(formula, evaluator))
        for (card, card_evaluator), box in zip(evaluator.visible_parts(heading.blanks), masthead.blanks, strict=True):
            self.record_stat_box(card, box, card_evaluator)

    def record_stat_box(self, card: model.Card, box: StatBox, evaluator: Evaluator) -> None:
        value, badge, note, boxes = (
            self._shown(formula, evaluator, card.for_each)
            for formula in (card.edits or card.value, card.badge, card.note, card.boxes)
        )
        if "value" in box.values and not box.is_tally:
            self._add_field(box.label, box.value, value, is_declared=bool(card.edits))
        if "badge" in box.values:
            self._add_field(box.badge_label, box.badge or "", badge, name=box.label)
        if "note" in box.values and box.note:
            self._add_field(box.label, box.note, note)
        if box.boxes and not box.label:
            self._add_unlabelled_ticks()
        self._add_number(card.value, value, box.label, printed=box.value)
        self._add_number(card.badge, badge, box.label, printed=box.badge)
        self._add_number(card.boxes, boxes, box.label)

    def record_entry(self, definition: model.Entry, entry: Entry, evaluator: Evaluator) -> None:
        label = entry.field_label
        text, boxes = (
            self._shown(part, evaluator, definition.for_each) for part in (definition.text, definition.boxes)
        )
        if gaps := find_all(entry.text, Gap):  # then each gap is a field, and the other words are not
            for _ in gaps:
                self._add_field(label, "", text if len(gaps) == 1 else ())
        elif entry.values == {"text"} and entry.is_ticked is None:
            self._add_field(label, entry.text, text)
        if entry.boxes and not label:
            self._add_unlabelled_ticks()
        self._add_number(definition.text, text, entry.name or self._panel_title, printed=entry.text)
        self._add_number(definition.boxes, boxes, entry.name or self._panel_title)

    def record_track(self, definition: model.Track, track: Track, evaluator: Evaluator) -> None:
        if not track.label:
            self._add_field(label="")
        if track.boxes and not track.label:
            self._add_unlabelled_ticks()
        label = _number_label(track.label or self._panel_title)
        size_label = f"{label} ({self._words['maximum']})" if label and definition.ticked else label
        for formula, words in ((definition.boxes, size_label), (definition.ticked, label)):
            self._add_number(formula, self._shown(formula, evaluator, definition.for_each), words)

    def record_table(self, definition: model.PrintedTable, body: Table | Slots, evaluator: Evaluator) -> None:
        table, loop = body.table if isinstance(body, Slots) else body, definition.for_each
        columns = [column for column in definition.columns if evaluator.holds(column.when)]
        row_evaluators = evaluator.for_each(loop)
        item_rows = self._item_rows(loop, row_evaluators)
        title, is_in_slot = self._panel_title or _one_line(table.title), isinstance(body, Slots)
        for cells, item_row, row_evaluator in zip(table.rows, item_rows, row_evaluators, strict=False):
            row_name = name_of_row(cells, title)
            for index, (column, printed_column, cell) in enumerate(zip(columns, table.columns, cells, strict=True)):
                if printed_column.is_value:
                    self._add_field(
                        printed_column.field_label(row_name, cell.note, is_in_slot),
                        cell.text,
                        self._shown(column.text, row_evaluator, loop),
                        short_label=_one_line(short_label(row_name)) if is_in_slot and not index else "",
                        row=item_row,
                        column=column_shown(column.text, loop, opens_the_row=not index),
                    )
                if index:
                    self._add_cell_numbers(column, cell, cells[0].text, printed_column.head, row_evaluator, loop)
        if not (empty_rows := len(table.rows) - len(row_evaluators)):
            return
        row, most = self._new_empty_row(loop), empty_rows + (body.across if isinstance(body, Slots) else 0)
        for column, printed_column in zip(columns, table.columns, strict=True):
            if printed_column.is_value:
                label = printed_column.field_label(title, is_in_slot=is_in_slot)
                column_name = column_shown(column.text, loop, opens_the_row=column is columns[0])
                self._add_field(label, row=row, column=column_name, most_copies=most)

    def record_placed_values(
        self, definition: model.PageValue, values: Sequence[PlacedValue], evaluators: Sequence[Evaluator | None]
    ) -> None:
        """Records one value of an author's own page, given its boxes and the evaluator that filled each, if any."""
        self.start_panel("", None)
        loop = definition.for_each
        item_rows = {}
        if loop and len(values) > 1:  # items that share one box cannot be told apart in it
            item_evaluators = list(dict.fromkeys(filter(None, evaluators)))
            item_rows = dict(zip(item_evaluators, self._item_rows(loop, item_evaluators), strict=True))
        empty_row = self._new_empty_row(loop) if loop and definition.text and len(values) > 1 else None
        column = column_shown(definition.text, loop, opens_the_row=True) if loop else ""
        for number, (value, evaluator) in enumerate(zip(values, evaluators, strict=True), 1):
            formula = definition.edits or definition.text or definition.ticked
            shows = self._shown(formula, evaluator, loop) if evaluator else ()
            label = evaluator.text(definition.label) if evaluator else ""
            if isinstance(value.content, bool):
                self._add_number(formula, shows, label)
            elif isinstance(value.content, str | tuple) and not value.is_fixed:
                self._add_number(formula, shows, label, printed=value.content)
                row = item_rows.get(evaluator) if evaluator else empty_row and empty_row._replace(number=number)
                is_declared = bool(definition.edits)
                self._add_field(value.label, value.content, shows, row=row, column=column, is_declared=is_declared)

    def _shown(self, formula: Formula | None, evaluator: Evaluator, loop: Loop | None = None) -> tuple[ShownValue, ...]:
        return self._sources.values_shown(formula, evaluator.scope, list(filter(None, (self._panel_loop, loop))))

    def _item_rows(self, loop: Loop, evaluators: Sequence[Evaluator]) -> list[ItemRow | None]:
        items: list[Any] = [evaluator.scope[loop.name] for evaluator in evaluators]
        return [
            row and row._replace(name=_one_line(format_value(evaluator.scope, item)))
            for row, item, evaluator in zip(self._sources.item_rows(loop, items), items, evaluators, strict=True)
        ]

    def _new_empty_row(self, loop: Loop) -> ItemRow | None:
        """Numbers a new table and returns its blank row, if the loop goes through a list that a player may add to."""
        if not (lists := self._sources.open_lists_of(loop.items)):
            return None
        self._tables_with_room += 1
        return ItemRow(lists[0].name, table=self._tables_with_room)

    def _add_cell_numbers(
        self, column: model.Column, cell: Cell, row_name: Inline, head: Inline, evaluator: Evaluator, loop: Loop
    ) -> None:
        head = head or (cell.note if column.style == "big" else "")
        for formula, printed in ((column.text, cell.text), (column.boxes, None), (column.pips, None)):
            self._add_number(formula, self._shown(formula, evaluator, loop), row_name, head, printed)

    def _add_field(
        self, label: Inline, printed: Inline = "", shows: tuple[ShownValue, ...] = (), name: Inline = "", **facts: Any
    ) -> None:
        """Records a text field. `facts` are any further fields of its `SheetField`."""
        label, where = _one_line(label), f" under {self._panel_title}" if self._panel_title else ""
        name = _one_line(name) or label or f"A line with no label{where}"
        label = label or self._words["notes"]
        self.fields.append(SheetField(label=label, printed=_one_line(printed), name=name, shows=shows, **facts))

    def _add_unlabelled_ticks(self) -> None:
        self.fields.append(SheetField(label=self._words["notes"], name=self._panel_title, is_tick=True))

    def _add_number(
        self,
        formula: Formula | None,
        shows: tuple[ShownValue, ...],
        label: Inline,
        head: Inline = "",
        printed: Inline | None = None,
    ) -> None:
        """Records the label of a count of boxes, or of a `printed` text if that opens with a number."""
        is_a_number = printed is None or _OPENS_WITH_A_NUMBER.match(words_of(printed))
        if formula and shows and is_a_number and (label or head):
            self.number_labels.append(NumberLabel(shows, _number_label(label), words_of(head), formula.text))


def _number_label(label: Inline) -> str:
    return words_of(label).rstrip(":.")


def _one_line(text: Inline) -> str:
    return " ".join(plain(text).split())
