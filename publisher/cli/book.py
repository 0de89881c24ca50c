import click

import publisher
from publisher.cli import options as shared


@click.command()
@shared.manuscript
@shared.game
@shared.option
@shared.paper
@shared.font
@click.option("--booklet", is_flag=True, help="Reflow to half size and impose for folding and stapling.")
@click.option(
    "--flip",
    type=shared.Word("short", "long"),
    help="The edge on which the printer turns a booklet's sheets.  [default: short]",
)
@click.option("--press", metavar="NAME", help="Write a print shop's interior and cover: lulu, bleed or your own.")
@click.option("--colour", "--color", is_flag=True, help="With --press: keep the interior in colour.")
@click.option(
    "--format",
    "form",
    type=shared.Word("pdf", "html", "epub"),
    help="Pages, one web page for phones, or an e-book.  [default: by -o, or pdf]",
)
@shared.output
@shared.quiet
def book(
    paths: tuple[str, ...],
    game: str | None,
    options: tuple[str, ...],
    paper: str | None,
    fonts: tuple[str, ...],
    booklet: bool,
    flip: str | None,
    press: str | None,
    colour: bool,
    form: str | None,
    output: str | None,
    force: bool,
    quiet: bool,
    **about: str,
) -> None:
    """Typeset the rulebook, or Markdown files or folders as they are.

    \b
    Examples:
      publish book
      publish book rules.md --author "A. Writer"
      publish book --paper letter --option multiclass
      publish book --game minidnd --booklet
      publish book --press lulu --paper 6x9in
      publish book --format html
    """
    from publisher.cli.delivery import tell, terminal_for
    from publisher.cli.here import chosen
    from publisher.cli.terminal import counted, extent
    from publisher.output.file_names import format_of

    if press is not None and (booklet or flip):
        raise publisher.UsageError("`--press` cannot be used with `--booklet`.", "A shop folds the pages itself.")
    if press is not None and form not in (None, "pdf"):
        raise publisher.UsageError(f"`--press` cannot be used with `--format {form}`.", "A shop prints from PDFs.")
    if colour and press is None:
        raise publisher.UsageError("`--colour` cannot be used without `--press`.", "Other books keep their colours.")
    terminal = terminal_for(quiet, output)
    source = chosen("book", paths, game, about, terminal)
    loaded = source if isinstance(source, publisher.Game) else publisher.load_game(source, with_book=True)
    terminal.warn(loaded.warnings)
    if press is not None:
        from publisher.cli.shop import deliver

        files = publisher.render_for_press(loaded, press, colour=colour, options=options, paper=paper, fonts=fonts)
        deliver(files, output, force, terminal)
        return
    form = form or format_of(output, ("pdf", "html", "epub"))
    printed = publisher.render_book(
        loaded, format=form, options=options, paper=paper, booklet=booklet, flip=flip, fonts=fonts
    )
    terminal.warn(printed.warnings)
    (written,) = publisher.save((printed, output), force=force)
    if form != "pdf":
        tell(terminal, written, f"{len(printed.data) / 1000:,.0f} KB")
    elif booklet:
        tell(terminal, written, f"{counted(2 * printed.pages, 'page')} on {counted(printed.pages // 2, 'sheet')}")
        terminal.say(f"Print it double-sided at actual size, flipping on the {flip or 'short'} edge.")
        terminal.say("Keep the sheets in order, fold them together down the middle and staple the fold.")
    else:
        is_under = printed.budget is not None and printed.pages - printed.covers < printed.budget
        tell(terminal, written, f"{extent(printed, is_under)}, {printed.type_size:.1f} pt type")
