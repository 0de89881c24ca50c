"""A party as JSON."""

from types import NoneType
from typing import Any

import msgspec

from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.blanks import GAP
from publisher.engine.character import Character
from publisher.engine.custom_items import CustomRow
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.errors import Fault
from publisher.formula.format_value import bounded_text, check_length, format_value
from publisher.formula.scope import Scope
from publisher.formula.values import FormattedFlag, Row
from publisher.game.game import Game
from publisher.ids import slug
from publisher.richtext.inline import plain

FORMAT = 1
_AS_THEY_ARE = frozenset([int, float, bool, NoneType])


def exported_values(plan: Plan, scope: Scope) -> dict[str, Any]:
    """What the game's `export` lists, or else every step. Named values that do not apply are left out."""
    if plan.export:
        values = {str(key): formula.evaluate(scope) for key, formula in plan.export.items()}
    else:
        values = {name: scope[name] for name in plan.named}
    return {key: value for key, value in values.items() if value != {}}


def to_data(party: Party) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": party.game.id,
        "seed": party.seed,
        "options": list(party.options),
        "characters": [character_data(party.plan, character) for character in party.characters],
    }


def to_json(data: object) -> bytes:
    encoded = msgspec.json.encode(data, enc_hook=lambda number: number + 0)  # for one that remembers how it was typed
    return msgspec.json.format(encoded, indent=2) + b"\n"


def character_data(plan: Plan, character: Character) -> dict[str, Any]:
    game, scope = plan.game, character.scope()
    values: dict[str, Any] = {"name": character.name}
    if plan.is_for_characters:
        values = {"number": character.number, **values, "level": character.level}
    values = values | exported_values(plan, scope) | values
    values |= {extra: scope[extra] for extra in given.FREE_TEXT_KEYS if plan.is_for_characters and scope[extra]}
    try:
        if character.adjustments:
            values["adjusted_for"] = tuple(
                {"reason": a.reason, "what": a.path, "by": a.by} for a in character.adjustments
            )
        if "player" in values:
            values["player"] = bounded_text(scope, values["player"])
        return {key: _data(game, scope, value, entries=True) for key, value in values.items()}
    except Fault as fault:
        raise fault.at(game.recipe.place) from None


def _data(game: Game, scope: Scope, value: Any, entries: bool) -> Any:
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, str):
        return _words(scope, value)
    if isinstance(value, Row):
        return _row(game, scope, value) if entries else value["id"]
    if isinstance(value, tuple):
        scope.spend(4 * len(value))
        return [_data(game, scope, item, entries) for item in value]
    if isinstance(value, dict):
        scope.spend(4 * len(value) + (sum(map(len, value)) >> 1))
        return {
            str(key): item if type(item) is int else _data(game, scope, item, entries) for key, item in value.items()
        }
    if isinstance(value, (int, float)):
        return bool(value) if isinstance(value, FormattedFlag) else value + 0
    return str(value) if isinstance(value, Dice) else _words(scope, value)


def _row(game: Game, scope: Scope, row: Row) -> Any:
    if (table := game.table_of(row)).is_plain and not table.heads:
        return _words(scope, row["name"])
    data = {str(column): _data(game, scope, row[column], entries=not row.table) for column in row.added}
    if isinstance(row, CustomRow):  # no table tells a reader the rest
        stated = [column for column in row if slug(column) in map(slug, row.node) and column not in data]
        data |= {column: _data(game, scope, row[column], entries=False) for column in stated}
    data["id"], data["name"], data["text"] = row["id"], _words(scope, row["name"]), _words(scope, row["text"])
    return data


def _words(scope: Scope, value: Any) -> str:
    text = check_length(scope, value if type(value) is str else format_value(scope, value))
    return "" if text == GAP else plain_text(text)


def plain_text(text: str) -> str:
    """Takes out the styles, soft hyphens and special spaces that serve only to typeset a text."""
    if text.isprintable():
        return str(text)
    return plain(text).replace("\xa0", " ").replace("\u202f", " ")
