"""What holds for a character's steps, beyond what holds for any list of them."""

from publisher.errors import Problem, Problems, quote, suggest
from publisher.formula.compile import CONSTANTS
from publisher.formula.preprocess import KEYWORDS
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.game import Game

CHARACTER_NAMES = ("level", "number", "seed", "raw", "player", "loot", "notes")


def usable_remarks(game: Game, shapes: KnownNames) -> tuple[model.Remark, ...]:
    """An inherited remark goes quietly when a hack has taken away what it is about."""

    def is_usable(remark: model.Remark) -> bool:
        trial = NameCheck(Problems(), game.tables)
        trial.model(remark, shapes)
        return remark.place.folder == game.folder or not trial.problems

    return tuple(filter(is_usable, game.recipe.remarks))


def usable_class_switch(
    game: Game, recipe: model.Recipe, game_names: KnownNames, check: NameCheck
) -> model.ClassSwitch | None:
    """Checks the game's rule for changing class. An inherited one goes when a hack takes away what it needs."""
    if (switch := recipe.class_switch) is None:
        return None
    is_inherited = switch.place.folder != game.folder
    check = NameCheck(Problems(), game.tables) if is_inherited else check
    check.model(switch, game_names)
    if not recipe.class_step:
        check.problems.append(Problem(switch.place, "There is no class to switch.", "Add a `class_step`."))
    choices = [step.name for step in recipe.steps if isinstance(step, model.Choice)]
    rolls = [step.name for step in recipe.steps if isinstance(step, model.Roll)]
    named = [(str(name), name.place, "choice", choices) for name in switch.resets]
    named += [(name, dice.place or switch.place, "roll", rolls) for name, dice in switch.keeps.items()]
    for name, place, kind, known in named:
        if name not in known and place.folder == game.folder:
            check.problems.append(Problem(place, f"No {kind} is called {quote(name)}.", suggest(name, known)))
    return None if is_inherited and check.problems else switch


def usable_target_numbers(game: Game, recipe: model.Recipe, problems: Problems) -> dict[model.Name, model.TargetNumber]:
    """Leaves out an inherited one whose step a hack has changed, since low may no longer be good."""
    folders = {step.name: step.place.folder for step in recipe.steps}
    usable = {}
    for name, number in recipe.target_numbers.items():
        if number.place.folder == game.folder and name not in folders:
            problems.append(Problem(number.place, f"No step is called {quote(name)}.", suggest(name, folders)))
        elif number.place.folder in (game.folder, folders.get(name)):
            usable[name] = number
    return usable


def check_recipe(recipe: model.Recipe, known: KnownNames, problems: Problems) -> None:
    if "name" not in known:
        problems.append(Problem(recipe.place, "No step gives the character a name.", "Add one, like `pick: name`."))
    built = {step.name for step in recipe.steps}
    picks = [str(step.pick) for step in recipe.steps if isinstance(step, model.Pick)]
    if (name := recipe.class_step) and name not in picks and (name in built or name not in known):
        problems.append(Problem(name.place, f"No `pick` step is called {quote(name)}.", suggest(name, picks)))


def check_reserved(manifest: model.Manifest, recipe: model.Recipe, problems: Problems) -> None:
    """Names that formulas already have a meaning for, and so can never reach."""
    named = [(step.name, step.place) for step in recipe.steps]
    named += [(name, node.place) for name, node in manifest.values.items()]
    for name, place in named:
        if name.lower() in CONSTANTS or name in (*KEYWORDS, *CHARACTER_NAMES, "tables", "options", "title"):
            message = f"{quote(name)} has a meaning of its own in formulas, which hides this."
            problems.warn(Problem(place, message, "Rename it."))
