"""What a party file must hold of a character, as plain data."""

from typing import Any

from publisher.engine import given
from publisher.engine.character import Character, Outcome, Thing
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.engine.saved_values import written, written_pick
from publisher.engine.steps import within_bounds
from publisher.engine.swapping import swap_in_words
from publisher.formula.values import as_inline
from publisher.game import model
from publisher.game.checks.names import PREGEN_LEVEL
from publisher.party.read_entry import (
    EARLIER_LIMITS,
    IN_PARTY,
    IN_SEAT,
    OWED,
    ROLLED_AS,
    SAVED_CLASS,
    SAVED_LEVEL,
)
from publisher.richtext.inline import plain

NESTING = (model.Make, model.Repeat)


def key_for(plan: Plan, name: str) -> str:
    return "class" if name == plan.game.recipe.class_step and "class" not in plan.choices else name


def record_of(party: Party, character: Character) -> dict[str, Any]:
    """All that is saved of a character but their choices. None stands for a key that is not needed."""
    order = character.request
    owed, limits = {}, {}
    for name in saved_choices(party.plan, character):
        step = party.plan.choices[name]
        for part, outcome in character.outcomes[name].items():
            if isinstance(step, model.Spend):
                owed[name] = outcome.due + outcome.surplus - sum(outcome.claimed.values())
                limits[name] = {key: n for key, n in outcome.value.items() if n > max(outcome.basis[key], 0)}
            elif isinstance(step, model.Pick) and step.count and name in party.plan.level_dependent:
                owed[name if part is None else f"{name}.{part}"] = outcome.due + outcome.surplus - len(outcome.value)
    return {
        "number": order.number,
        "level": order.level,
        SAVED_LEVEL: order.level,
        SAVED_CLASS: _class_of(party.plan, character),
        "seed": None if order.seed == party.seed else order.seed,
        ROLLED_AS: order.rolled_as or None,
        OWED: {name: count for name, count in owed.items() if count} or None,
        EARLIER_LIMITS: {name: rows for name, rows in limits.items() if rows} or None,
        IN_PARTY: order.party if order.party != 1 else None,
        IN_SEAT: order.seat or None,
        given.RESULTS: results_of(character),
    }


def _class_of(plan: Plan, character: Character) -> Any:
    """Gives the class to note, in a game with a rule for switching, so that a GM's change of it can be noticed."""
    name = plan.game.recipe.class_step
    if not (plan.game.recipe.class_switch and name and name in character.outcomes):
        return None
    classes = whole_choice(plan, character, name)
    return classes[0] if isinstance(classes, list) and len(classes) == 1 else classes


def results_of(character: Character) -> dict[str, Any] | None:
    return {
        name if part is None else f"{name}.{part}": {key: list(results) for key, results in outcome.results.items()}
        for name, parts in character.outcomes.items()
        for part, outcome in parts.items()
        if outcome.results
    } or None


def saved_choices(plan: Plan, character: Character) -> list[str]:
    """The choices that this character's entry holds."""
    saved, replaced = plan.saved, set[str]()
    # Only a plain value can be read back without the dice that it was worked out from.
    for name, outcomes in character.outcomes.items():
        if PREGEN_LEVEL in plan.steps[plan.position[name]].reads and any(one.value for one in outcomes.values()):
            saved |= {name}  # it would not come again from a file
        if isinstance(step := plan.choices[name], model.Assign):
            replaced.update(outcomes[None].replaced_rolls)
        if isinstance(step, model.Choose) and name in plan.saved:
            values = [outcome.value for outcome in outcomes.values() if outcome.is_new]
            if any(type(value) not in (int, bool, str) or not _is_plain(step, value) for value in values):
                saved |= plan.saved_with(step.be.names)
    held = (saved - replaced).union(character.request.given)
    return [name for name in plan.choices if name in character.outcomes and name in held]


def _is_plain(step: model.Choose, value: Any) -> bool:
    return as_inline(value) == plain(value) if isinstance(value, str) else bool(value == within_bounds(step, value))


def whole_choice(plan: Plan, character: Character, name: str) -> Any:
    parts = {part: written_outcome(plan, name, outcome) for part, outcome in character.outcomes[name].items()}
    if None in parts:
        return parts[None]
    return {part: one for part, one in parts.items() if one is not None} or None


def written_outcome(plan: Plan, name: str, outcome: Outcome) -> Any:
    step = plan.choices[name]
    if isinstance(step, model.Spend):
        return {key: points for key, points in outcome.claimed.items() if points}
    if isinstance(step, model.Swap):
        return swap_in_words(outcome.basis)
    if isinstance(step, model.Bond):
        return outcome.basis
    if isinstance(step, NESTING):
        things = list(map(_choices_of, outcome.basis))
        return things if isinstance(outcome.value, tuple) else things[0]
    if not isinstance(step, model.Pick):
        return written(plan, outcome.value)
    if isinstance(outcome.value, tuple):
        return [written_pick(plan, item, outcome.basis) for item in outcome.value]
    return written_pick(plan, outcome.value, outcome.basis)


def _choices_of(thing: Thing) -> dict[str, Any]:
    choices = {name: whole_choice(thing.plan, thing, name) for name in thing.plan.choices if name in thing.outcomes}
    choices[given.RESULTS] = results_of(thing)
    return {name: value for name, value in choices.items() if value is not None}
