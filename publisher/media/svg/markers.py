"""Arrowheads and other marks on the corners of a path."""

import cmath
import math
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from publisher.media.drawing import Clip, Group, Node
from publisher.media.geometry import Box, Matrix, Outline
from publisher.media.svg import values
from publisher.media.svg.document import Document
from publisher.media.svg.styles import Style


@dataclass
class _Corner:
    at: complex
    arriving: complex = 0
    leaving: complex = 0

    @property
    def direction(self) -> float:
        before, after = cmath.phase(self.arriving or self.leaving), cmath.phase(self.leaving or self.arriving)
        return (before + after) / 2 + (math.pi if abs(before - after) > math.pi else 0)


def _corners(outline: Outline) -> list[_Corner]:
    corners: list[_Corner] = []
    for segment in outline.segments():
        points = [complex(*point) for point in segment.points]
        corner = _Corner(points[-1])
        if segment.kind == "M":
            first = corner
        else:
            last = corners[-1]
            last.leaving = next((point - last.at for point in points if point != last.at), 0)
            corner.arriving = next((corner.at - one for one in [*points[::-1], last.at] if one != corner.at), 0)
        if segment.kind == "Z":
            first.arriving, corner.leaving = corner.arriving, first.leaving
        corners.append(corner)
    return corners


def markers(outline: Outline, style: Style, document: Document) -> list[Node | None]:
    nodes: list[Node | None] = []
    for name, which in (("marker-start", slice(1)), ("marker-mid", slice(1, -1)), ("marker-end", slice(-1, None))):
        element = document.named_by(style.get(name), "marker")
        if element is None or style.context.is_clip or style.get("visibility") == "hidden":
            continue
        orient = element.get("orient", "0")[:50]
        for corner in _corners(outline)[which]:
            turn = corner.direction if orient.startswith("auto") else values.angle(orient)
            if orient == "auto-start-reverse" and name == "marker-start":
                turn += math.pi
            place = Matrix.turning(turn).then(Matrix(x=corner.at.real, y=corner.at.imag))
            nodes.append(_marker(element, place, style, document))
    return nodes


def _marker(element: Element, place: Matrix, style: Style, document: Document) -> Node | None:
    document.tally.add_element()
    own = document.styles.in_place(element, style.context)
    # A marker may borrow the paints of its path, as Inkscape's arrowheads do.
    borrowed = ("context-fill", style.get("fill", "black")), ("context-stroke", style.get("stroke", "none"))
    content = document.content(element, own.context._replace(inherited=own.context.inherited + borrowed))
    port = Box(0, 0, own.across(element.get("markerWidth"), 3), own.down(element.get("markerHeight"), 3))
    if content is None or not port.has_area:
        return None
    fit = values.fitting(values.view_box(element.get("viewBox")), port, element.get("preserveAspectRatio"))
    x, y = fit.apply((own.across(element.get("refX")), own.down(element.get("refY"))))
    scale = 1 if element.get("markerUnits") == "userSpaceOnUse" else style.length(style.get("stroke-width"), 1)
    clip = None if own.get("overflow") in ("visible", "auto") else Clip(port.outline)
    return Group((Group((content,), fit),), Matrix(scale, 0, 0, scale, -x * scale, -y * scale).then(place), clip)
