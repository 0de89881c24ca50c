"""Turns a very wide table on its side, with its head to the left, in as many pieces as its rows need."""

from collections.abc import Iterator, Sequence

from publisher.layout.frame import DECORATION, Frame, Placed, stack, tagged


def sideways_pieces(top: Frame, rows: Sequence[Frame], bottom_rule: Frame, max_width: float) -> list[Frame]:
    """Returns the pieces, which share the rows about evenly. `top` is the caption and the head, which each repeats."""
    room = max_width - top.height - bottom_rule.height
    fullest = list(_groups(rows, room))
    even_share = sum(row.height for row in rows) / len(fullest) + max(row.height for row in rows)
    even = list(_groups(rows, min(even_share, room)))
    return [
        _turned(stack([tagged(top, DECORATION) if index else top, *group, bottom_rule]))
        for index, group in enumerate(even if len(even) == len(fullest) else fullest)
    ]


def _groups(rows: Sequence[Frame], max_height: float) -> Iterator[Sequence[Frame]]:
    start, height = 0, 0.0
    for index, row in enumerate(rows):
        if index > start and height + row.height > max_height:
            yield rows[start:index]
            start, height = index, 0
        height += row.height
    yield rows[start:]


def _turned(table: Frame) -> Frame:
    return Frame(table.height, table.width, [Placed(0, 0, table)], is_sideways=True, is_turned=True)
