"""A game with a random slip in it is accepted or refused, and never gives a traceback."""

import os
import random
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from publisher.cli import publish
from tests.game.random_slips import mutated
from tests.support import ROOT

GAMES = sorted(folder.name for folder in (ROOT / "content").iterdir())
SLIPS = int(os.environ.get("PUBLISH_TEST_SLIPS", "4"))  # each in a file of its own


@pytest.mark.more_in_ci
@pytest.mark.parametrize("game", GAMES)
def test_a_slip_gives_a_result_or_a_clear_error(game):
    folder = shutil.copytree(ROOT / "content" / game, Path("copy"))
    files = [file for file in sorted(folder.rglob("*.yaml")) if file.stem not in ("names", "flavour")]
    chance, statuses = random.Random(game), set()
    for file in chance.sample(files, min(len(files), SLIPS)):
        clean = file.read_text(encoding="utf-8")
        file.write_text(mutated(clean, chance), encoding="utf-8")
        command = ["book"] if file.parent.name == "book" else ["pregens", "--count=2", "--seed=1"]
        result = CliRunner().invoke(publish, [*command, "--game", str(folder)], catch_exceptions=False)
        assert result.exit_code == 0 or re.match(r".+\.yaml:\d+: .+\n    \S", result.stderr), result.stderr
        statuses.add(result.exit_code)
        file.write_text(clean, encoding="utf-8")
    assert statuses == {0, 1}
