from functools import cache
from pathlib import Path

import pytest

from publisher.api import games, parties
from publisher.game.folder import shipped_games

_read = games.load_game
_read_once = cache(_read)


def _load(game=None, **more):
    is_shipped = game in (None, *shipped_games(), *shipped_games().values()) and not Path("game.yaml").exists()
    return (_read_once if is_shipped else _read)(game, **more)


@pytest.fixture(autouse=True)
def shipped_games_loaded_once(monkeypatch):
    """Loading them again for each command would be half of these tests' time."""
    monkeypatch.setattr(games, "load_game", _load)
    monkeypatch.setattr(parties, "load_game", _load)
