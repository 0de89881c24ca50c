"""All that a formula can see: the names in force, and the work that it may still do."""

from collections.abc import Iterable, Mapping
from typing import Any

from publisher.errors import Fault, quote, suggest
from publisher.locale.conventions import ENGLISH, Conventions
from publisher.work_budget import WorkBudget

CONVENTIONS_KEY = "(conventions)"  # they travel among a game's names, under one that no formula can spell


class Scope(dict[str, Any]):
    """It holds a copy of its names, so nothing done in it reaches the game or the character that they came from."""

    __slots__ = ("is_blank", "parent", "spend", "work_budget")

    def __init__(
        self, names: Mapping[str, Any], work_budget: WorkBudget, parent: "Scope | None" = None, is_blank: bool = False
    ) -> None:
        self.update(names)
        self.work_budget, self.spend, self.parent = work_budget, work_budget.spend, parent
        self.is_blank = is_blank  # a sheet with nobody on it, where a name that is not known leaves a gap

    def __missing__(self, name: str) -> Any:
        if self.parent is None:
            raise Fault(
                f"There is no {quote(name)} here.", suggest(name, (key for key in self if key != CONVENTIONS_KEY))
            )
        return self.parent[name]

    def inner(self, name: str, value: Any) -> "Scope":
        """For one turn of a loop."""
        return Scope({name: value}, self.work_budget, self)

    @property
    def root(self) -> "Scope":
        """The character or the book, without the names of any loops."""
        return self if self.parent is None else self.parent.root

    @property
    def conventions(self) -> Conventions:
        conventions: Conventions = self.root.get(CONVENTIONS_KEY, ENGLISH)
        return conventions

    def knows(self, names: Iterable[str]) -> bool:
        unknown = [name for name in names if name not in self]
        return not unknown or (self.parent is not None and self.parent.knows(unknown))
