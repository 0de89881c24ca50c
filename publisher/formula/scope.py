"""The scope in which a formula is evaluated: the names that it can use, and the work that it may still do."""

from collections.abc import Iterable, Mapping

from publisher.errors import Fault, quote, suggest
from publisher.formula.values import Value
from publisher.locale.conventions import ENGLISH, Conventions
from publisher.work_budget import WorkBudget

CONVENTIONS_KEY = "(conventions)"  # the game's language is stored among its names, under one that no formula can spell


class Scope(dict[str, Value]):
    """The values that formulas can name. A name that it lacks is looked up in its parent.

    It holds a copy of its names, so nothing done in it reaches the game or the character that they came from.
    """

    __slots__ = ("is_blank", "parent", "spend", "work_budget")

    def __init__(
        self, names: Mapping[str, Value], work_budget: WorkBudget, parent: "Scope | None" = None, is_blank: bool = False
    ) -> None:
        self.update(names)
        self.work_budget, self.spend, self.parent = work_budget, work_budget.spend, parent
        self.is_blank = is_blank  # whether it is for a blank sheet, where an unknown name leaves a gap to write in

    def __missing__(self, name: str) -> Value:
        if self.parent is None:
            raise Fault(
                f"There is no {quote(name)} here.", suggest(name, (key for key in self if key != CONVENTIONS_KEY))
            )
        return self.parent[name]

    def inner(self, name: str, value: Value) -> "Scope":
        """Returns a child scope with one more name, as for one pass of a loop."""
        return Scope({name: value}, self.work_budget, self)

    @property
    def root(self) -> "Scope":
        """The outermost scope, which is the character's or the book's, without the names of any loops."""
        return self if self.parent is None else self.parent.root

    @property
    def conventions(self) -> Conventions:
        conventions: Conventions = self.root.get(CONVENTIONS_KEY, ENGLISH)
        return conventions

    def knows(self, names: Iterable[str]) -> bool:
        """Tells whether all of these names have values, here or in an outer scope."""
        unknown = [name for name in names if name not in self]
        return not unknown or (self.parent is not None and self.parent.knows(unknown))
