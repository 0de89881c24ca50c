"""Draws a picture turned as its author asks, and lays a map's keys and the preview's ruler over it."""

from itertools import combinations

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
from publisher.layout.paragraph import Typesetter
from publisher.layout.shapes import rounded_rectangle
from publisher.layout.styles import MIN_TYPE_SIZE, TextStyle

_TYPE_SIZES = (9.0, 8.0, MIN_TYPE_SIZE)  # keys take the first at which none covers another
_MAP_WIDTH_IN_EMS = 18  # a map that is narrower than this takes a smaller size
_HALO, _LINE = 0.9, 0.7  # points
_LINE_SPACING, _PADDING, _MIN_LABEL_WIDTH = 1.1, 0.3, 6  # ems
_NEAR_THE_EDGE = 0.01  # per cent, so that rounding cannot put a key outside its picture
_PER_CENT = (100.0, 100.0)


class WholePicture(Frame, frozen=True):
    """The whole of a figure's picture, after any turn. The frames round it may show only a part."""


def turned(figure: Figure, frame: Frame) -> Frame:
    """Returns a frame turned as the figure is. Its size is given, and kept, as it is after the turn."""
    if not figure.turn:
        return frame
    is_sideways = figure.turn != 180
    inner = structs.replace(frame, width=frame.height, height=frame.width) if is_sideways else frame
    children = [Placed(0, 0, inner)]
    return Frame(frame.width, frame.height, children, is_sideways=is_sideways, is_turned=figure.turn != 90)


def with_keys(frame: Frame, figure: Figure, typesetter: Typesetter) -> Frame:
    """Returns a frame that shows a figure, with those of its keys that lie within the frame.

    Each half of a spread thus gets its own. In the preview every picture gets a ruler, to find positions with.
    """
    if not (figure.keys or typesetter.marks_sources) or (picture := _find_picture(frame)) is None:
        return frame
    width, height = picture.frame.width, picture.frame.height
    left, right = max(-picture.x, 0), min(frame.width - picture.x, width)
    ruler = typesetter.ruled(Frame(width, height), _PER_CENT, "%", figure.turn)
    keys = _placed_keys(figure, typesetter, Rectangle(left, 0, right - left, height), width)
    overlay = Frame(width, height, [Placed(0, 0, ruler), *keys])
    return Frame(frame.width, frame.height, [Placed(0, 0, frame), Placed(picture.x, picture.y, overlay)])


def _find_picture(frame: Frame) -> Placed | None:
    if type(frame) is WholePicture:
        return Placed(0, 0, frame)
    for child in frame.children:
        if found := _find_picture(child.frame):
            return Placed(child.x + found.x, child.y + found.y, found.frame)
    return None


def _placed_keys(figure: Figure, typesetter: Typesetter, visible: Rectangle, width: float) -> list[Placed]:
    """Places the keys whose middles are in the visible part of a picture this wide, each wholly within that part."""
    middles = []
    for key in figure.keys:
        across, down = figure.turned_position(key)
        if typesetter.conventions.is_right_to_left:  # the page will be mirrored, and its picture will not
            across = 100 - across
        x = min(max(across, _NEAR_THE_EDGE), 100 - _NEAR_THE_EDGE) * width / 100
        if visible.x <= x < visible.x + visible.width:
            middles.append((key, x, down * visible.height / 100))
    placed: list[Placed] = []
    for size in (size for size in _TYPE_SIZES if size * _MAP_WIDTH_IN_EMS <= width or size == MIN_TYPE_SIZE):
        font_spec = typesetter.styles.text("body", size).with_font(is_bold=True, figures="tabular").font_spec
        style, placed = TextStyle(font_spec, size, size * _LINE_SPACING), []
        for key, x, y in middles:
            frame = _key_frame(key, typesetter, style, visible.width)
            left, top = _start(x - visible.x, frame.width, visible.width), _start(y, frame.height, visible.height)
            placed.append(Placed(visible.x + left, top, frame))
        if not any(_overlap(*pair) for pair in combinations(placed, 2)):
            break
    return placed


def _start(middle: float, length: float, room: float) -> float:
    """Returns where something of this length starts, so as to be as near to a middle as it can within the room."""
    return min(max(middle - length / 2, 0), room - length) if length < room else (room - length) / 2


def _overlap(first: Placed, second: Placed) -> bool:
    meet_across = -second.frame.width < second.x - first.x < first.frame.width
    return meet_across and -second.frame.height < second.y - first.y < first.frame.height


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
