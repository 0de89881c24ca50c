"""Merges a whole filled PDF into a party: finds or adds each of its characters, and takes over what was typed."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from publisher.engine.party import Party, PartySource
from publisher.engine.plan import Plan
from publisher.errors import Problem, UserError, quote
from publisher.game.yaml.editor import dump
from publisher.game.yaml.nodes import MapNode, with_keys
from publisher.party.change_report import changed_bonds, name_or_number
from publisher.party.edit import rename_in_bonds, renumbered, with_entries
from publisher.party.entries import single_choices
from publisher.party.form_edits import SEND_A_FRESH_PDF, FormEdits
from publisher.party.load import make_party, parse_party
from publisher.party.merge import EntryMerge
from publisher.party.merge_items import merge_items
from publisher.party.migrate import FORMAT
from publisher.party.printed_character import PrintedCharacter
from publisher.party.read_entry import read_request
from publisher.party.save import write_party


class ReturnedSheet(NamedTuple):
    """One sheet of a filled PDF: who was printed on it, and what the player changed."""

    printed: PrintedCharacter
    edits: FormEdits


def party_as_printed(plan: Plan, sources: Sequence[PartySource], options: tuple[str, ...]) -> Party:
    """Returns a PDF's characters as one party, for when there is no party file to merge them into."""
    head = sources[0].head
    root = {"format": FORMAT, "seed": head.seed, "options": list(head.options)} | ({"raw": True} if head.raw else {})
    root |= {"event": head.event} if head.event else {}
    entries = "\n".join(dump([_with_seed(source.entries[0], source.head.seed, head.seed)]) for source in sources)
    source = parse_party(f"{dump(root)}characters:\n\n{entries}".encode(), head.place)
    return make_party(plan, source, None, options)


def merge_form(party: Party, sheets: Sequence[ReturnedSheet], level: int | None, warnings: list[Problem]) -> Party:
    """Returns the party with what was typed, narrowed to the PDF's characters. `warnings` are about the whole PDF."""
    file = sheets[0].printed.entry.place.file.name
    party, positions = _with_everyone(party, [sheet.printed for sheet in sheets])
    assert party.source is not None
    entries, news, warnings = list(party.source.entries), [], list(warnings)
    in_play = {character.position: character for character in party.characters}
    for (printed, edits), position in zip(sheets, positions, strict=True):
        name = name_or_number(printed.character)
        if character := in_play.get(position):
            merge = EntryMerge(party, character, entries[position], printed, edits)
            # An item's description is filed under its place in the list as printed, so it is changed before the list
            # is. One that the file lacks waits, since its item may be about to be put back.
            present = single_choices(party.plan, character)
            merge.merge_choices([edit for edit in edits.choices if edit.choice in present])
            merge_items(merge)
            merge.merge_choices([edit for edit in edits.choices if edit.choice not in present])
            merge.merge_notes()
            entries[position] = merge.entry
            rename_in_bonds(party, entries, character, merge.new_name)
            news += [f"Taken over for {name}: {'; '.join(merge.taken)}"] if merge.taken else []
            warnings += [Problem(None, f"{file}: for {name}, {message}", cure) for message, cure in merge.doubts]
        else:
            item_fields = [typed for edit in edits.items for typed in edit.sources]
            for typed in (*[edit.source for edit in edits.choices], *item_fields, *edits.notes):
                edits.leave(typed, "They are out of play.")
        warnings += [Problem(None, f"{file}: not taken over for {name}: {what}", cure) for what, cure in edits.unmerged]
    news = [*news, SEND_A_FRESH_PDF] if news else [f"Nothing new was taken from {file}."]
    merged = with_entries(structs.replace(party, level=level), entries, news)
    if not (characters := tuple(character for character in merged.characters if character.position in positions)):
        raise UserError(Problem(None, f"Everyone in {quote(file)} is out of play."), warnings=warnings)
    return structs.replace(
        merged,
        characters=characters,
        only=characters[0].number if len(characters) < len(merged.characters) else None,
        news=(*merged.news, *changed_bonds(party, merged, positions)),
        warnings=(*merged.warnings, *warnings),
    )


def _with_seed(entry: MapNode, seed: str, file_seed: str) -> MapNode:
    """Returns an entry that keeps its own seed in a file that has another."""
    return entry if seed == file_seed or "seed" in entry else with_keys(entry, {"seed": str(seed)})


def _with_everyone(party: Party, printed: Sequence[PrintedCharacter]) -> tuple[Party, list[int]]:
    """Finds each printed character in the party by their dice, or adds them, and returns their positions."""
    assert party.source is not None
    head, entries, news, positions = party.source.head, list(party.source.entries), [], []
    requests = [read_request(party.plan, head, entry) for entry in entries]
    for character in party.characters:
        requests[character.position] = character.request  # which has the number and seat that they were given
    by_dice = {request.dice: position for position, request in enumerate(requests)}
    numbers = {request.number for request in requests}
    seats = {(request.party, request.seat) for request in requests}
    for sheet in printed:
        request, name = sheet.character.request, name_or_number(sheet.character)
        if request.dice not in by_dice:
            number = request.number
            if number in numbers and request.seed == head.seed:
                message = f"{name} is not in {quote(head.place.file.name)}: another has their number."
                raise UserError(Problem(None, message, "They may have been rerolled. Save the sheet to a new file."))
            if number in numbers:
                number = max(*numbers, *(other.character.number for other in printed)) + 1
            by_dice[request.dice] = len(entries)
            entry = _with_seed(sheet.entry, sheet.party.seed, head.seed)
            entries.append(renumbered(entry, request, number, keeps_seat=(request.party, request.seat) not in seats))
            numbers.add(number)
            seats.add((request.party, request.seat))
            news.append(f"{name} joins." if number == request.number else f"{name} joins as no. {number}.")
        positions.append(by_dice[request.dice])
    return _with_choices_written(with_entries(party, entries, news), positions), positions


def _with_choices_written(party: Party, positions: Sequence[int]) -> Party:
    """Writes down every choice of the characters at these positions, so that no edit has anything rolled again."""
    assert party.source is not None
    place = party.source.head.place
    characters = tuple(character for character in party.characters if character.position in positions)
    written = parse_party(write_party(structs.replace(party, characters=characters), place.folder), place)
    source = structs.replace(written, on_disk=party.source.data)
    return with_entries(structs.replace(party, source=source), source.entries)
