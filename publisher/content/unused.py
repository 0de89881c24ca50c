"""Misspellings that break nothing, and so would silently do nothing."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from publisher import limits
from publisher.content.assets import inside
from publisher.content.game import Game
from publisher.content.nodes import Reader, read_lines
from publisher.errors import Place, Problem, nearest, quote

_FILES = ("character", "sheet", "packet")
_FOLDERS = ("tables", "book")
_BUILT_IN = ("id", "name", "text", "roll", "weight")
_ALIKE = 0.8


def misnamed_files(folder: Path) -> Iterator[Problem]:
    entries = sorted(islice(folder.iterdir(), limits.GAME_FILES))
    absent = [name for name in (*_FILES, *_FOLDERS) if not any(_is_called(entry, name) for entry in entries)]
    for entry in entries:
        if not inside(entry, folder):
            continue
        if entry.name in _FOLDERS:
            for file in sorted(entry.glob("*.y*ml.*")):
                if file.suffix.lower() in (".txt", ".rtf"):
                    yield _unread(file, folder, f"Rename it to {file.stem}, and save it as plain text.")
        elif meant := nearest(entry.name.partition(".")[0], absent, _ALIKE):
            if meant in _FOLDERS and os.path.isdir(entry):  # noqa: PTH112 (it never raises)
                if any(entry.glob("*.y*ml")):
                    yield _unread(entry, folder, f"Rename it to {meant}.")
            elif re.search(r"\.ya?ml(\.txt)?$", entry.name) and "characters" not in (
                Reader([]).read(entry, folder) or ()
            ):
                yield _unread(
                    entry, folder, f"Rename it to {meant}.yaml." if meant in _FILES else f"Move it into {meant}/."
                )


def _is_called(entry: Path, name: str) -> bool:
    return entry.name == name if name in _FOLDERS else entry.name.lower() in (f"{name}.yaml", f"{name}.yml")


def _unread(path: Path, folder: Path, cure: str) -> Problem:
    return Problem(Place(path, 1, folder), f"Nothing reads {quote(path.name)}, because of its name.", cure)


def misspelt_names(game: Game) -> Iterator[Problem]:
    """A table, value or column that is named only once, and is nearly the name of another that is in use."""
    counts: Counter[str] = Counter()
    places: dict[str, Place] = {}
    for file in game.files:
        for number, line in enumerate(read_lines(file.file), 1):
            if not line.lstrip().startswith("#"):
                counts.update(re.findall(r"\w+", line))
                places |= dict.fromkeys(re.findall(r"\b(\w+):", line), file._replace(line=number))
    groups: list[Iterable[str]] = [game.tables, game.values, *(table[0] for table in game.tables.values() if table)]
    for names in groups:
        lone = [name for name in names if counts[name] == 1 and name in places and name not in _BUILT_IN]
        used = [name for name in names if counts[name] != 1] if lone else []
        for name in lone[: limits.PROBLEMS]:
            close = nearest(name, used, _ALIKE)
            # `cost_2` beside `cost_1`, or `old_tools` beside `tools`, is a name of its own.
            if close and abs(len(close) - len(name)) < 2 and not re.search(r"\d", name + close):
                cure = f"Did you mean {quote(close)}? If not, use it or remove it."
                yield Problem(places[name], f"Nothing uses {quote(name)}.", cure)
