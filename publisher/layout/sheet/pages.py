"""The pages that a sheet is set on: their margins and frame, and how they fill."""

from functools import lru_cache

from publisher import limits
from publisher.document.sheet import Footer
from publisher.errors import Fault, quote
from publisher.layout import ornaments
from publisher.layout.frame import DECORATION, Frame, Placed, tagged
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.styles import SMALLEST, Styles

_MOST_MARGIN = 13  # millimetres: a sheet needs its room more than a book does
_TALLEST_FOOT = 50 * MM
_FRAME_MARGIN = 10.1  # millimetres: just clear of what a home printer cannot reach


def foot_frame(typesetter: Typesetter, foot: Footer, width: float) -> Frame:
    style = typesetter.styles.text("foot", SMALLEST + 0.5)
    with at(foot):
        if not foot.event:
            return tagged(typesetter.paragraph(foot.origin, style, width, "centre"), DECORATION)
        split = min(typesetter.width(foot.event, style) + 0.01, width / 2)
        origin = typesetter.paragraph(foot.origin, style, width - split - 8)
        event = typesetter.paragraph(foot.event, style, split, "right")
        if event.height > _TALLEST_FOOT:
            raise Fault(f"The event {quote(foot.event)} is too long for the foot of this page.", "Shorten it.")
    children = [Placed(0, 0, origin), Placed(width - split, 0, event)]
    return Frame(width, max(origin.height, event.height), children, tag=DECORATION)


class SheetPage:
    """The foot stands under the frame, if there is one, and all else within it."""

    def __init__(self, styles: Styles, paper: Paper, is_framed: bool) -> None:
        self.styles, self.paper, self.is_framed = styles, paper, is_framed
        upright = paper.turned(is_landscape=False)
        self.is_small = upright.is_small
        self.margin = (
            max(_FRAME_MARGIN * MM, paper.safe) if is_framed else upright.margin(min(styles.theme.margin, _MOST_MARGIN))
        )
        self.inset = (7.0 if self.is_small else 12.0) if is_framed else 0.0
        self.width = paper.width - 2 * (self.margin + self.inset)
        self._frame = lru_cache(8)(self._frame_afresh)

    def height(self, foot: Frame) -> float:
        return self._above(foot) - 2 * self.inset

    def holding(self, body: Frame, foot: Frame) -> Frame:
        paper, margin, left = self.paper, self.margin, self.margin + self.inset
        children = [Placed(margin, margin, self._frame(self._above(foot)))] if self.is_framed else []
        children += [Placed(left, left, body), Placed(left, paper.height - margin - foot.height, foot)]
        return Frame(paper.width, paper.height, children)

    def _above(self, foot: Frame) -> float:
        return self.paper.height - 2 * self.margin - foot.height - (1 if self.is_framed else 4)

    def _frame_afresh(self, height: float) -> Frame:
        width, corners = self.paper.width - 2 * self.margin, self.styles.theme.corners
        return Frame(width, height, shapes=ornaments.page_frame(corners, width, height, self.inset, self.styles.accent))


class Pages:
    """A sheet's pages as they fill. Each after the first opens with the character's name."""

    def __init__(self, top: Frame, height: float, name: str) -> None:
        self.top, self.height, self.name = top, height, name
        self.frames: list[list[Frame]] = [[]]
        self.room = height

    def add(self, frame: Frame, space: float, reminder: Frame | None = None) -> None:
        space = space if self.frames[-1] else 0
        if frame.height + space > self.room + 0.01:
            self.frames.append([self.top, Frame(0, 8), *([reminder] if reminder else [])])
            self.room, space = self.height - sum(one.height for one in self.frames[-1]), 0
            if frame.height > self.room or len(self.frames) > limits.SHEET_PAGES:
                size = "a panel taller than a page" if frame.height > self.room else f"over {limits.SHEET_PAGES} pages"
                raise Fault(f"The sheet of {quote(self.name)} needs {size}.", "Shorten its longest text or list.")
        self.frames[-1] += [Frame(0, space), frame]
        self.room -= frame.height + space
