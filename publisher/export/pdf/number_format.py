"""Formats the numbers of vector pictures for a PDF, keeping their precision whatever the size of their units."""

from collections.abc import Iterable

_LARGEST = 1e9  # viewers hold numbers in 32 bits


def precise_number(value: float) -> str:
    """Returns a number to seven significant figures, with no exponent."""
    text = f"{value:.7g}"
    if "e" in text or "n" in text:  # PDF has no exponents, `inf` or `nan`
        return f"{value if abs(value) < _LARGEST else -_LARGEST if value < 0 else _LARGEST:.14f}".rstrip("0") + "0"
    return text


def fill_numbers(template: str, values: tuple[float, ...]) -> str:
    """Returns `template` with a number in place of each `#`. Nearly always they can all be formatted at once."""
    text = template.replace("#", "%.7g") % values
    return template.replace("#", "%s") % tuple(map(precise_number, values)) if "e" in text or "n" in text else text


def number_list(values: Iterable[float]) -> str:
    return " ".join(map(precise_number, values))
