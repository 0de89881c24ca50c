"""Reads generators.yaml."""

from msgspec import structs

from publisher import limits
from publisher.errors import Fault, Problems
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.checks.step_lists import check_steps, declared_names
from publisher.game.model.step_base import expand_steps
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode
from publisher.ids import slug

THING_NAMES = ("number", "seed", "raw")


def read_generators(
    node: MapNode, builder: ModelBuilder, check: NameCheck, outside: KnownNames
) -> tuple[dict[str, model.Generator], dict[str, KnownNames]]:
    """Each by its id, and what its things have. A broken one has only the latter."""
    generators, shapes = {}, {}
    for name, own in zip(map(slug, node), node.values(), strict=True):
        declared = declared_names(own) if isinstance(own, MapNode) else []
        formula_context = builder.formula_context.with_names(*declared)
        shapes[name] = outside | dict.fromkeys(declared)
        if (
            generator := ModelBuilder(builder.problems, builder.work_budget, formula_context).build(
                model.Generator, own
            )
        ) is None:
            continue
        if len(generator.steps) > limits.STEPS:
            raise Fault(f"There are more than {limits.STEPS} steps.", "Move facts into tables.").at(generator.place)
        generators[name] = generator = structs.replace(generator, steps=expand_steps(generator.steps, formula_context))
        # One that is inherited as it stands goes quietly when a hack has taken away what it needs.
        if own.place.folder != check.own_folder:
            trial = NameCheck(Problems(), check.tables)
            _check(generator, trial, outside, declared)
            if trial.problems or trial.gone:
                del generators[name], shapes[name]
                continue
        shapes[name] = _check(generator, check, outside, declared)
    for name, generator in generators.items():
        check_steps(generator.steps, shapes[name], shapes, builder.problems)
    return generators, shapes


def _check(generator: model.Generator, check: NameCheck, outside: KnownNames, declared: list[str]) -> KnownNames:
    known = {"name": None} | check.steps(generator.steps, outside | dict.fromkeys(THING_NAMES), declared)
    for text in filter(None, (generator.title, generator.note)):
        check.formula(text, outside)
    for formula in generator.export.values():
        check.formula(formula, known)
    if generator.block:
        check.model(generator.block, known)
    return known
