"""Which game or manuscript a command is for, above all in a folder of Markdown."""

import os
from pathlib import Path

import publisher
from publisher.api.games import load_source, manuscript_of
from publisher.cli.terminal import Terminal
from publisher.dice.notation import dice_or_none
from publisher.engine.table_roller import find_table
from publisher.errors import quote
from publisher.game.folder import is_game, shipped_games
from publisher.game.game import Manuscript
from publisher.game.load import DEFAULT_GAME, locate
from publisher.game.manuscript.sources import markdown_near
from publisher.ids import slug


def _markdown_here() -> list[Path]:
    return [] if is_game(Path.cwd()) else markdown_near(Path.cwd())


def chosen(
    command: str, paths: tuple[str, ...], game: str | None, about: dict[str, str], terminal: Terminal
) -> publisher.Game | str | None:
    """A manuscript, loaded; or else what the game is called. `about` is what may be said of a manuscript."""
    source = named(command, paths, game, about, terminal)
    return load_source(source, with_book=True) if isinstance(source, Manuscript) else source


def named(
    command: str, paths: tuple[str, ...], game: str | None, about: dict[str, str], terminal: Terminal
) -> Manuscript | str | None:
    if paths and game:
        raise publisher.UsageError("A path and --game cannot be combined.", "Drop one.")
    if len(paths) == 1:
        path = Path(paths[0])
        if is_game(path) or path.name.lower() in ("game.yaml", "game.yml"):
            game, paths = os.path.join(os.curdir, path), ()  # noqa: PTH118 (a Path would drop the dot)
        elif paths[0].lower() in shipped_games() and not os.path.lexists(paths[0]):
            game, paths = paths[0], ()
    if game and isinstance(source := locate(game), Manuscript):
        paths = tuple(map(str, source.paths))
    if paths:
        return manuscript_of(paths, **about)
    if given := next((key for key, value in about.items() if value), None):
        raise publisher.UsageError(
            f"--{given} is for a manuscript.", f"Name a Markdown file, or put `{given}:` in game.yaml."
        )
    if not game:
        _say_if_passed_over(command, terminal)
    return game


def _say_if_passed_over(command: str, terminal: Terminal) -> None:
    # In a clone of this project, the Markdown is our own manual.
    if (found := _markdown_here()) and not Path("publisher", "data-root").is_file():
        path = terminal.argument(found[0]) if len(found) == 1 else "."
        message = f"This folder has Markdown and no game.yaml, so the shipped game {quote(DEFAULT_GAME)} is used."
        cure = f"To use your own files, name them: publish {command} {path}"
        terminal.note(publisher.Problem(None, message, cure))


def with_tables_here() -> publisher.Game:
    """Load the folder's own game or Markdown, or else the default game."""
    if (found := _markdown_here()) and not Path("publisher", "data-root").is_file():
        return publisher.load_manuscript(found)
    return publisher.load_game()


def rolled_here(what: str, terminal: Terminal) -> publisher.Game | None:
    """The folder's own Markdown, if that has such a table."""
    if dice_or_none(what, "d") or not (found := _markdown_here()):
        return None
    manuscript = publisher.load_manuscript(found)
    if find_table(manuscript, what) is not None:
        return manuscript
    default = publisher.load_game()
    if find_table(default, what) is None and slug(what) not in default.generators and manuscript.tables:
        return manuscript  # whose tables the refusal will list
    terminal.note(publisher.Problem(None, f"The Markdown here has no such table, so {default.title} is used."))
    return default
