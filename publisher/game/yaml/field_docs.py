"""What each key means, for the schemas and the manual. Python drops the line under a field, so we read the source."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from publisher.game import model
from publisher.game.model.keys import fields

# These keys are dealt with before the model is built, so they are not among its fields.
HACK_KEYS = {
    "remove": "In a hack: take this out.",
    "replace": "In a hack: start this afresh instead of changing it.",
}
LIST_KEYS = {side: f"In a hack: put this {side} the one of this id." for side in ("before", "after")}
OF = "Instead of `for_each`: a table or a list of rows, each known as `row`. Its die and columns are the defaults."


def descriptions() -> dict[str, dict[str, str]]:
    """By the model's name and then by YAML key, inherited keys included."""
    own = {
        statement.name: dict(_described(statement))
        for file in Path(model.__file__).parent.glob("*.py")
        for statement in ast.parse(file.read_bytes()).body
        if isinstance(statement, ast.ClassDef)
    }
    result = {}
    for kind in _with_subclasses(model.Model):
        found = {name: words for base in kind.__mro__[::-1] for name, words in own.get(base.__name__, {}).items()}
        result[kind.__name__] = {key: found.get(field.attribute, "") for key, field in fields(kind).items()}
    return result


def _with_subclasses(kind: type[model.Model]) -> Iterator[type[model.Model]]:
    yield kind
    for subclass in kind.__subclasses__():
        yield from _with_subclasses(subclass)


def _described(definition: ast.ClassDef) -> Iterator[tuple[str, str]]:
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(words))):
                yield name, words
