"""Draws the ornaments of sheets and cards in the theme's style of corners: borders, banners and portrait frames."""

from publisher.layout import shapes
from publisher.layout.frame import WHITE, Colour, Contour, Point, Rectangle, Shape
from publisher.layout.styles import Styles


def _outline_from_corner(width: float, height: float, corner: list[list[Point]]) -> Contour:
    """Returns an outline with the same shape at all four corners. `corner` is the top left one, drawn clockwise."""
    moves: list[list[Point]] = []
    for turn in range(4):
        for move in corner:
            moves.append([((x, y), (width - y, x), (width - x, height - y), (y, height - x))[turn] for x, y in move])
    return Contour(moves[0][0], tuple(moves[1:]))


def _scooped_outline(width: float, height: float, inset: float, radius: float) -> Contour:
    far, bend = inset + radius, inset + radius * shapes.BEZIER_ARC
    return _outline_from_corner(width, height, [[(inset, far)], [(bend, far), (far, bend), (far, inset)]])


def page_border(corners: str, width: float, height: float, band: float, colour: Colour) -> list[Shape]:
    """Returns a border of a thick line and a thin, with ornate corners. It keeps within `band` of its edge."""
    unit = band / 12
    thick, thin = 1.1 * unit, 4.4 * unit  # how far in each line runs
    tips = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]

    def at_corners(inset: float) -> list[Point]:
        return [(abs(x - inset), abs(y - inset)) for x, y in tips]

    if corners == "square":
        side = 9 * unit
        blocks = [Rectangle(x - side / 2, y - side / 2, side, side) for x, y in at_corners(side / 2)]
        eyes = [Rectangle(x - side / 6, y - side / 6, side / 3, side / 3) for x, y in at_corners(side / 2)]
        return [
            Shape([shapes.border(corners, width, height, 2.6 * unit)], 2.6 * unit, colour),
            Shape([shapes.border(corners, width, height, 6.2 * unit)], 0.45, colour),
            Shape(blocks, fill=colour),
            Shape(eyes, fill=WHITE),
        ]
    if corners == "round":
        radius = 2.2 * unit
        studs = [
            shapes.rounded_rectangle(x - radius, y - radius, 2 * radius, 2 * radius, radius)
            for x, y in at_corners(3 * unit)
        ]
        return [
            Shape([_scooped_outline(width, height, thick, 8 * unit)], 1.7 * unit, colour),
            Shape([_scooped_outline(width, height, thin, 7.5 * unit)], 0.45, colour),
            Shape(studs, fill=colour),
        ]
    # The thin line loops out through each cut corner of the thick one, like a knot.
    cut, loop = 15 * unit, 8.6 * unit
    outer = _outline_from_corner(width, height, [[(thick, cut)], [(cut, thick)]])
    knot: list[list[Point]] = [[(thin, cut + 1.4 * unit)], [(cut + 1.4 * unit, thin)]]
    drawn = [Shape([outer], 1.8 * unit, colour), Shape([_outline_from_corner(width, height, knot)], 0.45, colour)]
    drawn += [shapes.diamond(x, y, 3.3 * unit, colour) for x, y in at_corners(3.6 * unit)]
    for x, y in ((width / 2, thin), (thin, height / 2), (width - thin, height / 2), (width / 2, height - thin)):
        drawn += [shapes.diamond(x, y, loop / 2, colour), shapes.diamond(x, y, loop / 4.5, WHITE)]
    return drawn


def banner(corners: str, width: float, height: float, styles: Styles) -> list[Shape]:
    """Returns the shape behind a panel's title: a swallow-tailed flag, a rounded tab or a slanted one."""
    reach, bottom = min(height * 0.55, 9), height + 0.3
    if corners == "cut":
        outline = shapes.polygon([(0.3, 0), (width, 0), (width - reach, bottom / 2), (width, bottom), (0.3, bottom)])
    elif corners == "square":
        outline = shapes.polygon([(0.3, 0), (width - reach * 1.2, 0), (width, bottom), (0.3, bottom)])
    else:
        turn = width - reach * 1.6
        sweep = [(width - reach * 0.6, 0.0), (width - reach, bottom), (width, bottom)]
        outline = Contour((0.3, bottom), ([(0.3, 4)], [(0.3, 1.5), (1.8, 0), (4.3, 0)], [(turn, 0)], sweep))
    return [Shape([outline], 0.6, styles.accent, styles.colour("tint"))]


def _arch(width: float, height: float, inset: float, is_pointed: bool) -> Contour:
    left, right, middle, spring = inset, width - inset, width / 2, width * 0.46
    top, rise = inset * (1.25 if is_pointed else 1), (spring - inset) * shapes.BEZIER_ARC
    shoulder = (width * 0.2, top + width * 0.075) if is_pointed else ((middle - inset) * shapes.BEZIER_ARC, top)
    moves = (
        [(left, spring)],
        [(left, spring - rise), (middle - shoulder[0], shoulder[1]), (middle, top)],
        [(middle + shoulder[0], shoulder[1]), (right, spring - rise), (right, spring)],
        [(right, height - inset)],
    )
    return Contour((left, height - inset), moves)


def portrait_frame(corners: str, width: float, height: float, colour: Colour) -> list[Shape]:
    """Returns an arch to draw a portrait in, or with square corners the mounts of a photograph."""
    if corners == "square":
        mounts = [
            shapes.polygon([(x, y), (abs(x - 13), y), (x, abs(y - 13))]) for x in (0.0, width) for y in (0.0, height)
        ]
        return [Shape([shapes.border(corners, width, height, 2)], 0.8, colour), Shape(mounts, fill=colour)]
    return [
        Shape([_arch(width, height, inset, corners == "cut")], weight, colour) for inset, weight in shapes.DOUBLE_LINE
    ]


def label_band(corners: str, width: float, height: float, inset: float) -> Contour | Rectangle:
    """Returns the top of `shapes.border` down to `height`, which is the ground for a box's label."""
    left, right = inset, width - inset
    if corners == "square":
        return Rectangle(left, inset, right - left, height - inset)
    reach = 6 - inset * 0.6 if corners == "cut" else 5.5 - inset
    start, end = (left + reach, inset), (right, inset + reach)
    if corners == "cut":
        return shapes.polygon(
            [(left, height), (left, inset + reach), start, (right - reach, inset), end, (right, height)]
        )
    bend = reach * (1 - shapes.BEZIER_ARC)
    moves = (
        [(left, inset + reach)],
        [(left, inset + bend), (left + bend, inset), start],
        [(right - reach, inset)],
        [(right - bend, inset), (right, inset + bend), end],
        [(right, height)],
    )
    return Contour((left, height), moves)


def small_border(corners: str, width: float, height: float) -> Contour | Rectangle:
    """Returns a border for a box that is too small for the cut corners of `shapes.border`."""
    if corners != "cut":
        return shapes.border(corners, width, height, 0.3)
    return _outline_from_corner(width, height, [[(0.3, 3.3)], [(3.3, 0.3)]])
