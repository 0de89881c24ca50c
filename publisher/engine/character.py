"""A character: what was asked for, and what came of it."""

import re
from typing import Any, TypeAlias

from msgspec import Struct

from publisher.engine.plan import Plan
from publisher.errors import Place, Problem
from publisher.formula.format_value import format_value
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues
from publisher.game.yaml.nodes import Node
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget

Given: TypeAlias = dict[str, Node]
Results: TypeAlias = dict[str, tuple[int | str, ...]]  # what the rolls in each picked row gave, by its key
_ONCE_NUMBERED = re.compile(r"no\. ([0-9]{1,12})")  # how one who has had to change their number was rolled


class Adjustment(Struct, frozen=True, kw_only=True):
    """So much more or less of a number, for a reason."""

    place: Place
    reason: str
    step: str
    parts: tuple[str, ...]  # that lead from the step's value to the number
    by: float

    @property
    def path(self) -> str:
        return ".".join((self.step, *self.parts))


class ClassChange(Struct, frozen=True, kw_only=True):
    """What it has cost a saved character that a GM changed their class."""

    former_classes: tuple[str, ...]  # by name
    former_level: int
    dropped: Given = {}  # the choices that they have given up


class FileEntry(Struct, frozen=True, kw_only=True):
    """What a party file says of a character, beside their choices."""

    place: Place
    level: int
    saved_level: int | None = None  # up to this level all is written down, so what a list lacks was removed
    is_numbered: bool = True
    owed: dict[str, int] = {}  # picks or points that were due and had no place, by step
    earlier_limits: dict[str, dict[str, int]] = {}  # of a `spend`, where one has fallen since points were placed
    results: dict[str, Results] = {}  # by step
    position: int = 0  # among the file's characters
    adjustments: tuple[Adjustment, ...] = ()
    is_in_play: bool = True
    saved_class: Node | None = None  # in a game with a rule for switching class, the one that they were saved with
    class_change: ClassChange | None = None
    departed: frozenset[str] = frozenset()  # the spellings of the names of those who are out of play


class CharacterRequest(Struct, frozen=True, kw_only=True):
    """All that decides who a character is."""

    number: int
    seed: str
    level: int
    rolled_as: str = ""  # what the dice know them by, if not by their number
    options: tuple[str, ...] = ()
    raw: bool = False
    given: Given = {}
    entry: FileEntry | None = None
    party: int = 1  # of the batch or the file
    seat: int = 0  # their place in it, if parties were asked for

    @property
    def dice(self) -> tuple[str, str | int]:
        """What their draws are keyed on, which neither saving nor levelling changes."""
        once = _ONCE_NUMBERED.fullmatch(self.rolled_as)
        return self.seed, int(once[1]) if once else self.rolled_as or self.number


class Outcome(Struct, gc=False):
    """A choice at one level, with what the next level needs in order to add to it."""

    value: Any
    is_new: bool  # some of it was not given
    added: Any = None  # of a list or of points, that part
    basis: Any = None  # the dice, rows, numbers or formula's value that it was made from
    is_open: bool = False  # it was decided at this level, so a rule may have it decided again
    due: int = 0  # how many picks or points the rules give
    surplus: int = 0  # how many more, or fewer, a GM has made that
    claimed: Any = None  # points as they were placed, some perhaps past a limit
    ceilings: Any = None  # the highest that each limit has been
    results: Results | None = None
    replaced_rolls: tuple[str, ...] = ()  # the steps whose dice a given `assign` stands in for


Outcomes: TypeAlias = dict[str, dict[str | None, Outcome]]  # by step, then by the item of its `for_each`


class Character(Struct, frozen=True, kw_only=True, eq=False):
    request: CharacterRequest
    names: NamedValues
    outcomes: Outcomes  # a step whose `when` was false has none
    rerolls: dict[int, int]  # by the position of the rule that forced them
    waived: tuple[str, ...]  # preferences that a given choice ruled out
    warnings: tuple[Problem, ...]
    older: "Character | None" = None  # as their party file has them, if that is at a higher level
    earlier: NamedValues | None = None  # likewise, if that is at a lower one
    making: Any = None  # in a game whose steps see the party, the `Making` that holds them as they were alone

    def __repr__(self) -> str:
        return f"<Character {self.number}: {self.name}>"

    def scope(self) -> Scope:
        """For one reading of them, such as filling in a sheet."""
        return Scope(self.names, WorkBudget())

    @property
    def name(self) -> str:
        return plain(format_value(self.scope(), self.names["name"]))

    @property
    def number(self) -> int:
        return self.request.number

    @property
    def level(self) -> int:
        return self.request.level

    @property
    def position(self) -> int:
        """In their party file."""
        return self.request.entry.position if self.request.entry else 0

    @property
    def adjustments(self) -> tuple[Adjustment, ...]:
        return self.request.entry.adjustments if self.request.entry else ()


class Thing(Character, frozen=True, kw_only=True, eq=False):
    """What a generator makes, or one turn of a `repeat`."""

    plan: Plan

    def __repr__(self) -> str:
        return f"<Thing {self.number} of {self.plan.name}>"

    def scope(self) -> Scope:
        """Where a row's text asks for what only a character has, it leaves a gap."""
        return Scope(self.names, WorkBudget(), is_blank=True)
