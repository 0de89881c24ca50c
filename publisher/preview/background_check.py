"""Runs `publish check` for the preview in a child process, so that it slows no refresh and a new save can end it."""

import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from publisher.errors import Problem, UserError
from publisher.game.game import Manuscript
from publisher.media.assets import FontFile


class CheckRequest(NamedTuple):
    """The arguments of `check_game`."""

    source: Path | Manuscript
    paper: str
    options: tuple[str, ...]
    fonts: tuple[FontFile, ...]


class Findings(NamedTuple):
    """The errors and the warnings that were found in a game."""

    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()


class BackgroundCheck:
    """The checks of one revision of the game's files. They run one at a time, and their findings are kept."""

    def __init__(self) -> None:
        self._run_lock, self._process_lock = threading.Lock(), threading.Lock()
        self._findings: dict[CheckRequest, Findings] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._is_cancelled = False

    def findings(self, request: CheckRequest) -> Findings | None:
        """Waits for the check and returns what it found, or None if it was cancelled first."""
        with self._run_lock:
            if request not in self._findings and (findings := self._run(request)) is not None:
                self._findings[request] = findings
            return self._findings.get(request)

    def cancel(self) -> None:
        """Ends the check that is running, and starts no more."""
        with self._process_lock:
            self._is_cancelled = True
            if self._process:
                self._process.kill()

    def _run(self, request: CheckRequest) -> Findings | None:
        with self._process_lock:
            if self._is_cancelled:
                return None
            # With -P, nothing is imported from the current folder, which may be a stranger's game.
            self._process = process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import child_main; child_main()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,  # Ctrl-C is for the preview, which then ends the child
            )
        stdout, stderr = process.communicate(pickle.dumps(request))
        if self._is_cancelled:
            return None
        if process.returncode:
            raise RuntimeError(f"check stopped: {stderr.decode(errors='replace')}")
        return Findings(*pickle.loads(stdout))


def child_main() -> None:
    """Reads a pickled request from standard input, and writes the pickled findings to standard output."""
    from publisher.build.check import check_game

    request: CheckRequest = pickle.load(sys.stdin.buffer)
    try:
        findings = Findings((), check_game(request.source, request.paper, request.options, request.fonts).warnings)
    except UserError as error:
        findings = Findings(error.problems, error.warnings)
    sys.stdout.buffer.write(pickle.dumps(findings))
