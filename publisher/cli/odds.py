import click

import publisher
from publisher import limits
from publisher.cli import options as shared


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
@click.option("--format", "form", type=shared.Word("text", "json"), help="What to write.  [default: by -o, or text]")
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
    form: str | None,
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

    from publisher.api.parties import survey
    from publisher.cli.delivery import tell
    from publisher.cli.histograms import describe
    from publisher.cli.terminal import Terminal
    from publisher.engine.json_export import to_json
    from publisher.engine.table_roller import no_such_generator
    from publisher.ids import slug
    from publisher.output.file_names import format_of

    loaded, terminal = publisher.load_game(game), Terminal(quiet, aside=True)
    if generator:
        if slug(generator) not in loaded.generators:
            raise no_such_generator(loaded, generator)
        if level:
            raise publisher.UsageError("A generator has no levels.", "Drop --level.")
        sample = publisher.roll_on(generator, loaded, count=count, seed=seed or "odds", options=options, raw=raw).batch
        assert sample is not None
        report, warnings = publisher.odds(sample), list(sample.warnings)
    else:
        with terminal.progress("Rolling") as progress:
            report, warnings = survey(loaded, count, seed or "odds", level, options, raw, progress)
    terminal.warn([*loaded.warnings, *warnings])
    form, output = form or format_of(output, ("text", "json")), output or "-"
    if form == "json":
        data = to_json(report)
    else:
        encoding, errors = (sys.stdout.encoding, sys.stdout.errors) if output == "-" else ("utf-8", "strict")
        title = loaded.title
        if len(loaded.levels) > 1 and not generator:
            title += f", {loaded.level_word} {level or loaded.levels[0]}"
        data = describe(title, report, "utf" in encoding.lower()).encode(encoding, errors or "replace")
    (written,) = publisher.save((publisher.Document(data=data, format=form), output), force=force)
    tell(terminal, written)
