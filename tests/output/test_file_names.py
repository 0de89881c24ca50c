"""What files are called by default, and what the suffix of a given name decides."""

import re
from pathlib import Path

import pytest

from tests.game.tiny import tiny
from tests.support import run, write_files


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("book", "tiny-book"),
        ("book --booklet", "tiny-booklet"),
        ("sheet", "tiny-sheet"),
        ("pregens --seed 7", "tiny-pregens-7"),
        ("pregens --seed 7 --only 2", "tiny-pregens-7-no2"),
        ("pregens --seed 7 --packet", "tiny-pregens-7-packet"),
        ("pregens --seed 7 --fillable --up 2", "tiny-pregens-7-fillable-2up"),
        ("sheet --fillable", "tiny-sheet-fillable"),
    ],
)
def test_default_names(command, name, monkeypatch):
    monkeypatch.chdir(tiny())
    assert str(Path("build", f"{name}.pdf")) in run(*command.split()).stdout
    assert Path("build", f"{name}.pdf").read_bytes().startswith(b"%PDF")


def test_each_seed_has_a_file_of_its_own():
    for seed in ("a/b", "a b", "../a", "a-b"):
        run("pregens", "--game", tiny(), "--count", 1, "--seed", seed)
    drawn = re.search(r"Seed: (\w+)", run("pregens", "--game", "tiny", "--count", 1).stdout)[1]
    assert len(list(Path("build").iterdir())) == 5
    assert Path(f"build/tiny-pregens-{drawn}.pdf").exists()


def test_a_party_called_book_does_not_replace_the_book():
    run("book", "--game", tiny())
    for name in ("book", "party", "packet"):
        write_files(".", {f"{name}.yaml": "game: tiny\ncharacters: [{name: Ada}]"})
        assert "replacing" not in run("sheet", f"{name}.yaml").stdout
    assert "replacing" not in run("sheet", "party.yaml", "--packet").stdout
    assert {"tiny-book.pdf", "tiny-party-book.pdf", "tiny-party.pdf"} < {file.name for file in Path("build").iterdir()}


@pytest.mark.parametrize("command", ["book -o x.png", "book -o x.png --force", "pregens --format json -o x.pdf"])
def test_a_name_that_says_another_kind_of_file_is_refused(command):
    assert "End it in" in run(*command.split(), "--game", tiny(), status=1).stderr
    assert list(Path().iterdir()) == [Path("tiny")]


def test_the_ending_decides_the_format():
    run("pregens", "--game", tiny(), "-o", "a.json")
    assert Path("a.json").read_text().startswith("{")
