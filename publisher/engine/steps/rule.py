"""The base class for rules: steps that give no value, and have earlier steps rolled again until a test holds."""

from functools import cached_property
from typing import ClassVar, TypeVar

from publisher import limits
from publisher.engine import given
from publisher.engine.rerolls import Rerolls
from publisher.engine.steps.base import Step
from publisher.errors import Fault, quote
from publisher.formula.expression import Formula
from publisher.formula.scope import Scope
from publisher.game.model.keys import kind_key
from publisher.game.model.steps import Require, Rule

RuleSpec = TypeVar("RuleSpec", bound=Rule)


class RuleStep(Step[RuleSpec]):
    """A rule. By default it must be met: a character or a given choice that cannot meet it is refused."""

    is_in_odds: ClassVar[bool] = True  # `publish odds` shows how often it has a character rolled again

    @cached_property
    def test(self) -> Formula:
        """Returns the formula that the rule is about, which stands under its first key."""
        formula: Formula = getattr(self.spec, kind_key(type(self.spec)))
        return formula

    def is_met(self, scope: Scope, rerolls: Rerolls) -> bool:
        return bool(self.test.evaluate(scope))

    def most_rerolls(self, is_growing: bool) -> int:
        return limits.REROLLS

    def enforce(self, scope: Scope, rerolls: Rerolls) -> int | None:
        """Returns the position of the first step that must be rolled again, or None to go on."""
        if (self.when is not None and not self.when.evaluate(scope)) or self.is_met(scope, rerolls):
            return None
        targets = rerolls.changeable_steps(self.test, self.spec.reroll)
        if targets and rerolls.counts.get(self.position, 0) < self.most_rerolls(rerolls.is_growing):
            return rerolls.go_back(self.position, targets)
        self.give_up(rerolls, has_tried=bool(targets))
        return None

    def give_up(self, rerolls: Rerolls, has_tried: bool) -> None:
        """Deals with a test that still fails when nothing more can be rolled again."""
        because, context = self.spec.because, rerolls.context
        if self.waits_for_a_higher_level(rerolls):
            return
        if context.checker.is_exempt(self.test):
            rerolls.waived[because] = None
            return
        if obstacles := rerolls.given_obstacles(self.test, self.spec.reroll):
            node = context.request.given[obstacles[0]]
            raise given.refuse(node, f"This breaks the rule that {because}.", f"It needs: {self.test.text}")
        tries = f"in {limits.REROLLS:,} rolls" if has_tried else "and nothing that it depends on can be rolled again"
        level = f" at level {context.level}, where earlier levels' dice are kept," if rerolls.is_growing else ""
        message = f"The rule {quote(self.test.text)} ({because}) was not met{level} {tries}."
        raise Fault(message, "Loosen it, or mend `reroll`.")

    def waits_for_a_higher_level(self, rerolls: Rerolls) -> bool:
        """Says whether the test fails over a given choice that describes a higher level, and is judged there."""
        checker = rerolls.context.checker
        is_too_early = checker.given_is_current and not (checker.is_stated_level or checker.is_saved_level)
        if not (is_too_early and self.plan.follows_level(self.test)):
            return False
        return bool(rerolls.given_obstacles(self.test, self.spec.reroll))


class RequireStep(RuleStep[Require]):
    """The `require` step is a rule of the game that every character must meet, which is what a rule is by default."""
