"""Saves the interior and the cover that `publish book --press` makes, and says what to order from the shop."""

from pathlib import Path

import publisher
from publisher.cli.terminal import Terminal, count_of


def save_shop_files(files: publisher.ShopFiles, terminal: Terminal, *, output: str | None, force: bool) -> None:
    """Saves both files. `output` is a folder for them, or the interior's file, with the cover beside it."""
    terminal.warn(files.warnings)
    if output == "-":
        raise publisher.UsageError("`--press` makes two files, so it cannot write to `-`.", "Give `-o` a folder.")
    interior_path = cover_path = None
    if output and (path := Path(output)).suffix and not path.is_dir():
        interior_path, cover_path = path, path.with_stem(f"{path.stem.removesuffix('-interior')}-cover")
    elif output:
        interior_path, cover_path = Path(output, files.interior.name), Path(output, files.cover.name)
    interior, cover = publisher.save((files.interior, interior_path), (files.cover, cover_path), force=force)

    terminal.report_saved(interior, f"{count_of(files.interior.pages, 'page')}, {files.interior.type_size:.1f} pt type")
    terminal.report_saved(cover)
    terminal.say(f"When you order from {files.shop}, choose:")
    for setting, choice in files.order.items():
        terminal.say(f"  {setting + ':':10}{choice}")
    terminal.say("A shop prints only certain sizes. If this is not one of them, make the files again with --paper.")
    if files.has_lost_colour:
        terminal.say("The colours inside have been turned to grey. To keep them, add --colour.")
