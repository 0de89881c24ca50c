"""Parses an SVG path's `d` attribute into an outline.

Most of an SVG is path data, so the numbers after a command are read all at once.
"""

import re
from itertools import accumulate

from publisher import limits
from publisher.media.geometry import Outline
from publisher.media.svg.budget import SvgBudget
from publisher.media.svg.outline_builder import OutlineBuilder
from publisher.media.svg.values import NUMBER, numbers

_COMMAND = re.compile("([MLHVCSQTAZmlhvcsqtaz])")
_STRAY = re.compile(r"[^-+.,0-9eEMLHVCSQTAZmlhvcsqtaz \t\r\n]")
_ARGUMENT_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}


def parse_path(data: str, budget: SvgBudget) -> Outline:
    """Returns a path's outline. As in a browser, a path with a mistake is drawn as far as the mistake."""
    stray = _STRAY.search(data)
    before, *parts = _COMMAND.split(data[: stray.start()] if stray else data, limits.SVG_SEGMENTS + 1)
    budget.add_segments(len(parts) // 2)
    builder = OutlineBuilder()
    is_valid = not before.strip() and (not parts or (parts[0] in "Mm" and _draw_commands(parts, builder, budget)))
    if (stray or not is_valid) and data.strip() != "none":
        budget.warn("has a path with a mistake in it, which is drawn only that far", "Export it again.")
    if builder.numbers and max(max(builder.numbers), -min(builder.numbers)) > limits.NUMBER:
        raise OverflowError
    return builder.outline()


def _draw_commands(parts: list[str], builder: OutlineBuilder, budget: SvgBudget) -> bool:
    """Draws `parts`, which are command letters and their numbers in turn, and says whether all made sense."""
    previous = ""
    for letter, text in zip(parts[::2], parts[1::2], strict=True):
        kind = letter.upper()
        if kind == "Z":
            builder.close()
            if text.strip(", \t\r\n"):
                return False
        else:
            arguments, size = _arc_numbers(text) if kind == "A" else numbers(text), _ARGUMENT_COUNTS[kind]
            count, spare = divmod(len(arguments), size)
            if extra_segments := (4 * count if kind == "A" else count) - 1:
                budget.add_segments(extra_segments)
            if count and kind in "ML":
                _draw_lines(builder, letter, arguments[: 2 * count])
            else:
                for first in range(0, count * size, size):
                    _draw_segment(builder, letter, arguments[first : first + size], kind if first else previous)
            if spare or not count:
                return False
        previous = kind
    return True


def _arc_numbers(text: str) -> list[float]:
    """Returns the numbers after an arc command, whose two flags need no space after them."""
    number, flag = rf"[\s,]*+({NUMBER})", r"[\s,]*+([01])"
    arc, position = re.compile(number * 3 + flag * 2 + number * 2), 0
    arguments: list[float] = []
    while match := arc.match(text, position):
        arguments += map(float, match.groups())
        position = match.end()
    return arguments + numbers(text[position:])[:1]


def _draw_lines(builder: OutlineBuilder, letter: str, arguments: list[float]) -> None:
    if letter.islower():
        arguments[0] += builder.position[0]
        arguments[1] += builder.position[1]
        arguments[::2], arguments[1::2] = accumulate(arguments[::2]), accumulate(arguments[1::2])
    if letter in "Mm":
        builder.move((arguments[0], arguments[1]))
        del arguments[:2]
    if arguments:
        builder.draw("L" * (len(arguments) // 2), arguments)


def _draw_segment(builder: OutlineBuilder, letter: str, arguments: list[float], previous: str) -> None:
    """Draws one segment. `previous` is the kind before it, on which a smooth curve depends."""
    (x, y), kind = builder.position, letter.upper()
    left, top = (0, 0) if letter == kind else (x, y)
    if kind == "H":
        builder.line((left + arguments[0], y))
    elif kind == "V":
        builder.line((x, top + arguments[0]))
    elif kind == "A":
        radius_x, radius_y, degrees, is_large, is_clockwise, to_x, to_y = arguments
        builder.arc(
            (abs(radius_x), abs(radius_y)), (left + to_x, top + to_y), degrees, bool(is_large), bool(is_clockwise)
        )
    else:
        points = [(left + arguments[index], top + arguments[index + 1]) for index in range(0, len(arguments), 2)]
        if kind in "ST":
            is_smooth = previous in (("C", "S") if kind == "S" else ("Q", "T"))
            points.insert(
                0, (2 * x - builder.control[0], 2 * y - builder.control[1]) if is_smooth else builder.position
            )
        if kind in "CS":
            builder.curve(*points)
        else:
            builder.quadratic(*points)
