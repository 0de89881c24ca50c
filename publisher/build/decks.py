"""Prints decks: whole, or what each character has of them."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct, structs

from publisher import limits
from publisher.build.context import BuildContext, Duplex, as_part
from publisher.compose.cards.decks import DeckComposer, is_personal, owned_items
from publisher.document.decks import Cutout
from publisher.engine.generators import generate
from publisher.engine.party import Party
from publisher.engine.roll_party import BatchRequest
from publisher.errors import Fault, Problem, Problems, UsageError, UserError, quote, suggest
from publisher.game.game import Game
from publisher.ids import slug
from publisher.layout import imposition
from publisher.layout.frame import Frame
from publisher.layout.paper import MM, Paper
from publisher.layout.sheet.cards import CardSetter
from publisher.output.document import Document

_TRIAL = 24  # things of a deck that is rolled, each time that it is checked
_HOW_TO_ADD = "Add one in decks.yaml, as docs/cards.md shows."


class DeckRequest(Struct, frozen=True):
    """The seed and the count are for decks that are rolled."""

    options: tuple[str, ...]
    seed: str
    count: int | None = None


def find_decks(game: Game, wanted: str | None) -> list[str]:
    """The one that is named, or else all that need no character."""
    if not game.decks:
        raise UserError(Problem(None, f"{game.title} has no decks.", _HOW_TO_ADD))
    if wanted is not None and slug(wanted) not in game.decks:
        raise Fault(f"{game.title} has no deck {quote(wanted)}.", suggest(wanted, game.decks)).at(None)
    names = list(game.decks) if wanted is None else [slug(wanted)]
    if not (whole := [name for name in names if not is_personal(game, game.decks[name])]):
        raise UsageError(f"The cards of {quote(names[0])} belong to characters.", "Print sheets with `cards=True`.")
    return whole


def _gathered(cards: Iterable[Cutout]) -> list[Cutout]:
    some = list(islice(cards, limits.CARDS + 1))
    if len(some) > limits.CARDS:
        raise Fault(f"There are more than {limits.CARDS:,} cards.", "Print fewer at a time.").at(some[-1].place)
    return some


def _backs_differ(cards: list[Cutout]) -> bool:
    """Within a deck. Then they say something, and are more than decoration."""
    backs = {card.back for card in cards if card.back}
    return len(backs) > len({back.place for back in backs})


def _pages(press: BuildContext, cards: list[Cutout], paper: str, flip: str | None) -> Iterator[Frame]:
    """Every card that does not fit is told of at once."""
    setter, size, problems = CardSetter(press.typesetter), Paper.named(paper), Problems()
    is_back_read, pieces = _backs_differ(cards), dict[Cutout, imposition.TwoSided]()
    for card in dict.fromkeys(cards):
        if not imposition.card_fits(size, card.width, card.height):
            measure = f"{card.width / MM:.0f} × {card.height / MM:.0f} mm"
            message = f"The card {card.label} is {measure}, too big for {paper}."
            raise Fault(message, "Use a larger `paper=…`: 10 mm stay free all round.").at(card.front.place)
        try:
            pieces[card] = setter.lay_out(card, is_back_read)
        except UserError as error:
            for problem in error.problems:
                problems.append(problem)
    if problems:
        raise UserError(*problems)
    return imposition.card_sheets(size, [pieces[card] for card in cards], flip)


def _whole(composer: DeckComposer, name: str, request: DeckRequest) -> list[Cutout]:
    deck = composer.game.decks[name]
    if not deck.roll:
        return _gathered(composer.whole_deck(name, request.options))
    asked = BatchRequest(seed=request.seed, count=request.count or deck.count, options=request.options)
    return _gathered(composer.rolled_cards(name, generate(composer.game, slug(deck.roll), asked)))


def print_decks(press: BuildContext, names: list[str], request: DeckRequest, paper: str, flip: str | None) -> Document:
    """Each deck starts a new leaf, so that it can be printed alone."""
    game, composer = press.game, DeckComposer(press.game)
    decks = {name: _whole(composer, name, request) for name in names}
    count = len(_gathered(card for cards in decks.values() for card in cards))
    if not count:
        cure = "Check its `for_each`, `when` and `copies`."
        raise Fault(f"The deck {quote(names[0])} has no cards.", cure).at(game.decks[names[0]].place)
    flip = flip if any(game.decks[name].back for name in names) else None
    pages = [
        page
        for name, cards in decks.items()
        for page in as_part(_pages(press, cards, paper, flip), composer.title(name, request.options))
    ]
    duplex: Duplex = "one side" if flip is None else "long" if flip == "long" else "short"
    subject = composer.title(names[0], request.options) if len(names) == 1 else game.word("cards")
    seed = request.seed if any(game.decks[name].roll for name in names) else None
    return structs.replace(press.write(pages, subject, duplex), cards=count, flip=flip, seed=seed)


class OwnCards:
    """A party's cards, to follow its sheets. Backs that are all alike are not worth a second side on their own."""

    def __init__(self, press: BuildContext, party: Party, is_duplex: bool) -> None:
        game, composer = press.game, DeckComposer(press.game)
        if not any(owned_items(game, deck) for deck in game.decks.values()):
            cure = "Give a deck `own:` in decks.yaml, as docs/cards.md shows." if game.decks else _HOW_TO_ADD
            raise UserError(Problem(None, f"{game.title} has no cards that a character can own.", cure))
        self.press = press
        self.cards = _gathered(
            card for character in party.characters for card in composer.character_cards(character, game.decks)
        )
        self.is_duplex = is_duplex or _backs_differ(self.cards)

    def pages(self, paper: str) -> Iterator[Frame]:
        pages = _pages(self.press, self.cards, paper, "long" if self.is_duplex else None)
        return as_part(pages, self.press.game.word("cards"))


class DeckCheck:
    """Sets every card, for one trial after another."""

    def __init__(self, press: BuildContext) -> None:
        self.game, self.composer, self.setter = press.game, DeckComposer(press.game), CardSetter(press.typesetter)

    def misfits(self, trial: Party) -> tuple[list[Problem], list[Problem]]:
        """Problems and warnings. A hack is only warned of a deck that it inherits, since it may never print it."""
        problems, warnings = list[Problem](), list[Problem]()
        for name, deck in self.game.decks.items():
            (problems if deck.place.folder == self.game.folder else warnings).extend(self._of_deck(name, trial))
        return problems, warnings

    def _of_deck(self, name: str, trial: Party) -> Iterable[Problem]:
        game, composer, request = self.game, self.composer, DeckRequest(trial.options, trial.seed, _TRIAL)
        found: dict[object, Problem] = {}  # one for each line, however many characters have that card
        try:
            cards = [] if is_personal(game, game.decks[name]) else _whole(composer, name, request)
            cards += _gathered(card for one in trial.characters for card in composer.character_cards(one, [name]))
        except UserError as error:
            cards, found = [], {problem.place: problem for problem in error.problems}
        for card in dict.fromkeys(cards):
            try:
                self.setter.lay_out(card, is_back_read=False)
            except UserError as error:
                found = {problem.place: problem for problem in error.problems} | found
        return found.values()
