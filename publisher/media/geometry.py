"""Defines the geometry of vector pictures: affine transforms, outlines made of lines and curves, and rectangles."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from msgspec import Struct

Point = tuple[float, float]


class Matrix(NamedTuple):
    """A matrix is an affine transform, with its six numbers in the order that SVG and PDF share."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    x: float = 0
    y: float = 0

    @classmethod
    def rotation(cls, radians: float) -> "Matrix":
        return cls(math.cos(radians), math.sin(radians), -math.sin(radians), math.cos(radians))

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    def apply(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.x, self.b * x + self.d * y + self.y

    def then(self, outer: "Matrix") -> "Matrix":
        """Returns the transform that applies this one first, and then `outer`."""
        a, b, c, d, _, _ = outer
        first = a * self.a + c * self.b, b * self.a + d * self.b
        second = a * self.c + c * self.d, b * self.c + d * self.d
        return Matrix(*first, *second, *outer.apply((self.x, self.y)))

    def inverse(self) -> "Matrix":
        scale = 1 / self.determinant
        linear = Matrix(self.d * scale, -self.b * scale, -self.c * scale, self.a * scale)
        return Matrix(x=-self.x, y=-self.y).then(linear)


IDENTITY = Matrix()


class Segment(Struct, frozen=True, gc=False):
    """A segment is a move, a line, a cubic curve, or the line that closes a contour. It ends at its last point."""

    kind: str  # M, L, C or Z
    points: tuple[Point, ...]


class Outline(Struct, frozen=True):
    """An outline has a letter for the kind of each segment, and the x and y of their points in turn. `Z` has none.

    It is flat so that a long one can be read and written without a step of Python for each segment.
    """

    kinds: str = ""
    numbers: tuple[float, ...] = ()

    @classmethod
    def concatenate(cls, outlines: Sequence["Outline"]) -> "Outline":
        return cls(
            "".join([outline.kinds for outline in outlines]),
            tuple([number for outline in outlines for number in outline.numbers]),
        )

    def __len__(self) -> int:
        return len(self.kinds)

    def points(self) -> Iterator[Point]:
        return zip(self.numbers[::2], self.numbers[1::2], strict=True)

    def segments(self) -> Iterator[Segment]:
        points = self.points()
        start: tuple[Point, ...] = ()
        for kind in self.kinds:
            segment_points = start if kind == "Z" else tuple(islice(points, 3 if kind == "C" else 1))
            if kind == "M":
                start = segment_points
            yield Segment(kind, segment_points)

    def transformed(self, matrix: Matrix) -> "Outline":
        if matrix == IDENTITY:
            return self
        return Outline(self.kinds, tuple(chain.from_iterable(map(matrix.apply, self.points()))))


def point_on_curve(start: Point, points: Sequence[Point], fraction: float) -> Point:
    """Returns the point at a fraction of the way along a cubic curve."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = start, *points
    rest = 1 - fraction
    w0, w1, w2, w3 = rest**3, 3 * rest * rest * fraction, 3 * rest * fraction * fraction, fraction**3
    return w0 * x0 + w1 * x1 + w2 * x2 + w3 * x3, w0 * y0 + w1 * y1 + w2 * y2 + w3 * y3


def _curve_extremes(start: Point, points: Sequence[Point]) -> Iterator[Point]:
    """Yields the points at which a cubic curve turns back, across or down."""
    for p0, p1, p2, p3 in zip(start, *points, strict=True):
        if min(p0, p3) <= min(p1, p2) and max(p1, p2) <= max(p0, p3):
            continue
        a, b, c = p3 - 3 * p2 + 3 * p1 - p0, 2 * (p2 - 2 * p1 + p0), p1 - p0
        if abs(a) < 1e-12:
            roots = [-c / b] if b else []
        else:
            root = math.sqrt(max(b * b - 4 * a * c, 0))
            roots = [(root - b) / (2 * a), (-root - b) / (2 * a)]
        yield from (point_on_curve(start, points, fraction) for fraction in roots if 0 < fraction < 1)


class Rect(NamedTuple):
    """A rect is an upright rectangle."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Sequence[Point]) -> "Rect | None":
        """Returns the smallest rectangle that holds the points, or None if there are none."""
        if not points:
            return None
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @classmethod
    def of_outline(cls, outline: Outline) -> "Rect | None":
        """Returns an outline's exact bounding box, or None if it is empty."""
        points: list[Point] = []
        for segment in outline.segments():
            if segment.kind == "C":
                points += _curve_extremes(points[-1], segment.points)
            points.append(segment.points[-1])
        return cls.around(points)

    @property
    def corners(self) -> tuple[Point, ...]:
        right, bottom = self.x + self.width, self.y + self.height
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)

    @property
    def has_area(self) -> bool:
        return self.width > 0 and self.height > 0

    @property
    def outline(self) -> Outline:
        return Outline("MLLLZ", tuple(chain.from_iterable(self.corners)))

    @property
    def from_unit_square(self) -> Matrix:
        """Returns the transform that stretches the unit square over this rectangle."""
        return Matrix(self.width, 0, 0, self.height, self.x, self.y)

    def grown(self, margin: float) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def transformed(self, matrix: Matrix) -> "Rect":
        """Returns the upright rectangle around this one's transformed corners."""
        return Rect.around([matrix.apply(corner) for corner in self.corners]) or self
