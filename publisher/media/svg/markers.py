"""Places SVG markers, such as arrowheads, on the vertices of a path."""

import cmath
import math
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from publisher.media.drawing import Clip, DrawingNode, Group
from publisher.media.geometry import Matrix, Outline, Rect
from publisher.media.svg import values
from publisher.media.svg.document import SvgDocument
from publisher.media.svg.styles import ComputedStyle

_VERTICES_BY_PROPERTY = {"marker-start": slice(1), "marker-mid": slice(1, -1), "marker-end": slice(-1, None)}


@dataclass
class _Vertex:
    """A vertex has its position and the directions in which the path arrives and leaves, as complex numbers."""

    position: complex
    arriving: complex = 0
    leaving: complex = 0

    @property
    def direction(self) -> float:
        """Returns the angle halfway between arriving and leaving, in radians."""
        before, after = cmath.phase(self.arriving or self.leaving), cmath.phase(self.leaving or self.arriving)
        return (before + after) / 2 + (math.pi if abs(before - after) > math.pi else 0)


def _vertices(outline: Outline) -> list[_Vertex]:
    vertices: list[_Vertex] = []
    for segment in outline.segments():
        points = [complex(*point) for point in segment.points]
        vertex = _Vertex(points[-1])
        if segment.kind == "M":
            first = vertex
        else:
            last = vertices[-1]
            last.leaving = next((point - last.position for point in points if point != last.position), 0)
            vertex.arriving = next(
                (vertex.position - point for point in [*points[::-1], last.position] if point != vertex.position), 0
            )
        if segment.kind == "Z":
            first.arriving, vertex.leaving = vertex.arriving, first.leaving
        vertices.append(vertex)
    return vertices


def read_markers(outline: Outline, style: ComputedStyle, document: SvgDocument) -> list[DrawingNode | None]:
    nodes: list[DrawingNode | None] = []
    for name, vertex_slice in _VERTICES_BY_PROPERTY.items():
        element = document.element_for_url(style.get(name), "marker")
        if element is None or style.context.is_clip or style.is_hidden:
            continue
        orient = element.get("orient", "0")[:50]
        for vertex in _vertices(outline)[vertex_slice]:
            rotation = vertex.direction if orient.startswith("auto") else values.angle(orient)
            if orient == "auto-start-reverse" and name == "marker-start":
                rotation += math.pi
            placement = Matrix.rotation(rotation).then(Matrix(x=vertex.position.real, y=vertex.position.imag))
            nodes.append(_marker(element, placement, style, document))
    return nodes


def _marker(element: Element, placement: Matrix, style: ComputedStyle, document: SvgDocument) -> DrawingNode | None:
    document.budget.add_element()
    marker_style = document.styles.compute_in_place(element, style.context)
    # A marker may borrow the paints of its path, as Inkscape's arrowheads do.
    borrowed = ("context-fill", style.get("fill", "black")), ("context-stroke", style.get("stroke", "none"))
    content = document.content(
        element, marker_style.context._replace(inherited=marker_style.context.inherited + borrowed)
    )
    viewport = Rect(0, 0, *marker_style.point(element.attrib, "markerWidth", "markerHeight", default=3))
    if content is None or not viewport.has_area:
        return None
    fit = values.view_transform(values.view_box(element.get("viewBox")), viewport, element.get("preserveAspectRatio"))
    x, y = fit.apply(marker_style.point(element.attrib, "refX", "refY"))
    scale = 1 if element.get("markerUnits") == "userSpaceOnUse" else style.length(style.get("stroke-width"), 1)
    clip = None if marker_style.get("overflow") in ("visible", "auto") else Clip(viewport.outline)
    return Group((Group((content,), fit),), Matrix(scale, 0, 0, scale, -x * scale, -y * scale).then(placement), clip)
