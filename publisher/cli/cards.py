"""The `publish cards` command, which prints a game's decks of cards or tiles."""

import click

import publisher
from publisher import limits
from publisher.cli import options as shared


@click.command()
@click.argument("deck", required=False)
@click.option("--count", type=click.IntRange(1, limits.COUNT), metavar="N", help="How many, of a deck that is rolled.")
@click.option("--seed", help="The same seed rolls the same cards.")
@shared.game
@shared.option
@shared.paper
@click.option(
    "--flip",
    type=shared.WordChoice("long", "short", "none"),
    default="long",
    help="The edge on which the printer turns the paper; none leaves out the backs.  [default: long]",
)
@shared.font
@shared.output
@shared.quiet
def cards(
    deck: str | None,
    count: int | None,
    seed: str | None,
    game: str | None,
    options: tuple[str, ...],
    paper: str | None,
    flip: str,
    fonts: tuple[str, ...],
    output: str | None,
    force: bool,
    quiet: bool,
) -> None:
    """Print a deck of cards or tiles, or all of a game's decks.

    \b
    Examples:
      publish cards
      publish cards spells --paper letter --flip none
      publish cards hirelings --game my-hack --count 18 --seed inn
    """
    from publisher.cli.terminal import Terminal, count_of

    terminal = Terminal.for_outputs(output, quiet=quiet)
    loaded_game = publisher.load_game(game)
    document = publisher.render_cards(
        loaded_game, deck, count=count, seed=seed, options=options, paper=paper, flip=flip, fonts=fonts
    )
    terminal.warn([*loaded_game.warnings, *document.warnings])
    (target,) = publisher.save((document, output), force=force)
    if document.seed:
        terminal.say(f"Seed: {document.seed}")
    terminal.report_saved(target, f"{count_of(document.cards, 'card')}, {count_of(document.pages, 'page')}")
    if document.flip:
        terminal.say(f"Print it double-sided, flipping on the {document.flip} edge, at actual size.")
