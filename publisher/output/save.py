"""Writes files so that a failure leaves what was there before, and nothing else."""

import errno
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from publisher.errors import UsageError, quote
from publisher.output.document import Document
from publisher.output.targets import Destination, SaveTarget, check_replaceable, folder_for, refusal, target_for

_CURES = {
    errno.ENOSPC: "Free some room on the disk.",
    errno.EACCES: "If it is open in a viewer, close it. Otherwise choose another place.",
}
_LONGEST_LOCK_NAME = 60  # letters, of up to four bytes


def save(
    *documents: Document | tuple[Document, Destination], folder: Destination = None, force: bool = False
) -> list[SaveTarget]:
    """Writes all or none. Each goes to `folder`, or `build/`, under its own name, or is paired with a path.

    `-` is standard output. Without `force`, a file is replaced only if nothing is lost: it is empty, or is the same,
    or is our own unchanged output.
    """
    pairs = [one if isinstance(one, tuple) else (one, None) for one in documents]
    if not all(len(pair) == 2 and isinstance(pair[0], Document) and _is_destination(pair[1]) for pair in pairs):
        raise UsageError("Only documents can be saved.", "Give each alone, or as a pair with its path.")
    if not _is_destination(folder):
        raise UsageError("`folder=…` must be a path.")
    targets, within = [], folder_for(folder)
    for document, destination in pairs:
        with _explaining(destination or document.name):
            targets.append(target_for(document, destination, force, within))
    places = [
        target.state if target.state == "standard output" else os.path.realpath(target.path) for target in targets
    ]
    uses = Counter(places)
    for target, place in zip(targets, places, strict=True):
        if uses[place] > 1:
            raise UsageError(f"Two things would be written to {quote(target.path)}.", "Give one another name.")
    _write([(target, document) for target, (document, _) in zip(targets, pairs, strict=True)], force)
    return targets


def _is_destination(value: object) -> bool:
    return value is None or (isinstance(value, str | os.PathLike) and "\0" not in str(value))


def write_new(files: dict[Path, bytes]) -> None:
    _write([(SaveTarget(path, "new"), Document(data=data, format="yaml")) for path, data in files.items()], force=False)


def _write(files: list[tuple[SaveTarget, Document]], force: bool) -> None:
    """All are written beside their places first, and only then moved in."""
    with ExitStack() as undo, ExitStack() as parts:
        staged = []
        for target, document in files:
            with _explaining(target.path):
                if not _is_stream(target):
                    real = Path(os.path.realpath(target.path))  # a link stays, and what it leads to is written
                    _make_folders(real.parent, undo)
                    staged.append((target, document, _stage(real, document.data, parts), real))
        for target, document in files:
            with _explaining(target.path):
                if target.state == "standard output":
                    sys.stdout.buffer.write(document.data)
                    sys.stdout.buffer.flush()
                elif _is_stream(target):
                    target.path.write_bytes(document.data)
        # Another run may have saved to the same party file since its target was checked.
        for target, document, _, real in staged:
            with _explaining(target.path):
                if document.format == "yaml":
                    _lock(real, parts)
                    if real.exists():
                        check_replaceable(document, target.path, force)
        # New files go first, since they can be taken back.
        for target, _, part, real in sorted(staged, key=lambda entry: entry[0].state != "new"):
            with _explaining(target.path):
                if target.state == "new":
                    undo.callback(_quietly_remove, real)
                part.replace(real)
        undo.pop_all()


def _is_stream(target: SaveTarget) -> bool:
    """A name for a file that is already open, such as /dev/fd/3, must be written to and not replaced."""
    is_open = target.path.parts[:2] in (("/", "dev"), ("/", "proc")) and not target.path.is_relative_to("/dev/shm")
    return is_open or target.state in ("stream", "standard output")


def _make_folders(folder: Path, undo: ExitStack) -> None:
    for missing in reversed([one for one in (folder, *folder.parents) if not one.exists()]):
        missing.mkdir(exist_ok=True)
        undo.callback(_quietly_remove, missing)


def _stage(real: Path, data: bytes, parts: ExitStack) -> Path:
    part = real.with_name(f".{os.urandom(6).hex()}.part")
    parts.callback(_quietly_remove, part)
    with part.open("xb") as file:
        if real.exists():
            shutil.copymode(real, part)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return part


def _lock(file: Path, until: ExitStack) -> None:
    """Keeps other runs from saving to the file. Only one can create a folder of a given name, on any system."""
    lock = file.with_name(f".{file.name[:_LONGEST_LOCK_NAME]}.lock")
    try:
        lock.mkdir()
    except FileExistsError:
        cure = f"Run the command again. If nothing else is running, delete {lock}."
        raise refusal(f"Another run is saving {quote(file.name)}, so nothing was saved.", cure) from None
    until.callback(_quietly_remove, lock)


def _quietly_remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()


@contextmanager
def _explaining(path: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if str(path) == "-" else path
        cure = _CURES.get(error.errno or 0, "Choose another place.")
        raise refusal(f"Could not write {name}: {error.strerror}. Any earlier file is untouched.", cure) from None
