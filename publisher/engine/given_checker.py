"""Tests a choice that a party file or the command line gave against the game's rules, at each level in turn."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from publisher.engine.character import FileEntry
from publisher.engine.outcome import Objection
from publisher.engine.plan import Plan
from publisher.errors import Fault, Problem, UserError
from publisher.formula.expression import Formula
from publisher.formula.scope import Scope


class GivenChecker(Struct, frozen=True, kw_only=True):
    """The standing of a character's given choices at one level.

    A given choice need only pass a test at one of the character's levels, since it may have been made at any.
    """

    plan: Plan
    entry: FileEntry | None  # None unless the choices come from a party file
    level: int
    is_saved_level: bool  # the choices were saved at this level, so they are complete
    is_stated_level: bool = True  # the level that the file or the caller states, and so the last chance to pass a test
    given_is_current: bool = True  # the choices describe this level, and have not yet begun to grow
    # The rest are shared by all of a character's levels.
    passed: set[tuple[Formula, Hashable]] = set()  # each test that has held so far, with what it held for
    tolerated: set[Formula] = set()  # the tests that no dice could meet, and that a choice is allowed to fail
    warnings: list[Problem]

    def owed(self, path: str) -> int:
        """Returns how many picks or points of a step were due but not made when the character was saved."""
        return self.entry.owed.get(path, 0) if self.entry and self.is_saved_level else 0

    def is_exempt(self, test: Formula) -> bool:
        """Says whether a party file's choice need not pass a test, since the party or an adjustment bears on it."""
        if self.entry is None:
            return False
        is_adjusted = any(adjustment.step in self.plan.influences(test.names) for adjustment in self.entry.adjustments)
        return is_adjusted or not self.plan.party_dependent.isdisjoint(test.names)

    def check(
        self, test: Formula, subject: Hashable, *, holds: bool, problem: Callable[[], Problem]
    ) -> Objection | None:
        """Objects to a choice that fails a test, unless it passed at an earlier level or may pass at a later one."""
        if holds or self.is_exempt(test):
            self.passed.add((test, subject))
        elif not self.plan.follows_level(test) or (self.is_stated_level and (test, subject) not in self.passed):
            return Objection(test, problem())
        return None

    def check_at_any_level(
        self,
        test: Formula,
        subject: Hashable,
        *,
        holds: bool,
        scope: Scope,
        holds_in: Callable[[Scope], bool],
        problem: Callable[[], Problem],
        otherwise: Literal["refuse", "let it stand"] = "refuse",
    ) -> Objection | None:
        """Checks a choice that may have been made below the level at which the character was saved.

        `holds_in` tries the test at such a level. If none allows the choice, it is kept with a warning.
        """
        game, entry = self.plan.game, self.entry
        may_be_older = bool(entry and entry.saved_level not in (None, game.levels[0]) and self.plan.follows_level(test))
        holds = holds or (may_be_older and self.held_at_a_lower_level(test, scope, holds_in) is not False)
        objection = self.check(test, subject, holds=holds, problem=problem)
        if objection is None or (otherwise == "let it stand" and test in self.tolerated):
            return None
        if may_be_older and otherwise == "refuse":
            self.keep_with_warning(objection.problem)
            return None
        return Objection(test, objection.problem, otherwise)

    def keep_with_warning(self, problem: Problem) -> None:
        """Warns of a saved choice that none of the character's levels allows, and that stands all the same."""
        message = f"No lower {self.plan.game.level_word} allows it either, but it is kept as it is written."
        self.warnings.append(Problem(problem.place, f"{problem.message} {message}", problem.cure))

    def held_at_a_lower_level(self, formula: Formula, scope: Scope, test: Callable[[Scope], bool]) -> bool | None:
        """Tries a test at each lower level, with the values that a formula reads worked out for that level.

        Returns None if they cannot be worked out, because they come from choices that have grown since.
        """
        plan = self.plan
        growing = plan.influences(formula.names) & plan.level_dependent
        if not growing <= plan.derived.keys():
            return None
        steps = [step for name, step in plan.derived.items() if name in growing]
        for level in range(plan.game.levels[0], self.level):
            lower = scope.inner("level", level)
            with suppress(Fault, UserError):  # the step need not have applied at that level
                for step in steps:
                    applies = step.when is None or step.when.evaluate(lower)
                    lower[step.name] = step.compute(lower) if applies else step.value_when_skipped(lower)
                if test(lower):
                    return True
        return False
