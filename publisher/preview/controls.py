"""The settings that the preview's web page sends with a request, such as the paper and the seed, and their limits."""

from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct, structs

from publisher.api import arguments
from publisher.errors import UsageError, quote

MOST_CHARACTERS = 60
LONGEST_TEXT = 200

ShortText = Annotated[str, Meta(max_length=LONGEST_TEXT)]
CharacterNumber = Annotated[int, Meta(ge=1, le=MOST_CHARACTERS)]
RoundNumber = Annotated[int, Meta(ge=1, le=10**6)]


class BookControls(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The controls of the Book and Party views, which every other view has too."""

    paper: ShortText = ""  # empty for the game's own
    options: Annotated[tuple[ShortText, ...], Meta(max_length=200)] = ()

    @classmethod
    def from_json(cls, body: bytes) -> Self:
        """Reads and checks the body of a request."""
        try:
            controls = msgspec.json.decode(body, type=cls)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise UsageError(f"The request cannot be used: {quote(error)}.", "Check the controls.") from None
        arguments.paper(controls.paper or None)
        texts = {
            name: arguments.text(name, value)
            for name, value in structs.asdict(controls).items()
            if isinstance(value, str)
        }
        return structs.replace(controls, **texts)


class CardControls(BookControls, frozen=True, kw_only=True):
    deck: ShortText = ""  # empty for all decks
    seed: ShortText = ""


class RollControls(BookControls, frozen=True, kw_only=True):
    what: ShortText = ""  # a generator or a table; empty for the game's first
    count: CharacterNumber = 6
    seed: ShortText = ""


class PregenControls(BookControls, frozen=True, kw_only=True):
    count: CharacterNumber = 6
    party: Annotated[int, Meta(ge=0, le=MOST_CHARACTERS)] = 0  # the size of each party, or 0 for no parties
    level: ShortText = ""
    class_id: ShortText = ""
    seed: ShortText = ""  # empty draws a new one
    rounds: dict[
        CharacterNumber, RoundNumber
    ] = {}  # for each character who was rolled again, which of their rolls was kept
    again: CharacterNumber | None = None  # the character to roll again now
