"""The `let` step, which gives a name to the value of a formula."""

from typing import Any

from publisher.engine.steps.base import DerivedStep
from publisher.formula.lists import loop_keys
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues
from publisher.game.model.steps import Let


class LetStep(DerivedStep[Let]):
    def compute(self, scope: Scope) -> Any:
        if self.loop is None:
            return self.spec.be.evaluate(scope)
        items = self.loop.evaluate(scope)
        return NamedValues(zip(loop_keys(items), self.spec.be.evaluate_for(scope, self.loop.name, items), strict=True))
