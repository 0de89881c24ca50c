"""Rolls new characters into a party file, for `--add` and `--reroll`, so that they differ from those who are there."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle
from operator import itemgetter
from typing import NamedTuple

from msgspec import structs

from publisher import limits
from publisher.engine import given
from publisher.engine.character import Character
from publisher.engine.class_pool import class_rows
from publisher.engine.party import Party
from publisher.errors import Place, Problem, UsageError
from publisher.formula.format_value import key_of, label_of
from publisher.game.yaml.nodes import MapNode, Node, as_node, scalar, with_keys
from publisher.ids import comparable_name
from publisher.party.change_report import belongings, changed_bonds
from publisher.party.edit import rename_in_bonds, with_entries
from publisher.party.load import build_alone
from publisher.party.read_entry import IN_PARTY, IN_SEAT, ROLLED_AS, choice_keys, read_request, with_seats

_NEWCOMERS_DICE = re.compile(r"new (\d{1,9})")
_TRIES = 200  # to roll a character who is unlike the others
_CROWD, _TRIES_IN_A_CROWD = 12, 16  # in a party so large, repeats are many and matter little


def with_newcomers(party: Party, rerolled: Sequence[Character], added: int, classes: Sequence[Node] = ()) -> Party:
    """Puts new characters in the places of the rerolled ones, and adds some more. They take the `classes` in turn."""
    assert party.source is not None
    entries, roller = list(party.source.entries), _NewcomerRoller(party, classes)
    news, warnings = [], []
    if len(entries) + added > limits.COUNT:
        raise UsageError(f"A party file has at most {limits.COUNT:,} characters.", "Add fewer.")
    for former in rerolled:
        former_entry, former_name = entries[former.position], former.name or f"no. {former.number}"
        entries[former.position], newcomer = roller.replace(former, former_entry)
        rename_in_bonds(party, entries, former, newcomer.name)
        news.append(f"{newcomer.name} takes the place of {former_name}.")
        if lost := "; ".join(belongings(party.plan, former)):
            cure = "Write in again whatever should pass to someone else."
            warnings.append(Problem(former_entry.place, f"Rerolling {former_name} discards {lost}.", cure))
    level, sizes = min(character.level for character in party.characters), roller.party_sizes
    for _ in range(added):
        smallest = min(sizes, key=sizes.__getitem__)
        entry, newcomer = roller.add(smallest, level)
        entries.append(entry)
        news.append(f"{newcomer.name} joins party {smallest}." if len(sizes) > 1 else f"{newcomer.name} joins.")
    changed = with_entries(party, entries, news)
    bond_news = changed_bonds(party, changed, {former.position for former in rerolled})
    return structs.replace(changed, news=(*changed.news, *bond_news), warnings=(*changed.warnings, *warnings))


def dealt_picks(party: Party, character: Character, among: int = 0) -> dict[tuple[str, str], int]:
    """Returns the character's picks that the game deals evenly, as step and row, each with the size of its pool.

    A pick is left out if its pool is too small to go round `among` characters.
    """
    return {
        (name, label_of(outcome.value)): len(step.pool(outcome))
        for name, step in party.plan.choices.items()
        if step.is_dealt_evenly and not party.raw and name != party.game.recipe.class_step
        for outcome in character.outcomes.get(name, {}).values()
        if outcome.value and len(step.pool(outcome)) >= among
    }


class _Newcomer(NamedTuple):
    entry: MapNode
    character: Character


class _Clashes(NamedTuple):
    """The ways in which a candidate is like the others, the worst first, so that the best candidate sorts lowest."""

    has_a_taken_name: bool
    has_a_taken_first_name: bool
    class_surplus: int  # how many more members have their class than have the rarest
    repeated_picks: int  # each counts the size of its pool, since a rare repeat is the more noticed


class _NewcomerRoller:
    """Rolls new characters. Each has dice of their own, `rolled as: new 3`, so the same command gives the same one.

    A file may hold several parties, so most of what is counted here is keyed by the party's number first.
    """

    def __init__(self, party: Party, classes: Sequence[Node]) -> None:
        assert party.source is not None
        entries, characters = party.source.entries, party.characters
        self._party, self._last_place = party, entries[-1].place
        self._wanted_classes = cycle(classes)
        self._all_classes = [] if classes or party.raw else class_rows(party.game)
        used_dice = (_NEWCOMERS_DICE.fullmatch(str(entry.get(ROLLED_AS, ""))) for entry in entries)
        self._last_dice = max((int(match[1]) for match in used_dice if match), default=0)
        self._names = {comparable_name(str(entry.get("name", ""))) for entry in entries}
        self._first_names: set[tuple[int, str]] = set()
        self._class_counts: Counter[tuple[int, str]] = Counter()
        self._pick_counts: Counter[tuple[int, tuple[str, str]]] = Counter()
        for character in characters:
            self._count(character, character.request.party)
        self.party_sizes = Counter(character.request.party for character in characters)
        self._last_seats: Counter[int] = Counter()  # empty if the parties have no seats
        if any(character.request.seat for character in characters):
            for request in with_seats([read_request(party.plan, party.source.head, entry) for entry in entries]):
                self._last_seats[request.party] = max(self._last_seats[request.party], request.seat)

    def replace(self, former: Character, entry: MapNode) -> _Newcomer:
        """Rolls a character who keeps the former one's number, seat, level, player, loot and notes."""
        party_number, keys = former.request.party, choice_keys(self._party.plan, entry)
        kept = {key: entry[key] for name, key in keys.items() if name in given.FREE_TEXT_KEYS}
        kept |= {key: entry[key] for key in (IN_SEAT, "number") if key in entry}
        self._class_counts.subtract((party_number, key) for key in self._class_keys(former))
        self._pick_counts.subtract((party_number, pick) for pick in dealt_picks(self._party, former))
        return self._roll(kept | {"level": former.level}, party_number, former.request.seat, entry.place)

    def add(self, party_number: int, level: int) -> _Newcomer:
        self.party_sizes[party_number] += 1
        if self._last_seats[party_number]:
            self._last_seats[party_number] += 1
        return self._roll({"level": level}, party_number, self._last_seats[party_number], self._last_place)

    def _roll(self, values: Mapping[str, Node | int], party_number: int, seat: int, place: Place) -> _Newcomer:
        """Rolls candidates until one is unlike the others, and returns that one or else the best."""
        values = {"name": scalar("", place), **values}
        if party_number != 1:
            values[IN_PARTY] = party_number
        if (wanted_class := next(self._wanted_classes, None)) is not None:
            values["class"] = wanted_class
        in_seat = {IN_SEAT: seat} if seat else {}  # some picks are made only in a seat, so candidates are tried in it
        candidates = []
        for _ in range(_TRIES if self.party_sizes[party_number] <= _CROWD else _TRIES_IN_A_CROWD):
            self._last_dice += 1
            entry = as_node({**values, ROLLED_AS: f"new {self._last_dice}"}, place)
            character = build_alone(self._party, with_keys(entry, in_seat))
            clashes = self._clashes(character, party_number)
            candidates.append((clashes, _Newcomer(entry, character)))
            if not any(clashes):
                break
        _, best = min(candidates, key=itemgetter(0))
        self._count(best.character, party_number)
        return best

    def _clashes(self, character: Character, party_number: int) -> _Clashes:
        counts = self._class_counts
        fewest = min((counts[party_number, key] for key in self._all_classes), default=limits.COUNT)
        picks = dealt_picks(self._party, character, among=self.party_sizes[party_number])
        return _Clashes(
            has_a_taken_name=comparable_name(character.name) in self._names,
            has_a_taken_first_name=(party_number, _first_name(character)) in self._first_names,
            class_surplus=max([0, *(counts[party_number, key] - fewest for key in self._class_keys(character))]),
            repeated_picks=sum(size for pick, size in picks.items() if self._pick_counts[party_number, pick]),
        )

    def _count(self, character: Character, party_number: int) -> None:
        self._names.add(comparable_name(character.name))
        self._first_names.add((party_number, _first_name(character)))
        self._class_counts.update((party_number, key) for key in self._class_keys(character))
        self._pick_counts.update((party_number, pick) for pick in dealt_picks(self._party, character))

    def _class_keys(self, character: Character) -> list[str]:
        classes = character.names.get(self._party.game.recipe.class_step or "") or ()
        return list(map(key_of, classes if isinstance(classes, tuple) else [classes]))


def _first_name(character: Character) -> str:
    return comparable_name(character.name.partition(" ")[0])
