"""A batch as JSON."""

from typing import Any

import msgspec

from publisher.content.game import Game
from publisher.engine import given
from publisher.engine.batch import Batch
from publisher.engine.character import Character
from publisher.engine.plan import plan_for
from publisher.errors import Fault
from publisher.language import markup
from publisher.language.dice import Dice
from publisher.language.values import Flag, Row, show
from publisher.language.work import job

FORMAT = 1


def exported_values(game: Game, character: Character) -> dict[str, Any]:
    """What the game's `export` lists, or else every step. Named values that do not apply are left out."""
    names = character.focus()
    if game.recipe.export:
        values = {str(key): formula.evaluate(names) for key, formula in game.recipe.export.items()}
    else:
        values = {name: names[name] for name in plan_for(game).position}
    return {key: value for key, value in values.items() if value != {}}


def to_data(batch: Batch) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": batch.game.id,
        "seed": batch.seed,
        "options": list(batch.options),
        "characters": [_character(batch.game, character) for character in batch.characters],
    }


def to_json(data: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(data), indent=2) + b"\n"


def _character(game: Game, character: Character) -> dict[str, Any]:
    values = {"number": character.order.number, "name": character.name, "level": character.order.level}
    values = values | exported_values(game, character) | values
    values |= {extra: character.names[extra] for extra in given.EXTRAS if character.names[extra]}
    if "player" in values:
        values["player"] = show(values["player"])
    try:
        return {key: _data(game, value, entries=True) for key, value in values.items()}
    except Fault as fault:
        raise fault.at(game.recipe.place) from None


def _data(game: Game, value: Any, entries: bool) -> Any:
    if value is None or type(value) in (int, float, bool):
        return value
    if isinstance(value, Row):
        if not entries or game.tables[value.table].is_plain:
            return _words(value) if entries else value["id"]
        added = {column: _data(game, value[column], entries=False) for column in value.added}
        return added | {"id": value["id"], "name": _words(value), "text": _words(value["text"])}
    if isinstance(value, dict | tuple):
        job.spend(4 * len(value))
        if isinstance(value, tuple):
            return [_data(game, item, entries) for item in value]
        return {key: _data(game, item, entries) for key, item in value.items()}
    if isinstance(value, int | float):
        return bool(value) if isinstance(value, Flag) else value + 0
    return str(value) if isinstance(value, Dice) else _words(value)


def _words(value: Any) -> str:
    return markup.plain(show(value)).replace("\xa0", " ")
