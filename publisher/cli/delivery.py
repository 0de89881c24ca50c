"""The second half of `pregens` and `sheet`: writing a batch out and saying who is in it."""

from pathlib import Path

from publisher.cli import files
from publisher.cli.terminal import Terminal, counted
from publisher.documents.layout import SheetLayout
from publisher.documents.listings import listing_table
from publisher.engine.batch import Batch
from publisher.errors import UsageError
from publisher.language import markup

_MOST_LISTED = 30


def check_combination(layout: SheetLayout, form: str) -> None:
    layout.check()
    asked = {
        "--packet": layout.packet,
        "--up 2": layout.up == 2,
        "--fillable": layout.fillable,
        "--event": layout.event,
    }
    if form == "json" and (clash := [name for name, value in asked.items() if value]):
        raise UsageError(f"{clash[0]} and --format json cannot be combined: it shapes a PDF.", "Drop one.")


def deliver(
    batch: Batch, layout: SheetLayout, form: str, path: Path, terminal: Terminal, also: dict[Path, bytes]
) -> None:
    summary = None if terminal.quiet else listing_table(batch, batch.game.packet.roster, _MOST_LISTED)
    if form == "json":
        from publisher.engine.export import to_data, to_json

        data, size = to_json(to_data(batch)), ""
    else:
        from publisher.documents.printing import print_sheets

        with terminal.progress("Printing", len(batch.characters)) as progress:
            printed = print_sheets(batch, layout, progress)
        data, size = printed.pdf, f", {counted(printed.pages, 'page')}"
    files.write({path: data} | also)

    if summary:
        shown = [index for index, column in enumerate(summary.columns) if not column.blank]
        terminal.table(
            [markup.plain(summary.columns[index].head) for index in shown],
            [[" ".join(markup.plain(row[index][0]).split())[:40] for index in shown] for row in summary.rows],
            [at for at, index in enumerate(shown) if summary.columns[index].align != "left"],
        )
    if len(batch.characters) > _MOST_LISTED:
        terminal.say(f"and {len(batch.characters) - _MOST_LISTED:,} more")
    terminal.say()
    for because in dict.fromkeys(because for character in batch.characters for because in character.waived):
        terminal.say(f"Your choices overrule this for someone: {because}.")
    if not batch.party:
        terminal.say(f"Seed: {batch.seed}")
    if path != files.STANDARD_OUTPUT:
        terminal.say(f"Wrote {path} ({counted(len(batch.characters), 'character')}{size})")
    for other in also:
        terminal.say(f"Saved {other}")
    if layout.packet:
        terminal.say("Print it double-sided, flipping on the long edge, at actual size.")
