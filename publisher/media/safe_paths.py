"""Turns the file names that a game gives into paths, and checks that they stay inside its folder."""

import os
import unicodedata
from contextlib import suppress
from pathlib import Path


def is_inside(path: Path, folder: Path) -> bool:
    """Says whether a path lies in a folder. A symbolic link that leads out of the folder counts as outside."""
    real_path = Path(os.path.realpath(path))
    # The first test nearly always settles it, and saves resolving the folder.
    return real_path.is_relative_to(folder) or real_path.is_relative_to(os.path.realpath(folder))


def path_on_disk(folder: Path, name: str) -> Path:
    """Returns `folder / name`, with accented letters spelt as the file system spells them.

    Text from YAML has its accents composed, but a file's name, above all from a Mac, may have them decomposed.
    """
    path = folder
    for part in Path(name).parts:
        if not part.isascii() and not os.path.lexists(path / part):
            with suppress(OSError):
                spellings = {unicodedata.normalize("NFC", entry.name): entry.name for entry in path.iterdir()}
                part = spellings.get(unicodedata.normalize("NFC", part), part)
        path /= part
    return path
