"""Draws tick boxes and pips, the small circles of a rating. Given a `label`, each one is a form field."""

from publisher.layout import shapes
from publisher.layout.frame import BLACK, WHITE, Field, Frame, Placed, Rectangle, Shape, Tag, field_frame

BOX_GAP = 1.8
PIP_GAP = 1.6
_GROUP_GAP = 3.2  # more, after every fifth box


def cross(side: float) -> Frame:
    inset = side * 0.19
    strokes = [shapes.polygon([(inset, y), (side - inset, side - y)], is_closed=False) for y in (inset, side - inset)]
    return Frame(side, side, shapes=[Shape(strokes, max(side * 0.12, 0.8))])


def tick_box(side: float, is_ticked: bool, label: str | None, is_round: bool = False) -> Frame:
    outline = shapes.rounded_rectangle(0, 0, side, side, side / 2) if is_round else Rectangle(0, 0, side, side)
    dot = shapes.rounded_rectangle(side * 0.18, side * 0.18, side * 0.64, side * 0.64, side * 0.32)
    tick = Frame(side, side, shapes=shapes.filled(BLACK, dot)) if is_round else cross(side)
    inside = [tick] if is_ticked else []
    if label is not None:
        inside = [field_frame(Field(label, tick, is_ticked))]
    return Frame(side, side, [Placed(0, 0, frame) for frame in inside], [Shape([outline], 0.7, fill=WHITE)])


def tick_boxes(count: int, side: float, width: float, label: str | None) -> Frame:
    """Returns empty boxes in groups of five, wrapped to the width."""
    step, gap = side + BOX_GAP, _GROUP_GAP
    per_row = max(int((width + gap + BOX_GAP) // (5 * step + gap)) * 5, min(5, max(1, int((width + BOX_GAP) // step))))
    if count * step + (count - 1) // 5 * gap - BOX_GAP <= width:
        per_row = count
    corners = [
        ((index % per_row) * step + (index % per_row // 5) * gap, index // per_row * step) for index in range(count)
    ]
    outlines = Shape([Rectangle(x, y, side, side) for x, y in corners], 0.6, fill=WHITE)
    fields = []
    if label is not None:
        box = field_frame(Field(label, cross(side), False))
        fields = [Placed(x, y, box) for x, y in corners]
    return Frame(max(x for x, _ in corners) + side, corners[-1][1] + side, fields, [outlines])


def pips(filled: int, total: int, side: float, label: str | None, description: str | None = None) -> Frame:
    """Returns `total` circles, the first `filled` of them solid. A description is what a screen reader says."""
    lefts = [index * (side + PIP_GAP) for index in range(total)]
    circles, width = [shapes.rounded_rectangle(x, 0, side, side, side / 2) for x in lefts], lefts[-1] + side
    if label is None:
        full = shapes.filled(BLACK, *circles[:filled]) if filled > 0 else []
        return Frame(
            width, side, shapes=[Shape(circles, 0.6), *full], tag=Tag("figure", description) if description else None
        )
    dot = Frame(side, side, shapes=shapes.filled(BLACK, circles[0]))
    fields = [Placed(x, 0, field_frame(Field(label, dot, index < filled))) for index, x in enumerate(lefts)]
    return Frame(width, side, fields, [Shape(circles, 0.6)])
