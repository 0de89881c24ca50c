"""A measured piece of a page. Its origin is its top left corner and y runs down, so it can be placed anywhere."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from publisher.content.assets import Picture

if TYPE_CHECKING:
    from publisher.pdf.fonts import Face

# x, baseline, face, size, colour, text, extra word space, tracking
Run: TypeAlias = "tuple[float, float, Face, float, str, str, float, float]"
Part: TypeAlias = "tuple[float, float, Box]"


class Link(NamedTuple):
    target: str  # an address, or `#anchor`
    width: float
    height: float


class Destination(NamedTuple):
    anchor: str
    title: str = ""  # with one, it is a bookmark too
    level: int = 0


class Field(NamedTuple):
    """A form field. `look` is how its value appears: for a tick box, how it appears when ticked."""

    label: str
    look: "Box"
    value: str | bool
    size: float = 0
    align: str = "left"
    multiline: bool = False


Mark: TypeAlias = tuple[float, float, Link | Destination | Field]


class Box:
    """Drawn as its `ink` (path operators), then its parts, then its text."""

    __slots__ = ("code", "height", "ink", "marks", "parts", "picture", "runs", "turned", "uses", "width")

    def __init__(
        self,
        width: float,
        height: float,
        parts: Sequence[Part] = (),
        ink: str = "",
        runs: Sequence[Run] = (),
        marks: Sequence[Mark] = (),
    ) -> None:
        self.width, self.height, self.parts, self.ink, self.runs, self.marks = width, height, parts, ink, runs, marks
        self.picture: Picture | None = None
        self.turned = False
        self.code: str | None = None  # these two belong to the document that draws it
        self.uses = 0


def stack(boxes: Iterable[Box], gap: float = 0) -> Box:
    parts, y, width = [], 0.0, 0.0
    for box in boxes:
        parts.append((0.0, y, box))
        y += box.height + gap
        if box.width > width:
            width = box.width
    return parts[0][2] if len(parts) == 1 else Box(width, y - gap if parts else 0, parts)


def beside(boxes: Sequence[Box], gap: float = 0, align: float = 0.5) -> Box:
    """`align` runs from 0 for tops level to 1 for bottoms level."""
    parts, x, height = [], 0.0, max(box.height for box in boxes)
    for box in boxes:
        parts.append((x, (height - box.height) * align, box))
        x += box.width + gap
    return Box(x - gap, height, parts)


def within(box: Box, width: float, height: float, across: float = 0.5, down: float = 0.5, ink: str = "") -> Box:
    return Box(width, height, [((width - box.width) * across, (height - box.height) * down, box)], ink)


def marked(box: Box, mark: Link | Destination | Field) -> Box:
    return Box(box.width, box.height, [(0, 0, box)], marks=[(0, 0, mark)])


def upside_down(box: Box) -> Box:
    turned = Box(box.width, box.height, [(0, 0, box)])
    turned.turned = True
    return turned


def picture_box(picture: Picture, width: float, height: float) -> Box:
    """As large as fits, but never coarser than 96 pixels to the inch."""
    scale = min(width / picture.width, height / picture.height, 0.75)
    box = Box(picture.width * scale, picture.height * scale)
    box.picture = picture
    return box
