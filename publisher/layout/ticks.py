"""Boxes to tick and pips to fill. With a label, each is a form field."""

from publisher.layout import shapes
from publisher.layout.frame import BLACK, Field, Frame, Placed, Rectangle, Shape, Tag, field_frame
from publisher.layout.styles import WHITE


def tick_boxes(count: int, side: float, width: float, label: str | None) -> Frame:
    """In fives, wrapped to the width."""
    step, gap = side + 1.8, 3.2
    per_row = max(int((width + gap + 1.8) // (5 * step + gap)) * 5, min(5, max(1, int((width + 1.8) // step))))
    if count * step + (count - 1) // 5 * gap - 1.8 <= width:
        per_row = count
    spots = [
        ((index % per_row) * step + (index % per_row // 5) * gap, index // per_row * step) for index in range(count)
    ]
    outlines = Shape([Rectangle(x, y, side, side) for x, y in spots], 0.6, fill=WHITE)
    fields = []
    if label is not None:
        strokes = [shapes.polygon([(1.5, y), (side - 1.5, side - y)], is_closed=False) for y in (1.5, side - 1.5)]
        box = field_frame(Field(label, Frame(side, side, shapes=[Shape(strokes, 1.1)]), False))
        fields = [Placed(x, y, box) for x, y in spots]
    return Frame(max(x for x, _ in spots) + side, spots[-1][1] + side, fields, [outlines])


def pips(filled: int, total: int, side: float, label: str | None, description: str | None = None) -> Frame:
    """With a description they are a picture, for where no number beside them says the same."""
    lefts = [index * (side + 1.6) for index in range(total)]
    circles, width = [shapes.rounded(x, 0, side, side, side / 2) for x in lefts], lefts[-1] + side
    if label is None:
        full = shapes.filled(BLACK, *circles[:filled]) if filled > 0 else []
        return Frame(
            width, side, shapes=[Shape(circles, 0.6), *full], tag=Tag("figure", description) if description else None
        )
    dot = Frame(side, side, shapes=shapes.filled(BLACK, circles[0]))
    fields = [Placed(x, 0, field_frame(Field(label, dot, index < filled))) for index, x in enumerate(lefts)]
    return Frame(width, side, fields, [Shape(circles, 0.6)])
