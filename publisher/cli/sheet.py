"""The `publish sheet` command, which prints a blank sheet, or the characters of a party file or a filled PDF."""

import os
from typing import Unpack

import click

import publisher
from publisher import limits
from publisher.cli import options as shared


@click.command()
@click.argument("file", required=False)
@click.option("--level", type=int, metavar="L", help="Grow everyone in FILE to this level.")
@click.option("--class", "classes", multiple=True, metavar="ID", help="A blank, or a new character, of this class.")
@click.option("--only", multiple=True, metavar="K|NAME", help="Just this character of FILE. Repeatable.")
@click.option("--reroll", multiple=True, metavar="K|NAME", help="Put someone new in their place. Repeatable.")
@click.option("--add", type=click.IntRange(1, limits.COUNT), metavar="N", help="Add N newcomers to FILE.")
@click.option("--fields", metavar="PDF", help="Only list the names of this form's fields, for sheet.yaml.")
@shared.game
@shared.option
@shared.paper
@shared.sheet_flags
@click.option("--save", metavar="FILE", help="Also write down all that was rolled or grown. It may be the same FILE.")
@shared.output
@shared.quiet
def sheet(
    file: str | None,
    level: int | None,
    classes: tuple[str, ...],
    only: tuple[str, ...],
    reroll: tuple[str, ...],
    add: int | None,
    fields: str | None,
    game: str | None,
    options: tuple[str, ...],
    format: str | None,
    save: str | None,
    output: str | None,
    force: bool,
    quiet: bool,
    each: bool,
    **sheet_flags: Unpack[shared.SheetFlags],
) -> None:
    """Print a blank sheet, or the characters saved in FILE: a party file, or a fillable PDF that has been typed in.

    \b
    Examples:
      publish sheet --fillable
      publish sheet --class ID
      publish sheet party.yaml --level 3 --save party.yaml
      publish sheet party.yaml --add 1 --reroll Ilse --save party.yaml
      publish sheet filled.pdf --save party.yaml
    """
    from publisher.cli.party_output import PartyOutput
    from publisher.cli.terminal import count_of

    if fields is not None:
        _list_fields(fields)
        return
    if file is not None and classes and not (add or reroll):
        cure = "Drop it, or use --add or --reroll."
        raise publisher.UsageError("--class cannot be used with a party file: it is for a blank or a newcomer.", cure)
    party_output = PartyOutput(
        sheet_flags, format=format, each=each, output=output, save=save, force=force, quiet=quiet, party_file=file
    )
    terminal = party_output.terminal
    if file is not None:
        with terminal.progress("Reading ") as progress:
            party = publisher.open_party(
                file,
                game,
                level=level,
                options=options,
                only=only,
                reroll=reroll,
                add=add or 0,
                classes=classes,
                into=_file_to_merge_into(save),
                progress=progress,
            )
        party_output.write(party)
        return

    party_options = {
        "--packet": sheet_flags["packet"],
        "--pieces": sheet_flags["pieces"],
        "--cards": sheet_flags["cards"],
        "--level": level is not None,
        "--only": only,
        "--reroll": reroll,
        "--add": add,
        "--format json": party_output.format == "json",
        "--each": each,
        "--save": save,
    }
    if given := [name for name, value in party_options.items() if value]:
        cure = "Name a party file, or use `publish pregens`."
        raise publisher.UsageError(f"{given[0]} cannot be used on a blank sheet.", cure)
    loaded_game = publisher.load_game(game)
    document = publisher.render_blank(
        loaded_game,
        format=party_output.format,
        classes=classes,
        options=options,
        paper=sheet_flags["paper"],
        up=sheet_flags["up"],
        fillable=sheet_flags["fillable"],
        event=sheet_flags["event"] or "",
        fonts=sheet_flags["fonts"],
    )
    terminal.warn([*loaded_game.warnings, *document.warnings])
    (target,) = publisher.save((document, output), force=force)
    terminal.report_saved(target, count_of(document.pages, "page") if document.pages else "")


def _file_to_merge_into(save: str | None) -> str | None:
    """Returns the --save file if it exists and is not empty, since a filled PDF is then merged into it."""
    path = os.path.expanduser(save) if save and save != "-" else ""  # noqa: PTH111
    return path if os.path.isfile(path) and os.path.getsize(path) else None  # noqa: PTH113, PTH202 (it never raises)


def _list_fields(file: str) -> None:
    from publisher.cli.terminal import Terminal

    terminal = Terminal()
    rows = [
        [str(field.page), field.name, field.kind, f"{field.left}%", f"{field.top}%", field.hint]
        for field in publisher.list_fields(file)
    ]
    if rows:
        terminal.table(["Page", "Field", "Kind", "Across", "Down", "Hint"], rows, right_aligned=[0, 3, 4])
    else:
        terminal.say("It has no form fields. Place values on it with `at`.")
