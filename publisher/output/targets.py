"""Finds the path that a document is saved to, and refuses one where a user's file would be lost."""

import os
import re
import stat
import sys
from pathlib import Path
from typing import Literal, NamedTuple

from publisher.errors import Problem, UserError, quote
from publisher.output.checksum import has_valid_checksum
from publisher.output.document import Document
from publisher.output.formats import FORMATS, SHEET_FORMATS, default_suffix

DEFAULT_FOLDER = Path("build")
_FORCE_CURE = "Choose another name, or add `force=True` to replace it."
_LARGEST_OUTPUT = 2_000_000_000  # bytes; nothing that we write comes near it
_NEUTRAL_SUFFIXES = (".tmp", ".part", ".out", ".bak", ".old", ".new")  # these say nothing of a file's format
_SHEET_SUFFIXES = tuple(suffix for format in SHEET_FORMATS for suffix in FORMATS[format].suffixes)

OutputPath = str | os.PathLike[str] | None  # `-` is standard output, and None is the default place


class SaveTarget(NamedTuple):
    """The place that a document is saved to, and what was there before."""

    path: Path  # as the user gave it, with links not followed
    state: Literal["new", "empty", "replaced", "stream", "standard output"]


def save_error(message: str, cure: str) -> UserError:
    return UserError(Problem(None, message, cure))


def is_standard_output(path: OutputPath) -> bool:
    """Tells whether the path is `-`, another name for standard output, or the file that it is redirected to."""
    if path in ("-", None):
        return path == "-"
    try:
        return os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))  # noqa: PTH116
    except (OSError, ValueError, AttributeError):
        return False


def output_folder(given: OutputPath) -> Path:
    """Returns the folder for documents that are saved under their default names, and refuses the name of a file."""
    if given is None:
        return DEFAULT_FOLDER
    typed = os.fspath(given)
    path = _expand_home(typed)
    names_a_file = typed in ("", "-") or os.path.lexists(path) or typed.lower().endswith(_SHEET_SUFFIXES)
    if names_a_file and not os.path.isdir(path):  # noqa: PTH112 (it never raises)
        message = f"{quote(typed)} is not a folder, and several files need one."
        raise save_error(message, "Name a folder, such as sheets.")
    return path


def find_target(document: Document, given: OutputPath, *, folder: Path, force: bool) -> SaveTarget:
    """Returns the target for a document, which is in `folder` unless a path is given, or refuses it."""
    typed = str(folder / document.name) if given is None else os.fspath(given)
    path = _expand_home(typed)
    if is_standard_output(given):
        return SaveTarget(path, "standard output")
    if not typed or typed.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 (it never raises)
        raise save_error(f"{quote(typed)} is a folder, not a file.", "Add a file name.")
    try:
        status = path.stat()
    except FileNotFoundError:
        if given is None and path.is_symlink() and not force:  # a stranger's folder could aim the link anywhere
            raise save_error(f"{quote(path)} is a link to a file that does not exist.", "Delete the link.") from None
        _check_suffix(path, document.format)
        return SaveTarget(path, "new")
    if not stat.S_ISREG(status.st_mode):
        return SaveTarget(path, "stream")
    check_replaceable(document, path, force=force)
    if not (force or document.replaces):
        _check_suffix(path, document.format)
    return SaveTarget(path, "replaced" if status.st_size else "empty")


def check_replaceable(document: Document, path: Path, *, force: bool) -> None:
    """Refuses to replace an existing file unless nothing would be lost, or `force` allows the loss."""
    if (force and not document.is_update) or _loses_nothing(document, path):
        return
    if document.is_update or (document.replaces and path.name == document.name):
        cure = "Run the command again." if document.is_update else f"Open it again. Or: {_FORCE_CURE}"
        raise save_error(f"{quote(path)} is not as it was when the party was opened, so nothing was saved.", cure)
    if not FORMATS[document.format].has_checksum:
        raise save_error(f"{quote(path)} already exists.", _FORCE_CURE)
    raise save_error(f"{quote(path)} is not a file that publish wrote, or it has been changed since.", _FORCE_CURE)


def _loses_nothing(document: Document, path: Path) -> bool:
    if path.stat().st_size > _LARGEST_OUTPUT:
        return False
    existing = path.read_bytes()
    if document.format == "yaml":
        return existing in (b"", document.replaces)
    return existing in (b"", document.data) or has_valid_checksum(existing)


def _check_suffix(path: Path, format: str) -> None:
    """Refuses a name whose suffix is that of another kind of file, such as `book.png` for a PDF."""
    suffix = path.suffix.lower()
    if not re.fullmatch(r"\.[a-z]{2,8}", suffix) or suffix in _NEUTRAL_SUFFIXES:
        return
    if suffix not in (*FORMATS[format].suffixes, *FORMATS[format].tolerated_suffixes):
        message = f"{quote(path.name)} would not be the kind of file that its name says."
        raise save_error(message, f"End it in {default_suffix(format)}.")


def _expand_home(typed: str) -> Path:
    return Path(typed).expanduser() if typed.startswith("~/") else Path(typed)
