"""Lists and finds a game's character classes, for printing the blank sheet of one class."""

from typing import Any

from publisher.engine.class_pool import class_pick
from publisher.errors import Fault, quote, suggest
from publisher.formula.format_value import key_of
from publisher.formula.item_finder import ItemFinder
from publisher.formula.scope import Scope
from publisher.formula.values import Row, ValueList
from publisher.game.checks.names import RowsOf
from publisher.game.game import Game
from publisher.work_budget import WorkBudget


def classes_of(game: Game, options: tuple[str, ...] = ()) -> tuple[Any, ...]:
    """Returns the game's classes, as far as they can be known without rolling a character."""
    if (step := class_pick(game)) is None:
        return ()
    scope = Scope(game.names(options), WorkBudget())
    if scope.knows(step.from_.names):
        classes = step.from_.evaluate(scope)
        return classes if isinstance(classes, tuple) else ()
    shape = game.shapes.get(step.pick)
    if isinstance(shape, RowsOf):
        return shape.table
    return game.tables[shape.table] if isinstance(shape, Row) else ()


def find_class(game: Game, options: tuple[str, ...], name: str) -> Any:
    if not (classes := classes_of(game, options)):
        raise Fault(f"{game.title} has no classes to print a blank of.", "Leave the class out.").at(None)
    try:
        if (chosen := ItemFinder(classes, game.conventions).find(name)) is None:
            raise Fault(f"{game.title} has no class {quote(name)}.", suggest(name, map(key_of, classes)))
    except Fault as fault:
        raise fault.at(None) from None
    return chosen


def values_for_class(game: Game, chosen: Any) -> dict[str, Any]:
    """Returns the value that a character of the chosen class has for the `class_step`, or nothing for no class."""
    step = class_pick(game)
    if step is None or chosen is None:
        return {}
    return {str(step.pick): ValueList([chosen]) if step.count or step.budget else chosen}
