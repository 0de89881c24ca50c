"""Writes a theme's ornaments as HTML, and draws dice as small SVGs in the colour of the text."""

from markupsafe import Markup

from publisher.export.html.markup import element, join_markup
from publisher.layout import shapes
from publisher.layout.frame import Contour

_SIZE = 24


def die_drawing(die: str) -> Markup:
    """Returns a drawing of a die. Any other roll is shown by the standard die that it has most in common with."""
    sides = next(
        (candidate for candidate in shapes.STANDARD_DICE[::-1] if candidate[1:] in die.lstrip("0123456789")), "d6"
    )
    paths = [
        element(
            "path",
            d="".join(_path(outline) for outline in shape.outlines if isinstance(outline, Contour)),
            stroke_width=weight,
        )
        for shape, weight in zip(shapes.faceted_die(sides, _SIZE).shapes, (1.3, 0.7), strict=True)
    ]
    return element(
        "svg",
        "die-drawing",
        *paths,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"-2 -2 {_SIZE + 4} {_SIZE + 4}",
        aria_hidden="true",
    )


def ornament(name: str) -> Markup:
    """Returns an ornament's markup. The style sheet draws all but the dice."""
    if name == "none":
        return Markup()
    parts = map(die_drawing, shapes.STANDARD_DICE) if name == "dice" else [element("span")] * 3
    return element("div", f"ornament of-{name}", join_markup(parts))


def _path(contour: Contour) -> str:
    points = [contour.start, *(move[-1] for move in contour.moves)]
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points) + ("z" if contour.is_closed else "")
