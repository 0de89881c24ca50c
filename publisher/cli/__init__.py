"""The `publish` command line. Each command imports the library only when it runs, so that `--help` is instant."""

import gc
import os
import sys
from contextlib import suppress

import click

import publisher
from publisher.cli import book, cards, check, games, new, odds, pregens, preview, roll, sheet, streams, tables


class CommandGroup(click.Group):
    """The `publish` command. It is the one place where a user's mistake becomes a message and an exit status."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            os.getcwd()  # noqa: PTH109
        except FileNotFoundError:
            raise click.ClickException("The current folder no longer exists.\n    Change to one that does.") from None
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise  # caught first, since merely naming `UserError` below imports the library
        except publisher.UserError as error:
            from publisher.cli.terminal import print_error

            print_error(error)
            ctx.exit(error.exit_status)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. Earlier files are untouched.", err=True)
            ctx.exit(1)


@click.group(
    cls=CommandGroup,
    commands=[
        book.book,
        pregens.pregens,
        sheet.sheet,
        cards.cards,
        roll.roll,
        tables.tables,
        new.new,
        check.check,
        odds.odds,
        preview.preview,
        games.games,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(publisher.__version__, prog_name="publish", message="%(prog)s %(version)s")
def publish() -> None:
    """Typeset a tabletop RPG's rulebook, and roll its characters onto printable sheets.

    \b
    Examples:
      publish book
      publish book rules.md
      publish pregens --count 20
      publish pregens --game minidnd --packet
      publish new my-hack --extends ddd
    """


def main() -> None:
    """Runs the command line as a process of its own."""
    streams.prepare()
    gc.disable()  # a run makes millions of objects, hardly any in cycles, and then ends
    try:
        publish(prog_name="publish", windows_expand_args=False)
    except OSError as error:
        with suppress(OSError):
            click.echo(f"Error: Could not use {error.filename or 'standard output'}: {error.strerror}.", err=True)
        sys.exit(1)
    finally:
        streams.flush_or_discard()
        gc.freeze()  # otherwise the interpreter would collect them all on its way out
