"""Builds the decks of cards in decks.yaml, and checks the names in their formulas."""

from functools import partial

from publisher.errors import Fault, Problem, quote, suggest
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.game import Game
from publisher.game.omissions import Omissions
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode
from publisher.ids import slug
from publisher.lengths import card_size


def read_decks(node: MapNode | None, builder: ModelBuilder) -> dict[str, model.Deck]:
    decks = {slug(name): builder.build(model.Deck, deck) for name, deck in (node or {}).items()}
    return {name: deck for name, deck in decks.items() if deck}


def check_decks(game: Game, check: NameCheck, omissions: Omissions) -> dict[str, model.Deck]:
    """Checks the game's decks, and returns them without the inherited ones that cannot work."""
    decks = {}
    for name, deck in game.decks.items():
        run_check = partial(_check_deck, deck, game.book_values | game.shapes, game.generator_shapes)
        if not omissions.leaves_out(f"deck {quote(name)}", deck.place, run_check):
            run_check(check)
            decks[name] = deck
    return decks


def _check_deck(deck: model.Deck, known: KnownNames, generator_shapes: dict[str, KnownNames], check: NameCheck) -> None:
    if (known_on_a_card := _names_on_a_card(deck, known, generator_shapes, check)) is None:
        return
    if deck.title:
        check.formula(deck.title, known)
    for formula in filter(None, (deck.when, deck.size, deck.copies)):
        check.formula(formula, known_on_a_card)
    for side in filter(None, (deck.front, deck.back)):
        check.model(side, known_on_a_card)
    if deck.size and not deck.size.expressions:
        try:
            card_size(deck.size.text)
        except Fault as fault:
            check.problems.append(fault.problem(deck.size.place))


def _names_on_a_card(
    deck: model.Deck, known: KnownNames, generator_shapes: dict[str, KnownNames], check: NameCheck
) -> KnownNames | None:
    """Returns what one card's formulas can say, or None if the deck does not say what its cards are of."""
    if (loop := deck.for_each) and not deck.roll:
        for formula in filter(None, (loop.items, deck.own)):
            check.formula(formula, known)
        return known | {loop.name: check.item(deck.own or loop.items, known)}
    if not deck.roll:
        cure = "Add a line like `for_each: item in tables.gear`, or `roll:` and a generator's name."
        check.problems.append(Problem(deck.place, "This deck does not say what its cards are of.", cure))
    elif loop or deck.own:
        message = f"`roll` cannot go together with `{'for_each' if loop else 'own'}`."
        check.problems.append(Problem(deck.roll.place, message, "Remove one of them."))
    elif slug(deck.roll) not in generator_shapes:
        cure = suggest(deck.roll, generator_shapes) if generator_shapes else "Add it in generators.yaml."
        check.problems.append(Problem(deck.roll.place, f"There is no generator {quote(deck.roll)}.", cure))
    else:
        return generator_shapes[slug(deck.roll)]
    return None
