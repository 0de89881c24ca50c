"""Reads what a player typed on a filled PDF as changes to their character, by what each field is recorded to show."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import structs

from publisher.document.sheet_fields import ItemRow, SheetField, ShownValue
from publisher.engine.blanks import GAP
from publisher.engine.character import Adjustment
from publisher.errors import quote
from publisher.media.pdf_page.filled_form import FilledSheet
from publisher.party.entries import Choice, single_choices
from publisher.party.field_lookup import look_up_fields
from publisher.party.form_edits import ChoiceEdit, FormEdits, MergeWarning, TypedField, TypedRow
from publisher.party.form_items import ItemReader
from publisher.party.form_moves import without_moves
from publisher.party.printed_character import PrintedCharacter
from publisher.party.read_entry import ADJUSTED


def read_edits(printed: PrintedCharacter, sheet: FilledSheet, fields: Sequence[SheetField]) -> FormEdits:
    """Returns the changes on one sheet. `fields` are those that composing the printed character's sheet records."""
    edits = FormEdits(choices=[], items=[], notes=[], unmerged=list(_changed_ticks(sheet, fields)), doubts={})
    rows = defaultdict[ItemRow, list[TypedField]](list)
    single_fields = []
    for filled, field in look_up_fields(sheet, fields):
        field = field or SheetField(label=filled.label, name=filled.label)
        typed = TypedField(structs.replace(field, printed=filled.printed), filled.text)
        if field.is_note:
            _read_note(typed, edits)
        elif field.row and (field.column or field.row.position is None):
            rows[field.row].append(typed)
        else:
            single_fields.append(typed)
    named_rows = {}
    for row, cells in rows.items():
        if name := next((typed for typed in cells if _is_the_name(typed.field, row)), None):
            named_rows[row] = TypedRow(name, [typed for typed in cells if typed is not name])
        else:
            single_fields += cells
    named_rows, choices = without_moves(named_rows, fields, edits), _ChoiceReader(printed)
    for row in sorted(named_rows, key=lambda row: row.is_filtered):
        single_fields += ItemReader(printed, row, choices.values, edits).read(*named_rows[row])
    for typed in single_fields:
        if edit := choices.edit_for(typed):
            edits.choices.append(edit)
        else:
            edits.leave(typed, choices.why_not(typed))
    return edits


def _is_the_name(field: SheetField, row: ItemRow) -> bool:
    return field.column == "name" and field.printed.casefold() == row.name.casefold()


def _changed_ticks(sheet: FilledSheet, fields: Sequence[SheetField]) -> Iterator[MergeWarning]:
    ticks = Counter((filled.label.rstrip("0123456789 "), filled.text) for filled in sheet.changed if filled.is_tick)
    for (label, state), count in ticks.items():
        if unlabelled := [field for field in fields if field.is_tick and field.label == label]:
            panels = " or ".join(dict.fromkeys(field.name for field in unlabelled if field.name))
            label = f"Boxes with no label under {panels}" if panels else "Boxes with no label"
        yield MergeWarning(f"{label}, {count} {'ticked' if state == 'yes' else 'unticked'}.", "Ticks are never merged.")


def _read_note(typed: TypedField, edits: FormEdits) -> None:
    printed = typed.field.printed
    if typed.text.startswith(printed):
        edits.notes.append(typed._replace(text=typed.text.removeprefix(printed).lstrip(" ,;.") or typed.text))
    else:
        edits.leave(typed, "A note can be added to, but not reworded or erased. Change it in the party file.")


class _ChoiceReader:
    """Reads a field that shows a choice of one number or one text."""

    def __init__(self, printed: PrintedCharacter) -> None:
        self._plan, self._character = printed.party.plan, printed.character
        self._read_number = self._plan.game.conventions.read_number
        self.values = single_choices(self._plan, self._character)

    def edit_for(self, typed: TypedField) -> ChoiceEdit | None:
        shown = {
            choice: value
            for value in (typed.field.shows if typed.text else ())
            if len(value.parts) <= 1 and (choice := Choice(value.step, *value.parts)) in self.values
        }
        for choice in sorted(shown, key=lambda choice: self.values[choice] != ""):  # an empty one is filled first
            old = self.values[choice]
            read_new_value = self._new_text if isinstance(old, str) else self._new_number
            new = read_new_value(typed, choice, shown)
            if new is not None and new != "":
                return ChoiceEdit(choice, printed=old, typed=new, source=typed)
        return None

    def _new_text(self, typed: TypedField, choice: Choice, shown: dict[Choice, ShownValue]) -> str | None:
        """Returns what now stands where the choice did, in a field that may hold other words too."""
        old, printed = str(self.values[choice]), typed.field.printed
        unwritten = [other for other in shown if self.values[other] in ("", GAP)]
        if typed.field.is_declared or (not printed and unwritten == [choice]):
            return typed.text
        if old == GAP:
            return _text_in_gap(typed, caption=choice.name.replace("_", " "))
        if old:
            return _text_between(typed.text, *printed.split(old)) if printed.count(old) == 1 else None
        # It printed nothing, so it can only be told from the field's other words by coming before or after them all.
        first, *others = shown
        if unwritten != [choice] or not others:
            return None
        if choice == first:
            return _text_between(typed.text, "", printed)
        return _text_between(typed.text, printed, "") if choice == others[-1] else None

    def _new_number(self, typed: TypedField, choice: Choice, shown: dict[Choice, ShownValue]) -> int | None:
        old, printed = self.values[choice], typed.field.printed
        number, printed_number = self._read_number(typed.text), self._read_number(printed or "0")
        if self._adjustments_of(typed):
            return None
        if typed.field.is_declared:
            is_meant = True
        elif printed_number is None:  # it is among other words, as in `12 gold`
            around = re.split(rf"(?<![\d.,]){old}(?![\d]|[.,]\d)", printed)
            is_meant = len(around) == 2
            if is_meant and (number is None or len(shown) > 1 or re.search(r"\d", "".join(around))):
                number = self._read_number(_text_between(typed.text, *around) or "")
        elif old == printed_number:
            is_meant = [self.values[other] for other in shown].count(old) == 1
        else:  # a tally such as XP may print as no less than some floor
            is_tally = self._plan.choices[choice.name].is_computed and choice.part is None
            is_meant = is_tally and len(shown) == 1 and not shown[choice].is_conditional
        return number if is_meant and isinstance(number, int) else None

    def _adjustments_of(self, typed: TypedField) -> list[Adjustment]:
        return [
            adjustment
            for adjustment in self._character.adjustments
            if any(value.is_within(adjustment.step, adjustment.parts) for value in typed.field.shows)
        ]

    def why_not(self, typed: TypedField) -> str:
        """Says why a field that sets no choice is not taken over, if there is more to say than that."""
        printed = self._read_number(typed.field.printed)
        if not typed.text:
            return "Only an item of a list such as gear is removed by erasing it. Edit the party file."
        if not isinstance(printed, int):
            return ""
        if not isinstance(self._read_number(typed.text), int):
            return "It is not a whole number. Change the party file, if it should last."
        if not (adjustments := self._adjustments_of(typed)):
            return f"It is worked out from the party file. Change what it comes from, or write `{ADJUSTED}`."
        reason = adjustments[0].reason
        amount = sum(adjustment.by for adjustment in adjustments if adjustment.reason == reason)
        cure = f"In the party file, change what it comes from, or `{ADJUSTED}`."
        return f"It is adjusted for {quote(reason)}, and is {printed - amount} without that. {cure}"


def _text_between(text: str, before: str, after: str) -> str | None:
    """Returns the middle of a text, or None if it no longer starts and ends with the words that were printed."""
    if not (text.startswith(before) and text.endswith(after)):
        return None
    return text[len(before) : len(text) - len(after)].strip()


def _text_in_gap(typed: TypedField, caption: str) -> str | None:
    """Returns what was typed for a choice that was left blank, which prints as `____` or as `Caption: ____`."""
    printed, opening = typed.field.printed, f"(?i:{re.escape(caption)}: )"
    around = re.split(f"{opening}{GAP}+", printed)
    if len(around) == 1:
        around = re.split(f"{GAP}+", printed)
    if len(around) != 2:
        return None
    before, after = around
    if (text := _text_between(typed.text, before, after)) is None:
        if GAP in before + after + typed.text:
            return None
        text = typed.text.replace(before.strip(), "").replace(after.strip(), "").strip()  # it was all typed over
    return re.sub(f"^{opening}", "", text).strip("_ ")
