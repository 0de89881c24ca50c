"""Warns of files that look like part of a game, but that nothing reads because of their name, kind or folder."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from publisher import limits
from publisher.errors import Place, Problem, Problems, nearest, quote
from publisher.game.directory import entries_under, files_under, is_ignored
from publisher.game.game_files import DOCUMENTS
from publisher.game.manuscript.word_files import HOW_TO_SAVE_AS_WORD
from publisher.game.yaml.reader import YamlReader
from publisher.media.file_types import (
    MANUSCRIPT_SUFFIXES,
    OTHER_WORD_PROCESSOR_SUFFIXES,
    SPREADSHEET_SUFFIXES,
    YAML_SUFFIXES,
)
from publisher.media.safe_paths import is_inside

_FOLDERS = ("tables", "book")
_PROSE_SUFFIXES = (".txt", ".rst", ".adoc", ".tex", *OTHER_WORD_PROCESSOR_SUFFIXES)
_DATA_SUFFIXES = (".xls", ".xlsx", ".ods", ".numbers", ".json")
_SUFFIXES_READ = {"book": (*YAML_SUFFIXES, *MANUSCRIPT_SUFFIXES), "tables": (*YAML_SUFFIXES, *SPREADSHEET_SUFFIXES)}
_CONTENT_SUFFIXES = (*_PROSE_SUFFIXES, *_DATA_SUFFIXES, *MANUSCRIPT_SUFFIXES, *SPREADSHEET_SUFFIXES, ".html")
_LEAST_LIKENESS = 0.8  # of a name to the right one, from 0 to 1


def _entries(folder: Path, game: Path) -> list[Path]:
    try:
        entries = sorted(islice(folder.iterdir(), limits.GAME_FILES))
    except OSError:
        return []
    return [entry for entry in entries if not is_ignored(entry.name) and is_inside(entry, game)]


def misnamed_files(folder: Path) -> Iterator[Problem]:
    """Yields a warning for each file or folder of a game whose name is nearly right."""
    entries = _entries(folder, folder)
    absent_names = [name for name in (*DOCUMENTS, *_FOLDERS) if not any(_is_called(entry, name) for entry in entries)]
    for entry in entries:
        if entry.name in _FOLDERS:
            for file in filter(_has_added_suffix, _entries(entry, folder)):
                yield _unread_warning(file, folder, "its name", f"Rename it to {file.stem}, and save it as plain text.")
        elif meant := nearest(entry.name.partition(".")[0], absent_names, _LEAST_LIKENESS):
            if meant in _FOLDERS and os.path.isdir(entry):  # noqa: PTH112 (it never raises)
                if any(file.suffix.lower() in _SUFFIXES_READ[meant] for file in _entries(entry, folder)):
                    yield _unread_warning(entry, folder, "its name", f"Rename it to {meant}.")
            elif re.search(r"\.ya?ml(\.txt)?$", entry.name) and not _is_party(entry, folder):
                cure = f"Rename it to {meant}.yaml." if meant in DOCUMENTS else f"Move it into {meant}/."
                yield _unread_warning(entry, folder, "its name", cure)


def passed_over_files(folder: Path) -> Iterator[Problem]:
    """Yields a warning for each file in `book/` and `tables/` of a kind that is not read there."""
    for name in _FOLDERS:
        if not is_inside(folder / name, folder):
            continue
        for file in files_under(folder / name, _CONTENT_SUFFIXES):
            is_read = file.suffix.lower() in _SUFFIXES_READ[name]
            if not (is_read or _has_added_suffix(file) or file.stem.lower() == "readme"):
                yield _unread_warning(file, folder, "its kind", _cure_for(file))
        yield from _linked_folders(folder / name, folder)


def _linked_folders(root: Path, folder: Path) -> Iterator[Problem]:
    """Yields a warning for each link to a folder that lies elsewhere, without looking into it."""
    for entry in entries_under(root):
        if os.path.isdir(entry) and not is_inside(entry, root):  # noqa: PTH112 (it never raises)
            message = f"Nothing reads {quote(entry.name)}, because it is a link to a folder elsewhere."
            yield Problem(Place(entry, 1, folder), message, "Copy or move that folder here.")


def passed_over_documents(folder: Path) -> Iterator[Problem]:
    """Yields a warning for each unread document beside a manuscript, but for notes in capitals such as CREDITS.txt."""
    for file in files_under(folder, (*_PROSE_SUFFIXES, *SPREADSHEET_SUFFIXES)):
        is_a_table = file.suffix.lower() in SPREADSHEET_SUFFIXES and file.is_relative_to(folder / "tables")
        if not (is_a_table or file.stem.isupper() or file.name in ("robots.txt", "requirements.txt")):
            cause = "its folder" if file.suffix.lower() in SPREADSHEET_SUFFIXES else "its kind"
            yield _unread_warning(file, folder, cause, _cure_for(file))
    yield from _linked_folders(folder, folder)


def _cure_for(file: Path) -> str:
    if file.suffix.lower() in (*_DATA_SUFFIXES, *SPREADSHEET_SUFFIXES):
        return "If it is a table, put it in tables/ as CSV. If not, move it away."
    if file.suffix.lower() in OTHER_WORD_PROCESSOR_SUFFIXES:
        return f"{HOW_TO_SAVE_AS_WORD} If it is no part of the book, move it away."
    return "If it is part of the book, put it with the chapters as Markdown. If not, move it away."


def _has_added_suffix(file: Path) -> bool:
    """Tells whether an editor has added a suffix of its own, as in `gear.yaml.txt`."""
    meant = Path(file.stem).suffix.lower()
    return file.suffix.lower() in (".txt", ".rtf") and meant in (*_SUFFIXES_READ["book"], *_SUFFIXES_READ["tables"])


def _is_party(file: Path, folder: Path) -> bool:
    return "characters" in (YamlReader(Problems()).read(file, folder) or ())


def _is_called(entry: Path, name: str) -> bool:
    return entry.name == name if name in _FOLDERS else entry.name.lower() in (f"{name}.yaml", f"{name}.yml")


def _unread_warning(path: Path, folder: Path, cause: str, cure: str) -> Problem:
    return Problem(Place(path, 1, folder), f"Nothing reads {quote(path.name)}, because of {cause}.", cure)
