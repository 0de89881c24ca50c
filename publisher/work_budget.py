"""Counts the work that a game's formulas and files cause, so that a runaway one is refused and does not hang."""

from collections.abc import Hashable

from publisher import limits
from publisher.errors import Fault


class WorkBudget:
    """The units of work that one job may still do, such as making a character, loading a game or writing its book."""

    __slots__ = ("_paid", "left", "total")

    def __init__(self, total: int = limits.CHARACTER_WORK) -> None:
        self.total = self.left = total
        self._paid: set[Hashable] = set()

    def spend(self, units: int) -> None:
        """Takes units from the budget, and raises a `Fault` if that is more than was left."""
        self.left -= units
        if self.left < 0:
            raise Fault(
                f"This takes more than {self.total:,} steps of work.", "Use shorter lists and texts, or fewer loops."
            )

    def spend_once(self, key: Hashable, units: int) -> None:
        """Spends units the first time that a key is seen, so that a cached result costs every job the same."""
        if key not in self._paid:
            self._paid.add(key)
            self.spend(units)

    @property
    def is_spent(self) -> bool:
        return self.left < 0
