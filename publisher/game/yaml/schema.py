"""Generates JSON Schemas from the model, so that editors can complete and check a game's YAML files."""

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


def _one_of_words(words: Iterable[str]) -> Schema:
    """Returns the schema of a choice of words, which are offered as they are spelt here and accepted in any case."""
    spellings = ("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in words)
    return {"anyOf": [{"enum": list(words)}, {"type": "string", "pattern": f"^({'|'.join(spellings)})$"}]}


# Editors differ on whether `yes` is a boolean.
_FLAG: Schema = {"anyOf": [{"type": "boolean"}, _one_of_words(("yes", "no", "true", "false", "on", "off"))]}
_HACK_KEYS = {key: _FLAG | {"description": text} for key, text in HACK_KEYS.items()}
_REMOVED: Schema = {"type": "object", "properties": {"remove": _FLAG}, "required": ["remove"]}  # by a hack
_LIST_KEYS = {key: _SCALAR | {"description": text} for key, text in LIST_KEYS.items()}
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
    """Returns a schema for each kind of file. No key is required, because a hack's files hold only its differences."""
    result, key_descriptions = {}, descriptions()
    for name, annotation in _DOCUMENTS.items():
        definitions: dict[str, Schema] = {}
        root = _schema_of(annotation, definitions)
        for class_name, definition in definitions.items():
            for key, description in key_descriptions[class_name].items():
                definition["properties"][key]["description"] = description
        result[name] = {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "anyOf": [root, {"type": "null"}],
            "definitions": definitions,
        }
    return result


def _schema_of(annotation: Any, definitions: dict[str, Schema]) -> Schema:
    """Returns the schema of a field's type, and adds those of the models within it to `definitions`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is tuple:
        item = _schema_of(arguments[0], definitions)  # one alone needs no list round it
        return {
            "anyOf": [{"type": ["array", "string", "null"], "items": item}, *([item] if "$ref" in str(item) else [])]
        }
    if origin is dict:
        values = {"anyOf": [_schema_of(arguments[1], definitions), _REMOVED]}
        schema = {"type": ["object", "null"], "properties": {"replace": {}}, "additionalProperties": values}
        return {"anyOf": [schema, values]} if arguments[0] is model.PaperName else schema
    if origin is Literal:
        return _one_of_words(arguments)
    if origin is Annotated:
        return _schema_of(arguments[0], definitions) | {"minimum": arguments[1].low, "maximum": arguments[1].high}
    if origin is not None:
        options = alternatives(annotation)
        if Scalar in options and MapNode in options:
            return {}
        return {"anyOf": [*(_schema_of(option, definitions) for option in options), {"type": "null"}]}
    if issubclass(annotation, model.Model):
        if annotation.__name__ not in definitions:
            definitions[annotation.__name__] = {}  # since steps may hold steps
            definitions[annotation.__name__] = _model_schema(annotation, definitions)
        return {"$ref": f"#/definitions/{annotation.__name__}"}
    simple_schemas: dict[type, Schema] = {
        bool: _FLAG,
        int: {"type": ["integer", "string"], "pattern": _NUMBER % ""},
        float: {"type": ["number", "string"], "pattern": _NUMBER % r"(\.\d+)?"},
        Formula: {"anyOf": [{"not": {"type": "object"}}, {"required": ["cases"]}]},
    }
    return simple_schemas.get(annotation, _SCALAR)


def _model_schema(annotation: type[model.Model], definitions: dict[str, Schema]) -> Schema:
    properties = {key: _schema_of(field.annotation, definitions) for key, field in fields(annotation).items()}
    if annotation is model.Manifest:
        properties["theme"] = _schema_of(model.Theme, definitions)
    if annotation is model.PrintedTable:  # and its short forms
        properties["of"] = _SCALAR
        properties["columns"] = {"type": "array", "items": {"anyOf": [_schema_of(model.Column, definitions), _SCALAR]}}
    if annotation is model.Section:
        properties["stats"] = {"anyOf": [properties["stats"], {"type": "array", "items": _SCALAR}]}
    properties = {key: {"anyOf": [schema, _REMOVED]} for key, schema in properties.items()}
    if annotation is model.PrintedTable:
        properties["of"]["description"] = OF
    in_a_list = issubclass(annotation, model.Part | model.Option)
    has_a_short_form = annotation in (model.Theme, model.FontFamily, model.PrintedTable)
    return {
        "type": ["object", "null", "string"] if has_a_short_form else ["object", "null"],
        "description": " ".join(str(annotation.__doc__).split()),
        "properties": properties | _HACK_KEYS | (_LIST_KEYS if in_a_list else {}),
        "additionalProperties": False,
    }
