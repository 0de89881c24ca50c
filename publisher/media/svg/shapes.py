"""Turns an SVG path, rectangle, circle, ellipse, line or polygon into an outline."""

from xml.etree.ElementTree import Element

from publisher.media.geometry import Outline, Rect
from publisher.media.svg.budget import SvgBudget
from publisher.media.svg.outline_builder import OutlineBuilder
from publisher.media.svg.path_data import parse_path
from publisher.media.svg.styles import ComputedStyle

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")


def outline_of(element: Element, style: ComputedStyle, budget: SvgBudget) -> Outline:
    attributes = element.attrib
    if element.tag == "path":
        return parse_path(element.get("d", ""), budget)
    if element.tag in ("polyline", "polygon"):
        points = element.get("points", "").strip()
        return parse_path(f"M{points}{'Z' if element.tag == 'polygon' else ''}", budget) if points else Outline()
    if element.tag == "line":
        return Outline("ML", style.point(attributes, "x1", "y1") + style.point(attributes, "x2", "y2"))
    radius_x, radius_y = style.point(attributes, "rx", "ry", default=-1)
    radius_x, radius_y = radius_x if radius_x >= 0 else radius_y, radius_y if radius_y >= 0 else radius_x
    if element.tag == "rect":
        return _rectangle(style.rect(attributes), radius_x, radius_y)
    if element.tag == "circle":
        radius_x = radius_y = style.length(element.get("r"))
    if min(radius_x, radius_y) <= 0:
        return Outline()
    (x, y), builder = style.point(attributes, "cx", "cy"), OutlineBuilder()
    builder.move((x + radius_x, y))
    builder.quarter_ellipse((x + radius_x, y + radius_y), (x, y + radius_y))
    builder.quarter_ellipse((x - radius_x, y + radius_y), (x - radius_x, y))
    builder.quarter_ellipse((x - radius_x, y - radius_y), (x, y - radius_y))
    builder.quarter_ellipse((x + radius_x, y - radius_y), builder.start)
    builder.close()
    return builder.outline()


def _rectangle(box: Rect, radius_x: float, radius_y: float) -> Outline:
    if not box.has_area:
        return Outline()
    if min(radius_x, radius_y) <= 0:
        return box.outline
    radius_x, radius_y = min(radius_x, box.width / 2), min(radius_y, box.height / 2)
    (left, top), _, (right, bottom), _ = box.corners
    builder = OutlineBuilder()
    builder.move((left + radius_x, top))
    for side, corner, to in (
        ((right - radius_x, top), (right, top), (right, top + radius_y)),
        ((right, bottom - radius_y), (right, bottom), (right - radius_x, bottom)),
        ((left + radius_x, bottom), (left, bottom), (left, bottom - radius_y)),
        ((left, top + radius_y), (left, top), builder.start),
    ):
        builder.line(side)
        builder.quarter_ellipse(corner, to)
    builder.close()
    return builder.outline()
