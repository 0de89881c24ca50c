"""Turns each entry of a party file into a request for a character: their choices, dice, number and seat."""

import zlib
from collections import Counter
from collections.abc import Iterator

from msgspec import structs

from publisher.engine import given
from publisher.engine.character import CharacterRequest, FileEntry, Given
from publisher.engine.plan import Plan
from publisher.errors import Place, Problem, Problems, quote
from publisher.game import model
from publisher.game.yaml.nodes import MapNode, Node, sequence
from publisher.game.yaml.scalars import FLAGS
from publisher.ids import comparable_name, slug
from publisher.party.adjustments import read_adjustments

# No step can have a name with spaces, so these keys cannot be taken for choices.
SAVED_LEVEL, ROLLED_AS, OWED, EARLIER_LIMITS = "saved at level", "rolled as", "still owed", "earlier limits"
IN_PARTY, IN_SEAT = "in party", "in seat"
ADJUSTED, OUT_OF_PLAY = "adjusted for", "out of play"
SAVED_FROM_PDF, PRINTING = "saved from pdf", "printed as"  # the second is a key under the first
_NOT_CHOICES = (
    ADJUSTED,
    OUT_OF_PLAY,
    "number",
    "level",
    "seed",
    SAVED_LEVEL,
    given.SAVED_CLASS,
    ROLLED_AS,
    OWED,
    EARLIER_LIMITS,
    IN_PARTY,
    IN_SEAT,
    SAVED_FROM_PDF,
    given.RESULTS,
)
# Keys that a GM might guess at, each with what to write instead.
_GUESSED_KEYS = {
    **dict.fromkeys(["dead", "died", "retired", "status", "alive", "fate"], f"Write `{OUT_OF_PLAY}: dead`, or why."),
    **dict.fromkeys(
        ["adjust", "adjusted", "adjustment", "adjustments", "bonus", "bonuses", "modifiers"],
        f"Write `{ADJUSTED}:`, and under it lines like `Lucky ring: armour +1`.",
    ),
}


def read_request(
    plan: Plan,
    file: model.PartyFile,
    node: MapNode,
    position: int = 0,
    level: int | None = None,
    options: tuple[str, ...] = (),
) -> CharacterRequest:
    """Reads one entry, to be printed at `level` or else at its own. An entry with no number gets 0 for now."""
    keys = choice_keys(plan, node)
    choices: Given = {name: node[key] for name, key in keys.items() if not given.is_absent(node[key])}
    number = _number_under(node, "number", default=0)
    if node.get("number") and number < 1:
        raise given.refuse(node["number"], f"A character cannot be number {number}.", "Use 1 or more, or leave it out.")
    entry = _read_file_entry(plan, node, position, is_numbered=bool(number))
    for name, key in keys.items() if entry.saved_level is not None else ():
        if name not in choices and name in plan.choices and plan.choices[name].can_be_emptied:
            choices[name] = sequence((), node[key].place)  # every line of a saved list has been struck out
    # With no seed in the file, a name stands in for one, so that the file prints the same every time.
    seed = given.text(node["seed"]) if node.get("seed") else file.seed or slug(str(choices.get("name") or "party"))
    rolled_as = given.text(node[ROLLED_AS]) if node.get(ROLLED_AS) else "" if number else _identity_of(choices)
    return CharacterRequest(
        number=number,
        seed=str(seed),
        level=entry.level if level is None else level,
        rolled_as=str(rolled_as),
        options=options,
        raw=file.raw,
        given=choices,
        entry=entry,
        party=_number_under(node, IN_PARTY, default=1),
        seat=_number_under(node, IN_SEAT, default=0),
    )


def check_seating(node: MapNode) -> Iterator[Problem]:
    """Yields a warning if an entry's party or seat is below 1."""
    for key, meaning in ((IN_PARTY, "is a party of its own"), (IN_SEAT, "is no seat at the table")):
        if (number := _number_under(node, key, default=1)) < 1:
            message = f"{quote(key)} counts from 1, so {number} {meaning}."
            yield given.problem_at(node[key], message, "Use 1 or more, or leave it out.")


def choice_keys(plan: Plan, node: MapNode) -> dict[str, str]:
    """Returns how an entry spells the key of each choice that it has a key for."""
    keys: dict[str, str] = {}
    for key, value in node.items():
        if key in _NOT_CHOICES:
            continue
        if key not in plan.choices and (cure := _cure_for_wrong_key(plan, key)):
            raise given.refuse(value, f"{quote(key)} is not a key here.", cure)
        name = given.choice_name(plan, key, value)
        if name not in keys or given.is_absent(node[keys[name]]):
            keys[name] = key
        elif not given.is_absent(value):
            raise given.refuse(value, f"{quote(name)} is given twice.", "Keep one.")
    return keys


def with_seats(requests: list[CharacterRequest]) -> Iterator[CharacterRequest]:
    """Yields the requests, giving each that has no seat the one after the last in its party."""
    last_seat: Counter[int] = Counter()
    for request in requests:
        last_seat[request.party] = max(last_seat[request.party], request.seat)
    for request in requests:
        if not request.seat:
            last_seat[request.party] += 1
        yield structs.replace(request, seat=request.seat or last_seat[request.party])


def with_numbers(requests: list[CharacterRequest], problems: Problems) -> Iterator[CharacterRequest]:
    """Yields the requests, giving a number and dice of its own to each that has no number."""
    highest = max((request.number for request in requests), default=0)
    uses = Counter((request.seed, request.rolled_as) for request in requests if request.number and request.rolled_as)
    places: dict[tuple[str, int], Place] = {}  # where each seed and number was first met
    for request in requests:
        assert request.entry is not None
        place = request.entry.place
        if request.number:
            if (first := places.setdefault((request.seed, request.number), place)) is not place:
                message = f"The character on line {first.line} is number {request.number} too, and has the same dice."
                problems.warn(Problem(place, message, "Delete this one's `number:`."))
            yield request
            continue
        uses[request.seed, request.rolled_as] += 1
        copy, highest = uses[request.seed, request.rolled_as], highest + 1
        if copy > 1 and (name := request.given.get("name")):
            message = f"Two characters are known as {quote(name)}, and only their order tells them apart."
            problems.warn(Problem(place, message, "Change a name, or save the party."))
        yield structs.replace(request, number=highest, rolled_as=request.rolled_as + (f" {copy}" if copy > 1 else ""))


def only_in_play(requests: list[CharacterRequest]) -> list[CharacterRequest]:
    """Returns the requests of those who are in play, each told who has left, since a bond may go on naming them."""
    entries = [(request, request.entry) for request in requests if request.entry]
    departed = frozenset(
        comparable_name(str(request.given.get("name", ""))) for request, entry in entries if not entry.is_in_play
    )
    return [
        structs.replace(request, entry=structs.replace(entry, departed=departed)) if departed else request
        for request, entry in entries
        if entry.is_in_play
    ]


def _read_file_entry(plan: Plan, node: MapNode, position: int, is_numbered: bool) -> FileEntry:
    if OUT_OF_PLAY in node and given.is_absent(node[OUT_OF_PLAY]):
        cure = f"Write why, like `{OUT_OF_PLAY}: dead`, or delete the line if they still play."
        raise given.refuse(node[OUT_OF_PLAY], f"{quote(OUT_OF_PLAY)} has nothing after it.", cure)
    saved_level, level = (
        plan.game.check_level(given.number(node[key]), node[key].place) if node.get(key) else None
        for key in (SAVED_LEVEL, "level")
    )
    return FileEntry(
        place=node.place,
        level=level if level is not None else saved_level if saved_level is not None else plan.game.levels[0],
        saved_level=saved_level,
        saved_class=node.get(given.SAVED_CLASS) or None,
        is_numbered=is_numbered,
        position=position,
        adjustments=read_adjustments(plan, node.get(ADJUSTED)),
        is_in_play=OUT_OF_PLAY not in node or FLAGS.get(given.text(node[OUT_OF_PLAY]).lower()) is False,
        results=given.results(node),
        owed=_numbers_by_key(node.get(OWED)),
        earlier_limits={
            name: _numbers_by_key(rows) for name, rows in given.key_values(node.get(EARLIER_LIMITS)).items()
        },
    )


def _cure_for_wrong_key(plan: Plan, key: str) -> str | None:
    """Returns what to write instead of a key that seems meant as one of the party file's own."""
    for meant in _NOT_CHOICES:
        if slug(meant) == slug(key):
            return f"Did you mean {quote(meant)}?"
    return None if slug(key) in map(slug, plan.named) else _GUESSED_KEYS.get(slug(key))


def _number_under(node: MapNode, key: str, default: int) -> int:
    return given.number(node[key]) if node.get(key) else default


def _numbers_by_key(node: Node | None) -> dict[str, int]:
    return {str(key): given.number(value) for key, value in given.key_values(node).items()}


def _identity_of(choices: Given) -> str:
    """Returns what the dice of a character with no number are keyed on: their name, or else their other choices."""
    if choices.get("name"):
        return comparable_name(given.text(choices["name"]))
    described = sorted((name, repr(node)) for name, node in choices.items() if name not in given.FREE_TEXT_KEYS)
    return f"unnamed_{zlib.crc32(repr(described).encode()):08x}"
