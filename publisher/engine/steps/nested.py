"""The base class for steps that run a list of other steps several times, as `make` and `repeat` do."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from msgspec import structs

from publisher import limits
from publisher.engine import given
from publisher.engine.character import CharacterRequest, FileEntry, Given, Thing
from publisher.engine.dealer import Dealer
from publisher.engine.outcome import Outcome
from publisher.engine.plan import Plan
from publisher.engine.run_steps import make_thing
from publisher.engine.saved_values import SavedValue
from publisher.engine.step_context import StepContext
from publisher.engine.steps.base import ChoiceStep, Result, Spec
from publisher.errors import Fault, Problem, quote
from publisher.formula.values import GeneratedRow, Row, ValueList
from publisher.game.yaml.nodes import ListNode, MapNode, Node

_WORK_OF_A_STEP = 20


class NestedOutcome(Outcome[Row | ValueList], kw_only=True, gc=False):
    things: tuple[Thing, ...]  # one for each run of the inner steps


class NestedStep(ChoiceStep[Spec, Result]):
    """A step that keeps what its inner steps made, so that a new level can only add more."""

    @property
    @abstractmethod
    def inner_plan(self) -> Plan:
        """Returns the plan of the inner steps. It is not made before it is needed, since a generator may use itself."""

    def read_things(self, node: Node | None) -> list[MapNode]:
        """Returns the choices that are given for each run of the inner steps."""
        things = []
        for item in [] if node is None else node if isinstance(node, ListNode) else [node]:
            if not isinstance(item, MapNode):
                cure = "Give its choices as `key: value` lines, or leave it out to have it rolled."
                raise given.refuse(item, f"{quote(self.name)} has choices of its own.", cure)
            things.append(item)
        return things

    def warn_of_surplus(self, context: StepContext, given_things: list[MapNode], most: int) -> None:
        if len(given_things) > most and context.checker.is_stated_level:
            message = f"{quote(self.name)} lists {len(given_things)}, where the rules give at most {most}."
            context.warnings.append(Problem(given_things[most].place, message, "Remove the extra ones."))

    def inner_request(
        self, context: StepContext, index: int, given_things: list[MapNode], fixed: Given
    ) -> CharacterRequest:
        """Returns the request for one run of the inner steps. `fixed` holds choices that the game makes for it."""
        plan, outer, level = self.inner_plan, context.request, context.level
        if outer.depth >= limits.NESTING:
            message = f"{quote(plan.name)} leads round to itself, more than {limits.NESTING} deep."
            raise Fault(message, "Give this step a `when` that ends it.")
        choices, entry = dict(fixed), None
        if index < len(given_things):
            node = given_things[index]
            for key, value in node.items():
                if key != given.RESULTS and not given.is_absent(value):
                    choices[given.choice_name(plan, key)] = value
            if outer.entry:
                saved_level = level if context.checker.is_saved_level else None
                entry = FileEntry(place=node.place, level=level, saved_level=saved_level, results=given.results(node))
        return structs.replace(outer, number=index + 1, level=level, given=choices, entry=entry, depth=outer.depth + 1)

    def run_inner_steps(
        self, context: StepContext, request: CharacterRequest, names: Mapping[str, Any], dealer: Dealer
    ) -> Thing:
        context.scope.spend(_WORK_OF_A_STEP * (5 + len(self.inner_plan.steps)))
        return make_thing(
            self.inner_plan,
            request,
            names,
            key=f"{context.key}\0{request.number - 1}\0",
            dealer=dealer,
            warnings=context.warnings,
            notes=context.notes,
            work_budget=context.scope.work_budget,
        )

    def row_of(self, values: Mapping[str, Any], row_id: str, name: Any) -> Row:
        """Returns a row with a column for each of the inner steps."""
        columns = {step_name: values[step_name] for step_name in self.inner_plan.named}
        row = GeneratedRow.of({"name": name, "text": ""} | columns | {"id": row_id}, "", self.spec.place)
        row.added = tuple(columns)
        return row

    def save(self, outcome: Result) -> SavedValue:
        assert isinstance(outcome, NestedOutcome)
        things = [_saved_choices(thing) for thing in outcome.things]
        return things if self.gives_a_list else things[0]


def has_new_choices(things: list[Thing]) -> bool:
    """Says whether anything in some things was rolled, and not given."""
    return any(outcome.is_new for thing in things for parts in thing.outcomes.values() for outcome in parts.values())


def _saved_choices(thing: Thing) -> dict[str, SavedValue]:
    steps = [step for name, step in thing.plan.choices.items() if name in thing.outcomes]
    choices = {step.name: step.save_all(thing.outcomes[step.name]) for step in steps}
    choices[given.RESULTS] = thing.plan.saved_row_results(thing.outcomes) or None
    return {name: value for name, value in choices.items() if value is not None}
