"""Finding every mistake in a game."""

from collections.abc import Iterable

from publisher.api import arguments
from publisher.api.games import GameName, folder_of
from publisher.documents.checking import Report, check_game
from publisher.errors import UserError
from publisher.pdf.paper import PAPERS

__all__ = ["Report", "check"]


def check(game: GameName = None, *, options: Iterable[str] = (), paper: str = "a4", strict: bool = False) -> Report:
    """Reads a game, prints its book and test-rolls each level and option. With `strict`, a warning fails it too."""
    report = check_game(folder_of(game), arguments.word("paper", paper, PAPERS), arguments.texts("options", options))
    if strict and report.warnings:
        raise UserError(warnings=report.warnings)
    return report
