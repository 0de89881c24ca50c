import errno
import os
import re
from pathlib import Path

import pytest

from tests.content.tiny import tiny
from tests.support import run, write_files


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("book", "tiny-book"),
        ("book --booklet", "tiny-booklet"),
        ("sheet", "tiny-sheet"),
        ("pregens --seed 7", "tiny-pregens-7"),
        ("pregens --seed 7 --only 2", "tiny-pregens-7-no2"),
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


@pytest.mark.parametrize(
    ("call", "trouble", "words"),
    [
        ((Path, "replace"), PermissionError(errno.EACCES, "Permission denied"), "open in a viewer"),
        ((os, "fsync"), OSError(errno.ENOSPC, "No space left on device"), "Free some room"),
        ((os, "fsync"), KeyboardInterrupt(), "Interrupted"),
    ],
)
def test_a_failed_write_leaves_earlier_files(call, trouble, words, monkeypatch):
    def fail(*_):
        raise trouble

    game, out = tiny(), write_files("out", {"a.pdf": "earlier", "a.yaml": "earlier"})
    monkeypatch.setattr(*call, fail)
    result = run("pregens", "--game", game, "-o", "out/a.pdf", "--save", "out/a.yaml", "--force", status=1)
    assert words in result.stderr
    assert {file.name: file.read_text() for file in out.iterdir()} == {"a.pdf": "earlier", "a.yaml": "earlier"}


def test_bad_content_leaves_the_earlier_file():
    write_files(".", {"a.pdf": "earlier"})
    run("book", "--game", tiny(("{{ base }}", "{{ bse }}")), "-o", "a.pdf", status=1)
    assert Path("a.pdf").read_text() == "earlier"


def test_save_replaces_only_with_force():
    write_files(".", {"party.yaml": "earlier"})
    assert "--force" in run("pregens", "--game", tiny(), "--save", "party.yaml", status=1).stderr
    assert Path("party.yaml").read_text() == "earlier"
    run("pregens", "--game", "tiny", "--save", "party.yaml", "--force")
    assert "characters:" in Path("party.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("output", ["tiny", "tiny/game.yaml/a.pdf", "a" * 300])
def test_impossible_places(output):
    assert re.search("is a folder|Could not write", run("sheet", "--game", tiny(), "-o", output, status=1).stderr)
