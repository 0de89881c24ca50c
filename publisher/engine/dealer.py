"""Remembers what a batch of characters has used up, for `deal: evenly` and for `distinct`."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple


class Card(NamedTuple):
    """One of the possible results of a pick that is dealt evenly."""

    deck: Hashable
    number: int
    deck_size: int


class Dealer:
    """A deck of cards for each pick that is dealt evenly, and the values that `distinct` rules have seen."""

    def __init__(self) -> None:
        self._cards_left: dict[Hashable, list[int]] = {}
        self.used_values: dict[int, set[str]] = defaultdict(set)  # by the position of a `distinct` step

    def offer(self, deck: Hashable, size: int, fraction: float, in_hand: Iterable[Card] = ()) -> Card:
        """Returns a card that has not been dealt in this round, nor offered to this character if that can be helped.

        It stays in the deck until `remove` is called, since a rule may still have the pick made again.
        """
        numbers = self._cards_left.get(deck)
        if not numbers:
            numbers = self._cards_left[deck] = list(range(size))
        position = fraction * len(numbers)
        number, free = numbers[int(position)], numbers
        for card in in_hand:
            if card.deck == deck:
                free = [other for other in free if other != card.number] or list(range(size))
        return Card(deck, number if free is numbers or number in free else free[int(position % 1 * len(free))], size)

    def remove(self, card: Card) -> None:
        """Takes a card out of its deck, starting a new round if the last one has ended."""
        deck, number, size = card
        numbers = self._cards_left[deck] = self._cards_left[deck] or list(range(size))
        numbers.remove(number)
