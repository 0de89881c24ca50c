"""Watches a game's folders, and tells the preview when a file is saved."""

import os
import threading
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from watchfiles import Change, watch

from publisher.media.file_types import (
    FONT_SUFFIXES,
    MANUSCRIPT_SUFFIXES,
    PICTURE_SUFFIXES,
    SPREADSHEET_SUFFIXES,
    YAML_SUFFIXES,
)

_GAME_SUFFIXES = (
    *YAML_SUFFIXES,
    *MANUSCRIPT_SUFFIXES,
    *SPREADSHEET_SUFFIXES,
    *FONT_SUFFIXES,
    *PICTURE_SUFFIXES,
    ".txt",
)
_IGNORED_FOLDERS = ("build", "node_modules", "__pycache__", "venv")
_QUIET_MS = 15  # an editor saves in several steps; this much silence means that it has finished
_POLL_MS = 100


def _is_ignored(name: str) -> bool:
    return name.startswith((".", "~")) or name in _IGNORED_FOLDERS


def is_game_change(folders: Collection[Path], change: Change, changed: str) -> bool:
    """Tells whether a change is to a kind of file that a game can use, or is a folder that comes or goes."""
    path = Path(changed)
    relative_parts = [path.relative_to(folder).parts for folder in folders if path.is_relative_to(folder)]
    if all(any(map(_is_ignored, parts)) for parts in relative_parts):
        return False
    if path.suffix.lower() in _GAME_SUFFIXES or (change == Change.deleted and path in folders):
        return True
    if change == Change.deleted:
        return path.name.isalpha()  # perhaps a folder: it is too late to look
    return change == Change.added and os.path.isdir(path)  # noqa: PTH112 (it never raises)


class FileWatcher(threading.Thread):
    """A thread that calls `reload` after each save. It calls `folders` again each time, as `extends` may change.

    With `only`, it watches that one file and nothing else in its folder.
    """

    def __init__(
        self, folders: Callable[[], Collection[Path]], reload: Callable[[], None], only: Path | None = None
    ) -> None:
        super().__init__(daemon=True)
        self._folders, self._reload, self._only = folders, reload, only
        self._stopping = threading.Event()
        self.ready = threading.Event()

    def run(self) -> None:
        polling = None
        while not self._stopping.is_set():
            try:
                self._watch(self._existing_folders(), polling)
            except FileNotFoundError:  # a folder went just as its watch began
                self._stopping.wait(_POLL_MS / 1000)
            except (OSError, RuntimeError):  # the system has no more watches to give
                polling = True
                self._stopping.wait(_POLL_MS / 1000)

    def stop(self) -> None:
        self._stopping.set()
        self.join(timeout=1)

    def _existing_folders(self) -> set[Path]:
        return set(filter(os.path.isdir, self._folders()))

    def _watch(self, folders: set[Path], polling: bool | None) -> None:
        """Reloads after each save, and returns when the watch must be set up again."""
        if not folders:  # a party file that is broken names no game
            self.ready.set()
            self._stopping.wait(_POLL_MS / 1000)
            return
        saves = watch(
            *folders,
            watch_filter=(lambda _, path: Path(path) == self._only) if self._only else partial(is_game_change, folders),
            recursive=not self._only,
            step=_QUIET_MS,
            debounce=500,
            rust_timeout=_POLL_MS,
            yield_on_timeout=True,
            stop_event=self._stopping,
            force_polling=polling,
            ignore_permission_denied=True,
        )
        for index, changes in enumerate(saves):
            if changes or index == 0:  # the first reload catches whatever was saved before the watch began
                self._reload()
                self.ready.set()
            if self._existing_folders() != folders or any(Path(path) in folders for _, path in changes):
                return
