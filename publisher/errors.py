"""Mistakes that a user can mend. Anything else is a bug and keeps its traceback."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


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


class UserError(Exception):
    """Bad content or a failed write."""

    exit_status = 1

    def __init__(self, *problems: Problem) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("\n".join(map(str, self.problems)))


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


def suggest(wrong: object, known: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest known one, or else the list."""
    import difflib

    names = {name.casefold(): name for name in known}
    if close := difflib.get_close_matches(str(wrong).casefold()[:100], list(names)[:2000], 1, 0.7):
        return f"Did you mean {quote(names[close[0]])}?"
    listed = list(names.values())
    if not listed:
        return "There are none to choose from."
    return f"Choose from: {', '.join(listed[:30])}{', …' if len(listed) > 30 else '.'}"
