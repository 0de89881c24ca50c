"""A model's fields by their YAML keys, for whatever goes through any model alike."""

from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

from msgspec import NODEFAULT

from publisher.game.model.base import Model


class ModelField(NamedTuple):
    attribute: str
    kind: Any
    default: Any

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT


@cache
def fields(model: type[Model]) -> dict[str, ModelField]:
    """By YAML key, the model's own first. The very first tells one kind of step or panel from the others."""
    defaults = dict(zip(reversed(model.__struct_fields__), reversed(model.__struct_defaults__), strict=False))
    return {
        name.rstrip("_"): ModelField(name, kind, defaults.get(name, NODEFAULT))
        for base in model.__mro__
        for name, kind in vars(base).get("__annotations__", getattr(base, "__annotations__", {})).items()
        if name != "place" and name in model.__struct_fields__
    }


def kind_key(model: type[Model]) -> str:
    return next(iter(fields(model)))


def alternatives(kind: Any) -> list[Any]:
    is_union = get_origin(kind) in (Union, UnionType)
    return [one for one in get_args(kind) if one is not NoneType] if is_union else [kind]
