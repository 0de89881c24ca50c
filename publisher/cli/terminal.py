"""What the commands say."""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

import click

from publisher import limits
from publisher.errors import Problem, in_file_order
from publisher.language.markup import harmless

_WORTH_A_BAR = 300


def report_problems(problems: Sequence[Problem]) -> None:
    for place, message, cure in in_file_order(problems)[: limits.PROBLEMS]:
        click.echo(f"{click.style(harmless(place or 'Error') + ':', bold=True)} {harmless(message)}", err=True)
        if cure:
            click.echo(f"    {harmless(cure)}", err=True)
    if len(problems) > limits.PROBLEMS:
        click.echo(f"More than {limits.PROBLEMS} problems. Mend these to see the rest.", err=True)
    elif len(problems) > 1:
        click.echo(f"{len(problems)} problems.", err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class Terminal:
    """With `aside`, standard output is carrying data, so talk goes to standard error."""

    def __init__(self, quiet: bool, aside: bool = False) -> None:
        self.quiet, self.aside = quiet, aside

    def say(self, text: str = "", bold: bool = False) -> None:
        if not self.quiet:
            click.secho(harmless(text), err=self.aside, bold=bold or None)

    def table(self, heads: Sequence[str], rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> None:
        widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
        for row in (heads, *rows):
            cells = (
                cell.rjust(width) if at in right else cell.ljust(width)
                for at, (cell, width) in enumerate(zip(row, widths, strict=True))
            )
            self.say("  ".join(cells).rstrip(), bold=row is heads)

    @contextmanager
    def progress(self, label: str, length: int) -> Iterator[Callable[[], None]]:
        hidden = self.quiet or length < _WORTH_A_BAR or not sys.stderr.isatty()
        if hidden:
            yield lambda: None
            return
        with click.progressbar(length=length, label=label, file=sys.stderr, update_min_steps=length // 100) as bar:
            yield lambda: bar.update(1)
