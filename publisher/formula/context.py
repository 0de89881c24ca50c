"""What must be known of a game in order to read its formulas and texts."""

from pathlib import Path
from typing import NamedTuple

from publisher.errors import Place
from publisher.locale.conventions import ENGLISH, Conventions


class FormulaContext(NamedTuple):
    """One of the game's own `names` stays a name, even if it looks like a die in its language: `w6`, `k3`."""

    conventions: Conventions = ENGLISH
    names: frozenset[str] = frozenset()
    has_formulas: bool = True  # a bare manuscript has none, and its braces print
    withdrawn: frozenset[tuple[Path, str]] = (
        frozenset()
    )  # extras that a hack has left out, by the folders that say them
    gone: frozenset[str] = frozenset()  # those of one line's folder, such as `coins` or `tables.gems`: they are nothing

    def at(self, place: Place | None) -> "FormulaContext":
        if not (self.withdrawn and place):
            return self
        return self._replace(gone=frozenset(name for folder, name in self.withdrawn if folder == place.folder))

    def with_names(self, *names: str) -> "FormulaContext":
        return self._replace(names=self.names.union(names))


NO_GAME = FormulaContext()
