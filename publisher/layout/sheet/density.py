"""Defines the sizes and spacing of a sheet, in steps from roomy to packed that are tried until it fits one page."""

from typing import NamedTuple

from publisher.layout.styles import MIN_TYPE_SIZE

_MIN_SIZE = 9.0  # points, unless the theme asks for less


class Density(NamedTuple):
    """The sizes of type and of spaces at one step, in points."""

    size: float  # of ordinary text
    small: float  # of notes and hints
    label: float  # in capitals, on a stat box
    big: float  # a number in a table
    value: float  # a number in a stat box
    name: float  # the character's
    title: float  # a panel's
    emblem: float  # the height of a shield and its like
    tick: float  # the side of a tick box
    padding: float
    gap: float  # between panels
    ruling: float  # between lines to write on
    is_packed: bool = False  # the last resort, at which short entries share a line
    is_roomy: bool = False  # the next step has the same text size, so it is tried before the notes are cut


def densities(size: float, is_small_paper: bool) -> tuple[Density, ...]:
    """Returns the steps in order. Each frees only a few lines, so that type is never small above many empty ones."""
    min_size = min(size, _MIN_SIZE)
    size = max(min_size, size - 1.5) if is_small_paper else size

    def with_text_size(density: Density, size: float) -> Density:
        small = max(size - 1, MIN_TYPE_SIZE)
        return density._replace(size=size, small=small if is_small_paper else max(small, min_size), label=small - 1)

    tight = Density(0, 0, 0, big=13, value=21, name=29, title=13, emblem=52, tick=9, padding=1.1, gap=4.6, ruling=16)
    tight = with_text_size(tight, size)
    if is_small_paper:
        tight = tight._replace(big=12, value=18.5, name=26, title=12.5, emblem=47, tick=8)
        steps = [tight._replace(padding=2, gap=6.5, is_roomy=True), tight]
    else:
        snug = tight._replace(big=15, value=25, name=34, title=14.5, emblem=58, tick=10, padding=1.5, gap=5.5)
        steps = [
            snug._replace(emblem=62, padding=2.7, gap=8.5, ruling=19, is_roomy=True),
            snug._replace(is_roomy=True),
            tight,
        ]
    while (size := size - 0.5) >= min_size:
        steps.append(with_text_size(tight, size))
    packed = tight._replace(
        big=11.5, value=16.5, name=22, title=11.5, emblem=44, tick=8, padding=0.6, gap=3.4, ruling=15
    )
    return (*steps, with_text_size(packed, min_size)._replace(is_packed=True))
