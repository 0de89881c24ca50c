"""The `publish book` command, which typesets a rulebook or a Markdown manuscript."""

from typing import Unpack

import click

import publisher
from publisher.cli import options as shared
from publisher.output.formats import BOOK_FORMATS, FORMATS, format_for_file


def _list_editions() -> str:
    """Returns a sentence that says what the book is in each format, for `--help`."""
    *others, last = (FORMATS[format].book_edition for format in BOOK_FORMATS)
    sentence = f"{', '.join(others)}, or {last}."
    return sentence[0].upper() + sentence[1:]


@click.command()
@shared.manuscript
@shared.game
@shared.option
@shared.paper
@shared.font
@shared.audience
@click.option("--booklet", is_flag=True, help="Put two pages on each side, in order for folding and stapling.")
@click.option("--fold", type=int, metavar="3", help="Set it on the six panels of one leaf, to fold in three.")
@click.option(
    "--flip",
    type=shared.WordChoice("short", "long"),
    help="The edge on which the printer turns a booklet or a trifold.  [default: short]",
)
@click.option("--press", metavar="NAME", help="Write a print shop's interior and cover: lulu, bleed or your own.")
@click.option("--colour", "--color", is_flag=True, help="With --press: keep the interior in colour.")
@click.option(
    "--format",
    type=shared.WordChoice(*BOOK_FORMATS),
    help=f"{_list_editions()}  [default: by -o, or pdf]",
)
@shared.output
@shared.quiet
def book(
    paths: tuple[str, ...],
    game: str | None,
    options: tuple[str, ...],
    paper: str | None,
    fonts: tuple[str, ...],
    audience: str,
    booklet: bool,
    fold: int | None,
    flip: str | None,
    press: str | None,
    colour: bool,
    format: str | None,
    output: str | None,
    force: bool,
    quiet: bool,
    **manuscript_flags: Unpack[shared.ManuscriptFlags],
) -> None:
    """Typeset the rulebook, or Markdown or Word files or folders as they are.

    \b
    Examples:
      publish book
      publish book rules.md --author "A. Writer"
      publish book --paper letter --option multiclass
      publish book --game minidnd --booklet
      publish book adventure.md --fold 3
      publish book --press lulu --paper 6x9in
      publish book --format html
      publish book --for players
    """
    from publisher.cli.game_choice import choose_source, load_if_manuscript
    from publisher.cli.terminal import Terminal, book_length, count_of

    if press is not None and fold is not None:
        raise publisher.UsageError("`--press` cannot be used with `--fold`.", "A trifold is for a home printer.")
    if press is not None and (booklet or flip):
        raise publisher.UsageError("`--press` cannot be used with `--booklet`.", "A shop folds the pages itself.")
    if press is not None and format not in (None, "pdf"):
        raise publisher.UsageError(f"`--press` cannot be used with `--format {format}`.", "A shop prints from PDFs.")
    if colour and press is None:
        raise publisher.UsageError("`--colour` cannot be used without `--press`.", "Other books keep their colours.")
    terminal = Terminal.for_outputs(output, quiet=quiet)
    source = load_if_manuscript(choose_source("book", paths, game, manuscript_flags, terminal))
    loaded_game = source if isinstance(source, publisher.Game) else publisher.load_game(source, with_book=True)
    terminal.warn(loaded_game.warnings)
    if press is not None:
        from publisher.cli.press_output import save_shop_files

        files = publisher.render_for_press(
            loaded_game, press, colour=colour, options=options, paper=paper, fonts=fonts, audience=audience
        )
        save_shop_files(files, terminal, output=output, force=force)
        return

    format = format or format_for_file(output, BOOK_FORMATS)
    document = publisher.render_book(
        loaded_game,
        format=format,
        options=options,
        paper=paper,
        booklet=booklet,
        fold=fold,
        flip=flip,
        fonts=fonts,
        audience=audience,
    )
    terminal.warn(document.warnings)
    (target,) = publisher.save((document, output), force=force)
    if format != "pdf":
        terminal.report_saved(target, f"{len(document.data) / 1000:,.0f} KB")
    elif fold:
        blank = f", {document.blank_panels} of them blank" if document.blank_panels else ""
        terminal.report_saved(target, f"6 panels{blank}, {document.type_size:.1f} pt type")
        terminal.say(f"Print it double-sided at actual size, flipping on the {document.flip} edge.")
        terminal.say("Lay it with the cover face down. Fold the narrow panel in at its marks, and the cover over that.")
    elif booklet:
        sides = document.pages  # each has two of the booklet's pages
        terminal.report_saved(target, f"{count_of(2 * sides, 'page')} on {count_of(sides // 2, 'sheet')}")
        terminal.say(f"Print it double-sided at actual size, flipping on the {flip or 'short'} edge.")
        terminal.say("Keep the sheets in order, fold them together down the middle and staple the fold.")
    else:
        is_under_budget = document.budget is not None and document.pages - document.covers < document.budget
        length = book_length(document, with_budget=is_under_budget)
        terminal.report_saved(target, f"{length}, {document.type_size:.1f} pt type")
