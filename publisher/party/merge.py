"""Applies the changes on one filled sheet to the character's entry in a party file, which may have changed since."""

from collections.abc import Sequence

from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.errors import quote
from publisher.game.yaml.nodes import MapNode, Node, scalar
from publisher.party.entries import Choice, free_texts, single_choices, with_choice, with_items
from publisher.party.form_edits import SEND_A_FRESH_PDF, ChoiceEdit, FormEdits, MergeWarning, TypedField
from publisher.party.load import build_alone
from publisher.party.printed_character import PrintedCharacter


class EntryMerge:
    """One character's `entry` as changes are taken into it, with what to tell the GM. The GM's own changes stand."""

    def __init__(
        self, party: Party, character: Character, entry: MapNode, printed: PrintedCharacter, edits: FormEdits
    ) -> None:
        self.party, self.character, self.entry, self.printed, self.edits = party, character, entry, printed, edits
        self.taken: list[str] = []  # each change in a few words
        self.doubts: list[MergeWarning] = []
        self.new_name = ""

    def accept(self, entry: MapNode, change: str, sources: Sequence[TypedField]) -> bool:
        """Makes a changed entry the present one. If the game refuses it, names the fields that asked for it instead."""
        if mistake := self.printed.mistake_in(entry, self.party):
            self.refuse(sources, mistake)
            return False
        self.entry = entry
        self.taken.append(change)
        self.doubts += [self.edits.doubts[typed] for typed in sources if typed in self.edits.doubts]
        return True

    def refuse(self, sources: Sequence[TypedField], reason: str) -> None:
        for typed in sources:
            self.edits.leave(typed, reason)
        if not sources:
            self.edits.unmerged.append(MergeWarning("A row that was put back as it was printed.", reason))

    def merge_choices(self, edits: Sequence[ChoiceEdit]) -> None:
        if not edits:
            return
        plan, place = self.party.plan, self.printed.entry.place
        present = single_choices(plan, build_alone(self.party, self.entry))
        for choice, printed, typed, source in edits:
            value = present.get(choice, "")
            if str(value) == str(typed):
                continue
            if choice not in present or value != printed:
                self.refuse([source], f"Since it was printed, this has become {quote(value)}. {SEND_A_FRESH_PDF}")
                continue
            entry = with_choice(plan, self.entry, choice, scalar(str(typed), place))
            if self.accept(entry, f"{choice} {typed}", [source]):
                present[choice] = typed
                self.new_name = str(typed) if choice == Choice("name") else self.new_name

    def merge_notes(self) -> None:
        """Adds each typed note. One that goes on from a note that an earlier merge added takes that note's place."""
        plan = self.party.plan
        notes = free_texts(plan, self.entry, "notes")
        gained = [str(note).strip() for note in notes]
        for note in (str(note).strip() for note in free_texts(plan, self.printed.entry, "notes")):
            if note in gained:
                gained.remove(note)
        added: list[Node] = []
        for text in (typed.text for typed in self.edits.notes):
            if any(_goes_on_from(note, text) for note in gained):
                continue
            if start := next((note for note in gained if _goes_on_from(text, note)), None):
                gained.remove(start)
                del notes[max(index for index, note in enumerate(notes) if str(note).strip() == start)]
            added.append(scalar(text, self.printed.entry.place))
        if added:
            self.entry = with_items(plan, self.entry, "notes", [*notes, *added])
            self.taken += [f"notes + {note}" for note in added]


def _goes_on_from(text: str, start: str) -> bool:
    return text.startswith(start) and not text[len(start) : len(start) + 1].isalnum()
