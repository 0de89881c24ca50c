"""Same seed, same people."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from publisher.engine.rng import draws
from tests.engine.growth_checks import check_grown
from tests.support import ROOT, characters, run

MODES = [[], ["--raw"], ["--option=multiclass"], ["--option=multiclass", "--raw"], ["--game=minidnd"]]


def test_the_same_command_writes_the_same_bytes_in_any_process():
    command = [sys.executable, "-m", "publisher", "pregens", "--seed=7", "--level=1-10", "--option=multiclass", "-q"]
    written = []
    for hashing, zone in (("1", "UTC"), ("2", "Asia/Tokyo")):
        changed = {"PYTHONHASHSEED": hashing, "TZ": zone, "PYTHONPATH": str(ROOT)}
        Path(hashing).mkdir()
        subprocess.run(
            [*command, "-o", "out.pdf", "--save", "out.yaml"], check=True, cwd=hashing, env=os.environ | changed
        )
        written.append([Path(hashing, name).read_bytes() for name in ("out.pdf", "out.yaml")])
    assert written[0][0].startswith(b"%PDF")
    assert written[0] == written[1]


def test_draws_are_the_same_on_any_machine():
    fraction = draws("key")
    assert [int(fraction() * 1000) for _ in range(18)][::4] == [211, 443, 952, 190, 974]


def test_another_seed_gives_other_people():
    first, second = ({who["name"] for who in characters("--seed", seed)} for seed in ("7", "07"))
    assert len(first | second) == 12


def test_a_drawn_seed_is_shown_and_gives_the_same_people_again():
    result = run("pregens", "--format", "json")
    data = json.loads(result.stdout)
    assert data["seed"].isalnum() and len(data["seed"]) <= 8
    assert f"Seed: {data['seed']}" in result.stderr
    assert data == {"format": 1, "game": "ddd", "seed": data["seed"], "options": [], "characters": data["characters"]}
    assert [who["number"] for who in data["characters"]] == [1, 2, 3, 4, 5, 6]
    assert characters("--seed", data["seed"]) == data["characters"]


@pytest.mark.parametrize("mode", MODES[::2], ids=" ".join)
def test_a_character_is_the_same_whatever_the_count_and_alone(mode):
    arguments = ("--seed", "count", "--level", "1-3", *mode)
    many = characters(*arguments, "--count", 30)
    assert characters(*arguments, "--count", 5) == many[:5]
    assert characters(*arguments, "--only", 29) == [many[28]]


@pytest.mark.parametrize("mode", MODES, ids=" ".join)
def test_a_higher_level_is_the_same_person_grown(mode):
    levels = (1, 2, 3) if "--game=minidnd" in mode else (1, 4, 10)
    batches = [characters("--seed", "grow", "--count", 24, "--level", level, *mode) for level in levels]
    for young, older, oldest in zip(*batches, strict=True):
        assert (young["level"], older["level"], oldest["level"]) == levels
        check_grown(young, older)
        check_grown(older, oldest)


def test_options_that_change_no_choice_change_nobody():
    assert characters("--seed", 3, "--option", "bleeding-out", "--option", "switching-class") == characters("--seed", 3)
