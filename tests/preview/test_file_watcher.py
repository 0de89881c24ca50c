import shutil
import time
from contextlib import contextmanager

import pytest
from watchfiles import Change

from publisher.preview.file_watcher import FileWatcher, is_game_change
from publisher.preview.source import PreviewSource
from publisher.preview.state import PreviewState
from tests.support import write_files


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((name, True) for name in ["game.yaml", "book/1.YML", "art/map.png", "map.pdf", "own.ttf", "tables"]),
        *((name, False) for name in ["build/party.yaml", ".git/index", "build/book.pdf", "preview.log", "4913"]),
        *((name, False) for name in [".game.yaml.swp", "game.yaml~", ".#game.yaml", "#game.yaml#", "~game.yaml"]),
    ],
)
def test_only_files_of_the_game_matter(tmp_path, name, expected):
    folder = tmp_path / "build" / ".games"
    assert is_game_change([folder], Change.deleted, str(folder / name)) == expected


@contextmanager
def watched(folder):
    state = PreviewState(PreviewSource(folder))
    watcher = FileWatcher(lambda: state.folders, state.reload)
    watcher.start()
    try:
        assert watcher.ready.wait(10)
        yield state
    finally:
        watcher.stop()
    assert not watcher.is_alive()


def eventually(test):
    deadline = time.monotonic() + 10
    while not test() and time.monotonic() < deadline:
        time.sleep(0.01)
    return test()


def test_a_parent_is_watched_even_if_it_was_broken_at_launch(game):
    base = game.parent / "base"
    manifest = (base / "game.yaml").read_text()
    write_files(base, {"game.yaml": "title: [unclosed"})
    with watched(game) as state:
        assert state.game is None
        write_files(base, {"game.yaml": manifest})
        assert eventually(lambda: state.game)
        write_files(base, {".saving": manifest.replace("base_ac: 10", "base_ac: 12")})
        (base / ".saving").replace(base / "game.yaml")
        assert eventually(lambda: state.game.values["base_ac"] == 12)


def test_the_watch_survives_the_folder_being_replaced(game):
    with watched(game) as state:
        shutil.rmtree(game)
        for title in ("Fen", "Bog"):
            write_files(game, {"game.yaml": f"title: {title}"})
            assert eventually(lambda title=title: state.game.title == title)
