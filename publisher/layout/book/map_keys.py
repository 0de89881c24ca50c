"""Draws a picture turned as its author asks, and lays a map's keys and the preview's ruler over it."""

from collections.abc import Iterator
from itertools import combinations, product
from math import hypot
from typing import NamedTuple

from msgspec import structs

from publisher.document.tables import Figure, MapKey
from publisher.layout.frame import (
    BLACK,
    PARAGRAPH,
    WHITE,
    Frame,
    Link,
    Placed,
    Rectangle,
    Shape,
    Tag,
    aligned,
    tagged,
)
from publisher.layout.paper import MM
from publisher.layout.paragraph import Typesetter
from publisher.layout.shapes import rounded_rectangle
from publisher.layout.styles import MIN_TYPE_SIZE, TextStyle

_MIN_MAP_WIDTHS = {11.0: 150 * MM, 9.0: 55 * MM, 8.0: 45 * MM, MIN_TYPE_SIZE: 0}  # for each size of type
_PAPER_MARGIN = 6 * MM  # which a printer may not reach, and a binding may hide
_MAX_MOVE = 16  # points
_HALO, _LINE = 0.9, 0.7  # points
_LINE_SPACING, _PADDING, _MIN_LABEL_WIDTH = 1.1, 0.3, 6  # ems
_NEAR_THE_EDGE = 0.01  # per cent, so that rounding cannot put a key outside its picture
_PER_CENT = (100.0, 100.0)


class WholePicture(Frame, frozen=True):
    """The whole of a figure's picture, after any turn. The frames round it may show only a part."""


class _KeyAt(NamedTuple):
    """A key, and where its middle is within a frame."""

    key: MapKey
    x: float
    y: float


def turned(figure: Figure, frame: Frame) -> Frame:
    """Returns a frame turned as the figure is. Its size is given, and kept, as it is after the turn."""
    if not figure.turn:
        return frame
    is_sideways = figure.turn != 180
    inner = structs.replace(frame, width=frame.height, height=frame.width) if is_sideways else frame
    children = [Placed(0, 0, inner)]
    return Frame(frame.width, frame.height, children, is_sideways=is_sideways, is_turned=figure.turn != 90)


def with_keys(frame: Frame, figure: Figure, typesetter: Typesetter, meets_edges: bool = False) -> Frame:
    """Returns a frame that shows a figure, with those of its keys that lie within the frame.

    Each half of a spread thus gets its own. Keys stay clear of the edges of a frame that `meets_edges` of the
    paper. In the preview a whole picture gets a ruler, to find positions with.
    """
    has_ruler = typesetter.marks_sources and not figure.is_cropped
    if not (figure.keys or has_ruler) or (picture := _find_picture(frame)) is None:
        return frame
    width, height = picture.frame.width, picture.frame.height
    margin = min(_PAPER_MARGIN, width / 4, height / 4) if meets_edges else 0
    left, right = max(picture.x, margin), min(picture.x + width, frame.width - margin)
    top, bottom = max(picture.y, margin), min(picture.y + height, frame.height - margin)
    keys = list(_visible_keys(figure, picture, frame, typesetter.conventions.is_right_to_left))
    ruler = Placed(picture.x, picture.y, typesetter.ruled(Frame(width, height), _PER_CENT, "%", figure.turn))
    placed = _placed_keys(keys, typesetter, Rectangle(left, top, right - left, bottom - top), width)
    return Frame(frame.width, frame.height, [Placed(0, 0, frame), ruler, *placed])


def _find_picture(frame: Frame) -> Placed | None:
    if type(frame) is WholePicture:
        return Placed(0, 0, frame)
    for child in frame.children:
        if found := _find_picture(child.frame):
            return Placed(child.x + found.x, child.y + found.y, found.frame)
    return None


def _visible_keys(figure: Figure, picture: Placed, frame: Frame, is_right_to_left: bool) -> Iterator[_KeyAt]:
    """Yields the keys whose middles lie within a frame, which may show only a part of the picture."""
    for key in figure.keys:
        across, down = figure.turned_position(key)
        if is_right_to_left:  # the page will be mirrored, and its picture will not
            across = 100 - across
        x = picture.x + min(max(across, _NEAR_THE_EDGE), 100 - _NEAR_THE_EDGE) * picture.frame.width / 100
        if 0 <= x < frame.width:
            yield _KeyAt(key, x, picture.y + down * picture.frame.height / 100)


def _placed_keys(keys: list[_KeyAt], typesetter: Typesetter, room: Rectangle, map_width: float) -> list[Placed]:
    """Places keys within a rectangle, in the largest type at which none covers another, or else moved apart."""
    placed: list[Placed] = []
    for size in (size for size, min_width in _MIN_MAP_WIDTHS.items() if map_width >= min_width):
        font_spec = typesetter.styles.text("body", size).with_font(is_bold=True, figures="tabular").font_spec
        style = TextStyle(font_spec, size, size * _LINE_SPACING)
        placed = [_placed_at(x, y, _key_frame(key, typesetter, style, room.width), room) for key, x, y in keys]
        if not any(_overlap(*pair) for pair in combinations(placed, 2)):
            return placed
    return _moved_apart(placed, room)


def _moved_apart(keys: list[Placed], room: Rectangle) -> list[Placed]:
    """Moves each key that covers a narrower one to the nearest free place, or under it if none is close by."""
    offsets = sorted(product(range(-_MAX_MOVE, _MAX_MOVE + 1, 2), repeat=2), key=lambda offset: hypot(*offset))
    settled: dict[int, Placed] = {}
    for index, key in sorted(enumerate(keys), key=lambda pair: pair[1].frame.width):
        x, y = key.x + key.frame.width / 2, key.y + key.frame.height / 2
        near = [other for other in settled.values() if _overlap(key, other, _MAX_MOVE)]
        moves = (_placed_at(x + across, y + down, key.frame, room) for across, down in offsets)
        if free := next((moved for moved in moves if not any(_overlap(moved, other) for other in near)), None):
            settled[index] = free
    stuck = [key for index, key in enumerate(keys) if index not in settled]
    return [*stuck, *(settled[index] for index in sorted(settled))]


def _placed_at(x: float, y: float, frame: Frame, room: Rectangle) -> Placed:
    left, top = _start(x - room.x, frame.width, room.width), _start(y - room.y, frame.height, room.height)
    return Placed(room.x + left, room.y + top, frame)


def _start(middle: float, length: float, room: float) -> float:
    """Returns where something of this length starts, so as to be as near to a middle as it can within the room."""
    return min(max(middle - length / 2, 0), room - length) if length < room else (room - length) / 2


def _overlap(first: Placed, second: Placed, gap: float = 0) -> bool:
    meet_across = -second.frame.width - gap < second.x - first.x < first.frame.width + gap
    return meet_across and -second.frame.height - gap < second.y - first.y < first.frame.height + gap


def _key_frame(key: MapKey, typesetter: Typesetter, style: TextStyle, max_width: float) -> Frame:
    """Draws a key black in a white ring, or a secret one white on a black square. A halo parts it from dark art."""
    style = structs.replace(style, colour=WHITE if key.is_secret else BLACK)
    padding = _PADDING * style.size + _HALO
    room = max(max_width - 2 * padding, _MIN_LABEL_WIDTH * style.size)
    words = typesetter.paragraph(key.label, style, min(typesetter.width(key.label, style) + 0.1, room), "centre")
    height = words.height + padding + _HALO
    width = max(words.width + 2 * padding, height)

    def outline(inset: float) -> Shape:
        radius = 0 if key.is_secret else (style.leading + padding + _HALO) / 2 - inset
        return Shape([rounded_rectangle(inset, inset, width - 2 * inset, height - 2 * inset, radius)], fill=WHITE)

    plate = structs.replace(outline(_HALO + _LINE / 2), stroke=_LINE, fill=BLACK if key.is_secret else WHITE)
    frame = aligned(words, width, height, shapes=[outline(0), plate])
    description = key.spoken(typesetter.conventions.words["secret_key"])
    if key.anchor:
        frame = tagged(tagged(frame, Tag("link", description), Link(f"#{key.anchor}", description)), PARAGRAPH)
    else:
        frame = tagged(frame, Tag("paragraph", description))
    return typesetter.traced(frame, key.place)
