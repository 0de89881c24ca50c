"""Builds the character that a book's text calls `example`."""

from publisher.engine import given
from publisher.engine.build_character import build_character
from publisher.engine.character import Character, CharacterRequest
from publisher.engine.party_steps import run_party_steps
from publisher.engine.plan import Plan
from publisher.game import model
from publisher.game.game import Game


def example_of(game: Game) -> Character:
    """Returns the example character, as the book's settings describe them."""
    example, plan = game.book.example or model.Example(place=game.book.place), Plan(game)
    choices = {given.choice_name(plan, key): node for key, node in example.set.items()}
    level = game.check_level(game.levels[0] if example.level is None else example.level, example.place)
    request = CharacterRequest(number=1, seed=example.seed, level=level, given=choices)
    return run_party_steps(plan, [build_character(plan, request)])[0]
