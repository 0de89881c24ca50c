"""Prints decks of cards: whole decks by themselves, or the cards that a party's characters own."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec import Struct, structs

from publisher import limits
from publisher.build.context import BuildContext, Duplex, as_part
from publisher.compose.cards.decks import DeckComposer, is_personal, owned_items
from publisher.document.decks import Cutout
from publisher.engine.generators import generate
from publisher.engine.party import Party
from publisher.engine.roll_party import BatchRequest
from publisher.errors import Fault, Place, Problem, Problems, UsageError, UserError, quote, suggest
from publisher.game.game import Game
from publisher.ids import slug
from publisher.layout import imposition
from publisher.layout.frame import Frame
from publisher.layout.paper import MM, Paper
from publisher.layout.sheet.cards import CardSetter
from publisher.output.document import Document

_CARDS_PER_TRIAL = 24  # of a deck that is rolled, each time that it is checked
_HOW_TO_ADD = "Add one in decks.yaml, as docs/cards.md shows."


class DeckRequest(Struct, frozen=True):
    """What is asked of a deck. The seed and the count are only for decks that are rolled."""

    options: tuple[str, ...]
    seed: str
    count: int | None = None


class PartyCards(NamedTuple):
    """The cards that a party's characters own, as pages to follow their sheets."""

    cards: list[Cutout]
    is_duplex: bool

    def pages(self, context: BuildContext, paper: str) -> Iterator[Frame]:
        pages = _card_pages(context, self.cards, paper, "long" if self.is_duplex else None)
        return as_part(pages, context.game.word("cards"))


def find_decks(game: Game, wanted: str | None) -> list[str]:
    """Returns the id of the deck that is named, or else of every deck that needs no character."""
    if not game.decks:
        raise UserError(Problem(None, f"{game.title} has no decks.", _HOW_TO_ADD))
    if wanted is not None and slug(wanted) not in game.decks:
        raise UsageError(f"{game.title} has no deck {quote(wanted)}.", suggest(wanted, game.decks))
    names = list(game.decks) if wanted is None else [slug(wanted)]
    if not (printable := [name for name in names if not is_personal(game, game.decks[name])]):
        raise UsageError(f"The cards of {quote(names[0])} belong to characters.", "Print sheets with `cards=True`.")
    return printable


def print_decks(
    context: BuildContext, names: list[str], request: DeckRequest, paper: str, flip: str | None
) -> Document:
    """Returns whole decks as a PDF. Each starts a new sheet of paper, so that it can be printed alone."""
    game, composer = context.game, DeckComposer(context.game)
    decks = {name: _whole_deck(composer, name, request) for name in names}
    count = len(_within_limit(card for cards in decks.values() for card in cards))
    if not count:
        cure = "Check its `for_each`, `when` and `copies`."
        raise Fault(f"The deck {quote(names[0])} has no cards.", cure).at(game.decks[names[0]].place)
    flip = flip if any(game.decks[name].back for name in names) else None
    pages = [
        page
        for name, cards in decks.items()
        for page in as_part(_card_pages(context, cards, paper, flip), composer.title(name, request.options))
    ]
    duplex: Duplex = "one side" if flip is None else "long" if flip == "long" else "short"
    subject = composer.title(names[0], request.options) if len(names) == 1 else game.word("cards")
    seed = request.seed if any(game.decks[name].roll for name in names) else None
    return structs.replace(context.write(pages, subject, duplex), cards=count, flip=flip, seed=seed)


def party_cards(party: Party, are_sheets_duplex: bool) -> PartyCards:
    """Returns every character's cards. Backs that are all alike are printed only if the sheets have backs too."""
    game, composer = party.game, DeckComposer(party.game)
    if not any(owned_items(game, deck) for deck in game.decks.values()):
        cure = "Give a deck `own:` in decks.yaml, as docs/cards.md shows." if game.decks else _HOW_TO_ADD
        raise UserError(Problem(None, f"{game.title} has no cards that a character can own.", cure))
    cards = _character_cards(composer, party, game.decks)
    return PartyCards(cards, are_sheets_duplex or _backs_differ(cards))


class DeckCheck:
    """A deck check sets every card of a game for `publish check`, with one cache for all the trial parties."""

    def __init__(self, context: BuildContext) -> None:
        self.game, self.composer, self.setter = context.game, DeckComposer(context.game), CardSetter(context.typesetter)

    def problems(self, name: str, party: Party) -> Iterable[Problem]:
        """Returns what is wrong with one deck: one problem for each line, however many characters have that card."""
        game, request = self.game, DeckRequest(party.options, party.seed, _CARDS_PER_TRIAL)
        problems: dict[Place | None, Problem] = {}
        try:
            cards = [] if is_personal(game, game.decks[name]) else _whole_deck(self.composer, name, request)
            cards += _character_cards(self.composer, party, [name])
        except UserError as error:
            return {problem.place: problem for problem in error.problems}.values()
        for card in dict.fromkeys(cards):
            try:
                self.setter.lay_out(card, is_back_read=False)
            except UserError as error:
                problems = {problem.place: problem for problem in error.problems} | problems
        return problems.values()


def _whole_deck(composer: DeckComposer, name: str, request: DeckRequest) -> list[Cutout]:
    deck = composer.game.decks[name]
    if not deck.roll:
        return _within_limit(composer.whole_deck(name, request.options))
    batch = BatchRequest(seed=request.seed, count=request.count or deck.count, options=request.options)
    return _within_limit(composer.rolled_cards(name, generate(composer.game, slug(deck.roll), batch)))


def _character_cards(composer: DeckComposer, party: Party, decks: Iterable[str]) -> list[Cutout]:
    return _within_limit(card for character in party.characters for card in composer.character_cards(character, decks))


def _within_limit(cards: Iterable[Cutout]) -> list[Cutout]:
    """Returns the cards as a list, and refuses too many without making them all."""
    first = list(islice(cards, limits.CARDS + 1))
    if len(first) > limits.CARDS:
        raise Fault(f"There are more than {limits.CARDS:,} cards.", "Print fewer at a time.").at(first[-1].place)
    return first


def _backs_differ(cards: list[Cutout]) -> bool:
    """Returns whether backs differ within a deck. Then they say something, and are more than decoration."""
    backs = {card.back for card in cards if card.back}
    return len(backs) > len({back.place for back in backs})


def _card_pages(context: BuildContext, cards: list[Cutout], paper_name: str, flip: str | None) -> Iterator[Frame]:
    """Returns the cards on sheets of paper. If some do not fit their size, the error names all of them."""
    setter, paper, problems = CardSetter(context.typesetter), Paper.named(paper_name), Problems()
    is_back_read, sides = _backs_differ(cards), dict[Cutout, imposition.TwoSided]()
    for card in dict.fromkeys(cards):
        if not imposition.card_fits(paper, card.width, card.height):
            size = f"{card.width / MM:.0f} × {card.height / MM:.0f} mm"
            message = f"The card {card.label} is {size}, too big for {paper_name}."
            raise Fault(message, "Use a larger `paper=…`: 10 mm stay free all round.").at(card.front.place)
        try:
            sides[card] = setter.lay_out(card, is_back_read)
        except UserError as error:
            for problem in error.problems:
                problems.append(problem)  # which gives up after too many, as `extend` does not
    if problems:
        raise UserError(*problems)
    return imposition.card_sheets(paper, [sides[card] for card in cards], flip)
