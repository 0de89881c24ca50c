"""The base class for steps that give a number for each of some rows, as `assign` and `spend` do."""

from collections.abc import Mapping

from publisher.engine import given
from publisher.engine.saved_values import SavedValue
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool, items_from
from publisher.engine.steps.base import ChoiceStep, Result, Spec
from publisher.formula.lists import loop_items
from publisher.formula.scope import Scope
from publisher.game.yaml.nodes import MapNode, Node


class NumbersByRowStep(ChoiceStep[Spec, Result]):
    """A step that is given and saved as `{row: number}`, for the rows of its spec's `row_source`."""

    has_parts = True

    def rows(self, scope: Scope) -> Pool:
        assert self.spec.row_source is not None
        return loop_items(scope, items_from(self.spec.row_source, scope))

    def given_parts(self, context: StepContext, node: Node, rows: Pool) -> dict[str, Node]:
        """Returns what a node gives for each row, by the row's key."""
        rows_may_change = self.plan.follows_level(self.spec.row_source)
        return given.parts(self.plan, node, self.name, rows, context.warnings, allows_leftovers=rows_may_change)

    def resave(self, outcome: Result, node: Node, scope: Scope) -> SavedValue:
        numbers = self.save(outcome)
        assert isinstance(node, MapNode) and isinstance(numbers, Mapping)
        typed_keys = given.part_keys(self.plan, node, self.name, self.rows(scope), allows_leftovers=True)
        parts: dict[str, SavedValue] = dict(node)
        for part, number in numbers.items():
            key = typed_keys.get(part, part)
            if not node.get(key) or node[key] not in (str(number), f"{number:+}"):
                parts[key] = number
        return parts
