import json
import textwrap
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from publisher.game.yaml.schema import schemas
from tests.support import ROOT, run

SCHEMAS = schemas()
GAMES = ["content/ddd", "content/minidnd", "templates/starter", "templates/hack", "examples/deep-salvage"]
GAMES += ["examples/short-straws"]


class Loader(yaml.CSafeLoader):
    """Editors read YAML 1.2, in which `on` and `no` are words."""


Loader.add_constructor(
    "tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(node.value, node.value)
)


def schema_name(file):
    return {"tables": "tables", "book": "chapter"}.get(file.parent.name, file.stem.replace("taste", "character"))


def faults(name, text):
    return [error.message for error in Draft7Validator(SCHEMAS[name]).iter_errors(yaml.load(text, Loader))]


@pytest.mark.parametrize("name", SCHEMAS)
def test_each_schema_is_valid(name):
    Draft7Validator.check_schema(SCHEMAS[name])


@pytest.mark.parametrize("game", GAMES)
def test_the_schemas_accept_our_games(game):
    files = list((ROOT / game).rglob("*.yaml"))
    assert files
    for file in files:
        name, text = schema_name(file), file.read_text(encoding="utf-8")
        if name == "theme":
            name, text = "game", "theme:\n" + textwrap.indent(text, "  ")
        assert faults(name, text) == [], file


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("game", "title: Mine", "title"),
        ("game", "theme: {accent: '#123456'}", "accent"),
        ("character", "steps: [{roll: luck, dice: d6}]", "dice"),
        ("sheet", "panels: [{cards: [{label: Luck}]}]", "label"),
        ("packet", "tent: {under: Hello}", "under"),
        ("tables", "things: {rows: [One]}", "rows"),
        ("chapter", "sections: [{style: aside}]", "style"),
    ],
)
def test_a_misspelt_key_is_rejected(name, text, key):
    assert not faults(name, text)
    assert faults(name, text.replace(key, key[:-1]))


@pytest.mark.parametrize(
    "line",
    [
        "subtitle: {remove: yes}",
        "values: {stance: {remove: Yes}}",
        "theme: {justify: 'Yes', wide_chapters: 'OFF', corners: Round}",
        "theme: {margin: '12.5', columns: '2'}",
        "levels: {highest: '3'}",
        "book:",
    ],
)
def test_what_the_commands_accept_is_accepted(line):
    Path("game.yaml").write_text(text := f"extends: ddd\n{line}")
    assert not faults("game", text)
    if "stance" not in line:
        run("games", "--game", ".")


@pytest.mark.parametrize("extra", [(), ("--extends", "ddd")])
def test_each_new_file_points_to_its_schema(extra):
    run("new", "mine", *extra)
    files = list(Path("mine").rglob("*.yaml"))
    assert {schema_name(file) for file in files} == set(SCHEMAS) - {"press"}
    for file in files:
        prefix, target = file.read_text(encoding="utf-8").splitlines()[0].split("=")
        assert prefix == "# yaml-language-server: $schema"
        assert json.loads((file.parent / target).read_bytes()) == SCHEMAS[schema_name(file)]
