"""What holds for any list of steps, be it a character's, a generator's or a `repeat`'s."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from msgspec import structs

from publisher.dice.expression import NOT_ROLLED_CURE
from publisher.errors import Problem, Problems, quote, suggest
from publisher.formula.cases import CasesFormula
from publisher.formula.context import FormulaContext
from publisher.formula.expression import Formula
from publisher.formula.rollable_text import mentions_a_roll
from publisher.game import model
from publisher.game.checks.names import LEANINGS, KnownNames, formulas_of, own_names, step_name
from publisher.game.inherit import STEP_KEYS
from publisher.game.yaml.nodes import ListNode, MapNode
from publisher.ids import slug
from publisher.sanitize import unhinted

Steps = tuple[model.Step, ...]
RANDOM = (model.Roll, model.Pick, model.Assign, model.Spend, model.Make, model.Repeat, model.Bond)
_NOT_NAMES = ("id", "when", "prefer", "require", "distinct", "extra")


def declared_names(recipe: MapNode) -> list[str]:
    """The names of all steps, broken ones too, so that one mistake is not reported again at every use."""
    steps: Any = recipe.get("steps") if isinstance(recipe.get("steps"), ListNode) else []
    firsts = [(step, next(iter(step))) for step in steps if isinstance(step, MapNode) and step]
    names = [
        unhinted(str(step[key]))
        for step, first in firsts
        for key in (first, *STEP_KEYS)
        if key in step and key not in _NOT_NAMES
    ]
    return [slug(name) if " " in name else name for name in names if re.fullmatch(r"[\w -]+", name)]


def with_totals(steps: Steps, formula_context: FormulaContext) -> Steps:
    """After a `repeat`, each of its totals is a step of its own: what it came to in the end."""
    spelt: list[model.Step] = []
    for step in steps:
        if not isinstance(step, model.Repeat):
            spelt.append(step)
            continue
        start = {name: Formula("0", step.place) for name in step.add} | step.start
        spelt.append(structs.replace(step, steps=with_totals(step.steps, formula_context), start=start))
        for name, first in start.items():
            is_taken, last = (
                Formula(text, step.place, formula_context) for text in (step.repeat, f"{step.repeat}[-1].{name}")
            )
            spelt.append(
                model.Let(place=step.place, let=name, be=CasesFormula([(is_taken, last), (None, first)], step.place))
            )
    return tuple(spelt)


def check_steps(
    steps: Steps, known: KnownNames, generators: Collection[str], problems: Problems, has_a_party: bool = False
) -> None:
    built = {step_name(step) for step in steps}
    random: list[str] = []
    for step in steps:
        for name in step.reroll if isinstance(step, model.Rule) else ():
            if name not in random and (name in built or name not in known):
                problems.append(Problem(name.place, f"No roll or pick above is {quote(name)}.", suggest(name, random)))
        if isinstance(step, model.Pick) and bool(step.budget) != bool(step.cost):
            problems.append(Problem(step.place, "`budget` and `cost` go together.", "Add the other."))
        if isinstance(step, model.Pick) and step.budget and "level" in step.budget.names and not step.count:
            message = f"{quote(step.pick)} is bought once, with the budget of the first level that it applies at."
            cure = "To buy more at each level, give it a `count` that grows."
            problems.warn(Problem(step.budget.place, message, cure))
        if isinstance(step, model.Roll) and step.dice.expressions[0].unrolled:
            message = f"In {quote(step.dice.text)}: min and max choose between dice before any is rolled."
            problems.append(Problem(step.dice.place, message, NOT_ROLLED_CURE))
        if isinstance(step, RANDOM):
            random.append(step_name(step))
        if isinstance(step, model.Make) and slug(step.using) not in generators:
            cure = suggest(step.using, generators) if generators else "Write one in generators.yaml."
            problems.append(Problem(step.using.place, f"There is no generator {quote(step.using)}.", cure))
        if isinstance(step, model.Someone) and step.lowest and step.highest:
            problems.append(Problem(step.place, "`lowest` and `highest` cannot go together.", "Keep one."))
        if isinstance(step, model.Bond | model.Someone) and not has_a_party:
            message = f"{quote(step_name(step))} needs a party, which a generator or a `repeat` does not have."
            problems.append(Problem(step.place, message, "Move it among the steps of character.yaml."))
        for _, formula in formulas_of(step):
            if any(mentions_a_roll(one.text) for one in formula.expressions):
                message = f"In {quote(formula.text)}: roll() is for a table's cells, and rolls nothing in a step."
                problems.append(Problem(formula.place, message, "Use a `roll` or a `pick` step."))
        if isinstance(step, model.Repeat):
            if not (step.until or step.at_most):
                problems.append(Problem(step.place, "Nothing ends this `repeat`.", "Add `until` or `at_most`."))
            check_steps(step.steps, {}, generators, problems)


def made_once(steps: Steps) -> Iterator[Problem]:
    """A character's things and turns are kept as they were made, so only their number can follow the level."""
    by_level = {"level"}
    for step in steps:
        following = [(key, one) for key, one in formulas_of(step) if (one.names - own_names(step)) & by_level]
        for key, formula in following if isinstance(step, model.Make | model.Repeat) else ():
            if key not in ("when", "count", "until", "at_most"):
                name, text = quote(step_name(step)), quote(formula.text)
                message = f"{name} is rolled once and kept, and {text} follows the level."
                yield Problem(formula.place, message, "Work out what grows in a `let` below it.")
        if any(key not in LEANINGS for key, _ in following):
            by_level.add(step_name(step))
