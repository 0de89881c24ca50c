"""What each entry of a party file asks for: its choices, its dice, its number and its seat."""

import zlib
from collections import Counter
from collections.abc import Iterator

from msgspec import structs

from publisher.engine import given
from publisher.engine.adjustments import read_adjustments
from publisher.engine.character import CharacterRequest, FileEntry, Given
from publisher.engine.plan import Plan
from publisher.errors import Place, Problem, Problems, quote
from publisher.game import model
from publisher.game.yaml.nodes import MapNode, Node, sequence
from publisher.game.yaml.scalars import FLAGS
from publisher.ids import slug, spelling

# No step can have a name with spaces, so these cannot be taken for choices.
SAVED_LEVEL, ROLLED_AS, OWED, EARLIER_LIMITS = "saved at level", "rolled as", "still owed", "earlier limits"
IN_PARTY, IN_SEAT, SAVED_CLASS = "in party", "in seat", given.SAVED_CLASS
ADJUSTED, OUT_OF_PLAY = "adjusted for", "out of play"
SAVED_FROM_PDF, PRINTING = "saved from pdf", "printed as"  # the second is a key under the first
_NOT_CHOICES = (
    ADJUSTED,
    OUT_OF_PLAY,
    "number",
    "level",
    "seed",
    SAVED_LEVEL,
    SAVED_CLASS,
    ROLLED_AS,
    OWED,
    EARLIER_LIMITS,
    IN_PARTY,
    IN_SEAT,
    SAVED_FROM_PDF,
    given.RESULTS,
)


_LIKELY_WORDS = {
    **dict.fromkeys(["dead", "died", "retired", "status", "alive", "fate"], f"Write `{OUT_OF_PLAY}: dead`, or why."),
    **dict.fromkeys(
        ["adjust", "adjusted", "adjustment", "adjustments", "bonus", "bonuses", "modifiers"],
        f"Write `{ADJUSTED}:`, and under it lines like `Lucky ring: armour +1`.",
    ),
}


def choice_keys(plan: Plan, node: MapNode) -> dict[str, str]:
    """For each choice that an entry has a key for, how it spells that key."""
    keys: dict[str, str] = {}
    for key, value in node.items():
        if key in _NOT_CHOICES:
            continue
        if key not in plan.choices and (cure := _cure_for_a_slip(plan, key)):
            raise given.refuse(value, f"{quote(key)} is not a key here.", cure)
        name = given.choice_name(plan, key, value)  # type: ignore[arg-type]
        if name not in keys or given.is_absent(node[keys[name]]):
            keys[name] = key
        elif not given.is_absent(value):
            raise given.refuse(value, f"{quote(name)} is given twice.", "Keep one.")
    return keys


def _cure_for_a_slip(plan: Plan, key: str) -> str | None:
    """For a key that seems meant as one of the file's own."""
    for meant in _NOT_CHOICES:
        if slug(meant) == slug(key):
            return f"Did you mean {quote(meant)}?"
    return None if slug(key) in map(slug, plan.position) else _LIKELY_WORDS.get(slug(key))


def read_request(
    plan: Plan,
    file: model.PartyFile,
    node: MapNode,
    position: int = 0,
    level: int | None = None,
    options: tuple[str, ...] = (),
) -> CharacterRequest:
    """One with no number has 0 for now."""
    game, keys = plan.game, choice_keys(plan, node)
    choices: Given = {name: node[key] for name, key in keys.items() if not given.is_absent(node[key])}

    def level_under(key: str) -> int | None:
        return game.check_level(given.number(node[key]), node[key].place) if node.get(key) else None

    def counted_under(key: str) -> int:
        count = given.number(node[key]) if node.get(key) else 0
        if node.get(key) and count < 1:
            raise given.refuse(node[key], f"A character cannot be {key} {count}.", "Use 1 or more, or leave it out.")
        return count

    number = counted_under("number")
    if OUT_OF_PLAY in node and given.is_absent(node[OUT_OF_PLAY]):
        cure = f"Write why, like `{OUT_OF_PLAY}: dead`, or delete the line if they still play."
        raise given.refuse(node[OUT_OF_PLAY], f"{quote(OUT_OF_PLAY)} has nothing after it.", cure)
    saved_level, own_level = level_under(SAVED_LEVEL), level_under("level")
    for name, key in keys.items() if saved_level is not None else ():
        step = plan.choices.get(name)
        if given.is_absent(node[key]) and isinstance(step, model.Pick) and step.count and not step.for_each:
            choices[name] = sequence((), node[key].place)  # every line of a saved list has been struck out
    own_level = next(one for one in (own_level, saved_level, game.levels[0]) if one is not None)
    entry = FileEntry(
        place=node.place,
        level=own_level,
        saved_level=saved_level,
        saved_class=node.get(SAVED_CLASS) or None,
        is_numbered=bool(number),
        position=position,
        adjustments=read_adjustments(plan, node.get(ADJUSTED)),
        is_in_play=OUT_OF_PLAY not in node or FLAGS.get(given.text(node[OUT_OF_PLAY]).lower()) is False,
        results=given.results(node),
        owed=_numbers(node.get(OWED)),
        earlier_limits={name: _numbers(parts) for name, parts in given.key_values(node.get(EARLIER_LIMITS)).items()},
    )
    # With no seed in the file, a name stands in for one, so that the file prints the same every time.
    seed = given.text(node["seed"]) if node.get("seed") else file.seed or slug(str(choices.get("name") or "party"))
    rolled_as = given.text(node[ROLLED_AS]) if node.get(ROLLED_AS) else "" if number else _known_as(choices)
    return CharacterRequest(
        number=number,
        seed=str(seed),
        level=own_level if level is None else level,
        rolled_as=str(rolled_as),
        options=options,
        raw=file.raw,
        given=choices,
        entry=entry,
        party=counted_under(IN_PARTY) or 1,
        seat=counted_under(IN_SEAT),
    )


def with_seats(orders: list[CharacterRequest]) -> Iterator[CharacterRequest]:
    """A newcomer takes the seat after the last at their table."""
    last: Counter[int] = Counter()
    for order in orders:
        last[order.party] = max(last[order.party], order.seat)
    for order in orders:
        if not order.seat:
            last[order.party] += 1
        yield structs.replace(order, seat=order.seat or last[order.party])


def _numbers(node: Node | None) -> dict[str, int]:
    return {str(key): given.number(value) for key, value in given.key_values(node).items()}


def _known_as(choices: Given) -> str:
    """Their name, or for want of one whatever else is said of them."""
    if choices.get("name"):
        return spelling(given.text(choices["name"]))
    said = sorted((name, repr(node)) for name, node in choices.items() if name not in given.FREE_TEXT_KEYS)
    return f"unnamed_{zlib.crc32(repr(said).encode()):08x}"


def told_apart(orders: list[CharacterRequest], problems: Problems) -> Iterator[CharacterRequest]:
    """Numbers those who have no number, and sees that no two of them share their dice."""
    highest = max((order.number for order in orders), default=0)
    copies = Counter((order.seed, order.rolled_as) for order in orders if order.number and order.rolled_as)
    numbered: dict[tuple[str, int], Place] = {}
    for order in orders:
        assert order.entry is not None
        place = order.entry.place
        if order.number:
            if (first := numbered.setdefault((order.seed, order.number), place)) is not place:
                message = f"The character on line {first.line} is number {order.number} too, and has the same dice."
                problems.warn(Problem(place, message, "Delete this one's `number:`."))
            yield order
            continue
        copies[order.seed, order.rolled_as] += 1
        copy, highest = copies[order.seed, order.rolled_as], highest + 1
        if copy > 1 and order.given.get("name"):
            message = (
                f"Two characters are known as {quote(order.given['name'])}, and only their order tells them apart."
            )
            problems.warn(Problem(place, message, "Change a name, or save the party."))
        yield structs.replace(order, number=highest, rolled_as=order.rolled_as + (f" {copy}" if copy > 1 else ""))


def those_in_play(orders: list[CharacterRequest]) -> list[CharacterRequest]:
    """The others keep their numbers, and a bond may go on naming them."""
    entries = [(order, order.entry) for order in orders if order.entry]
    gone = frozenset(spelling(str(order.given.get("name", ""))) for order, entry in entries if not entry.is_in_play)
    return [
        structs.replace(order, entry=structs.replace(entry, departed=gone)) if gone else order
        for order, entry in entries
        if entry.is_in_play
    ]
