"""The base classes of the model, and the small types that its fields share."""

from typing import NamedTuple

from msgspec import Struct

from publisher.errors import Place
from publisher.formula.expression import Formula


class Between(NamedTuple):
    """The range that a number must lie in, with both ends included."""

    low: float
    high: float


class Name(str):
    """A name that formulas can say, made of letters, digits and underscores."""


class Colour(str):
    """A colour, as `#rrggbb`."""


class Ink(str):
    """A colour, or one of the theme's own: `text`, `soft`, `accent`, `second`, `tint`, `pale`, `paper` or `none`."""


class PaperName(str):
    """A size of paper, such as `a5` or `6x9in`."""


class Length(float):
    """A length in points, which is written such as `3mm` or `0.125in`."""


class Model(Struct, frozen=True, kw_only=True, eq=False):
    """The base of every class that is built from a YAML mapping. Its fields are that mapping's keys."""

    place: Place


class Part(Model, frozen=True, kw_only=True):
    """A hack can change any item of a list by its id."""

    id: str = ""
    """Hacks, links and other keys call the item by this."""
    when: Formula | None = None
    """The item applies only if this is true."""
