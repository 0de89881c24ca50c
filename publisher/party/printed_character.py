"""A character as a fillable PDF carries them, and a check that a changed entry still makes a character who prints."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from publisher.document.sheet_fields import SheetField
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.errors import UserError
from publisher.game.yaml.nodes import MapNode
from publisher.party.load import build_alone

ComposeSheet: TypeAlias = Callable[[Party, Character], object]
SheetFields: TypeAlias = Callable[[Party, Character], list[SheetField]]


class PrintedCharacter(NamedTuple):
    """One character of a PDF, as they were when it was printed."""

    party: Party  # of them alone
    character: Character
    entry: MapNode
    printing: str  # a short hash of what the sheet carries, by which a party file knows it again
    compose_sheet: ComposeSheet  # passed in, since composing is a later stage
    sheet_fields: SheetFields

    def item_names(self, party: Party, entry: MapNode, choice: str) -> dict[int, str]:
        """Returns, by position, the names that the sheet of a changed entry prints for the items of a list."""
        rows = (field.row for field in self.sheet_fields(party, build_alone(party, entry)) if field.row)
        return {row.position: row.name for row in rows if row.choice == choice and row.position is not None}

    def mistake_in(self, entry: MapNode, party: Party | None = None) -> str:
        """Returns why the game refuses a changed entry, or nothing if it makes a character whose sheet composes."""
        party = party or self.party
        try:
            self.compose_sheet(party, build_alone(party, entry))
        except UserError as error:
            place, message, _ = error.problems[0]
            if place and place.file not in (entry.place.file, self.entry.place.file):
                return f"The game cannot work with that, at {place}."  # a formula's words would mean nothing to a GM
            return message
        return ""
