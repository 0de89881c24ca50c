"""Builds an outline from lines, curves and arcs, turning them all into the lines and cubic curves that PDF has."""

import math
from collections.abc import Sequence

from publisher.media.geometry import Matrix, Outline, Point

_QUARTER = 4 / 3 * math.tan(math.pi / 8)  # how far a quarter circle's handles reach towards its corner


class OutlineBuilder:
    """A builder adds segments one after another, each from where the last one ended."""

    def __init__(self) -> None:
        self._kinds: list[str] = []
        self.numbers: list[float] = []
        self.start: Point = (0, 0)  # of the current contour
        self.position: Point = (0, 0)
        self.control: Point = (0, 0)  # the last handle, which a smooth curve mirrors

    def outline(self) -> Outline:
        return Outline("".join(self._kinds), tuple(self.numbers))

    def move(self, to: Point) -> None:
        self._kinds.append("M")
        self.numbers += to
        self.start = self.position = to

    def draw(self, kinds: str, numbers: Sequence[float]) -> None:
        """Adds segments that are given as an `Outline` holds them."""
        if self._kinds[-1] == "Z":
            self.move(self.start)
        self._kinds.append(kinds)
        self.numbers += numbers
        self.position = numbers[-2], numbers[-1]

    def close(self) -> None:
        self._kinds.append("Z")
        self.position = self.start

    def line(self, to: Point) -> None:
        self.draw("L", to)

    def curve(self, first: Point, second: Point, to: Point) -> None:
        self.draw("C", first + second + to)
        self.control = second

    def quadratic(self, control: Point, to: Point) -> None:
        self._curve_towards(control, to, 2 / 3)
        self.control = control

    def quarter_ellipse(self, corner: Point, to: Point) -> None:
        """Adds a quarter of an ellipse, which rounds off `corner`."""
        self._curve_towards(corner, to, _QUARTER)

    def _curve_towards(self, corner: Point, to: Point, reach: float) -> None:
        x, y, rest = corner[0] * reach, corner[1] * reach, 1 - reach
        self.draw(
            "C", (x + self.position[0] * rest, y + self.position[1] * rest, x + to[0] * rest, y + to[1] * rest, *to)
        )

    def arc(self, radii: Point, to: Point, degrees: float, is_large: bool, is_clockwise: bool) -> None:
        """Adds an elliptical arc, given as SVG gives it."""
        if min(radii) < 1e-12 or to == self.position:
            self.line(to)
            return
        # The arc is worked out in the space where its ellipse is a circle, with points as complex numbers.
        ellipse = Matrix(a=radii[0], d=radii[1]).then(Matrix.rotation(math.radians(degrees)))
        to_circle = ellipse.inverse()
        start, end = complex(*to_circle.apply(self.position)), complex(*to_circle.apply(to))
        half_chord = (end - start) / 2
        if not half_chord:
            return
        radius = max(abs(half_chord), 1)  # radii that are too short are stretched
        side = 1j if is_large != is_clockwise else -1j
        centre = start + half_chord + side * half_chord / abs(half_chord) * math.sqrt(radius**2 - abs(half_chord) ** 2)
        sweep = 2 * math.asin(abs(half_chord) / radius)
        sweep = (math.tau - sweep if is_large else sweep) * (1 if is_clockwise else -1)
        count = max(math.ceil(abs(sweep) / (math.pi / 2) - 1e-6), 1)
        turn, handle = complex(math.cos(sweep / count), math.sin(sweep / count)), 4j / 3 * math.tan(sweep / count / 4)
        spoke = start - centre
        for remaining in reversed(range(count)):
            points = [centre + spoke * part for part in (1 + handle, turn * (1 - handle), turn)]
            first, second, last = [ellipse.apply((point.real, point.imag)) for point in points]
            self.curve(first, second, last if remaining else to)
            spoke *= turn
