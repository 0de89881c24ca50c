"""Defines frames that say where in the author's files their content was written, so that a click on a page finds it."""

from collections.abc import Mapping

from publisher.errors import Place
from publisher.layout.frame import Frame


class TracedFrame(Frame, frozen=True):
    """A frame that knows which line it comes from."""

    place: Place | None = None


class MovedFrame(Frame, frozen=True):
    """A frame that was laid out before an edit moved its lines. It maps their old places to their new ones."""

    moved_places: Mapping[Place, Place] = {}


class RuledFrame(Frame, frozen=True):
    """The background of an author's own sheet, or a book's picture, from whose corner the measuring grid counts."""

    extent: tuple[float, float] = (1, 1)  # its width and height in the grid's units, before any turn
    unit: str = "mm"
    turn: int = 0  # degrees clockwise
