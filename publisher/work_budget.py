"""How much work one job may still do."""

from collections.abc import Hashable

from publisher import limits
from publisher.errors import Fault


class WorkBudget:
    """Each job gets its own: making a character, filling in a sheet, loading a game, writing its book."""

    __slots__ = ("_paid", "left", "total")

    def __init__(self, total: int = limits.CHARACTER_WORK) -> None:
        self.total = self.left = total
        self._paid: set[Hashable] = set()

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise Fault(
                f"This takes more than {self.total:,} steps of work.", "Use shorter lists and texts, or fewer loops."
            )

    def spend_once(self, what: Hashable, units: int) -> None:
        """For a result that is remembered, so that a job costs the same whether or not another came before it."""
        if what not in self._paid:
            self._paid.add(what)
            self.spend(units)

    @property
    def is_spent(self) -> bool:
        return self.left < 0
