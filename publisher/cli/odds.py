"""The `publish odds` command, which rolls a large sample and reports what the rules produce."""

import click

import publisher
from publisher import limits
from publisher.cli import options as shared
from publisher.output.formats import REPORT_FORMATS, format_for_file


@click.command()
@click.argument("generator", required=False)
@click.option("--level", metavar="L", help="The level to roll at.")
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
@click.option("--format", type=shared.WordChoice(*REPORT_FORMATS), help="What to write.  [default: by -o, or text]")
@shared.output
@shared.quiet
def odds(
    generator: str | None,
    level: str | None,
    count: int,
    seed: str | None,
    raw: bool,
    game: str | None,
    options: tuple[str, ...],
    format: str | None,
    output: str | None,
    force: bool,
    quiet: bool,
) -> None:
    """Show what the rules produce, over a large sample.

    \b
    Examples:
      publish odds
      publish odds foe
      publish odds --level 5 --raw --format json
    """
    import sys

    from publisher.api.odds import sample_odds
    from publisher.cli.odds_report import format_odds
    from publisher.cli.streams import encode_for_stdout
    from publisher.cli.terminal import Terminal
    from publisher.engine.json_export import to_json
    from publisher.engine.table_roller import no_such_generator
    from publisher.ids import slug

    terminal = Terminal(quiet=quiet, use_stderr=True)
    loaded_game = publisher.load_game(game)
    title, seed = loaded_game.title, seed or "odds"
    if generator:
        if slug(generator) not in loaded_game.generators:
            raise no_such_generator(loaded_game, generator)
        if level:
            raise publisher.UsageError("A generator has no levels.", "Drop --level.")
        rolls = publisher.roll_on(generator, loaded_game, count=count, seed=seed, options=options, raw=raw)
        report, warnings = publisher.odds(rolls), list(rolls.warnings)
    else:
        with terminal.progress("Rolling") as progress:
            report, warnings = sample_odds(
                loaded_game, count, seed=seed, level=level, options=options, raw=raw, progress=progress
            )
        if len(loaded_game.levels) > 1:
            title += f", {loaded_game.level_word} {level or loaded_game.levels[0]}"
    terminal.warn([*loaded_game.warnings, *warnings])

    format, output = format or format_for_file(output, REPORT_FORMATS), output or "-"
    if format == "json":
        data = to_json(report)
    elif output == "-":
        data = encode_for_stdout(format_odds(title, report, use_unicode="utf" in sys.stdout.encoding.lower()))
    else:
        data = format_odds(title, report, use_unicode=True).encode()
    (target,) = publisher.save((publisher.Document(data=data, format=format), output), force=force)
    terminal.report_saved(target)
