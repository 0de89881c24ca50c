"""How tightly a sheet is set. It starts roomy and tightens before anything moves to a second page."""

from typing import Any, NamedTuple

from publisher.layout.styles import SMALLEST

_LEAST_SIZE = 9.0  # points, unless the theme asks for less


class Density(NamedTuple):
    size: float
    small: float
    label: float  # in capitals, on a card
    big: float  # a number in a table
    value: float  # a number on a card
    name: float
    title: float
    emblem: float  # the height of a shield and its like
    tick: float
    padding: float
    gap: float
    ruling: float
    is_paired: bool = False  # short entries share a line
    is_airy: bool = False  # the next has the same text size, so this one gives up its spacing and keeps its notes


def densities(size: float, small_paper: bool) -> tuple[Density, ...]:
    """Each frees only a few lines more than the last, so that type is never small above a field of empty ones."""
    least = min(size, _LEAST_SIZE)
    size = max(least, size - 1.5) if small_paper else size

    def lettering(size: float) -> dict[str, Any]:
        """On a full page, small type is never below the least size."""
        small = max(size - 1, SMALLEST)
        return {"size": size, "small": small if small_paper else max(small, least), "label": small - 1}

    tight = Density(
        **lettering(size), big=13, value=21, name=29, title=13, emblem=52, tick=9, padding=1.1, gap=4.6, ruling=16
    )
    if small_paper:
        tight = tight._replace(big=12, value=18.5, name=26, title=12.5, emblem=47, tick=8)
        steps = [tight._replace(padding=2, gap=6.5, is_airy=True), tight]
    else:
        snug = tight._replace(big=15, value=25, name=34, title=14.5, emblem=58, tick=10, padding=1.5, gap=5.5)
        steps = [
            snug._replace(emblem=62, padding=2.7, gap=8.5, ruling=19, is_airy=True),
            snug._replace(is_airy=True),
            tight,
        ]
    while (size := size - 0.5) >= least:
        steps.append(tight._replace(**lettering(size)))
    packed = Density(
        **lettering(least),
        big=11.5,
        value=16.5,
        name=22,
        title=11.5,
        emblem=44,
        tick=8,
        padding=0.6,
        gap=3.4,
        ruling=15,
    )
    return (*steps, packed._replace(is_paired=True))
