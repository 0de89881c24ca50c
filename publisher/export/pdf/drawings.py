"""A vector drawing as a form XObject."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from publisher.export.pdf.colours import fill_code, stroke_code
from publisher.export.pdf.gradients import shading
from publisher.export.pdf.number_format import exact, filled, listed
from publisher.export.pdf.objects import Objects
from publisher.export.repeated_nodes import uses_in
from publisher.layout.frame import to_grey
from publisher.media.drawing import (
    BoundingBoxes,
    Colour,
    Drawing,
    DrawingNode,
    Fill,
    Gradient,
    Group,
    Image,
    Shape,
    Stroke,
)
from publisher.media.geometry import IDENTITY, Matrix, Outline, Rect

_OPERATORS = str.maketrans({"M": "# # m ", "L": "# # l ", "C": "# # # # # # c ", "Z": "h "})
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_KINDS = {"X": "XObject", "G": "ExtGState", "P": "Pattern", "S": "Shading"}
_NAME = re.compile(r"/([XGPS])(\d+) ")  # a resource is named for its kind and its object
_WORTH_SHARING = 300  # bytes


class DrawingWriter:
    """For one drawing. `write_image` stores an image, and returns its object."""

    def __init__(self, objects: Objects, write_image: Callable[[Image], int], is_grey: bool = False) -> None:
        self.objects, self.write_image, self.is_grey = objects, write_image, is_grey
        self.has_lost_colour = False
        self._layer = f"/Group<</S/Transparency/I true/CS/{'DeviceGray' if is_grey else 'DeviceRGB'}>>"
        self._extents = BoundingBoxes(with_strokes=True)
        self._uses: Counter[DrawingNode] = Counter()
        self._codes: dict[DrawingNode, str] = {}
        self._stored: dict[tuple[str, str], int] = {}
        self._blends = False

    def write(self, drawing: Drawing) -> int:
        self._uses = uses_in(drawing.content)
        code = self._code(drawing.content)
        upright = Matrix(1 / drawing.width, 0, 0, -1 / drawing.height, 0, 1)
        layer = self._layer if self._blends else ""  # so that it does not blend with the page
        return self._form(f"{listed(upright)} cm {code}", Rect(0, 0, 1, 1), layer)

    def _add(self, source: str) -> int:
        if (source, "") not in self._stored:
            self._stored[source, ""] = self.objects.add(source)
        return self._stored[source, ""]

    def _stream(self, code: str, entries: str) -> int:
        if (code, entries) not in self._stored:
            used: dict[str, list[str]] = defaultdict(list)
            for kind, number in dict.fromkeys(_NAME.findall(code)):
                used[_KINDS[kind]].append(f"/{kind}{number} {number} 0 R")
            resources = "".join(f"/{kind}<<{''.join(names)}>>" for kind, names in used.items())
            self._stored[code, entries] = self.objects.add_stream(code.encode(), f"{entries}/Resources<<{resources}>>")
        return self._stored[code, entries]

    def _form(self, code: str, box: Rect, entries: str = "") -> int:
        return self._stream(code, f"/Subtype/Form/BBox[{listed([*box.corners[0], *box.corners[2]])}]{entries}")

    def _box(self, node: DrawingNode) -> Rect:
        box = self._extents.of(node) or Rect(0, 0, 1, 1)
        return box.grown(max(box.width, box.height) / 20)  # room for smoothed edges

    def _state(self, entries: str) -> str:
        return f"/G{self._add(f'<<{entries}>>')} gs " if entries else ""

    def _code(self, node: DrawingNode) -> str:
        if node in self._codes:
            return self._codes[node]
        if isinstance(node, Image):
            code = f"q {node.width} 0 0 {-node.height} 0 {node.height} cm /X{self.write_image(node)} Do Q\n"
        else:
            code = self._group(node) if isinstance(node, Group) else self._shape(node)
        if self._uses[node] > 1:
            if len(code) > _WORTH_SHARING:
                code = f"/X{self._form(code, self._box(node))} Do\n"
            self._codes[node] = code
        return code

    def _group(self, group: Group) -> str:
        code = "".join(map(self._code, group.children))
        if not code or not group.opacity:
            return ""
        state = f"/ca {exact(group.opacity)}/CA {exact(group.opacity)}" if group.opacity < 1 else ""
        if group.blend != "normal":
            state, self._blends = f"{state}/BM/{group.blend.title().replace('-', '')}", True
        box = self._box(Group(group.children)) if state or group.mask or group.is_isolated else None
        if box and group.mask:
            kind = "Alpha" if group.mask.kind == "alpha" else "Luminosity"
            state += f"/SMask<</S/{kind}/G {self._form(self._code(group.mask.content), box, self._layer)} 0 R>>"
        if box:
            code = f"{self._state(state)}/X{self._form(code, box, self._layer)} Do "
        before = "" if group.transform == IDENTITY else f"{listed(group.transform)} cm "
        if group.clip:
            before += f"{_path(group.clip.outline)} W{'*' if group.clip.is_even_odd else ''} n "
        return f"q {before}{code}Q\n" if before or box else code

    def _shape(self, shape: Shape) -> str:
        fill, stroke = shape.fill, shape.stroke
        if not fill and not stroke:
            return ""
        path, rule = _path(shape.outline), "*" if fill and fill.is_even_odd else ""
        # Where a stroke is not solid, viewers differ on whether the fill shows through if both are done at once.
        if fill and stroke and (inside := _solid(fill)) and (edge := _solid(stroke)):
            return f"q {fill_code(self._ink(inside))} {stroke_code(self._ink(edge))} {_pen(stroke)}{path} B{rule} Q\n"
        code = self._painted(shape, fill, f"{path} f{rule}") if fill else ""
        return code + (self._painted(shape, stroke, f"{_pen(stroke)}{path} S") if stroke else "")

    def _ink(self, colour: Colour) -> tuple[float, float, float]:
        own = (colour.red, colour.green, colour.blue)
        self.has_lost_colour |= self.is_grey and max(own) - min(own) > 0.1
        return to_grey(own) if self.is_grey else own

    def _parts(self, colour: Colour) -> Sequence[float]:
        return self._ink(colour)[: 1 if self.is_grey else 3]

    def _painted(self, shape: Shape, way: Fill | Stroke, drawing: str) -> str:
        paint = way.paint
        opacity = way.opacity * paint.alpha if isinstance(paint, Colour) else way.opacity
        if not opacity:
            return ""
        state = self._state(f"/ca {exact(opacity)}/CA {exact(opacity)}" if opacity < 1 else "")
        if isinstance(paint, Colour):
            return f"q {state}{(fill_code if isinstance(way, Fill) else stroke_code)(self._ink(paint))} {drawing} Q\n"
        box, matrix, mask, turn = self._box(shape), listed(paint.transform), "", ""
        if isinstance(paint, Gradient):
            pattern = self._add(
                f"<</PatternType 2/Matrix[{matrix}]/Shading{shading(paint, box, self._add, self._parts)}>>"
            )
            if any(stop.colour.alpha < 1 for stop in paint.stops):
                greys = f"{matrix} cm /S{self._add(shading(paint, box, self._add, lambda colour: [colour.alpha]))} sh"
                mask = self._state(f"/SMask<</S/Luminosity/G {self._form(greys, box, self._layer)} 0 R>>")
        else:
            if paint.transform.b or paint.transform.c:
                # PDFium misdraws a turned pattern in a turned form, so the form is turned and its shape turned back.
                back = paint.transform.inverse()
                box, turn, matrix = box.transformed(back), f"{matrix} cm ", listed(IDENTITY)
                drawing = f"{listed(back)} cm {drawing}"
            width, height = exact(paint.width), exact(paint.height)
            tile = f"/BBox[0 0 {width} {height}]/XStep {width}/YStep {height}/Matrix[{matrix}]"
            pattern = self._stream(self._code(paint.content), f"/PatternType 1/PaintType 1/TilingType 2{tile}")
        choice = f"/Pattern cs /P{pattern} scn" if isinstance(way, Fill) else f"/Pattern CS /P{pattern} SCN"
        # A pattern is placed by the form that it is used in, whatever has been moved since, so it gets its own.
        return f"q {state}{turn}/X{self._form(f'{mask}{choice} {drawing}', box, self._layer if state else '')} Do Q\n"


def _solid(way: Fill | Stroke) -> Colour | None:
    return way.paint if isinstance(way.paint, Colour) and way.paint.alpha * way.opacity == 1 else None


def _pen(stroke: Stroke) -> str:
    cap, join = _CAPS.index(stroke.cap), _JOINS.index(stroke.join)
    code = f"{exact(stroke.width)} w {cap} J {join} j {exact(stroke.miter_limit)} M "
    if stroke.dashes:
        code += f"[{listed(stroke.dashes)}] {exact(stroke.dash_offset % (2 * sum(stroke.dashes)))} d "
    return code


def _path(outline: Outline) -> str:
    return filled(outline.kinds.translate(_OPERATORS), outline.numbers).rstrip()
