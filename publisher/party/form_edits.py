"""The changes that a player's typing on a filled PDF asks for, as `form_import` reads them and `merge` applies them."""

from collections.abc import Sequence
from typing import NamedTuple

from publisher.document.sheet_fields import ItemRow, SheetField
from publisher.errors import quote
from publisher.game.yaml.nodes import Node
from publisher.party.entries import Choice

SEND_A_FRESH_PDF = "After each merge, send the player a fresh PDF."
ONLY_MOVED = "The item of that name stays as the party file has it. Change it there, if this should last."


class TypedField(NamedTuple):
    """A field of a sheet, and the text that a player left in it."""

    field: SheetField
    text: str

    def __str__(self) -> str:
        """Describes it for the GM. What was typed is never shortened, since they may see it nowhere else."""
        name, printed = self.field.name, self.field.printed
        if not self.text:
            return f"{name} {quote(printed)} was erased"
        return f"{name} “{self.text}”, printed as {quote(printed)}" if printed else f"{name} “{self.text}”"


class TypedRow(NamedTuple):
    """The changed fields of a list's row whose name was changed."""

    name: TypedField
    cells: list[TypedField]


class ChoiceEdit(NamedTuple):
    """A new value for a choice that is one number or one text."""

    choice: Choice
    printed: int | str
    typed: int | str
    source: TypedField


class ItemEdit(NamedTuple):
    """What one row of a list now holds."""

    row: ItemRow
    item: Node | None  # as a party file would have it; None if it was erased
    sources: Sequence[TypedField]


class MergeWarning(NamedTuple):
    """Something to tell the GM, and what they can do about it."""

    message: str
    cure: str


class FormEdits(NamedTuple):
    """Everything that was changed on one sheet."""

    choices: list[ChoiceEdit]
    items: list[ItemEdit]
    notes: list[TypedField]  # each with only the words that were added
    unmerged: list[MergeWarning]
    doubts: dict[TypedField, MergeWarning]  # what to tell the GM if that field is taken over

    def leave(self, typed: TypedField, reason: str = "") -> None:
        """Notes that a field is not taken over."""
        self.unmerged.append(MergeWarning(f"{typed}.", reason or "Change the party file, if it should last."))
