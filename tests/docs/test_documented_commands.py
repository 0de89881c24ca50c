import re
import shlex

import click
import pytest

from publisher.cli import publish
from tests.support import ROOT, characters

CONTEXT = click.Context(publish)
COMMANDS = {name: publish.get_command(CONTEXT, name) for name in publish.list_commands(CONTEXT)}


def rows(page):
    lines = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8").splitlines()
    return [line[2:-2].split(" | ") for line in lines if line.startswith("| ")]


def test_the_commands_that_are_listed_are_those_that_there_are():
    assert {row[0].strip("`").split()[1] for row in rows("commands") if row[0].startswith("`publish ")} == set(COMMANDS)


def test_each_option_is_listed_for_just_the_commands_that_take_it():
    taken = {(flag, name) for name, one in COMMANDS.items() for parameter in one.params for flag in parameter.opts}
    taken = {(flag, name) for flag, name in taken if flag.startswith("-")}
    listed = set()
    for row in rows("commands"):
        for flag in re.findall(r"`(-[\w-]+)", row[0]):
            is_general = len(row) == 2
            names = [name for one, name in taken if one == flag] if is_general else re.findall(r"`(\w+)", row[1])
            assert names, flag
            listed |= {(flag, name) for name in names}
    assert listed == taken


def test_every_command_line_in_the_manual_is_understood():
    text = "".join(page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    lines = re.findall(r"(?m)^publish \w.*", text)
    assert len(lines) > 50
    for line in lines:
        _, name, *arguments = shlex.split(line, comments=True)
        COMMANDS[name].make_context(name, arguments, parent=CONTEXT)


@pytest.mark.parametrize(("game", "options"), [("ddd", ["--option", "complex-saves"]), ("minidnd", [])])
def test_the_exported_keys_are_those_that_are_listed(game, options):
    (one,) = characters("--game", game, "--count", 1, *options)
    listed = {key for row in rows("export") if row[0] in ("both", f"`{game}`") for key in re.findall(r"\w+", row[1])}
    assert set(one) == listed | {"number", "name", "level"}
