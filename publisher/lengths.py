"""Reads lengths, and sizes of paper and cards, as people write them. The results are in points."""

import re

from publisher.errors import Fault, quote, suggest

MM = 72 / 25.4
_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0, '"': 72.0, "pt": 1.0, "px": 0.75, "": 0.75}
_NUMBER = r"([0-9]{1,5}(?:[.,][0-9]{1,4})?)"
_UNIT = '(mm|cm|in|pt|")'
_PAPERS = {
    "a4": "210x297mm",
    "letter": "8.5x11in",
    "a5": "148x210mm",
    "half-letter": "5.5x8.5in",
    "a6": "105x148mm",
    "b5": "176x250mm",
}
_CARDS = {
    "poker": "63x88mm",
    "bridge": "57x88mm",
    "tarot": "70x120mm",
    "square": "63x63mm",
    "mini": "44x63mm",
    "index": "5x3in",
}
_SHORTEST_PAPER, _SHORTEST_CARD, _LONGEST_SIDE = 70, 10, 600  # millimetres


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit]


def length_of(text: str) -> float | None:
    """Reads a length such as `40mm`, or returns None. A bare number is in pixels, as it is on the web."""
    match = re.fullmatch(rf"{_NUMBER} ?(mm|cm|in|pt|px|)", text.strip().lower())
    return _points(match[1], match[2]) if match else None


def paper_size(name: str) -> tuple[float, float]:
    """Returns the width and height of a paper, from a name such as `a5` or a size such as `6x9in`."""
    return _size(name, "paper", _PAPERS, "6x9in or 140x216mm", _SHORTEST_PAPER)


def card_size(name: str) -> tuple[float, float]:
    """Returns the width and height of a card, from a name such as `poker` or a size such as `50x25mm`."""
    return _size(name, "size of card", _CARDS, "50x25mm or 2x2in", _SHORTEST_CARD)


def _size(name: str, kind: str, named: dict[str, str], examples: str, shortest: int) -> tuple[float, float]:
    typed = re.sub(r"[\s_]+", "-", name.strip().lower())
    size = named.get(typed, typed).replace("-", "")
    if not (match := re.fullmatch(rf"{_NUMBER}{_UNIT}?[x×]{_NUMBER}{_UNIT}", size)):
        cure = f"{suggest(typed, named)} Or give a size with its unit, such as {examples}."
        raise Fault(f"There is no {kind} {quote(name)}.", cure)
    across, first_unit, down, unit = match.groups()
    width, height = _points(across, first_unit or unit), _points(down, unit)
    if not all(shortest <= round(side / MM) <= _LONGEST_SIDE for side in (width, height)):
        raise Fault(f"{quote(name)} is out of range.", f"Make each side {shortest} to {_LONGEST_SIDE} mm.")
    return width, height
