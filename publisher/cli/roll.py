"""The `publish roll` command, which rolls dice, on a table, or with a generator."""

import click

import publisher
from publisher import limits
from publisher.cli import options as shared
from publisher.output.formats import ROLL_FORMATS, format_for_file


def _read_result(typed: str) -> int:
    """Reads a number as dice show it, where 00 is 100."""
    number: int = click.INT(typed)
    return {"00": 100, "000": 1000}.get(typed, number)


@click.command()
@click.argument("what", nargs=-1, required=True)
@click.option("--count", type=click.IntRange(1, limits.COUNT), default=1, metavar="N", help="How many times.")
@click.option("--die", metavar="DICE", help="Roll these dice on the table, instead of its own.")
@click.option("--modifier", type=int, metavar="N", help="Add this to the roll on the table. It may be negative.")
@click.option("--result", type=_read_result, metavar="N", help="Look this up in the table, instead of rolling.")
@click.option("--column", metavar="NAME", help="The table's column to roll by, or to give.")
@click.option("--seed", help="The same seed gives the same results.")
@shared.game_or_markdown
@click.option("--format", type=shared.WordChoice(*ROLL_FORMATS), help="What to write.  [default: by -o, or text]")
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
    modifier: int | None,
    result: int | None,
    column: str | None,
    seed: str | None,
    game: str | None,
    format: str | None,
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
      publish roll mishaps --modifier -2
      publish roll mishaps --result 5
      publish roll foe --count 8 --set threat=menace --format pdf
      publish roll "wild finds" --game rules.md --seed 7 --format json
    """
    from publisher.cli.streams import encode_for_stdout
    from publisher.cli.terminal import Terminal, stderr_is_a_terminal
    from publisher.dice.notation import dice_or_none

    terminal = Terminal(quiet=quiet, use_stderr=True)
    name = " ".join(what)
    source: publisher.Game | str | None = game or None
    if not (game or dice_or_none(name, "d")):  # bare dice need not wait for the modules that read a game
        from publisher.cli.game_choice import default_game_for_roll

        source = default_game_for_roll(name, terminal)
    rolls = publisher.roll_on(
        name,
        source,
        count=count,
        seed=seed,
        choices=shared.parse_settings(settings),
        options=options,
        raw=raw,
        die=die,
        modifier=modifier,
        result=result,
        column=column,
    )
    format = format or format_for_file(output, ROLL_FORMATS)
    document = publisher.render_rolls(rolls, format=format, paper=paper, fonts=fonts)
    output = output or (None if format == "pdf" else "-")
    if format == "text" and output == "-":
        document = publisher.Document(data=encode_for_stdout(document.data.decode()), format=format)
    terminal.warn([*rolls.warnings, *document.warnings])
    for note in rolls.notes:
        terminal.note(note)
    (target,) = publisher.save((document, output), force=force)
    terminal.report_saved(target)
    if seed is None and format != "json" and stderr_is_a_terminal():
        terminal.say(f"Seed: {rolls.seed}")
