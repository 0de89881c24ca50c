"""Parses SVG's numbers, lengths, colours and transforms. A value that cannot be read takes its default."""

import math
import re
from contextlib import suppress

from publisher import limits
from publisher.errors import quote
from publisher.media.drawing import Colour
from publisher.media.geometry import IDENTITY, Matrix, Rect
from publisher.media.svg.budget import SvgBudget

NUMBER = r"[+-]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?+[0-9]++)?+"
_LENGTH = rf"\s*+({NUMBER})([a-zA-Z%]*+)\s*+"
_PIXELS_PER_UNIT = {
    "": 1,
    "px": 1,
    "pt": 96 / 72,
    "pc": 16,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
    "q": 96 / 101.6,
    "rem": 16,
}
_DEGREES_PER_UNIT = {"rad": 180 / math.pi, "grad": 0.9, "turn": 360}
_ALIGNMENTS = {"Min": 0, "Mid": 0.5, "Max": 1}


def number(text: str | float) -> float:
    """Returns a number, or raises `OverflowError` if it is too large to draw."""
    value = float(text)
    if not abs(value) <= limits.NUMBER:
        raise OverflowError(text)
    return value if abs(value) > 1e-30 else 0.0


def numbers(text: str) -> list[float]:
    """Returns all of the numbers in a text."""
    # Most numbers are parted by spaces, commas or their signs, and splitting is far quicker than searching.
    if not text.strip("+-.,0123456789 \t\r\n"):
        with suppress(ValueError):  # as for `.5.5`
            return list(map(float, text.replace(",", " ").replace("-", " -").split()))
    return list(map(float, re.findall(NUMBER, text)))


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def length(text: str | None, percent_of: float = 1, em: float = 16, default: float = 0) -> float:
    """Returns a length in pixels. `percent_of` is what 100% means."""
    if not text:
        return default
    if text.replace(".", "", 1).isdecimal():
        return number(text)
    if not (match := re.fullmatch(_LENGTH, text)):
        return default
    unit = match[2].lower()
    scale = _PIXELS_PER_UNIT.get(unit) or {"%": percent_of / 100, "em": em, "ex": em / 2}.get(unit)
    return default if scale is None else number(match[1]) * scale


def fraction(text: str | None, default: float = 1) -> float:
    """Returns a number or a percentage, held between 0 and 1."""
    return min(max(length(text, default=default), 0), 1) if text else default


def angle(text: str) -> float:
    """Returns an angle in radians."""
    match = re.fullmatch(_LENGTH, text)
    return math.radians(number(match[1]) * _DEGREES_PER_UNIT.get(match[2], 1)) if match else 0


def colour(text: str) -> Colour | None:
    """Returns a CSS colour, or None if it cannot be read or is outside sRGB."""
    # The commonest spellings are read here, which saves importing a parser of CSS.
    digits = text[1:] if text.startswith("#") else {"black": "000", "white": "fff"}.get(text, "")
    if len(digits) in (3, 6) and not digits.strip("0123456789abcdefABCDEF"):
        red, green, blue = bytes.fromhex(digits if len(digits) == 6 else "".join([digit * 2 for digit in digits]))
        return Colour(red / 255, green / 255, blue / 255)
    return _css_colour(text)


def _css_colour(text: str) -> Colour | None:
    from tinycss2.color4 import parse_color

    parsed = parse_color(text.partition("icc-color")[0])
    if parsed is None or isinstance(parsed, str) or parsed.space not in ("srgb", "hsl", "hwb"):
        return None
    if parsed.space != "srgb" and not all(0 <= (part or 0) <= 100 for part in parsed.coordinates[1:]):
        return None
    red, green, blue = [min(max(part or 0, 0), 1) for part in parsed.to("srgb").coordinates]
    return Colour(red, green, blue, parsed.alpha)


def transform(text: str, budget: SvgBudget) -> Matrix:
    """Returns the matrix for a list of transform functions. One that is not known is left out, with a warning."""
    matrix = IDENTITY
    for name, argument_text in re.findall(r"\b([a-zA-Z]++)\s*+\(([^()]*+)\)", text):
        arguments = ["".join(parts) for parts in re.findall(rf"({NUMBER})([a-z%]*+)", argument_text)]
        if step := _transform_function(name.lower(), arguments):
            matrix = step.then(matrix)
        else:
            budget.warn(f"has the transform {quote(f'{name}({argument_text})')}, which is left out")
    if not all(abs(part) <= limits.NUMBER for part in matrix):
        raise OverflowError(text)
    return matrix


def _transform_function(name: str, arguments: list[str]) -> Matrix | None:
    if any(argument.endswith("%") for argument in arguments):
        return None
    match name, [length(argument) for argument in arguments]:
        case "matrix", [a, b, c, d, x, y]:
            return Matrix(a, b, c, d, x, y)
        case "translate" | "translatex", [x]:
            return Matrix(x=x)
        case "translatey", [y]:
            return Matrix(y=y)
        case "translate", [x, y]:
            return Matrix(x=x, y=y)
        case "scale", [both]:
            return Matrix(a=both, d=both)
        case "scale", [scale_x, scale_y]:
            return Matrix(a=scale_x, d=scale_y)
        case "scalex", [scale_x]:
            return Matrix(a=scale_x)
        case "scaley", [scale_y]:
            return Matrix(d=scale_y)
        case "rotate", [_]:
            return Matrix.rotation(angle(arguments[0]))
        case "rotate", [_, x, y]:
            return Matrix(x=-x, y=-y).then(Matrix.rotation(angle(arguments[0]))).then(Matrix(x=x, y=y))
        case "skewx" | "skew", [_]:
            return Matrix(c=math.tan(angle(arguments[0])))
        case "skewy", [_]:
            return Matrix(b=math.tan(angle(arguments[0])))
    return None


def view_box(text: str | None) -> Rect | None:
    sides = list(map(number, numbers(text or "")))
    return Rect(*sides) if len(sides) == 4 and min(sides[2:]) > 0 else None


def view_transform(view: Rect | None, viewport: Rect, aspect: str | None) -> Matrix:
    """Returns the transform that fits a `viewBox` into a viewport, as `preserveAspectRatio` asks."""
    if view is None:
        return Matrix(x=viewport.x, y=viewport.y)
    aspect = aspect or ""
    scale_x, scale_y = viewport.width / view.width, viewport.height / view.height
    if "none" not in aspect:
        scale_x = scale_y = max(scale_x, scale_y) if "slice" in aspect else min(scale_x, scale_y)
    alignment = aspect and re.search("x(Min|Mid|Max)Y(Min|Mid|Max)", aspect)
    left, top = [_ALIGNMENTS[name] for name in alignment.groups()] if alignment else (0.5, 0.5)
    x = viewport.x + (viewport.width - view.width * scale_x) * left - view.x * scale_x
    y = viewport.y + (viewport.height - view.height * scale_y) * top - view.y * scale_y
    return Matrix(scale_x, 0, 0, scale_y, x, y)
