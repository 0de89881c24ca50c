"""The character that a book's text calls `example`."""

from publisher.engine import given
from publisher.engine.build_character import CharacterBuilder
from publisher.engine.character import Character, CharacterRequest
from publisher.engine.dealer import Dealer
from publisher.engine.party_steps import run_party_steps
from publisher.engine.plan import Plan
from publisher.game import model
from publisher.game.game import Game


def example_of(game: Game) -> Character:
    wish, plan = game.book.example or model.Example(place=game.book.place), Plan(game)
    choices = {given.choice_name(plan, key): node for key, node in wish.set.items()}  # type: ignore[arg-type]
    level = game.check_level(game.levels[0] if wish.level is None else wish.level, wish.place)
    making = CharacterBuilder(plan, CharacterRequest(number=1, seed=wish.seed, level=level, given=choices), Dealer())
    making.begin()
    return run_party_steps(plan, [making.finish()])[0]
