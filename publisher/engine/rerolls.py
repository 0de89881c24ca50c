"""Keeps track of which steps can be rolled again at one level, and of how often rules have had that done."""

from collections.abc import Iterable

from publisher import limits
from publisher.engine.outcome import Objection, Outcomes
from publisher.engine.plan import Plan
from publisher.engine.step_context import LevelContext
from publisher.errors import Fault, Problem
from publisher.formula.expression import Formula


class Rerolls:
    """The rerolls of one character at one level. It watches the `outcomes` that the level's steps are filling in."""

    def __init__(self, plan: Plan, context: LevelContext, outcomes: Outcomes, is_growing: bool) -> None:
        self.plan, self.context, self.outcomes = plan, context, outcomes
        self.is_growing = is_growing  # there is a level below, whose dice are kept
        self.rerollable: set[str] = set()  # the choices that were decided at this level
        self.attempts: dict[str, int] = {}  # how often each step has been rolled again
        self.counts: dict[int, int] = {}  # how often each step has had others rolled again, by its position
        self.waived: dict[str, None] = {}  # the reasons of the rules that a given choice overrules, in order
        self.dropped: set[str] = set()  # the reasons of the preferences that this level's dice could not meet
        self.distinct_values: dict[int, str] = {}  # by the position of a `distinct` step

    def resolve(self, objection: Objection, position: int) -> int | None:
        """Returns the index of the step to roll again from when a choice cannot be made, or None to go without it."""
        request, (place, message, cure) = self.context.request, objection.problem
        targets = self.changeable_steps(objection.test, ())
        if targets and sum(self.counts.values()) < limits.REROLLS:
            if objection.otherwise == "go without":
                self.context.warnings.append(Problem(place, f"{message} They are rolled again.", cure))
            return self.go_back(position, targets)
        if objection.otherwise == "let it stand":
            self.context.checker.tolerated.add(objection.test)
            return position
        if objection.otherwise == "go without" and request.entry:  # a party file must still open
            self.context.warnings.append(Problem(place, f"{message} Character {request.number} has none.", cure))
            return None
        raise Fault(message, cure).at(place)

    def go_back(self, position: int, targets: list[str]) -> int:
        """Gives some steps new dice on behalf of the step at `position`, and returns the position of the first."""
        self.counts[position] = self.counts.get(position, 0) + 1
        for name in targets:
            self.attempts[name] = self.attempts.get(name, 0) + 1
        return min(self.plan.named[name].position for name in targets)

    def changeable_steps(self, test: Formula, allowed: Iterable[str]) -> list[str]:
        """Returns the random steps that can still change a test's result, among those `allowed` or else among all."""
        fixed = frozenset(self.outcomes.keys() - self.rerollable)
        live = self.plan.influences(test.names, fixed) & self.rerollable
        return [name for name in allowed or live if name in live and self.plan.choices[name].spec.is_random]

    def given_obstacles(self, test: Formula, allowed: Iterable[str]) -> list[str]:
        """Returns the given choices that stand between a test and the steps that it is `allowed` to roll again."""
        influences = self.plan.influences
        behind = influences(test.names)
        targets = set(allowed) or behind
        return [
            name for name in self.context.request.given if name in behind and targets & influences(frozenset([name]))
        ]
