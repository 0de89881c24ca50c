"""Checks what a caller passes, so that a wrong argument is a `UsageError` that names it."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from publisher import limits
from publisher.errors import Fault, UsageError, quote, suggest
from publisher.game.game import Game
from publisher.game.yaml.nodes import ListNode, Node, Scalar
from publisher.lengths import paper_size
from publisher.media.assets import FontFile
from publisher.sanitize import one_line

T = TypeVar("T")
Fonts = Iterable[str | os.PathLike[str]]
_LONGEST_TEXT = 2000


def _wrong(name: str, value: object, wanted: str) -> UsageError:
    return UsageError(f"`{name}=…` must be {wanted}, not {quote(repr(value))}.")


def of_kind(name: str, value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind):
        wanted = {bool: "True or False", int: "a whole number"}.get(kind) or f"a {kind.__name__}"
        raise _wrong(name, value, wanted)
    return value


def playable(game: Any) -> Game:
    if of_kind("game", game, Game).is_manuscript:
        cure = "Put it in the book/ of a folder with a game.yaml and a character.yaml, as docs/manuscripts.md shows."
        raise UsageError(f"{quote(game.title)} is a manuscript, and has no characters.", cure)
    return game  # type: ignore[no-any-return]


def number(name: str, value: Any, lowest: int, highest: int) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise _wrong(name, value, f"a whole number from {lowest} to {highest:,}")
    return value


def text(name: str, value: Any) -> str:
    """On one line and in one normal form, so that it means the same however it arrived."""
    if isinstance(value, bool) or not isinstance(value, str | int | float) or len(str(value)) > _LONGEST_TEXT:
        raise _wrong(name, value, f"a text of up to {_LONGEST_TEXT:,} characters")
    try:
        return one_line(str(value))
    except Fault as fault:
        raise fault.at(None) from None


def texts(name: str, values: Any) -> tuple[str, ...]:
    if not isinstance(values, Iterable):
        raise _wrong(name, values, "a list of texts")
    return tuple(text(name, value) for value in ([values] if isinstance(values, str) else values))


def listed(name: str, values: Any) -> tuple[str, ...]:
    """Each text may hold several, with commas between."""
    return tuple(part.strip() for one in texts(name, values) for part in one.split(",") if part.strip())


def word(name: str, value: Any, choices: Collection[str]) -> str:
    if (chosen := text(name, value).lower()) not in choices:
        raise UsageError(f"{quote(chosen)} is not one of the choices for `{name}=…`.", suggest(chosen, choices))
    return chosen


def options(game: Any, values: Any) -> tuple[str, ...]:
    """By their ids in the game."""
    return of_kind("game", game, Game).find_options(texts("options", values))


def seed(value: Any) -> str:
    """Without one, one is drawn."""
    from publisher.engine.roll_party import new_seed

    return (value is not None and text("seed", value)) or new_seed()


def paper(value: Any, game: Game | None = None) -> str:
    """By default, the game's own."""
    if value is None:
        return game.paper if game else "a4"
    name = text("paper", value).lower()
    try:
        paper_size(name)
    except Fault as fault:
        raise fault.at(None) from None
    return name


def fonts(values: Any) -> tuple[FontFile, ...]:
    given = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    files = [path("fonts", value) for value in given]
    for file in files:
        if not os.path.isfile(file) or file.stat().st_size > limits.FONT_BYTES:  # noqa: PTH113 (it never raises)
            raise UsageError(
                f"{quote(file)} is not a font file of up to {limits.FONT_BYTES // 10**6} MB.", "Check its path."
            )
    return tuple(map(FontFile, files))


def path(name: str, value: Any) -> Path:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise _wrong(name, value, "a path")
    return Path(value)


def settings(choices: Mapping[str, Any] | None) -> tuple[tuple[str, Node], ...]:
    return tuple(_settings({} if choices is None else choices))


def _settings(choices: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, Node]]:
    if not isinstance(choices, Mapping):
        raise UsageError("`choices=…` must be a dictionary.", "Write it like `choices={'name': 'Ilse'}`.")
    for key, value in choices.items():
        path = within + text("choices", key)
        if isinstance(value, Mapping) and not within:
            yield from _settings(value, f"{path}.")
        elif isinstance(value, list | tuple):
            yield path, ListNode(map(Scalar, texts("choices", value)))
        else:
            yield path, Scalar(str(value).lower() if isinstance(value, bool) else text("choices", value))
