"""Frames: measured pieces of a page. A frame's origin is its top left corner and y runs down.

They never change and know no file format, so one can be placed anywhere, any number of times, in any document.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from publisher.media.assets import Picture
from publisher.text.shaper import Font

Colour: TypeAlias = tuple[float, float, float]
Point: TypeAlias = tuple[float, float]
Role: TypeAlias = Literal[
    "part", "section", "aside", "title", "heading1", "heading2", "heading3", "heading4", "paragraph", "caption",
    "figure", "list", "item", "bullet", "item body", "table", "row", "head cell", "cell", "contents", "contents entry",
    "index", "note", "link", "field", "decoration",
]  # fmt: skip

BLACK: Colour = (0, 0, 0)


def to_grey(colour: Colour) -> Colour:
    red, green, blue = colour
    grey = red if red == green == blue else round(0.299 * red + 0.587 * green + 0.114 * blue, 3)
    return grey, grey, grey


class Contour(Struct, frozen=True, gc=False):
    """A move of one point is a line, and one of three a curve."""

    start: Point
    moves: tuple[Sequence[Point], ...]
    is_closed: bool = True


class Rectangle(Struct, frozen=True, gc=False):
    x: float
    y: float
    width: float
    height: float


class Shape(Struct, frozen=True, gc=False):
    outlines: Sequence[Contour | Rectangle]
    stroke: float = 0
    colour: Colour = BLACK
    fill: Colour | None = None
    dash: tuple[float, ...] = ()


class GlyphRun(Struct, frozen=True, gc=False):
    """Its glyphs are those that its font gives for each of its words."""

    x: float
    baseline: float
    font: Font
    size: float
    colour: Colour
    text: str
    word_spacing: float = 0  # added to each space
    letter_spacing: float = 0  # added to each glyph, beyond the font's tracking
    ends_a_word: bool = False  # and its line, where someone who hears the page needs the space that nobody sees


class Tag(Struct, frozen=True, eq=False, gc=False):
    """What a frame is, to someone who hears the page. Each time that the frame is placed, it is another one."""

    role: Role
    description: str = ""


class Element(Tag, frozen=True):
    """One thing that is spread over several frames, such as a paragraph over its lines."""

    parent: "Element | None" = None  # by default, whatever its first frame is in


class Link(Struct, frozen=True, gc=False):
    target: str  # an address, or `#anchor`
    words: str


class Destination(Struct, frozen=True, gc=False):
    anchor: str = ""
    bookmark: str = ""
    level: int = 0


class Field(Struct, frozen=True, gc=False):
    """A form field. `look` is how its value appears: for a tick box, how it appears when ticked."""

    label: str
    appearance: "Frame"
    value: str | bool
    size: float = 0
    alignment: float = 0  # from 0 for the left to 1 for the right
    is_multiline: bool = False
    group: str = ""  # of a sheet's boxes that share one, only one can be ticked


class Placed(Struct, frozen=True, gc=False):
    x: float
    y: float
    frame: "Frame"


class Frame(Struct, frozen=True, eq=False, gc=False):
    """Drawn as its shapes, then its children, then its text or its picture. Its mark covers the whole of it."""

    width: float
    height: float
    children: Sequence[Placed] = ()
    shapes: Sequence[Shape] = ()
    runs: Sequence[GlyphRun] = ()
    tag: Tag | None = None
    mark: Link | Destination | Field | None = None
    picture: Picture | None = None
    is_clipped: bool = False  # nothing shows outside it
    is_turned: bool = False  # upside down
    is_sideways: bool = False  # what is in it runs down from its top right corner, as a spine's title does
    is_text: bool = False  # set lines, whose parts are already in their order for the language's direction
    bleeds: bool = False  # it is meant to run off the page
    holds_pages: bool = False  # each child is cut out or folded as a page of its own

    def words(self) -> list[str]:
        """Returns the first few runs of its text, to name it by in a message."""
        inner = [word for child in self.children[:10] for word in child.frame.words()]
        return [run.text for run in self.runs] + inner


PARAGRAPH, DECORATION = Tag("paragraph"), Tag("decoration")
_FIELD = Tag("field")


def stack(frames: Iterable[Frame], gap: float = 0) -> Frame:
    children, y, width = [], 0.0, 0.0
    for frame in frames:
        children.append(Placed(0, y, frame))
        y += frame.height + gap
        if frame.width > width:
            width = frame.width
    return children[0].frame if len(children) == 1 else Frame(width, y - gap if children else 0, children)


def beside(frames: Sequence[Frame], gap: float = 0, down: float = 0.5) -> Frame:
    """`down` runs from 0 for tops level to 1 for bottoms level."""
    children, x, height = [], 0.0, max(frame.height for frame in frames)
    for frame in frames:
        children.append(Placed(x, (height - frame.height) * down, frame))
        x += frame.width + gap
    return Frame(x - gap, height, children)


def within(
    frame: Frame, width: float, height: float, across: float = 0.5, down: float = 0.5, shapes: Sequence[Shape] = ()
) -> Frame:
    return Frame(width, height, [Placed((width - frame.width) * across, (height - frame.height) * down, frame)], shapes)


def tagged(frame: Frame, tag: Tag | None, mark: Link | Destination | None = None) -> Frame:
    return Frame(frame.width, frame.height, [Placed(0, 0, frame)], tag=tag, mark=mark)


def field_frame(field: Field) -> Frame:
    return Frame(field.appearance.width, field.appearance.height, tag=_FIELD, mark=field)


def upside_down(frame: Frame) -> Frame:
    return Frame(frame.width, frame.height, [Placed(0, 0, frame)], is_turned=True)


def picture_frame(picture: Picture, description: str, width: float, height: float) -> Frame:
    """As large as fits, but never coarse."""
    scale = min(width / picture.width, height / picture.height)
    scale = scale if picture.is_vector else min(scale, picture.natural_width / picture.width)
    return Frame(picture.width * scale, picture.height * scale, tag=Tag("figure", description), picture=picture)
