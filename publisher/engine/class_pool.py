"""Lists the classes of a game, which are what its `class_step` picks from."""

from publisher.engine.step_formulas import Pool
from publisher.formula.format_value import format_value
from publisher.formula.lists import as_list
from publisher.formula.scope import Scope
from publisher.game.game import Game
from publisher.game.model.steps import Pick
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget


def class_pick(game: Game) -> Pick | None:
    """Returns the step that picks a character's class, if the game has classes."""
    return game.recipe.picks.get(game.recipe.class_step or "")


def class_pool(game: Game) -> Pool:
    """Returns the game's classes, or none if they depend on the character."""
    scope, step = Scope(game.names(), WorkBudget()), class_pick(game)
    return as_list(scope, step.from_.evaluate(scope)) if step and scope.knows(step.from_.names) else ()


def class_rows(game: Game) -> dict[str, str]:
    """Returns the names of the game's classes, by id."""
    scope = Scope(game.names(), WorkBudget())
    return {str(row): plain(format_value(scope, row)) for row in class_pool(game)}
