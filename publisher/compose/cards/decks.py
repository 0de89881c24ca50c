"""What is on each card of a deck: for nobody in particular, or for one character."""

import re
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
    """What a character has of a deck, if they can have any of it."""
    return deck.own or (deck.for_each.items if deck.for_each and is_personal(game, deck) else None)


def is_personal(game: Game, deck: model.Deck) -> bool:
    """Then it has no cards without a character."""
    return deck.for_each is not None and not deck.for_each.items.names <= {*game.names(), *game.book_values}


class DeckComposer:
    def __init__(self, game: Game) -> None:
        self.game, self.cache = game, DocumentCache(game)

    def title(self, name: str, options: tuple[str, ...]) -> str:
        title = plain(self._for_nobody(options).text(self.game.decks[name].title))
        return title or self.game.conventions.capital(name.replace("_", " "))

    def whole_deck(self, name: str, options: tuple[str, ...]) -> Iterator[Cutout]:
        """It speaks as the book does, and leaves room to write what depends on a character."""
        deck = self.game.decks[name]
        assert deck.for_each
        for fill in self._for_nobody(options).for_each(deck.for_each):
            yield from self._cards(name, fill, fill.scope[deck.for_each.name], self._count(deck.copies, fill))

    def rolled_cards(self, name: str, batch: Party) -> Iterator[Cutout]:
        """Each says what it takes to roll it again."""
        for thing in batch.characters:
            fill, number = Evaluator(self.cache, thing.scope()), self._number(thing)
            origin = (f"{self.game.word('seed')} {batch.seed} · {number}", number)
            yield from self._cards(name, fill, thing.name, self._count(self.game.decks[name].copies, fill), origin)

    def character_cards(self, character: Character, names: Iterable[str]) -> Iterator[Cutout]:
        """One for each thing that they have, however many copies the whole deck has."""
        number = self._number(character)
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
                    fill = Evaluator(self.cache, scope.inner(deck.for_each.name, item), character=character)
                    yield from self._cards(name, fill, item, 1, owner)

    def _count(self, copies: Formula | None, fill: Evaluator) -> int:
        """Nothing means one, and so does an empty cell."""
        if copies is None:
            return 1
        count = int_if_whole(copies.evaluate(fill.scope))
        if count is None or self._is_an_empty_cell(copies, fill):
            return 1
        if not isinstance(count, int) or not 0 <= count <= limits.COPIES:
            raise copies.refuse(f"This must give a whole number from 0 to {limits.COPIES:,}.", "Say how many to print.")
        return count

    def _is_an_empty_cell(self, formula: Formula, fill: Evaluator) -> bool:
        """In a column of numbers, where a formula sees it as 0."""
        found = re.fullmatch(r"(\w+)\.(\w+)", formula.text.strip())
        if not (found and isinstance(row := fill.scope.get(found[1]), Row)):
            return False
        return not row[found[2]] and row["id"] in self.game.table_of(row).left_empty.get(found[2], ())

    def _number(self, character: Character) -> str:
        return f"{self.game.word('number')} {character.number}"

    def _for_nobody(self, options: tuple[str, ...]) -> Evaluator:
        names = self.game.names(options) | self.game.book_values
        return BlankEvaluator(self.cache, Scope(names, WorkBudget(limits.BOOK_WORK), is_blank=True))

    def _cards(
        self, name: str, fill: Evaluator, item: object, copies: int, owner: tuple[str, ...] = ()
    ) -> list[Cutout]:
        deck = self.game.decks[name]
        if not (copies and fill.holds(deck.when)):
            return []
        try:
            front = self._face(deck.front, fill, bool(owner))
            back = self._face(deck.back, fill, bool(owner)) if deck.back else None
            called = quote(plain(front.name) or plain(format_value(fill.scope, item)))
        except Fault as fault:
            raise fault.at(deck.place) from None
        called += f" of the deck {quote(name)}" + (f" ({owner[0]})" if owner else "")
        place = getattr(item, "place", None) or deck.front.place
        return [Cutout(place, called, *_size(deck.size, fill, called), front, back, owner)] * copies

    def _face(self, face: model.CardSide, fill: Evaluator, is_owned: bool) -> CardFace:
        name, figure = fill.text(face.name), fill.first_figure(face.picture, face.description or face.name)
        return CardFace(
            place=face.place,
            over=fill.text(face.over),
            name=name,
            under=fill.text(face.under),
            picture=figure.picture if figure else None,
            description=plain(fill.text(face.description) or name) or self.game.word("picture"),
            panels=compose_panels(
                face.panels, fill, SheetContext(str(fill.scope["number"]) if is_owned else "", is_a_card=True)
            ),
            foot=fill.text(face.foot),
            is_framed=face.frame,
        )


def _size(size: TextTemplate | None, fill: Evaluator, called: str) -> tuple[float, float]:
    if size is None:
        return card_size("poker")
    try:
        return card_size(plain(fill.styled_string(size)) if size.expressions else size.text)
    except Fault as fault:
        raise Fault(f"For {called}: {fault.message}", fault.cure).at(size.place) from None
