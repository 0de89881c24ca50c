"""The `publish new` command, which writes the first files of a game or a hack."""

import click

import publisher
from publisher.cli import options as shared


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--extends", metavar="GAME", help="Start a hack of this game, holding only its differences.")
@shared.quiet
def new(folder: str, extends: str | None, quiet: bool) -> None:
    """Start a game of your own in DIR.

    \b
    Examples:
      publish new my-game
      publish new my-hack --extends ddd
    """
    import shlex

    from publisher.cli.terminal import Terminal

    files = publisher.new_game(folder, extends=extends)
    terminal = Terminal(quiet=quiet)
    terminal.say(f"Wrote {len(files)} files in {folder}. Start with game.yaml, or see it at once:")
    for command in (f"cd {shlex.quote(folder)}", "publish book", "publish pregens", "publish preview"):
        terminal.say(f"  {command}")
