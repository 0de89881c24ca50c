"""`publish book --press`: where its two files go, and what the terminal says to order."""

from pathlib import Path

import publisher
from publisher.cli.delivery import tell
from publisher.cli.terminal import Terminal, counted


def deliver(files: publisher.ShopFiles, output: str | None, force: bool, terminal: Terminal) -> None:
    """`output` is a folder for both, or the interior's file, with the cover beside it."""
    terminal.warn(files.warnings)
    places: list[Path | None] = [None, None]
    if output == "-":
        raise publisher.UsageError("`--press` makes two files, so it cannot write to `-`.", "Give `-o` a folder.")
    if output and (path := Path(output)).suffix and not path.is_dir():
        places = [path, path.with_stem(f"{path.stem.removesuffix('-interior')}-cover")]
    elif output:
        places = [Path(output, one.name) for one in (files.interior, files.cover)]
    interior, cover = publisher.save((files.interior, places[0]), (files.cover, places[1]), force=force)
    tell(terminal, interior, f"{counted(files.interior.pages, 'page')}, {files.interior.type_size:.1f} pt type")
    tell(terminal, cover)
    terminal.say(f"When you order from {files.shop}, choose:")
    for what, choice in files.order.items():
        terminal.say(f"  {what + ':':10}{choice}")
    terminal.say("A shop prints only certain sizes. If this is not one of them, make the files again with --paper.")
    if files.has_lost_colour:
        terminal.say("The colours inside have been turned to grey. To keep them, add --colour.")
