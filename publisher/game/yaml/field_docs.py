"""Collects the description of each YAML key from the model's source, for the schemas and the reference page."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from publisher.game import model
from publisher.game.model.keys import fields

# These keys are dealt with before the model is built, so they are not among its fields.
HACK_KEYS = {
    "remove": "In a hack, this takes the inherited item out.",
    "replace": "In a hack, this starts the item afresh instead of changing it.",
}
LIST_KEYS = {side: f"In a hack, the item goes {side} the one with this id." for side in ("before", "after")}
OF = "A table or a list of rows, instead of `for_each`. Formulas call each `row`. Its die and columns are the defaults."


def descriptions() -> dict[str, dict[str, str]]:
    """Returns the descriptions by the model's class name and then by YAML key, inherited keys included.

    Each is the string under a field. Python drops those, so they are read from the source.
    """
    by_class = {
        statement.name: dict(_field_docstrings(statement))
        for file in Path(model.__file__).parent.glob("*.py")
        for statement in ast.parse(file.read_bytes()).body
        if isinstance(statement, ast.ClassDef)
    }
    result = {}
    for model_class in _with_subclasses(model.Model):
        by_attribute: dict[str, str] = {}
        for base in reversed(model_class.__mro__):
            by_attribute |= by_class.get(base.__name__, {})
        result[model_class.__name__] = {
            key: by_attribute.get(field.attribute, "") for key, field in fields(model_class).items()
        }
    return result


def _with_subclasses(model_class: type[model.Model]) -> Iterator[type[model.Model]]:
    yield model_class
    for subclass in model_class.__subclasses__():
        yield from _with_subclasses(subclass)


def _field_docstrings(definition: ast.ClassDef) -> Iterator[tuple[str, str]]:
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(docstring))):
                yield name, " ".join(docstring.split())
