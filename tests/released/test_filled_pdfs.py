"""Filled PDFs of the release of format 2 merge as they did then.

Each was printed by that release, typed in, and cut down to its text fields. Beside it is what the release made of it.
"""

import json
from pathlib import Path

import pytest

from tests.support import ROOT, run

FROZEN = Path(__file__).parent / "format-2" / "filled-pdfs"


@pytest.mark.parametrize("name", ["ddd", "ddd-half-page", "minidnd", "tallow-keep", "burrow-and-bramble"])
def test_all_that_was_typed_is_taken_over(name):
    game = ["--game", ROOT / "examples" / name] if (ROOT / "examples" / name).is_dir() else []
    expected = json.loads((FROZEN / f"{name}.json").read_text(encoding="utf-8"))
    for _ in range(2):
        result = run("sheet", FROZEN / f"{name}.pdf", *game, "--save", "party.yaml", "--format", "json")
        assert json.loads(result.stdout)["characters"] == [expected] and "not taken over" not in result.stderr
