"""Party files of earlier releases. People keep these: if a test fails, mend the program or the game, never the file."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from tests.engine import ddd_rules, minidnd_rules
from tests.engine.ddd_rules import ids
from tests.support import characters, run

FROZEN = Path(__file__).parent / "format-1"


@pytest.mark.parametrize(("game", "rules"), [("ddd", ddd_rules), ("minidnd", minidnd_rules)])
def test_a_shipped_games_party_opens_with_every_choice(game, rules):
    file = FROZEN / f"{game}-format-1.yaml"
    saved = yaml.safe_load(file.read_bytes())
    result = run("sheet", file, "--format", "json")
    data = json.loads(result.stdout)
    assert (data["game"], data["options"]) == (game, saved["options"])
    assert "Warning" not in result.stderr and "Rolled" not in result.stderr
    for who, choices in zip(data["characters"], saved["characters"], strict=True):
        rules.check_legal(who, saved["options"])
        for key in (who.keys() & choices.keys()) - {"source"}:
            entries = key in ("gear", "spells", "scars", "afflictions")
            assert (ids(who[key]) if entries else who[key]) == choices[key]


@pytest.mark.parametrize("game", ["ddd", "minidnd"])
def test_a_party_of_format_2_gives_what_it_gave(game):
    file = FROZEN.with_name("format-2") / "parties" / f"{game}.yaml"
    assert characters(file, command="sheet") == json.loads(file.with_suffix(".json").read_bytes())


def test_a_party_of_a_later_format_is_refused():
    Path("party.yaml").write_text("format: 3\ngame: ddd\ncharacters: [{name: Ilse}]", encoding="utf-8")
    assert "Install a newer release." in run("sheet", "party.yaml", status=1).output


def test_an_authors_game_and_its_party_give_what_they_gave():
    exported = json.loads((FROZEN / "party.json").read_bytes())["characters"]
    assert characters(FROZEN / "party.yaml", command="sheet") == exported


@pytest.mark.parametrize("name", ["ddd-format-1.yaml", "minidnd-format-1.yaml", "party.yaml"])
def test_saving_again_only_adds_lines(name):
    shutil.copytree(FROZEN, "old")
    file = Path("old", name)
    lines, before = file.read_text(encoding="utf-8").splitlines(), characters(file, command="sheet")
    run("sheet", file, "--save", file)
    now = iter(file.read_text(encoding="utf-8").splitlines())
    assert all(line in now for line in lines if line != "format: 1")
    assert characters(file, command="sheet") == before
