"""Lists a model's fields by their YAML keys, for code that treats every model alike."""

from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

from msgspec import NODEFAULT

from publisher.game.model.base import Model


class ModelField(NamedTuple):
    attribute: str  # the key, with a `_` after it if that is a word of Python's
    annotation: Any
    default: Any

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT


@cache
def fields(model: type[Model]) -> dict[str, ModelField]:
    """Returns a model's fields by YAML key, with its own before those that it inherits."""
    defaults = dict(zip(reversed(model.__struct_fields__), reversed(model.__struct_defaults__), strict=False))
    return {
        name.rstrip("_"): ModelField(name, annotation, defaults.get(name, NODEFAULT))
        for base in model.__mro__
        for name, annotation in vars(base).get("__annotations__", getattr(base, "__annotations__", {})).items()
        if name != "place" and name in model.__struct_fields__
    }


def kind_key(model: type[Model]) -> str:
    """Returns the key that tells one kind of step or panel from the others, which is its first field."""
    return next(iter(fields(model)))


def alternatives(annotation: Any) -> list[Any]:
    """Returns the types of a union but for None, or else the one type."""
    is_union = get_origin(annotation) in (Union, UnionType)
    return [option for option in get_args(annotation) if option is not NoneType] if is_union else [annotation]
