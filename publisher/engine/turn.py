"""What one step is handed when its turn comes, at one level."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs

from publisher import limits
from publisher.engine.character import CharacterRequest, Outcome
from publisher.engine.dealer import Dealer
from publisher.engine.derived import derive, untaken
from publisher.engine.party_members import Company
from publisher.engine.plan import Plan
from publisher.errors import Fault, Problem, UserError
from publisher.formula.expression import Formula
from publisher.formula.lists import as_list
from publisher.formula.scope import Scope
from publisher.game import model
from publisher.game.yaml.nodes import Node


class Disqualified(Exception):
    """A step cannot be made as things stand, which other dice might mend."""

    def __init__(self, test: Formula, refusal: UserError) -> None:
        self.test, self.refusal = test, refusal


class NothingToPick(Disqualified):
    pass


class FoundInPlay(Disqualified):
    """A row of an open list that the rules would not give. If no other dice would give it either, it stands."""


class Stage(Struct, frozen=True, kw_only=True):
    """One level on a character's way up, and what their given choices mean there."""

    plan: Plan
    request: CharacterRequest
    dealer: Dealer
    key: str  # what the key of each of this character's draws starts with
    level: int
    is_saved: bool  # the given choices were written down at this level, and are complete
    given_stands: bool  # they are true of this level, and have not begun to grow
    is_stated: bool  # the level at which all of them must have found their place
    passed: set[Hashable]  # the tests of given choices that have held at some level so far
    warnings: list[Problem]
    company: Company | None = None  # once every member has been made, for the steps that need them
    depth: int = 0  # how many generators and repeats it is within

    def is_settled(self, test: Formula) -> bool:
        """Whether a party file's choice stands whatever this says, since the party or a number has changed."""
        if (entry := self.request.entry) is None:
            return False
        is_adjusted = any(one.step in self.plan.influences(test.names) for one in entry.adjustments)
        return is_adjusted or not self.plan.party_dependent.isdisjoint(test.names)

    def judge(self, what: Hashable, test: Formula, holds: bool, refusal: Callable[[], UserError]) -> None:
        """A given choice need only pass a test at one of the character's levels: the one that it was made at."""
        if holds or self.is_settled(test):
            self.passed.add((test, what))
        elif not self.plan.follows_level(test) or (self.is_stated and (test, what) not in self.passed):
            raise Disqualified(test, refusal())


class Turn(Struct, gc=False):
    stage: Stage
    scope: Scope
    name: str
    part: str | None  # the item of its `for_each`
    key: str  # for its dice
    attempt: int
    given: Node | None
    before: Outcome | None  # at the level before
    dealt: list[tuple[Hashable, int]]

    @property
    def takes_given(self) -> bool:
        return self.given is not None and (self.before is None or self.stage.given_stands)

    @property
    def path(self) -> str:
        return self.name if self.part is None else f"{self.name}.{self.part}"

    @property
    def owed(self) -> int:
        entry = self.stage.request.entry
        return entry.owed.get(self.path, 0) if entry and self.stage.is_saved else 0

    def judge(self, what: str, test: Formula, holds: bool, refusal: Callable[[], UserError]) -> None:
        self.stage.judge((self.part, what), test, holds, refusal)

    def judge_origin(
        self, what: str, test: Formula, holds: bool, refusal: Callable[[], UserError], held: "Callable[[Turn], bool]"
    ) -> None:
        """Like `judge`, for what may have been chosen below the level it was saved at. `held` tests such a level."""
        stage, entry = self.stage, self.stage.request.entry
        is_past = entry is not None and entry.saved_level not in (None, stage.plan.game.levels[0])
        if is_past and not holds and stage.plan.follows_level(test):
            holds = self.held_at_a_lower_level(test, held) is not False
        self.judge(what, test, holds, refusal)

    def held_at_a_lower_level(self, formula: Formula, test: "Callable[[Turn], bool]") -> bool | None:
        """Tries a test at each lower level, with the values that the formula reads worked out for that level.

        Gives None if they cannot be, because they come from choices that have grown since.
        """
        plan = self.stage.plan
        behind = [
            planned for planned in plan.steps if planned.name in plan.influences(formula.names) & plan.level_dependent
        ]
        if not all(planned.is_derived for planned in behind):
            return None
        for level in range(plan.game.levels[0], self.stage.level):
            scope = self.scope.inner("level", level)
            with suppress(Fault, UserError):  # the step need not have applied at that level
                for planned in behind:
                    step = planned.step
                    assert isinstance(step, model.Let | model.List)
                    applies = step.when is None or step.when.evaluate(scope)
                    scope[planned.name] = derive(step, scope) if applies else untaken(step, scope)
                if test(structs.replace(self, scope=scope)):
                    return True
        return False

    def amount(self, formula: Formula) -> int:
        value = formula.evaluate(self.scope)
        if not isinstance(value, (int, float)) or value > limits.DRAWS or value != int(value):
            raise formula.refuse(f"This must give a whole number up to {limits.DRAWS:,}.", "Use floor() to round.")
        return max(0, int(value))

    def per_row(self, formula: Formula, rows: tuple[Any, ...]) -> list[Any]:
        self.scope.spend(len(rows))
        return formula.evaluate_for(self.scope, "row", rows)

    def numbers(self, formula: Formula, rows: tuple[Any, ...]) -> list[float]:
        try:
            return [(value or 0) + 0.0 for value in self.per_row(formula, rows)]
        except (TypeError, AttributeError, OverflowError):
            raise formula.refuse("This must give a number for every row.", "Check the columns that it uses.") from None

    def items(self, formula: Formula) -> tuple[Any, ...]:
        value = formula.evaluate(self.scope)
        return value if isinstance(value, tuple) else as_list(self.scope, value)
