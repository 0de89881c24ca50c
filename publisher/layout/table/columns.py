"""Shares a width among a table's columns, by their author's proportions or by what their cells need."""

from collections.abc import Sequence
from typing import NamedTuple

MIN_COLUMN_WIDTH = 10
_COMFORTABLE_WIDTH = 55  # a column that wraps is not crushed if it has this much, or a third of what it wants
_FIXED_COLUMN_GROWTH = 0.15  # the weight, per point of its width, that even a column which does not grow is given
_MAX_UNWRAPPED_SHARE = 0.42  # of the room, for a short column that is kept on one line


class ColumnExtent(NamedTuple):
    """The widths that a column's content needs."""

    minimum: float  # if it wraps wherever it can
    unwrapped: float  # if its cells never wrap
    with_head: float  # if its head does not wrap either
    short_cells: float = 0  # if cells of a word or two, such as `4 miles`, never wrap
    writing_room: float = 0  # which it gives up before any other column wraps
    grows: bool = True  # into room that is left over; if no column does, all do


def widened(extents: Sequence[ColumnExtent], minimum: float, unwrapped: float) -> list[ColumnExtent]:
    """Returns the extents of some columns, each widened alike until together they hold a cell that spans them."""
    more = max(minimum - sum(extent.minimum for extent in extents), 0) / len(extents)
    more_with_head = max((unwrapped - sum(extent.with_head for extent in extents)) / len(extents), more)
    return [
        extent._replace(
            minimum=extent.minimum + more,
            unwrapped=extent.unwrapped + more,
            with_head=extent.with_head + more_with_head,
        )
        for extent in extents
    ]


def with_equal_runs(extents: list[ColumnExtent], runs: int, room: float) -> list[ColumnExtent]:
    """Returns the extents with each of a table's side-by-side runs as wide as the others, if there is room for that."""
    per_run, left_over = divmod(len(extents), runs)
    if runs == 1 or left_over:
        return extents
    equal = [max(extents[index::per_run], key=lambda extent: extent.with_head) for index in range(per_run)] * runs
    return equal if sum(extent.with_head for extent in equal) <= room else extents


def proportional_widths(shares: Sequence[float], minimums: Sequence[float], room: float) -> list[float]:
    """Returns widths in proportion to their shares, except that none is less than its minimum while there is room."""
    if sum(minimums) >= room:
        return [minimum * room / sum(minimums) for minimum in minimums]
    free = list(range(len(shares)))  # those that are not yet held at their minimum
    while True:
        free_room = room - sum(minimums) + sum([minimums[index] for index in free])
        unit = free_room / sum([shares[index] for index in free])
        wide_enough = [index for index in free if shares[index] * unit >= minimums[index]]
        if len(wide_enough) in (0, len(free)):
            return [max(share * unit, minimum) for share, minimum in zip(shares, minimums, strict=True)]
        free = wide_enough


def is_comfortable(extents: Sequence[ColumnExtent], room: float) -> bool:
    """Returns whether the columns can be set in this room without cutting words or being crushed."""
    return sum(max(extent.minimum, min(extent.unwrapped / 3, _COMFORTABLE_WIDTH)) for extent in extents) <= room


def natural_widths(extents: Sequence[ColumnExtent], room: float) -> tuple[float, ...]:
    """Returns widths that fill the room and wrap as little as they can, or nothing if the columns cannot fit."""
    minimums, unwrapped = [extent.minimum for extent in extents], [extent.unwrapped for extent in extents]
    if sum(minimums) > room:
        return ()
    writing_room = sum(extent.writing_room for extent in extents)
    for wanted in ([extent.with_head for extent in extents], unwrapped):
        if (excess := sum(wanted) - room) <= 0:
            any_grows = any(extent.grows for extent in extents)
            weights = [
                (width if extent.grows or not any_grows else 0) + _FIXED_COLUMN_GROWTH * width
                for width, extent in zip(wanted, extents, strict=True)
            ]
            return tuple(width - excess * weight / sum(weights) for width, weight in zip(wanted, weights, strict=True))
        if excess <= writing_room:
            return tuple(
                width - excess * extent.writing_room / writing_room
                for width, extent in zip(wanted, extents, strict=True)
            )
    with_short_cells = [max(extent.minimum, extent.short_cells) for extent in extents]
    if sum(with_short_cells) <= room:
        minimums = with_short_cells
    # Short columns are kept on one line, shortest first, while the longest still gets a fair share.
    *shorter, longest = sorted(range(len(unwrapped)), key=unwrapped.__getitem__)
    room_for_shorter = min(room * (0.7 if room > 300 else 0.5), room - minimums[longest])
    for index in shorter:
        others = sum(minimums) - minimums[index] - minimums[longest]
        if others + unwrapped[index] <= room_for_shorter and unwrapped[index] < room * _MAX_UNWRAPPED_SHARE:
            minimums[index] = unwrapped[index]
    share = (room - sum(minimums)) / (sum(unwrapped) - sum(minimums))
    return tuple(low + (high - low) * share for low, high in zip(minimums, unwrapped, strict=True))
