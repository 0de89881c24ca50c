"""The arguments that a list of steps is run with at one level, and those that a single step is run with."""

from msgspec import Struct

from publisher.engine.character import CharacterRequest
from publisher.engine.dealer import Card, Dealer
from publisher.engine.given_checker import GivenChecker
from publisher.engine.party_members import PartyView
from publisher.errors import Problem
from publisher.formula.scope import Scope


class LevelContext(Struct, frozen=True, kw_only=True):
    """What stays the same for all of one character's steps at one level."""

    request: CharacterRequest
    level: int
    key_prefix: str  # what the key of each of this character's random draws starts with
    checker: GivenChecker
    dealer: Dealer
    warnings: list[Problem]
    notes: list[Problem]  # of the inherited steps that failed and were left out
    party: PartyView | None = None  # only for the steps that wait for the party


class StepContext(LevelContext, frozen=True, kw_only=True, gc=False):
    """What a step needs in order to make one choice."""

    scope: Scope  # the values of the steps above, for its formulas
    key: str  # for its random numbers: see `rng.draws`
    attempt: int  # how many times a rule has had it rolled again at this level
    part: str | None  # the item of its `for_each` that this choice is for
    dealt: list[Card]  # what the dealer has offered this step so far
