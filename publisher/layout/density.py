"""How tightly a sheet is set. It starts roomy and tightens before anything moves to a second page."""

from typing import NamedTuple


class Density(NamedTuple):
    size: float
    small: float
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


def densities(size: float, small_paper: bool) -> tuple[Density, ...]:
    tight = min(size, 9)
    packed = Density(tight, 8, 11.5, 16.5, 22, 11.5, 44, 8, 0.8, 3.6, 15, is_paired=True)
    if small_paper:
        return Density(tight, 8.5, 13, 20, 27, 13, 52, 9, 2.2, 6.5, 16), packed
    roomy = Density(size, max(size - 1, 8.5), 15, 26, 36, 15, 66, 11.5, 3.1, 9, 19)
    return roomy, Density(tight, 8.5, 13, 22, 29, 13.5, 56, 9.5, 1.7, 6, 17), packed
