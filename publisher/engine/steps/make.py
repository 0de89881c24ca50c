"""The `make` step, which gives a character one or more things that are rolled with a generator."""

from functools import cached_property

from publisher.engine import given
from publisher.engine.character import Given
from publisher.engine.dealer import Dealer
from publisher.engine.generators import starting_names
from publisher.engine.plan import Plan
from publisher.engine.saved_values import to_saved
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import count_from
from publisher.engine.steps.nested import NestedOutcome, NestedStep, has_new_choices
from publisher.errors import quote
from publisher.formula.bound_values import values_bound_to
from publisher.formula.scope import Scope
from publisher.formula.values import ValueList
from publisher.game.model.steps import Make
from publisher.game.yaml.nodes import Node, as_node
from publisher.ids import slug


class MakeOutcome(NestedOutcome, kw_only=True, gc=False):
    surplus: int  # how many more things, or fewer, a GM has given than the rules do


class MakeStep(NestedStep[Make, MakeOutcome]):
    has_parts = True

    @cached_property
    def inner_plan(self) -> Plan:
        return Plan.of_generator(self.plan.game, slug(self.spec.using))

    @property
    def gives_a_list(self) -> bool:
        return self.spec.count is not None

    def run(self, context: StepContext) -> MakeOutcome:
        return self.load(context, None, None)

    def grow(self, context: StepContext, before: MakeOutcome) -> MakeOutcome:
        return self.load(context, None, before)

    def load(self, context: StepContext, node: Node | None, before: MakeOutcome | None) -> MakeOutcome:
        """Keeps the things of the level below, and makes the rest with whatever choices are given for them."""
        count, given_things = self.spec.count, self.read_things(node)
        due, surplus = count_from(count, context.scope) if count else 1, before.surplus if before else 0
        is_whole_list = context.checker.is_saved_level or not self.plan.follows_level(count)
        if count and before is None and node is not None and is_whole_list:
            surplus = len(given_things) - due
        if len(given_things) > 1 and not count:
            raise given.refuse(given_things[1], f"{quote(self.name)} is only one thing.", "Remove the others.")
        if not self.is_open:
            self.warn_of_surplus(context, given_things, due)

        kept = before.things[: max(due + surplus, 0)] if before else ()
        fixed, dealer, added = self._fixed_choices(context.scope), Dealer(), []
        for index in range(len(kept), due + surplus):
            request = self.inner_request(context, index, given_things, fixed)
            added.append(self.run_inner_steps(context, request, starting_names(self.inner_plan, request), dealer))
        things, rows = (*kept, *added), []
        for thing in things:
            values = values_bound_to(thing.scope(), ["name", *self.inner_plan.named])
            rows.append(self.row_of(values, f"{self.name}_{thing.number}", values["name"]))
        can_reroll = has_new_choices(added)
        return MakeOutcome(
            value=ValueList(rows) if count else rows[0],
            is_new=can_reroll or (before.is_new if before else node is None),
            can_reroll=can_reroll,
            things=things,
            surplus=surplus,
        )

    def _fixed_choices(self, scope: Scope) -> Given:
        """Returns the step's `with`, as if it had been given to the generator."""
        plan, fixed = self.inner_plan, {}
        for name, formula in self.spec.with_.items():
            if (value := formula.evaluate(scope)) is not None:
                place = formula.place or self.spec.place
                choice = given.choice_name(plan, as_node(name, place))
                fixed[choice] = as_node(to_saved(plan, value), place)
        return fixed
