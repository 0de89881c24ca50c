"""Vector ornament, as path operators in a box's own coordinates."""

from collections.abc import Iterable, Sequence
from math import cos, pi, sin

from publisher.pdf.box import Box, Field, Mark
from publisher.pdf.text import BLACK, SMALLEST, Setter, Style

Point = tuple[float, float]
WHITE, TINT, HAIR = "1 1 1", ".93 .93 .93", ".6 .6 .6"
STANDARD_DICE = ("d4", "d6", "d8", "d10", "d12", "d20")
_ARC = 0.5523


def _at(points: Iterable[Point]) -> str:
    return " ".join(f"{round(x, 2):g} {round(-y, 2):g}" for x, y in points)


def path(start: Point, *moves: Sequence[Point], closed: bool = True) -> str:
    """A move of one point is a line, and one of three a curve."""
    return (
        " ".join([f"{_at([start])} m", *(f"{_at(move)} {'c' if len(move) == 3 else 'l'}" for move in moves)])
        + " h" * closed
    )


def polygon(points: Sequence[Point], closed: bool = True) -> str:
    return path(points[0], *([point] for point in points[1:]), closed=closed)


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return f"{_at([(x, y), (width, height)])} re"


def rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    right, low, r, k = x + width, y + height, radius, radius * (1 - _ARC)
    return path(
        (x + r, y),
        [(right - r, y)],
        [(right - k, y), (right, y + k), (right, y + r)],
        [(right, low - r)],
        [(right, low - k), (right - k, low), (right - r, low)],
        [(x + r, low)],
        [(x + k, low), (x, low - k), (x, low - r)],
        [(x, y + r)],
        [(x, y + k), (x + k, y), (x + r, y)],
    )


def paint(outline: str, line: float = 0, fill: str = "", colour: str = BLACK, dash: str = "") -> str:
    settings = (f"{fill} rg " if fill else "") + (f"{line:g} w {colour} RG 1 j " if line else "")
    return (
        f"q {settings}{f'[{dash}] 0 d ' if dash else ''}{outline} {'B' if line and fill else 'f' if fill else 'S'} Q "
    )


def rule(x: float, y: float, width: float, line: float = 0.4, colour: str = HAIR, dash: str = "") -> str:
    return paint(polygon([(x, y), (x + width, y)], closed=False), line, colour=colour, dash=dash)


def frame(corners: str, width: float, height: float, inset: float = 0) -> str:
    x, y, w, h, c = inset, inset, width - 2 * inset, height - 2 * inset, 6 - inset * 0.6
    if corners == "square":
        return rectangle(x, y, w, h)
    if corners == "round":
        return rounded(x, y, w, h, max(5.5 - inset, 1))
    right, low = x + w, y + h
    top = [(x, y + c), (x + c, y), (right - c, y), (right, y + c)]
    return polygon([*top, (right, low - c), (right - c, low), (x + c, low), (x, low - c)])


def emblem(shape: str, width: float, height: float, inset: float = 0) -> str:
    """A shield, hexagon, heart or circle that fills the given size."""

    def scaled(*points: Point) -> list[Point]:
        return [(inset + u * (width - 2 * inset), inset * 1.1 + v * (height - 2.3 * inset)) for u, v in points]

    half: list[list[Point]]
    if shape == "hexagon":
        return polygon(scaled((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)))
    if shape == "shield":
        half = [[(0.65, 0.08), (0.82, 0.11), (1, 0.1)], [(1, 0.5)], [(1, 0.76), (0.76, 0.9), (0.5, 1)]]
        start = (0.5, 0.0)
    elif shape == "heart":
        half = [[(0.62, -0.07), (1, -0.05), (1, 0.34)], [(1, 0.66), (0.72, 0.84), (0.5, 1)]]
        start = (0.5, 0.12)
    else:
        return rounded(inset, inset, width - 2 * inset, height - 2 * inset, min(width, height) / 2 - inset)
    starts = [start, *(move[-1] for move in half[:-1])]
    back = [[(1 - u, v) for u, v in [*reversed(move[:-1]), begin]] for move, begin in zip(half, starts, strict=True)]
    return path(scaled(start)[0], *(scaled(*move) for move in [*half, *reversed(back)]))


def _ring(corners: int, radius: float, turn: float = 0) -> list[Point]:
    angles = [2 * pi * (corner + turn) / corners for corner in range(corners)]
    return [(0.5 + radius * sin(angle), 0.5 - radius * cos(angle)) for angle in angles]


def _die_geometry(die: str) -> tuple[list[Point], list[list[Point]]]:
    """A die seen face on, in a unit square: its silhouette and the edges within."""
    hexagon = _ring(6, 0.52)
    if die == "d4":
        outer = [(0.5, 0.0), (1.04, 0.93), (-0.04, 0.93)]
        return outer, [[corner, (0.5, 0.62)] for corner in outer]
    if die == "d6":
        return hexagon, [[corner, (0.5, 0.5)] for corner in hexagon[1::2]]
    if die == "d8":
        return hexagon, [[*hexagon[::2], hexagon[0]]]
    if die == "d10":
        outer = [(0.5, 0.0), (1.0, 0.42), (1.0, 0.62), (0.5, 1.0), (0.0, 0.62), (0.0, 0.42)]
        kite = [outer[0], (0.77, 0.6), (0.5, 0.76), (0.23, 0.6), outer[0]]
        return outer, [kite, *([kite[corner], outer[corner + 1]] for corner in (1, 2, 3))]
    if die == "d12":
        outer, face = _ring(10, 0.51), _ring(5, 0.31)
        return outer, [[*face, face[0]], *([face[corner], outer[2 * corner]] for corner in range(5))]
    face = _ring(3, 0.31)
    spokes = [[face[corner], hexagon[(2 * corner + side) % 6]] for corner in range(3) for side in (-1, 0, 1)]
    return hexagon, [[*face, face[0]], *spokes]


def faceted_die(die: str, size: float, colour: str = BLACK) -> Box:
    outer, edges = _die_geometry(die)
    outline = polygon([(u * size, v * size) for u, v in outer])
    inner = " ".join(polygon([(u * size, v * size) for u, v in edge], closed=False) for edge in edges)
    weight = 0.45 + size / 45
    return Box(size, size, ink=paint(outline, weight, TINT, colour) + paint(inner, weight / 2, colour=colour))


def named_die(setter: Setter, die: str, size: float = 19) -> Box:
    """The die's outline with its name inside. Other rolls, such as 2d6, get a plain lozenge."""
    name = setter.line(die, Style("label", SMALLEST, SMALLEST))
    if die in STANDARD_DICE and die != "d6":
        points = [(0.5, -0.03), (1.03, 0.5), (0.5, 1.03), (-0.03, 0.5)] if die == "d8" else _die_geometry(die)[0]
        points = _ring(5, 0.54) if die == "d12" else points
        width, outline = size, polygon([(u * size, v * size) for u, v in points])
    else:
        width = max(size, name.width + 8)
        outline = rounded(1.5, 1.5, width - 3, size - 3, 2.5)
    down = (size - name.height) / 2 + (size * 0.17 if die == "d4" else 0)
    return Box(width, size, [((width - name.width) / 2, down, name)], paint(outline, 0.8, WHITE, setter.accent))


def diamond(x: float, y: float, radius: float, colour: str) -> str:
    return paint(polygon([(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)]), fill=colour)


def tick_boxes(count: int, side: float, width: float, label: str | None) -> Box:
    """In fives, wrapped to the width. With a label each is a form field."""
    step, gap = side + 1.8, 3.2
    per_row = max(int((width + gap + 1.8) // (5 * step + gap)) * 5, min(5, max(1, int((width + 1.8) // step))))
    if count * step + (count - 1) // 5 * gap - 1.8 <= width:
        per_row = count
    spots = [
        ((index % per_row) * step + (index % per_row // 5) * gap, index // per_row * step) for index in range(count)
    ]
    outline = " ".join(rectangle(x, y, side, side) for x, y in spots)
    marks: list[Mark] = []
    if label is not None:
        strokes = [polygon([(1.5, y), (side - 1.5, side - y)], closed=False) for y in (1.5, side - 1.5)]
        field = Field(label, Box(side, side, ink=paint(" ".join(strokes), 1.1)), False)
        marks = [(x, y, field) for x, y in spots]
    return Box(max(x for x, _ in spots) + side, spots[-1][1] + side, ink=paint(outline, 0.6, WHITE), marks=marks)


def pips(filled: int, total: int, side: float, label: str | None) -> Box:
    spots = [index * (side + 1.6) for index in range(total)]
    ink = paint(" ".join(rounded(x, 0, side, side, side / 2) for x in spots), 0.6)
    if label is not None:
        dot = Box(side, side, ink=paint(rounded(0, 0, side, side, side / 2), fill=BLACK))
        marks: list[Mark] = [(x, 0, Field(label, dot, index < filled)) for index, x in enumerate(spots)]
        return Box(spots[-1] + side, side, ink=ink, marks=marks)
    if filled > 0:
        ink += paint(" ".join(rounded(x, 0, side, side, side / 2) for x in spots[:filled]), fill=BLACK)
    return Box(spots[-1] + side, side, ink=ink)
