"""Runs two functions at once in two processes, or one after the other where there is no second core."""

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
    """Tells whether there is a second core and forking is safe, which needs Linux and only one thread."""
    return sys.platform == "linux" and threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1


def run_both(first: Callable[[], A], second: Callable[[], B]) -> tuple[A, B]:
    """Calls two functions, at once if possible, and returns their results.

    `second` may run in another process, so its side effects may be lost and its result must pickle.
    """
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
