"""The outline of a path or a basic shape."""

from xml.etree.ElementTree import Element

from publisher.media.geometry import Box, Outline, Point
from publisher.media.svg.budget import Tally
from publisher.media.svg.paths import path
from publisher.media.svg.pen import Pen
from publisher.media.svg.styles import Style

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")


def outline_of(element: Element, style: Style, tally: Tally) -> Outline:
    def point(x: str, y: str) -> Point:
        return style.across(element.get(x)), style.down(element.get(y))

    if element.tag == "path":
        return path(element.get("d", ""), tally)
    if element.tag in ("polyline", "polygon"):
        points = element.get("points", "").strip()
        return path(f"M{points}{'Z' if element.tag == 'polygon' else ''}", tally) if points else Outline()
    if element.tag == "line":
        return Outline("ML", point("x1", "y1") + point("x2", "y2"))
    wide, high = style.across(element.get("rx"), -1), style.down(element.get("ry"), -1)
    wide, high = wide if wide >= 0 else high, high if high >= 0 else wide
    if element.tag == "rect":
        return _rectangle(Box(*point("x", "y"), *point("width", "height")), wide, high)
    if element.tag == "circle":
        wide = high = style.length(element.get("r"))
    if min(wide, high) <= 0:
        return Outline()
    (x, y), pen = point("cx", "cy"), Pen()
    pen.move((x + wide, y))
    pen.quarter((x + wide, y + high), (x, y + high))
    pen.quarter((x - wide, y + high), (x - wide, y))
    pen.quarter((x - wide, y - high), (x, y - high))
    pen.quarter((x + wide, y - high), pen.start)
    pen.close()
    return pen.outline()


def _rectangle(box: Box, wide: float, high: float) -> Outline:
    if not box.has_area:
        return Outline()
    if min(wide, high) <= 0:
        return box.outline
    wide, high = min(wide, box.width / 2), min(high, box.height / 2)
    (left, top), _, (right, bottom), _ = box.corners
    pen = Pen()
    pen.move((left + wide, top))
    for side, corner, to in (
        ((right - wide, top), (right, top), (right, top + high)),
        ((right, bottom - high), (right, bottom), (right - wide, bottom)),
        ((left + wide, bottom), (left, bottom), (left, bottom - high)),
        ((left, top + high), (left, top), pen.start),
    ):
        pen.line(side)
        pen.quarter(corner, to)
    pen.close()
    return pen.outline()
