"""Reads the fill and the stroke of an SVG shape: colours, gradients and patterns."""

import math
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from publisher.media.drawing import Circle, DrawingNode, Fill, Gradient, Group, Paint, Pattern, Shape, Stop, Stroke
from publisher.media.geometry import IDENTITY, Matrix, Outline, Rect
from publisher.media.svg import values
from publisher.media.svg.document import BLACK, WHITE, SvgDocument, split_url
from publisher.media.svg.styles import ComputedStyle

_GRADIENTS = ("linearGradient", "radialGradient")
_SHARED_GRADIENT_ATTRIBUTES = ("gradientUnits", "gradientTransform", "spreadMethod")
_GRADIENT_DEFAULTS = {"cx": "50%", "cy": "50%", "r": "50%", "x2": "100%"}


class _PaintServer(NamedTuple):
    """A paint server is a gradient or a pattern, with all that it takes from others by `href`."""

    attributes: Mapping[str, str]
    parent: Element  # of its stops or its content


class PaintReader:
    """The paint reader gives the outlines of one document their fills and strokes."""

    def __init__(self, document: SvgDocument) -> None:
        self.document, self.budget = document, document.budget
        self._stops: dict[Element, tuple[Stop, ...]] = {}

    def paint_outline(self, outline: Outline, style: ComputedStyle, box: Rect | None = None) -> DrawingNode | None:
        """Returns an outline as a filled and stroked node. `box` is what a gradient spans, if not the outline."""
        if len(outline) < 2:
            return None
        if style.is_hidden:
            return None if style.context.is_clip else Shape(outline)  # it still counts in a bounding box
        if style.context.is_clip:
            return Shape(outline, Fill(WHITE, is_even_odd=style.get("clip-rule") == "evenodd"))
        fill = stroke = None
        if paint := self._paint(style.get("fill", "black"), style, outline, box):
            fill = Fill(paint, values.fraction(style.get("fill-opacity")), style.get("fill-rule") == "evenodd")
        paint = self._paint(style.get("stroke"), style, outline, box)
        if paint and (width := style.length(style.get("stroke-width"), 1)) > 0:
            stroke = self._stroke(paint, width, style)
            if stroke.cap == "square" and "MZ" in outline.kinds:
                self.budget.warn("has a square dot made of a line of no length, which is left out")
        order = [*style.get("paint-order").split(), "fill", "stroke"]
        if fill and stroke and order.index("stroke") < order.index("fill"):
            return Group((Shape(outline, stroke=stroke), Shape(outline, fill)))
        return Shape(outline, fill, stroke)

    def _stroke(self, paint: Paint, width: float, style: ComputedStyle) -> Stroke:
        get = style.properties.get
        if dashes := tuple(map(style.length, values.words(get("stroke-dasharray", "")))):
            self.budget.add_segments(len(dashes))
        cap, join = get("stroke-linecap"), get("stroke-linejoin")
        return Stroke(
            paint,
            opacity=values.fraction(get("stroke-opacity")),
            width=width,
            cap=cap if cap in ("round", "square") else "butt",
            join=join if join in ("round", "bevel") else "miter",
            miter_limit=max(values.length(get("stroke-miterlimit"), default=4), 1),
            dashes=dashes if sum(dashes) > 1e-6 and min(dashes) >= 0 else (),
            dash_offset=style.length(get("stroke-dashoffset")) if dashes else 0,
        )

    def _paint(self, text: str, style: ComputedStyle, outline: Outline, box: Rect | None) -> Paint | None:
        if not (url := split_url(text)):
            return self.document.colour(text, style)
        element = self.document.element_for_url(text, "pattern", *_GRADIENTS)
        if element is None:
            address, fallback = url
            if not fallback and address.startswith("#"):
                self.budget.warn("paints with something that is missing, or is not a plain gradient or pattern")
            return self.document.colour(fallback, style)
        server, box = self._resolve_server(element), box or Rect.of_outline(outline)
        assert box
        if element.tag == "pattern":
            paint: Paint | None = self._pattern(server, style, box)
        else:
            paint = self._gradient(server, element.tag == "radialGradient", style, box)
        if paint is None or (isinstance(paint, Gradient | Pattern) and not paint.transform.determinant):
            return self.document.colour(url[1], style) if element.tag == "pattern" or not box.has_area else None
        return paint

    def _resolve_server(self, element: Element) -> _PaintServer:
        chain = [element]
        kinds = ("pattern",) if element.tag == "pattern" else _GRADIENTS
        while (base := self.document.element_at(chain[-1].get("href", ""))) is not None:
            if base in chain or base.tag not in kinds:
                break
            self.budget.add_segments(len(chain))
            chain.append(base)
        attributes = {
            name: value
            for base in reversed(chain)
            for name, value in base.items()
            if base.tag == element.tag or name in _SHARED_GRADIENT_ATTRIBUTES
        }
        self.budget.add_segments(sum(len(link.attrib) + sum(map(len, link.attrib.values())) // 20 for link in chain))
        return _PaintServer(attributes, next((link for link in chain if len(link)), element))

    def _read_stops(self, parent: Element, user_style: ComputedStyle) -> tuple[Stop, ...]:
        """Returns a gradient's stops in order, with one at 0 and one at 1."""
        stops: list[Stop] = []
        context = self.document.styles.compute_in_place(parent, user_style.context).context
        for element in parent.findall("stop"):
            style = self.document.styles.compute(element, context)
            colour = self.document.colour(style.get("stop-color"), style) or BLACK
            offset = max(values.fraction(element.get("offset"), 0), stops[-1].offset if stops else 0)
            stops.append(Stop(offset, colour._replace(alpha=colour.alpha * values.fraction(style.get("stop-opacity")))))
        if stops and stops[0].offset > 0:
            stops.insert(0, Stop(0, stops[0].colour))
        if stops and stops[-1].offset < 1:
            stops.append(Stop(1, stops[-1].colour))
        return tuple(stops)

    def _gradient(self, server: _PaintServer, is_radial: bool, style: ComputedStyle, box: Rect) -> Paint | None:
        if server.parent not in self._stops:
            self._stops[server.parent] = self._read_stops(server.parent, style)
        if not (stops := self._stops[server.parent]):
            return None
        self.budget.add_segments(len(stops))
        attributes = {**_GRADIENT_DEFAULTS, **server.attributes}
        get = attributes.get
        is_relative_to_box = get("gradientUnits") != "userSpaceOnUse"
        units = style.in_box_units() if is_relative_to_box else style
        if is_radial:
            end = Circle(*units.point(attributes, "cx", "cy"), units.length(get("r")))
            inner_radius = max(units.length(get("fr")), 0)
            start = Circle(units.x_length(get("fx"), end.x), units.y_length(get("fy"), end.y), inner_radius)
        else:
            start, end = Circle(*units.point(attributes, "x1", "y1")), Circle(*units.point(attributes, "x2", "y2"))
        if math.dist(start, end) < 1e-9 or (is_radial and end.radius <= 0) or len({stop.colour for stop in stops}) == 1:
            return stops[-1].colour
        transform = values.transform(get("gradientTransform", ""), self.budget)
        transform = transform.then(box.from_unit_square if is_relative_to_box else IDENTITY)
        spread = get("spreadMethod", "")
        if spread in ("repeat", "reflect"):
            self.budget.add_segments(100)  # each repeat has to be written out
        return Gradient(is_radial, start, end, stops, spread if spread in ("repeat", "reflect") else "pad", transform)

    def _pattern(self, server: _PaintServer, style: ComputedStyle, box: Rect) -> Pattern | None:
        get = server.attributes.get
        is_relative_to_box = get("patternUnits") != "userSpaceOnUse"
        units = style.in_box_units() if is_relative_to_box else style
        tile = units.rect(server.attributes)
        if not tile.has_area or (is_relative_to_box and not box.has_area):
            return None
        if is_relative_to_box:
            tile = tile.transformed(box.from_unit_square)
        pattern_style = self.document.styles.compute_in_place(server.parent, style.context)
        content = self.document.content(server.parent, pattern_style.context)
        if content is None:
            return None
        if view := values.view_box(get("viewBox")):
            content = Group(
                (content,), values.view_transform(view, tile._replace(x=0, y=0), get("preserveAspectRatio"))
            )
        elif get("patternContentUnits") == "objectBoundingBox":
            content = Group((content,), Matrix(a=box.width, d=box.height))
        transform = Matrix(x=tile.x, y=tile.y).then(values.transform(get("patternTransform", ""), self.budget))
        return Pattern(content, tile.width, tile.height, transform)
