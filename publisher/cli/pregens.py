"""The `publish pregens` command, which rolls new characters onto filled sheets."""

from typing import Unpack

import click

import publisher
from publisher import limits
from publisher.cli import options as shared

_COUNT = click.IntRange(1, limits.COUNT)


@click.command()
@click.option("--count", type=_COUNT, metavar="N", help="How many characters.  [default: 6, or one party]")
@click.option(
    "--party",
    "party_size",
    type=click.IntRange(1, limits.PARTY),
    metavar="N",
    help="Make each run of N a party, for one table.",
)
@click.option("--level", metavar="L|A-B", help="One level, or a range to spread over the batch.")
@shared.seed
@click.option("--only", type=_COUNT, metavar="K", help="Just character K of this seed.")
@click.option(
    "--class", "classes", multiple=True, metavar="ID[,ID]", help="Everyone's class. Repeat it to deal several in turn."
)
@click.option("--blank", multiple=True, metavar="KEY[,KEY]", help="Leave these, such as name,look, for the player.")
@shared.settings
@shared.raw
@shared.game
@shared.option
@shared.paper
@shared.sheet_flags
@click.option("--save", metavar="FILE", help="Also write the characters' choices, to edit and print again.")
@shared.output
@shared.quiet
def pregens(
    count: int | None,
    party_size: int | None,
    level: str | None,
    seed: str | None,
    only: int | None,
    classes: tuple[str, ...],
    blank: tuple[str, ...],
    settings: tuple[str, ...],
    raw: bool,
    game: str | None,
    options: tuple[str, ...],
    format: str | None,
    save: str | None,
    force: bool,
    output: str | None,
    quiet: bool,
    each: bool,
    **sheet_flags: Unpack[shared.SheetFlags],
) -> None:
    """Roll characters onto filled sheets.

    \b
    Examples:
      publish pregens --count 20
      publish pregens --level 1-3 --packet --event "Harbour Con" --save party.yaml
      publish pregens --count 18 --party 6 --blank name,look --packet
      publish pregens --format html --each -o phones
      publish pregens --seed kobe472 --only 3 --set name=Ilse
    """
    from publisher.cli.party_output import PartyOutput

    party_output = PartyOutput(
        sheet_flags, format=format, each=each, output=output, save=save, force=force, quiet=quiet
    )
    choices = shared.parse_settings(settings)
    loaded_game = publisher.load_game(game)
    with party_output.terminal.progress("Rolling ") as progress:
        party = publisher.roll(
            loaded_game,
            count,
            seed=seed,
            level=level,
            only=only,
            party=party_size,
            classes=classes,
            blank=blank,
            choices=choices,
            options=options,
            raw=raw,
            progress=progress,
        )
    party_output.write(party)
