"""The commands in awkward surroundings: pipes, full disks, narrow consoles and odd folder names."""

import os
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

import publisher
from tests.engine.small_games import small_game
from tests.game.tiny import tiny
from tests.support import ROOT, characters, run, write_files


def in_a_shell(line, **environment):
    line = line.replace("publish ", f"{sys.executable} -m publisher ")
    result = subprocess.run(
        line, shell=True, capture_output=True, env=os.environ | {"PYTHONPATH": str(ROOT)} | environment
    )
    assert b"Traceback" not in result.stderr and b"Exception ignored" not in result.stderr
    return result


def test_standard_output_by_another_name_carries_only_the_file():
    expected = run("sheet", "--game", tiny(), "-o", "-").stdout_bytes
    assert in_a_shell("publish sheet --game tiny -o /dev/stdout").stdout == expected
    in_a_shell("publish sheet --game tiny -o /dev/stdout > a.pdf")
    assert Path("a.pdf").read_bytes() == expected


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("publish games --game tiny > /dev/full", b"No space"),
        ("publish sheet --game tiny -o - > /dev/full", b"No space"),
        ("publish --help > /dev/full", b"No space"),
        ("publish sheet --game tiny -o - >&-", b"closed"),
        ("mkdir gone && cd gone && rmdir ../gone && publish book", b"no longer exists"),
    ],
)
def test_trouble_with_the_surroundings_is_a_message(line, words):
    tiny()
    result = in_a_shell(line)
    assert (result.returncode, words in result.stderr) == (1, True)


def test_a_console_without_a_letter_shows_the_nearest():
    packet = 'roster: {columns: [{id: luck, head: Luck, text: "{{ 0 - 3 }}"}]}'
    tiny(more={"packet.yaml": packet})
    said = in_a_shell("publish pregens --game tiny --count 1 --set name=Trần", PYTHONIOENCODING="cp1252").stdout
    assert re.search(rb"Tran +-3", said)


def test_stars_and_question_marks_are_not_expanded_on_windows(monkeypatch):
    from publisher import cli

    seen = {}
    monkeypatch.setattr(cli, "publish", lambda **settings: seen.update(settings))
    monkeypatch.setattr(cli, "gc", type("Untouched", (), {"disable": int, "freeze": int}))
    cli.main()
    assert seen["windows_expand_args"] is False


def test_pyyaml_without_its_c_parser_gives_the_same():
    start = "import yaml; del yaml.CBaseLoader, yaml.CSafeDumper; from publisher.cli import main; main()"
    saved = characters("--game", tiny(), "--save", "party.yaml", "--level", 1)
    result = in_a_shell(f"{sys.executable} -c '{start}' sheet party.yaml --level 2 --save party.yaml -o a.json")
    assert result.returncode == 0
    assert characters("party.yaml", command="sheet") == [one | {"level": 2} for one in saved]


def test_a_folder_named_in_decomposed_unicode():
    folder = tiny(folder=unicodedata.normalize("NFD", "Café"))
    saved = characters("--game", folder, "--save", "party.yaml")
    assert characters("party.yaml", command="sheet") == saved
    write_files("hack", {"game.yaml": "extends: ../Café"})
    assert (publisher.load_game(folder).id, publisher.load_game("hack").title) == ("café", "Tiny")


@pytest.mark.parametrize(
    "command",
    [
        "odds --count 9",
        "odds --count 9 --format json",
        "odds thing --count 9",
        "pregens --format json",
        "pregens --save - -o out.pdf",
        "pregens",
        "roll boons",
        "roll boons --format json",
        "roll thing",
        "roll thing --format json",
        "roll 3d6 --format json",
    ],
)
def test_no_text_has_hidden_characters(command):
    steps = "{pick: boon, from: tables.boons}\n{let: span, be: \"plural(2, 'turn')\"}"
    own_steps = steps.replace("\n", ", ")
    thing = f"thing: {{steps: [{own_steps}], block: {{text: '{{{{ boon }}}} for {{{{ span }}}}'}}}}"
    game = small_game(steps, 'boons: ["**Dragon\xadfire**, 10&nbsp;ft"]', generators=thing)
    text = run(*command.split(), "--game", game).stdout
    text = text.replace("\xa0", " ") if "--save" in command else text  # a saved row is spelt as its table has it
    assert text.endswith("\n")
    assert all(line.isprintable() and line == line.rstrip() for line in text.split("\n")), ascii(text)
