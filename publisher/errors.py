"""Errors and warnings about mistakes that a user can mend. Any other exception is a bug, and keeps its traceback."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from publisher import limits
from publisher.media.file_types import is_word

_LONGEST_QUOTED = 70
_LONGEST_NAME, _MOST_COMPARED = 60, 2000  # since finding the nearest name is slow
_MOST_LISTED = 30


class Place(Struct, frozen=True, cache_hash=True, gc=False):
    """A line of a file. `folder` is the game or template folder within which the file may name other files.

    A Word file has no lines, so there `line` counts paragraphs, and `near` quotes the words to look for.
    """

    file: Path
    line: int
    folder: Path
    near: str = ""

    def on_line(self, line: int) -> "Place":
        return Place(self.file, line, self.folder)

    def with_name(self, file_name: str) -> str:
        """Returns the place as a message gives it, such as `rules.md:12` or `rules.docx, under “Gear”`."""
        if is_word(self.file):
            return f"{file_name}, {self.near}" if self.near else file_name
        return f"{file_name}:{self.line}"

    def __str__(self) -> str:
        try:
            name = self.file.relative_to(Path.cwd())
        except (ValueError, OSError):
            name = self.file
        return self.with_name(str(name))


class Problem(NamedTuple):
    """An error or a warning: where it is, what is wrong, and the cure, which is what the user should do about it.

    A message that names an argument spells it as the API does, `name=value` between backticks. The command line
    respells that as an option.
    """

    place: Place | None
    message: str
    cure: str = ""

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        return f"{where}{self.message} {self.cure}".strip()


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    """Sorts problems by file and line. Those with no place come first."""
    return sorted(problems, key=lambda problem: (problem.place.file, problem.place.line) if problem.place else ())


class UserError(Exception):
    """Stops a job because of mistakes in the user's files, or because a file could not be written."""

    exit_status = 1

    def __init__(self, *problems: Problem, warnings: Iterable[Problem] = ()) -> None:
        self.problems, self.warnings = tuple(dict.fromkeys(problems)), tuple(dict.fromkeys(warnings))
        super().__init__("\n".join(map(str, self.problems)))


class Problems(list[Problem]):
    """A list of the errors found so far, with the warnings and the notes beside it.

    It raises a `UserError` once it holds more than anyone would read, since finding each one's cure takes time.
    """

    def __init__(self) -> None:
        self.warnings: list[Problem] = []
        self.notes: list[Problem] = []

    def note(self, note: Problem) -> None:
        """Records something that `check` tells of, and that is no mistake even under `--strict`."""
        self.notes.append(note)

    def warn(self, warning: Problem) -> None:
        """Records a warning, unless it is a repeat or there are already too many."""
        if len(self.warnings) <= limits.PROBLEMS and warning not in self.warnings:
            self.warnings.append(warning)

    def demote_to_warnings(self) -> None:
        """Turns all the errors so far into warnings."""
        for problem in self:
            self.warn(problem)
        self.clear()

    def promote_to_errors(self, warnings: Sequence[Problem]) -> None:
        """Turns some of the warnings into errors."""
        self.warnings = [warning for warning in self.warnings if warning not in warnings]
        self.extend(warnings)

    def append(self, problem: Problem) -> None:
        super().append(problem)
        if len(self) > limits.PROBLEMS:
            raise UserError(*self)


class UsageError(UserError):
    """Stops a job because of a mistake in its options or arguments, rather than in a file."""

    exit_status = 2

    def __init__(self, message: str, cure: str = "") -> None:
        super().__init__(Problem(None, message, cure))


class Fault(Exception):
    """A user's mistake, raised by code that does not know its file and line. A caller that knows them calls `at`."""

    def __init__(self, message: str, cure: str = "") -> None:
        super().__init__(message)
        self.message, self.cure = message, cure

    def problem(self, place: Place | None) -> Problem:
        """Returns the mistake as a problem at a place, for a caller that records it and carries on."""
        return Problem(place, self.message, self.cure)

    def at(self, place: Place | None) -> UserError:
        """Returns the error to raise for the mistake at a place, or in the arguments if the place is None."""
        if place is None:
            return UsageError(self.message, self.cure)
        return UserError(self.problem(place))


def quote(value: object) -> str:
    """Returns a value in quotation marks for a message, on one line and cut short if it is long."""
    text = " ".join(str(value)[:1000].split())
    return f"“{text if len(text) <= _LONGEST_QUOTED else text[: _LONGEST_QUOTED - 1] + '…'}”"


def nearest(wrong: object, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """Returns the known name that is most like a wrong one, if any is alike enough."""
    if not (names := {name.casefold()[:_LONGEST_NAME]: name for name in known}):
        return None
    import difflib

    close = difflib.get_close_matches(str(wrong).casefold()[:_LONGEST_NAME], list(names)[:_MOST_COMPARED], 1, likeness)
    return names[close[0]] if close else None


def misspelling_of(wrong: str, known: Iterable[str]) -> str | None:
    """Returns the known name that `wrong` is probably a typing slip for.

    It is stricter than `nearest`: `cost_2` is no slip for `cost_1`, nor `old_tools` for `tools`.
    """
    digits = re.findall(r"\d+", wrong)
    alike = [name for name in known if abs(len(name) - len(wrong)) < 2 and re.findall(r"\d+", name) == digits]
    swapped = (name for name in alike if len(name) > 3 and name[0] == wrong[0] and sorted(name) == sorted(wrong))
    return next(swapped, None) or nearest(wrong, alike, 0.8)


def suggest(wrong: object, known: Iterable[str]) -> str:
    """Returns the cure for an unknown name: "Did you mean" the nearest known one, or else a list of them all."""
    listed = list(dict.fromkeys(known))
    if close := nearest(wrong, listed):
        return f"Did you mean {quote(close)}?"
    return list_choices(listed)


def list_choices(listed: Sequence[str]) -> str:
    """Returns a sentence that offers some names to choose from."""
    if not listed:
        return "There are none to choose from."
    names = ", ".join(name[:_LONGEST_NAME] for name in listed[:_MOST_LISTED])
    return f"Choose from: {names}, …" if len(listed) > _MOST_LISTED else f"Choose from: {names}."
