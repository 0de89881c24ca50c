import click

from publisher.cli import options as shared


@click.command()
@click.argument("file", required=False)
@click.option("--level", type=int, metavar="L", help="Grow everyone in FILE to this level.")
@shared.game
@shared.option
@shared.paper
@shared.sheet_layout
@shared.output
@shared.quiet
def sheet(
    file: str | None,
    level: int | None,
    game: str | None,
    options: tuple[str, ...],
    paper: str,
    packet: bool,
    event: str,
    up: int,
    fillable: bool,
    form: str,
    output: str | None,
    quiet: bool,
) -> None:
    """Print a blank sheet, or the characters saved in FILE.

    \b
    Examples:
      publish sheet --fillable
      publish sheet party.yaml --level 3
    """
    from pathlib import Path

    from publisher.cli import files
    from publisher.cli.delivery import check_combination, deliver
    from publisher.cli.terminal import Terminal, counted
    from publisher.content.game import load_game, locate
    from publisher.documents.layout import SheetLayout
    from publisher.errors import UsageError

    layout = SheetLayout(paper, packet, up, fillable, event)
    check_combination(layout, form)
    terminal = Terminal(quiet, aside=form == "json" or output == "-")
    if file is None:
        from publisher.documents.printing import print_blank

        for name, asked in {"--packet": packet, "--level": level is not None, "--format json": form == "json"}.items():
            if asked:
                raise UsageError(
                    f"{name} cannot be used on a blank sheet.", "Name a party file, or use `publish pregens`."
                )
        loaded = load_game(locate(game))
        path = files.destination(output, loaded.id, "sheet")
        printed = print_blank(loaded, loaded.find_options(options), layout)
        files.write({path: printed.pdf})
        terminal.say(f"Wrote {path} ({counted(printed.pages, 'page')})")
        return

    from publisher.engine.party import game_folder, make_party, read_party

    party = read_party(Path(file))
    loaded = load_game((game is None and game_folder(party)) or locate(game), with_book=packet)
    name_parts = (loaded.id, Path(file).stem, *([] if level is None else [f"level{loaded.check_level(level)}"]))
    path = files.destination("-" if output is None and form == "json" else output, *name_parts)
    files.refuse_same(path, Path(file), "the party file")
    with terminal.progress("Reading ", len(party.characters)) as progress:
        batch = make_party(loaded, party, level, options, progress)
    deliver(batch, layout, form, path, terminal, {})
