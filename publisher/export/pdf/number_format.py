"""Numbers for vector pictures, whose units may be of any size."""

from collections.abc import Iterable

_LARGEST = 1e9  # viewers hold numbers in 32 bits


def exact(value: float) -> str:
    text = f"{value:.7g}"
    if "e" in text or "n" in text:  # PDF has no exponents, `inf` or `nan`
        return f"{value if abs(value) < _LARGEST else -_LARGEST if value < 0 else _LARGEST:.14f}".rstrip("0") + "0"
    return text


def filled(template: str, values: tuple[float, ...]) -> str:
    """With a value in place of each `#`. Nearly always they can all be written at once."""
    text = template.replace("#", "%.7g") % values
    return template.replace("#", "%s") % tuple(map(exact, values)) if "e" in text or "n" in text else text


def listed(values: Iterable[float]) -> str:
    return " ".join(map(exact, values))
