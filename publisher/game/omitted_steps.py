"""Decides which inherited steps a hack can do without, and leaves out those of them that cannot work in it."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec import structs

from publisher.errors import Place, Problem, Problems, quote
from publisher.formula.expression import Formula, Loop
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.model.keys import fields
from publisher.game.model.step_base import BIAS_KEYS, StepBase, Steps
from publisher.game.model.steps import Let
from publisher.game.omissions import Omissions, describe, left_out


class WorkingSteps(NamedTuple):
    steps: Steps
    optional_places: frozenset[Place]  # of the steps that may also be left out if they fail while rolling


def working_steps(
    recipe: model.Recipe,
    known: KnownNames,
    omissions: Omissions,
    readers: Iterable[object],
    optional_places: Collection[Place],
) -> WorkingSteps:
    """Returns a character's steps without the inherited ones that cannot work and that nothing needs.

    Only a step of taste.yaml, or one at `optional_places`, can go: the others are the game's rules. It keeps its name
    and gives nothing. `readers` are the sheet and whatever else may hold a formula of the hack's that says a step.
    """
    if not omissions.inherited_folders:
        return WorkingSteps(recipe.steps, frozenset())
    candidates: set[StepBase] = {
        step for step in recipe.steps if step.place in optional_places or _is_taste(step, omissions)
    }
    needs = _needed_names(recipe, candidates, readers, omissions)
    optional = {*optional_places, *(step.place for step in candidates)}
    optional -= {step.place for step in recipe.steps if step not in candidates or step.name in needs}
    kept: list[StepBase] = []
    step: StepBase
    for step in recipe.steps:
        is_candidate = step in candidates
        step = _with_working_biases(step, known, omissions)
        step, mistake = _with_working_rerolls(step, kept, omissions)
        if is_candidate and (mistake := mistake or _first_mistake(step, known, omissions)):
            if step.name in needs:
                message = f"This needs the inherited {describe(step)}, which cannot work here. {mistake.message}"
                cure = "Change that step by its name, or do without it on this line."
                omissions.problems.append(Problem(needs[step.name], message, cure))
            else:
                omissions.problems.note(left_out(describe(step), step.place, mistake.message))
                if not step.name:
                    continue
                step = Let(place=step.place, let=model.Name(step.name), be=Formula("nothing", step.place))
        kept.append(step)
        known = NameCheck(Problems(), omissions.tables).steps([step], known, ())
    return WorkingSteps(tuple(kept), frozenset(optional))


def _is_taste(step: StepBase, omissions: Omissions) -> bool:
    """Tells whether a step only makes characters table-ready: all its formulas are in an inherited taste.yaml."""
    places = [step.place, *(formula.place for _, formula in step.formulas())]
    return not step.is_mandatory and all(
        place and omissions.is_inherited(place) and place.file.stem.lower() == "taste" for place in places
    )


def _needed_names(
    recipe: model.Recipe, candidates: set[StepBase], readers: Iterable[object], omissions: Omissions
) -> dict[str, Place | None]:
    """Returns each name that a rule or a line of the hack's own depends on, with the place of that line."""
    needs: dict[str, Place | None] = dict.fromkeys(["name", recipe.class_step or "name"], recipe.place)
    for name, place in _names_said((*readers, recipe.export, recipe.remarks)):
        if not omissions.is_inherited(place):
            needs.setdefault(name, place)
    for step in reversed(recipe.steps):
        if step in candidates and step.name not in needs:
            continue
        local_names = step.local_names() | ({step.loop.name} if step.loop else set())
        for key, formula in step.formulas():
            for name in () if key in BIAS_KEYS else formula.names - local_names:
                needs.setdefault(name, needs[step.name] if step in candidates else formula.place)
    return needs


def _names_said(value: object) -> Iterator[tuple[str, Place | None]]:
    """Yields each name that the formulas in a model say, at any depth, but for the names that its loops give."""
    if isinstance(value, Formula):
        yield from ((name, value.place) for name in value.names)
    elif isinstance(value, Loop):
        yield from _names_said(value.items)
    elif isinstance(value, model.Model):
        loop = getattr(value, "for_each", None)
        children = tuple(getattr(value, field.attribute) for field in fields(type(value)).values())
        yield from ((name, place) for name, place in _names_said(children) if not (loop and name == loop.name))
    elif type(value) is tuple or type(value) is dict:
        for child in value.values() if isinstance(value, dict) else value:
            yield from _names_said(child)


def _first_mistake(step: StepBase, known: KnownNames, omissions: Omissions) -> Problem | None:
    unnamed = {name: shape for name, shape in known.items() if name != step.name}
    return omissions.first_mistake(lambda check: check.steps([step], unnamed, ()))


def _with_working_biases(step: StepBase, known: KnownNames, omissions: Omissions) -> StepBase:
    """Returns a step without an inherited `weight` or the like that cannot work. Those only sway the dice."""

    def is_left_out(key: str, bias: Formula) -> bool:
        what = f"`{key}` of {quote(step.name)}"
        return omissions.leaves_out(
            what, bias.place, lambda check: check.formula(bias, check.within(step, known) | {"row": None})
        )

    broken = [key for key in BIAS_KEYS if (bias := getattr(step, key, None)) and is_left_out(key, bias)]
    return structs.replace(step, **dict.fromkeys(broken)) if broken else step


def _with_working_rerolls(
    step: StepBase, earlier_steps: list[StepBase], omissions: Omissions
) -> tuple[StepBase, Problem | None]:
    """Returns a rule without the inherited `reroll` names that are no longer rolled, and a mistake if none is left."""
    if not (names := getattr(step, "reroll", ())):
        return step, None
    rolled = {earlier.name for earlier in earlier_steps if earlier.is_random}
    if working := tuple(name for name in names if name in rolled or not omissions.is_inherited(name.place)):
        return structs.replace(step, reroll=working), None
    return step, Problem(step.place, "Nothing in its `reroll` is rolled any more.")
