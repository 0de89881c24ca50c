"""Reads a game's decks, and checks the names that they say."""

from publisher.errors import Fault, Problem, Problems, quote, suggest
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.game import Game
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode
from publisher.ids import slug
from publisher.lengths import card_size


def read_decks(node: MapNode | None, builder: ModelBuilder) -> dict[str, model.Deck]:
    built = {slug(name): builder.build(model.Deck, deck) for name, deck in (node or {}).items()}
    return {name: deck for name, deck in built.items() if deck}


def usable_decks(
    game: Game, shapes: KnownNames, things: dict[str, KnownNames], check: NameCheck
) -> dict[str, model.Deck]:
    """A deck that is only inherited goes quietly when a hack has taken away what it is about."""
    usable = {}
    known = game.book_values | shapes
    for name, deck in game.decks.items():
        if deck.place.folder != game.folder:
            trial = NameCheck(Problems(), game.tables)
            _check(deck, known, things, trial)
            if trial.problems:
                continue
        _check(deck, known, things, check)
        usable[name] = deck
    return usable


def _check(deck: model.Deck, known: KnownNames, things: dict[str, KnownNames], check: NameCheck) -> None:
    if (on_a_card := _on_a_card(deck, known, things, check)) is None:
        return
    if deck.title:
        check.formula(deck.title, known)
    for formula in filter(None, (deck.when, deck.size, deck.copies)):
        check.formula(formula, on_a_card)
    for face in filter(None, (deck.front, deck.back)):
        check.model(face, on_a_card)
    if deck.size and not deck.size.expressions:
        try:
            card_size(deck.size.text)
        except Fault as fault:
            check.problems.append(fault.problem(deck.size.place))


def _on_a_card(
    deck: model.Deck, known: KnownNames, things: dict[str, KnownNames], check: NameCheck
) -> KnownNames | None:
    """What one card can say. None if the deck does not make plain what its cards are of."""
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
    elif slug(deck.roll) not in things:
        cure = suggest(deck.roll, things) if things else "Add it in generators.yaml."
        check.problems.append(Problem(deck.roll.place, f"There is no generator {quote(deck.roll)}.", cure))
    else:
        return things[slug(deck.roll)]
    return None
