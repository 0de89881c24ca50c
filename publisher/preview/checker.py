"""Runs `check` beside the preview: in a process of its own, so that it slows no save and the next one can end it."""

import os
import pickle
import subprocess
import sys
import threading
from typing import NamedTuple

from publisher.errors import Problem, UserError


class Findings(NamedTuple):
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()


def find(arguments: tuple[object, ...]) -> Findings:
    from publisher.build.check import check_game

    try:
        return Findings((), check_game(*arguments).warnings)  # type: ignore[arg-type]
    except UserError as error:
        return Findings(error.problems, error.warnings)


def answer() -> None:
    sys.stdout.buffer.write(pickle.dumps(find(pickle.load(sys.stdin.buffer))))


class Checker:
    """For one state of the files."""

    def __init__(self) -> None:
        self._turn, self._starting = threading.Lock(), threading.Lock()
        self._found: dict[tuple[object, ...], Findings] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._is_ended = False

    def findings(self, *arguments: object) -> Findings | None:
        """Of `check_game` with these arguments. None once it has been ended."""
        with self._turn:
            if arguments not in self._found and (found := self._run(arguments)) is not None:
                self._found[arguments] = found
            return self._found.get(arguments)

    def end(self) -> None:
        with self._starting:
            self._is_ended = True
            if self._process:
                self._process.kill()

    def _run(self, arguments: tuple[object, ...]) -> Findings | None:
        with self._starting:
            if self._is_ended:
                return None
            # With -P, nothing is imported from the current folder, which may be a stranger's game.
            self._process = process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import answer; answer()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,  # Ctrl-C is for the preview, which then ends this
            )
        said, complaints = process.communicate(pickle.dumps(arguments))
        if self._is_ended:
            return None
        if process.returncode:
            raise RuntimeError(f"check stopped: {complaints.decode(errors='replace')}")
        return Findings(*pickle.loads(said))
