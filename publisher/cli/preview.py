"""The `publish preview` command, which serves the pages to a browser until it is stopped."""

from typing import Unpack

import click

from publisher.cli import options as shared


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8420,
    show_default=True,
    metavar="N",
    help="Where to listen on this computer. 0 takes any free port.",
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@shared.manuscript
@shared.game
@shared.option
@shared.paper
@shared.font
@shared.audience
@shared.quiet
def preview(
    port: int,
    no_browser: bool,
    paths: tuple[str, ...],
    game: str | None,
    options: tuple[str, ...],
    paper: str | None,
    fonts: tuple[str, ...],
    audience: str,
    quiet: bool,
    **manuscript_flags: Unpack[shared.ManuscriptFlags],
) -> None:
    """See the pages in a browser while you write: a game, Markdown or Word files, or a party file.

    \b
    Examples:
      publish preview
      publish preview rules.md
      publish preview party.yaml
      publish preview --game minidnd --paper letter
      publish preview --port 0 --no-browser
    """
    import gc
    import threading
    import time
    import webbrowser
    from contextlib import suppress
    from pathlib import Path

    from publisher.api.games import find_source
    from publisher.cli.game_choice import choose_source
    from publisher.cli.terminal import Terminal
    from publisher.game.game import Manuscript
    from publisher.media.file_types import YAML_SUFFIXES
    from publisher.party.load import read_party
    from publisher.preview.server import serving
    from publisher.preview.source import PreviewSource

    gc.enable()  # the preview runs for hours
    gc.set_threshold(200_000, 5, 2)  # collecting in mid-layout is slow, and finds nothing
    terminal = Terminal(quiet=quiet)
    file = Path(paths[0]) if len(paths) == 1 else None
    if file and file.suffix.lower() in YAML_SUFFIXES and file.stem.lower() != "game":
        if not file.is_file():
            read_party(file)  # it raises the error that says why the file cannot be read
        preview_source = PreviewSource(find_source(game) if game else None, file.resolve())
    else:
        source = choose_source("preview", paths, game, manuscript_flags, terminal)
        preview_source = PreviewSource(source if isinstance(source, Manuscript) else find_source(source))
    preview_source = preview_source._replace(is_for_players=audience == "players")
    with suppress(KeyboardInterrupt), serving(preview_source, port, options, paper, fonts) as address:
        terminal.say(f"Previewing at {address}")
        terminal.say("Save a file to refresh the pages. Ctrl-C stops.")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            time.sleep(0.2)  # short, because a Ctrl-C that lands on another thread does not end a sleep
    terminal.say("\nStopped.")
