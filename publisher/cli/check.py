import click

from publisher.cli import options as shared


@click.command()
@shared.game
@shared.option
@shared.paper
@shared.quiet
def check(game: str | None, options: tuple[str, ...], paper: str, quiet: bool) -> None:
    """Find every mistake in a game, each with its line and its cure.

    \b
    Examples:
      publish check
      publish check --game my-hack --paper letter
    """
    from publisher.cli.terminal import Terminal, counted
    from publisher.content.game import locate
    from publisher.documents.checking import check_game

    report = check_game(locate(game), paper, options)
    budget = f" of {report.book.budget} allowed" if report.book.budget else ""
    Terminal(quiet).say(
        f"{report.game.title}: no problems. The book takes {counted(report.book.pages, 'page')}{budget}, "
        f"and {counted(report.rolled, 'test character')} rolled and printed."
    )
