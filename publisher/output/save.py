"""Saves documents to disk, all or none, so that a failure leaves the earlier files as they were."""

import errno
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from publisher.errors import UsageError, quote
from publisher.output.document import Document
from publisher.output.targets import OutputPath, SaveTarget, check_replaceable, find_target, output_folder, save_error

_CURES_BY_ERRNO = {
    errno.ENOSPC: "Free some room on the disk.",
    errno.EACCES: "If it is open in a viewer, close it. Otherwise choose another place.",
}
_LONGEST_LOCK_NAME = 60  # letters, of up to four bytes each


class _StagedFile(NamedTuple):
    """A document that is written to a temporary file, and waits to be moved into place."""

    document: Document
    target: SaveTarget
    temporary_path: Path
    real_path: Path  # the target's, with links followed


def save(
    *documents: Document | tuple[Document, OutputPath], folder: OutputPath = None, force: bool = False
) -> list[SaveTarget]:
    """Writes all the documents or none. Each is paired with a path, or goes to `folder` under its own name.

    The default folder is `build/`, and the path `-` is standard output. Without `force`, a file is replaced only if
    nothing is lost: it is empty, or is the same, or is our own unchanged output.
    """
    pairs = [entry if isinstance(entry, tuple) else (entry, None) for entry in documents]
    if not all(len(pair) == 2 and isinstance(pair[0], Document) and _is_output_path(pair[1]) for pair in pairs):
        raise UsageError("Only documents can be saved.", "Give each alone, or as a pair with its path.")
    if not _is_output_path(folder):
        raise UsageError("`folder=…` must be a path.")
    default_folder = output_folder(folder)
    files = []
    for document, path in pairs:
        with _os_errors_explained(path or document.name):
            files.append((document, find_target(document, path, folder=default_folder, force=force)))
    targets = [target for _, target in files]
    _check_distinct(targets)
    _write_all(files, force=force)
    return targets


def write_new_files(files: dict[Path, bytes]) -> None:
    """Writes all of a new game's files or none. Like party files, they are locked and replace nothing."""
    _write_all([(Document(data=data, format="yaml"), SaveTarget(path, "new")) for path, data in files.items()])


def _is_output_path(value: object) -> bool:
    return value is None or (isinstance(value, str | os.PathLike) and "\0" not in str(value))


def _check_distinct(targets: Sequence[SaveTarget]) -> None:
    places = ["-" if target.state == "standard output" else os.path.realpath(target.path) for target in targets]
    uses = Counter(places)
    for target, place in zip(targets, places, strict=True):
        if uses[place] > 1:
            raise UsageError(f"Two things would be written to {quote(target.path)}.", "Give one another name.")


def _write_all(files: Sequence[tuple[Document, SaveTarget]], *, force: bool = False) -> None:
    """Writes every document to a temporary file beside its target, and only then moves them all into place."""
    with ExitStack() as on_failure, ExitStack() as on_exit:
        staged = [_stage(document, target, on_failure, on_exit) for document, target in files if not _is_stream(target)]
        for document, target in files:
            if _is_stream(target):
                _write_to_stream(document.data, target)
        # Another run may have saved to the same party file since its target was checked.
        for file in staged:
            if file.document.format == "yaml":
                with _os_errors_explained(file.target.path):
                    _lock(file.real_path, on_exit)
                    if file.real_path.exists():
                        check_replaceable(file.document, file.target.path, force=force)
        # New files go first, since they can be taken back.
        for file in sorted(staged, key=lambda file: file.target.state != "new"):
            with _os_errors_explained(file.target.path):
                if file.target.state == "new":
                    on_failure.callback(_remove_quietly, file.real_path)
                file.temporary_path.replace(file.real_path)
        on_failure.pop_all()


def _is_stream(target: SaveTarget) -> bool:
    """Tells whether the target must be written to rather than replaced, as a pipe or /dev/fd/3 must."""
    is_device = target.path.parts[:2] in (("/", "dev"), ("/", "proc")) and not target.path.is_relative_to("/dev/shm")
    return is_device or target.state in ("stream", "standard output")


def _write_to_stream(data: bytes, target: SaveTarget) -> None:
    with _os_errors_explained(target.path):
        if target.state == "standard output":
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        else:
            target.path.write_bytes(data)


def _stage(document: Document, target: SaveTarget, on_failure: ExitStack, on_exit: ExitStack) -> _StagedFile:
    """Writes a document to a temporary file in its target's folder, which is made if need be."""
    with _os_errors_explained(target.path):
        real_path = Path(os.path.realpath(target.path))  # a link stays, and the file that it leads to is written
        for folder in reversed([folder for folder in real_path.parents if not folder.exists()]):
            folder.mkdir(exist_ok=True)
            on_failure.callback(_remove_quietly, folder)
        temporary_path = real_path.with_name(f".{os.urandom(6).hex()}.part")
        on_exit.callback(_remove_quietly, temporary_path)
        with temporary_path.open("xb") as file:
            if real_path.exists():
                shutil.copymode(real_path, temporary_path)
            file.write(document.data)
            file.flush()
            os.fsync(file.fileno())
    return _StagedFile(document, target, temporary_path, real_path)


def _lock(file: Path, on_exit: ExitStack) -> None:
    """Keeps other runs from saving to the file. The lock is a folder, since on any system only one run can make it."""
    lock = file.with_name(f".{file.name[:_LONGEST_LOCK_NAME]}.lock")
    try:
        lock.mkdir()
    except FileExistsError:
        cure = f"Run the command again. If nothing else is running, delete {lock}."
        raise save_error(f"Another run is saving {quote(file.name)}, so nothing was saved.", cure) from None
    on_exit.callback(_remove_quietly, lock)


def _remove_quietly(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()


@contextmanager
def _os_errors_explained(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turns a failure to write to the path into a message with a cure."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if str(path) == "-" else path
        cure = _CURES_BY_ERRNO.get(error.errno or 0, "Choose another place.")
        raise save_error(f"Could not write {name}: {error.strerror}. Any earlier file is untouched.", cure) from None
