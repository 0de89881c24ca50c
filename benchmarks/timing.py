"""Times whole processes, taking turns so that a busy moment falls on all of them alike."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

PUBLISH = str(Path(sys.executable).with_name("publish"))
# A child's peak memory starts from its parent's, so a bare interpreter does the launching.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss, usage.ru_utime + usage.ru_stime)
sys.exit(bool(status))
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float
    output: Path

    @property
    def kilobytes(self) -> float:
        return self.output.stat().st_size / 1000 if self.output.exists() else 0

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB" + f", {self.kilobytes:,.0f} KB" * bool(self.kilobytes)


def side_by_side(commands: list[list[str]], runs: int) -> list[Timing]:
    """The median time and peak memory of each. `OUT` in a command stands for a file of its own."""
    endings = ["json" if "json" in command else "pdf" for command in commands]
    outputs = [Path(f"out-{time.monotonic_ns()}-{index}.{ending}") for index, ending in enumerate(endings)]
    samples = [[] for _ in commands]
    for _ in range(runs):
        for command, output, own in zip(commands, outputs, samples, strict=True):
            words = [str(output) if word == "OUT" else str(word) for word in command]
            report = subprocess.run([sys.executable, "-S", "-c", _LAUNCHER, *words], capture_output=True, text=True)
            if report.returncode:
                sys.exit(f"{' '.join(words)} failed:\n{report.stderr}")
            seconds, peak, cpu_seconds = map(float, report.stdout.split())
            own.append((seconds, peak / (1e6 if os.uname().sysname == "Darwin" else 1e6 / 1024), cpu_seconds))
    return [Timing(*map(median, zip(*own, strict=True)), output) for own, output in zip(samples, outputs, strict=True)]


def publish(arguments: str) -> list[str]:
    return [PUBLISH, *arguments.split()]


def print_table(heads: list[str], rows) -> None:
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
