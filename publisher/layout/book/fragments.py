"""Pieces: the lines, rows and boxes between which a column may end, and at what cost."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from publisher.errors import Place
from publisher.layout.frame import Destination, Frame, Link, Placed, stack

NEVER = 1e6
HARDLY_EVER = NEVER / 10  # only if the column cannot end anywhere else


class TypeSize(NamedTuple):
    size: float
    leading: float  # the page is a grid of these, on which every line of prose sits

    @property
    def airiness(self) -> float:
        """From 0 for tight to 1 for loose."""
        return min(max((self.leading / self.size - 1.2) / 0.18, 0), 1)


class Plate(NamedTuple):
    """A picture that takes a page, or its top or bottom, out to the edges; or that lies behind the text."""

    position: str
    frame: Frame
    room: float = 0  # that it takes from the text


class Growth(NamedTuple):
    """How a table or a picture takes up spare lines: by none, or by from `least` to `most`."""

    least: int
    most: int
    grown: Callable[[float], Frame]  # by so many points


class Fragment(Struct, eq=False, gc=False):
    frame: Frame
    before: float = 0  # the least space above it, dropped at the top of a column
    penalty: float = 0  # for ending a column just above this
    kind: Literal["line", "heading", "block", "row", "slice"] = "line"  # a row or a slice carries a block on
    lead: float | None = None  # how far below its top the grid must be met, if it must
    give: int = 0  # how many blank lines may be added above it, to bring a column level
    growth: Growth | None = None
    repeat: Frame | None = None  # what a column that starts here opens with
    is_wide: bool = False
    starts: str = ""  # a column, a page, a spread or a right-hand page
    floats: Literal["", "in its section", "anywhere"] = ""  # later, rather than leave a hole
    smaller: Callable[[], Frame] | None = None  # another way to set it, rather than leave a hole
    wider: Callable[[], Frame] | None = None  # likewise, across the columns
    plate: Plate | None = None
    anchors: tuple[str, ...] = ()
    subject: str = ""  # what the running foot says from here on
    opens_chapter: bool = False
    likes_the_top: bool = False  # of a page
    name: str = ""  # of a heading or a table, for a proof-reader's note
    place: Place | None = None
    notes: tuple[Frame, ...] = ()  # for the foot of its column
    overhang: float = 0  # how far below it a picture hangs, which the next lines wrap round

    def put_after(self, marks: list[Frame]) -> None:
        """They take no room, and go with it however it is set."""

        def marked(frame: Frame) -> Frame:
            return Frame(frame.width, frame.height, [Placed(0, 0, one) for one in (*marks, frame)])

        self.frame = marked(self.frame)
        if smaller := self.smaller:
            self.smaller = lambda: marked(smaller())
        if wider := self.wider:
            self.wider = lambda: marked(wider())
        if growth := self.growth:
            self.growth = growth._replace(grown=lambda more: marked(growth.grown(more)))

    def recast(self, is_wide: bool) -> "Fragment":
        """In its other form of that width."""
        other = self.smaller if is_wide == self.is_wide else self.wider
        assert other
        return structs.replace(self, frame=other(), growth=None, is_wide=is_wide)

    @property
    def is_unseen(self) -> bool:
        """It takes no room of its own where it was written."""
        return self.plate is not None or bool(self.growth and self.growth.least)

    @property
    def starts_a_page(self) -> bool:
        return self.starts not in ("", "column")


def stacked_whole(fragments: Sequence[Fragment]) -> Frame:
    """For where nothing can break, and there is no grid."""
    frames = []
    for index, fragment in enumerate(fragments):
        frames += [Frame(0, fragment.before if index else 0), fragment.frame]
    return stack(frames)


def marks_in(frame: Frame) -> Iterator[Destination | Link]:
    if isinstance(frame.mark, Destination | Link):
        yield frame.mark
    for child in frame.children:
        yield from marks_in(child.frame)


def anchors_in(frame: Frame) -> tuple[str, ...]:
    return tuple([mark.anchor for mark in marks_in(frame) if isinstance(mark, Destination)])
