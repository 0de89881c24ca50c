import click

from publisher.cli import options as shared


@click.command()
@shared.game
@shared.option
@shared.paper
@click.option("--booklet", is_flag=True, help="Reflow to half size and impose for folding and stapling.")
@click.option(
    "--flip",
    type=shared.Word("short", "long"),
    help="The edge on which the printer turns a booklet's sheets.  [default: short]",
)
@shared.output
@shared.quiet
def book(
    game: str | None,
    options: tuple[str, ...],
    paper: str,
    booklet: bool,
    flip: str | None,
    output: str | None,
    quiet: bool,
) -> None:
    """Typeset the rulebook.

    \b
    Examples:
      publish book
      publish book --paper letter --option multiclass
      publish book --game minidnd --booklet
    """
    from publisher.cli import files
    from publisher.cli.terminal import Terminal, counted
    from publisher.content.game import locate, read_game
    from publisher.documents.printing import print_book
    from publisher.errors import Problems, UsageError

    if flip and not booklet:
        raise UsageError("--flip cannot be used without --booklet.", "Add --booklet, or drop --flip.")
    folder, problems = locate(game), Problems()
    loaded = read_game(folder, problems, with_book=True)
    if problems or loaded is None:
        from publisher.documents.checking import examine

        loaded = examine(folder, loaded, problems, paper, (), roll=False).game  # raises, adding the prose's mistakes
    path = files.destination(output, loaded.id, "booklet" if booklet else "book")
    printed = print_book(loaded, loaded.find_options(options), paper, booklet, flip or "short")
    files.write({path: printed.pdf})
    terminal = Terminal(quiet, aside=path == files.STANDARD_OUTPUT)
    if booklet:
        terminal.say(f"Wrote {path} ({counted(2 * printed.pages, 'page')} on {counted(printed.pages // 2, 'sheet')})")
        terminal.say(f"Print it double-sided at actual size, flipping on the {flip or 'short'} edge.")
        terminal.say("Keep the sheets in order, fold them together down the middle and staple the fold.")
    else:
        under = f" of {printed.budget} allowed" if printed.budget and printed.pages < printed.budget else ""
        terminal.say(f"Wrote {path} ({counted(printed.pages, 'page')}{under}, {printed.type_size:.1f} pt type)")
