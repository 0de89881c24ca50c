"""The second half of the commands that write something: saving it, and saying what was saved."""

import os
from pathlib import Path
from typing import Any

from msgspec import structs

import publisher
from publisher.api.arguments import paper
from publisher.build.sheet_options import SHEET_FORMATS, SheetOptions
from publisher.cli.terminal import Terminal, counted
from publisher.compose.packet.listings import summary
from publisher.output.file_names import format_of, of_sheets
from publisher.output.targets import FOLDER, SaveTarget, folder_for, is_standard_output
from publisher.party.change_report import adjustments_in_words, class_change_in_words

_MOST_LISTED = 30


def terminal_for(quiet: bool, *destinations: str | None) -> Terminal:
    return Terminal(quiet, aside=any(map(is_standard_output, destinations)))


def tell(terminal: Terminal, target: SaveTarget, about: str = "", verb: str = "Wrote") -> None:
    if target.state != "standard output":
        replacing = ", replacing the earlier one" if target.state == "replaced" else ""
        terminal.say(f"{verb} {target.path}{f' ({about})' if about else ''}{replacing}")


def _called(character: publisher.Character) -> str:
    return character.name or f"No. {character.number}"


def _unless_told(choice: str, gains: list[str]) -> str:
    """`spells (Light)` is only `spells` where the account of a new level has said `spells + Light`."""
    name, _, details = choice.removesuffix(")").partition(" (")
    return name if f"{name.replace('_', ' ')} + {details}" in gains else choice


class Delivery:
    """Where a party's sheets and its party file are to go."""

    def __init__(
        self,
        form: str | None,
        output: str | None,
        save: str | None,
        force: bool,
        quiet: bool,
        layout: dict[str, Any],
        file: str | None = None,
    ) -> None:
        self.format = form or format_of(output, SHEET_FORMATS)
        self.is_split = layout.pop("each")
        if self.is_split:
            folder_for(output)
        self.output = "-" if output is None and self.format == "json" and not self.is_split else output
        self.save, self.force, self.layout = save, force, layout
        # Now, and not after ten thousand have been rolled.
        chosen = SheetOptions(**{key: layout[key] for key in SheetOptions._fields})
        chosen._replace(paper=paper(layout["paper"])).check(self.format)
        for other, what in ((save, "the --save file"), (file, "the party file")):
            if output and other and os.path.realpath(output) == os.path.realpath(other) and output != "-":
                raise publisher.UsageError(f"“{output}” is {what} as well as the output.", "Give -o another name.")
        self.terminal = Terminal(quiet, aside=True) if self.format == "json" else terminal_for(quiet, output, save)

    def deliver(self, party: publisher.Party) -> None:
        terminal = self.terminal
        terminal.warn([*party.game.warnings, *party.warnings])
        with terminal.progress("Printing") as progress:
            asked: dict[str, Any] = {"format": self.format, "progress": progress, **self.layout}
            made = publisher.render_each(party, **asked) if self.is_split else [publisher.render_sheets(party, **asked)]
        terminal.warn(list(dict.fromkeys(warning for one in made for warning in one.warnings)))
        sheets, within = made[0], self._folder(party) if self.is_split else None
        files = [(one, None if within else self.output) for one in made]
        if self.save is not None:
            files.append((self._party_file(party, self.save), self.save))
        listed = None if terminal.quiet else summary(party, _MOST_LISTED)
        targets = publisher.save(*files, folder=within, force=self.force)
        written, saved = targets[: len(made)], targets[len(made) :]

        if listed:
            terminal.table(listed.heads, listed.rows, listed.right_aligned)
            self._describe(party)
        pages = f", {counted(sheets.pages, 'page')}" if sheets.pages else ""
        cards = f", {counted(sheets.cards, 'card')}" if self.layout["cards"] else ""
        if within:
            replaced = sum(target.state == "replaced" for target in written)
            replacing = f", replacing {counted(replaced, 'earlier one')}" if replaced else ""
            terminal.say(f"Wrote {counted(len(written), 'file')} in {within}, one for each character{replacing}")
        else:
            tell(terminal, written[0], counted(len(party.characters), "character") + cards + pages)
        for target in saved:
            tell(terminal, target, verb="Saved")
        if sheets.flip:
            terminal.say("Print it double-sided, flipping on the long edge, at actual size.")

    def _party_file(self, party: publisher.Party, save: str) -> publisher.Document:
        """Makes the file for `--save`. `--force` cannot have been meant for an edit made while this command ran."""
        path = None if is_standard_output(save) else Path(save).expanduser().resolve()
        is_update = party.file is not None and party.file.resolve() == path
        document = publisher.party_file(party, path and path.parent, event=self.layout["event"])
        return structs.replace(document, is_guarded=is_update)

    def _folder(self, party: publisher.Party) -> str:
        """By default it is called as the one file would be."""
        layout = self.layout
        name = of_sheets(
            party, layout["packet"] or bool(layout["pieces"]), layout["fillable"], layout["up"], layout["cards"]
        )
        return self.output or str(FOLDER / name)

    def _describe(self, party: publisher.Party) -> None:
        terminal = self.terminal
        if len(party.characters) > _MOST_LISTED:
            terminal.say(f"and {len(party.characters) - _MOST_LISTED:,} more")
        terminal.say()
        # One who was saved may be older than a preference, and nobody overruled it.
        new = [one for one in party.characters if not (one.request.entry and one.request.entry.is_numbered)]
        for because in dict.fromkeys(because for character in new for because in character.waived):
            terminal.say(f"Your choices overrule this for someone: {because}.")
        switches = [line for who in party.characters if (line := class_change_in_words(party.plan, who))]
        adjustments = [
            f"{_called(who)}: {line}" for who in party.characters for line in adjustments_in_words(party.plan, who)
        ]
        for line in [*party.news, *switches, *adjustments][: _MOST_LISTED * 10]:
            terminal.say(line)
        gains = dict(list(publisher.gains(party).items())[:_MOST_LISTED]) if party.file else {}
        for index, changes in gains.items():
            terminal.say(f"{_called(party.characters[index])}: {'; '.join(changes)}.")
        if party.file is None:
            terminal.say(f"Seed: {party.seed}")
        elif rolled := publisher.unsaved(party):
            terminal.say(f"Rolled now, as {party.file.name} did not have it:")
            for index, choices in list(rolled.items())[:_MOST_LISTED]:
                briefly = (_unless_told(choice, gains.get(index, [])) for choice in choices)
                terminal.say(f"  {_called(party.characters[index])}: {'; '.join(briefly)}")
            if len(rolled) > _MOST_LISTED:
                terminal.say(f"  and the like for {len(rolled) - _MOST_LISTED:,} more")
            if self.save is None:
                terminal.say("An edit can change these until they are written down. To keep them, run this again with")
                terminal.say(f"  --save {terminal.argument(party.file)}")
        elif (party.news or switches) and self.save is None:
            terminal.say("No party file is changed without --save.")
