"""The `choose` step, whose value comes from a formula unless a party file or the command line overrules it."""

from collections.abc import Iterable
from typing import Any

from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.outcome import Objection, Outcome
from publisher.engine.saved_values import read_like
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool
from publisher.engine.steps.base import ChoiceStep
from publisher.errors import quote
from publisher.formula.values import FormattedFlag, ValueList, as_inline
from publisher.game.model.steps import Choose
from publisher.game.yaml.nodes import Node
from publisher.richtext.inline import plain


class ChooseOutcome(Outcome[Any], kw_only=True, gc=False):
    default: Any  # what the formula gives


class ChooseStep(ChoiceStep[Choose, ChooseOutcome]):
    is_computed = True

    def run(self, context: StepContext) -> ChooseOutcome:
        default = self.spec.be.evaluate(context.scope)
        return ChooseOutcome(value=default, is_new=True, can_reroll=True, default=default)

    def grow(self, context: StepContext, before: ChooseOutcome) -> ChooseOutcome:
        default = self.spec.be.evaluate(context.scope)
        value = default if before.value == before.default else self._with_gain(before.value, before.default, default)
        is_new = before.is_new or value != before.value
        return ChooseOutcome(value=value, is_new=is_new, can_reroll=default != before.default, default=default)

    def load(self, context: StepContext, node: Node, before: ChooseOutcome | None) -> ChooseOutcome | Objection:
        if before and not context.checker.given_is_current:
            return self.grow(context, before)
        default = self.spec.be.evaluate(context.scope)
        if node == "" and isinstance(default, int | float | Dice):  # only words can be left blank
            return self.run_or_grow(context, before)
        value = read_like(self.plan, default, node, self.name, context.warnings)
        if value is not default and (bound := self._within_bounds(value)) != value:
            message = f"{value} is too {'low' if value < bound else 'high'} for {quote(self.name)}."
            raise given.refuse(node, message, f"Use {bound} or {'more' if value < bound else 'less'}.")
        return ChooseOutcome(value=value, is_new=False, default=default)

    @property
    def can_be_blank(self) -> bool:
        return self.loop is None

    def names_checked_on_load(self) -> Iterable[str]:
        return (name for key, formula in self.spec.formulas() if key != "be" for name in formula.names)

    def needs_saved(self, outcome: ChooseOutcome) -> Iterable[str]:
        """Returns what the formula reads, unless the value is plain enough to be read back without it."""
        value = outcome.value
        if type(value) is str:
            is_plain = as_inline(value) == plain(value)
        else:
            is_plain = type(value) in (int, bool) and value == self._within_bounds(value)
        return self.spec.be.names if outcome.is_new and not is_plain else ()

    def pool(self, outcome: ChooseOutcome) -> Pool:
        return outcome.default if isinstance(outcome.default, tuple) else ()

    def is_tally(self, outcome: ChooseOutcome) -> bool:
        return bool(outcome.value != outcome.default)

    def _with_gain(self, value: Any, old_default: Any, new_default: Any) -> Any:
        """Returns an overruling value with whatever the formula has gained since the level below."""
        values = (value, old_default, new_default)
        if all(isinstance(number, int | float) and not isinstance(number, bool | FormattedFlag) for number in values):
            return value if old_default == new_default else self._within_bounds(value + new_default - old_default)
        if all(isinstance(items, tuple) for items in values):
            return ValueList([*value, *(item for item in new_default if item not in old_default and item not in value)])
        return value

    def _within_bounds(self, value: Any) -> Any:
        """Returns a number brought within the step's `lowest` and `highest`, or any other value as it is."""
        lowest, highest = self.spec.lowest, self.spec.highest
        if isinstance(value, int | float) and lowest is not None and value < lowest:
            return lowest
        if isinstance(value, int | float) and highest is not None and value > highest:
            return highest
        return value
