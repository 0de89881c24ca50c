import os
from pathlib import Path
from typing import Any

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
@shared.sheet_layout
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
    form: str | None,
    save: str | None,
    output: str | None,
    force: bool,
    quiet: bool,
    **layout: Any,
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
    from publisher.cli.delivery import Delivery, tell
    from publisher.cli.terminal import counted

    if fields is not None:
        _list_fields(fields)
        return
    if file is not None and classes and not (add or reroll):
        cure = "Drop it, or use --add or --reroll."
        raise publisher.UsageError("--class cannot be used with a party file: it is for a blank or a newcomer.", cure)
    delivery = Delivery(form, output, save, force, quiet, layout, file)
    terminal = delivery.terminal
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
                into=_party_file_at(save),
                progress=progress,
            )
        delivery.deliver(party)
        return

    asked = {
        "--packet": layout.pop("packet"),
        "--pieces": layout.pop("pieces"),
        "--cards": layout.pop("cards"),
        "--level": level is not None,
        "--only": only,
        "--reroll": reroll,
        "--add": add,
        "--format json": delivery.format == "json",
        "--each": delivery.is_split,
        "--save": save,
    }
    if clash := [name for name, value in asked.items() if value]:
        cure = "Name a party file, or use `publish pregens`."
        raise publisher.UsageError(f"{clash[0]} cannot be used on a blank sheet.", cure)
    loaded, layout["event"] = publisher.load_game(game), layout["event"] or ""
    printed = publisher.render_blank(loaded, format=delivery.format, classes=classes, options=options, **layout)
    terminal.warn([*loaded.warnings, *printed.warnings])
    (written,) = publisher.save((printed, output), force=force)
    tell(terminal, written, counted(printed.pages, "page") if printed.pages else "")


def _party_file_at(save: str | None) -> str | None:
    """What a PDF is merged into, if it is there already."""
    path = os.path.expanduser(save) if save and save != "-" else ""  # noqa: PTH111
    return path if os.path.isfile(path) and Path(path).stat().st_size else None  # noqa: PTH113 (it never raises)


def _list_fields(file: str) -> None:
    from publisher.cli.terminal import Terminal

    terminal = Terminal(quiet=False)
    rows = [
        [str(one.page), one.name, one.kind, f"{one.left}%", f"{one.top}%", one.hint]
        for one in publisher.list_fields(file)
    ]
    if rows:
        terminal.table(["Page", "Field", "Kind", "Across", "Down", "Hint"], rows, [0, 3, 4])
    else:
        terminal.say("It has no form fields. Place values on it with `at`.")
