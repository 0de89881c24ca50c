"""The base classes for steps: what the engine may ask of any step, with answers that suit the simplest kinds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import structs

from publisher.engine import given
from publisher.engine.character import Character, RowResults
from publisher.engine.outcome import Objection, Outcome
from publisher.engine.party_members import PartyView
from publisher.engine.plan import Plan
from publisher.engine.saved_values import SavedValue, to_saved
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool
from publisher.errors import Problem
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues, ValueList
from publisher.game.model.step_base import BIAS_KEYS, StepBase
from publisher.game.yaml.nodes import ListNode, MapNode, Node

Spec = TypeVar("Spec", bound=StepBase)
Result = TypeVar("Result", bound=Outcome[Any])


class Step(Generic[Spec]):
    """One step of a plan. `spec` holds its keys as the game's author wrote them."""

    is_computed: ClassVar[bool] = False  # a formula gives its value, so it can be had again without being saved

    def __init__(self, spec: Spec, plan: Plan, position: int) -> None:
        self.spec, self.plan, self.position = spec, plan, position
        self.name, self.when, self.loop = spec.name, spec.when, spec.loop
        names_by_key = [(key, plan.names_behind(formula)) for key, formula in spec.formulas()]
        self.reads = frozenset(name for _, names in names_by_key for name in names) - spec.local_names()
        # Its value changes only if one of these does: what merely sways the dice is left out.
        self.needs = self.reads & {name for key, names in names_by_key if key not in BIAS_KEYS for name in names}

    @property
    def gives_a_list(self) -> bool:
        return False

    def value_when_skipped(self, scope: Scope) -> Any:
        """Returns the step's value where its `when` is false: nothing, in the shape that later formulas expect."""
        return NamedValues() if self.loop else ValueList() if self.gives_a_list else None


class DerivedStep(Step[Spec], ABC):
    """A step that only works a value out. It is never given or saved."""

    is_computed = True

    @abstractmethod
    def compute(self, scope: Scope) -> Any:
        """Returns the step's value."""

    @property
    def computed_columns(self) -> Iterable[str]:
        """Returns the columns that the step works out for rows, to which a custom item may add a bonus."""
        return ()

    def skipped_columns(self, choice: str) -> dict[str, str]:
        """Returns the columns that the step may not work out for a choice's rows, each with the reason."""
        return {}


class ChoiceStep(Step[Spec], Generic[Spec, Result], ABC):
    """A step that makes a choice, which a party file or `--set` can give instead, and which `--save` writes.

    A new kind needs `run` and `load`. Each method is about one choice: with `for_each`, it is called for each item.
    """

    names_a_member: ClassVar[bool] = False  # it is saved as the name of another character of the party
    has_editable_parts: ClassVar[bool] = False  # it gives several numbers, which a player may change one at a time

    # Making the choice

    @abstractmethod
    def run(self, context: StepContext) -> Result | Objection:
        """Makes the choice for the first time, with nothing given."""

    @abstractmethod
    def load(self, context: StepContext, node: Node, before: Result | None) -> Result | Objection:
        """Reads and checks a given choice. It is called at each level, with the outcome of the level below."""

    def grow(self, context: StepContext, before: Result) -> Result | Objection:
        """Carries a choice up from the level below, adding whatever the new level gives. By default it is kept."""
        return structs.replace(before, can_reroll=False)

    def shrink(self, context: StepContext, later: Result, before: Result | None) -> Result | Objection:
        """Returns as much of a higher level's choice as this level has, to print a character younger than they are."""
        return self.grow(context, later)

    def run_or_grow(self, context: StepContext, before: Result | None) -> Result | Objection:
        return self.run(context) if before is None else self.grow(context, before)

    def final_value(self, context: StepContext, outcome: Result, earlier: Result | None) -> Any:
        """Returns the value that later formulas see. `earlier` is the outcome that this one came from."""
        return outcome.value

    # What can be given for it

    @property
    def is_open(self) -> bool:
        """Says whether a party file may give more than the rules do."""
        return getattr(self.spec, "open", False)

    @property
    def has_parts(self) -> bool:
        """Says whether a part of it can be given, as in `--set scores.wits=18`."""
        return self.loop is not None

    @property
    def can_be_blank(self) -> bool:
        """Says whether `--blank` may leave it for the player to write in."""
        return False

    @property
    def takes_added_items(self) -> bool:
        """Says whether it is a list that a GM may add things to."""
        return False

    @property
    def can_be_emptied(self) -> bool:
        """Says whether a saved key with nothing after it means an empty list, and not that it is to be rolled."""
        return False

    # Saving

    def save(self, outcome: Result) -> SavedValue:
        """Returns the choice as a party file holds it. `load` must be able to read it back."""
        return to_saved(self.plan, outcome.value)

    def resave(self, outcome: Result, node: Node, scope: Scope) -> SavedValue:
        """Returns what to save in place of a given node, keeping the GM's spelling as far as it is still true."""
        return self.save(outcome) if outcome.is_new else node

    def names_checked_on_load(self) -> Iterable[str]:
        """Returns the names that a saved choice is tested against, whose own choices must therefore be saved too."""
        return (name for key, formula in self.spec.formulas() if key not in BIAS_KEYS for name in formula.names)

    def needs_saved(self, outcome: Result) -> Iterable[str]:
        """Returns any further names without which this outcome could not be read back."""
        return ()

    def replaces(self, outcome: Result) -> Iterable[str]:
        """Returns the choices that this outcome stands in for, which are therefore not saved."""
        return ()

    def owed(self, outcome: Result) -> int:
        """Returns how many picks or points are due and not made, for a party file's `still owed`."""
        return 0

    def earlier_limits(self, outcome: Result) -> dict[str, int]:
        """Returns the numbers that are above a limit which has since fallen, for a party file's `earlier limits`."""
        return {}

    def row_results(self, outcome: Result) -> RowResults:
        """Returns what the rolls inside the chosen rows gave, for a party file's `rolled results`."""
        return {}

    def save_all(self, outcomes: Mapping[str | None, Result]) -> SavedValue:
        """Returns the whole step as a party file holds it, with a part for each item of its `for_each`."""
        if None in outcomes:
            return self.save(outcomes[None])
        parts = {str(part): self.save(outcome) for part, outcome in outcomes.items()}
        return {part: value for part, value in parts.items() if value is not None} or None

    def resave_all(self, outcomes: Mapping[str | None, Result], node: Node, scope: Scope) -> SavedValue:
        """Returns what to save in place of the node that was given for the whole step."""
        is_blank = not (node or isinstance(node, MapNode) or (isinstance(node, ListNode) and None in outcomes))
        if is_blank or not outcomes:
            return self.save_all(outcomes) if any(outcome.is_new for outcome in outcomes.values()) else node
        if self.loop is None:
            return self.resave(outcomes[None], node, scope)
        assert isinstance(node, MapNode)
        typed_keys = given.part_keys(self.plan, node, self.name, self.loop.evaluate(scope), allows_leftovers=True)
        parts: dict[str, SavedValue] = dict(node)
        for part, outcome in outcomes.items():
            key = typed_keys.get(str(part), str(part))
            parts[key] = self.resave(outcome, node[key], scope) if node.get(key) else self.save(outcome)
        return {key: value for key, value in parts.items() if value is not None}

    # Reports

    def new_part(self, outcome: Result) -> Any:
        """Returns the part of the value that a party file did not hold, to tell the GM of; or None if there is none."""
        return outcome.value

    def pool(self, outcome: Result) -> Pool:
        """Returns the rows or items that the choice was made from, if it was made from a list."""
        return ()

    def extra_items(self, outcome: Result) -> Pool:
        """Returns the items of a list that go beyond what the rules give."""
        return ()

    def is_tally(self, outcome: Result) -> bool:
        """Says whether the value is kept up by hand in play, as a purse is, so that no dice would give it again."""
        return self.is_open

    @property
    def is_dealt_evenly(self) -> bool:
        return False

    # For steps that see the party

    def prepare_party(self, party: PartyView, node: Node) -> None:
        """Takes note of what was given for one member, before the step is run for any."""

    def check_party(self, party: PartyView, characters: Sequence[Character]) -> Iterable[Problem]:
        """Returns warnings about the party as a whole, once the step has been run for every member."""
        return ()
