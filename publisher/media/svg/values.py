"""Numbers, lengths, colours and transforms as SVG writes them. What cannot be read takes its default."""

import math
import re
from contextlib import suppress

from publisher import limits
from publisher.errors import quote
from publisher.media.drawing import Colour
from publisher.media.geometry import IDENTITY, Box, Matrix
from publisher.media.svg.budget import Tally

NUMBER = r"[+-]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?+[0-9]++)?+"
_LENGTH = rf"\s*+({NUMBER})([a-zA-Z%]*+)\s*+"
_PIXELS = {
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
_DEGREES = {"rad": 180 / math.pi, "grad": 0.9, "turn": 360}
_ALIGNMENTS = {"Min": 0, "Mid": 0.5, "Max": 1}


def number(text: str | float) -> float:
    value = float(text)
    if not abs(value) <= limits.NUMBER:
        raise OverflowError(text)
    return value if abs(value) > 1e-30 else 0.0


def numbers(text: str) -> list[float]:
    """Most are parted by spaces, commas or their signs, and splitting is far quicker than searching."""
    if not text.strip("+-.,0123456789 \t\r\n"):
        with suppress(ValueError):  # as for `.5.5`
            return list(map(float, text.replace(",", " ").replace("-", " -").split()))
    return list(map(float, re.findall(NUMBER, text)))


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def length(text: str | None, whole: float = 1, em: float = 16, default: float = 0) -> float:
    """In pixels. `whole` is 100%."""
    if not text:
        return default
    if text.replace(".", "", 1).isdecimal():
        return number(text)
    if not (found := re.fullmatch(_LENGTH, text)):
        return default
    unit = found[2].lower()
    scale = _PIXELS.get(unit) or {"%": whole / 100, "em": em, "ex": em / 2}.get(unit)
    return default if scale is None else number(found[1]) * scale


def fraction(text: str | None, default: float = 1) -> float:
    return min(max(length(text, default=default), 0), 1) if text else default


def angle(text: str) -> float:
    """In radians."""
    found = re.fullmatch(_LENGTH, text)
    return math.radians(number(found[1]) * _DEGREES.get(found[2], 1)) if found else 0


def colour(text: str) -> Colour | None:
    """The commonest spellings are read here, which saves importing a parser of CSS."""
    digits = text[1:] if text.startswith("#") else {"black": "000", "white": "fff"}.get(text, "")
    if len(digits) in (3, 6) and not digits.strip("0123456789abcdefABCDEF"):
        red, green, blue = bytes.fromhex(digits if len(digits) == 6 else "".join([digit * 2 for digit in digits]))
        return Colour(red / 255, green / 255, blue / 255)
    return _css_colour(text)


def _css_colour(text: str) -> Colour | None:
    from tinycss2.color4 import parse_color

    found = parse_color(text.partition("icc-color")[0])
    if found is None or isinstance(found, str) or found.space not in ("srgb", "hsl", "hwb"):
        return None
    if found.space != "srgb" and not all(0 <= (part or 0) <= 100 for part in found.coordinates[1:]):
        return None
    red, green, blue = [min(max(part or 0, 0), 1) for part in found.to("srgb").coordinates]
    return Colour(red, green, blue, found.alpha)


def transform(text: str, tally: Tally) -> Matrix:
    matrix = IDENTITY
    for name, inside in re.findall(r"\b([a-zA-Z]++)\s*+\(([^()]*+)\)", text):
        arguments = ["".join(found) for found in re.findall(rf"({NUMBER})([a-z%]*+)", inside)]
        if step := _step(name.lower(), arguments):
            matrix = step.then(matrix)
        else:
            tally.notice(f"has the transform {quote(f'{name}({inside})')}, which is left out")
    if not all(abs(part) <= limits.NUMBER for part in matrix):
        raise OverflowError(text)
    return matrix


def _step(name: str, arguments: list[str]) -> Matrix | None:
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
        case "scale", [across, down]:
            return Matrix(a=across, d=down)
        case "scalex", [across]:
            return Matrix(a=across)
        case "scaley", [down]:
            return Matrix(d=down)
        case "rotate", [_]:
            return Matrix.turning(angle(arguments[0]))
        case "rotate", [_, x, y]:
            return Matrix(x=-x, y=-y).then(Matrix.turning(angle(arguments[0]))).then(Matrix(x=x, y=y))
        case "skewx" | "skew", [_]:
            return Matrix(c=math.tan(angle(arguments[0])))
        case "skewy", [_]:
            return Matrix(b=math.tan(angle(arguments[0])))
    return None


def view_box(text: str | None) -> Box | None:
    found = list(map(number, numbers(text or "")))
    return Box(*found) if len(found) == 4 and min(found[2:]) > 0 else None


def fitting(view: Box | None, port: Box, aspect: str | None) -> Matrix:
    """What `viewBox` and `preserveAspectRatio` ask for."""
    if view is None:
        return Matrix(x=port.x, y=port.y)
    aspect = aspect or ""
    across, down = port.width / view.width, port.height / view.height
    if "none" not in aspect:
        across = down = max(across, down) if "slice" in aspect else min(across, down)
    found = aspect and re.search("x(Min|Mid|Max)Y(Min|Mid|Max)", aspect)
    left, top = [_ALIGNMENTS[name] for name in found.groups()] if found else (0.5, 0.5)
    x = port.x + (port.width - view.width * across) * left - view.x * across
    y = port.y + (port.height - view.height * down) * top - view.y * down
    return Matrix(across, 0, 0, down, x, y)
