"""Makes a copy of a drawing in other colours, so that one piece of art suits any theme."""

from copy import copy
from typing import NamedTuple, TypeVar

from msgspec import structs

from publisher.media.assets import Picture
from publisher.media.drawing import Colour, DrawingNode, Fill, Group, Shape, Stroke
from publisher.media.rgb import Rgb, blend

_Painted = TypeVar("_Painted", Fill, Stroke)


class Palette(NamedTuple):
    """A palette says what is printed in place of each of four colours. Greys lie between the first two."""

    black: Rgb
    white: Rgb
    red: Rgb
    blue: Rgb

    def replacement(self, colour: Rgb) -> Rgb:
        if len(set(colour)) == 1:
            return blend(self.black, self.white, colour[0])
        return {(1.0, 0.0, 0.0): self.red, (0.0, 0.0, 1.0): self.blue}.get(colour, colour)


def recoloured(picture: Picture, palette: Palette) -> Picture:
    """Returns an SVG picture with its flat colours replaced. Any other picture is returned as it is."""
    if not (drawing := picture.content.drawing):
        return picture
    changed = copy(picture)
    changed.content = picture.content._replace(
        drawing=structs.replace(drawing, content=_node(drawing.content, palette, {}))
    )
    changed.key = (picture.key, palette)
    return changed


def _node(node: DrawingNode, palette: Palette, done: dict[DrawingNode, DrawingNode]) -> DrawingNode:
    """Returns a node in the palette's colours. A part that is used twice stays one object."""
    if node not in done:
        if isinstance(node, Group):
            done[node] = structs.replace(node, children=tuple(_node(child, palette, done) for child in node.children))
        elif isinstance(node, Shape):
            done[node] = Shape(node.outline, _painted(node.fill, palette), _painted(node.stroke, palette))
    return done.get(node, node)


def _painted(part: _Painted | None, palette: Palette) -> _Painted | None:
    if part is None or not isinstance(old := part.paint, Colour):
        return part
    return structs.replace(part, paint=Colour(*palette.replacement((old.red, old.green, old.blue)), old.alpha))
