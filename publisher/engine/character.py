"""The data of one character: the request that decides who they are, and what the steps made of it."""

import re
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from publisher.engine.outcome import Outcomes
from publisher.engine.plan import Plan
from publisher.errors import Place, Problem
from publisher.formula.format_value import format_value
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues
from publisher.game.yaml.nodes import Node
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget

if TYPE_CHECKING:
    from publisher.engine.build_character import CharacterBuilder

Given: TypeAlias = dict[str, Node]  # choices that are already made, by step, as they were typed
RowResults: TypeAlias = dict[str, tuple[int | str, ...]]  # what the rolls inside each picked row gave, by its key
_FORMER_NUMBER = re.compile(r"no\. ([0-9]{1,12})")  # the `rolled as` of a character who has had to change their number


class Adjustment(Struct, frozen=True, kw_only=True):
    """An amount that a GM adds to one of a character's numbers, such as `Ring of warding: AC +1`."""

    place: Place
    reason: str
    step: str
    parts: tuple[str, ...]  # the keys that lead from the step's value to the number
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
    """What a party file says of a character, besides their choices."""

    place: Place
    level: int
    saved_level: int | None = None  # up to this level all is written down, so what a list lacks was removed
    is_numbered: bool = True
    owed: dict[str, int] = {}  # picks or points that were due and had no place, by step
    earlier_limits: dict[str, dict[str, int]] = {}  # of a `spend`, where one has fallen since points were placed
    results: dict[str, RowResults] = {}  # by step
    position: int = 0  # among the file's characters
    adjustments: tuple[Adjustment, ...] = ()
    is_in_play: bool = True
    saved_class: Node | None = None  # in a game with a rule for switching class, the one that they were saved with
    class_change: ClassChange | None = None
    departed: frozenset[str] = frozenset()  # the spellings of the names of those who are out of play


class CharacterRequest(Struct, frozen=True, kw_only=True):
    """Everything that decides who a character is."""

    number: int
    seed: str
    level: int
    rolled_as: str = ""  # what their dice are keyed on, if not on their number
    options: tuple[str, ...] = ()
    raw: bool = False  # roll the bare dice, with no weights or preferences
    given: Given = {}
    entry: FileEntry | None = None  # None unless they come from a party file
    party: int = 1  # which party of the batch or the file they are in
    seat: int = 0  # their place in that party, if parties were asked for
    depth: int = 0  # for a thing, how many generators and repeats it is inside

    @property
    def dice(self) -> tuple[str, str | int]:
        """Returns what their random draws are keyed on, which neither saving nor a new level changes."""
        former = _FORMER_NUMBER.fullmatch(self.rolled_as)
        return self.seed, int(former[1]) if former else self.rolled_as or self.number

    @property
    def saved_level(self) -> int | None:
        return self.entry.saved_level if self.entry else None


class Character(Struct, frozen=True, kw_only=True, eq=False):
    """A finished character."""

    request: CharacterRequest
    names: NamedValues  # everything that a sheet's formulas can say
    outcomes: Outcomes  # a step whose `when` was false has none
    rerolls: dict[int, int]  # how often each rule had steps rolled again, by its position
    waived: tuple[str, ...]  # the reasons of the preferences that a given choice ruled out
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]  # of the inherited steps that failed for them and were left out
    older: "Character | None" = None  # as their party file has them, if that is at a higher level
    earlier: NamedValues | None = None  # their `names` as their party file has them, if that is at a lower level
    builder: "CharacterBuilder | None" = None  # kept where steps see the party, so that those can be run again

    def __repr__(self) -> str:
        return f"<Character {self.number}: {self.name}>"

    def scope(self) -> Scope:
        """Returns a fresh scope for evaluating formulas about the character, as filling in a sheet does."""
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
        """Returns their index among the characters of their party file."""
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
        """Returns a scope in which a row's text leaves a gap where it asks for what only a character has."""
        return Scope(self.names, WorkBudget(), is_blank=True)
