"""The command line. Each command imports the library only when it runs, so that `--help` is instant."""

import gc
import io
import sys
from typing import Any

import click

from publisher import __version__
from publisher.cli import book, check, games, new, odds, pregens, preview, sheet


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """The one place where a user's mistake becomes a message."""
        from publisher.cli.terminal import report_problems
        from publisher.errors import UserError

        try:
            return super().invoke(ctx)
        except UserError as error:
            report_problems(error.problems)
            ctx.exit(error.exit_status)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. Earlier files are untouched.", err=True)
            ctx.exit(1)


@click.group(
    cls=Commands,
    commands=[book.book, pregens.pregens, sheet.sheet, new.new, check.check, odds.odds, preview.preview, games.games],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="publish", message="%(prog)s %(version)s")
def publish() -> None:
    """Typeset a tabletop RPG's rulebook, and roll its characters onto printable sheets.

    \b
    Examples:
      publish book
      publish pregens --count 20
      publish pregens --game minidnd --packet
      publish new my-hack --extends ddd
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    gc.disable()  # a run makes millions of objects, hardly any in cycles, and then ends
    try:
        publish(prog_name="publish")
    finally:
        gc.freeze()  # or the interpreter would sweep them all on its way out
