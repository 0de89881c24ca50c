"""Checks and converts the arguments of the public functions, so that a wrong one is a `UsageError` that names it.

Each function here is named for what it returns, and `name` is the argument's name, for the message.
"""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from publisher import limits
from publisher.engine.rng import new_seed
from publisher.errors import Fault, UsageError, quote, suggest
from publisher.game.game import Game
from publisher.game.yaml.nodes import ListNode, Node, Scalar
from publisher.lengths import paper_size
from publisher.media.assets import FontFile
from publisher.sanitize import one_line

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
PathName = str | os.PathLike[str]
GameName = PathName | None  # a shipped game's id, a folder or a Markdown file; None is the default game
FontPaths = Iterable[PathName]
Levels = int | range | str | None
_LONGEST_TEXT = 2000


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        expected = {bool: "True or False", int: "a whole number"}.get(kind) or f"a {kind.__name__}"
        raise _wrong_argument(name, value, expected)
    return value


def flag(name: str, value: object) -> bool:
    return instance(name, value, bool)


def number(name: str, value: object, lowest: int, highest: int) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise _wrong_argument(name, value, f"a whole number from {lowest:,} to {highest:,}")
    return value


def text(name: str, value: object) -> str:
    """Returns a text or a number as one line in one normal form, so that it means the same however it was typed."""
    if isinstance(value, bool) or not isinstance(value, str | int | float) or len(str(value)) > _LONGEST_TEXT:
        raise _wrong_argument(name, value, f"a text of up to {_LONGEST_TEXT:,} characters")
    try:
        return one_line(str(value))
    except Fault as fault:
        raise fault.at(None) from None


def texts(name: str, values: object) -> tuple[str, ...]:
    """Returns a list's texts. A single text counts as a list of one."""
    if not isinstance(values, Iterable):
        raise _wrong_argument(name, values, "a list of texts")
    return tuple(text(name, value) for value in as_list(values))


def comma_separated(name: str, values: object) -> tuple[str, ...]:
    """Returns a list's texts, each split at its commas."""
    return tuple(part.strip() for value in texts(name, values) for part in value.split(",") if part.strip())


def one_of(name: str, value: object, allowed: Collection[Word]) -> Word:
    """Returns the allowed word that the value spells, in any case."""
    typed = text(name, value).lower()
    for word in allowed:
        if word == typed:
            return word
    raise UsageError(f"{quote(typed)} is not one of the choices for `{name}=…`.", suggest(typed, allowed))


def path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise _wrong_argument(name, value, "a path")
    return Path(value)


def as_list(value: object) -> list[object]:
    """Returns the items of an argument that may be one thing or several."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def playable_game(value: object) -> Game:
    """Returns the game, unless it is a manuscript and so has no characters."""
    game = instance("game", value, Game)
    if game.is_manuscript:
        cure = "Put it in the book/ of a folder with a game.yaml and a character.yaml, as docs/manuscripts.md shows."
        raise UsageError(f"{quote(game.title)} is a manuscript, and has no characters.", cure)
    return game


def audience(game: Game, value: object) -> Game:
    """Returns the game as it is printed for the `gm` or for the `players`."""
    is_for_players = one_of("audience", value, ("gm", "players")) == "players"
    return instance("game", game, Game).for_players() if is_for_players else game


def options(game: object, names: object) -> tuple[str, ...]:
    """Returns the ids that the game has for the named optional rules."""
    return instance("game", game, Game).find_options(texts("options", names))


def seed(value: object) -> str:
    """Returns the seed as a text, or a new one if none is given."""
    return (value is not None and text("seed", value)) or new_seed()


def levels(value: object, game: Game) -> range | None:
    """Returns the levels that a number, a range or a text such as `1-3` names."""
    from publisher.engine.roll_party import parse_levels

    if isinstance(value, range) and value:
        game.check_level(value[0])
        game.check_level(value[-1])
        return value
    if not isinstance(value, int | str | None):
        raise UsageError("`level=…` must be a number, a range with some in it, or a text such as “1-3”.")
    return None if value is None else parse_levels(game, text("level", value))


def paper(value: object, game: Game | None = None) -> str:
    """Returns the name of a known paper or a size, which by default is the game's paper."""
    if value is None:
        return game.paper if game else "a4"
    name = text("paper", value).lower()
    try:
        paper_size(name)
    except Fault as fault:
        raise fault.at(None) from None
    return name


def fonts(paths: object) -> tuple[FontFile, ...]:
    files = [path("fonts", value) for value in as_list(paths)]
    for file in files:
        if not os.path.isfile(file) or file.stat().st_size > limits.FONT_BYTES:  # noqa: PTH113 (it never raises)
            message = f"{quote(file)} is not a font file of up to {limits.FONT_BYTES // 10**6} MB."
            raise UsageError(message, "Check its path.")
    return tuple(map(FontFile, files))


def choices(value: object) -> tuple[tuple[str, Node], ...]:
    """Returns fixed choices as pairs of a key, which has a dot if it is nested, and its value as a YAML node."""
    if value is None:
        return ()
    if not isinstance(value, Mapping):
        raise UsageError("`choices=…` must be a dictionary.", "Write it like `choices={'name': 'Ilse'}`.")
    return tuple(_choice_nodes(value, prefix=""))


def _choice_nodes(choices: Mapping[object, object], prefix: str) -> Iterator[tuple[str, Node]]:
    for name, value in choices.items():
        key = prefix + text("choices", name)
        if isinstance(value, Mapping) and not prefix:
            yield from _choice_nodes(value, prefix=f"{key}.")
        elif isinstance(value, list | tuple):
            yield key, ListNode(map(Scalar, texts("choices", value)))
        else:
            yield key, Scalar(str(value).lower() if isinstance(value, bool) else text("choices", value))


def _wrong_argument(name: str, value: object, expected: str) -> UsageError:
    return UsageError(f"`{name}=…` must be {expected}, not {quote(repr(value))}.")
