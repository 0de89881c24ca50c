"""A vector picture, as data that knows no file format. Its y runs down. A part that is used twice is one object."""

from typing import Literal, NamedTuple

from msgspec import Struct

from publisher.media.geometry import IDENTITY, Box, Matrix, Outline
from publisher.media.raster import ImageSource


class Colour(NamedTuple):
    """In sRGB, each from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1


class Stop(NamedTuple):
    offset: float
    colour: Colour


class Circle(NamedTuple):
    x: float
    y: float
    radius: float = 0


class Gradient(Struct, frozen=True):
    """A linear one runs from one centre to the other. Its stops are in order, from 0 to 1."""

    is_radial: bool
    start: Circle
    end: Circle
    stops: tuple[Stop, ...]
    spread: str  # pad, repeat or reflect
    transform: Matrix


class Pattern(Struct, frozen=True):
    """A tile whose corner is at the origin."""

    content: "Node"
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
    """The stroke lies over the fill."""

    outline: Outline
    fill: Fill | None = None
    stroke: Stroke | None = None


class Image(Struct, frozen=True, eq=False):
    """It covers one unit for each pixel, from the origin."""

    source: ImageSource
    width: int
    height: int


class Clip(Struct, frozen=True):
    outline: Outline
    is_even_odd: bool = False


class Mask(Struct, frozen=True):
    content: "Node"
    kind: Literal["luminance", "alpha"]


class Group(Struct, frozen=True, eq=False):
    """The transform moves the clip and the mask too."""

    children: tuple["Node", ...]
    transform: Matrix = IDENTITY
    clip: Clip | None = None
    mask: Mask | None = None
    opacity: float = 1
    blend: str = "normal"  # as CSS names it
    is_isolated: bool = False


Node = Shape | Image | Group


class Drawing(Struct, frozen=True):
    """In CSS pixels."""

    width: float
    height: float
    content: Node


class Extents:
    """Measures each node once, however often it is used."""

    def __init__(self, with_strokes: bool) -> None:
        self.with_strokes = with_strokes
        self._boxes: dict[Node, Box | None] = {}

    def of(self, node: Node) -> Box | None:
        if node not in self._boxes:
            self._boxes[node] = self._measure(node)
        return self._boxes[node]

    def _measure(self, node: Node) -> Box | None:
        if isinstance(node, Image):
            return Box(0, 0, node.width, node.height)
        if isinstance(node, Group):
            box = Box.around([point for child in node.children if (one := self.of(child)) for point in one.corners])
            return box.transformed(node.transform) if box else None
        box = Box.of_outline(node.outline)
        if box and node.stroke and self.with_strokes:
            reach = max(node.stroke.miter_limit, 1.5) if node.stroke.join == "miter" else 1.5
            return box.grown(node.stroke.width / 2 * reach)
        return box
