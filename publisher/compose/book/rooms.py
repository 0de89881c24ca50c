"""Finds the room of each key on a book's maps, numbers the rooms, and warns of a key or a room that lacks the other.

A room is a heading, or a box with a title, that a key shows the number of. What players may see is numbered first,
so that their edition has the GM's numbers, with no gap where a secret was.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, takewhile
from typing import NamedTuple

from msgspec import structs

from publisher.compose.book.link_targets import DeadLink
from publisher.compose.book.links import Links
from publisher.compose.book.outline import ROOM_NUMBER, FlatBlocks, Heading, replace_blocks
from publisher.compose.book.typed_keys import PendingKey
from publisher.document import prose
from publisher.document.tables import Figure, MapKey
from publisher.errors import Place, Problem, Problems, quote, suggest
from publisher.ids import anchor_for
from publisher.richtext.inline import join, words_of
from publisher.richtext.tree import Link

_MOST_COMPARED = 500  # titles, when suggesting the nearest


_KeysByMap = dict[Figure, list[tuple[PendingKey, str]]]  # each key with the anchor that it leads to


class _Position(NamedTuple):
    """Where a block stands in the book."""

    order: int
    parents: tuple[str, ...]  # the anchors of the headings over it, from the outermost
    is_secret: bool = False  # the block itself, or one that it stands in


class _TitledPart(NamedTuple):
    """A section or a box with a title, which may be a room."""

    position: _Position
    block: prose.Section | prose.Aside
    typed_number: str
    names: frozenset[str]  # that a key may call it by, spelt as anchors

    @property
    def anchor(self) -> str:
        return self.block.anchor

    @property
    def title(self) -> str:
        return words_of(self.block.title)

    @property
    def siblings_key(self) -> tuple[object, ...]:
        """What it shares with the others of its kind under the same heading."""
        return self.position.parents, self.block.name if isinstance(self.block, prose.Aside) else None


class Rooms:
    """The rooms of one book. Creating it numbers them, and `applied_to` writes the numbers into headings and keys."""

    def __init__(self, blocks: Sequence[prose.Block], links: Links, problems: Problems, is_for_players: bool) -> None:
        self.links, self.problems, self.is_for_players = links, problems, is_for_players
        self._hides_unknown_rooms = is_for_players and not links.secret_targets.is_empty  # any may be a secret
        positioned = list(_positioned(blocks, (), count(), is_in_a_secret=False))
        self._maps = {block: position for block, position in positioned if isinstance(block, Figure) and block.keys}
        self.has_maps = bool(self._maps)
        self._anchors = {block.anchor for block, _ in positioned if not isinstance(block, Figure)}
        self._secret_anchors = {
            block.anchor
            for block, position in positioned
            if position.is_secret and not isinstance(block, Figure) and block.anchor
        }
        self._parts = {
            block.anchor: _titled_part(block, position)
            for block, position in positioned
            if self.has_maps and not isinstance(block, Figure) and block.title and block.anchor
        }
        self._numbers: dict[str, str] = {}  # by the rooms' anchors
        self.ambiguous_keys: list[Problem] = []  # a players' edition is refused for any
        self._number_rooms()

    def applied_to(self, blocks: Iterable[prose.Block]) -> tuple[prose.Block, ...]:
        """Returns blocks with each counted number in its room's title, and each key showing its number or label."""
        return replace_blocks(blocks, self._finished_block)

    def applied_to_flat(self, blocks: FlatBlocks) -> FlatBlocks:
        """Does what `applied_to` does, for blocks that are not yet nested under their headings."""
        return [
            block._replace(section=structs.replace(block.section, **self._finished_fields(block.section)))
            if isinstance(block, Heading)
            else self.applied_to([block])[0]
            for block in blocks
        ]

    def _finished_block(self, block: prose.Block) -> list[prose.Block] | None:
        if isinstance(block, prose.Section | prose.Aside):
            return [structs.replace(block, **self._finished_fields(block))]
        if isinstance(block, Figure) and block.keys:
            keys = [self._finished_key(key, block) for key in _pending_keys(block)]
            return [structs.replace(block, keys=tuple(filter(None, keys)))]
        return None

    def _finished_fields(self, block: prose.Section | prose.Aside) -> dict[str, object]:
        is_counted = block.anchor in self._numbers and not self._parts[block.anchor].typed_number
        title = join(f"{self._numbers[block.anchor]}. ", block.title) if is_counted else block.title
        return {"title": title, "blocks": self.applied_to(block.blocks)}

    def _finished_key(self, key: PendingKey, figure: Figure) -> MapKey | None:
        """Returns a key as it prints, or None if this edition leaves out the key or the section that it leads to."""
        anchor, label, description = self._anchor_of(key, figure), key.label, key.label
        is_secret = key.is_secret or anchor in self._secret_anchors
        is_unprinted = anchor not in self._anchors if anchor else bool(key.room) and self._hides_unknown_rooms
        if is_unprinted or (is_secret and self.is_for_players):
            return None
        self.links.unused_anchors.discard(anchor)
        if key.shows_number and (room := self.links.rooms.get(anchor)):
            label, description = room
        return MapKey(key.place, label, key.x, key.y, anchor, description, is_secret)

    def _anchor_of(self, key: PendingKey, figure: Figure) -> str:
        """Returns the anchor that a key leads to. If it names a room that there is not, it warns and returns none."""
        if not key.room:
            return ""
        if isinstance(key.room, str) and (part := self._nearest_named(key.room, figure)):
            return part.anchor
        link = key.room if isinstance(key.room, Link) else Link((), f"#{key.room}")
        target = self.links.targets.find(link.address, key.place, is_wiki=link.is_wiki, table=None)
        anchor = "" if isinstance(target, DeadLink) else target.anchor
        if anchor and (anchor in self._parts or anchor not in self._anchors or not key.shows_number):
            return anchor
        if isinstance(key.room, Link) and (part := self._nearest_named(link.address.lstrip("#"), figure)):
            return part.anchor  # as `#gate` names “1. Gate”
        if self._hides_unknown_rooms or (key.is_secret and self.is_for_players):
            return ""
        nearest = suggest(key.label, [part.title for part in self._parts.values()][:_MOST_COMPARED])
        cure = f"{nearest} For a plain label, put it in quotation marks.".strip()
        self._warn(key.place, f"The key {quote(key.label)} has no room, so it prints as typed.", cure)
        return ""

    def _nearest_named(self, name: str, figure: Figure) -> _TitledPart | None:
        """Returns the part of this name that shares most headings with a map; of several, the first after the map."""
        order, parents, _ = self._maps.get(figure, _Position(0, ()))

        def distance(part: _TitledPart) -> tuple[int, bool, int]:
            shared = takewhile(lambda pair: pair[0] == pair[1], zip(parents, part.position.parents, strict=False))
            return -len(list(shared)), part.position.order < order, abs(part.position.order - order)

        spelling = anchor_for(name)
        return min((part for part in self._parts.values() if spelling in part.names), key=distance, default=None)

    def _number_rooms(self) -> None:
        """Numbers the rooms of each map in the order of their headings. A room on two maps keeps its first number."""
        keys_by_map = {
            figure: [(key, self._anchor_of(key, figure)) for key in _pending_keys(figure)] for figure in self._maps
        }
        on_a_map = {anchor for keys in keys_by_map.values() for _, anchor in keys}
        public_keys_by_map = {
            figure: [(key, anchor) for key, anchor in keys if not (key.is_secret or anchor in self._secret_anchors)]
            for figure, keys in keys_by_map.items()
            if not self._maps[figure].is_secret
        }
        public_parts = [part for part in self._parts.values() if not part.position.is_secret]
        self._number_keyed(public_keys_by_map, public_parts, on_a_map)
        if self.is_for_players:
            keyed_secretly = {
                anchor for keys in keys_by_map.values() for key, anchor in keys if key.is_secret and key.shows_number
            }
            for part in public_parts:
                if part.anchor in keyed_secretly:  # so that “room #” gives the title of one that has no number here
                    self.links.rooms.setdefault(part.anchor, (part.title, part.title))
        else:
            self._number_keyed(keys_by_map, list(self._parts.values()), on_a_map)
            self._warn_of_public_namesakes(keys_by_map, public_parts)

    def _number_keyed(self, keys_by_map: _KeysByMap, parts: list[_TitledPart], on_a_map: set[str]) -> None:
        """Numbers those of the parts that these keys make rooms of, after any rooms that have numbers already."""
        keyed = {anchor for keys in keys_by_map.values() for key, anchor in keys if key.shows_number}
        numbered_before = set(self._numbers)
        siblings = defaultdict(list)
        for part in parts:
            siblings[part.siblings_key].append(part)
        for figure, keys in keys_by_map.items():
            shown = [self._parts[anchor] for key, anchor in keys if key.shows_number and anchor in self._parts]
            rooms: list[_TitledPart] = []
            for group in (siblings[key] for key in dict.fromkeys(part.siblings_key for part in shown)):
                rooms += (rooms_of_group := self._rooms_among(group, keyed, on_a_map))
                self._warn_of_unkeyed(group, rooms_of_group, on_a_map, self._maps[figure])
            self._count(sorted(rooms, key=lambda room: (room.anchor not in numbered_before, room.position.order)))
            self._warn_of_shared_numbers(shown)

    def _rooms_among(self, siblings: list[_TitledPart], keyed: set[str], on_a_map: set[str]) -> list[_TitledPart]:
        """Returns the siblings that have a key or a typed number, and where numbers are counted, any between keys."""
        with_keys = [part for part in siblings if part.anchor in keyed]
        first, last = with_keys[0].position.order, with_keys[-1].position.order
        are_counted = not all(part.typed_number for part in with_keys)
        return [
            part
            for part in siblings
            if part.anchor in keyed
            or (part.typed_number and self._may_be_a_room(part))
            or (are_counted and first < part.position.order < last and self._lacks_a_key(part, on_a_map))
        ]

    def _may_be_a_room(self, part: _TitledPart) -> bool:
        """Tells whether a part is neither marked as unnumbered nor the heading over a map."""
        is_unnumbered = isinstance(part.block, prose.Section) and not part.block.is_numbered
        # A secret map does not count for a public heading, which must be numbered as it is for players.
        maps = (position for position in self._maps.values() if part.position.is_secret or not position.is_secret)
        return not is_unnumbered and not any(part.anchor in position.parents for position in maps)

    def _lacks_a_key(self, part: _TitledPart, on_a_map: set[str]) -> bool:
        return part.anchor not in on_a_map and self._may_be_a_room(part)

    def _count(self, rooms: list[_TitledPart]) -> None:
        """Gives each room its typed number, or else the next after the room before it that none of the others has."""
        taken = {room.typed_number or self._numbers.get(room.anchor) for room in rooms}
        previous = 0
        for room in rooms:
            free_numbers = (str(number) for number in count(previous + 1) if str(number) not in taken)
            number = self._numbers.setdefault(room.anchor, room.typed_number or next(free_numbers))
            taken.add(number)
            previous = int(number) if number.isdecimal() else previous
            self.links.rooms[room.anchor] = number, room.title if room.typed_number else f"{number}. {room.title}"

    def _warn_of_unkeyed(
        self, siblings: list[_TitledPart], rooms: list[_TitledPart], on_a_map: set[str], map_position: _Position
    ) -> None:
        """Warns of each room with no key. Where numbers are counted, any sibling after the map may be meant as one."""
        start, are_counted = min(map_position.order, rooms[0].position.order), not all(r.typed_number for r in rooms)
        for part in siblings:
            if (part in rooms or (are_counted and part.position.order > start)) and self._lacks_a_key(part, on_a_map):
                cure = "Add one under the map. If it is no room, mark it {.unnumbered}, or `numbered: no` in YAML."
                self._warn(part.block.place, f"The room {quote(part.title)} has no key on the map.", cure)

    def _warn_of_shared_numbers(self, rooms: list[_TitledPart]) -> None:
        first_by_number: dict[str, _TitledPart] = {}
        for room in rooms:
            number = self._numbers[room.anchor]
            if (first := first_by_number.setdefault(number, room)) is not room:
                message = f"The rooms {quote(first.title)} and {quote(room.title)} are both {number} on one map."
                self._warn(room.block.place, message, "Type another number in one heading.")

    def _warn_of_public_namesakes(self, keys_by_map: _KeysByMap, public_parts: list[_TitledPart]) -> None:
        """Warns of each key to a secret room that a players' edition would give to another room of the same name."""
        public_names = {name for part in public_parts for name in part.names}
        public_maps = (figure for figure in keys_by_map if not self._maps[figure].is_secret)
        for key, anchor in (pair for figure in public_maps for pair in keys_by_map[figure]):
            name = key.room.address.rpartition("#")[2] if isinstance(key.room, Link) else key.room
            if anchor in self._secret_anchors and not key.is_secret and anchor_for(name) in public_names:
                message = f"The key {quote(key.label)} is for a secret room, but a public one has the same name."
                self.ambiguous_keys.append(problem := Problem(key.place, message, "Mark the key as secret too."))
                self.problems.warn(problem)

    def _warn(self, place: Place, message: str, cure: str) -> None:
        self.problems.warn(Problem(place, message, cure))


def _pending_keys(figure: Figure) -> list[PendingKey]:
    return [key for key in figure.keys if isinstance(key, PendingKey)]


def _positioned(
    blocks: Iterable[prose.Block | prose.ListItem],
    parents: tuple[str, ...],
    orders: Iterator[int],
    is_in_a_secret: bool,
) -> Iterator[tuple[prose.Section | prose.Aside | Figure, _Position]]:
    """Yields the sections, boxes and figures in reading order, each with its position."""
    for block in blocks:
        is_secret = is_in_a_secret
        if isinstance(block, prose.Section | prose.Aside | Figure):
            is_secret = is_in_a_secret or block.is_secret
            yield block, _Position(next(orders), parents, is_secret)
        if isinstance(block, prose.Section | prose.Aside):
            yield from _positioned(
                block.blocks, (*parents, block.anchor) if block.title else parents, orders, is_secret
            )
        elif isinstance(block, prose.List):
            yield from _positioned(block.items, parents, orders, is_secret)
        elif isinstance(block, prose.ListItem | prose.Definition | prose.Note):
            yield from _positioned(block.blocks, parents, orders, is_secret)


def _titled_part(block: prose.Section | prose.Aside, position: _Position) -> _TitledPart:
    title = words_of(block.title)
    if (match := ROOM_NUMBER.match(title)) is None:
        return _TitledPart(position, block, "", frozenset([anchor_for(title)]))
    number = match["number"] or match["letter"]
    names = (title, number, match[0], title[match.end() :])
    return _TitledPart(position, block, number, frozenset(filter(None, map(anchor_for, names))))
