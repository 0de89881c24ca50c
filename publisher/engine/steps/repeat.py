"""The `repeat` step, which goes through some steps turn after turn and keeps running totals."""

from functools import cached_property
from typing import Any

from publisher import limits
from publisher.engine.dealer import Dealer
from publisher.engine.plan import Plan
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import count_from
from publisher.engine.steps.nested import NestedOutcome, NestedStep, has_new_choices
from publisher.errors import Fault, quote
from publisher.formula.functions import add
from publisher.formula.scope import Scope
from publisher.formula.values import ValueList
from publisher.game.model.base import Name
from publisher.game.model.steps import TURN, Repeat
from publisher.game.yaml.nodes import Node


class RepeatOutcome(NestedOutcome, kw_only=True, gc=False):
    level: int  # that it was decided at


class RepeatStep(NestedStep[Repeat, RepeatOutcome]):
    gives_a_list = True

    @cached_property
    def inner_plan(self) -> Plan:
        return Plan(self.plan.game, self.spec.steps, self.name)

    def run(self, context: StepContext) -> RepeatOutcome:
        return self.load(context, None, None)

    def grow(self, context: StepContext, before: RepeatOutcome) -> RepeatOutcome:
        return self.load(context, None, before)

    def load(self, context: StepContext, node: Node | None, before: RepeatOutcome | None) -> RepeatOutcome:
        """Takes turns until the step ends. Given turns, and those of a lower level, stand whatever `until` says."""
        spec, scope, given_turns = self.spec, context.scope, self.read_things(node)
        earlier_turns, dealer = before.things if before else (), Dealer()
        can_grow = self.plan.follows_level(spec.until) or self.plan.follows_level(spec.at_most)
        is_shrinking = before is not None and before.level > context.level and can_grow
        fewest = 0 if is_shrinking else max(len(earlier_turns), len(given_turns))
        most = count_from(spec.at_most, scope) if spec.at_most else limits.DRAWS + 1
        is_complete = not can_grow if before else context.checker.is_saved_level and node is not None
        self.warn_of_surplus(context, given_turns, most)

        totals: dict[str, Any] = {name: formula.evaluate(scope) for name, formula in spec.start.items()}
        turns, history, is_over = [], ValueList(), False
        while len(history) < fewest or not (is_complete or is_over or len(history) >= most):
            if (index := len(history)) == limits.DRAWS:
                message = f"{quote(self.name)} has not ended after {limits.DRAWS:,} turns."
                raise Fault(message, "Mend its `until`, or add `at_most`.")
            names = scope | totals | {TURN: index + 1, self.name: history}
            if index < len(earlier_turns):
                turn = earlier_turns[index]
            else:
                turn = self.run_inner_steps(context, self.inner_request(context, index, given_turns, {}), names, dealer)
            turns.append(turn)
            after = Scope(names | {name: turn.names[name] for name in self.inner_plan.named}, scope.work_budget)
            totals = totals | {str(name): self._next_total(after, name, totals[name]) for name in spec.add}
            row = self.row_of(turn.names, str(index + 1), str(index + 1))
            row.update(totals, **{TURN: index + 1})
            row.added += (TURN, *totals)
            history = ValueList([*history, row])
            after.update(totals, **{self.name: history})
            is_over = bool(spec.until and spec.until.evaluate(after))
        can_reroll = has_new_choices(turns[len(earlier_turns) :])
        return RepeatOutcome(
            value=history,
            is_new=can_reroll or (before.is_new if before else node is None),
            can_reroll=can_reroll,
            things=tuple(turns),
            level=context.level,
        )

    def _next_total(self, scope: Scope, name: Name, total: Any) -> Any:
        """Returns a running total with what one turn adds to it."""
        formula = self.spec.add[name]
        try:
            return total if (gain := formula.evaluate(scope)) is None else add(scope, total, gain)
        except (Fault, TypeError):
            cure = f"To gather a list, write `{name}: []` under `start`."
            raise formula.refuse(f"This cannot be added to the total {quote(name)}.", cure) from None
