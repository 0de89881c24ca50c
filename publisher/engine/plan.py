"""A game's steps with what each depends on, worked out once for a whole party."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from publisher.formula.expression import Formula, Loop
from publisher.formula.format_value import format_value
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import ItemFinder
from publisher.formula.lists import as_list
from publisher.formula.scope import Scope
from publisher.game import model
from publisher.game.checks.names import PARTY_NAMES, SEAT
from publisher.game.game import Game
from publisher.game.model.step_base import BIAS_KEYS
from publisher.ids import slug
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget

RANDOM = (model.Roll, model.Pick, model.Assign, model.Spend, model.Make, model.Repeat, model.Bond)
CHOICES = (*RANDOM, model.Choose, model.Swap, model.Someone)
_KEPT = (*RANDOM, model.Swap, model.Someone)  # what no formula could give again


class Planned(Struct, frozen=True):
    step: model.Step
    name: str  # empty for a rule
    reads: frozenset[str]
    needs: frozenset[str]  # what it reads, but for leanings: it changes only if one of these does
    loop: Loop | None
    is_derived: bool
    is_computed: bool  # it gives a value, and throws no dice for it


class Phase:
    """Steps that are run together, each with its position among all."""

    def __init__(self, steps: list[tuple[int, Planned]], level_dependent: set[str]) -> None:
        last_choice = max((index + 1 for index, (_, one) in enumerate(steps) if not one.is_derived), default=0)
        self.up_to_last_choice, self.after = steps[:last_choice], [one for _, one in steps[last_choice:]]
        self.growing = [(position, one) for position, one in self.up_to_last_choice if one.needs & level_dependent]


class Plan:
    """The character's steps, or else those of the generator or the `repeat` that is called `name`."""

    def __init__(
        self, game: Game, steps: tuple[model.Step, ...] | None = None, name: str = "", is_seated: bool = False
    ) -> None:
        self.game, self.name, self.is_for_characters = game, name, steps is None
        self.steps = [_planned(step) for step in (game.recipe.steps if steps is None else steps)]
        self.level_dependent = {"level"} if steps is None else set()  # the names whose values a new level can change
        for planned in self.steps:
            if planned.name and planned.needs & self.level_dependent:
                self.level_dependent.add(planned.name)
        self.position = {planned.name: index for index, planned in enumerate(self.steps) if planned.name}
        self.choices = {one.name: one.step for one in self.steps if isinstance(one.step, CHOICES)}
        self.party_names = frozenset(PARTY_NAMES if steps is None else ()) - self.position.keys() - game.values.keys()
        self.party_dependent = set(self.party_names)  # what changes, even once it is saved, when the party does
        has_seats = steps is None and SEAT not in self.position and SEAT not in game.values
        self.seated_steps = frozenset(
            one.name for one in self.steps if has_seats and one.name and one.step.when and one.step.when.text == SEAT
        )
        self.solo_phase, self.party_phase = self._phases(frozenset() if is_seated else self.seated_steps)
        self.has_rolling_rows = any(table.rollable_ids for table in game.tables.values())
        self._influences: dict[tuple[frozenset[str], frozenset[str]], frozenset[str]] = {}
        self._finders: dict[str, ItemFinder] = {}
        self._inner: dict[model.Step, Plan] = {}

    def _phases(self, idle: frozenset[str]) -> tuple[Phase, Phase | None]:
        """A step that needs the party, or one that does, waits until every member has been made, unless `idle`."""
        alone, together, waiting = [], [], set(self.party_names)
        for position, one in enumerate(self.steps):
            reads = one.reads - ({one.loop.name} & self.party_names if one.loop else set())
            if one.name not in idle and (isinstance(one.step, model.Bond | model.Someone) or reads & waiting):
                together.append((position, one))
                waiting.add(one.name)
                if isinstance(one.step, model.Bond) or (one.is_derived and reads & self.party_dependent):
                    self.party_dependent.add(one.name)
            else:
                alone.append((position, one))
        return Phase(alone, self.level_dependent), Phase(together, self.level_dependent) if together else None

    @classmethod
    def of_generator(cls, game: Game, name: str) -> "Plan":
        return cls(game, game.generators[name].steps, name)

    def within(self, step: model.Make | model.Repeat) -> "Plan":
        if step not in self._inner:
            if isinstance(step, model.Make):
                self._inner[step] = Plan.of_generator(self.game, slug(step.using))
            else:
                self._inner[step] = Plan(self.game, step.steps, step.repeat)
        return self._inner[step]

    @property
    def export(self) -> dict[model.Name, Formula]:
        return self.game.recipe.export if self.is_for_characters else self.game.generators[self.name].export

    def class_switch(self, options: tuple[str, ...]) -> model.ClassSwitch | None:
        """Gives the game's rule for changing class, if it is in force under these options."""
        rule = self.game.recipe.class_switch if self.is_for_characters else None
        if rule and rule.when and not rule.when.evaluate(Scope(self.game.names(options), WorkBudget())):
            return None
        return rule

    def follows_level(self, formula: Formula | None) -> bool:
        return formula is not None and not self.level_dependent.isdisjoint(formula.names)

    def influences(self, reads: frozenset[str], fixed: frozenset[str] = frozenset()) -> frozenset[str]:
        """Every step that these names depend on, not looking into or behind the fixed ones."""
        if (reads, fixed) not in self._influences:
            found = set(reads)
            for planned in reversed(self.steps):
                if planned.name in found and planned.name not in fixed:
                    found |= planned.reads
            self._influences[reads, fixed] = frozenset(found & self.position.keys()) - fixed
        return self._influences[reads, fixed]

    def finder(self, items: Iterable[object]) -> ItemFinder:
        if not isinstance(items, GameTable):
            return ItemFinder(items, self.game.conventions)
        if items.name not in self._finders:
            self._finders[items.name] = ItemFinder(items, self.game.conventions)
        return self._finders[items.name]

    @cached_property
    def swayed_picks(self) -> frozenset[str]:
        """Names the picks whose earlier rows were dealt, or drawn under other odds or rules than a later level has."""
        picks = {name: step for name, step in self.choices.items() if isinstance(step, model.Pick)}
        swayed = {
            name
            for name, step in picks.items()
            if step.deal or any(map(self.follows_level, (step.from_, step.where, step.weight, step.start_with)))
        }
        for rule in (planned for planned in self.steps if not planned.name):
            swayed.update(name for name in self.influences(rule.reads) if rule.reads & self.level_dependent - {name})
        return frozenset(swayed & picks.keys())

    @cached_property
    def compared(self) -> frozenset[str]:
        """Names the steps whose words some formula tests, so that other words than a table's would match nothing."""
        formulas = (
            self.game.formulas if self.is_for_characters else (*self.game.formulas, *self.game.generator_formulas)
        )
        names = {name for formula in formulas for part in formula.expressions for name in part.compared}
        names.update(*(formula.names for formula in formulas if formula.item_name in names))
        for planned in reversed(self.steps):
            if planned.name in names and isinstance(planned.step, model.Let | model.Choose):
                names |= planned.step.be.names
        return frozenset(names - {"name"})

    @cached_property
    def saved(self) -> frozenset[str]:
        """The choices that a party file holds. `save: no` cannot leave out dice that are printed or needed again."""
        if not self.is_for_characters:
            return frozenset(self.choices)
        game = self.game
        in_steps = {id(one) for step in game.recipe.steps for _, formula in step.formulas() for one in formula.parts}
        printed = {name for formula in game.formulas if id(formula) not in in_steps for name in formula.names}
        return self.saved_with({"name", *printed} if game.recipe.export else self.position)

    def saved_with(self, needed: Iterable[str]) -> frozenset[str]:
        needed, saved = set(needed), set()
        for planned in reversed(self.steps):
            step, name = planned.step, planned.name
            if isinstance(step, CHOICES) and (step.save or (name in needed and isinstance(step, _KEPT))):
                saved.add(name)
                needed.update(planned.reads if name in self.level_dependent else _conditions(planned))
            elif (
                name in needed or isinstance(step, model.Require) or (not name and planned.needs & self.level_dependent)
            ):
                needed |= planned.reads
        return frozenset(saved)


def _planned(step: model.Step) -> Planned:
    formulas = list(step.formulas())
    needs = frozenset(name for key, formula in formulas if key not in BIAS_KEYS for name in formula.names)
    return Planned(
        step=step,
        name=step.name,
        reads=frozenset(name for _, formula in formulas for name in formula.names) - step.local_names(),
        needs=needs - step.local_names(),
        loop=getattr(step, "for_each", None),
        is_derived=isinstance(step, model.Let | model.List),
        is_computed=isinstance(step, model.Let | model.List | model.Choose),
    )


def _conditions(planned: Planned) -> Iterator[str]:
    """The names by which a saved choice is judged when it is read back."""
    for key, formula in planned.step.formulas():
        excuses = key == "start_with" and isinstance(planned.step, model.Pick) and planned.step.where
        if excuses or key not in (*BIAS_KEYS, "be"):
            yield from formula.names


def class_pick(game: Game) -> model.Pick | None:
    picks = (step for step in game.recipe.steps if isinstance(step, model.Pick))
    return next((step for step in picks if str(step.pick) == game.recipe.class_step), None)


def class_pool(game: Game) -> tuple[Any, ...]:
    """Lists the game's classes, if they do not depend on the character."""
    scope, step = Scope(game.names(), WorkBudget()), class_pick(game)
    return as_list(scope, step.from_.evaluate(scope)) if step and scope.knows(step.from_.names) else ()


def class_rows(game: Game) -> dict[str, str]:
    """Gives the names of the classes in `class_pool`, by id."""
    scope = Scope(game.names(), WorkBudget())
    return {str(row): plain(format_value(scope, row)) for row in class_pool(game)}
