import click

import publisher
from publisher import limits
from publisher.cli import options as shared


@click.command()
@click.argument("what", nargs=-1, required=True)
@click.option("--count", type=click.IntRange(1, limits.COUNT), default=1, metavar="N", help="How many times.")
@click.option("--die", metavar="DICE", help="Roll these dice on the table, instead of its own.")
@click.option("--column", metavar="NAME", help="The table's column to roll by, or to give.")
@click.option("--seed", help="The same seed gives the same results.")
@click.option(
    "--game", metavar="ID|PATH", help="A game, or a Markdown file or folder.  [default: this folder's, or ddd]"
)
@click.option(
    "--format", "form", type=shared.Word("text", "json", "pdf"), help="What to write.  [default: by -o, or text]"
)
@shared.settings
@shared.option
@shared.raw
@shared.paper
@shared.font
@shared.output
@shared.quiet
def roll(
    what: tuple[str, ...],
    count: int,
    die: str | None,
    column: str | None,
    seed: str | None,
    game: str | None,
    form: str | None,
    settings: tuple[str, ...],
    options: tuple[str, ...],
    raw: bool,
    paper: str | None,
    fonts: tuple[str, ...],
    output: str | None,
    force: bool,
    quiet: bool,
) -> None:
    """Roll dice, on a table, or with a generator.

    \b
    Examples:
      publish roll 4d6kh3 --count 6
      publish roll mishaps
      publish roll mishaps --die d4
      publish roll foe --count 8 --set threat=menace --format pdf
      publish roll "wild finds" --game rules.md --seed 7 --format json
    """
    import sys

    from publisher.cli.delivery import tell
    from publisher.cli.here import rolled_here
    from publisher.cli.terminal import Terminal
    from publisher.output.file_names import format_of

    terminal, asked = Terminal(quiet, aside=True), " ".join(what)
    rolls = publisher.roll_on(
        asked,
        game or rolled_here(asked, terminal),
        count=count,
        seed=seed,
        choices=shared.choices(settings),
        options=options,
        raw=raw,
        die=die,
        column=column,
    )
    form = form or format_of(output, ("text", "json", "pdf"))
    document = publisher.render_rolls(rolls, format=form, paper=paper, fonts=fonts)
    output = output or (None if form == "pdf" else "-")
    if form == "text" and output == "-":
        lines = document.data.decode()
        document = publisher.Document(
            data=lines.encode(sys.stdout.encoding, sys.stdout.errors or "replace"), format=form
        )
    terminal.warn([*rolls.warnings, *document.warnings])
    (written,) = publisher.save((document, output), force=force)
    tell(terminal, written)
    if seed is None and form != "json" and sys.stderr and sys.stderr.isatty():
        terminal.say(f"Seed: {rolls.seed}")
