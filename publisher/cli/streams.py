"""Makes standard output and standard error safe to write to, even if they are closed, full or lack some letters."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress

_ERROR_HANDLER = "publish.nearest"
_ASCII_STAND_INS = {
    "−": "-", "–": "-", "—": "-", "‘": "'", "’": "'", "“": '"', "”": '"', "×": "x", "→": "->",
    "ł": "l", "Ł": "L", "ı": "i", "đ": "d", "Đ": "D", "≤": "<=", "≥": ">=", "•": "*", "·": "-",
}  # fmt: skip


def prepare() -> None:
    """Makes a letter that the console lacks print as the nearest one, and a closed standard output an OSError."""
    codecs.register_error(_ERROR_HANDLER, _nearest_ascii)
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_ClosedStream(), "utf-8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_ERROR_HANDLER)


def encode_for_stdout(text: str) -> bytes:
    return text.encode(sys.stdout.encoding, sys.stdout.errors or "replace")


def flush_or_discard() -> None:
    """Drops what a stream cannot take, or Python would try again as it exits and report that as a bug."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """Replaces the letters that could not be encoded, so that −3 shows as -3 and Trần as Tran."""
    import unicodedata

    assert isinstance(error, UnicodeEncodeError)
    stand_ins = (
        _ASCII_STAND_INS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
        for letter in error.object[error.start : error.end]
    )
    return "".join(stand_ins), error.end


class _ClosedStream(io.RawIOBase):
    """A stand-in for a standard output that the shell has closed."""

    def writable(self) -> bool:
        return True

    def write(self, data: object) -> int:
        if data:
            raise OSError(errno.EBADF, "It is closed")
        return 0
