"""Where a document is to go, and whether it may."""

import os
import stat
import sys
from pathlib import Path
from typing import Literal, NamedTuple

from publisher.errors import Problem, UserError, quote
from publisher.output.checksum import has_valid_checksum
from publisher.output.document import Document
from publisher.output.file_names import ending_wanted, has_a_sheets_ending

FOLDER = Path("build")
_FORCE = "Choose another name, or add `force=True` to replace it."
_LARGEST = 2_000_000_000  # bytes; nothing that we write comes near it

Destination = str | os.PathLike[str] | None


class SaveTarget(NamedTuple):
    path: Path  # as it was given
    state: Literal["new", "empty", "replaced", "stream", "standard output"]


def is_standard_output(destination: Destination) -> bool:
    """Under any of its names, or as the file that it has been sent to."""
    if destination in ("-", None):
        return destination == "-"
    try:
        return os.path.samestat(os.stat(destination), os.fstat(sys.stdout.fileno()))  # noqa: PTH116
    except (OSError, ValueError, AttributeError):
        return False


def refusal(message: str, cure: str) -> UserError:
    return UserError(Problem(None, message, cure))


def _path_of(typed: str) -> Path:
    return Path(typed).expanduser() if typed.startswith("~/") else Path(typed)


def folder_for(destination: Destination) -> Path:
    """Where documents go under their own names."""
    typed = str(FOLDER) if destination is None else os.fspath(destination)
    path = _path_of(typed)
    is_a_file = typed in ("", "-") or os.path.lexists(path) or has_a_sheets_ending(typed)
    if destination is not None and is_a_file and not os.path.isdir(path):  # noqa: PTH112 (it never raises)
        raise refusal(f"{quote(typed)} is not a folder, and several files need one.", "Name a folder, such as sheets.")
    return path


def target_for(document: Document, destination: Destination, force: bool, folder: Path = FOLDER) -> SaveTarget:
    """Finds where a document is to go, and refuses if it may not go there."""
    typed = str(folder / document.name) if destination is None else os.fspath(destination)
    path = _path_of(typed)
    if is_standard_output(destination):
        return SaveTarget(path, "standard output")
    if not typed or typed.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 (it never raises)
        raise refusal(f"{quote(typed)} is a folder, not a file.", "Add a file name.")
    try:
        status = path.stat()
    except FileNotFoundError:
        status = None
    if status and not stat.S_ISREG(status.st_mode):
        return SaveTarget(path, "stream")
    if status:
        check_replaceable(document, path, force)
        target = SaveTarget(path, "replaced" if status.st_size else "empty")
        if force or document.replaces:
            return target
    elif destination is None and path.is_symlink() and not force:  # a stranger's folder could aim it anywhere
        raise refusal(f"{quote(path)} is a link to a file that does not exist.", "Delete the link.")
    else:
        target = SaveTarget(path, "new")
    if ending := ending_wanted(path, document.format):
        raise refusal(f"{quote(path.name)} would not be the kind of file that its name says.", f"End it in {ending}.")
    return target


def check_replaceable(document: Document, path: Path, force: bool) -> None:
    """Refuses to replace an existing file unless nothing would be lost, or `force` allows the loss."""
    if (force and not document.is_guarded) or _is_expendable(document, path):
        return
    if document.is_guarded or (document.replaces and path.name == document.name):
        cure = "Run the command again." if document.is_guarded else f"Open it again. Or: {_FORCE}"
        raise refusal(f"{quote(path)} is not as it was when the party was opened, so nothing was saved.", cure)
    if document.format in ("yaml", "json", "text"):
        raise refusal(f"{quote(path)} already exists.", _FORCE)
    raise refusal(f"{quote(path)} is not a file that publish wrote, or it has been changed since.", _FORCE)


def _is_expendable(document: Document, path: Path) -> bool:
    if path.stat().st_size > _LARGEST:
        return False
    data = path.read_bytes()
    if document.format == "yaml":
        return data in (b"", document.replaces)
    return data in (b"", document.data) or has_valid_checksum(data)
