"""Turns a frame's rules, boxes and ornaments into PDF drawing operators."""

from collections.abc import Iterable

from publisher.export.pdf.colours import fill_code, stroke_code
from publisher.export.pdf.objects import number
from publisher.layout.frame import Contour, Point, Rectangle, Shape


class _NumberCache(dict[float, str]):
    """This cache of formatted numbers saves time, since ornaments use the same few again and again."""

    def __missing__(self, value: float) -> str:
        text = self[value] = number(value)
        return text


class ShapeWriter:
    """The shape writer flips the y axis, which runs down in a frame and up in a PDF."""

    def __init__(self) -> None:
        self.numbers = _NumberCache()

    def code(self, shape: Shape) -> str:
        settings = f"{fill_code(shape.fill)} " if shape.fill else ""
        if shape.stroke:
            settings += f"{shape.stroke:.3g} w {stroke_code(shape.colour)} 1 j "
        if shape.dash:
            settings += f"[{' '.join(map(number, shape.dash))}] 0 d "
        operator = "B" if shape.stroke and shape.fill else "f" if shape.fill else "S"
        return f"q {settings}{' '.join(map(self._outline, shape.outlines))} {operator} Q "

    def _outline(self, outline: Contour | Rectangle) -> str:
        if isinstance(outline, Rectangle):
            return f"{self._points([(outline.x, outline.y), (outline.width, outline.height)])} re"
        moves = [f"{self._points(move)} {'c' if len(move) == 3 else 'l'}" for move in outline.moves]
        return " ".join([f"{self._points([outline.start])} m", *moves, *(["h"] if outline.is_closed else [])])

    def _points(self, points: Iterable[Point]) -> str:
        numbers = self.numbers
        return " ".join([f"{numbers[x]} {numbers[-y]}" for x, y in points])
