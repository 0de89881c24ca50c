"""Names output files, and writes them so that a failure leaves what was there before."""

import errno
import os
import re
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from publisher.errors import Problem, UsageError, UserError, quote

STANDARD_OUTPUT = Path("-")
_CURES = {
    errno.ENOSPC: "Free some room on the disk.",
    errno.EACCES: "If it is open in a viewer, close it. Otherwise choose another place with -o.",
}


def destination(output: str | None, *name_parts: str) -> Path:
    """What `-o` says, or else a PDF under build/."""
    if output is None:
        return Path("build", "-".join(map(_safe, name_parts)) + ".pdf")
    if not output or output.endswith(("/", os.sep)) or os.path.isdir(output):  # noqa: PTH112 (it never raises)
        raise UserError(Problem(None, f"{quote(output)} is a folder, not a file.", "Add a file name."))
    return Path(output).expanduser() if output.startswith("~/") else Path(output)


def _safe(text: str) -> str:
    """Texts that differ keep different names."""
    safe = re.sub(r"[^\w-]+", "-", text).strip("-")[:40]
    return safe if safe == text else f"{safe}-{zlib.crc32(text.encode(errors='replace')):08x}".lstrip("-")


def refuse_same(output: Path, other: Path | None, what: str) -> None:
    if other and os.path.realpath(output) == os.path.realpath(other):
        raise UsageError(f"{quote(output)} is {what} as well as the output.", "Give -o another name.")


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise UserError(
            Problem(None, f"{quote(path)} already exists.", "Choose another name, or add --force to replace it.")
        )


def write(files: dict[Path, bytes]) -> None:
    """All are written beside their places first, and only then moved in."""
    staged: dict[Path, Path] = {}
    path = STANDARD_OUTPUT
    try:
        for path, data in files.items():
            if path == STANDARD_OUTPUT:
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
            elif path.parts[:2] == ("/", "dev") and not path.is_relative_to("/dev/shm"):
                path.write_bytes(data)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                staged[path] = path.with_name(f".{os.urandom(6).hex()}.part")
                with staged[path].open("xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
        for path, part in staged.items():
            part.replace(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        cure = _CURES.get(error.errno or 0, "Choose another place with -o.")
        raise UserError(
            Problem(None, f"Could not write {path}: {error.strerror}. Any earlier file is untouched.", cure)
        ) from None
    finally:
        for part in staged.values():
            with suppress(OSError):
                part.unlink()
