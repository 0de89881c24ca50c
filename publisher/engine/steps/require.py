"""The `require` step, a rule of the game that every character must meet."""

from publisher.engine.steps.rule import RuleStep
from publisher.formula.expression import Formula
from publisher.game.model.steps import Require


class RequireStep(RuleStep[Require]):
    @property
    def test(self) -> Formula:
        return self.spec.require
