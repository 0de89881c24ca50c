"""Tiny games, each made to show one thing, and their printing through the command line."""

from typing import NamedTuple

from tests.support import run, write_files

# In a grey picture this is a third of the way from black to white, so what loses the accent shows there too.
ACCENT = "#b42d2d"
CHARACTER = """steps: [{choose: name, be: "'Odile Marsh'"}]"""


class Job(NamedTuple):
    """A game's files, and the command that prints it."""

    files: dict
    command: tuple

    def pdf(self, folder):
        return run(*self.command, "--game", write_files(folder, self.files), "--quiet", "-o", "-").stdout_bytes


def game_file(theme="plain", accent=ACCENT, theme_keys="", game_keys=""):
    return f'id: ferry\ntitle: Salt Ferry\ntheme: {{extends: {theme}, accent: "{accent}", {theme_keys}}}\n{game_keys}'


def book(chapter, *arguments, paper="a5", files=None, **game):
    if paper == "a5" and "columns" not in (keys := game.get("theme_keys", "")):
        game["theme_keys"] = f"columns: 1, {keys}"
    files = {"game.yaml": game_file(**game), "book/1-crossing.yaml": chapter, **(files or {})}
    return Job(files, ("book", "--paper", paper, *arguments))


def prose(text, **game):
    """A book of one paragraph."""
    return book(f"title: Crossing\ntext: |\n  {text}\n", **game)


def sheet(panels, *arguments, paper="a5", files=None, **game):
    files = {"game.yaml": game_file(**game), "character.yaml": CHARACTER, "sheet.yaml": panels, **(files or {})}
    return Job(files, ("pregens", "--count", 1, "--seed", "tide", "--paper", paper, *arguments))


def blank_sheet(panels, **game):
    return sheet(panels, **game)._replace(command=("sheet", "--paper", "a5"))
