"""Writes a vector `Drawing` as SVG. It works from the shapes, so nothing of the author's own file passes through."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby

from publisher.export.repeated_nodes import count_uses
from publisher.media.drawing import (
    Colour,
    Drawing,
    DrawingNode,
    Fill,
    Gradient,
    Group,
    Pattern,
    RasterImage,
    Shape,
    Stroke,
)
from publisher.media.geometry import IDENTITY, Matrix, Outline
from publisher.media.raster import ImageSource

_PRECISION = 4000  # a point is placed to within this share of its outline's size
_UNBOUNDED_REGION = 'x="-1000000" y="-1000000" width="2000000" height="2000000"'
_MAX_GREY_SPREAD = 0.06  # the most that the parts of a grey may differ by


def number(value: float) -> str:
    return f"{value:.7g}"


def _number_list(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def _transform_attribute(name: str, matrix: Matrix) -> str:
    return "" if matrix == IDENTITY else f' {name}="matrix({_number_list(matrix)})"'


def path_data(outline: Outline) -> str:
    """Returns a path's `d`, in relative steps, which are shorter. A curve is quadratic where it can be."""
    xs, ys = outline.numbers[::2] or (0,), outline.numbers[1::2] or (0,)
    size = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    scale = 10 ** min(max(math.ceil(math.log10(_PRECISION / size)), 1), 8)
    parts, last, (x, y) = [], "", (0.0, 0.0)
    for segment in outline.segments():
        kind, points = segment.kind.lower(), segment.points
        if kind == "c":
            (x1, y1), (x2, y2), (x3, y3) = points
            if math.hypot(3 * (x1 - x2) + x3 - x, 3 * (y1 - y2) + y3 - y) * scale < 0.1:
                kind, points = "q", (((3 * x1 - x) / 2, (3 * y1 - y) / 2), points[2])
        steps = [
            round(end * scale) - round(start * scale)
            for point in points
            for end, start in zip(point, (x, y), strict=True)
        ]
        numbers = "" if kind == "z" else " ".join([f"{step / scale:.12g}" for step in steps])
        parts.append((" " if kind == last and kind not in "mz" else kind) + numbers)
        last, (x, y) = kind, points[-1] if points else (x, y)
    return re.sub(r"(?<![\d.])0(?=\.)| (?=-)", "", "".join(parts))


class SvgWriter:
    """This writer is for one drawing, whose ids start with `prefix`.

    `image_address` takes an image and its pixel count. `style_attribute` turns CSS into an attribute.
    """

    def __init__(
        self, prefix: str, image_address: Callable[[ImageSource, int], str], style_attribute: Callable[[str], str]
    ) -> None:
        self.prefix, self.image_address, self.style_attribute = prefix, image_address, style_attribute
        self.is_line_art = True  # so far it has only greys, and no pixels
        self._uses: Counter[DrawingNode] = Counter()
        self._shared: dict[DrawingNode, str] = {}
        self._paint_attributes = cache(self._build_paint_attributes)
        self._definitions: dict[tuple[str, str], str] = {}

    def write(self, drawing: Drawing) -> str:
        """Returns the content for an element that has the drawing's view box."""
        self._uses = count_uses(drawing.content)
        body = self._node(drawing.content)
        definitions = "".join(f'<{name} id="{id}"{rest}</{name}>' for (name, rest), id in self._definitions.items())
        return f"<defs>{definitions}</defs>{body}" if definitions else body

    def _define(self, name: str, attributes: str, content: str) -> str:
        """Adds an element to the `<defs>` if it is not there yet, and returns its id."""
        return self._definitions.setdefault(
            (name, f"{attributes}>{content}"), f"{self.prefix}_{len(self._definitions)}"
        )

    def _node(self, node: DrawingNode) -> str:
        if self._uses[node] < 2:
            return self._element_for(node)
        if node not in self._shared:
            self._shared[node] = self._define("g", "", self._element_for(node))
        return f'<use xlink:href="#{self._shared[node]}"/>'

    def _element_for(self, node: DrawingNode) -> str:
        if isinstance(node, Shape):
            return f'<path{self._paint_attributes(node)} d="{path_data(node.outline)}"/>'
        if isinstance(node, RasterImage):
            self.is_line_art = False
            size = f'width="{node.width}" height="{node.height}" preserveAspectRatio="none"'
            address = self.image_address(node.source, node.width * node.height)
            image = self._define("g", "", f'<image {size} xlink:href="{address}"/>')
            return f'<use xlink:href="#{image}"/>'
        return self._group(node)

    def _group(self, group: Group) -> str:
        content = ""
        for paint, neighbours in groupby(group.children, self._paint_to_share):
            run = list(neighbours)
            if len(run) > 1 and paint:
                paths = [f'<path d="{path_data(shape.outline)}"/>' for shape in run if isinstance(shape, Shape)]
                content += f"<g{paint}>{''.join(paths)}</g>"
            else:
                content += "".join(map(self._node, run))
        attributes = _transform_attribute("transform", group.transform)
        if group.clip:
            rule = ' clip-rule="evenodd"' if group.clip.is_even_odd else ""
            clip = self._define("clipPath", "", f'<path{rule} d="{path_data(group.clip.outline)}"/>')
            attributes += f' clip-path="url(#{clip})"'
        if group.mask:
            kind = self.style_attribute("mask-type: alpha") if group.mask.kind == "alpha" else ""
            mask = self._define(
                "mask", f' maskUnits="userSpaceOnUse" {_UNBOUNDED_REGION}{kind}', self._node(group.mask.content)
            )
            attributes += f' mask="url(#{mask})"'
        attributes += f' opacity="{number(group.opacity)}"' if group.opacity < 1 else ""
        if group.blend != "normal" or group.is_isolated:
            attributes += self.style_attribute(
                f"mix-blend-mode: {re.sub('[^a-z-]', '', group.blend)}; isolation: isolate"
            )
        return f"<g{attributes}>{content}</g>" if attributes else content

    def _paint_to_share(self, node: DrawingNode) -> str:
        """Returns the paint attributes that a shape could share with its neighbours, or nothing for another node."""
        return self._paint_attributes(node) if isinstance(node, Shape) and self._uses[node] < 2 else ""

    def _build_paint_attributes(self, shape: Shape) -> str:
        fill, stroke = shape.fill, shape.stroke
        attributes = self._paint("fill", fill) if fill else ' fill="none"'
        if fill and fill.is_even_odd:
            attributes += ' fill-rule="evenodd"'
        if stroke:
            attributes += f'{self._paint("stroke", stroke)} stroke-width="{number(stroke.width)}"'
            attributes += f' stroke-linecap="{stroke.cap}"' if stroke.cap in ("round", "square") else ""
            if stroke.join in ("round", "bevel"):
                attributes += f' stroke-linejoin="{stroke.join}"'
            else:
                attributes += f' stroke-miterlimit="{number(stroke.miter_limit)}"'
            if stroke.dashes:
                attributes += f' stroke-dasharray="{_number_list(stroke.dashes)}"'
                attributes += f' stroke-dashoffset="{number(stroke.dash_offset)}"'
        return attributes

    def _paint(self, name: str, painting: Fill | Stroke) -> str:
        paint, opacity = painting.paint, painting.opacity
        if isinstance(paint, Colour):
            value, opacity = self._colour(paint), opacity * paint.alpha
        else:
            value = f"url(#{self._gradient(paint) if isinstance(paint, Gradient) else self._pattern(paint)})"
        return f' {name}="{value}"' + (f' {name}-opacity="{number(opacity)}"' if opacity < 1 else "")

    def _colour(self, colour: Colour) -> str:
        self.is_line_art &= max(colour[:3]) - min(colour[:3]) < _MAX_GREY_SPREAD
        return re.sub(r"#(.)\1(.)\2(.)\3", r"#\1\2\3", "#" + "".join(f"{round(part * 255):02x}" for part in colour[:3]))

    def _gradient(self, paint: Gradient) -> str:
        start, end = paint.start, paint.end
        coordinates = {"x1": start.x, "y1": start.y, "x2": end.x, "y2": end.y}
        if paint.is_radial:
            coordinates = {"fx": start.x, "fy": start.y, "cx": end.x, "cy": end.y, "r": end.radius}
            coordinates |= {"fr": start.radius} if start.radius else {}
        attributes = "".join(f' {name}="{number(value)}"' for name, value in coordinates.items())
        attributes += f' spreadMethod="{paint.spread}"' if paint.spread in ("repeat", "reflect") else ""
        stops = "".join(
            f'<stop offset="{number(offset)}" stop-color="{self._colour(colour)}"'
            f' stop-opacity="{number(colour.alpha)}"/>'
            for offset, colour in paint.stops
        )
        attributes += f' gradientUnits="userSpaceOnUse"{_transform_attribute("gradientTransform", paint.transform)}'
        return self._define("radialGradient" if paint.is_radial else "linearGradient", attributes, stops)

    def _pattern(self, paint: Pattern) -> str:
        attributes = f' width="{number(paint.width)}" height="{number(paint.height)}" patternUnits="userSpaceOnUse"'
        return self._define(
            "pattern", attributes + _transform_attribute("patternTransform", paint.transform), self._node(paint.content)
        )
