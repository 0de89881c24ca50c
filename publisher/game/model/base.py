"""What every part of the model is built from."""

from typing import NamedTuple

from msgspec import Struct

from publisher.errors import Place
from publisher.formula.expression import Formula


class Between(NamedTuple):
    low: float
    high: float


class Name(str):
    """Something that formulas can say: letters, digits and underscores."""


class Colour(str):
    """`#rrggbb`."""


class Ink(str):
    """`text`, `soft`, `accent`, `tint`, `paper`, `none`, or a colour."""


class PaperName(str):
    """`a5` or `6x9in`."""


class Length(float):
    """`3mm` or `0.125in`, in points."""


class Model(Struct, frozen=True, kw_only=True, eq=False):
    place: Place


class Part(Model, frozen=True, kw_only=True):
    """One item of a list that a hack can change by its id."""

    id: str = ""
    """What hacks, links and other keys call it."""
    when: Formula | None = None
    """It applies only if this is true."""
