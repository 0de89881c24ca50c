"""A gradient as a shading."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from publisher.export.pdf.number_format import listed
from publisher.media.drawing import Circle, Colour, Gradient
from publisher.media.geometry import Rect

_END = 0.01  # twice the room for a colour beyond the last stop; PDFium samples only 256 places, and would miss less
_MOST_REPEATS = 128  # each way; past them the last colour goes on


def shading(
    gradient: Gradient, box: Rect, add: Callable[[str], int], parts: Callable[[Colour], Sequence[float]]
) -> str:
    """It covers at least `box`. `add` stores an object. `parts` gives a colour's grey, or its red, green and blue."""
    spans = [(one, other) for one, other in pairwise(gradient.stops) if one.offset < other.offset]
    # A stop with no width at either end still gives the colour beyond that end.
    colours = [(one.colour, other.colour) for one, other in spans]
    bounds = [one.offset for one, _ in spans[1:]]
    if (before := gradient.stops[0].colour) != colours[0][0]:
        colours, bounds = [(before, before), *colours], [min([_END, *bounds]) / 2, *bounds]
    if (after := gradient.stops[-1].colour) != colours[-1][1]:
        colours, bounds = [*colours, (after, after)], [*bounds, (max([1 - _END, *bounds]) + 1) / 2]
    blends = "".join(
        f"<</FunctionType 2/Domain[0 1]/N 1/C0[{listed(parts(one))}]/C1[{listed(parts(other))}]>>"
        for one, other in colours
    )
    function = add(
        f"<</FunctionType 3/Domain[0 1]/Functions[{blends}]/Bounds[{listed(bounds)}]/Encode[{'0 1 ' * len(colours)}]>>"
    )
    first, last = _repeats(gradient, box)
    if (first, last) != (0, 1):
        ways = " ".join("1 0" if gradient.spread == "reflect" and turn % 2 else "0 1" for turn in range(first, last))
        function = add(
            f"<</FunctionType 3/Domain[{first} {last}]/Functions[{f'{function} 0 R ' * (last - first)}]"
            f"/Bounds[{listed(range(first + 1, last))}]/Encode[{ways}]>>"
        )
    start, end = _circle_at(gradient, first), _circle_at(gradient, last)
    kind, ends = (3, [*start, *end]) if gradient.is_radial else (2, [start.x, start.y, end.x, end.y])
    return (
        f"<</ShadingType {kind}/ColorSpace/{'DeviceRGB' if parts(before)[1:] else 'DeviceGray'}/Coords[{listed(ends)}]"
        f"/Domain[{first} {last}]/Function {function} 0 R/Extend[true true]>>"
    )


def _circle_at(gradient: Gradient, along: float) -> Circle:
    return Circle(*[start + (end - start) * along for start, end in zip(gradient.start, gradient.end, strict=True)])


def _repeats(gradient: Gradient, box: Rect) -> tuple[int, int]:
    """PDF cannot repeat a gradient, so it is laid end to end as often as the box needs."""
    if gradient.spread == "pad":
        return 0, 1
    start, end = gradient.start, gradient.end
    across, down = end.x - start.x, end.y - start.y
    corners = [(x - start.x, y - start.y) for x, y in map(gradient.transform.inverse().apply, box.corners)]
    if gradient.is_radial:
        growth = max(end.radius - start.radius - math.hypot(across, down), end.radius / _MOST_REPEATS)
        reaches = [math.hypot(x, y) / growth for x, y in corners]
    else:
        reaches = [(x * across + y * down) / (across * across + down * down) for x, y in corners]
    return math.floor(max(-_MOST_REPEATS, min(0, *reaches))), math.ceil(min(_MOST_REPEATS, max(1, *reaches)))
