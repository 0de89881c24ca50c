"""Finds the line of the author's files that a clicked point of a page comes from, and where a page's grid starts."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from publisher.errors import Place
from publisher.layout.frame import Frame
from publisher.layout.paper import MM
from publisher.layout.source_marks import MovedFrame, RuledFrame, TracedFrame

_CLICK_TOLERANCE = 10.0  # points
_DEEPEST_RULER = 5  # frames within a page
_MOST_COMPARED = 200  # boxes


class Ruler(NamedTuple):
    """The point of a page that its grid counts from, and how many points make one of the grid's millimetres."""

    left: float
    top: float
    unit: float


class PageBox(NamedTuple):
    """A rectangle on a page, in points from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    def distance_to(self, x: float, y: float) -> float:
        return hypot(max(self.left - x, x - self.right, 0), max(self.top - y, y - self.bottom, 0))

    def is_within(self, other: "PageBox") -> bool:
        """Tells whether this box lies inside a larger one."""
        fits_across = other.left <= self.left and self.right <= other.right
        return self != other and fits_across and other.top <= self.top and self.bottom <= other.bottom


class Clicked(NamedTuple):
    """What a click has hit."""

    place: Place | None
    boxes: list[PageBox]  # of everything on the page that comes from that line
    enclosing: list[Place]  # the lines of the things that it stands in, such as its panel


class _TracedBox(NamedTuple):
    place: Place
    box: PageBox


PAGE_RULER = Ruler(0, 0, MM)


def find_ruler(frame: Frame, depth: int = 0) -> Ruler | None:
    """Returns the ruler of an author's own background, if the page has one."""
    if type(frame) is RuledFrame:
        return Ruler(0, 0, frame.unit)
    for child in frame.children if type(frame) is not TracedFrame and depth < _DEEPEST_RULER else ():
        if ruler := find_ruler(child.frame, depth + 1):
            return Ruler(child.x + ruler.left, child.y + ruler.top, ruler.unit)
    return None


def find_clicked(page: Frame, x: float, y: float) -> Clicked:
    """Returns what is at a point of the page, or very near it."""
    traced_boxes = list(_traced_boxes(page, 0, 0, direction=1))
    nearest = min(traced_boxes, key=lambda candidate: candidate.box.distance_to(x, y), default=None)
    if nearest is None or nearest.box.distance_to(x, y) > _CLICK_TOLERANCE:
        return Clicked(None, [], [])
    boxes = [box for place, box in traced_boxes if place == nearest.place]
    outermost = [box for box in boxes if not any(map(box.is_within, boxes[:_MOST_COMPARED]))]
    enclosing = (place for place, box in traced_boxes if not box.distance_to(x, y) and place != nearest.place)
    return Clicked(nearest.place, outermost, list(dict.fromkeys(enclosing)))


def _traced_boxes(frame: Frame, x: float, y: float, direction: int) -> Iterator[_TracedBox]:
    """Yields the marked frames, innermost first. In what is upside down, `direction` is -1 from the far corner."""
    far_x, far_y = x + direction * frame.width, y + direction * frame.height
    left, top, inward = (far_x, far_y, -direction) if frame.is_turned else (x, y, direction)
    for child in reversed(frame.children):  # what is drawn last is on top
        for place, box in _traced_boxes(child.frame, left + inward * child.x, top + inward * child.y, inward):
            yield _TracedBox(frame.moved_places.get(place, place) if type(frame) is MovedFrame else place, box)
    if type(frame) is TracedFrame and frame.place:
        yield _TracedBox(frame.place, PageBox(min(x, far_x), min(y, far_y), max(x, far_x), max(y, far_y)))
