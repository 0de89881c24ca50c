"""A party rolled from a seed."""

import os
from collections.abc import Callable, Iterator

from msgspec import Struct, structs

from publisher import limits
from publisher.engine import blanks, given
from publisher.engine.build_character import CharacterBuilder
from publisher.engine.character import Character, CharacterRequest, Given
from publisher.engine.dealer import Dealer
from publisher.engine.party import Party
from publisher.engine.party_steps import run_party_steps
from publisher.engine.plan import Plan
from publisher.errors import UsageError, UserError, quote
from publisher.formula.format_value import format_value
from publisher.game.game import Game
from publisher.game.yaml.nodes import Node, Scalar

Progress = Callable[[int], None]  # told, after each character, how many there are in all
USUAL_PARTY, _LARGEST_TABLE = 6, 12
_CONSONANTS, _VOWELS, _DIGITS = "bdfgkmnprstvz", "aeiou", "23456789"


class BatchRequest(Struct, frozen=True, kw_only=True):
    seed: str
    count: int = USUAL_PARTY
    levels: range | None = None
    only: int | None = None
    party: int | None = None  # each run of so many is a party
    classes: tuple[str, ...] = ()  # dealt in turn
    blank: tuple[str, ...] = ()  # choices that are left for the players
    options: tuple[str, ...] = ()
    raw: bool = False
    settings: tuple[tuple[str, Node], ...] = ()


def new_seed() -> str:
    """Easy to say and to type: `kobe472`."""
    alphabets = [_CONSONANTS, _VOWELS] * 2 + [_DIGITS] * 3
    lots = os.urandom(len(alphabets))
    return "".join(letters[lot % len(letters)] for letters, lot in zip(alphabets, lots, strict=True))


def parse_levels(game: Game, text: str) -> range:
    first, dash, last = text.replace("–", "-").replace("—", "-").partition("-")
    ends = [end.strip() for end in ((first, last) if dash else (first, first))]
    if not all(end.isdecimal() and len(end) < 7 for end in ends) or int(ends[0]) > int(ends[1]):
        cure = f"{game.title} has {game.levels[0]} to {game.levels[-1]}: give one, or a range like 1-3."
        raise UsageError(f"{quote(text)} is not a level or a range of levels.", cure)
    return range(game.check_level(int(ends[0])), game.check_level(int(ends[1])) + 1)


def spread(levels: range) -> list[int]:
    """Both ends first, then into the widest gap, so that a party of any size spans the range."""
    order = list(dict.fromkeys([levels[0], levels[-1]]))
    while len(order) < len(levels):
        order.append(max(levels, key=lambda level: min(abs(level - other) for other in order)))
    return order


def roll_characters(plan: Plan, request: BatchRequest) -> Iterator[Character]:
    for makings in _begun(plan, request):
        party = run_party_steps(plan, [making.finish() for making in makings])
        yield from (one for one in party if request.only in (None, one.number))


def _begun(plan: Plan, request: BatchRequest) -> Iterator[list[CharacterBuilder]]:
    """Party by party. Those before the only one wanted are still begun, since dealing evenly depends on them."""
    game, dealer = plan.game, Dealer()
    levels = spread(request.levels or game.levels[:1])
    turns, options = _given_in_turn(plan, request), game.find_options(request.options)
    first = CharacterRequest(number=1, seed=request.seed, level=levels[0], options=options, raw=request.raw)
    for unused in turns[request.only or request.count :]:  # a slip in one is still told
        CharacterBuilder(plan, structs.replace(first, given=unused), Dealer()).begin()
    has_parties = bool(plan.party_phase or request.party)
    size, only = party_size(request) if has_parties else 1, request.only
    total = request.count if (only or 0) <= request.count else limits.COUNT
    for start in range(0, only or total, size):
        makings = []
        for index in range(start, min(start + size, total)):
            order = structs.replace(
                first,
                number=index + 1,
                level=levels[index % len(levels)],
                given=turns[index % len(turns)],
                party=start // size + 1 if has_parties else 1,
                seat=index - start + 1 if request.party else 0,
            )
            makings.append(CharacterBuilder(plan, order, dealer))
            makings[-1].begin()
        if only is None or only <= start + size:
            yield makings


def _given_in_turn(plan: Plan, request: BatchRequest) -> list[Given]:
    fixed, blank = given.from_settings(plan, request.settings), blanks.blank_choices(plan, request.blank)
    turns = [given.from_settings(plan, [("class", Scalar(one))]) for one in request.classes] or [{}]
    for argument, own in (("blank", blank), ("classes", turns[0])):
        if clash := sorted(own.keys() & fixed.keys()):
            raise UsageError(f"{quote(clash[0])} is given by both `{argument}=…` and `choices=…`.", "Drop one.")
    return [fixed | own | blank for own in turns]


def _check_blanks(plan: Plan, request: BatchRequest) -> None:
    """Each is tried alone, on someone who can be made without it, so that the right one is blamed."""
    _given_in_turn(plan, request)  # a clash with another argument is told as that
    trial = structs.replace(request, count=1, only=None, party=request.party and 1, blank=())
    next(roll_characters(plan, trial))
    for key in request.blank:
        names = list(blanks.blank_choices(plan, [key]))
        try:
            character = next(roll_characters(plan, structs.replace(trial, blank=(key,))))
        except UserError:
            raise blanks.cannot_be_blank(key) from None
        has_words = any(
            format_value(character.scope(), character.names[name]) not in ("", blanks.GAP) for name in names
        )
        if has_words or isinstance(character.names.get(key), int | float):
            raise blanks.cannot_be_blank(key)


def party_size(request: BatchRequest) -> int:
    """Unless it is given, a small batch is one party, and a large one is several."""
    return request.party or (request.count if request.count <= _LARGEST_TABLE else USUAL_PARTY)


def roll(game: Game, request: BatchRequest, progress: Progress | None = None) -> Party:
    plan, characters = Plan(game, is_seated=bool(request.party)), []
    if request.blank:
        _check_blanks(plan, request)
    for character in roll_characters(plan, request):
        characters.append(character)
        if progress:
            progress(1 if request.only else request.count)
    is_usual = request.count % request.party == 0 if request.party else request.count == USUAL_PARTY
    return Party(
        plan=plan,
        seed=request.seed,
        options=game.find_options(request.options),
        raw=request.raw,
        characters=tuple(characters),
        warnings=tuple(dict.fromkeys(warning for character in characters for warning in character.warnings)),
        settings=tuple(
            (key, node if isinstance(node, Scalar) else ",".join(map(str, node))) for key, node in request.settings
        ),
        only=request.only,
        count=request.count if plan.party_phase and not is_usual else None,
        size=request.party,
        classes=request.classes,
        blank=request.blank,
    )
