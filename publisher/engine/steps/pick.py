"""The `pick` step, which takes one row of a table or one item of a list. `pick_list.py` has the form with a count."""

from typing import Any, Generic, TypeVar

from publisher.engine import given
from publisher.engine.character import RowResults
from publisher.engine.custom_items import read_item
from publisher.engine.outcome import Objection, Outcome, Value
from publisher.engine.row_rolls import roll_picked_rows
from publisher.engine.saved_values import SavedValue, find_pick, to_saved
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool, items_from, values_per_row
from publisher.engine.steps.base import ChoiceStep
from publisher.engine.steps.pick_draws import draw_first
from publisher.engine.steps.pick_given import GivenPicks, starting_items
from publisher.errors import Problem, quote
from publisher.formula.format_value import label_of
from publisher.formula.game_table import GameTable
from publisher.formula.items import NamedItem
from publisher.formula.scope import Scope
from publisher.formula.values import Row
from publisher.game.model.steps import Pick
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar


class PickOutcome(Outcome[Value], Generic[Value], kw_only=True, gc=False):
    pool: Pool  # what it was picked from
    results: RowResults | None = None  # what the rolls inside the picked rows gave


PickResult = TypeVar("PickResult", bound=PickOutcome[Any])


class PickStep(ChoiceStep[Pick, PickResult]):
    """What the two forms of `pick` share."""

    def final_value(self, context: StepContext, outcome: PickResult, earlier: PickResult | None) -> Any:
        """Rolls the dice inside the picked rows. What they gave at another level, or in a party file, stands."""
        if not (self.plan.has_rollable_rows or self.plan.game.tables.further.has_rollable_rows):
            return outcome.value
        entry = context.request.entry
        known = entry.results.get(given.path_of(self.name, context.part), {}) if entry else {}
        if earlier and earlier.results:
            known = known | earlier.results
        value, outcome.results = roll_picked_rows(
            self.plan.game, context.scope, outcome.value, pool=outcome.pool, key=context.key, known=known
        )
        return value

    def names_checked_on_load(self) -> list[str]:
        excuses = self.spec.start_with.names if self.spec.start_with and self.spec.where else ()  # from its `where`
        return [*super().names_checked_on_load(), *excuses]

    def row_results(self, outcome: PickResult) -> RowResults:
        return outcome.results or {}

    def pool(self, outcome: PickResult) -> Pool:
        return outcome.pool

    @property
    def is_dealt_evenly(self) -> bool:
        return self.spec.deal is not None

    def save_item(self, item: Any, pool: Pool) -> SavedValue:
        """Returns an item as it is saved. A row that its id alone would not lead back to gets its table's name too."""
        if not isinstance(item, Row):
            return item if type(item) is int or item is None else label_of(item)
        if isinstance(saved := to_saved(self.plan, item), MapNode):
            return saved
        is_in_its_table = pool is self.plan.game.table_of(item) and not isinstance(item, NamedItem)
        is_unambiguous = is_in_its_table or self.leads_to(Scalar(saved), item, pool)
        if isinstance(item, NamedItem) and not is_unambiguous:  # its table has no row to lead back to
            return item.as_saved()
        return saved if is_unambiguous else f"{item.table}.{item}"

    def leads_to(self, text: Scalar, item: Any, pool: Pool) -> bool:
        """Says whether a text would be read as this very item."""
        read = find_pick(self.plan, text, pool)
        return type(read) is type(item) and read == item and getattr(read, "table", "") == getattr(item, "table", "")

    def available_so_far(self, scope: Scope, items: list[Any], pool: Pool, kept: int) -> list[Any]:
        """Returns a higher level's items up to the first that this level does not offer. The first `kept` stay."""
        spec = self.spec
        if not self.offer_follows_level:
            return items
        allowed = values_per_row(spec.where, scope, tuple(items)) if spec.where else [True] * len(items)
        for index, item in enumerate(items[kept:], kept):
            if not ((allowed[index] and item in pool) or item in starting_items(self.plan, spec, scope, pool)):
                return items[:index]
        return items

    @property
    def offer_follows_level(self) -> bool:
        """Says whether another level may have other items to pick from."""
        return self.plan.follows_level(self.spec.where) or self.plan.follows_level(self.spec.from_)


class PickOneStep(PickStep[PickOutcome[Any]]):
    def run(self, context: StepContext) -> PickOutcome[Any] | Objection:
        pool = items_from(self.spec.from_, context.scope)
        drawn = draw_first(self.spec, self.plan, context, pool, held=[], count=1)
        if not (drawn or self.spec.optional) and context.part is None and (objection := self._object_to_none(pool)):
            return objection
        return PickOutcome(value=drawn[0] if drawn else None, is_new=bool(drawn), can_reroll=True, pool=pool)

    def grow(self, context: StepContext, before: PickOutcome[Any]) -> PickOutcome[Any] | Objection:
        if before.value is None:  # this level may offer something at last
            return self.run(context)
        pool = items_from(self.spec.from_, context.scope)
        return PickOutcome(value=current_copies([before.value], pool)[0], is_new=before.is_new, pool=pool)

    def load(self, context: StepContext, node: Node, before: PickOutcome[Any] | None) -> PickOutcome[Any] | Objection:
        if type(node) is ListNode and len(node) != 1:
            message = f"{quote(self.name)} takes one here, not {len(node)}."
            raise given.refuse(node, message, "Give one, with no brackets.")
        held = [] if before is None or before.value is None else [before.value]
        is_used = not held or context.checker.given_is_current
        if is_used or context.checker.is_stated_level:  # which is the last chance for it to have been allowed
            pool = items_from(self.spec.from_, context.scope)
            items = GivenPicks(self.spec, self.plan, context, pool).read([read_item(node)], held)
            if isinstance(items, Objection):
                if is_used or items.otherwise != "refuse":
                    return items
                context.checker.keep_with_warning(items.problem)
            elif items and is_used:
                return PickOutcome(value=items[0], is_new=False, pool=pool)
        return self.run_or_grow(context, before)

    def shrink(
        self, context: StepContext, later: PickOutcome[Any], before: PickOutcome[Any] | None
    ) -> PickOutcome[Any]:
        pool = items_from(self.spec.from_, context.scope)
        items = current_copies([] if later.value is None else [later.value], pool)
        items = self.available_so_far(context.scope, items, pool, kept=int(bool(before and before.value is not None)))
        return PickOutcome(value=items[0] if items else None, is_new=False, pool=pool)

    @property
    def can_be_blank(self) -> bool:
        return self.loop is None

    def save(self, outcome: PickOutcome[Any]) -> SavedValue:
        return self.save_item(outcome.value, outcome.pool)

    def resave(self, outcome: PickOutcome[Any], node: Node, scope: Scope) -> SavedValue:
        return node if self.leads_to(read_item(node), outcome.value, outcome.pool) else self.save(outcome)

    def _object_to_none(self, pool: Pool) -> Objection | None:
        """Objects to having nothing to pick, unless the list was empty anyway or a later level may offer something."""
        is_class = self.plan.is_for_characters and self.name == self.plan.game.recipe.class_step
        test = self.spec.where if pool else self.spec.from_
        if not (pool or is_class or self.name == "name") or test is None or self.offer_follows_level:
            return None
        message = f"For some characters {quote(test.text)} leaves nothing to pick as {quote(self.name)}."
        cure = "Add a `require` step above it, or `optional: yes` if having none is right."
        return Objection(test, Problem(self.spec.place, message, cure), otherwise="go without")


def current_copies(items: list[Any] | Pool, pool: Pool) -> list[Any]:
    """Returns the items as the pool now has them, since a `list` step works its columns out afresh at each level."""
    if isinstance(pool, GameTable) or not any(isinstance(item, Row) for item in items):
        return list(items)
    copies = {(row.table, row.key): row for row in pool if isinstance(row, Row) and row.added}
    return [copies.get((item.table, item.key), item) if isinstance(item, Row) else item for item in items]
