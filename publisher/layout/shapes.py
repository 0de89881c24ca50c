"""Vector ornament, in a frame's own coordinates."""

from collections.abc import Sequence
from math import cos, pi, sin

from publisher.game.model import Role
from publisher.layout.frame import BLACK, Colour, Contour, Frame, Point, Rectangle, Shape
from publisher.layout.styles import HAIR, WHITE, Styles

STANDARD_DICE = ("d4", "d6", "d8", "d10", "d12", "d20")
ARC = 0.5523  # of its radius: how far out the control points of a quarter circle lie


def polygon(points: Sequence[Point], is_closed: bool = True) -> Contour:
    return Contour(points[0], tuple([[point] for point in points[1:]]), is_closed)


def rounded(x: float, y: float, width: float, height: float, radius: float) -> Contour:
    right, low, r, k = x + width, y + height, radius, radius * (1 - ARC)
    moves = (
        [(right - r, y)],
        [(right - k, y), (right, y + k), (right, y + r)],
        [(right, low - r)],
        [(right, low - k), (right - k, low), (right - r, low)],
        [(x + r, low)],
        [(x + k, low), (x, low - k), (x, low - r)],
        [(x, y + r)],
        [(x, y + k), (x + k, y), (x + r, y)],
    )
    return Contour((x + r, y), moves)


def rule(
    x: float, y: float, width: float, weight: float = 0.4, colour: Colour = HAIR, dash: tuple[float, ...] = ()
) -> Shape:
    return Shape([Contour((x, y), ([(x + width, y)],), False)], weight, colour, None, dash)


def upright(x: float, top: float, bottom: float, weight: float, colour: Colour, dash: tuple[float, ...] = ()) -> Shape:
    return Shape([polygon([(x, top), (x, bottom)], is_closed=False)], weight, colour, dash=dash)


def filled(fill: Colour | None, *outlines: Contour | Rectangle) -> list[Shape]:
    return [Shape(outlines, fill=fill)] if fill else []


def diamond(x: float, y: float, radius: float, colour: Colour) -> Shape:
    return Shape([polygon([(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)])], fill=colour)


def border(corners: str, width: float, height: float, inset: float = 0) -> Contour | Rectangle:
    x, y, w, h, cut = inset, inset, width - 2 * inset, height - 2 * inset, 6 - inset * 0.6
    if corners == "square":
        return Rectangle(x, y, w, h)
    if corners == "round":
        return rounded(x, y, w, h, max(5.5 - inset, 1))
    right, low = x + w, y + h
    top = [(x, y + cut), (x + cut, y), (right - cut, y), (right, y + cut)]
    return polygon([*top, (right, low - cut), (right - cut, low), (x + cut, low), (x, low - cut)])


def framing(styles: Styles, role: Role, width: float, height: float) -> list[Shape]:
    """The fill and the frame of a role, round something whole."""
    own, ink, corners = styles[role], styles.ink(role), styles.theme.corners
    weight = own.rule_weight
    if own.frame not in ("box", "double"):
        bars = {
            "rules": [Rectangle(0, y, width, weight) for y in (0, height - weight)],
            "bar": [Rectangle(0, 0, weight, height)],
        }
        drawn = filled(styles.fill(role), Rectangle(0, 0, width, height))
        return drawn + (filled(ink, *bars[own.frame]) if own.frame in bars and weight else [])
    drawn = []
    if weight or own.fill != "none":
        drawn.append(Shape([border(corners, width, height, weight / 2)], weight, ink, styles.fill(role)))
    if own.frame == "double":
        drawn.append(Shape([border(corners, width, height, weight * 1.5 + 1.2)], 0.4, ink))
    return drawn


def badge(shape: str, width: float, height: float) -> Contour | None:
    """An outline for a number to stand in."""
    if shape == "diamonds":
        return polygon([(width / 2, -1), (width + 1, height / 2), (width / 2, height + 1), (-1, height / 2)])
    if shape in ("hexagon", "dice"):
        return polygon([(0.5 * width + (u - 0.5) * width * 1.08, v * height) for u, v in _ring(6, 0.54)])
    return None if shape == "none" else rounded(0, 0, width, height, height / 2 if shape == "circle" else 0.5)


def emblem(shape: str, width: float, height: float, inset: float = 0) -> Contour:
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
    return Contour(scaled(start)[0], tuple(scaled(*move) for move in [*half, *reversed(back)]))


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


def faceted_die(die: str, size: float, colour: Colour = BLACK, fill: Colour | None = WHITE) -> Frame:
    outer, edges = _die_geometry(die)
    outline = polygon([(u * size, v * size) for u, v in outer])
    inner = [polygon([(u * size, v * size) for u, v in edge], is_closed=False) for edge in edges]
    weight = 0.45 + size / 45
    return Frame(size, size, shapes=[Shape([outline], weight, colour, fill), Shape(inner, weight / 2, colour)])


def die_outline(die: str, size: float) -> Contour | None:
    """A silhouette with room for the die's name inside. None for a d6, or for a roll such as 2d6."""
    if die not in STANDARD_DICE or die == "d6":
        return None
    roomier = {"d8": [(0.5, -0.03), (1.03, 0.5), (0.5, 1.03), (-0.03, 0.5)], "d12": _ring(5, 0.56)}
    roomier["d10"] = [(0.5, -0.03), (1.04, 0.34), (1.04, 0.68), (0.5, 1.03), (-0.04, 0.68), (-0.04, 0.34)]
    return polygon([(u * size, v * size) for u, v in roomier.get(die) or _die_geometry(die)[0]])


def standard_name(die: str) -> str:
    """The same die under any language's letter."""
    return f"d{die[1:]}" if die[:1].isalpha() else die
