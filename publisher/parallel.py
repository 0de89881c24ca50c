"""Two jobs at once, where a second core can be had. The results are the same either way."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")


def _may_fork() -> bool:
    """Forking is safe only with one thread, and on macOS not even then."""
    return sys.platform == "linux" and threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1


def both(first: Callable[[], A], second: Callable[[], B]) -> tuple[A, B]:
    """What `second` changes may be lost, so all that matters of it must be in its result, which must pickle."""
    if not _may_fork():
        return first(), second()
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.close(reading)
            with open(writing, "wb") as pipe:  # noqa: PTH123 (it is no path)
                pipe.write(pickle.dumps(second()))
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)
    with open(reading, "rb") as answer:  # noqa: PTH123
        try:
            result, data = first(), answer.read()
        except BaseException:
            os.kill(child, signal.SIGKILL)
            raise
        finally:
            _, status = os.waitpid(child, 0)
    if status:  # a job that failed is done again, to raise its error here
        return result, second()
    return result, pickle.loads(data)
