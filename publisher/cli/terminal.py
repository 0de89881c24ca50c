"""Prints the commands' messages: errors, warnings, tables, progress bars and the files that were saved."""

import shlex
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Literal, Self

import click

from publisher import limits
from publisher.api.option_spelling import spell_as_options
from publisher.errors import Problem, UserError, in_file_order
from publisher.output.document import Document
from publisher.output.targets import SaveTarget, is_standard_output
from publisher.sanitize import mask_control_characters

_FEWEST_STEPS_FOR_A_BAR = 300


class Terminal:
    """A command's messages. `use_stderr` is for a command whose standard output carries data."""

    def __init__(self, *, quiet: bool = False, use_stderr: bool = False) -> None:
        self.quiet, self.use_stderr = quiet, use_stderr
        self._shown_warnings: set[Problem] = set()

    @classmethod
    def for_outputs(cls, *paths: str | None, quiet: bool) -> Self:
        """Returns a terminal that keeps off standard output if a file is to be written there."""
        return cls(quiet=quiet, use_stderr=any(map(is_standard_output, paths)))

    def say(self, text: str = "", *, bold: bool = False) -> None:
        if not self.quiet:
            click.secho(mask_control_characters(text), err=self.use_stderr, bold=bold or None)

    def warn(self, warnings: Iterable[Problem]) -> None:
        """Prints the warnings that have not been printed yet."""
        new_warnings = [warning for warning in dict.fromkeys(warnings) if warning not in self._shown_warnings]
        self._shown_warnings.update(new_warnings)
        _print_problems(new_warnings, "Warning")

    def note(self, problem: Problem) -> None:
        """Prints something that is no mistake but may surprise the user."""
        _print_problems([problem], "Note")

    def report_saved(self, target: SaveTarget, details: str = "", *, verb: str = "Wrote") -> None:
        """Prints a line such as `Wrote build/ddd-sheet.pdf (1 page)`."""
        if target.state != "standard output":
            replacing = ", replacing the earlier one" if target.state == "replaced" else ""
            self.say(f"{verb} {target.path}{f' ({details})' if details else ''}{replacing}")

    def table(
        self, heads: Sequence[str], rows: Sequence[Sequence[str]], *, right_aligned: Collection[int] = ()
    ) -> None:
        """Prints rows in aligned columns. `right_aligned` holds the indexes of columns."""
        widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
        for row in (heads, *rows):
            cells = (
                cell.rjust(width) if index in right_aligned else cell.ljust(width)
                for index, (cell, width) in enumerate(zip(row, widths, strict=True))
            )
            self.say("  ".join(cells).rstrip(), bold=row is heads)

    @contextmanager
    def progress(self, label: str) -> Iterator[Callable[[int], None] | None]:
        """Yields a `progress` function for the API, which shows a bar if there is enough to wait for."""
        bar = None
        with ExitStack() as stack:

            def advance(total: int) -> None:
                nonlocal bar
                if bar is None and total >= _FEWEST_STEPS_FOR_A_BAR:
                    bar = stack.enter_context(
                        click.progressbar(length=total, label=label, file=sys.stderr, update_min_steps=total // 100)
                    )
                if bar is not None:
                    bar.update(1)

            yield advance if stderr_is_a_terminal() and not self.quiet else None


def print_error(error: UserError) -> None:
    """Prints an error's warnings, then its problems, then how many there are."""
    _print_problems(error.warnings, "Warning")
    _print_problems(error.problems, "Error")
    if 1 < len(error.problems) <= limits.PROBLEMS:
        click.echo(f"{len(error.problems)} problems.", err=True)
    elif not error.problems:
        click.echo(f"{count_of(len(error.warnings), 'warning')}, which --strict does not allow.", err=True)


def _print_problems(problems: Iterable[Problem], kind: Literal["Error", "Warning", "Note"]) -> None:
    ordered = in_file_order(problems)
    for place, message, cure in ordered[: limits.PROBLEMS]:
        heading = (
            f"{mask_control_characters(place)}: {kind}"
            if place and kind != "Error"
            else mask_control_characters(place or kind)
        )
        click.echo(
            f"{click.style(heading + ':', bold=True)} {mask_control_characters(spell_as_options(message))}", err=True
        )
        if cure:
            click.echo(f"    {mask_control_characters(spell_as_options(cure))}", err=True)
    if len(ordered) > limits.PROBLEMS:
        noun = "problems" if kind == "Error" else "warnings"
        click.echo(f"More than {limits.PROBLEMS} {noun}. Mend these to see the rest.", err=True)


def stderr_is_a_terminal() -> bool:
    return bool(sys.stderr and sys.stderr.isatty())


def count_of(number: int, noun: str) -> str:
    """Returns a count with its noun: `1 page` or `1,200 pages`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def book_length(book: Document, *, with_budget: bool) -> str:
    """Returns a phrase such as `14 pages of 16 allowed and a cover`."""
    allowed = f" of {book.budget} allowed" if book.budget and with_budget else ""
    covers = ("", " and a cover", " and covers")[book.covers]
    return count_of(book.pages - book.covers, "page") + allowed + covers


def relative_to_current_folder(path: Path) -> Path:
    """Returns the path from the current folder if it lies within it, and otherwise unchanged."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def shell_argument(path: Path) -> str:
    """Returns the path as the user would type it in a command."""
    return shlex.quote(str(relative_to_current_folder(path)))
