"""Finds a game's folder from its id or its path, and spells the way to it for another file."""

import os
from pathlib import Path

from publisher import shipped
from publisher.errors import Fault, UserError, quote, suggest
from publisher.game.directory import entries
from publisher.media.file_types import is_yaml
from publisher.media.safe_paths import path_on_disk


def yaml_files(folder: Path) -> list[Path]:
    return [file for file in entries(folder) if is_yaml(file)]


def is_game(folder: Path) -> bool:
    """Tells whether a folder has a game.yaml."""
    try:
        return any(file.stem.lower() == "game" for file in yaml_files(folder))
    except UserError:
        return False


def shipped_games() -> dict[str, Path]:
    """Returns the folders of the games that come with the program, by id."""
    return {folder.name: folder for folder in sorted(shipped.GAMES.iterdir()) if is_game(folder)}


def find_game(name: str, near: Path) -> Path:
    """Returns the folder of the game with this path, as seen from `near`, or else of the shipped game with this id."""
    if name.startswith(("//", "\\\\")):  # on Windows, even looking would reach the network
        raise Fault(f"{quote(name)} is a network path.", "Copy the game to this computer.")
    folder, games = path_on_disk(near, name), shipped_games()
    if folder.stem.lower() == "game" and is_yaml(folder):
        folder = folder.parent
    if is_game(folder):
        return folder.resolve()
    if name.lower() in games:
        return games[name.lower()]
    raise Fault(f"{quote(name)} is neither a shipped game nor a folder with a game.yaml.", suggest(name, games))


def reference_to(game: Path, seen_from: Path | None) -> str:
    """Returns the id or path by which a file in the folder `seen_from`, if that is known, should name a game."""
    if game.parent == shipped.GAMES:
        return game.name
    if seen_from is None:
        return game.as_posix()
    try:
        path = Path(os.path.relpath(game, seen_from.resolve())).as_posix()
    except ValueError:  # another drive
        return game.as_posix()
    return path if path.startswith(".") else f"./{path}"
