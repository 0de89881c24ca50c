"""Path data as an outline. Most of an SVG is this, so a run of numbers is read at once."""

import re
from itertools import accumulate

from publisher import limits
from publisher.media.geometry import Outline
from publisher.media.svg.budget import Tally
from publisher.media.svg.pen import Pen
from publisher.media.svg.values import NUMBER, numbers

_COMMAND = re.compile("([MLHVCSQTAZmlhvcsqtaz])")
_STRAY = re.compile(r"[^-+.,0-9eEMLHVCSQTAZmlhvcsqtaz \t\r\n]")
_SIZES = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}


def path(data: str, tally: Tally) -> Outline:
    """As in a browser, one with a mistake is drawn as far as the mistake."""
    stray = _STRAY.search(data)
    before, *parts = _COMMAND.split(data[: stray.start()] if stray else data, limits.SVG_SEGMENTS + 1)
    tally.add_segments(len(parts) // 2)
    pen = Pen()
    is_whole = not before.strip() and (not parts or (parts[0] in "Mm" and _follow(parts, pen, tally)))
    if (stray or not is_whole) and data.strip() != "none":
        tally.notice("has a path with a mistake in it, which is drawn only that far", "Export it again.")
    if pen.numbers and max(max(pen.numbers), -min(pen.numbers)) > limits.NUMBER:
        raise OverflowError
    return pen.outline()


def _follow(parts: list[str], pen: Pen, tally: Tally) -> bool:
    """`parts` are letters and their numbers by turns. Says whether all of them made sense."""
    previous = ""
    for letter, text in zip(parts[::2], parts[1::2], strict=True):
        kind = letter.upper()
        if kind == "Z":
            pen.close()
            if text.strip(", \t\r\n"):
                return False
        else:
            given, size = _arc_numbers(text) if kind == "A" else numbers(text), _SIZES[kind]
            count, spare = divmod(len(given), size)
            if more := (4 * count if kind == "A" else count) - 1:
                tally.add_segments(more)
            if count and kind in "ML":
                _lines(pen, letter, given[: 2 * count])
            else:
                for first in range(0, count * size, size):
                    _step(pen, letter, given[first : first + size], kind if first else previous)
            if spare or not count:
                return False
        previous = kind
    return True


def _arc_numbers(text: str) -> list[float]:
    """Its two flags need no space after them."""
    one, flag = rf"[\s,]*+({NUMBER})", r"[\s,]*+([01])"
    arc, position = re.compile(one * 3 + flag * 2 + one * 2), 0
    given: list[float] = []
    while found := arc.match(text, position):
        given += map(float, found.groups())
        position = found.end()
    return given + numbers(text[position:])[:1]


def _lines(pen: Pen, letter: str, given: list[float]) -> None:
    if letter.islower():
        given[0] += pen.at[0]
        given[1] += pen.at[1]
        given[::2], given[1::2] = accumulate(given[::2]), accumulate(given[1::2])
    if letter in "Mm":
        pen.move((given[0], given[1]))
        del given[:2]
    if given:
        pen.draw("L" * (len(given) // 2), given)


def _step(pen: Pen, letter: str, given: list[float], previous: str) -> None:
    (x, y), kind = pen.at, letter.upper()
    left, top = (0, 0) if letter == kind else (x, y)
    if kind == "H":
        pen.line((left + given[0], y))
    elif kind == "V":
        pen.line((x, top + given[0]))
    elif kind == "A":
        wide, high, degrees, is_large, is_clockwise, to_x, to_y = given
        pen.arc((abs(wide), abs(high)), (left + to_x, top + to_y), degrees, bool(is_large), bool(is_clockwise))
    else:
        points = [(left + given[index], top + given[index + 1]) for index in range(0, len(given), 2)]
        if kind in "ST":
            is_smooth = previous in (("C", "S") if kind == "S" else ("Q", "T"))
            points.insert(0, (2 * x - pen.control[0], 2 * y - pen.control[1]) if is_smooth else pen.at)
        if kind in "CS":
            pen.curve(*points)
        else:
            pen.quadratic(*points)
