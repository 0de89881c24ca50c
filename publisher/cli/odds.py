"""The `publish odds` command, which gives the exact odds of dice, or reports what a game's rules produce."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import publisher
from publisher import limits
from publisher.cli import options as shared
from publisher.output.formats import REPORT_FORMATS, format_for_file

if TYPE_CHECKING:
    from publisher.cli.terminal import Terminal

_SAMPLE_SIZE = 2000


class _Request(NamedTuple):
    """What the odds are wanted of: dice, a comparison, a generator, or with no `what`, the game's characters."""

    what: str
    level: str | None
    sample_size: int | None
    seed: str | None
    raw: bool
    options: tuple[str, ...]


class _Report(NamedTuple):
    """The odds as data for JSON, and a function that formats them as text, given `use_unicode`."""

    data: dict[str, Any]
    as_text: Callable[..., str]


@click.command()
@click.argument("what", metavar="[DICE|GENERATOR]", nargs=-1)
@click.option("--level", metavar="L", help="The level to roll at.")
@click.option(
    "--count",
    type=click.IntRange(1, limits.COUNT),
    metavar="N",
    help=f"The size of the sample.  [default: {_SAMPLE_SIZE}]",
)
@shared.seed
@shared.raw
@shared.game
@shared.option
@click.option("--format", type=shared.WordChoice(*REPORT_FORMATS), help="What to write.  [default: by -o, or text]")
@shared.output
@shared.quiet
def odds(
    what: tuple[str, ...],
    level: str | None,
    count: int | None,
    seed: str | None,
    raw: bool,
    game: str | None,
    options: tuple[str, ...],
    format: str | None,
    output: str | None,
    force: bool,
    quiet: bool,
) -> None:
    """Show the exact odds of dice, or what the rules produce over a large sample.

    \b
    Examples:
      publish odds 4d6kh3
      publish odds "2d6+1 >= 8"
      publish odds "2d10 > d6+2"
      publish odds
      publish odds foe
      publish odds --level 5 --raw --format json
    """
    import sys

    from publisher.cli.streams import encode_for_stdout
    from publisher.cli.terminal import Terminal

    terminal = Terminal(quiet=quiet, use_stderr=True)
    report = _make_report(_Request(" ".join(what), level, count, seed, raw, options), game, terminal)
    format, output = format or format_for_file(output, REPORT_FORMATS), output or "-"
    if format == "json":
        from publisher.engine.json_export import to_json

        data = to_json(report.data)
    elif output == "-":
        data = encode_for_stdout(report.as_text(use_unicode="utf" in sys.stdout.encoding.lower()))
    else:
        data = report.as_text(use_unicode=True).encode()
    (target,) = publisher.save((publisher.Document(data=data, format=format), output), force=force)
    terminal.report_saved(target)


def _make_report(request: _Request, game_name: str | None, terminal: "Terminal") -> _Report:
    """Decides whether dice or a sample is asked for. Bare dice do not wait for a game to load."""
    from publisher.api.dice_odds import has_dice, is_dice_or_comparison
    from publisher.ids import slug

    what = request.what
    if not game_name and has_dice(what, "d") and is_dice_or_comparison(what):
        return _dice_report(request, None)
    game = publisher.load_game(game_name)
    if not what or slug(what) in game.generators:
        return _sample_report(request, game, terminal)
    if not has_dice(what, game.conventions.die_letter):
        from publisher.engine.table_roller import no_such_generator

        raise no_such_generator(game, what)
    return _dice_report(request, game)


def _dice_report(request: _Request, game: "publisher.Game | None") -> _Report:
    from publisher.cli.dice_report import format_dice_odds

    if request.sample_size or request.seed or request.raw or request.options:
        message = "The odds of dice are exact, and take no sample."
        raise publisher.UsageError(message, "Drop --count, --seed, --raw and --option.")
    level = None if request.level is None else click.INT(request.level)
    data = publisher.dice_odds(request.what, game, level=level)
    return _Report(data, partial(format_dice_odds, data))


def _sample_report(request: _Request, game: "publisher.Game", terminal: "Terminal") -> _Report:
    from publisher.api.odds import sample_odds
    from publisher.cli.odds_report import format_odds

    generator, level, count, seed, raw, options = request
    title, seed, count = game.title, seed or "odds", count or _SAMPLE_SIZE
    if generator:
        if level:
            raise publisher.UsageError("A generator has no levels.", "Drop --level.")
        rolls = publisher.roll_on(generator, game, count=count, seed=seed, options=options, raw=raw)
        data, warnings = publisher.odds(rolls), list(rolls.warnings)
    else:
        with terminal.progress("Rolling") as progress:
            data, warnings = sample_odds(
                game, count, seed=seed, level=level, options=options, raw=raw, progress=progress
            )
        if len(game.levels) > 1:
            title += f", {game.level_word} {level or game.levels[0]}"
    terminal.warn([*game.warnings, *warnings])
    return _Report(data, partial(format_odds, title, data))
