"""Writes a drawing's gradient as a PDF shading."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from publisher.export.pdf.number_format import number_list
from publisher.media.drawing import Circle, Colour, Gradient
from publisher.media.geometry import Rect

# This is twice the room for the colour beyond an end stop. PDFium samples only 256 places, and would miss any less.
_END_MARGIN = 0.01
_MAX_REPEATS = 128  # in each direction; beyond them the last colour continues


def shading(
    gradient: Gradient, box: Rect, add_object: Callable[[str], int], components: Callable[[Colour], Sequence[float]]
) -> str:
    """Returns a shading dictionary that covers at least `box`.

    `components` gives a colour's grey, or its red, green and blue.
    """
    spans = [(lower, upper) for lower, upper in pairwise(gradient.stops) if lower.offset < upper.offset]
    # A stop with no width at either end still gives the colour beyond that end.
    colours = [(lower.colour, upper.colour) for lower, upper in spans]
    bounds = [lower.offset for lower, _ in spans[1:]]
    if (before := gradient.stops[0].colour) != colours[0][0]:
        colours, bounds = [(before, before), *colours], [min([_END_MARGIN, *bounds]) / 2, *bounds]
    if (after := gradient.stops[-1].colour) != colours[-1][1]:
        colours, bounds = [*colours, (after, after)], [*bounds, (max([1 - _END_MARGIN, *bounds]) + 1) / 2]
    blends = "".join(
        f"<</FunctionType 2/Domain[0 1]/N 1/C0[{number_list(components(lower))}]/C1[{number_list(components(upper))}]>>"
        for lower, upper in colours
    )
    function = add_object(
        f"<</FunctionType 3/Domain[0 1]/Functions[{blends}]/Bounds[{number_list(bounds)}]"
        f"/Encode[{'0 1 ' * len(colours)}]>>"
    )
    first, last = _repeats(gradient, box)
    if (first, last) != (0, 1):
        directions = " ".join(
            "1 0" if gradient.spread == "reflect" and repeat % 2 else "0 1" for repeat in range(first, last)
        )
        function = add_object(
            f"<</FunctionType 3/Domain[{first} {last}]/Functions[{f'{function} 0 R ' * (last - first)}]"
            f"/Bounds[{number_list(range(first + 1, last))}]/Encode[{directions}]>>"
        )
    start, end = _circle_at(gradient, first), _circle_at(gradient, last)
    kind, ends = (3, [*start, *end]) if gradient.is_radial else (2, [start.x, start.y, end.x, end.y])
    colour_space = "DeviceRGB" if len(components(before)) == 3 else "DeviceGray"
    return (
        f"<</ShadingType {kind}/ColorSpace/{colour_space}/Coords[{number_list(ends)}]"
        f"/Domain[{first} {last}]/Function {function} 0 R/Extend[true true]>>"
    )


def _circle_at(gradient: Gradient, fraction: float) -> Circle:
    return Circle(*[start + (end - start) * fraction for start, end in zip(gradient.start, gradient.end, strict=True)])


def _repeats(gradient: Gradient, box: Rect) -> tuple[int, int]:
    """Returns the range of repeats that covers a box. PDF cannot repeat a gradient, so it is laid end to end."""
    if gradient.spread == "pad":
        return 0, 1
    start, end = gradient.start, gradient.end
    across, down = end.x - start.x, end.y - start.y
    corners = [(x - start.x, y - start.y) for x, y in map(gradient.transform.inverse().apply, box.corners)]
    if gradient.is_radial:
        growth = max(end.radius - start.radius - math.hypot(across, down), end.radius / _MAX_REPEATS)
        reaches = [math.hypot(x, y) / growth for x, y in corners]
    else:
        reaches = [(x * across + y * down) / (across * across + down * down) for x, y in corners]
    return math.floor(max(-_MAX_REPEATS, min(0, *reaches))), math.ceil(min(_MAX_REPEATS, max(1, *reaches)))
