"""What a party remembers between characters: the cards left in each deck, and the values already taken."""

from collections import defaultdict
from collections.abc import Hashable, Iterable


class Dealer:
    def __init__(self) -> None:
        self._decks: dict[Hashable, list[int]] = {}
        self._sizes: dict[Hashable, int] = {}
        self.taken: dict[int, set[str]] = defaultdict(set)  # by the position of a `distinct` step

    def offer(self, deck: Hashable, size: int, fraction: float, in_hand: Iterable[int] = ()) -> int:
        """Gives a card not yet dealt in this round. It stays in the deck until the character is settled.

        `in_hand` are the cards of this deck that the same character has been offered already.
        """
        cards = self._decks.get(deck)
        if not cards:
            cards = self._decks[deck] = list(range(size))
            self._sizes[deck] = size
        position = fraction * len(cards)
        card, left = cards[int(position)], cards
        for held in in_hand:
            left = [other for other in left if other != held] or list(range(size))
        return card if left is cards or card in left else left[int(position % 1 * len(left))]

    def settle(self, deck: Hashable, card: int) -> None:
        """Takes a card out of the deck, starting a new round if the last one has ended."""
        cards = self._decks[deck] = self._decks[deck] or list(range(self._sizes[deck]))
        cards.remove(card)
