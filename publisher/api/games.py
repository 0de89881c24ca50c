"""Finding, loading and starting games."""

import os
from collections.abc import Iterable
from pathlib import Path

from publisher.api import arguments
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

PathName = str | os.PathLike[str]
GameName = PathName | None


def source_of(game: Game | GameName) -> Path | Manuscript:
    if isinstance(game, Game):
        return game.manuscript or game.folder
    if isinstance(game, os.PathLike):
        return locate(os.path.join(os.curdir, arguments.path("game", game)))  # noqa: PTH118 (a Path would drop the dot)
    if game is not None:
        arguments.path("game", game)
    return locate(game)


def folder_of(game: Game | GameName) -> Path:
    if isinstance(source := source_of(game), Manuscript):
        raise UsageError(
            f"{quote(game)} is Markdown with no game.yaml.", "Name a shipped game, or a folder that has one."
        )
    return source


def load_game(game: GameName = None, *, with_book: bool = False) -> Game:
    """A shipped game's id, a folder or a Markdown file; by default the current folder's game, or else the default one.

    The book is read when it is first needed, or `with_book` at once, so that its mistakes are told with the others.
    """
    return load_source(source_of(game), with_book)


def load_manuscript(
    paths: PathName | Iterable[PathName], *, title: str = "", author: str = "", language: str = "", theme: str = ""
) -> Game:
    """Markdown files, or folders of them, as a game that is only a book. The rest overrules what they say."""
    return load_source(manuscript_of(paths, title, author, language, theme), with_book=True)


def manuscript_of(
    paths: PathName | Iterable[PathName], title: str = "", author: str = "", language: str = "", theme: str = ""
) -> Manuscript:
    listed = [paths] if isinstance(paths, str | os.PathLike) or not isinstance(paths, Iterable) else list(paths)
    if not listed:
        raise UsageError("`paths=…` must name a file or a folder.")
    if language := arguments.text("language", language):
        try:
            conventions_for(language)
        except Fault as fault:
            raise fault.at(None) from None
    if theme and not str(theme).lower().endswith(YAML_SUFFIXES):
        theme = arguments.word("theme", theme, shipped_themes())
    return Manuscript(
        find_manuscript([arguments.path("paths", path) for path in listed]),
        arguments.text("title", title),
        arguments.text("author", author),
        language,
        theme,
    )


def load_source(source: Path | Manuscript, with_book: bool, parse: Parse = parse_markdown) -> Game:
    problems = Problems()
    loaded = read_game(source, problems, parse)
    if loaded and with_book and (problems or loaded.book_text.problems):
        from publisher.build.check import check_book_text

        check_book_text(loaded, problems)
    if problems or loaded is None:
        raise game_error(source.folder if isinstance(source, Manuscript) else source, problems, problems.warnings)
    slips = [end.problem for end in find_unused(loaded) if end.weight != "idle"]
    return loaded.with_warnings((*problems.warnings, *slips))


def list_games() -> list[Game]:
    """The shipped games, and the current folder's if it has one."""
    return [load_game(folder) for folder in dict.fromkeys([*shipped_games().values(), folder_of(None)])]


def new_game(folder: str | os.PathLike[str], *, extends: Game | GameName = None) -> list[Path]:
    """Starts a game, or a hack of another, in a new or empty folder. Returns the files that it wrote."""
    from publisher.game.starter import starter_files
    from publisher.output.save import write_new

    files = starter_files(arguments.path("folder", folder), folder_of(extends) if extends else None)
    write_new(files)
    return list(files)
