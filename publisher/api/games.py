"""The public functions that find, load and start games."""

import os
from collections.abc import Iterable
from pathlib import Path

from publisher.api import arguments
from publisher.api.arguments import GameName, PathName
from publisher.errors import Fault, Problems, UsageError, quote
from publisher.game.checks.unused import find_unused
from publisher.game.folder import shipped_games
from publisher.game.game import Game, Manuscript, game_error
from publisher.game.load import locate, read_game
from publisher.game.manuscript.book_files import Parse, parse_markdown
from publisher.game.manuscript.sources import find_manuscript
from publisher.game.themes import shipped_themes
from publisher.locale.conventions import conventions_for
from publisher.media.file_types import YAML_SUFFIXES


def load_game(game: GameName = None, *, with_book: bool = False) -> Game:
    """Loads a shipped game by its id, a folder or a Markdown file. The default is the current folder's game, or ddd.

    The book is read when it is first needed, or `with_book` at once, so that its mistakes are told with the others.
    """
    return load_source(find_source(game), with_book=with_book)


def load_manuscript(
    paths: PathName | Iterable[PathName], *, title: str = "", author: str = "", language: str = "", theme: str = ""
) -> Game:
    """Loads Markdown files, or folders of them, as a game that is only a book. The keywords overrule the files."""
    source = manuscript_source(paths, title=title, author=author, language=language, theme=theme)
    return load_source(source, with_book=True)


def list_games() -> list[Game]:
    """Loads the shipped games, and the current folder's if it has one."""
    return [load_game(folder) for folder in dict.fromkeys([*shipped_games().values(), find_game_folder(None)])]


def new_game(folder: PathName, *, extends: Game | GameName = None) -> list[Path]:
    """Starts a game, or a hack of another, in a new or empty folder. Returns the files that it wrote."""
    from publisher.game.starter import starter_files
    from publisher.output.save import write_new_files

    files = starter_files(arguments.path("folder", folder), find_game_folder(extends) if extends else None)
    write_new_files(files)
    return list(files)


def as_game(game: Game | GameName) -> Game:
    """Returns a game that is loaded already, or loads one by its name."""
    return game if isinstance(game, Game) else load_game(game)


def find_source(game: Game | GameName) -> Path | Manuscript:
    """Returns what a game is read from: its folder, or a manuscript's files."""
    if isinstance(game, Game):
        return game.manuscript or game.folder
    if game is None:
        return locate(None)
    path = arguments.path("game", game)
    # A path object never means a shipped game's id, and a leading dot says so.
    return locate(game if isinstance(game, str) else os.path.join(os.curdir, path))  # noqa: PTH118 (it keeps the dot)


def find_game_folder(game: Game | GameName) -> Path:
    """Returns a game's folder, and refuses a manuscript."""
    if isinstance(source := find_source(game), Manuscript):
        cure = "Name a shipped game, or a folder that has one."
        raise UsageError(f"{quote(game)} is Markdown with no game.yaml.", cure)
    return source


def manuscript_source(
    paths: PathName | Iterable[PathName], *, title: str = "", author: str = "", language: str = "", theme: str = ""
) -> Manuscript:
    """Checks the arguments of `load_manuscript` and finds the files, without reading them."""
    if not (path_names := arguments.as_list(paths)):
        raise UsageError("`paths=…` must name a file or a folder.")
    if language := arguments.text("language", language):
        try:
            conventions_for(language)
        except Fault as fault:
            raise fault.at(None) from None
    if theme and not str(theme).lower().endswith(YAML_SUFFIXES):
        theme = arguments.one_of("theme", theme, shipped_themes())
    return Manuscript(
        find_manuscript([arguments.path("paths", name) for name in path_names]),
        arguments.text("title", title),
        arguments.text("author", author),
        language,
        theme,
    )


def load_source(source: Path | Manuscript, *, with_book: bool, parse: Parse = parse_markdown) -> Game:
    """Reads a game and returns it with its warnings, or raises all its problems. The preview caches in `parse`."""
    problems = Problems()
    game = read_game(source, problems, parse)
    if game and with_book and (problems or game.book_text.problems):
        from publisher.build.check import check_book_text

        check_book_text(game, problems)
    if problems or game is None:
        raise game_error(source.folder if isinstance(source, Manuscript) else source, problems, problems.warnings)
    likely_slips = [unused.problem for unused in find_unused(game) if unused.severity != "unused"]
    return game.with_warnings((*problems.warnings, *likely_slips))
