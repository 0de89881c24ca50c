import click

from publisher import limits
from publisher.cli import options as shared


@click.command()
@click.option("--level", type=shared.Typed(), metavar="L", help="The level to roll at.")
@click.option(
    "--count",
    type=click.IntRange(1, limits.COUNT),
    default=2000,
    show_default=True,
    metavar="N",
    help="The size of the sample.",
)
@shared.seed
@shared.raw
@shared.game
@shared.option
@click.option(
    "--format", "form", type=shared.Word("text", "json"), default="text", show_default=True, help="What to write."
)
@shared.output
@shared.quiet
def odds(
    level: str | None,
    count: int,
    seed: str | None,
    raw: bool,
    game: str | None,
    options: tuple[str, ...],
    form: str,
    output: str | None,
    quiet: bool,
) -> None:
    """Show what the rules produce, over a large sample.

    \b
    Examples:
      publish odds
      publish odds --level 5 --raw --format json
    """
    import sys

    from publisher.cli import files
    from publisher.cli.histograms import describe
    from publisher.cli.terminal import Terminal
    from publisher.content.game import load_game, locate
    from publisher.engine import batch
    from publisher.engine.export import to_json
    from publisher.engine.odds import tally

    loaded = load_game(locate(game))
    levels = loaded.levels[:1] if level is None else batch.parse_levels(loaded, level)
    path = files.destination(output or "-")
    terminal = Terminal(quiet, aside=True)
    with terminal.progress("Rolling", count) as progress:
        request = batch.Request(seed=seed or "odds", count=count, levels=levels, options=options, raw=raw)
        report = tally(batch.roll(loaded, request, progress))
    if form == "json":
        files.write({path: to_json(report)})
    else:
        encoding = sys.stdout.encoding if path == files.STANDARD_OUTPUT else "utf-8"
        title = f"{loaded.title}, {loaded.level_word} {level or levels[0]}"
        files.write({path: describe(title, report, "utf" in encoding.lower()).encode(encoding, "replace")})
    if path != files.STANDARD_OUTPUT:
        terminal.say(f"Wrote {path}")
