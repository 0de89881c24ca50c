import shutil

import pytest

from publisher import shipped
from publisher.preview.background_check import Findings
from tests.support import write_files


@pytest.fixture
def game(tmp_path):
    """A hack of a game of the author's own, kept where a careless filter would ignore it."""
    shutil.copytree(shipped.GAMES / "minidnd", tmp_path / "build" / "base")
    files = {
        "game.yaml": "extends: ../base\ntitle: Salt Marsh\nbook: {pages: 4}\n",
        "book/9-tides.yaml": "id: tides\ntitle: Tides\nsections:\n  - id: ebb\n    text: The water leaves at dusk.\n",
    }
    return write_files(tmp_path / "build" / "salt #marsh", files)


@pytest.fixture
def unchecked(monkeypatch):
    """Saves the second or so that each run of `check` takes."""
    monkeypatch.setattr("publisher.preview.background_check.BackgroundCheck._run", lambda *_: Findings())
