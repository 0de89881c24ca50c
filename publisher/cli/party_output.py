"""Prints and saves a party's sheets and its party file, for `publish pregens` and `publish sheet FILE`."""

import os
from pathlib import Path

from msgspec import structs

import publisher
from publisher import Document, Party
from publisher.api import arguments
from publisher.build.sheet_options import SheetOptions
from publisher.cli.options import SheetFlags
from publisher.cli.party_report import MOST_LISTED, report_party
from publisher.cli.terminal import Terminal, count_of
from publisher.compose.packet.listings import roster_as_text
from publisher.output import file_names
from publisher.output.formats import SHEET_FORMATS, format_for_file
from publisher.output.targets import DEFAULT_FOLDER, SaveTarget, is_standard_output, output_folder


class PartyOutput:
    """The options that say how a party is written. They are checked at once, before thousands may be rolled."""

    def __init__(
        self,
        flags: SheetFlags,
        *,
        format: str | None,
        each: bool,
        output: str | None,
        save: str | None,
        force: bool,
        quiet: bool,
        party_file: str | None = None,
    ) -> None:
        self.flags, self.each, self.save, self.force = flags, each, save, force
        self.format = format or format_for_file(output, SHEET_FORMATS)
        is_json = self.format == "json"
        self.output = "-" if output is None and is_json and not each else output
        self.terminal = (
            Terminal(quiet=quiet, use_stderr=True) if is_json else Terminal.for_outputs(output, save, quiet=quiet)
        )
        if each:
            output_folder(output)  # it refuses the name of a file
        self.layout = SheetOptions(
            paper=arguments.paper(flags["paper"]),
            packet=flags["packet"],
            pieces=flags["pieces"],
            up=flags["up"],
            fillable=flags["fillable"],
            event=flags["event"] or "",
            cards=flags["cards"],
        )
        self.layout.check(self.format)
        _check_not_the_output(output, save, "the --save file")
        _check_not_the_output(output, party_file, "the party file")

    def write(self, party: Party) -> None:
        """Prints the party, saves all the files or none, and then reports on the party and the files."""
        terminal = self.terminal
        terminal.warn([*party.game.warnings, *party.warnings])
        sheets = self._render(party)
        terminal.warn(warning for document in sheets for warning in document.warnings)
        folder = self._folder_for_each(party) if self.each else None
        files = [(document, None if folder else self.output) for document in sheets]
        if self.save is not None:
            files.append((self._party_file(party, self.save), self.save))
        # The roster comes before saving, so that a mistake in its formulas leaves no files.
        roster = None if terminal.quiet else roster_as_text(party, MOST_LISTED)
        targets = publisher.save(*files, folder=folder, force=self.force)

        if roster:
            report_party(terminal, party, roster, is_saved=self.save is not None)
        if folder:
            self._report_folder(folder, targets[: len(sheets)])
        else:
            cards = f", {count_of(sheets[0].cards, 'card')}" if self.flags["cards"] else ""
            pages = f", {count_of(sheets[0].pages, 'page')}" if sheets[0].pages else ""
            terminal.report_saved(targets[0], count_of(len(party.characters), "character") + cards + pages)
        if self.save is not None:
            terminal.report_saved(targets[-1], verb="Saved")
        if sheets[0].flip:
            terminal.say("Print it double-sided, flipping on the long edge, at actual size.")

    def _render(self, party: Party) -> list[Document]:
        with self.terminal.progress("Printing") as progress:
            if self.each:
                return publisher.render_each(party, format=self.format, progress=progress, **self.flags)
            return [publisher.render_sheets(party, format=self.format, progress=progress, **self.flags)]

    def _party_file(self, party: Party, save: str) -> Document:
        """Makes the file for `--save`. `--force` cannot have been meant for an edit made while this command ran."""
        path = None if is_standard_output(save) else Path(save).expanduser().resolve()
        document = publisher.party_file(party, path and path.parent, event=self.flags["event"])
        return structs.replace(document, is_update=party.file is not None and party.file.resolve() == path)

    def _folder_for_each(self, party: Party) -> str:
        """Returns the folder for `--each`, which by default is named as a single file of the sheets would be."""
        layout = self.layout._replace(packet=self.layout.packet or bool(self.layout.pieces), pieces=())
        return self.output or str(DEFAULT_FOLDER / file_names.sheets_stem(party, layout.words_in_file_name))

    def _report_folder(self, folder: str, targets: list[SaveTarget]) -> None:
        replaced = sum(target.state == "replaced" for target in targets)
        replacing = f", replacing {count_of(replaced, 'earlier one')}" if replaced else ""
        self.terminal.say(f"Wrote {count_of(len(targets), 'file')} in {folder}, one for each character{replacing}")


def _check_not_the_output(output: str | None, file: str | None, description: str) -> None:
    if output and file and output != "-" and os.path.realpath(output) == os.path.realpath(file):
        raise publisher.UsageError(f"“{output}” is {description} as well as the output.", "Give -o another name.")
