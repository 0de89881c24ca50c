"""A batch of characters: rolled from a seed, or made to a list of orders."""

import os
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct, structs

from publisher.content.game import Game
from publisher.engine import given
from publisher.engine.character import Character, Making, Order
from publisher.engine.dealer import Dealer
from publisher.engine.plan import plan_for
from publisher.errors import Place, UsageError, quote

Progress = Callable[[], None]
_CONSONANTS, _VOWELS = "bdfgkmnprstvz", "aeiou"


class Request(Struct, frozen=True, kw_only=True):
    seed: str
    count: int = 6
    levels: range | None = None
    only: int | None = None
    options: tuple[str, ...] = ()
    raw: bool = False
    settings: tuple[str, ...] = ()  # `key=value`


class Batch(Struct, frozen=True, kw_only=True, eq=False):
    game: Game
    seed: str
    options: tuple[str, ...]
    raw: bool
    characters: tuple[Character, ...]
    settings: tuple[str, ...] = ()
    party: Place | None = None  # the file that they came from, if any


def new_seed() -> str:
    """Easy to say and to type: `kobe47`."""
    alphabets = (_CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, "23456789", "23456789", "23456789")
    return "".join(letters[byte % len(letters)] for letters, byte in zip(alphabets, os.urandom(7), strict=True))


def parse_levels(game: Game, text: str) -> range:
    first, dash, last = text.replace("–", "-").replace("—", "-").partition("-")
    ends = [end.strip() for end in ((first, last) if dash else (first, first))]
    if not all(end.isdecimal() and len(end) < 7 for end in ends) or int(ends[0]) > int(ends[1]):
        cure = f"{game.title} has {game.levels[0]} to {game.levels[-1]}: give one, or a range like 1-3."
        raise UsageError(f"{quote(text)} is not a level or a range of levels.", cure)
    return range(game.check_level(int(ends[0])), game.check_level(int(ends[1])) + 1)


def spread(levels: range) -> list[int]:
    """Both ends first, then into the widest gap, so that a batch of any size spans the range."""
    order = list(dict.fromkeys([levels[0], levels[-1]]))
    while len(order) < len(levels):
        order.append(max(levels, key=lambda level: min(abs(level - other) for other in order)))
    return order


def make(game: Game, orders: Iterable[Order], wanted: Callable[[Order], bool] = bool) -> Iterator[Character]:
    """Those not wanted are still begun, because dealing evenly depends on who came before."""
    plan, dealer = plan_for(game), Dealer()
    for order in orders:
        making = Making(plan, order, dealer)
        making.begin()
        if wanted(order):
            yield making.finish()


def roll(game: Game, request: Request, progress: Progress = lambda: None) -> Batch:
    plan, options = plan_for(game), game.find_options(request.options)
    choices = given.from_settings(plan, request.settings)
    levels = spread(request.levels or game.levels[:1])
    first = Order(number=1, seed=request.seed, level=0, options=options, raw=request.raw, given=choices)
    orders = (
        structs.replace(first, number=index + 1, level=levels[index % len(levels)])
        for index in range(request.only or request.count)
    )
    characters = []
    for character in make(game, orders, lambda order: request.only in (None, order.number)):
        characters.append(character)
        progress()
    return Batch(
        game=game,
        seed=request.seed,
        options=options,
        raw=request.raw,
        characters=tuple(characters),
        settings=request.settings,
    )


def roll_again(batch: Batch, number: int, round_: int) -> Character:
    """Someone else for one place in a batch, with a seed of their own that `--only` accepts."""
    level = batch.characters[number - 1].order.level
    request = Request(
        seed=f"{batch.seed}-{round_}",
        levels=range(level, level + 1),
        only=number,
        options=batch.options,
        raw=batch.raw,
        settings=batch.settings,
    )
    return roll(batch.game, request).characters[0]
