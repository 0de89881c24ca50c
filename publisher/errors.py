"""Mistakes that a user can mend. Anything else is a bug and keeps its traceback."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from publisher import limits


class Place(NamedTuple):
    """A line of a file. `folder` is the game or template folder that the file may draw on."""

    file: Path
    line: int
    folder: Path

    def __str__(self) -> str:
        here = Path.cwd()
        name = self.file.relative_to(here) if self.file.is_relative_to(here) else self.file
        return f"{name}:{self.line}"


class Problem(NamedTuple):
    place: Place | None
    message: str
    cure: str = ""

    def __str__(self) -> str:
        return f"{f'{self.place}: ' if self.place else ''}{self.message} {self.cure}".strip()


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.place[:2] if problem.place else ())


class UserError(Exception):
    """Bad content or a failed write."""

    exit_status = 1

    def __init__(self, *problems: Problem) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("\n".join(map(str, self.problems)))


class Problems(list[Problem]):
    """Gives up once there are more than anyone would read, since finding each one's cure takes time."""

    def append(self, problem: Problem) -> None:
        super().append(problem)
        if len(self) > limits.PROBLEMS:
            raise UserError(*self)


class UsageError(UserError):
    """Something wrong in what was asked for, rather than in a file."""

    exit_status = 2

    def __init__(self, message: str, cure: str = "") -> None:
        super().__init__(Problem(None, message, cure))


class Fault(Exception):
    """A mistake found by code that does not know its place. Whoever does know it calls `at`."""

    def __init__(self, message: str, cure: str = "") -> None:
        super().__init__(message)
        self.message, self.cure = message, cure

    def at(self, place: Place | None) -> UserError:
        if place is None:
            return UsageError(self.message, self.cure)
        return UserError(Problem(place, self.message, self.cure))


def quote(value: object) -> str:
    text = " ".join(str(value).split())
    return f"“{text if len(text) <= 70 else text[:69] + '…'}”"


def nearest(wrong: object, known: Iterable[str], likeness: float = 0.7) -> str | None:
    import difflib

    names = {name.casefold()[:60]: name for name in known}
    close = difflib.get_close_matches(str(wrong).casefold()[:60], list(names)[:2000], 1, likeness)
    return names[close[0]] if close else None


def suggest(wrong: object, known: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest known one, or else the list."""
    listed = list(dict.fromkeys(known))
    if close := nearest(wrong, listed):
        return f"Did you mean {quote(close)}?"
    if not listed:
        return "There are none to choose from."
    return f"Choose from: {', '.join(name[:60] for name in listed[:30])}{', …' if len(listed) > 30 else '.'}"
