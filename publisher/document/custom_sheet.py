"""The document tree's nodes for a sheet that an author has drawn: a background picture with values placed on it."""

from typing import NamedTuple

from publisher.document.tables import Figure, Node
from publisher.media.assets import Picture
from publisher.richtext.tree import Inline


class PageArea(NamedTuple):
    """A rectangle in millimetres, measured from the background's top left corner."""

    left: float
    top: float
    width: float
    height: float


class PlacedValue(Node, frozen=True, cache_hash=True):
    """A text, tick or picture in one box of the page. Its label lets it be read without the drawing."""

    label: str
    content: Inline | bool | Figure  # True or False for a tick box
    box: PageArea
    align: str = "left"
    is_multiline: bool | None = None  # None if the box's height decides
    style: str = "plain"  # or strong, big or name
    size: float | None = None  # of the type, in points; None for the style's own
    smallest: float = 7  # how far the type may shrink to fit
    is_fixed: bool = False  # it is the same for everyone, so a player may not change it
    group: str = ""  # the name of its group of radio buttons, if it is one


class CustomPage(Node, frozen=True):
    """One page of an author's own design."""

    background: Picture
    description: str  # of the background, for screen readers
    width: float  # in millimetres
    height: float
    margin: float  # what it leaves free on the game's own paper, and keeps free on any other
    values: tuple[PlacedValue, ...]
    borders: tuple[PageArea, ...] = ()  # of the fields of a PDF form, which are not part of the background
    foot: PageArea | None = None  # where the footer goes, if the author says
