"""A sheet for a screen, with all that its player is handed."""

from msgspec import Struct

from publisher.document.sheet import RulesReference, Sheet, StatBox
from publisher.richtext.tree import Inline


class Handout(Struct, frozen=True):
    sheet: Sheet
    number: str  # empty for nobody
    under: Inline  # what their name tent says of them
    glance: tuple[StatBox, ...]  # and its numbers
    reference: RulesReference | None
    keys: tuple[str, ...]  # what a player's marks are kept under, and then any that they may have been kept under
