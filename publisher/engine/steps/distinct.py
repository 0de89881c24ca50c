"""The `distinct` step, a rule that keeps the characters of a batch from sharing a value."""

from publisher.engine.rerolls import Rerolls
from publisher.engine.steps.rule import RuleStep
from publisher.errors import Problem, quote
from publisher.formula.format_value import format_value
from publisher.formula.scope import Scope
from publisher.game.model.steps import Distinct
from publisher.sanitize import without_break_hints

_MOST_REROLLS = 60  # after these, a short table is allowed to repeat itself


class DistinctStep(RuleStep[Distinct]):
    is_in_odds = False

    def is_met(self, scope: Scope, rerolls: Rerolls) -> bool:
        context, plan = rerolls.context, self.plan
        value = rerolls.distinct_values[self.position] = without_break_hints(
            format_value(scope, self.test.evaluate(scope))
        )
        if rerolls.is_growing and not context.request.entry and not plan.level_dependent.isdisjoint(self.reads):
            message = f"{quote(self.test.text)} is kept distinct only at {plan.lowest_level}, and may repeat above it."
            context.warnings.append(Problem(self.spec.place, message, "Use it on what is chosen once, at the start."))
        return value not in context.dealer.used_values[self.position]

    def most_rerolls(self, is_growing: bool) -> int:
        return _MOST_REROLLS

    def give_up(self, rerolls: Rerolls, has_tried: bool) -> None:
        if not (has_tried or rerolls.given_obstacles(self.test, ())):
            message = f"{quote(self.test.text)} repeats, and nothing that it depends on can be rolled again."
            reports = rerolls.context.notes if self.plan.game.can_leave_out(self.spec) else rerolls.context.warnings
            reports.append(Problem(self.spec.place, message, "Remove this rule, or mend its `reroll`."))
