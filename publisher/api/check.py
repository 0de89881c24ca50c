"""The public function that finds every mistake in a game."""

from collections.abc import Iterable

from publisher.api import arguments
from publisher.api.arguments import FontPaths, GameName
from publisher.api.games import find_source
from publisher.build.check import Report, check_game
from publisher.errors import UserError
from publisher.game.game import Game

__all__ = ["Report", "check"]


def check(
    game: Game | GameName = None,
    *,
    options: Iterable[str] = (),
    paper: str | None = None,
    fonts: FontPaths = (),
    strict: bool = False,
) -> Report:
    """Reads a game, prints its book and test-rolls each level and option. With `strict`, a warning fails it too."""
    report = check_game(
        find_source(game),
        None if paper is None else arguments.paper(paper),
        arguments.texts("options", options),
        arguments.fonts(fonts),
    )
    if strict and report.warnings:
        raise UserError(warnings=report.warnings)
    return report
