from tests.engine.conftest import shipped_games_loaded_once  # noqa: F401
