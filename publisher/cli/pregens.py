import click

from publisher import limits
from publisher.cli import options as shared

_COUNT = click.IntRange(1, limits.COUNT)


@click.command()
@click.option("--count", type=_COUNT, default=6, show_default=True, metavar="N", help="How many characters.")
@click.option("--level", metavar="L|A-B", type=shared.Typed(), help="One level, or a range to spread over the batch.")
@shared.seed
@click.option("--only", type=_COUNT, metavar="K", help="Just character K of this seed.")
@click.option("--class", "classes", type=shared.Typed(), metavar="ID[,ID]", help="Give everyone this class.")
@click.option(
    "--set", "settings", type=shared.Typed(), multiple=True, metavar="KEY=VALUE", help="Fix a choice. Repeatable."
)
@shared.raw
@shared.game
@shared.option
@shared.paper
@shared.sheet_layout
@click.option("--save", metavar="FILE", help="Also write the characters' choices, to edit and print again.")
@click.option("--force", is_flag=True, help="Let --save replace a file.")
@shared.output
@shared.quiet
def pregens(
    count: int,
    level: str | None,
    seed: str | None,
    only: int | None,
    classes: str | None,
    settings: tuple[str, ...],
    raw: bool,
    game: str | None,
    options: tuple[str, ...],
    paper: str,
    packet: bool,
    event: str,
    up: int,
    fillable: bool,
    form: str,
    save: str | None,
    force: bool,
    output: str | None,
    quiet: bool,
) -> None:
    """Roll characters onto filled sheets.

    \b
    Examples:
      publish pregens --count 20
      publish pregens --level 1-3 --packet --event "Harbour Con" --save party.yaml
      publish pregens --seed kobe472 --only 3 --set name=Ilse
    """
    from publisher.cli import files
    from publisher.cli.delivery import check_combination, deliver
    from publisher.cli.terminal import Terminal
    from publisher.content.game import load_game, locate
    from publisher.documents.layout import SheetLayout
    from publisher.engine import batch
    from publisher.errors import UsageError

    layout = SheetLayout(paper, packet, up, fillable, event)
    check_combination(layout, form)
    if force and save is None:
        raise UsageError("--force cannot be used without --save.", "Add --save FILE, or drop --force.")
    loaded = load_game(locate(game), with_book=packet)
    request = batch.Request(
        seed=seed or batch.new_seed(),
        count=count,
        levels=None if level is None else batch.parse_levels(loaded, level),
        only=only,
        options=options,
        raw=raw,
        settings=settings if classes is None else (f"class={classes}", *settings),
    )
    name = (loaded.id, "pregens", request.seed, *([f"no{only}"] if only else []))
    path = files.destination("-" if output is None and form == "json" else output, *name)
    party_path = None if save is None else files.destination(save)
    files.refuse_same(path, party_path, "the --save file")
    if party_path and not force:
        files.refuse_existing(party_path)

    terminal = Terminal(quiet, aside=form == "json" or files.STANDARD_OUTPUT in (path, party_path))
    with terminal.progress("Rolling ", 1 if only else count) as progress:
        rolled = batch.roll(loaded, request, progress)
    also = {}
    if party_path:
        from publisher.engine.party import write_party

        also[party_path] = write_party(rolled, party_path.parent)
    deliver(rolled, layout, form, path, terminal, also)
