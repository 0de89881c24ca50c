"""Works out what a party file must hold of a character, as plain data."""

from publisher.engine import given
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.engine.saved_values import SavedValue
from publisher.game.checks.names import PREGEN_LEVEL
from publisher.party.read_entry import EARLIER_LIMITS, IN_PARTY, IN_SEAT, OWED, ROLLED_AS, SAVED_LEVEL


def key_for(plan: Plan, name: str) -> str:
    """Returns the key that a choice is saved under: `class` for the game's class step, and otherwise its name."""
    return "class" if name == plan.game.recipe.class_step and "class" not in plan.choices else name


def record_of(party: Party, character: Character) -> dict[str, SavedValue]:
    """Returns all that is saved of a character but their choices. None stands for a key that is not needed."""
    plan, request = party.plan, character.request
    owed, earlier_limits = {}, {}
    for name in saved_choices(plan, character):
        step = plan.choices[name]
        for part, outcome in character.outcomes[name].items():
            if count := step.owed(outcome):
                owed[given.path_of(name, part)] = count
            if limits := step.earlier_limits(outcome):
                earlier_limits[name] = limits
    return {
        "number": request.number,
        "level": request.level,
        SAVED_LEVEL: request.level,
        given.SAVED_CLASS: _saved_class(plan, character),
        "seed": None if request.seed == party.seed else request.seed,
        ROLLED_AS: request.rolled_as or None,
        OWED: owed or None,
        EARLIER_LIMITS: earlier_limits or None,
        IN_PARTY: request.party if request.party != 1 else None,
        IN_SEAT: request.seat or None,
        given.RESULTS: plan.saved_row_results(character.outcomes) or None,
    }


def saved_choices(plan: Plan, character: Character) -> list[str]:
    """Returns the names of the choices that a character's entry holds, in the order of the steps."""
    saved, replaced = set(plan.saved), set[str]()
    for name, outcomes in character.outcomes.items():
        step = plan.choices[name]
        for outcome in outcomes.values():
            if PREGEN_LEVEL in step.reads and outcome.value:  # it would not come again from a file
                saved.add(name)
            if name in plan.saved and (needed := step.needs_saved(outcome)):
                saved |= plan.choices_to_save(needed)
            replaced.update(step.replaces(outcome))
    saved = (saved - replaced).union(character.request.given)
    return [name for name in plan.choices if name in character.outcomes and name in saved]


def whole_choice(plan: Plan, character: Character, name: str) -> SavedValue:
    """Returns one of a character's choices as a party file holds it."""
    return plan.choices[name].save_all(character.outcomes[name])


def _saved_class(plan: Plan, character: Character) -> SavedValue:
    """Returns the class to note in a game with a rule for switching, so that a GM's change of it can be noticed."""
    name = plan.game.recipe.class_step
    if not (plan.game.recipe.class_switch and name and name in character.outcomes):
        return None
    classes = whole_choice(plan, character, name)
    return classes[0] if isinstance(classes, list) and len(classes) == 1 else classes
