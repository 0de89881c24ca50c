"""The members of one party as they look to the steps that involve other characters, such as `bond`."""

from itertools import compress
from typing import NamedTuple

from publisher.engine.character import CharacterRequest
from publisher.engine.step_formulas import values_per_row
from publisher.formula.expression import Formula
from publisher.formula.scope import Scope
from publisher.formula.values import Row


class Member(NamedTuple):
    """One character of the party, at one level."""

    request: CharacterRequest
    key: str  # what the key of each of their random draws starts with
    name: str
    number_label: str  # such as "No. 3", which is printed while they have no name
    row: Row  # their values, as other members' formulas see them


class PartyDecisions:
    """What the party's steps have decided so far. Members are known by their index in the party."""

    def __init__(self) -> None:
        self.role_holders: dict[str, int | None] = {}  # by the name of a `someone` step
        self.bonds: dict[tuple[int, str], int] = {}  # whom a member names, by that member and the `bond` step


class PartyView(NamedTuple):
    """The party as the member at `own_index` sees it."""

    members: tuple[Member, ...]
    own_index: int
    decisions: PartyDecisions

    @property
    def others(self) -> list[int]:
        return [index for index in range(len(self.members)) if index != self.own_index]

    def rows(self, indexes: list[int]) -> tuple[Row, ...]:
        return tuple(self.members[index].row for index in indexes)

    def passing(self, test: Formula | None, scope: Scope, indexes: list[int]) -> list[int]:
        """Returns those of the indexes whose members, as `row`, pass a test. With no test, all do."""
        return list(compress(indexes, values_per_row(test, scope, self.rows(indexes)))) if test else indexes
