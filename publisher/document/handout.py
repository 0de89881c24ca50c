"""A character sheet for a phone, with the summary and the rules that go with it."""

from msgspec import Struct

from publisher.document.sheet import RulesReference, Sheet, StatBox
from publisher.richtext.tree import Inline


class Handout(Struct, frozen=True):
    """Everything that one player sees on their phone."""

    sheet: Sheet
    number: str  # the character's; empty on a blank sheet
    under: Inline  # the line under the name on the character's name tent
    glance: tuple[StatBox, ...]  # the numbers on that tent
    reference: RulesReference | None
    keys: tuple[str, ...]  # the browser stores a player's marks under the first, and also looks under the rest
