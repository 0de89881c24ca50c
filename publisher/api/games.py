"""Finding, loading and starting games."""

import os
from pathlib import Path

from publisher.api import arguments
from publisher.content.folder import shipped_games
from publisher.content.game import Game, refusal
from publisher.content.loading import locate, read_game
from publisher.content.unused import loose_ends
from publisher.errors import Problems

GameName = str | os.PathLike[str] | None


def folder_of(game: Game | GameName) -> Path:
    if isinstance(game, Game):
        return game.folder
    if isinstance(game, os.PathLike):
        return locate(os.path.join(os.curdir, arguments.path("game", game)))  # noqa: PTH118 (a Path would drop the dot)
    return locate(None if game is None else str(arguments.path("game", game)) and game)


def load_game(game: GameName = None, *, with_book: bool = False) -> Game:
    """A shipped game's id or a folder; by default the current folder's game, or else the default one.

    The book is read when it is first needed, or `with_book` at once, so that its mistakes are told with the others.
    """
    folder, problems = folder_of(game), Problems()
    loaded = read_game(folder, problems)
    if loaded and with_book and (problems or loaded.book_text.problems):
        from publisher.printing.checking import examine_words

        examine_words(loaded, problems)
    if problems or loaded is None:
        raise refusal(folder, problems, problems.warnings)
    slips = [end.problem for end in loose_ends(loaded) if end.weight != "idle"]
    return loaded.with_warnings((*problems.warnings, *slips))


def list_games() -> list[Game]:
    """The shipped games, and the current folder's if it has one."""
    return [load_game(folder) for folder in dict.fromkeys([*shipped_games().values(), locate(None)])]


def new_game(folder: str | os.PathLike[str], *, extends: Game | GameName = None) -> list[Path]:
    """Starts a game, or a hack of another, in a new or empty folder. Returns the files that it wrote."""
    from publisher.content.starter import starter_files
    from publisher.output.writing import write_new

    files = starter_files(arguments.path("folder", folder), folder_of(extends) if extends else None)
    write_new(files)
    return list(files)
