"""Checks that apply to any list of steps: a character's, a generator's or a `repeat`'s."""

import re
from collections.abc import Collection, Iterator

from publisher.errors import Problem, Problems, quote, suggest
from publisher.formula.rollable_text import mentions_a_roll
from publisher.game.checks.names import KnownNames
from publisher.game.model.step_base import BIAS_KEYS, Steps
from publisher.game.model.steps import RULE_KEYS, STEP_KEYS, Rule
from publisher.game.yaml.nodes import ListNode, MapNode
from publisher.ids import slug
from publisher.sanitize import without_break_hints

_KEYS_THAT_NAME_NOTHING = ("id", "when", *RULE_KEYS)


def declared_names(recipe: MapNode) -> list[str]:
    """Returns the names of all steps, broken ones too, so that one mistake is not reported again at every use."""
    steps = recipe.get("steps")
    names = [
        without_break_hints(str(step[key]))
        for step in (steps if isinstance(steps, ListNode) else ())
        if isinstance(step, MapNode) and step
        for key in (next(iter(step)), *STEP_KEYS)  # the first key may be a misspelt kind
        if key in step and key not in _KEYS_THAT_NAME_NOTHING
    ]
    return [slug(name) if " " in name else name for name in names if re.fullmatch(r"[\w -]+", name)]


def check_steps(
    steps: Steps, known: KnownNames, generators: Collection[str], problems: Problems, has_a_party: bool = False
) -> None:
    """Runs each step's own check, and reports steps that cannot work where they stand."""
    step_names = {step.name for step in steps}
    random_above: list[str] = []
    for step in steps:
        for name in step.reroll if isinstance(step, Rule) else ():
            is_a_broken_step = name in known and name not in step_names  # which has been reported already
            if name not in random_above and not is_a_broken_step:
                cure = suggest(name, random_above)
                problems.append(Problem(name.place, f"No roll or pick above is {quote(name)}.", cure))
        step.check(problems, generators)
        if step.is_random:
            random_above.append(step.name)
        if step.needs_party and not has_a_party:
            message = f"{quote(step.name)} needs a party, which a generator or a `repeat` does not have."
            problems.append(Problem(step.place, message, "Move it among the steps of character.yaml."))
        for _, formula in step.formulas():
            if any(mentions_a_roll(expression.text) for expression in formula.expressions):
                message = f"In {quote(formula.text)}: roll() is for a table's cells, and rolls nothing in a step."
                problems.append(Problem(formula.place, message, "Use a `roll` or a `pick` step."))
        if step.inner:
            check_steps(step.inner.steps, {}, generators, problems)


def check_growth(steps: Steps) -> Iterator[Problem]:
    """Yields a problem for each formula that follows the level in a step whose result is kept as it was made."""
    level_dependent = {"level"}
    for step in steps:
        outer_names = level_dependent - step.local_names()
        growing = [(key, formula) for key, formula in step.formulas() if formula.names & outer_names]
        for key, formula in growing:
            if step.growing_keys is not None and key not in step.growing_keys:
                message = f"{quote(step.name)} is rolled once and kept, and {quote(formula.text)} follows the level."
                yield Problem(formula.place, message, "Work out what grows in a `let` below it.")
        if any(key not in BIAS_KEYS for key, _ in growing):
            level_dependent.add(step.name)
