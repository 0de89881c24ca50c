"""The members of one party, as each other's steps see them."""

from collections import Counter
from typing import NamedTuple

from publisher.engine.character import CharacterRequest
from publisher.formula.values import Row


class Member(NamedTuple):
    request: CharacterRequest
    key: str  # what the key of each of their draws starts with
    name: str
    row: Row
    stand_in: str  # their number, as it is printed in place of a name


class Ties:
    """What the party's steps have settled so far."""

    def __init__(self) -> None:
        self.holders: dict[str, int | None] = {}  # who each `someone` is, by their place in the party
        self.bonds: dict[tuple[int, str], int] = {}  # whom a member's step names

    def times_named(self, step: str) -> Counter[int]:
        return Counter(named for (_, own), named in self.bonds.items() if own == step)

    def named_by(self, member: int, but_for: str) -> set[int]:
        return {named for (own, step), named in self.bonds.items() if own == member and step != but_for}


class Company(NamedTuple):
    members: tuple[Member, ...]
    own: int  # the place of the one whose steps are being run
    ties: Ties

    @property
    def others(self) -> list[int]:
        return [index for index in range(len(self.members)) if index != self.own]
