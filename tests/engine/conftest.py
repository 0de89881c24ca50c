from functools import cache

import pytest

from publisher.content import game

_load_once = cache(game.load_game)


@pytest.fixture(autouse=True)
def shipped_games_loaded_once(monkeypatch):
    """These tests use only the shipped games, and loading them again for each command would be half their time."""
    monkeypatch.setattr(game, "load_game", _load_once)
