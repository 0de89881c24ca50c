"""How wide each of a table's columns is."""

from collections.abc import Sequence
from typing import NamedTuple

from publisher.document.tables import Column

ROOM_TO_WRITE = 90.0


class Extent(NamedTuple):
    """A column's width if it wraps wherever it can, if its cells never wrap, and if its head does not either."""

    least: float
    most: float
    with_head: float
    spare: float = 0  # room to write, which it gives up before any other column wraps
    grows: bool = True  # into room that is left over, unless none does


def shared_widths(columns: Sequence[Column], room: float, floors: Sequence[float]) -> tuple[float, ...]:
    """Empty unless every column states its share, and every share is wide enough."""
    if not all(column.width for column in columns):
        return ()
    unit = room / sum(column.width or 0 for column in columns)
    widths = tuple(unit * (column.width or 0) for column in columns)
    return () if any(own < max(10, floor) for own, floor in zip(widths, floors, strict=True)) else widths


def is_comfortable(extents: Sequence[Extent], room: float) -> bool:
    """Whether they can be set this narrow without cutting words or being crushed."""
    return sum(min(max(one.least, one.most / 3), max(one.least, 55)) for one in extents) <= room


def natural_widths(extents: Sequence[Extent], room: float) -> tuple[float, ...]:
    """Empty if they cannot fit."""
    least, most = [one.least for one in extents], [one.most for one in extents]
    if sum(least) > room:
        return ()
    spare = sum(one.spare for one in extents)
    for wanted in ([one.with_head for one in extents], most):
        if (excess := sum(wanted) - room) <= 0:
            any_grows = any(one.grows for one in extents)
            shares = [
                (own if one.grows or not any_grows else 0) + 0.15 * own
                for own, one in zip(wanted, extents, strict=True)
            ]
            return tuple(own - excess * share / sum(shares) for own, share in zip(wanted, shares, strict=True))
        if excess <= spare:
            return tuple(own - excess * one.spare / spare for own, one in zip(wanted, extents, strict=True))
    # Short columns are kept on one line, shortest first, while the long ones still get a fair share.
    *shorter, longest = sorted(range(len(most)), key=most.__getitem__)
    fair = min(room * (0.7 if room > 300 else 0.5), room - least[longest])
    for index in shorter:
        others = sum(least) - least[index] - least[longest]
        if others + most[index] <= fair and most[index] < room * 0.42:
            least[index] = most[index]
    share = (room - sum(least)) / (sum(most) - sum(least))
    return tuple(low + (high - low) * share for low, high in zip(least, most, strict=True))
