"""Notices when a file of the game is saved."""

import os
import threading
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from watchfiles import Change, watch

from publisher.media.file_types import (
    FONT_SUFFIXES,
    MARKDOWN_SUFFIXES,
    PICTURE_SUFFIXES,
    SPREADSHEET_SUFFIXES,
    YAML_SUFFIXES,
)

_CONTENT = (*YAML_SUFFIXES, *MARKDOWN_SUFFIXES, *SPREADSHEET_SUFFIXES, *FONT_SUFFIXES, *PICTURE_SUFFIXES, ".txt")
_NOT_THE_GAME = ("build", "node_modules", "__pycache__", "venv")
_QUIET_MS = 15  # an editor saves in several steps; this much silence means that it has finished
_LOOK_UP_MS = 100


def _is_ignored(name: str) -> bool:
    return name.startswith((".", "~")) or name in _NOT_THE_GAME


def matters(folders: Collection[Path], change: Change, changed: str) -> bool:
    """Only a kind of file that a game can use, or a folder that comes or goes."""
    path = Path(changed)
    inner = [path.relative_to(folder).parts for folder in folders if path.is_relative_to(folder)]
    if all(any(map(_is_ignored, parts)) for parts in inner):
        return False
    if path.suffix.lower() in _CONTENT or (change == Change.deleted and path in folders):
        return True
    if change == Change.deleted:
        return path.name.isalpha()  # perhaps a folder: it is too late to look
    return change == Change.added and os.path.isdir(path)  # noqa: PTH112 (it never raises)


class Watcher(threading.Thread):
    """Calls `reload` after each save. `folders` is asked again each time, since `extends` may have changed.

    With `only`, it minds that one file of its folder and nothing below.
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
                self._follow(self._present(), polling)
            except FileNotFoundError:  # a folder went just as its watch began
                self._stopping.wait(_LOOK_UP_MS / 1000)
            except (OSError, RuntimeError):  # the system has no more watches to give
                polling = True
                self._stopping.wait(_LOOK_UP_MS / 1000)

    def stop(self) -> None:
        self._stopping.set()
        self.join(timeout=1)

    def _present(self) -> set[Path]:
        return set(filter(os.path.isdir, self._folders()))

    def _follow(self, folders: set[Path], polling: bool | None) -> None:
        """Returns when the watch must be set up afresh."""
        if not folders:  # a party file that is broken names no game
            self.ready.set()
            self._stopping.wait(_LOOK_UP_MS / 1000)
            return
        saves = watch(
            *folders,
            watch_filter=(lambda _, path: Path(path) == self._only) if self._only else partial(matters, folders),
            recursive=not self._only,
            step=_QUIET_MS,
            debounce=500,
            rust_timeout=_LOOK_UP_MS,
            yield_on_timeout=True,
            stop_event=self._stopping,
            force_polling=polling,
            ignore_permission_denied=True,
        )
        for turn, changes in enumerate(saves):
            if changes or turn == 0:  # the first turn catches whatever was saved before the watch began
                self._reload()
                self.ready.set()
            if self._present() != folders or any(Path(path) in folders for _, path in changes):
                return
