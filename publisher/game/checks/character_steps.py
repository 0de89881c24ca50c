"""Checks the parts of character.yaml that no generator has, such as the name, the class and `class_switch`."""

from functools import partial

from publisher.errors import Problem, Problems, quote, suggest
from publisher.formula.compile import CONSTANTS
from publisher.formula.preprocess import KEYWORDS
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.game import Game
from publisher.game.model.steps import Choice, Roll
from publisher.game.omissions import Omissions, left_out

CHARACTER_NAMES = ("level", "number", "seed", "raw", "player", "loot", "notes")  # which every character's steps can say


def usable_class_switch(
    game: Game, recipe: model.Recipe, check: NameCheck, omissions: Omissions
) -> model.ClassSwitch | None:
    """Checks the game's rule for changing class, and returns it unless it is inherited and cannot work."""
    if (switch := recipe.class_switch) is None:
        return None
    run_check = partial(_check_class_switch, switch, game, recipe)
    if omissions.leaves_out("`class_switch`", switch.place, run_check):
        return None
    if not omissions.is_inherited(switch.place):
        run_check(check)
    return switch


def _check_class_switch(switch: model.ClassSwitch, game: Game, recipe: model.Recipe, check: NameCheck) -> None:
    check.model(switch, game.shapes)
    if not recipe.class_step:
        check.problems.append(Problem(switch.place, "There is no class to switch.", "Add a `class_step`."))
    choices = [step.name for step in recipe.steps if isinstance(step, Choice)]
    rolls = [step.name for step in recipe.steps if isinstance(step, Roll)]
    references = [(str(name), name.place, "choice", choices) for name in switch.resets]
    references += [(name, dice.place or switch.place, "roll", rolls) for name, dice in switch.keeps.items()]
    for name, place, kind, known in references:
        if name not in known and place.folder == game.folder:
            check.problems.append(Problem(place, f"No {kind} is called {quote(name)}.", suggest(name, known)))


def usable_target_numbers(game: Game, recipe: model.Recipe, problems: Problems) -> dict[model.Name, model.TargetNumber]:
    """Checks `target_numbers`, and leaves out any whose step a hack has changed, since low may no longer be good."""
    folders = {step.name: step.place.folder for step in recipe.steps}
    usable = {}
    for name, number in recipe.target_numbers.items():
        if number.place.folder == game.folder and name not in folders:
            problems.append(Problem(number.place, f"No step is called {quote(name)}.", suggest(name, folders)))
        elif number.place.folder in (game.folder, folders.get(name)):
            usable[name] = number
        else:
            problems.note(left_out(f"target number {quote(name)}", number.place, "Its step is changed or removed."))
    return usable


def check_recipe(recipe: model.Recipe, known: KnownNames, problems: Problems) -> None:
    """Checks that some step gives the character's name, and that `class_step` names a pick."""
    if "name" not in known:
        problems.append(Problem(recipe.place, "No step gives the character a name.", "Add one, like `pick: name`."))
    name, picks = recipe.class_step, recipe.picks
    is_a_broken_step = name in known and all(step.name != name for step in recipe.steps)  # reported already
    if name and name not in picks and not is_a_broken_step:
        problems.append(Problem(name.place, f"No `pick` step is called {quote(name)}.", suggest(name, picks)))


def check_reserved(manifest: model.Manifest, recipe: model.Recipe, problems: Problems) -> None:
    """Warns of a step or a value whose name already means something in formulas, which can then never reach it."""
    named = [(step.name, step.place) for step in recipe.steps]
    named += [(name, node.place) for name, node in manifest.values.items()]
    for name, place in named:
        if name.lower() in CONSTANTS or name in (*KEYWORDS, *CHARACTER_NAMES, "tables", "options", "title"):
            message = f"{quote(name)} has a meaning of its own in formulas, which hides this."
            problems.warn(Problem(place, message, "Rename it."))
