"""Files that look like part of a game, and that nothing reads."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from publisher import limits
from publisher.content.assets import YAML_ENDINGS, inside
from publisher.content.nodes import Reader
from publisher.errors import Place, Problem, Problems, nearest, quote

_FILES = ("character", "sheet", "packet")
_FOLDERS = ("tables", "book")
_WRITING = (
    ".md",
    ".markdown",
    ".txt",
    ".rtf",
    ".doc",
    ".docx",
    ".odt",
    ".csv",
    ".tsv",
    ".xls",
    ".xlsx",
    ".ods",
    ".json",
)
_ALIKE = 0.8


def _entries(folder: Path, game: Path) -> list[Path]:
    try:
        entries = sorted(islice(folder.iterdir(), limits.GAME_FILES))
    except OSError:
        return []
    return [entry for entry in entries if entry.name[0] not in ".~" and inside(entry, game)]


def misnamed_files(folder: Path) -> Iterator[Problem]:
    """Those whose names are nearly right."""
    entries = _entries(folder, folder)
    absent = [name for name in (*_FILES, *_FOLDERS) if not any(_is_called(entry, name) for entry in entries)]
    for entry in entries:
        if entry.name in _FOLDERS:
            for file in filter(_is_disguised, _entries(entry, folder)):
                yield _unread(file, folder, "its name", f"Rename it to {file.stem}, and save it as plain text.")
        elif meant := nearest(entry.name.partition(".")[0], absent, _ALIKE):
            if meant in _FOLDERS and os.path.isdir(entry):  # noqa: PTH112 (it never raises)
                if any(map(_is_yaml, _entries(entry, folder))):
                    yield _unread(entry, folder, "its name", f"Rename it to {meant}.")
            elif re.search(r"\.ya?ml(\.txt)?$", entry.name) and not _is_party(entry, folder):
                cure = f"Rename it to {meant}.yaml." if meant in _FILES else f"Move it into {meant}/."
                yield _unread(entry, folder, "its name", cure)


def passed_over_files(folder: Path) -> Iterator[Problem]:
    """Those in `book/` and `tables/` that are of another kind, or in a folder of their own."""
    for name in _FOLDERS:
        for entry in _entries(folder / name, folder):
            if any(_is_yaml(file) or file.suffix.lower() in _WRITING for file in _entries(entry, folder)):
                yield _unread(entry, folder, "being a folder", f"Move its YAML files up into {name}/.")
            elif entry.suffix.lower() in _WRITING and not _is_disguised(entry) and entry.stem.lower() != "readme":
                cure = f"Put what it says in a .yaml file, or move it out of {name}/."
                yield _unread(entry, folder, "its kind", cure)


def _is_yaml(file: Path) -> bool:
    return file.suffix.lower() in YAML_ENDINGS


def _is_disguised(file: Path) -> bool:
    return file.suffix.lower() in (".txt", ".rtf") and _is_yaml(Path(file.stem))


def _is_party(file: Path, folder: Path) -> bool:
    return "characters" in (Reader(Problems()).read(file, folder) or ())


def _is_called(entry: Path, name: str) -> bool:
    return entry.name == name if name in _FOLDERS else entry.name.lower() in (f"{name}.yaml", f"{name}.yml")


def _unread(path: Path, folder: Path, cause: str, cure: str) -> Problem:
    return Problem(Place(path, 1, folder), f"Nothing reads {quote(path.name)}, because of {cause}.", cure)
