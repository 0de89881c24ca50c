"""What the commands say."""

import shlex
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from publisher import limits
from publisher.api.option_spelling import with_options
from publisher.errors import Problem, UserError, in_file_order
from publisher.output.document import Document
from publisher.sanitize import harmless

_WORTH_A_BAR = 300


def _report(problems: Iterable[Problem], kind: str) -> None:
    ordered = in_file_order(problems)
    for place, message, cure in ordered[: limits.PROBLEMS]:
        heading = f"{harmless(place)}: {kind}" if place and kind != "Error" else harmless(place or kind)
        click.echo(f"{click.style(heading + ':', bold=True)} {harmless(with_options(message))}", err=True)
        if cure:
            click.echo(f"    {harmless(with_options(cure))}", err=True)
    if len(ordered) > limits.PROBLEMS:
        noun = "problems" if kind == "Error" else "warnings"
        click.echo(f"More than {limits.PROBLEMS} {noun}. Mend these to see the rest.", err=True)


def report_error(error: UserError) -> None:
    _report(error.warnings, "Warning")
    _report(error.problems, "Error")
    if 1 < len(error.problems) <= limits.PROBLEMS:
        click.echo(f"{len(error.problems)} problems.", err=True)
    elif not error.problems:
        click.echo(f"{counted(len(error.warnings), 'warning')}, which --strict does not allow.", err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def extent(book: Document, with_budget: bool) -> str:
    allowed = f" of {book.budget} allowed" if book.budget and with_budget else ""
    return counted(book.pages - book.covers, "page") + allowed + ("", " and a cover", " and covers")[book.covers]


class Terminal:
    """With `aside`, standard output is carrying data, so talk goes to standard error."""

    def __init__(self, quiet: bool, aside: bool = False) -> None:
        self.quiet, self.aside = quiet, aside
        self._warned: set[Problem] = set()

    def say(self, text: str = "", bold: bool = False) -> None:
        if not self.quiet:
            click.secho(harmless(text), err=self.aside, bold=bold or None)

    def warn(self, warnings: Iterable[Problem]) -> None:
        new = [warning for warning in dict.fromkeys(warnings) if warning not in self._warned]
        self._warned.update(new)
        _report(new, "Warning")

    def note(self, problem: Problem) -> None:
        """Something that is no mistake, and may surprise."""
        _report([problem], "Note")

    def argument(self, path: Path) -> str:
        """As it would be typed here."""
        return shlex.quote(str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path))

    def table(self, heads: Sequence[str], rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> None:
        widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
        for row in (heads, *rows):
            cells = (
                cell.rjust(width) if at in right else cell.ljust(width)
                for at, (cell, width) in enumerate(zip(row, widths, strict=True))
            )
            self.say("  ".join(cells).rstrip(), bold=row is heads)

    @contextmanager
    def progress(self, label: str) -> Iterator[Callable[[int], None] | None]:
        """The bar appears once it is known that there is enough to wait for."""
        bars: list[Any] = []
        with ExitStack() as stack:

            def advance(total: int) -> None:
                if total >= _WORTH_A_BAR and not bars:
                    bar = click.progressbar(length=total, label=label, file=sys.stderr, update_min_steps=total // 100)
                    bars.append(stack.enter_context(bar))
                for shown in bars:
                    shown.update(1)

            yield None if self.quiet or not (sys.stderr and sys.stderr.isatty()) else advance
