"""Makes the vector shapes that layout draws: rules, borders, badges, emblems and dice."""

from collections.abc import Sequence
from math import cos, pi, sin

from publisher.game.model import Role
from publisher.layout.frame import BLACK, WHITE, Colour, Contour, Frame, Point, Rectangle, Shape
from publisher.layout.styles import RULE_GREY, Styles

STANDARD_DICE = ("d4", "d6", "d8", "d10", "d12", "d20")
BEZIER_ARC = 0.5523  # of its radius: how far out the control points of a quarter circle lie
DOUBLE_LINE = ((0.8, 1.6), (3.4, 0.45))  # the inset and the weight of a thick outline, and of a thin one within it
_DOUBLE_RULE_GAP = 2.6


def polygon(points: Sequence[Point], is_closed: bool = True) -> Contour:
    return Contour(points[0], tuple([[point] for point in points[1:]]), is_closed)


def rounded_rectangle(x: float, y: float, width: float, height: float, radius: float) -> Contour:
    right, bottom, bend = x + width, y + height, radius * (1 - BEZIER_ARC)
    moves = (
        [(right - radius, y)],
        [(right - bend, y), (right, y + bend), (right, y + radius)],
        [(right, bottom - radius)],
        [(right, bottom - bend), (right - bend, bottom), (right - radius, bottom)],
        [(x + radius, bottom)],
        [(x + bend, bottom), (x, bottom - bend), (x, bottom - radius)],
        [(x, y + radius)],
        [(x, y + bend), (x + bend, y), (x + radius, y)],
    )
    return Contour((x + radius, y), moves)


def rule(
    x: float, y: float, width: float, weight: float = 0.4, colour: Colour = RULE_GREY, dash: tuple[float, ...] = ()
) -> Shape:
    """Returns a horizontal line."""
    return Shape([Contour((x, y), ([(x + width, y)],), False)], weight, colour, None, dash)


def vertical_rule(
    x: float, top: float, bottom: float, weight: float, colour: Colour, dash: tuple[float, ...] = ()
) -> Shape:
    return Shape([polygon([(x, top), (x, bottom)], is_closed=False)], weight, colour, dash=dash)


def filled(fill: Colour | None, *outlines: Contour | Rectangle) -> list[Shape]:
    """Returns the outlines as a solid shape, or no shape if there is no fill."""
    return [Shape(outlines, fill=fill)] if fill else []


def diamond(x: float, y: float, radius: float, colour: Colour) -> Shape:
    return Shape([polygon([(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)])], fill=colour)


def side_rules(styles: Styles, role: Role, y: float, before: float, after: float, width: float) -> list[Shape]:
    """Returns a role's rules on each side of the gap from `before` to `after`. With diamonds they are double."""
    weight, colour, drawn = styles[role].rule_weight, styles.rule_colour(role), []
    for start, end, inner_end in ((0, before, before), (after, width, after)):
        if end > start and styles[role].ornament == "diamonds":
            drawn.append(rule(start, y - _DOUBLE_RULE_GAP / 2, end - start, weight, colour))
            drawn.append(rule(start, y + _DOUBLE_RULE_GAP / 2, end - start, colour=colour))
            drawn.append(diamond(inner_end, y, 4, colour))
        elif end > start:
            drawn.append(rule(start, y, end - start, weight, colour))
    return drawn


def border(corners: str, width: float, height: float, inset: float = 0) -> Contour | Rectangle:
    """Returns the outline of a box, with `square`, `round` or `cut` corners."""
    x, y, cut = inset, inset, 6 - inset * 0.6
    inner_width, inner_height = width - 2 * inset, height - 2 * inset
    if corners == "square":
        return Rectangle(x, y, inner_width, inner_height)
    if corners == "round":
        return rounded_rectangle(x, y, inner_width, inner_height, max(5.5 - inset, 1))
    right, bottom = x + inner_width, y + inner_height
    top = [(x, y + cut), (x + cut, y), (right - cut, y), (right, y + cut)]
    return polygon([*top, (right, bottom - cut), (right - cut, bottom), (x + cut, bottom), (x, bottom - cut)])


def dashes(weight: float) -> tuple[float, float]:
    """Returns the lengths of a dash and of a gap, for a dashed frame of this weight."""
    return 2 * (weight + 1), weight + 1.5


def role_border(styles: Styles, role: Role, width: float, height: float) -> list[Shape]:
    """Returns the fill and the border that the theme gives a role, for a box of this size."""
    style, ink, corners = styles[role], styles.rule_colour(role), styles.theme.corners
    weight = style.rule_weight
    if style.frame not in ("box", "double", "dashed"):
        bars = {
            "top": [Rectangle(0, 0, width, weight)],
            "rules": [Rectangle(0, y, width, weight) for y in (0, height - weight)],
            "bar": [Rectangle(0, 0, weight, height)],
        }
        drawn = filled(styles.fill(role), Rectangle(0, 0, width, height))
        return drawn + (filled(ink, *bars[style.frame]) if style.frame in bars and weight else [])
    drawn = []
    if weight or style.fill != "none":
        dash = dashes(weight) if style.frame == "dashed" else ()
        drawn.append(Shape([border(corners, width, height, weight / 2)], weight, ink, styles.fill(role), dash))
    if style.frame == "double":
        drawn.append(Shape([border(corners, width, height, weight * 1.5 + 1.2)], 0.4, ink))
    return drawn


def badge(shape: str, width: float, height: float) -> Contour | None:
    """Returns an outline for a number to stand in."""
    if shape == "diamonds":
        return polygon([(width / 2, -1), (width + 1, height / 2), (width / 2, height + 1), (-1, height / 2)])
    if shape in ("hexagon", "dice"):
        return polygon([(0.5 * width + (u - 0.5) * width * 1.08, v * height) for u, v in _regular_polygon(6, 0.54)])
    return None if shape == "none" else rounded_rectangle(0, 0, width, height, height / 2 if shape == "circle" else 0.5)


def emblem(shape: str, width: float, height: float, inset: float = 0) -> Contour:
    """Returns a shield, hexagon, heart or circle that fills the given size."""

    def scaled(*points: Point) -> list[Point]:
        return [(inset + u * (width - 2 * inset), inset * 1.1 + v * (height - 2.3 * inset)) for u, v in points]

    half: list[list[Point]]  # the right side, from the top, in a unit square
    if shape == "hexagon":
        return polygon(scaled((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)))
    if shape == "shield":
        half = [[(0.65, 0.08), (0.82, 0.11), (1, 0.1)], [(1, 0.5)], [(1, 0.76), (0.76, 0.9), (0.5, 1)]]
        start = (0.5, 0.0)
    elif shape == "heart":
        half = [[(0.62, -0.07), (1, -0.05), (1, 0.34)], [(1, 0.66), (0.72, 0.84), (0.5, 1)]]
        start = (0.5, 0.12)
    else:
        return rounded_rectangle(inset, inset, width - 2 * inset, height - 2 * inset, min(width, height) / 2 - inset)
    starts = [start, *(move[-1] for move in half[:-1])]
    back = [[(1 - u, v) for u, v in [*reversed(move[:-1]), begin]] for move, begin in zip(half, starts, strict=True)]
    return Contour(scaled(start)[0], tuple(scaled(*move) for move in [*half, *reversed(back)]))


def _regular_polygon(corners: int, radius: float) -> list[Point]:
    """Returns the corners of a regular polygon in the middle of a unit square, clockwise from the top."""
    angles = [2 * pi * corner / corners for corner in range(corners)]
    return [(0.5 + radius * sin(angle), 0.5 - radius * cos(angle)) for angle in angles]


def _die_geometry(die: str) -> tuple[list[Point], list[list[Point]]]:
    """Returns the silhouette and the inner edges of a die that is seen face on, in a unit square."""
    hexagon = _regular_polygon(6, 0.52)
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
        outer, face = _regular_polygon(10, 0.51), _regular_polygon(5, 0.31)
        return outer, [[*face, face[0]], *([face[corner], outer[2 * corner]] for corner in range(5))]
    face = _regular_polygon(3, 0.31)
    spokes = [[face[corner], hexagon[(2 * corner + side) % 6]] for corner in range(3) for side in (-1, 0, 1)]
    return hexagon, [[*face, face[0]], *spokes]


def faceted_die(die: str, size: float, colour: Colour = BLACK, fill: Colour | None = WHITE) -> Frame:
    outer, edges = _die_geometry(die)
    outline = polygon([(u * size, v * size) for u, v in outer])
    inner = [polygon([(u * size, v * size) for u, v in edge], is_closed=False) for edge in edges]
    weight = 0.45 + size / 45
    return Frame(size, size, shapes=[Shape([outline], weight, colour, fill), Shape(inner, weight / 2, colour)])


def die_outline(die: str, size: float) -> Contour | None:
    """Returns a silhouette with room for the die's name inside, or None for a d6 or a roll such as 2d6."""
    if die not in STANDARD_DICE or die == "d6":
        return None
    roomier = {"d8": [(0.5, -0.03), (1.03, 0.5), (0.5, 1.03), (-0.03, 0.5)], "d12": _regular_polygon(5, 0.56)}
    roomier["d10"] = [(0.5, -0.03), (1.04, 0.34), (1.04, 0.68), (0.5, 1.03), (-0.04, 0.68), (-0.04, 0.34)]
    return polygon([(u * size, v * size) for u, v in roomier.get(die) or _die_geometry(die)[0]])


def standard_die_name(die: str) -> str:
    """Returns the English name of a die that is written with any language's letter: `W6` gives `d6`."""
    return f"d{die[1:]}" if die[:1].isalpha() else die
