"""The `publish check` command, which reports the mistakes in a game or a manuscript."""

from typing import Unpack

import click

import publisher
from publisher.cli import options as shared


@click.command()
@click.option("--strict", is_flag=True, help="Fail on a warning too.")
@shared.manuscript
@shared.game
@shared.option
@shared.paper
@shared.font
@shared.quiet
def check(
    strict: bool,
    paths: tuple[str, ...],
    game: str | None,
    options: tuple[str, ...],
    paper: str | None,
    fonts: tuple[str, ...],
    quiet: bool,
    **manuscript_flags: Unpack[shared.ManuscriptFlags],
) -> None:
    """Find every mistake in a game or a manuscript, each with its line and its cure.

    \b
    Examples:
      publish check
      publish check chapters --strict
      publish check --game my-hack --paper letter
    """
    import gc

    from publisher.cli.game_choice import choose_source, load_if_manuscript
    from publisher.cli.terminal import Terminal, book_length, count_of

    gc.enable()  # it prints one document after another, and each must free its memory for the next
    gc.set_threshold(50_000, 5, 2)
    terminal = Terminal(quiet=quiet)
    source = load_if_manuscript(choose_source("check", paths, game, manuscript_flags, terminal))
    report = publisher.check(source, options=options, paper=paper, fonts=fonts, strict=strict)
    terminal.warn(report.warnings)
    for note in (*(() if quiet else report.notes), *report.book.long_tables):
        terminal.note(note)
    verdict = f"no problems, but {count_of(len(report.warnings), 'warning')}" if report.warnings else "no problems"
    if report.game.is_manuscript:
        rollable_count = sum(bool(table.die) for table in report.game.tables.find_all().values())
        rolling = f"{count_of(rollable_count, 'table')} can be rolled on"
    else:
        rolling = f"{count_of(report.rolled, 'test character')} rolled and printed"
    length = book_length(report.book, with_budget=True)
    terminal.say(f"{report.game.title}: {verdict}. The book takes {length}, and {rolling}.")
