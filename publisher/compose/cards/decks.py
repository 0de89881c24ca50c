"""Composes the cards of a deck: the whole deck, the results of a generator, or one character's own cards."""

from collections.abc import Iterable, Iterator

from publisher import limits
from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import BlankEvaluator, Evaluator
from publisher.compose.sheet.context import SheetContext
from publisher.compose.sheet.panels import compose_panels
from publisher.document.decks import CardFace, Cutout
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.errors import Fault, quote
from publisher.formula.compile import ParsedExpression
from publisher.formula.expression import Formula
from publisher.formula.format_value import format_value
from publisher.formula.lists import loop_items
from publisher.formula.scope import Scope
from publisher.formula.template import TextTemplate
from publisher.formula.values import Row, int_if_whole
from publisher.game import model
from publisher.game.game import Game
from publisher.lengths import card_size
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget


def owned_items(game: Game, deck: model.Deck) -> Formula | None:
    """Returns the formula for the items of a deck that a character has, or None if characters have none of it."""
    return deck.own or (deck.for_each.items if deck.for_each and is_personal(game, deck) else None)


def is_personal(game: Game, deck: model.Deck) -> bool:
    """Tells whether a deck's items come from a character, so that it has no cards without one."""
    return deck.for_each is not None and not deck.for_each.items.names <= {*game.names(), *game.book_values}


class DeckComposer:
    """Composes the cards of a game's decks. Its methods take a deck by its name."""

    def __init__(self, game: Game) -> None:
        self.game, self.cache = game, DocumentCache(game)

    def title(self, name: str, options: tuple[str, ...]) -> str:
        title = plain(self._blank_evaluator(options).text(self.game.decks[name].title))
        return title or self.game.conventions.capital(name.replace("_", " "))

    def whole_deck(self, name: str, options: tuple[str, ...]) -> Iterator[Cutout]:
        """Yields every card of a deck. They use the book's values, and leave room to write a character's."""
        deck = self.game.decks[name]
        assert deck.for_each
        for evaluator in self._blank_evaluator(options).for_each(deck.for_each):
            yield from self._cards(
                name, evaluator, evaluator.scope[deck.for_each.name], self._copy_count(deck.copies, evaluator)
            )

    def rolled_cards(self, name: str, batch: Party) -> Iterator[Cutout]:
        """Yields a card for each result of a generator, marked with the seed and the number that roll it again."""
        for result in batch.characters:
            evaluator, number = Evaluator(self.cache, result.scope()), self._number_label(result)
            origin = (f"{self.game.word('seed')} {batch.seed} · {number}", number)
            yield from self._cards(
                name, evaluator, result.name, self._copy_count(self.game.decks[name].copies, evaluator), origin
            )

    def character_cards(self, character: Character, names: Iterable[str]) -> Iterator[Cutout]:
        """Yields one card for each item that a character has in these decks, whatever its number of copies."""
        number = self._number_label(character)
        owner = (f"{character.name} · {number}", character.name, number) if character.name else (number,)
        for name in names:
            deck = self.game.decks[name]
            if deck.for_each and (formula := owned_items(self.game, deck)):
                scope = Scope(self.game.book_values | character.names, WorkBudget())
                try:
                    items = loop_items(scope, formula.evaluate(scope))
                except Fault as fault:
                    raise fault.at(formula.place) from None
                for item in items:
                    evaluator = Evaluator(self.cache, scope.inner(deck.for_each.name, item), character=character)
                    yield from self._cards(name, evaluator, item, 1, owner)

    def _copy_count(self, copies: Formula | None, evaluator: Evaluator) -> int:
        """Returns how many copies of a card to print. No formula, `nothing` and an empty cell all mean one."""
        if copies is None:
            return 1
        count = int_if_whole(copies.evaluate(evaluator.scope))
        if count is None or self._is_an_empty_cell(copies, evaluator):
            return 1
        if not isinstance(count, int) or not 0 <= count <= limits.COPIES:
            raise copies.refuse(f"This must give a whole number from 0 to {limits.COPIES:,}.", "Say how many to print.")
        return count

    def _is_an_empty_cell(self, formula: Formula, evaluator: Evaluator) -> bool:
        """Tells whether a formula such as `card.copies` reads an empty cell in a column of numbers, which gives 0."""
        match formula.expressions:
            case [ParsedExpression(path=(name, column))] if isinstance(row := evaluator.scope.get(name), Row):
                return not row[column] and row["id"] in self.game.table_of(row).left_empty.get(column, ())
        return False

    def _number_label(self, character: Character) -> str:
        return f"{self.game.word('number')} {character.number}"

    def _blank_evaluator(self, options: tuple[str, ...]) -> Evaluator:
        names = self.game.names(options) | self.game.book_values
        return BlankEvaluator(self.cache, Scope(names, WorkBudget(limits.BOOK_WORK), is_blank=True))

    def _cards(
        self, name: str, evaluator: Evaluator, item: object, copies: int, owner: tuple[str, ...] = ()
    ) -> list[Cutout]:
        """Returns the copies of one item's card. `owner` lists ways to say whose it is, the longest first."""
        deck = self.game.decks[name]
        if not (copies and evaluator.holds(deck.when)):
            return []
        try:
            front = self._face(deck.front, evaluator, bool(owner))
            back = self._face(deck.back, evaluator, bool(owner)) if deck.back else None
            label = quote(plain(front.name) or plain(format_value(evaluator.scope, item)))
        except Fault as fault:
            raise fault.at(deck.place) from None
        label += f" of the deck {quote(name)}" + (f" ({owner[0]})" if owner else "")
        place = getattr(item, "place", None) or deck.front.place
        return [Cutout(place, label, *_card_size(deck.size, evaluator, label), front, back, owner)] * copies

    def _face(self, face: model.CardSide, evaluator: Evaluator, is_owned: bool) -> CardFace:
        name, figure = evaluator.text(face.name), evaluator.first_figure(face.picture, face.description or face.name)
        return CardFace(
            place=face.place,
            over=evaluator.text(face.over),
            name=name,
            under=evaluator.text(face.under),
            picture=figure.picture if figure else None,
            description=plain(evaluator.text(face.description) or name) or self.game.word("picture"),
            panels=compose_panels(
                face.panels, evaluator, SheetContext(str(evaluator.scope["number"]) if is_owned else "", is_a_card=True)
            ),
            foot=evaluator.text(face.foot),
            is_framed=face.frame,
        )


def _card_size(size: TextTemplate | None, evaluator: Evaluator, label: str) -> tuple[float, float]:
    """Returns a card's width and height in points. `label` names the card in an error."""
    if size is None:
        return card_size("poker")
    try:
        return card_size(plain(evaluator.styled_string(size)) if size.expressions else size.text)
    except Fault as fault:
        raise Fault(f"For {label}: {fault.message}", fault.cure).at(size.place) from None
