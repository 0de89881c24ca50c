"""A game in a few lines, and its party file."""

from pathlib import Path

import yaml

import publisher
from publisher.engine.json_export import to_data
from tests.support import run, write_files

NAMES = "names: [Ada, Bo, Cy, Di, Ed, Flo, Gus, Hal, Ida, Jo, Kit, Lu]\n"


def small_game(steps="", tables="", **files):
    """`steps` has one on each line."""
    lines = ["{pick: name, from: tables.names, deal: evenly}", *filter(None, map(str.strip, steps.splitlines()))]
    game_files = {
        "game.yaml": "title: Small\nlevels: {lowest: 1, highest: 4}",
        "character.yaml": "steps:\n" + "".join(f"  - {line}\n" for line in lines),
        "tables/all.yaml": NAMES + tables,
    }
    return write_files("small", game_files | {f"{name}.yaml": text for name, text in files.items()}).absolute()


def rolled(folder, count=6, seed="s", **more):
    return to_data(publisher.roll(publisher.load_game(folder), count, seed=seed, **more))["characters"]


def saved(folder, count=6, seed="s", **more):
    party = publisher.roll(publisher.load_game(folder), count, seed=seed, **more)
    Path("party.yaml").write_bytes(data := publisher.party_file(party).data)
    return yaml.safe_load(data)


def opened(file=None, **more):
    if file:
        Path("party.yaml").write_text(yaml.safe_dump(file, sort_keys=False))
    return to_data(publisher.open_party("party.yaml", **more))["characters"]


def refusal(folder):
    return run("pregens", "--game", folder, "--format", "json", status=1).stderr


def write_party(folder, *entries, head=""):
    """Writes party.yaml with one character on each line, from line 3 if there is no `head`."""
    lines = "".join(f"- {{{entry}}}\n" for entry in entries)
    Path("party.yaml").write_text(f"game: {folder}\n{head}characters:\n{lines}", encoding="utf-8")


def sheet(*arguments, status=0):
    """Prints party.yaml as JSON, and returns what the terminal said, on one line."""
    return " ".join(run("sheet", "party.yaml", "--format", "json", *arguments, status=status).stderr.split())


def resave(*arguments):
    """Saves party.yaml over itself, and returns what the terminal said."""
    return sheet("--save", "party.yaml", *arguments)


def entries():
    return yaml.load(Path("party.yaml").read_bytes(), yaml.CSafeLoader)["characters"]


def ids(rows):
    return [row["id"] for row in rows]
