"""Mixes colours that are given as shares of red, green and blue, each from 0 to 1."""

from typing import TypeAlias

Rgb: TypeAlias = tuple[float, float, float]


def blend(start: Rgb, end: Rgb, share: float) -> Rgb:
    """Returns the colour that lies this share of the way from one to the other."""
    red, green, blue = (round(old + (new - old) * share, 3) for old, new in zip(start, end, strict=True))
    return red, green, blue
