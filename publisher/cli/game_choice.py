"""Decides which game or Markdown manuscript a command works on, from its arguments and the current folder."""

import os
from pathlib import Path

import publisher
from publisher.api.games import load_source, manuscript_source
from publisher.cli.options import ManuscriptFlags
from publisher.cli.terminal import Terminal, shell_argument
from publisher.engine.table_roller import find_table
from publisher.errors import quote
from publisher.game.folder import is_game, shipped_games
from publisher.game.game import Manuscript
from publisher.game.load import DEFAULT_GAME, locate
from publisher.game.manuscript.sources import markdown_near
from publisher.ids import slug


def choose_source(
    command: str, paths: tuple[str, ...], game: str | None, flags: ManuscriptFlags, terminal: Terminal
) -> Manuscript | str | None:
    """Returns the manuscript that a command's arguments name, or else the game's name, which is None by default."""
    if paths and game:
        raise publisher.UsageError("A path and --game cannot be combined.", "Drop one.")
    if len(paths) == 1 and (game := _as_game_name(paths[0])):
        paths = ()
    if game and isinstance(source := locate(game), Manuscript):
        paths = tuple(map(str, source.paths))
    if paths:
        return manuscript_source(paths, **flags)
    if flag := next((name for name, value in flags.items() if value), None):
        cure = f"Name a Markdown or Word file, or put `{flag}:` in game.yaml."
        raise publisher.UsageError(f"--{flag} is for a manuscript.", cure)
    if not game and (files := _users_markdown()):
        path = shell_argument(files[0]) if len(files) == 1 else "."
        message = f"This folder has a manuscript and no game.yaml, so the shipped game {quote(DEFAULT_GAME)} is used."
        terminal.note(publisher.Problem(None, message, f"To use your own files, name them: publish {command} {path}"))
    return game


def load_if_manuscript(source: Manuscript | str | None) -> publisher.Game | str | None:
    """Loads a manuscript, since the API's calls take a game's name but have no name for a manuscript."""
    return load_source(source, with_book=True) if isinstance(source, Manuscript) else source


def default_game_for_tables() -> publisher.Game:
    """Loads the current folder's game or Markdown, or else the default game."""
    files = _users_markdown()
    return publisher.load_manuscript(files) if files else publisher.load_game()


def default_game_for_roll(what: str, terminal: Terminal) -> publisher.Game | None:
    """Loads the current folder's Markdown, unless only the default game has the table. Without any, returns None."""
    if not (files := _markdown_in_current_folder()):
        return None
    manuscript = publisher.load_manuscript(files)
    if find_table(manuscript, what) is not None:
        return manuscript
    default = publisher.load_game()
    if find_table(default, what) is None and slug(what) not in default.generators and manuscript.tables.find_all():
        return manuscript  # so that the error lists the user's own tables
    terminal.note(publisher.Problem(None, f"The manuscript here has no such table, so {default.title} is used."))
    return default


def _as_game_name(typed: str) -> str | None:
    """Returns a PATH argument as a value for --game, if it names a game rather than Markdown."""
    path = Path(typed)
    if is_game(path) or path.name.lower() in ("game.yaml", "game.yml"):
        return os.path.join(os.curdir, path)  # noqa: PTH118 (a Path would drop the dot)
    return typed if typed.lower() in shipped_games() and not os.path.lexists(typed) else None


def _markdown_in_current_folder() -> list[Path]:
    return [] if is_game(Path.cwd()) else markdown_near(Path.cwd())


def _users_markdown() -> list[Path]:
    """Returns the current folder's Markdown files, except in a clone of this project, where they are our manual."""
    return [] if Path("publisher", "data-root").is_file() else _markdown_in_current_folder()
