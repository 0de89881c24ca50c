"""The `prefer` step, a rule that gives way to `--raw` and to choices that were given."""

from publisher import limits
from publisher.engine.rerolls import Rerolls
from publisher.engine.steps.rule import RuleStep
from publisher.errors import Problem, quote
from publisher.formula.scope import Scope
from publisher.game.model.steps import Prefer

_REROLLS_WHEN_GROWING = 100  # fewer than at first, since one level's dice may well be unable to meet a preference


class PreferStep(RuleStep[Prefer]):
    def is_met(self, scope: Scope, rerolls: Rerolls) -> bool:
        because = self.spec.because
        is_let_go = rerolls.context.request.raw or because in rerolls.waived or because in rerolls.dropped
        return bool(is_let_go or self.test.evaluate(scope))

    def most_rerolls(self, is_growing: bool) -> int:
        return _REROLLS_WHEN_GROWING if is_growing else limits.REROLLS

    def give_up(self, rerolls: Rerolls, has_tried: bool) -> None:
        because, context = self.spec.because, rerolls.context
        if self.waits_for_a_higher_level(rerolls):
            return
        is_overruled = rerolls.given_obstacles(self.test, self.spec.reroll) or context.checker.is_exempt(self.test)
        if rerolls.is_growing and not is_overruled:
            rerolls.dropped.add(because)
            message = f"The preference {quote(because)} was not met above {self.plan.lowest_level}, and is dropped."
            cure = f"A new level can roll again only what it adds. Loosen {quote(self.test.text)}, or give it a `when`."
            reports = context.notes if self.plan.game.can_leave_out(self.spec) else context.warnings
            reports.append(Problem(self.spec.place, message, cure))
        elif is_overruled or context.request.entry:
            rerolls.waived[because] = None
        else:
            super().give_up(rerolls, has_tried)
