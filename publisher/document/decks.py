"""The document tree's nodes for cards and tiles that are printed to be cut out."""

from publisher.document.sheet import Panel
from publisher.document.tables import Node
from publisher.media.assets import Picture
from publisher.richtext.tree import Inline


class CardFace(Node, frozen=True, cache_hash=True):
    """One side of a card: a heading and a picture above some of a sheet's panels."""

    over: Inline  # small words over the name
    name: Inline
    under: Inline  # a line under the name
    picture: Picture | None
    description: str  # of the picture, for screen readers
    panels: tuple[Panel, ...]
    foot: Inline
    is_framed: bool


class Cutout(Node, frozen=True):
    """One card or tile. Its size is in points."""

    label: str  # names the card in messages
    width: float
    height: float
    front: CardFace
    back: CardFace | None
    owner: tuple[str, ...] = ()  # ways to name the character that it belongs to, the longest first
