"""Describes a vector picture as a tree of shapes, images and groups, in no particular file format.

The y axis runs down. A part that is used twice is one object, so that an exporter can store it once.
"""

from typing import Literal, NamedTuple

from msgspec import Struct

from publisher.media.geometry import IDENTITY, Matrix, Outline, Rect
from publisher.media.raster import ImageSource


class Colour(NamedTuple):
    """A colour is in sRGB, with each part from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1


class Stop(NamedTuple):
    """A stop is a gradient's colour at an offset from 0 to 1."""

    offset: float
    colour: Colour


class Circle(NamedTuple):
    x: float
    y: float
    radius: float = 0


class Gradient(Struct, frozen=True):
    """A gradient runs from one circle to another; a linear one uses only their centres. Its stops are in order."""

    is_radial: bool
    start: Circle
    end: Circle
    stops: tuple[Stop, ...]
    spread: str  # pad, repeat or reflect
    transform: Matrix


class Pattern(Struct, frozen=True):
    """A pattern repeats a tile whose corner is at the origin."""

    content: "DrawingNode"
    width: float
    height: float
    transform: Matrix


Paint = Colour | Gradient | Pattern


class Fill(Struct, frozen=True):
    paint: Paint
    opacity: float = 1
    is_even_odd: bool = False


class Stroke(Struct, frozen=True):
    paint: Paint
    opacity: float
    width: float
    cap: str  # butt, round or square
    join: str  # miter, round or bevel
    miter_limit: float
    dashes: tuple[float, ...]
    dash_offset: float


class Shape(Struct, frozen=True, eq=False):
    """A shape is an outline with a fill, a stroke over that, or both."""

    outline: Outline
    fill: Fill | None = None
    stroke: Stroke | None = None


class RasterImage(Struct, frozen=True, eq=False):
    """A raster image covers one unit for each of its pixels, from the origin."""

    source: ImageSource
    width: int
    height: int


class Clip(Struct, frozen=True):
    """A clip is the outline outside which nothing is drawn."""

    outline: Outline
    is_even_odd: bool = False


class Mask(Struct, frozen=True):
    """A mask's brightness or opacity says how much of a group shows at each point."""

    content: "DrawingNode"
    kind: Literal["luminance", "alpha"]


class Group(Struct, frozen=True, eq=False):
    """A group applies effects to its children together. Its transform moves its clip and its mask too."""

    children: tuple["DrawingNode", ...]
    transform: Matrix = IDENTITY
    clip: Clip | None = None
    mask: Mask | None = None
    opacity: float = 1
    blend: str = "normal"  # as CSS names it
    is_isolated: bool = False  # its children blend only with each other


DrawingNode = Shape | RasterImage | Group


class Drawing(Struct, frozen=True):
    """A drawing is a whole vector picture. Its size is in CSS pixels."""

    width: float
    height: float
    content: DrawingNode


class BoundingBoxes:
    """This cache measures the bounding box of each node once, however often the node is used."""

    def __init__(self, with_strokes: bool) -> None:
        self.with_strokes = with_strokes
        self._boxes: dict[DrawingNode, Rect | None] = {}

    def of(self, node: DrawingNode) -> Rect | None:
        """Returns a node's bounding box, or None if it draws nothing."""
        if node not in self._boxes:
            self._boxes[node] = self._measure(node)
        return self._boxes[node]

    def _measure(self, node: DrawingNode) -> Rect | None:
        if isinstance(node, RasterImage):
            return Rect(0, 0, node.width, node.height)
        if isinstance(node, Group):
            box = Rect.around(
                [point for child in node.children if (child_box := self.of(child)) for point in child_box.corners]
            )
            return box.transformed(node.transform) if box else None
        box = Rect.of_outline(node.outline)
        if box and node.stroke and self.with_strokes:
            # A square cap or a mitred corner sticks out further than half of the stroke's width.
            reach = max(node.stroke.miter_limit, 1.5) if node.stroke.join == "miter" else 1.5
            return box.grown(node.stroke.width / 2 * reach)
        return box
