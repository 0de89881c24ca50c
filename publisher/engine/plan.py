"""A list of steps made ready to run, with what each depends on. It is worked out once for a whole batch."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from publisher.engine.outcome import Outcomes
from publisher.formula.expression import Formula
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import ItemFinder
from publisher.formula.scope import Scope
from publisher.game import model
from publisher.game.checks.names import PARTY_NAMES, SEAT
from publisher.game.game import Game
from publisher.game.model.step_base import Steps
from publisher.work_budget import WorkBudget

if TYPE_CHECKING:
    from publisher.engine.steps.base import Step


class Phase:
    """Steps that are run together: those of a character alone, or those that wait for the party."""

    def __init__(self, steps: "list[Step[Any]]", level_dependent: set[str]) -> None:
        end = max((index + 1 for index, step in enumerate(steps) if not step.spec.is_derived), default=0)
        self.deciding = steps[:end]  # up to the last choice or rule
        self.closing = steps[end:]  # only derived steps, which no reroll need wait for
        self.growing = [step for step in self.deciding if step.needs & level_dependent]


class Plan:
    """The steps of a game's characters; or, if `specs` are passed, those of the generator or `repeat` called `name`."""

    def __init__(self, game: Game, specs: Steps | None = None, name: str = "", is_seated: bool = False) -> None:
        # Steps hold their plan, and some make plans of their own, so their modules import this one.
        from publisher.engine.steps.base import ChoiceStep, DerivedStep
        from publisher.engine.steps.registry import STEP_CLASSES
        from publisher.engine.steps.rule import RuleStep

        self.game, self.name, self.is_for_characters = game, name, specs is None
        specs = game.recipe.steps if specs is None else specs
        self._names_in_dice = [
            (table.name, column, names)
            for table in game.tables.built.values()
            for column, names in table.names_in_dice.items()
        ]
        self.steps = [STEP_CLASSES[type(spec)](spec, self, position) for position, spec in enumerate(specs)]
        self.named = {step.name: step for step in self.steps if step.name}
        self.choices = {step.name: step for step in self.steps if isinstance(step, ChoiceStep)}
        self.derived = {step.name: step for step in self.steps if isinstance(step, DerivedStep)}
        self.rules = {step.position: step for step in self.steps if isinstance(step, RuleStep)}
        self.has_rollable_rows = any(table.rollable_ids for table in game.tables.values())

        self.level_dependent = {"level"} if self.is_for_characters else set()  # the names that a new level can change
        for step in self.named.values():
            if step.needs & self.level_dependent:
                self.level_dependent.add(step.name)

        built_in = frozenset([*PARTY_NAMES, SEAT] if self.is_for_characters else ()) - {*self.named, *game.values}
        self.party_names = built_in - {SEAT}
        self.party_dependent = set(self.party_names)  # the names that change with the party, even once they are saved
        self.seated_steps = frozenset(  # those that apply only where parties were asked for
            name for name, step in self.named.items() if SEAT in built_in and step.when and step.when.text == SEAT
        )
        self.solo_phase, self.party_phase = self._split_into_phases(frozenset() if is_seated else self.seated_steps)
        self._influences: dict[tuple[frozenset[str], frozenset[str]], frozenset[str]] = {}
        self._finders: dict[str, ItemFinder] = {}

    @classmethod
    def of_generator(cls, game: Game, name: str) -> "Plan":
        return cls(game, game.generators[name].steps, name)

    def _split_into_phases(self, skipped: frozenset[str]) -> tuple[Phase, Phase | None]:
        """Sets apart the steps that need the party or depend on one that does, but for those that will be skipped."""
        solo, with_party, waiting = [], [], set(self.party_names)
        for step in self.steps:
            reads = step.reads - ({step.loop.name} & self.party_names if step.loop else set())
            if step.name in skipped or not (step.spec.needs_party or reads & waiting):
                solo.append(step)
                continue
            with_party.append(step)
            waiting.add(step.name)
            names_a_member = step.name in self.choices and self.choices[step.name].names_a_member
            if names_a_member or (step.spec.is_derived and reads & self.party_dependent):
                self.party_dependent.add(step.name)
        return Phase(solo, self.level_dependent), Phase(with_party, self.level_dependent) if with_party else None

    @property
    def export(self) -> dict[model.Name, Formula]:
        return self.game.recipe.export if self.is_for_characters else self.game.generators[self.name].export

    @property
    def lowest_level(self) -> str:
        """Returns the game's lowest level in words, such as `level 1`."""
        return f"{self.game.level_word} {self.game.levels[0]}"

    def class_switch(self, options: tuple[str, ...]) -> model.ClassSwitch | None:
        """Returns the game's rule for changing class, if it is in force under these options."""
        rule = self.game.recipe.class_switch if self.is_for_characters else None
        if rule and rule.when and not rule.when.evaluate(Scope(self.game.names(options), WorkBudget())):
            return None
        return rule

    def follows_level(self, formula: Formula | None) -> bool:
        """Says whether a formula's value may differ from one level to another."""
        return formula is not None and not self.level_dependent.isdisjoint(self.names_behind(formula))

    def names_behind(self, formula: Formula) -> frozenset[str]:
        """Returns a formula's names, with those in any dice that it reads from a table, as `(level)d8` names one."""
        names = formula.names
        for table, column, names_in_cells in self._names_in_dice:
            for expression in formula.expressions:
                is_looked_up = expression.looks_up_cells and ("tables", table) in expression.references
                if is_looked_up or column in expression.columns:
                    names |= names_in_cells
        return names

    def influences(self, names: frozenset[str], fixed: frozenset[str] = frozenset()) -> frozenset[str]:
        """Returns the steps that some names are or depend on, without looking at or behind the `fixed` ones."""
        if (names, fixed) not in self._influences:
            reached = set(names)
            for step in reversed(self.steps):
                if step.name in reached and step.name not in fixed:
                    reached |= step.reads
            self._influences[names, fixed] = frozenset(reached & self.named.keys()) - fixed
        return self._influences[names, fixed]

    def finder(self, items: Iterable[object]) -> ItemFinder:
        """Returns an index for finding items by id or name. That of a whole table is made only once."""
        if not isinstance(items, GameTable):
            return ItemFinder(items, self.game.conventions)
        if items.name not in self._finders:
            self._finders[items.name] = ItemFinder(items, self.game.conventions)
        return self._finders[items.name]

    @cached_property
    def compared(self) -> frozenset[str]:
        """Returns the steps whose words some formula tests, so that other words than a table's would match nothing."""
        game = self.game
        formulas = game.formulas if self.is_for_characters else (*game.formulas, *game.generator_formulas)
        names = {name for formula in formulas for expression in formula.expressions for name in expression.compared}
        names.update(*(formula.names for formula in formulas if formula.item_name in names))
        for step in reversed(self.steps):
            if step.name in names and step.spec.value_formula:
                names |= step.spec.value_formula.names
        return frozenset(names - {"name"})

    @cached_property
    def saved(self) -> frozenset[str]:
        """Returns the choices that a party file holds. `save: no` cannot leave out dice that are printed or needed."""
        game = self.game
        if not self.is_for_characters:
            return frozenset(self.choices)
        if not game.recipe.export:
            return self.choices_to_save(self.named)
        in_steps = {id(part) for step in self.steps for _, formula in step.spec.formulas() for part in formula.parts}
        printed = {name for formula in game.formulas if id(formula) not in in_steps for name in formula.names}
        return self.choices_to_save({"name", *printed})

    def choices_to_save(self, needed: Iterable[str]) -> frozenset[str]:
        """Returns the choices that a party file must hold for the `needed` names to come out the same again."""
        needed, saved = set(needed), set()
        for step in reversed(self.steps):
            name, choice = step.name, self.choices.get(step.name)
            if choice and (choice.spec.save or (name in needed and not choice.is_computed)):
                saved.add(name)
                needed.update(step.reads if name in self.level_dependent else choice.names_checked_on_load())
            elif name in needed or step.spec.is_mandatory or (not name and step.needs & self.level_dependent):
                needed |= step.reads
        return frozenset(saved)

    def saved_row_results(self, outcomes: Outcomes) -> dict[str, dict[str, list[int | str]]]:
        """Returns what the rolls inside picked rows gave, by step and row, as a party file holds it."""
        return {
            name if part is None else f"{name}.{part}": {key: list(results) for key, results in by_row.items()}
            for name, parts in outcomes.items()
            for part, outcome in parts.items()
            if (by_row := self.choices[name].row_results(outcome))
        }
