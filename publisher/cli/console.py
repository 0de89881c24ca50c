"""Makes the standard streams safe to write to, whatever they have been attached to."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any

NEAREST = "publish.nearest"  # the name of the error handler
_PLAIN = {"−": "-", "–": "-", "—": "-", "‘": "'", "’": "'", "“": '"', "”": '"', "×": "x", "→": "->", "ł": "l", "Ł": "L"}
_PLAIN |= {"ı": "i", "đ": "d", "Đ": "D", "≤": "<=", "≥": ">=", "•": "*", "·": "-"}


def _nearest(error: Any) -> tuple[str, int]:
    """What a console has no letter for is shown as the nearest that it has: −3 as -3, Trần as Tran."""
    import unicodedata

    letters = error.object[error.start : error.end]
    bare = (_PLAIN.get(one) or unicodedata.normalize("NFKD", one).encode("ascii", "ignore").decode() for one in letters)
    return "".join(one or "?" for one in bare), error.end


class _Closed(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if data:
            raise OSError(errno.EBADF, "It is closed")
        return 0


def prepare() -> None:
    codecs.register_error(NEAREST, _nearest)
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_Closed(), "utf-8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=NEAREST)


def abandon() -> None:
    """Drops what a stream could not take, or Python would try again as it exits and report that as a bug."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
