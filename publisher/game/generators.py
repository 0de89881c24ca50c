"""Builds and checks the generators of generators.yaml, which roll things that are not characters."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from msgspec import structs

from publisher import limits
from publisher.errors import Fault, quote
from publisher.formula.context import FormulaContext
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.checks.step_lists import check_steps, declared_names
from publisher.game.game import Game
from publisher.game.model.step_base import Steps, expand_steps
from publisher.game.omissions import Omissions
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode
from publisher.ids import slug

THING_NAMES = ("number", "seed", "raw")  # what every generator's formulas can say

WithSteps = TypeVar("WithSteps", model.Recipe, model.Generator)


def read_generators(game: Game, node: MapNode | None, builder: ModelBuilder, omissions: Omissions) -> Game:
    """Returns the game with its generators. A broken one still has its shape, so that its uses are not reported."""
    generators: dict[str, model.Generator] = {}
    declared: dict[str, list[str]] = {}
    for key, generator_node in (node or {}).items():
        name = slug(key)
        declared[name] = declared_names(generator_node) if isinstance(generator_node, MapNode) else []
        formula_context = builder.formula_context.with_names(*declared[name])
        own_builder = ModelBuilder(builder.problems, builder.work_budget, formula_context)
        if generator := own_builder.build(model.Generator, generator_node):
            generators[name] = with_steps_expanded(generator, formula_context)

    shapes = {name: game.shapes | dict.fromkeys(names) for name, names in declared.items()}
    check = NameCheck(builder.problems, game.tables, game.folder)
    needed = _needed_generators(game, generators, omissions)
    for name, generator in list(generators.items()):
        run_check = partial(_check_generator, generator, game.shapes, declared[name])
        if name not in needed and omissions.leaves_out(f"generator {quote(name)}", generator.place, run_check):
            del generators[name], shapes[name]
        else:
            shapes[name] = run_check(check)
    for name, generator in generators.items():
        check_steps(generator.steps, shapes[name], shapes, builder.problems)
    return replace(game, generators=generators, generator_shapes=shapes, generator_formulas=tuple(check.formulas))


def with_steps_expanded(owner: WithSteps, formula_context: FormulaContext) -> WithSteps:
    """Returns a recipe or a generator with the steps that its own stand for. It refuses one that has too many."""
    steps = expand_steps(owner.steps, formula_context)
    if len(steps) > limits.STEPS:
        raise Fault(f"There are more than {limits.STEPS} steps.", "Move facts into tables.").at(owner.place)
    return structs.replace(owner, steps=steps)


def _needed_generators(game: Game, generators: dict[str, model.Generator], omissions: Omissions) -> set[str]:
    """Returns the generators that a character's steps use, or a generator or a deck of the game's own."""
    needed = set(_generators_used_by(game.recipe.steps))
    for generator in generators.values():
        if not omissions.is_inherited(generator.place):
            needed.update(_generators_used_by(generator.steps))
    own_decks = [deck for deck in game.decks.values() if not omissions.is_inherited(deck.place)]
    return needed | {slug(deck.roll) for deck in own_decks if deck.roll}


def _generators_used_by(steps: Steps) -> list[str]:
    return [name for step in steps for name in step.generators_used()]


def _check_generator(
    generator: model.Generator, game_names: KnownNames, declared: list[str], check: NameCheck
) -> KnownNames:
    """Checks the names in a generator's formulas, and returns all that one of its things has."""
    known = {"name": None} | check.steps(generator.steps, game_names | dict.fromkeys(THING_NAMES), declared)
    for text in filter(None, (generator.title, generator.note)):
        check.formula(text, game_names)
    for formula in generator.export.values():
        check.formula(formula, known)
    if generator.block:
        check.model(generator.block, known)
    return known
