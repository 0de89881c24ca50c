"""Writes a vector `Drawing` into a PDF as a form XObject."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from publisher.export.pdf.colours import fill_code, stroke_code
from publisher.export.pdf.gradients import shading
from publisher.export.pdf.number_format import fill_numbers, number_list, precise_number
from publisher.export.pdf.objects import ObjectStore
from publisher.export.repeated_nodes import count_uses
from publisher.layout.frame import to_grey
from publisher.media.assets import Inks
from publisher.media.drawing import (
    BoundingBoxes,
    Colour,
    Drawing,
    DrawingNode,
    Fill,
    Gradient,
    Group,
    RasterImage,
    Shape,
    Stroke,
)
from publisher.media.geometry import IDENTITY, Matrix, Outline, Rect
from publisher.media.raster import ImageSource
from publisher.media.rgb import blend

_OPERATORS = str.maketrans({"M": "# # m ", "L": "# # l ", "C": "# # # # # # c ", "Z": "h "})
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_RESOURCE_KINDS = {"X": "XObject", "G": "ExtGState", "P": "Pattern", "S": "Shading"}
_RESOURCE_NAME = re.compile(r"/([XGPS])(\d+) ")  # a letter for its kind, and its object's number
_MIN_BYTES_TO_SHARE = 300


class DrawingWriter:
    """A drawing writer writes one drawing. `write_image` stores an image, given its pixel count and any inks."""

    def __init__(
        self,
        objects: ObjectStore,
        write_image: Callable[[ImageSource, int, Inks | None], int],
        is_grey: bool,
        inks: Inks | None,
    ) -> None:
        self.objects, self.write_image, self.is_grey, self._inks = objects, write_image, is_grey, inks
        self._add_once, self._add_stream_once = cache(objects.add), cache(self._add_stream)
        self.has_lost_colour = False
        self._transparency_group = f"/Group<</S/Transparency/I true/CS/{'DeviceGray' if is_grey else 'DeviceRGB'}>>"
        self._bounding_boxes = BoundingBoxes(with_strokes=True)
        self._uses: Counter[DrawingNode] = Counter()
        self._codes: dict[DrawingNode, str] = {}
        self._has_blend_modes = False

    def write(self, drawing: Drawing) -> int:
        """Writes the drawing so that it fills the unit square, and returns the number of its object."""
        self._uses = count_uses(drawing.content)
        code = self._node_code(drawing.content)
        upright = Matrix(1 / drawing.width, 0, 0, -1 / drawing.height, 0, 1)
        layer = self._transparency_group if self._has_blend_modes else ""  # so that it does not blend with the page
        return self._add_form(f"{number_list(upright)} cm {code}", Rect(0, 0, 1, 1), layer)

    def _add_stream(self, code: str, entries: str) -> int:
        """Stores code with the resources that it names, and returns the number of its object."""
        used: dict[str, list[str]] = defaultdict(list)
        for kind, number in dict.fromkeys(_RESOURCE_NAME.findall(code)):
            used[_RESOURCE_KINDS[kind]].append(f"/{kind}{number} {number} 0 R")
        resources = "".join(f"/{kind}<<{''.join(names)}>>" for kind, names in used.items())
        return self.objects.add_stream(code.encode(), f"{entries}/Resources<<{resources}>>")

    def _add_form(self, code: str, box: Rect, entries: str = "") -> int:
        return self._add_stream_once(
            code, f"/Subtype/Form/BBox[{number_list([*box.corners[0], *box.corners[2]])}]{entries}"
        )

    def _padded_box(self, node: DrawingNode) -> Rect:
        box = self._bounding_boxes.of(node) or Rect(0, 0, 1, 1)
        return box.grown(max(box.width, box.height) / 20)  # room for smoothed edges

    def _state_code(self, entries: str) -> str:
        return f"/G{self._add_once(f'<<{entries}>>')} gs " if entries else ""

    def _node_code(self, node: DrawingNode) -> str:
        if node in self._codes:
            return self._codes[node]
        if isinstance(node, RasterImage):
            image = self.write_image(node.source, node.width * node.height, self._inks)
            code = f"q {node.width} 0 0 {-node.height} 0 {node.height} cm /X{image} Do Q\n"
        else:
            code = self._group_code(node) if isinstance(node, Group) else self._shape_code(node)
        if self._uses[node] > 1:
            if len(code) > _MIN_BYTES_TO_SHARE:
                code = f"/X{self._add_form(code, self._padded_box(node))} Do\n"
            self._codes[node] = code
        return code

    def _group_code(self, group: Group) -> str:
        code = "".join(map(self._node_code, group.children))
        if not code or not group.opacity:
            return ""
        state = _opacity_entries(group.opacity)
        if group.blend != "normal":
            state, self._has_blend_modes = f"{state}/BM/{group.blend.title().replace('-', '')}", True
        box = self._padded_box(Group(group.children)) if state or group.mask or group.is_isolated else None
        if box and group.mask:
            kind = "Alpha" if group.mask.kind == "alpha" else "Luminosity"
            inks, self._inks = self._inks, None  # a mask's greys are not ink
            mask = self._add_form(self._node_code(group.mask.content), box, self._transparency_group)
            self._inks = inks
            state += f"/SMask<</S/{kind}/G {mask} 0 R>>"
        if box:
            code = f"{self._state_code(state)}/X{self._add_form(code, box, self._transparency_group)} Do "
        setup = "" if group.transform == IDENTITY else f"{number_list(group.transform)} cm "
        if group.clip:
            setup += f"{_path_code(group.clip.outline)} W{'*' if group.clip.is_even_odd else ''} n "
        return f"q {setup}{code}Q\n" if setup or box else code

    def _shape_code(self, shape: Shape) -> str:
        fill, stroke = shape.fill, shape.stroke
        if not fill and not stroke:
            return ""
        path, rule = _path_code(shape.outline), "*" if fill and fill.is_even_odd else ""
        # Where a stroke is not solid, viewers differ on whether the fill shows through if both are done at once.
        if fill and stroke and (fill_colour := _solid_colour(fill)) and (stroke_colour := _solid_colour(stroke)):
            colours = f"{fill_code(self._output_colour(fill_colour))} {stroke_code(self._output_colour(stroke_colour))}"
            return f"q {colours} {_stroke_settings(stroke)}{path} B{rule} Q\n"
        code = self._paint_code(shape, fill, f"{path} f{rule}") if fill else ""
        return code + (self._paint_code(shape, stroke, f"{_stroke_settings(stroke)}{path} S") if stroke else "")

    def _output_colour(self, colour: Colour) -> tuple[float, float, float]:
        rgb = (colour.red, colour.green, colour.blue)
        if self._inks:
            return blend(*self._inks, to_grey(rgb)[0])
        self.has_lost_colour |= self.is_grey and max(rgb) - min(rgb) > 0.1
        return to_grey(rgb) if self.is_grey else rgb

    def _components(self, colour: Colour) -> Sequence[float]:
        return self._output_colour(colour)[: 1 if self.is_grey else 3]

    def _paint_code(self, shape: Shape, painting: Fill | Stroke, path_code: str) -> str:
        """Returns the code that fills or strokes a shape with a colour, a gradient or a pattern."""
        paint, is_fill = painting.paint, isinstance(painting, Fill)
        opacity = painting.opacity * paint.alpha if isinstance(paint, Colour) else painting.opacity
        if not opacity:
            return ""
        state = self._state_code(_opacity_entries(opacity))
        if isinstance(paint, Colour):
            colour = self._output_colour(paint)
            return f"q {state}{fill_code(colour) if is_fill else stroke_code(colour)} {path_code} Q\n"
        box, matrix, mask, rotation = self._padded_box(shape), number_list(paint.transform), "", ""
        if isinstance(paint, Gradient):
            colours = shading(paint, box, self._add_once, self._components)
            pattern = self._add_once(f"<</PatternType 2/Matrix[{matrix}]/Shading{colours}>>")
            mask = self._gradient_mask_code(paint, box)
        else:
            if paint.transform.b or paint.transform.c:
                # PDFium misdraws a turned pattern in a turned form, so the form is turned and its shape turned back.
                inverse = paint.transform.inverse()
                box, rotation, matrix = box.transformed(inverse), f"{matrix} cm ", number_list(IDENTITY)
                path_code = f"{number_list(inverse)} cm {path_code}"
            width, height = precise_number(paint.width), precise_number(paint.height)
            tile = f"/BBox[0 0 {width} {height}]/XStep {width}/YStep {height}/Matrix[{matrix}]"
            pattern = self._add_stream_once(
                self._node_code(paint.content), f"/PatternType 1/PaintType 1/TilingType 2{tile}"
            )
        select_pattern = f"/Pattern cs /P{pattern} scn" if is_fill else f"/Pattern CS /P{pattern} SCN"
        # A pattern is placed by the form that it is used in, whatever has been moved since, so it gets its own.
        form = self._add_form(f"{mask}{select_pattern} {path_code}", box, self._transparency_group if state else "")
        return f"q {state}{rotation}/X{form} Do Q\n"

    def _gradient_mask_code(self, gradient: Gradient, box: Rect) -> str:
        """Returns the code that sets a soft mask for a gradient's transparent stops, if it has any."""
        if all(stop.colour.alpha >= 1 for stop in gradient.stops):
            return ""
        alphas = self._add_once(shading(gradient, box, self._add_once, lambda colour: [colour.alpha]))
        form = self._add_form(f"{number_list(gradient.transform)} cm /S{alphas} sh", box, self._transparency_group)
        return self._state_code(f"/SMask<</S/Luminosity/G {form} 0 R>>")


def _opacity_entries(opacity: float) -> str:
    return f"/ca {precise_number(opacity)}/CA {precise_number(opacity)}" if opacity < 1 else ""


def _solid_colour(painting: Fill | Stroke) -> Colour | None:
    """Returns the colour of a fill or a stroke if it is one opaque colour, and otherwise None."""
    paint = painting.paint
    return paint if isinstance(paint, Colour) and paint.alpha * painting.opacity == 1 else None


def _stroke_settings(stroke: Stroke) -> str:
    cap, join = _CAPS.index(stroke.cap), _JOINS.index(stroke.join)
    code = f"{precise_number(stroke.width)} w {cap} J {join} j {precise_number(stroke.miter_limit)} M "
    if stroke.dashes:
        code += f"[{number_list(stroke.dashes)}] {precise_number(stroke.dash_offset % (2 * sum(stroke.dashes)))} d "
    return code


def _path_code(outline: Outline) -> str:
    return fill_numbers(outline.kinds.translate(_OPERATORS), outline.numbers).rstrip()
