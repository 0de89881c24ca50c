"""The `roll` step, which rolls dice for one number or, with `times`, for a list of numbers."""

from functools import partial

from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.outcome import Objection, Outcome
from publisher.engine.rng import Rng, draws
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import count_from, items_from
from publisher.engine.steps.base import ChoiceStep, Result
from publisher.errors import Problem, quote
from publisher.formula.functions import as_dice
from publisher.formula.scope import Scope
from publisher.formula.values import ValueList
from publisher.game.model.steps import Roll
from publisher.game.yaml.nodes import Node

_TRIES_TO_MATCH_A_TOTAL = 1_000


class RollOutcome(Outcome[int], kw_only=True, gc=False):
    dice: Dice


class RollListOutcome(Outcome[ValueList], kw_only=True, gc=False):
    dice: Dice
    new_totals: tuple[int, ...]  # those that were not given


class RollStep(ChoiceStep[Roll, Result]):
    """What the two forms of `roll` share: their dice, and the check of a given total."""

    def dice_in(self, scope: Scope) -> Dice:
        return as_dice(scope, self.spec.dice.evaluate(scope))

    def dice_of_array(self, scope: Scope) -> list[Dice]:
        """Returns the dice that the step rolled, if it rolled several numbers that an `assign` could share out."""
        if not ((self.gives_a_list or self.loop) and scope[self.name]):
            return []
        if self.loop is None:
            return [self.dice_in(scope)]
        values = self.spec.dice.evaluate_for(scope, self.loop.name, self.loop.evaluate(scope))
        return [as_dice(scope, value) for value in values]

    def check_total(self, context: StepContext, node: Node, total: int, dice: Dice) -> Objection | None:
        """Objects to a given total that the dice cannot give."""

        def problem() -> Problem:
            lowest, highest = dice.bounds()
            near = (other for gap in range(1, 100) for other in (total - gap, total + gap) if dice.can_give(other))
            example = f", such as {next(near, lowest)}" if lowest < total < highest else ""
            cure = f"Use {lowest} to {highest}{example}, or leave it out to roll afresh."
            return given.problem_at(node, f"{quote(self.name)} is rolled on {dice}, which cannot give {total}.", cure)

        return context.checker.check_at_any_level(
            self.spec.dice,
            (context.part, total),
            holds=self.is_open or dice.can_give(total) or self._is_from_a_former_class(context, node, total),
            scope=context.scope,
            holds_in=lambda scope: self.dice_in(scope).can_give(total),
            problem=problem,
        )

    def _is_from_a_former_class(self, context: StepContext, node: Node, total: int) -> bool:
        """Says whether the rule for switching class lets a character in a party file keep this total."""
        request, scope, game = context.request, context.scope, self.plan.game
        entry, rule = request.entry, self.plan.class_switch(request.options)
        if not (entry and rule and self.spec.roll in rule.keeps and game.recipe.class_step in request.given):
            return False
        is_kept = any(as_dice(scope, dice).can_give(total) for dice in items_from(rule.keeps[self.spec.roll], scope))
        if is_kept and entry.saved_class is None and rule.costs and entry.level > game.levels[0]:
            message = (
                "This was rolled on another class’s dice, but the file does not say that they have switched class."
            )
            cure = f"To have a switch paid for, write `{given.SAVED_CLASS}:` and their former class."
            context.warnings.append(given.problem_at(node, message, f"{cure} If it is paid, just save."))
        return is_kept


class RollOneStep(RollStep[RollOutcome]):
    def run(self, context: StepContext) -> RollOutcome:
        dice = self.dice_in(context.scope)
        (total,) = _roll_totals(dice, 1, context.scope, context.key)
        return RollOutcome(value=total, is_new=True, can_reroll=True, dice=dice)

    def grow(self, context: StepContext, before: RollOutcome) -> RollOutcome:
        dice = self.dice_in(context.scope)
        if dice == before.dice:
            return RollOutcome(value=before.value, is_new=before.is_new, dice=dice)
        (total,) = _totals_on_new_dice([before.value], before.dice, dice, context.scope, context.key)
        return RollOutcome(value=total, is_new=True, can_reroll=True, dice=dice)

    def load(self, context: StepContext, node: Node, before: RollOutcome | None) -> RollOutcome | Objection:
        if node == "":
            return self.run_or_grow(context, before)
        # A total that the dice of the level it was saved at cannot give was rolled at the table, for a higher one.
        if before and not context.checker.given_is_current and (before.is_new or before.dice.can_give(before.value)):
            return self.grow(context, before)
        dice, total = self.dice_in(context.scope), given.number(node)
        return self.check_total(context, node, total, dice) or RollOutcome(value=total, is_new=False, dice=dice)


class RollListStep(RollStep[RollListOutcome]):
    gives_a_list = True

    def run(self, context: StepContext) -> RollListOutcome:
        return self._fill_up(context, self.dice_in(context.scope), totals=[], before=None, is_given=False)

    def grow(self, context: StepContext, before: RollListOutcome) -> RollListOutcome:
        return self._fill_up(context, self.dice_in(context.scope), list(before.value), before, is_given=False)

    def load(self, context: StepContext, node: Node, before: RollListOutcome | None) -> RollListOutcome | Objection:
        assert self.spec.times is not None
        dice, times = self.dice_in(context.scope), count_from(self.spec.times, context.scope)
        given_totals = []
        for text in given.text_list(node):
            given_totals.append(given.number(text))
            if objection := self.check_total(context, text, given_totals[-1], dice):
                return objection
        message = f"{quote(self.name)} takes {times} here, not {len(given_totals)}."
        cure = "Remove the extra ones" + (", or raise the level." if self.plan.follows_level(self.spec.times) else ".")
        if objection := context.checker.check(
            self.spec.times,
            context.part,
            holds=len(given_totals) <= times,
            problem=lambda: given.problem_at(node, message, cure),
        ):
            return objection
        totals = list(before.value) if before else []
        return self._fill_up(context, dice, totals + given_totals[len(totals) :], before, is_given=True)

    def new_part(self, outcome: RollListOutcome) -> tuple[int, ...]:
        return outcome.new_totals

    def _fill_up(
        self, context: StepContext, dice: Dice, totals: list[int], before: RollListOutcome | None, is_given: bool
    ) -> RollListOutcome:
        """Rolls as many more totals as this level gives. A list of a fixed length follows a change of dice instead."""
        assert self.spec.times is not None
        scope, key = context.scope, context.key
        times, new_totals = count_from(self.spec.times, scope), before.new_totals if before else ()
        has_new_dice = before is not None and not self.plan.follows_level(self.spec.times) and dice != before.dice
        if before and has_new_dice and not (is_given and context.checker.given_is_current):
            totals = _totals_on_new_dice(totals, before.dice, dice, scope, key)
            new_totals = tuple(totals)
        rolled = []
        if times > len(totals):
            if totals and self._would_reuse_draws(context, dice):
                key = f"{key}\0at\0{context.level}"
            rolled = _roll_totals(dice, times, scope, key, skip=len(totals))
        return RollListOutcome(
            value=ValueList((totals + rolled)[:times]),
            is_new=bool(new_totals or rolled) or len(totals) > times or (before.is_new if before else not is_given),
            can_reroll=bool(rolled) or has_new_dice,
            dice=dice,
            new_totals=(*new_totals, *rolled),
        )

    def _would_reuse_draws(self, context: StepContext, dice: Dice) -> bool:
        """Says whether a lower level rolled more dice at a time, so that its draws reach into the next roll's."""
        if not self.plan.follows_level(self.spec.dice):
            return False

        def used_more_draws(scope: Scope) -> bool:
            earlier = self.dice_in(scope)
            return earlier.dice_count > dice.dice_count or (earlier.draws_vary and earlier != dice)

        return bool(context.checker.held_at_a_lower_level(self.spec.dice, context.scope, used_more_draws))


def _roll_totals(dice: Dice, times: int, scope: Scope, key: str, skip: int = 0) -> list[int]:
    """Rolls dice several times, and leaves out the first `skip`. The Nth total is the same however many are rolled."""
    scope.spend(times * dice.dice_count)
    if dice.has_formula_count:  # so that a die which a level adds takes no other die's random number
        return [dice.roll_pools_apart(partial(_draws_for_pool, key, turn)) for turn in range(skip, times)]
    if skip and dice.draws_vary:
        rng = draws(key)
        return [dice.roll(rng) for _ in range(times)][skip:]
    rng = draws(key, skip * dice.dice_count)
    return [dice.roll(rng) for _ in range(times - skip)]


def _draws_for_pool(key: str, turn: int, position: int) -> Rng:
    """Returns the random numbers of one pool in one roll. The very first has those that plain dice would have."""
    return draws(f"{key}\0roll {turn} pool {position}" if turn or position else key)


def _totals_on_new_dice(totals: list[int], old: Dice, new: Dice, scope: Scope, key: str) -> list[int]:
    """Returns what some totals become when a level changes their dice.

    The same dice keep their faces. Otherwise a total gains what the change adds, if the new dice can give that.
    """
    if len(old.pools) == len(new.pools) == 1 and old.pools[0]._replace(times=1) == new.pools[0]._replace(times=1):
        return [(total - old.bonus) // old.pools[0].times * new.pools[0].times + new.bonus for total in totals]
    old_rolls, new_rolls = (_roll_totals(dice, len(totals), scope, key) for dice in (old, new))
    grown = [
        gained if new.can_give(gained := total + new_roll - old_roll) else new_roll
        for total, old_roll, new_roll in zip(totals, old_rolls, new_rolls, strict=True)
    ]
    if new.has_formula_count and not new.is_a_plain_sum:
        # What one more die adds to `(level)d6kh1` depends on the faces, and a given or rerolled total has none.
        for turn, total in enumerate(totals):
            if matching_key := _key_that_rolls(total, old, turn, scope, key):
                (grown[turn],) = _roll_totals(new, turn + 1, scope, matching_key, skip=turn)
    return grown


def _key_that_rolls(total: int, dice: Dice, turn: int, scope: Scope, key: str) -> str | None:
    """Finds a key with which one turn of some dice comes to a total, or returns None if that total is too rare."""
    keys = (f"{key}\0match {attempt}" if attempt else key for attempt in range(_TRIES_TO_MATCH_A_TOTAL))
    return next((other for other in keys if _roll_totals(dice, turn + 1, scope, other, skip=turn) == [total]), None)
