"""JSON Schemas for editors, generated from the models."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, get_args, get_origin

from publisher.formula.expression import Formula
from publisher.game import model
from publisher.game.model.keys import alternatives, fields
from publisher.game.yaml.field_docs import HACK_KEYS, LIST_KEYS, OF, descriptions
from publisher.game.yaml.nodes import MapNode, Node, Scalar

Schema = dict[str, Any]

_NUMBER = r"^[+−–-]?\d+%s%%?$"  # in quotes, or as a percentage
_SCALAR = {"type": ["string", "number", "boolean", "null"]}


def _words(words: Iterable[str]) -> Schema:
    """Offered as they are spelt here, and accepted in any case."""
    spellings = ("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in words)
    return {"anyOf": [{"enum": list(words)}, {"type": "string", "pattern": f"^({'|'.join(spellings)})$"}]}


# Editors differ on whether `yes` is a boolean.
_FLAG: Schema = {"anyOf": [{"type": "boolean"}, _words(("yes", "no", "true", "false", "on", "off"))]}
_HACK_KEYS = {key: _FLAG | {"description": words} for key, words in HACK_KEYS.items()}
_REMOVED: Schema = {"type": "object", "properties": {"remove": _FLAG}, "required": ["remove"]}
_LIST_KEYS = {key: _SCALAR | {"description": words} for key, words in LIST_KEYS.items()}
_DOCUMENTS: dict[str, Any] = {
    "game": model.Manifest,
    "character": model.Recipe,
    "generators": dict[str, model.Generator],
    "sheet": model.Sheet,
    "packet": model.Packet,
    "decks": dict[str, model.Deck],
    "tables": dict[str, model.TableSpec | tuple[Node, ...]],
    "chapter": model.Chapter,
    "press": model.Shop,
}


def schemas() -> dict[str, Schema]:
    """No key is required, because a hack's files hold only its differences."""
    result, words = {}, descriptions()
    for name, kind in _DOCUMENTS.items():
        definitions: dict[str, Schema] = {}
        root = _describe(kind, definitions)
        for called, definition in definitions.items():
            for key, description in words[called].items():
                definition["properties"][key]["description"] = description
        result[name] = {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "anyOf": [root, {"type": "null"}],
            "definitions": definitions,
        }
    return result


def _describe(kind: Any, definitions: dict[str, Schema]) -> Schema:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is tuple:
        item = _describe(arguments[0], definitions)  # one alone needs no list round it
        return {
            "anyOf": [{"type": ["array", "string", "null"], "items": item}, *([item] if "$ref" in str(item) else [])]
        }
    if origin is dict:
        values = _or_removed(_describe(arguments[1], definitions))
        described = {"type": ["object", "null"], "properties": {"replace": {}}, "additionalProperties": values}
        return {"anyOf": [described, values]} if arguments[0] is model.PaperName else described
    if origin is Literal:
        return _words(arguments)
    if origin is Annotated:
        return _describe(arguments[0], definitions) | {"minimum": arguments[1].low, "maximum": arguments[1].high}
    if origin is not None:
        kinds = alternatives(kind)
        if Scalar in kinds and MapNode in kinds:
            return {}
        return {"anyOf": [*(_describe(one, definitions) for one in kinds), {"type": "null"}]}
    if issubclass(kind, model.Model):
        if kind.__name__ not in definitions:
            definitions[kind.__name__] = {}  # since steps may hold steps
            definitions[kind.__name__] = _object(kind, definitions)
        return {"$ref": f"#/definitions/{kind.__name__}"}
    simple: dict[type, Schema] = {
        bool: _FLAG,
        int: {"type": ["integer", "string"], "pattern": _NUMBER % ""},
        float: {"type": ["number", "string"], "pattern": _NUMBER % r"(\.\d+)?"},
        Formula: {"anyOf": [{"not": {"type": "object"}}, {"required": ["cases"]}]},
    }
    return simple.get(kind, _SCALAR)


def _or_removed(described: Schema) -> Schema:
    return {"anyOf": [described, _REMOVED]}


def _object(kind: type[model.Model], definitions: dict[str, Schema]) -> Schema:
    properties = {key: _describe(field.kind, definitions) for key, field in fields(kind).items()}
    if kind is model.Manifest:
        properties["theme"] = _describe(model.Theme, definitions)
    if kind is model.PrintedTable:  # and its short forms
        properties["of"] = _SCALAR
        properties["columns"] = {"type": "array", "items": {"anyOf": [_describe(model.Column, definitions), _SCALAR]}}
    if kind is model.Section:
        properties["stats"] = {"anyOf": [properties["stats"], {"type": "array", "items": _SCALAR}]}
    properties = {key: _or_removed(described) for key, described in properties.items()}
    if kind is model.PrintedTable:
        properties["of"]["description"] = OF
    in_a_list = issubclass(kind, model.Part | model.Option)
    return {
        "type": [
            "object",
            "null",
            *(["string"] if kind in (model.Theme, model.FontFamily, model.PrintedTable) else []),
        ],
        "description": kind.__doc__,
        "properties": properties | _HACK_KEYS | (_LIST_KEYS if in_a_list else {}),
        "additionalProperties": False,
    }
