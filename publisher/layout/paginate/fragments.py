"""Defines the fragment: a line, a row or a box that is never split, with what it costs to end a column above it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct, structs

from publisher.errors import Place
from publisher.layout.frame import Destination, Frame, Link, Placed, stack

# Penalties for ending a column above a fragment.
NEVER = 1e6
HARDLY_EVER = NEVER / 10  # only if the column cannot end anywhere else
MAX_ORDINARY_PENALTY = NEVER / 100  # a break that costs less is one to choose freely among


Edge: TypeAlias = Literal["left", "right"]


class SideRoom(NamedTuple):
    """The room that a page gives to a picture down its side."""

    edge: Edge
    column_width: float  # of the column whose place the picture takes
    top: float  # from the top margin; 0 unless a title or the like stands across the page


class SideArt(NamedTuple):
    """A picture that takes the place of a page's outer column, and so is set only once that page is filled."""

    outer_edges: tuple[Edge, Edge]  # of an even page and of an odd one
    set_in: Callable[[SideRoom], Frame]  # returns the picture in a frame the size of the paper


class Plate(NamedTuple):
    """A picture that runs to the paper's edges: on a whole page, along one edge, or behind the text."""

    position: str
    frame: Frame
    text_height_lost: float = 0
    parity: int | None = None  # for half of a spread: 0 if it is the even page's, and 1 if the odd page's
    covers_foot: bool = False  # so that its page has no running foot
    side_art: SideArt | None = None  # for one down the side, whose own frame is empty


class Filler(NamedTuple):
    """A picture that prints only where there would be a hole of at least `min_height`."""

    min_height: float
    max_height: float
    set_at: Callable[[float], Frame]  # returns the picture in a frame of that height


class Fragment(Struct, eq=False):  # the garbage collector must see it, since its functions refer back to its galley
    """A frame, and all that pagination needs to know to place it."""

    frame: Frame
    space_before: float = 0  # which is dropped at the top of a column
    penalty: float = 0  # for ending a column just above it
    kind: Literal["line", "heading", "block", "row", "slice"] = "line"  # a row or a slice continues a block
    filler: Filler | None = None
    repeated_head: Frame | None = None  # that a column opens with if it starts here
    columns: int = 0  # in its band: 1 if it spans the page, and 0 for as many as the text round it has
    starts: str = ""  # a new `column`, `page`, `spread` or `right` page
    floats: Literal["", "in its section", "past headings", "anywhere"] = ""  # how far it may move on, to spare a hole
    introduction_length: int = 0  # how many of the fragments before it float with it
    smaller: Callable[[], Frame] | None = None  # sets it more tightly, rather than leave a hole
    wider: Callable[[], Frame] | None = None  # sets it across the columns, likewise
    plate: Plate | None = None
    anchors: tuple[str, ...] = ()
    running_title: str = ""  # what the foot of the page says from here on
    page_style: str = ""  # of the page that it is on
    heading_level: int = 0  # from 1 for the outermost, if it starts a section
    is_numbered: bool = False  # it starts a section such as a keyed room, which no table floats into
    opens_chapter: bool = False
    backdrop: Frame | None = None  # runs behind it to the edges of a page that it starts
    prefers_page_top: bool = False
    is_table: bool = False  # or the top of one
    is_introduced: bool = False  # it is a table with only a few words between it and its heading
    is_in_a_handout: bool = False  # it is a slice of one that is too long to be whole
    name: str = ""  # of a heading or a table, for messages
    place: Place | None = None
    linking_places: tuple[Place, ...] = ()  # of the texts whose cross-references may be in it or its footnotes
    footnotes: tuple[Frame, ...] = ()
    space_after: float = 0  # the least under a block that floats, whatever comes to follow it
    overhang: float = 0  # how far below it a picture hangs, which the next lines wrap round

    def prepend_marks(self, marks: list[Frame]) -> None:
        """Puts empty frames, such as anchors, in front of the fragment in every form that it can take."""

        def marked(frame: Frame) -> Frame:
            return Frame(frame.width, frame.height, [Placed(0, 0, child) for child in (*marks, frame)])

        self.frame = marked(self.frame)
        if smaller := self.smaller:
            self.smaller = lambda: marked(smaller())
        if wider := self.wider:
            self.wider = lambda: marked(wider())
        if filler := self.filler:
            self.filler = filler._replace(set_at=lambda height: marked(filler.set_at(height)))

    def alternative(self, is_wide: bool) -> "Fragment":
        """Returns the fragment in its other form: `smaller` at its own width, or else `wider`."""
        set_frame = self.smaller if is_wide == self.is_wide else self.wider
        assert set_frame
        return structs.replace(self, frame=set_frame(), columns=1 if is_wide else self.columns)

    @property
    def is_wide(self) -> bool:
        return self.columns == 1

    @property
    def is_placeholder(self) -> bool:
        """Whether it stands for a plate or a filler picture, which takes no room where it was written."""
        return self.plate is not None or self.filler is not None

    @property
    def starts_a_page(self) -> bool:
        return self.starts not in ("", "column")


def stack_fragments(fragments: Sequence[Fragment]) -> Frame:
    """Returns the fragments as one frame, for where nothing can break."""
    frames = []
    for index, fragment in enumerate(fragments):
        frames += [Frame(0, fragment.space_before if index else 0), fragment.frame]
    return stack(frames)


def marks_in(frame: Frame) -> Iterator[Destination | Link]:
    if isinstance(frame.mark, Destination | Link):
        yield frame.mark
    for child in frame.children:
        yield from marks_in(child.frame)


def anchors_in(frame: Frame) -> tuple[str, ...]:
    return tuple([mark.anchor for mark in marks_in(frame) if isinstance(mark, Destination)])
