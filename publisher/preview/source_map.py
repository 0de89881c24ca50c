"""Finds the line of the author's files that a clicked point of a page comes from, and where a page's grids lie."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from publisher.errors import Place
from publisher.layout.frame import Frame
from publisher.layout.paper import MM
from publisher.layout.source_marks import MovedFrame, RuledFrame, TracedFrame

_CLICK_TOLERANCE = 10.0  # points
_MOST_COMPARED = 200  # boxes


class Ruler(NamedTuple):
    """The part of a page that a grid counts over. Its other fields are those of a `RuledFrame`."""

    box: "PageBox"
    extent: tuple[float, float]
    unit: str
    turn: int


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


def rulers_of(page: Frame, is_mirrored: bool) -> list[Ruler]:
    """Returns the ruler of the paper or of an author's own background, and then that of each picture on the page."""
    rulers = list(_rulers_in(page, 0, 0, is_mirrored))
    if rulers and rulers[0].unit == "mm":
        return rulers
    return [Ruler(PageBox(0, 0, page.width, page.height), (page.width / MM, page.height / MM), "mm", 0), *rulers]


def _rulers_in(frame: Frame, x: float, y: float, is_mirrored: bool) -> Iterator[Ruler]:
    if type(frame) is RuledFrame:
        yield Ruler(PageBox(x, y, x + frame.width, y + frame.height), frame.extent, frame.unit, frame.turn)
    is_mirrored = is_mirrored and not frame.is_text
    for child in frame.children:
        if child.frame.children and not child.frame.runs:
            left = frame.width - child.x - child.frame.width if is_mirrored else child.x
            yield from _rulers_in(child.frame, x + left, y + child.y, is_mirrored)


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
