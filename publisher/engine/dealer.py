"""What a party remembers between characters: the cards left in each deck, and the values already taken."""

from collections import defaultdict
from collections.abc import Hashable


class Dealer:
    def __init__(self) -> None:
        self._decks: dict[Hashable, list[int]] = {}
        self.taken: dict[int, set[str]] = defaultdict(set)  # by the position of a `distinct` step

    def offer(self, deck: Hashable, size: int, fraction: float) -> int:
        """A card not yet dealt in this round. It stays in the deck until the character is settled."""
        cards = self._decks.get(deck)
        if not cards:
            cards = self._decks[deck] = list(range(size))
        return cards[int(fraction * len(cards))]

    def settle(self, deck: Hashable, card: int) -> None:
        if card in (cards := self._decks[deck]):
            cards.remove(card)
