"""The public function that counts what a game's rules produce over a sample of characters."""

from collections.abc import Iterable
from typing import Any

from publisher.api import arguments
from publisher.api.arguments import Levels
from publisher.api.rolls import Rolls
from publisher.engine.odds import survey, tally
from publisher.engine.party import Party
from publisher.engine.roll_party import BatchRequest, Progress
from publisher.errors import Problem
from publisher.game.game import Game


def odds(party: Party | Rolls) -> dict[str, Any]:
    """Returns the data of `publish odds --format json` for a party, or for what a generator rolled.

    For each class it has each number's spread, each row's share of the characters, and each rule's share of rerolls.
    """
    return tally(arguments.instance("party", party.batch if isinstance(party, Rolls) else party, Party))


def sample_odds(
    game: Game, count: int, *, seed: str, level: Levels, options: Iterable[str], raw: bool, progress: Progress | None
) -> tuple[dict[str, Any], list[Problem]]:
    """Returns the same data as `odds(roll(…))` and the warnings, but sooner, since it keeps no characters."""
    request = BatchRequest(
        seed=arguments.seed(seed),
        count=count,
        levels=arguments.levels(level, arguments.playable_game(game)),
        options=arguments.texts("options", options),
        raw=raw,
    )
    return survey(game, request, progress)
