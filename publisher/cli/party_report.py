"""Tells the user about a party that was rolled or opened: who is in it, what changed, and what is not saved yet."""

import publisher
from publisher import Party
from publisher.cli.terminal import Terminal, shell_argument
from publisher.compose.packet.listings import TextTable
from publisher.party.change_report import adjustments_in_words, class_change_in_words, name_or_number, unsaved_choices

MOST_LISTED = 30  # characters
_MOST_CHANGES = 300  # lines


def report_party(terminal: Terminal, party: Party, roster: TextTable, *, is_saved: bool) -> None:
    """Prints the roster and all that there is to say about the party. `is_saved` says whether --save was given."""
    terminal.table(roster.heads, roster.rows, right_aligned=roster.right_aligned)
    if len(party.characters) > MOST_LISTED:
        terminal.say(f"and {len(party.characters) - MOST_LISTED:,} more")
    terminal.say()
    for preference in _overruled_preferences(party):
        terminal.say(f"Your choices overrule this for someone: {preference}.")
    class_changes = [line for character in party.characters if (line := class_change_in_words(party.plan, character))]
    adjustments = [
        f"{name_or_number(character)}: {line}"
        for character in party.characters
        for line in adjustments_in_words(party.plan, character)
    ]
    for line in [*party.news, *class_changes, *adjustments][:_MOST_CHANGES]:
        terminal.say(line)
    if party.file is None:
        terminal.say(f"Seed: {party.seed}")
        return

    gains = dict(list(publisher.gains(party).items())[:MOST_LISTED])
    for index, changes in gains.items():
        terminal.say(f"{name_or_number(party.characters[index])}: {'; '.join(changes)}.")
    if unsaved := unsaved_choices(party, gains):
        terminal.say(f"Rolled now, as {party.file.name} did not have it:")
        for index, choices in list(unsaved.items())[:MOST_LISTED]:
            terminal.say(f"  {name_or_number(party.characters[index])}: {'; '.join(choices)}")
        if len(unsaved) > MOST_LISTED:
            terminal.say(f"  and the like for {len(unsaved) - MOST_LISTED:,} more")
        if not is_saved:
            terminal.say("An edit can change these until they are written down. To keep them, run this again with")
            terminal.say(f"  --save {shell_argument(party.file)}")
    elif (party.news or class_changes) and not is_saved:
        terminal.say("No party file is changed without --save.")


def _overruled_preferences(party: Party) -> list[str]:
    """Returns the reasons of the game's `prefer` steps that had to give way to the user's choices."""
    # A saved character may be older than a preference, in which case nobody overruled it.
    new_characters = [
        character
        for character in party.characters
        if not (character.request.entry and character.request.entry.is_numbered)
    ]
    return list(dict.fromkeys(reason for character in new_characters for reason in character.waived))
