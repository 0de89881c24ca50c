"""Cards and tiles, to be cut out."""

from publisher.document.sheet import Panel
from publisher.document.tables import Node
from publisher.media.assets import Picture
from publisher.richtext.tree import Inline


class CardFace(Node, frozen=True, cache_hash=True):
    over: Inline
    name: Inline
    under: Inline
    picture: Picture | None
    description: str
    panels: tuple[Panel, ...]
    foot: Inline
    is_framed: bool


class Cutout(Node, frozen=True):
    """One card or tile. Its size is in points."""

    label: str  # in a message
    width: float
    height: float
    front: CardFace
    back: CardFace | None
    owner: tuple[str, ...] = ()  # ways of saying whose it is, the fullest first
