"""The facts about a game that are needed to parse its formulas, such as its language and its own names."""

from typing import NamedTuple

from publisher.locale.conventions import ENGLISH, Conventions


class FormulaContext(NamedTuple):
    """What the parser of formulas and text templates must know about the game that they are in."""

    conventions: Conventions = ENGLISH
    names: frozenset[str] = frozenset()  # the game's own, which stay names even if they look like dice: `w6`, `k3`
    has_formulas: bool = True  # a bare manuscript has none, and its braces print

    def with_names(self, *names: str) -> "FormulaContext":
        """Returns a copy that also knows these names, such as those of a loop's variables."""
        return self._replace(names=self.names.union(names))


NO_GAME = FormulaContext()
