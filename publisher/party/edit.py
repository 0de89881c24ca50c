"""Finds characters in an opened party file, narrows a party to some of them, and edits their entries."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from publisher.engine.character import Character, CharacterRequest
from publisher.engine.party import Party
from publisher.errors import UsageError, quote, suggest
from publisher.game.yaml.nodes import MapNode, Scalar, mapping, scalar, with_keys
from publisher.ids import comparable_name
from publisher.party.load import make_party
from publisher.party.read_entry import IN_SEAT, ROLLED_AS, choice_keys


def find_characters(party: Party, wanted: Iterable[str]) -> list[Character]:
    """Finds each by number, by name, or by a part of a name that only one has. Returns them in the file's order."""
    positions = {_find_character(party, text).position for text in wanted}
    return [character for character in party.characters if character.position in positions]


def _find_character(party: Party, text: str) -> Character:
    wanted, characters = comparable_name(text), party.characters
    matches = (
        [character for character in characters if text == str(character.number)]
        or [character for character in characters if comparable_name(character.name) == wanted]
        or [character for character in characters if f"_{wanted}_" in f"_{comparable_name(character.name)}_"]
    )
    if len({match.position for match in matches}) == 1:
        return matches[0]
    if matches:
        listed = " or ".join(f"{match.name} (no. {match.number})" for match in matches[:5])
        raise UsageError(f"{quote(text)} could be {listed}.", f"Give the {'name' if text.isdecimal() else 'number'}.")
    known = [str(character.number) if text.isdecimal() else character.name for character in characters]
    who = f"number {quote(text)}" if text.isdecimal() else quote(text)
    raise UsageError(f"Nobody in play is {who}.", suggest(text, known))


def with_only(party: Party, wanted: Iterable[str], rerolled: Sequence[Character], added: int) -> Party:
    """Narrows a party to the wanted characters and any new ones. Saving it then leaves the others' lines alone."""
    assert party.source is not None
    with_former = structs.replace(party, characters=(*rerolled, *party.characters))  # an old name still finds its place
    count = len(party.source.entries)
    positions = {character.position for character in (*rerolled, *find_characters(with_former, wanted))}
    positions.update(range(count - added, count))
    characters = tuple(character for character in party.characters if character.position in positions)
    return structs.replace(party, characters=characters, only=characters[0].number)


def with_entries(party: Party, entries: Iterable[MapNode], news: Iterable[str] = ()) -> Party:
    """Builds the party again from changed entries, adding `news` to what the GM will be told."""
    assert party.source is not None
    source = structs.replace(party.source, entries=tuple(entries))
    return structs.replace(make_party(party.plan, source, party.level, party.options), news=(*party.news, *news))


def rename_in_bonds(party: Party, entries: list[MapNode], character: Character, new_name: str) -> None:
    """Changes `entries` so that every bond to a character, which is saved as their name, has the new name."""
    bonds = [name for name, step in party.plan.choices.items() if step.names_a_member]
    if not (bonds and new_name and character.name):
        return
    for member in party.characters:
        entry = entries[member.position]
        keys = choice_keys(party.plan, entry) if member.request.party == character.request.party else {}
        for key in (keys[bond] for bond in bonds if bond in keys):
            named = entry[key]
            if isinstance(named, Scalar) and comparable_name(named) == comparable_name(character.name):
                entry = entries[member.position] = with_keys(entry, {key: scalar(new_name, named.place)})


def renumbered(entry: MapNode, request: CharacterRequest, number: int, keeps_seat: bool) -> MapNode:
    """Returns the entry of the same character with the same dice, for a file where their number or seat is taken."""
    entry = mapping({key: value for key, value in entry.items() if keeps_seat or key != IN_SEAT}, entry.place)
    if number == request.number:
        return entry
    return with_keys(entry, {"number": number, ROLLED_AS: str(request.rolled_as or f"no. {request.number}")})
