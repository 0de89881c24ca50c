import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from publisher.cli import publish
from tests.game.tiny import tiny
from tests.support import ROOT, characters, run


def in_a_process(*arguments, **environment):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment
    return subprocess.run([sys.executable, *arguments], capture_output=True, env=environment, check=False)


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("book --flip long", "--flip --booklet"),
        ("book --booklet --paper 297x210mm", "--booklet --paper"),
        ("pregens --packet --up 2", "--packet --up"),
        ("pregens --up 2 --paper a5", "--up --paper"),
        ("pregens --packet --format json", "--packet --format"),
        ("pregens --up 2 --format json", "--up --format"),
        ("pregens --fillable --format json", "--fillable --format"),
        ("pregens --event Con --format json", "--event --format"),
        ("pregens --save a.yaml -o ./a.yaml", "--save -o"),
        ("pregens --count 10001", "--count 10000"),
        ("pregens --level 3", "level 3"),
        ("sheet --packet", "--packet blank"),
        ("sheet --level 2", "--level blank"),
        ("sheet --format json", "--format blank"),
        ("sheet --up 2 --paper a5", "--up --paper"),
        ("sheet party.yaml --packet --up 2", "--packet --up"),
        ("sheet party.yaml --fillable --format json", "--fillable --format"),
    ],
)
def test_what_cannot_be_combined(command, named):
    said = run(*command.split(), "--game", tiny(), status=2).stderr
    assert all(word in said for word in named.split())
    assert list(Path().iterdir()) == [Path("tiny")]


def test_spellings():
    (one,) = characters("--game", "DDD", "--class", "skill expert", "--paper", "A4", "--count", 1)
    assert one["classes"][0]["id"] == "expert"
    (one,) = characters("--game", tiny() / "game.yaml", "--class", "Guard", "--option", "GRIM", "--count", 1)
    assert one["calling"]["id"] == "guard"


@pytest.mark.parametrize(
    ("option", "typed", "meant"),
    [
        ("--game", "dddd", "ddd"),
        ("--class", "gard", "guard"),
        ("--paper", "leter", "letter"),
        ("--option", "grm", "grim"),
    ],
)
def test_near_misses(option, typed, meant):
    assert f"Did you mean “{meant}”?" in run("pregens", "--game", tiny(), option, typed, status=2).stderr


def test_games_lists_the_shipped_ones_and_this_folder(monkeypatch):
    monkeypatch.chdir(tiny())
    listed = run("games").stdout
    assert re.findall(r"^(\w+):", listed, re.MULTILINE) == ["ddd", "minidnd", "tiny"]
    assert listed.endswith("tiny: Tiny\n  levels   1-2\n  classes  guard, thief\n  options  grim\n")


@pytest.mark.parametrize("command", ["", *publish.commands])
def test_help_has_examples(command):
    assert f"publish {command}" in run(*command.split(), "--help").stdout.partition("Examples:")[2]


@pytest.mark.parametrize("arguments", ["--help", "pregens --help"])
def test_help_imports_nothing_heavy(arguments):
    imports = in_a_process("-X", "importtime", "-m", "publisher", *arguments.split()).stderr.decode()
    assert "click" in imports
    assert not re.findall(r"\b(yaml|reportlab|jinja2|msgspec|markdown_it|PIL|flask|pypdfium2|pyphen)\b", imports)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_narrow_consoles(encoding):
    command = ("pregens", "--game", str(tiny()), "--seed", "a", "--set", "name=Ζωή", "--format", "json")
    narrow = in_a_process("-m", "publisher", *command, PYTHONIOENCODING=encoding)
    assert (narrow.returncode, narrow.stdout) == (0, run(*command).stdout_bytes)
    assert b"Seed: a" in narrow.stderr


@pytest.mark.parametrize("command", ["pregens --save party.yaml", "odds --count 20"])
def test_json_is_alone_on_standard_output(command):
    result = run(*command.split(), "--game", tiny(), "--format", "json")
    assert isinstance(json.loads(result.stdout), dict)
    assert not Path("build").exists()


def test_quiet():
    assert run("pregens", "--game", tiny(), "--quiet").output == ""
