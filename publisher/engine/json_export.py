"""Turns characters into the plain data and the JSON that `--format json` writes."""

from types import NoneType
from typing import Any, TypeAlias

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

JsonObject: TypeAlias = dict[str, Any]

FORMAT = 1  # of the JSON, as docs/export.md describes it
_JSON_SCALARS = frozenset([int, float, bool, NoneType])


def exported_values(plan: Plan, scope: Scope) -> dict[str, Any]:
    """Returns what the game's `export` lists, or else every step's value, but for any that has no parts at all."""
    if plan.export:
        values = {str(key): formula.evaluate(scope) for key, formula in plan.export.items()}
    else:
        values = {name: scope[name] for name in plan.named}
    return {key: value for key, value in values.items() if value != {}}


def to_data(party: Party) -> JsonObject:
    """Returns a party as plain data."""
    return {
        "format": FORMAT,
        "game": party.game.id,
        "seed": party.seed,
        "options": list(party.options),
        "characters": [character_data(party.plan, character) for character in party.characters],
    }


def to_json(data: object) -> bytes:
    """Returns plain data as indented JSON."""
    encoded = msgspec.json.encode(data, enc_hook=lambda number: number + 0)  # a number that remembers how it was typed
    return msgspec.json.format(encoded, indent=2) + b"\n"


def character_data(plan: Plan, character: Character) -> JsonObject:
    """Returns one character, or one of a generator's things, as plain data."""
    game, scope = plan.game, character.scope()
    values: dict[str, Any] = {"name": character.name}
    if plan.is_for_characters:
        values = {"number": character.number, **values, "level": character.level}
    values = values | exported_values(plan, scope) | values
    values |= {key: scope[key] for key in given.FREE_TEXT_KEYS if plan.is_for_characters and scope[key]}
    try:
        if character.adjustments:
            values["adjusted_for"] = tuple(
                {"reason": adjustment.reason, "what": adjustment.path, "by": adjustment.by}
                for adjustment in character.adjustments
            )
        if "player" in values:
            values["player"] = bounded_text(scope, values["player"])
        return {key: _json_value(game, scope, value, expands_rows=True) for key, value in values.items()}
    except Fault as fault:
        raise fault.at(game.recipe.place) from None


def _json_value(game: Game, scope: Scope, value: Any, expands_rows: bool) -> Any:
    """Returns a formula's value as plain data. Unless `expands_rows`, a row is given only by its id."""
    if type(value) in _JSON_SCALARS:
        return value
    if isinstance(value, str):
        return _json_text(scope, value)
    if isinstance(value, Row):
        return _json_row(game, scope, value) if expands_rows else value["id"]
    if isinstance(value, tuple):
        scope.spend(4 * len(value))
        return [_json_value(game, scope, item, expands_rows) for item in value]
    if isinstance(value, dict):
        scope.spend(4 * len(value) + (sum(map(len, value)) >> 1))
        return {
            str(key): item if type(item) is int else _json_value(game, scope, item, expands_rows)
            for key, item in value.items()
        }
    if isinstance(value, (int, float)):
        return bool(value) if isinstance(value, FormattedFlag) else value + 0
    return str(value) if isinstance(value, Dice) else _json_text(scope, value)


def _json_row(game: Game, scope: Scope, row: Row) -> str | JsonObject:
    """Returns a row's id, name, text and worked-out columns; or only its words, if its table is a list of texts."""
    if (table := game.table_of(row)).is_plain and not table.heads:
        return _json_text(scope, row["name"])
    data = {str(column): _json_value(game, scope, row[column], expands_rows=not row.table) for column in row.added}
    if isinstance(row, CustomRow):  # no table tells a reader the rest
        typed = [column for column in row if slug(column) in map(slug, row.node) and column not in data]
        data |= {column: _json_value(game, scope, row[column], expands_rows=False) for column in typed}
    data["id"], data["name"], data["text"] = row["id"], _json_text(scope, row["name"]), _json_text(scope, row["text"])
    return data


def _json_text(scope: Scope, value: Any) -> str:
    text = check_length(scope, value if type(value) is str else format_value(scope, value))
    return "" if text == GAP else plain_text(text)


def plain_text(text: str) -> str:
    """Takes out the styles, soft hyphens and special spaces that serve only to typeset a text."""
    if text.isprintable():
        return str(text)
    return plain(text).replace("\xa0", " ").replace("\u202f", " ")
