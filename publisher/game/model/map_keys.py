"""The keys of YAML that place a number or a label on a map."""

from publisher.formula.template import TextTemplate
from publisher.game.model.base import Part


class MapKey(Part, frozen=True, kw_only=True):
    """A key is a number or a label on [a map](pages.md#maps-and-their-keys)."""

    at: tuple[float, ...]
    """Its middle is this far across the picture and down it, in per cent: `[12, 80]`."""
    room: TextTemplate | None = None
    """It shows the number of the heading with this title, id or number, and links to it."""
    label: TextTemplate | None = None
    """It shows these words instead of a number."""
    secret: bool = False
    """It is for the GM alone."""
