"""A drawing as SVG. It is written from the shapes, so nothing of the author's file passes through."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby

from publisher.export.repeated_nodes import count_uses
from publisher.media.drawing import Colour, Drawing, DrawingNode, Fill, Gradient, Group, Image, Pattern, Shape, Stroke
from publisher.media.geometry import IDENTITY, Matrix, Outline
from publisher.media.raster import ImageSource

_FINENESS = 4000  # a point is placed to within this share of its outline's size
_EVERYWHERE = 'x="-1000000" y="-1000000" width="2000000" height="2000000"'
_GREY = 0.06  # the most that the parts of a grey may differ by


def number(value: float) -> str:
    return f"{value:.7g}"


def _listed(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def _moved(name: str, matrix: Matrix) -> str:
    return "" if matrix == IDENTITY else f' {name}="matrix({_listed(matrix)})"'


def path_data(outline: Outline) -> str:
    """In steps from point to point, which are short. A curve that needs only one control point gets only one."""
    xs, ys = outline.numbers[::2] or (0,), outline.numbers[1::2] or (0,)
    size = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    scale = 10 ** min(max(math.ceil(math.log10(_FINENESS / size)), 1), 8)
    parts, last, (x, y) = [], "", (0.0, 0.0)
    for segment in outline.segments():
        kind, points = segment.kind.lower(), segment.points
        if kind == "c":
            (x1, y1), (x2, y2), (x3, y3) = points
            if math.hypot(3 * (x1 - x2) + x3 - x, 3 * (y1 - y2) + y3 - y) * scale < 0.1:
                kind, points = "q", (((3 * x1 - x) / 2, (3 * y1 - y) / 2), points[2])
        steps = [
            round(own * scale) - round(at * scale) for point in points for own, at in zip(point, (x, y), strict=True)
        ]
        numbers = "" if kind == "z" else " ".join([f"{step / scale:.12g}" for step in steps])
        parts.append((" " if kind == last and kind not in "mz" else kind) + numbers)
        last, (x, y) = kind, points[-1] if points else (x, y)
    return re.sub(r"(?<![\d.])0(?=\.)| (?=-)", "", "".join(parts))


class SvgWriter:
    """For one drawing. Its ids start with `prefix`. `source` gives an image's address, and `styled` an attribute."""

    def __init__(self, prefix: str, source: Callable[[Image], str], styled: Callable[[str], str]) -> None:
        self.prefix, self.source, self.styled = prefix, source, styled
        self.is_line_art = True  # so far it has only greys, and no pixels
        self._uses: Counter[DrawingNode] = Counter()
        self._shared: dict[DrawingNode, str] = {}
        self._paints: dict[Shape, str] = {}
        self._images: dict[ImageSource, str] = {}
        self._defined: dict[tuple[str, str], str] = {}

    def write(self, drawing: Drawing) -> str:
        """What goes inside an element that has the drawing's view box."""
        self._uses = count_uses(drawing.content)
        body = self._node(drawing.content)
        defined = "".join(f'<{name} id="{id}"{rest}</{name}>' for (name, rest), id in self._defined.items())
        return f"<defs>{defined}</defs>{body}" if defined else body

    def _define(self, name: str, attributes: str, inside: str) -> str:
        return self._defined.setdefault((name, f"{attributes}>{inside}"), f"{self.prefix}_{len(self._defined)}")

    def _node(self, node: DrawingNode) -> str:
        if self._uses[node] < 2:
            return self._drawn(node)
        if node not in self._shared:
            self._shared[node] = self._define("g", "", self._drawn(node))
        return f'<use xlink:href="#{self._shared[node]}"/>'

    def _drawn(self, node: DrawingNode) -> str:
        if isinstance(node, Shape):
            return f'<path{self._painted(node)} d="{path_data(node.outline)}"/>'
        if isinstance(node, Image):
            self.is_line_art = False
            size = f'width="{node.width}" height="{node.height}" preserveAspectRatio="none"'
            if node.source not in self._images:
                self._images[node.source] = self._define("g", "", f'<image {size} xlink:href="{self.source(node)}"/>')
            return f'<use xlink:href="#{self._images[node.source]}"/>'
        return self._group(node)

    def _group(self, group: Group) -> str:
        inside = ""
        for paint, same in groupby(group.children, self._paint_to_share):
            run = list(same)
            if len(run) > 1 and paint:
                paths = [f'<path d="{path_data(one.outline)}"/>' for one in run if isinstance(one, Shape)]
                inside += f"<g{paint}>{''.join(paths)}</g>"
            else:
                inside += "".join(map(self._node, run))
        own = _moved("transform", group.transform)
        if group.clip:
            rule = ' clip-rule="evenodd"' if group.clip.is_even_odd else ""
            clip = self._define("clipPath", "", f'<path{rule} d="{path_data(group.clip.outline)}"/>')
            own += f' clip-path="url(#{clip})"'
        if group.mask:
            kind = self.styled("mask-type: alpha") if group.mask.kind == "alpha" else ""
            mask = self._define(
                "mask", f' maskUnits="userSpaceOnUse" {_EVERYWHERE}{kind}', self._node(group.mask.content)
            )
            own += f' mask="url(#{mask})"'
        own += f' opacity="{number(group.opacity)}"' if group.opacity < 1 else ""
        if group.blend != "normal" or group.is_isolated:
            own += self.styled(f"mix-blend-mode: {re.sub('[^a-z-]', '', group.blend)}; isolation: isolate")
        return f"<g{own}>{inside}</g>" if own else inside

    def _paint_to_share(self, node: DrawingNode) -> str:
        return self._painted(node) if isinstance(node, Shape) and self._uses[node] < 2 else ""

    def _painted(self, shape: Shape) -> str:
        if shape not in self._paints:
            self._paints[shape] = self._paints_of(shape)
        return self._paints[shape]

    def _paints_of(self, shape: Shape) -> str:
        fill, stroke = shape.fill, shape.stroke
        own = self._paint("fill", fill) if fill else ' fill="none"'
        if fill and fill.is_even_odd:
            own += ' fill-rule="evenodd"'
        if stroke:
            own += f'{self._paint("stroke", stroke)} stroke-width="{number(stroke.width)}"'
            own += f' stroke-linecap="{stroke.cap}"' if stroke.cap in ("round", "square") else ""
            if stroke.join in ("round", "bevel"):
                own += f' stroke-linejoin="{stroke.join}"'
            else:
                own += f' stroke-miterlimit="{number(stroke.miter_limit)}"'
            if stroke.dashes:
                own += f' stroke-dasharray="{_listed(stroke.dashes)}" stroke-dashoffset="{number(stroke.dash_offset)}"'
        return own

    def _paint(self, name: str, way: Fill | Stroke) -> str:
        paint, opacity = way.paint, way.opacity
        if isinstance(paint, Colour):
            value, opacity = self._colour(paint), opacity * paint.alpha
        else:
            value = f"url(#{self._gradient(paint) if isinstance(paint, Gradient) else self._pattern(paint)})"
        return f' {name}="{value}"' + (f' {name}-opacity="{number(opacity)}"' if opacity < 1 else "")

    def _colour(self, colour: Colour) -> str:
        self.is_line_art &= max(colour[:3]) - min(colour[:3]) < _GREY
        return re.sub(r"#(.)\1(.)\2(.)\3", r"#\1\2\3", "#" + "".join(f"{round(part * 255):02x}" for part in colour[:3]))

    def _gradient(self, paint: Gradient) -> str:
        start, end = paint.start, paint.end
        places = {"x1": start.x, "y1": start.y, "x2": end.x, "y2": end.y}
        if paint.is_radial:
            places = {"fx": start.x, "fy": start.y, "cx": end.x, "cy": end.y, "r": end.radius}
            places |= {"fr": start.radius} if start.radius else {}
        own = "".join(f' {name}="{number(value)}"' for name, value in places.items())
        own += f' spreadMethod="{paint.spread}"' if paint.spread in ("repeat", "reflect") else ""
        stops = "".join(
            f'<stop offset="{number(at)}" stop-color="{self._colour(colour)}" stop-opacity="{number(colour.alpha)}"/>'
            for at, colour in paint.stops
        )
        own += f' gradientUnits="userSpaceOnUse"{_moved("gradientTransform", paint.transform)}'
        return self._define("radialGradient" if paint.is_radial else "linearGradient", own, stops)

    def _pattern(self, paint: Pattern) -> str:
        own = f' width="{number(paint.width)}" height="{number(paint.height)}" patternUnits="userSpaceOnUse"'
        return self._define("pattern", own + _moved("patternTransform", paint.transform), self._node(paint.content))
