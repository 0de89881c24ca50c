"""What the page may ask for, and how much of it."""

from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct, structs

from publisher.api import arguments
from publisher.errors import Fault, UsageError, quote
from publisher.sanitize import one_line

MOST_CHARACTERS = 60
LONGEST_TEXT = 200

Typed = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Number = Annotated[int, Meta(ge=1, le=MOST_CHARACTERS)]
Round = Annotated[int, Meta(ge=1, le=10**6)]


def _tidy(text: str) -> str:
    try:
        return one_line(text)
    except Fault as fault:
        raise fault.at(None) from None


class BookControls(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    paper: Typed = "a4"
    options: Annotated[tuple[Typed, ...], Meta(max_length=200)] = ()

    @classmethod
    def read(cls, body: bytes) -> Self:
        try:
            controls = msgspec.json.decode(body, type=cls)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise UsageError(f"The request cannot be used: {quote(error)}.", "Check the controls.") from None
        arguments.paper(controls.paper)
        texts = {name: _tidy(value) for name, value in structs.asdict(controls).items() if isinstance(value, str)}
        return structs.replace(controls, **texts)


class CardControls(BookControls, frozen=True, kw_only=True):
    deck: Typed = ""  # empty for all
    seed: Typed = ""


class RollControls(BookControls, frozen=True, kw_only=True):
    what: Typed = ""  # empty for the first that there is
    count: Number = 6
    seed: Typed = ""


class PregenControls(BookControls, frozen=True, kw_only=True):
    count: Number = 6
    party: Annotated[int, Meta(ge=0, le=MOST_CHARACTERS)] = 0  # the size of each, or 0 for no parties
    level: Typed = ""
    class_id: Typed = ""
    seed: Typed = ""  # empty draws a new one
    rounds: dict[Number, Round] = {}  # for each character who was rolled again, the roll that was kept
    again: Number | None = None  # who is to be rolled again now
