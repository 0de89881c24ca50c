"""Lists the files in a folder in natural order, without hidden ones and within the limits of size."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from publisher import limits
from publisher.errors import Fault, Place, Problem, UserError

_IGNORED_FOLDERS = ("node_modules", "_site", "_includes", "_layouts", "_drafts", "venv")


def natural_sort_key(name: str) -> tuple[str, str]:
    """Returns a key for sorting names that puts `2-gear` before `10-magic`."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.lower()), name


def is_ignored(name: str) -> bool:
    """Tells whether a file or a folder is hidden, or was left behind by an editor or a site builder."""
    return name.startswith((".", "~$")) or name in _IGNORED_FOLDERS


def entries(folder: Path) -> list[Path]:
    """Lists a folder in natural order, without hidden files and those that editors leave behind."""
    try:
        listed = [entry for entry in folder.iterdir() if not is_ignored(entry.name)]
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return []
    except OSError as error:
        problem = Problem(None, f"Could not open {folder}: {error.strerror}.", "Check its permissions.")
        raise UserError(problem) from None
    return sorted(listed, key=lambda entry: (natural_sort_key(entry.stem)[0], entry.name))


def files_under(folder: Path, endings: tuple[str, ...]) -> Iterator[Path]:
    """Yields the files with these endings in a folder and in its folders, in natural order."""
    return (entry for entry in entries_under(folder) if entry.suffix.lower() in endings)


def entries_under(folder: Path) -> Iterator[Path]:
    """Yields all but the folders under a folder. A link to a folder is yielded, and not followed."""
    waiting, seen = entries(folder)[::-1], 0
    while waiting:
        entry, seen = waiting.pop(), seen + 1
        if seen > limits.FOLDER_ENTRIES or len(entry.parts) > len(folder.parts) + limits.NESTING:
            message = f"This folder holds over {limits.FOLDER_ENTRIES:,} files, or is over {limits.NESTING} deep."
            raise Fault(message, "Keep the book in a folder of its own.").at(Place(folder, 1, folder))
        if os.path.isdir(entry) and not entry.is_symlink():  # noqa: PTH112 (it never raises)
            waiting += entries(entry)[::-1]
        else:
            yield entry
