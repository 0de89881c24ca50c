"""The character that a book's text calls `example`."""

from publisher.engine import given
from publisher.engine.build_character import Making
from publisher.engine.character import Character, Order
from publisher.engine.dealer import Dealer
from publisher.engine.party_steps import join
from publisher.engine.plan import Plan
from publisher.game import model
from publisher.game.game import Game


def example_of(game: Game) -> Character:
    wish, plan = game.book.example or model.Example(place=game.book.place), Plan(game)
    choices = {given.choice_called(plan, key): node for key, node in wish.set.items()}  # type: ignore[arg-type]
    level = game.check_level(game.levels[0] if wish.level is None else wish.level, wish.place)
    making = Making(plan, Order(number=1, seed=wish.seed, level=level, given=choices), Dealer())
    making.begin()
    return join(plan, [making.finish()])[0]
