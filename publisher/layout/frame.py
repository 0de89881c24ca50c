"""Defines the frame, a measured rectangle of text, shapes and other frames, and helpers that arrange frames.

A frame's origin is its top left corner, and y runs down. Frames never change and know no file format, so one can be
placed anywhere, any number of times, in any document.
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
WHITE: Colour = (1, 1, 1)
EPSILON = 0.01  # points that are added to a measured length, so that rounding cannot make it too short


def to_grey(colour: Colour) -> Colour:
    """Returns the grey that looks as bright as the colour."""
    red, green, blue = colour
    grey = red if red == green == blue else round(0.299 * red + 0.587 * green + 0.114 * blue, 3)
    return grey, grey, grey


class Contour(Struct, frozen=True, gc=False):
    """An outline made of moves. A move of one point is a straight line, and a move of three is a Bézier curve."""

    start: Point
    moves: tuple[Sequence[Point], ...]
    is_closed: bool = True


class Rectangle(Struct, frozen=True, gc=False):
    x: float
    y: float
    width: float
    height: float


class Shape(Struct, frozen=True, gc=False):
    """Outlines that are stroked, filled, or both."""

    outlines: Sequence[Contour | Rectangle]
    stroke: float = 0  # the weight of its line
    colour: Colour = BLACK  # of its line
    fill: Colour | None = None
    dash: tuple[float, ...] = ()


class GlyphRun(Struct, frozen=True, gc=False):
    """A stretch of one line's text in one font. The exporter gets the glyphs from the font, a word at a time."""

    x: float
    baseline: float
    font: Font
    size: float
    colour: Colour
    text: str
    word_spacing: float = 0  # added to each space
    letter_spacing: float = 0  # added to each glyph, beyond the font's tracking
    ends_a_word: bool = False  # it ends a line between words, where a screen reader needs an invisible space


class Tag(Struct, frozen=True, eq=False, gc=False):
    """A frame's role for a screen reader. Each placing of the frame is a new element of the document's structure."""

    role: Role
    description: str = ""
    column_span: int = 1  # of a table's cell
    row_span: int = 1


class Element(Tag, frozen=True):
    """A tag that several frames share as one element of the structure, as the lines of a paragraph do."""

    parent: "Element | None" = None  # by default, whatever its first frame is in


class Link(Struct, frozen=True, gc=False):
    """A mark that makes a frame clickable."""

    target: str  # an address, or `#anchor`
    words: str


class Destination(Struct, frozen=True, gc=False):
    """A mark that makes a frame the target of links to its anchor, an entry in the bookmarks, or both."""

    anchor: str = ""
    bookmark: str = ""
    level: int = 0


class Field(Struct, frozen=True, gc=False):
    """A mark that makes a frame a form field: a text field, or a tick box if its value is true or false."""

    label: str
    appearance: "Frame"  # how its value looks; for a tick box, how it looks when ticked
    value: str | bool
    size: float = 0
    alignment: float = 0  # from 0 for the left to 1 for the right
    is_multiline: bool = False
    group: str = ""  # of a sheet's boxes that share one, only one can be ticked


class Placed(Struct, frozen=True, gc=False):
    """A child frame and the position of its top left corner within its parent."""

    x: float
    y: float
    frame: "Frame"


class Frame(Struct, frozen=True, eq=False, gc=False):
    """A rectangle of content: its shapes are drawn first, then its children, and then its text or its picture."""

    width: float
    height: float
    children: Sequence[Placed] = ()
    shapes: Sequence[Shape] = ()
    runs: Sequence[GlyphRun] = ()
    tag: Tag | None = None
    mark: Link | Destination | Field | None = None  # covers the whole frame
    picture: Picture | None = None
    is_clipped: bool = False  # nothing shows outside it
    is_turned: bool = False  # upside down
    is_sideways: bool = False  # its content runs down from its top right corner, as a spine's title does
    is_text: bool = False  # its parts are already ordered for the language's direction, so it is never mirrored
    bleeds: bool = False  # it is meant to run off the page
    holds_pages: bool = False  # each child is cut out or folded as a page of its own

    def words(self) -> list[str]:
        """Returns the first few runs of its text, to name it by in a message."""
        inner = [word for child in self.children[:10] for word in child.frame.words()]
        return [run.text for run in self.runs] + inner


class InterruptedPage(Frame, frozen=True):
    """The outside of a folded leaf. Its first child is read first, then the next page, and then its other children."""


PARAGRAPH, DECORATION = Tag("paragraph"), Tag("decoration")
_FIELD = Tag("field")


def stack(frames: Iterable[Frame], gap: float = 0) -> Frame:
    """Returns the frames one under another, with their left edges level."""
    children, y, width = [], 0.0, 0.0
    for frame in frames:
        children.append(Placed(0, y, frame))
        y += frame.height + gap
        if frame.width > width:
            width = frame.width
    return children[0].frame if len(children) == 1 else Frame(width, y - gap if children else 0, children)


def beside(frames: Sequence[Frame], gap: float = 0, y_align: float = 0.5) -> Frame:
    """Returns the frames side by side. `y_align` runs from 0 for tops level to 1 for bottoms level."""
    children, x, height = [], 0.0, max(frame.height for frame in frames)
    for frame in frames:
        children.append(Placed(x, (height - frame.height) * y_align, frame))
        x += frame.width + gap
    return Frame(x - gap, height, children)


def aligned(
    frame: Frame, width: float, height: float, x_align: float = 0.5, y_align: float = 0.5, shapes: Sequence[Shape] = ()
) -> Frame:
    """Returns a frame of the given size with `frame` in it. An alignment runs from 0 for the left or top to 1."""
    child = Placed((width - frame.width) * x_align, (height - frame.height) * y_align, frame)
    return Frame(width, height, [child], shapes)


def tagged(frame: Frame, tag: Tag | None, mark: Link | Destination | None = None) -> Frame:
    """Returns the frame wrapped in another that has the tag and the mark."""
    return Frame(frame.width, frame.height, [Placed(0, 0, frame)], tag=tag, mark=mark)


def field_frame(field: Field) -> Frame:
    return Frame(field.appearance.width, field.appearance.height, tag=_FIELD, mark=field)


def upside_down(frame: Frame) -> Frame:
    return Frame(frame.width, frame.height, [Placed(0, 0, frame)], is_turned=True)


def picture_frame(picture: Picture, description: str, width: float, height: float) -> Frame:
    """Returns the picture as large as fits the given size, but never so large that it looks coarse."""
    scale = min(width / picture.width, height / picture.height)
    scale = scale if picture.is_vector else min(scale, picture.natural_width / picture.width)
    return Frame(picture.width * scale, picture.height * scale, tag=Tag("figure", description), picture=picture)
