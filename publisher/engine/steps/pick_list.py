"""The form of the `pick` step that has a `count` or a `budget`, and so gives a list that can grow with the level."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from publisher import limits
from publisher.engine import given
from publisher.engine.custom_items import as_typed, read_items
from publisher.engine.outcome import Objection
from publisher.engine.saved_values import SavedValue
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool, count_from, items_from
from publisher.engine.steps.pick import PickOutcome, PickStep, current_copies
from publisher.engine.steps.pick_draws import budget_left, draw_first, draw_further
from publisher.engine.steps.pick_given import GivenPicks, starting_items
from publisher.errors import Problem, quote
from publisher.formula.expression import Formula
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues, ValueList
from publisher.game.yaml.nodes import Node
from publisher.ids import slug


class PickListOutcome(PickOutcome[ValueList], kw_only=True, gc=False):
    new_items: Pool  # those that were not given
    due: int  # how many the rules give
    surplus: int = 0  # how many more, or fewer, a GM has made that


class PickListStep(PickStep[PickListOutcome]):
    gives_a_list = True

    def run(self, context: StepContext) -> PickListOutcome:
        pool, due = items_from(self.spec.from_, context.scope), self._due(context.scope)
        items = starting_items(self.plan, self.spec, context.scope, pool)[:due] if due else []
        if len(items) < due:
            items += draw_first(self.spec, self.plan, context, pool, held=items, count=due)
        value = ValueList(items)
        return PickListOutcome(value=value, is_new=True, can_reroll=True, pool=pool, new_items=value, due=due)

    def grow(self, context: StepContext, before: PickListOutcome) -> PickListOutcome:
        pool, due = items_from(self.spec.from_, context.scope), self._due(context.scope)
        held = current_copies(before.value, pool)
        return self._fill_up(context, before, pool=pool, held=held, due=due, surplus=before.surplus, may_draw=True)

    def load(self, context: StepContext, node: Node, before: PickListOutcome | None) -> PickListOutcome | Objection:
        pool, due = items_from(self.spec.from_, context.scope), self._due(context.scope)
        held, texts = current_copies(before.value, pool) if before else [], read_items(node)
        items = GivenPicks(self.spec, self.plan, context, pool).read(texts, held)
        if isinstance(items, Objection):
            return items
        owed = context.checker.owed(given.path_of(self.name, context.part))
        surplus = self._surplus(context, node, before, length=len(texts), due=due, owed=owed)
        room = max(due + surplus - min(owed, 0), len(held))
        if not self.is_open and (objection := next(filter(None, self._check(context, node, items, room)), None)):
            return objection
        if len(held) <= len(items):
            held = items[:room]
        may_draw = not context.checker.is_saved_level and len(items) == len(texts)
        return self._fill_up(context, before, pool=pool, held=held, due=due, surplus=surplus, may_draw=may_draw)

    def shrink(self, context: StepContext, later: PickListOutcome, before: PickListOutcome | None) -> PickListOutcome:
        pool, kept = items_from(self.spec.from_, context.scope), before.due if before else 0
        items = current_copies(later.value, pool)
        if self.spec.count:
            items = items[: max(self._due(context.scope) + max(later.surplus, 0), kept)]
        items = self.available_so_far(context.scope, items, pool, kept)
        return PickListOutcome(value=ValueList(items), is_new=False, pool=pool, new_items=(), due=len(items))

    @property
    def takes_added_items(self) -> bool:
        return self.is_open

    @property
    def can_be_blank(self) -> bool:
        return self.spec.count is None and self.loop is None

    @property
    def can_be_emptied(self) -> bool:
        return self.spec.count is not None and self.loop is None

    def save(self, outcome: PickListOutcome) -> list[SavedValue]:
        return [self.save_item(item, outcome.pool) for item in outcome.value]

    def resave(self, outcome: PickListOutcome, node: Node, scope: Scope) -> SavedValue:
        saved, texts = self.save(outcome), read_items(node)
        for index, (text, item) in enumerate(zip(texts, outcome.value, strict=False)):
            if self.leads_to(text, item, outcome.pool):
                saved[index] = as_typed(text)
        return node if saved == list(map(as_typed, texts)) else saved

    def owed(self, outcome: PickListOutcome) -> int:
        can_grow = self.spec.count and self.name in self.plan.level_dependent
        return outcome.due + outcome.surplus - len(outcome.value) if can_grow else 0

    def new_part(self, outcome: PickListOutcome) -> Pool:
        return outcome.new_items

    def extra_items(self, outcome: PickListOutcome) -> Pool:
        return outcome.value[outcome.due :] if self.is_open else ()

    def _due(self, scope: Scope) -> int:
        return count_from(self.spec.count, scope) if self.spec.count else limits.DRAWS

    def _fill_up(
        self,
        context: StepContext,
        before: PickListOutcome | None,
        *,
        pool: Pool,
        held: list[Any],
        due: int,
        surplus: int,
        may_draw: bool,
    ) -> PickListOutcome:
        """Adds items to those that are held, until the list is as long as this level makes it."""
        added = []
        is_bought_already = before is not None and self.spec.budget is not None and due <= before.due
        if may_draw and not is_bought_already and len(held) < due + surplus:
            starters = starting_items(self.plan, self.spec, context.scope, pool)
            added = [item for item in starters[max(len(held) - surplus, 0) : due] if item not in held]
            if wanted := due + surplus - len(held) - len(added):
                is_unbiased = bool(context.attempt) or not (starters or self._has_biased_history)
                added += draw_further(
                    self.spec, context, pool, held=held + added, wanted=wanted, due=due, held_is_unbiased=is_unbiased
                )
        return PickListOutcome(
            value=ValueList(held + added),
            is_new=bool(added) or (before is not None and before.is_new),
            can_reroll=bool(added),
            pool=pool,
            new_items=(*before.new_items, *added) if before else tuple(added),
            due=due,
            surplus=surplus,
        )

    @cached_property
    def _has_biased_history(self) -> bool:
        """Says whether earlier items were dealt, or were drawn under other odds or rules than a later level has."""
        spec, plan = self.spec, self.plan
        if spec.deal or any(map(plan.follows_level, (spec.from_, spec.where, spec.weight, spec.start_with))):
            return True
        others_that_grow = plan.level_dependent - {self.name}
        rules = (rule for rule in plan.rules.values() if rule.reads & others_that_grow)
        return any(self.name in plan.influences(rule.reads) for rule in rules)

    def _surplus(
        self, context: StepContext, node: Node, before: PickListOutcome | None, *, length: int, due: int, owed: int
    ) -> int:
        """Returns how many more items a given list has than the rules give; below 0 if some have been taken out."""
        checker, entry = context.checker, context.request.entry
        is_hand_written = entry is not None and entry.saved_level is None and self.is_open
        if before is not None:
            surplus = before.surplus
        elif checker.is_saved_level or not self.plan.follows_level(self.spec.count):
            surplus = length + owed - due
        else:  # what it lacks of the first level's was taken out, and the rest may be still to roll
            surplus = min(length - due, 0) if is_hand_written else 0
            if surplus and length:
                message = f"{quote(self.name)} lists {length} where the rules give {due} to start with, and is left so."
                context.warnings.append(given.problem_at(node, message, "Add more, or delete it to have it rolled."))
        if entry and is_hand_written and not length and not entry.is_numbered:
            return -due  # an empty list that was typed by hand means none
        if checker.is_stated_level and self.is_open and (entry is None or is_hand_written):
            surplus = max(surplus, length - due)
        return surplus if self.is_open else min(surplus, 0)

    def _check(self, context: StepContext, node: Node, items: list[Any], room: int) -> Iterator[Objection | None]:
        """Yields the result of each check of a given list as a whole: its cost, its length and its repeats."""
        spec = self.spec
        if spec.budget and spec.cost:
            yield self._check_cost(context, node, items, spec.budget, spec.cost)
        if spec.count:
            may_be_empty = context.request.entry is not None or spec.budget or self.plan.follows_level(spec.count)
            yield context.checker.check(
                spec.count,
                context.part,
                holds=len(items) <= room and bool(items or may_be_empty),
                problem=lambda: self._wrong_length(context.scope, node, len(items)),
            )
        if not spec.repeats and len(set(items)) < len(items):
            yield self._check_repeats(context, node, items)

    def _check_cost(
        self, context: StepContext, node: Node, items: list[Any], budget: Formula, cost: Formula
    ) -> Objection | None:
        spec, scope = self.spec, context.scope
        left, prices_change = budget_left(spec, scope, items), self.plan.follows_level(cost)
        starters = starting_items(self.plan, spec, scope, items_from(spec.from_, scope)) if left < 0 else []
        message, cure = f"{quote(self.name)} costs {-left:g} too much.", f"Drop something, or raise {budget.text}."
        return context.checker.check_at_any_level(
            cost if prices_change else budget,
            context.part,
            holds=left >= 0 or all(item in starters for item in items),
            scope=scope,
            # Things bought at several levels were bought at several prices, so only fixed prices can be tested.
            holds_in=lambda lower: prices_change or budget_left(spec, lower, items) >= 0,
            problem=lambda: given.problem_at(node, message, cure),
        )

    def _check_repeats(self, context: StepContext, node: Node, items: list[Any]) -> Objection | None:
        def has_enough_copies(scope: Scope) -> bool:
            pool = items_from(self.spec.from_, scope)
            return not Counter(items) - Counter([*pool, *set(items).difference(pool)])

        message = f"{quote(self.name)} cannot hold the same thing twice."
        return context.checker.check_at_any_level(
            self.spec.from_,
            context.part,
            holds=has_enough_copies(context.scope),
            scope=context.scope,
            holds_in=has_enough_copies,
            problem=lambda: given.problem_at(node, message, "Remove the repeat."),
        )

    def _wrong_length(self, scope: Scope, node: Node, length: int) -> Problem:
        """Says that a list has the wrong length, and names an option of the game that would allow it."""
        message = f"{quote(self.name)} takes {self._due(scope)} here, not {length}."
        for option in self.plan.game.options if length else ():
            with_option = scope.inner("options", NamedValues(scope["options"] | {slug(option): True}))
            if self.spec.count and self.spec.count.evaluate(with_option) >= length:
                addition = f"{option} to `options:`" if given.place_of(node) else f"`options={[option]}`"
                return given.problem_at(node, message, f"For {length}, add {addition}.")
        return given.problem_at(node, message, "Change the list to match.")
