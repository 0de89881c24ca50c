"""Changes to the entries of an opened party file: newcomers, and new people in old places."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import structs

from publisher import limits
from publisher.engine import given
from publisher.engine.character import Character, CharacterRequest
from publisher.engine.class_pool import class_rows
from publisher.engine.party import Party
from publisher.errors import Problem, UsageError, quote, suggest
from publisher.formula.format_value import key_of, label_of
from publisher.game.yaml.nodes import MapNode, Node, Scalar, mapping, scalar
from publisher.ids import spelling
from publisher.party.change_report import belongings, changed_bonds
from publisher.party.load import build_alone, make_party
from publisher.party.read_entry import IN_PARTY, IN_SEAT, ROLLED_AS, choice_keys, read_request, with_seats

_NEW = re.compile(r"new (\d{1,9})")
_TRIES = 200  # for a name that nobody has, a class that few have, and what has not been dealt
_CROWD, _TRIES_IN_A_CROWD = 12, 16  # in a party so large, repeats are many and matter little


def find_characters(party: Party, wanted: Iterable[str]) -> list[Character]:
    """By number, by name, or by a part of a name that only one of them has. They come in the file's order."""
    found = {_find(party, text).position for text in wanted}
    return [character for character in party.characters if character.position in found]


def _find(party: Party, text: str) -> Character:
    spelt, everyone = spelling(text), party.characters
    alike = (
        [one for one in everyone if text == str(one.number)]
        or [one for one in everyone if spelling(one.name) == spelt]
        or [one for one in everyone if f"_{spelt}_" in f"_{spelling(one.name)}_"]
    )
    if len({one.position for one in alike}) == 1:
        return alike[0]
    if alike:
        listed = " or ".join(f"{one.name} (no. {one.number})" for one in alike[:5])
        raise UsageError(f"{quote(text)} could be {listed}.", f"Give the {'name' if text.isdecimal() else 'number'}.")
    names = [str(one.number) if text.isdecimal() else one.name for one in everyone]
    who = f"number {quote(text)}" if text.isdecimal() else quote(text)
    raise UsageError(f"Nobody in play is {who}.", suggest(text, names))


def with_only(party: Party, wanted: Iterable[str], rerolled: Sequence[Character], added: int) -> Party:
    """Those who are new come too. Saving it leaves the others' lines alone."""
    assert party.source is not None
    everyone = structs.replace(party, characters=(*rerolled, *party.characters))  # so that an old name still serves
    count = len(party.source.entries)
    places = {one.position for one in (*rerolled, *find_characters(everyone, wanted))} | {*range(count - added, count)}
    characters = tuple(one for one in party.characters if one.position in places)
    return structs.replace(party, characters=characters, only=characters[0].number)


def with_entries(party: Party, entries: Iterable[MapNode], news: Iterable[str] = ()) -> Party:
    assert party.source is not None
    source = structs.replace(party.source, entries=tuple(entries))
    return structs.replace(make_party(party.plan, source, party.level, party.options), news=(*party.news, *news))


def rename_in_bonds(party: Party, entries: list[MapNode], character: Character, name: str) -> None:
    """A bond is saved as a name, and must go on meaning whoever is in that place."""
    bonds = [name for name, step in party.plan.choices.items() if step.names_a_member]
    if not (bonds and name and character.name):
        return
    for other in party.characters:
        entry = entries[other.position]
        keys = choice_keys(party.plan, entry) if other.request.party == character.request.party else {}
        for key in (keys[bond] for bond in bonds if bond in keys):
            named = entry[key]
            if isinstance(named, Scalar) and spelling(named) == spelling(character.name):
                entry = entries[other.position] = mapping(entry | {key: scalar(name, named.place)}, entry.place)


def renumbered(entry: MapNode, order: CharacterRequest, number: int, keeps_seat: bool) -> MapNode:
    """The same person with the same dice, for a file in which their number or their seat is taken."""
    cells = {key: value for key, value in entry.items() if keeps_seat or key != IN_SEAT}
    if number != order.number:
        cells[Scalar("number")] = scalar(str(number), entry.place)
        cells[Scalar(ROLLED_AS)] = scalar(order.rolled_as or f"no. {order.number}", entry.place)
    return mapping(cells, entry.place)


def with_new_people(party: Party, rerolled: Sequence[Character], added: int, classes: Sequence[Node] = ()) -> Party:
    """`classes` are dealt to them in turn."""
    assert party.source is not None
    entries, casting = list(party.source.entries), _Casting(party, classes)
    news, warnings = [], []
    if len(entries) + added > limits.COUNT:
        raise UsageError(f"A party file has at most {limits.COUNT:,} characters.", "Add fewer.")
    for old in rerolled:
        entry = entries[old.position]
        kept = {key: entry[key] for name, key in choice_keys(party.plan, entry).items() if name in given.FREE_TEXT_KEYS}
        kept |= {key: entry[key] for key in (IN_SEAT, "number") if key in entry}
        entries[old.position], new = casting.entry(kept, old.level, old.request.party, old)
        rename_in_bonds(party, entries, old, new.name)
        news.append(f"{new.name} takes the place of {old.name or f'no. {old.number}'}.")
        if lost := "; ".join(belongings(party.plan, old)):
            message = f"Rerolling {old.name or f'no. {old.number}'} discards {lost}."
            warnings.append(Problem(entry.place, message, "Write in again whatever should pass to someone else."))
    level, sizes = min(one.level for one in party.characters), casting.sizes
    for _ in range(added):
        smallest = min(sizes, key=sizes.__getitem__)
        entry, new = casting.entry({}, level, smallest)
        entries.append(entry)
        news.append(f"{new.name} joins{f' party {smallest}' if len(sizes) > 1 else ''}.")
    after = with_entries(party, entries, news)
    changed = changed_bonds(party, after, {one.position for one in rerolled})
    return structs.replace(after, news=(*after.news, *changed), warnings=(*after.warnings, *warnings))


def _first_name(character: Character) -> str:
    return spelling(character.name.partition(" ")[0])


def dealt_picks(party: Party, character: Character, among: int = 0) -> dict[tuple[str, str], int]:
    """Their picks that the game deals evenly, each with how many rows it is from, if those go round so many."""
    return {
        (name, label_of(outcome.value)): len(step.pool(outcome))
        for name, step in party.plan.choices.items()
        if step.is_dealt_evenly and not party.raw and name != party.game.recipe.class_step
        for outcome in character.outcomes.get(name, {}).values()
        if outcome.value and len(step.pool(outcome)) >= among
    }


class _Casting:
    """Each new person has dice of their own, `rolled as: new 3`, so the same command gives the same one."""

    def __init__(self, party: Party, classes: Sequence[Node]) -> None:
        assert party.source is not None
        self.party, self.source, self.classes = party, party.source, classes
        self.made = 0
        used = (_NEW.fullmatch(str(entry.get(ROLLED_AS, ""))) for entry in self.source.entries)
        self.last = max((int(found[1]) for found in used if found), default=0)
        self.names = {spelling(str(entry.get("name", ""))) for entry in self.source.entries}
        self.names |= {spelling(one.name) for one in party.characters}
        self.first_names = {(one.request.party, _first_name(one)) for one in party.characters}
        self.held = Counter((one.request.party, key) for one in party.characters for key in self._classes(one))
        self.all_classes = [] if classes or party.raw else class_rows(party.game)
        self.sizes = Counter(one.request.party for one in party.characters)
        self.dealt = Counter((one.request.party, pick) for one in party.characters for pick in dealt_picks(party, one))
        self.seats: Counter[int] = Counter()  # the last that is taken in each party, if they have seats
        if any(one.request.seat for one in party.characters):
            for order in with_seats([read_request(party.plan, self.source.head, one) for one in self.source.entries]):
                self.seats[order.party] = max(self.seats[order.party], order.seat)

    def _classes(self, character: Character) -> list[str]:
        value = character.names.get(self.party.game.recipe.class_step or "") or ()
        return list(map(key_of, value if isinstance(value, tuple) else [value]))

    def entry(
        self, cells: dict[str, Any], level: int, table: int, replacing: Character | None = None
    ) -> tuple[MapNode, Character]:
        place = self.source.entries[replacing.position if replacing else -1].place
        self.held.subtract((table, key) for key in (self._classes(replacing) if replacing else ()))
        self.dealt.subtract((table, pick) for pick in (dealt_picks(self.party, replacing) if replacing else ()))
        if not replacing:
            self.sizes[table] += 1
            if self.seats[table]:
                self.seats[table] += 1
        # They are tried in the seat that they will have, since some picks are made only there.
        number = replacing.request.seat if replacing else self.seats[table]
        seat = {Scalar(IN_SEAT): scalar(str(number), place)} if number else {}
        cells = cells | {"level": level} | ({IN_PARTY: table} if table != 1 else {})
        cells |= {"class": self.classes[self.made % len(self.classes)]} if self.classes else {}
        fewest = min((self.held[table, key] for key in self.all_classes), default=limits.COUNT)
        tried = []
        for _ in range(_TRIES if self.sizes[table] <= _CROWD else _TRIES_IN_A_CROWD):
            self.last += 1
            own = {"name": ""} | cells | {ROLLED_AS: f"new {self.last}"}
            node = mapping(
                {Scalar(key): one if isinstance(one, Node) else scalar(str(one), place) for key, one in own.items()},
                place,
            )
            character = build_alone(self.party, mapping(node | seat, place))
            crowding = max((self.held[table, key] - fewest for key in self._classes(character)), default=0)
            is_namesake = (table, _first_name(character)) in self.first_names
            picks = dealt_picks(self.party, character, self.sizes[table])
            repeats = sum(rows for pick, rows in picks.items() if self.dealt[table, pick])  # the rarer, the worse
            faults = (spelling(character.name) in self.names, is_namesake, max(crowding, 0), repeats)
            tried.append((faults, node, character))
            if not any(tried[-1][0]):
                break
        _, node, character = min(tried, key=lambda one: one[0])
        self.names.add(spelling(character.name))
        self.first_names.add((table, _first_name(character)))
        self.held.update((table, key) for key in self._classes(character))
        self.dealt.update((table, pick) for pick in dealt_picks(self.party, character))
        self.made += 1
        return node, character
