"""The pages of a sheet that its author has drawn. Each value has its label, so they can be read without the drawing."""

from typing import NamedTuple

from publisher.document.tables import Figure, Node
from publisher.media.assets import Picture
from publisher.richtext.tree import Inline


class PageArea(NamedTuple):
    """In millimetres, from the background's top left corner."""

    left: float
    top: float
    width: float
    height: float


class PlacedValue(Node, frozen=True, cache_hash=True):
    label: str
    content: Inline | bool | Figure  # a flag is a tick box
    box: PageArea
    align: str = "left"
    is_multiline: bool | None = None  # None if its height decides
    style: str = "plain"  # or strong, big or name
    size: float | None = None
    smallest: float = 7
    is_fixed: bool = False  # it is the same for everyone, so a player may not change it
    group: str = ""  # of radio buttons


class CustomPage(Node, frozen=True):
    background: Picture
    description: str
    width: float  # in millimetres
    height: float
    margin: float  # that it leaves on the game's own paper, and keeps on any other
    values: tuple[PlacedValue, ...]
    borders: tuple[PageArea, ...] = ()  # that a form's fields drew for themselves
    foot: PageArea | None = None
