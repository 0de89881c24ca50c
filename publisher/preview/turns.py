"""The library has one job in hand at a time, so threads take turns at it."""

import gc
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from publisher.errors import Problem, UserError

_RESUME_AFTER = 0.5  # seconds, by when the new pages are on the screen
_MOST_TURNS_UNCOLLECTED = 8


class _GarbagePause:
    """Collecting in mid-layout is slow and finds nothing, so it waits for a quiet moment, though not for ever."""

    def __init__(self) -> None:
        self._timer = threading.Timer(_RESUME_AFTER, gc.enable)
        self._turns = 0

    def __enter__(self) -> None:
        self._timer.cancel()
        self._turns = 0 if gc.isenabled() else (self._turns + 1) % _MOST_TURNS_UNCOLLECTED
        if not self._turns and not gc.isenabled():
            gc.collect()
        gc.disable()

    def __exit__(self, *_: object) -> None:
        self._timer = threading.Timer(_RESUME_AFTER, gc.enable)
        self._timer.daemon = True
        self._timer.start()


_LIBRARY, _PAUSE = threading.Lock(), _GarbagePause()


@contextmanager
def library_turn() -> Iterator[None]:
    """Any failure comes out as problems to show, since the page must outlive it."""
    with _LIBRARY, _PAUSE:
        try:
            yield
        except UserError:
            raise
        except OSError as error:
            message = f"Could not read {error.filename}: {error.strerror}."
            raise UserError(Problem(None, message, "Put it back, or save the game again.")) from None
        except Exception as error:
            traceback.print_exc()
            message = f"This is a bug in publish, not in your game: {error!r}."
            raise UserError(Problem(None, message, "The terminal has the details to report.")) from error
