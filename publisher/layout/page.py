"""Works out the geometry of a page: its margins, its columns, and the region that text fills."""

from typing import Literal, NamedTuple

from publisher.game.model import Margins, Theme
from publisher.layout.frame import Frame, Placed
from publisher.layout.paper import MM, Paper

MIN_COLUMN_WIDTH = 125.0  # in which prose can be read
HEAD_HEIGHT = 22.0  # of a running head, with the space under it
_SIDE_TITLE_ROOM = 19.0
_FOOT_HEIGHTS = {"foot": 25.0, "head": 18.0, "side": 0.0, "none": 0.0}  # by where the running titles are
_HEADING_RISE = 1.7 * MM  # by which a heading may stand above the text
_TAB_ROOM = 11 * MM
_USUAL_BOTTOM = 11.5  # millimetres
_MAX_MARGIN = 0.2  # of the paper's shorter side


class Region(NamedTuple):
    """The part of a page that text fills, in one column or several."""

    width: float
    height: float
    columns: int = 1
    column_gap: float = 0

    @property
    def column_width(self) -> float:
        return (self.width - self.column_gap * (self.columns - 1)) / self.columns

    def columns_that_fit(self, min_width: float) -> int:
        return max(int((self.width + self.column_gap) // (min_width + self.column_gap)), 1)


class PageSpec(NamedTuple):
    """The paper, margins and columns of a page. The inner margin is at the binding."""

    paper: Paper
    top: float
    bottom: float
    inner: float
    outer: float
    columns: int = 1
    column_gap: float = 0
    titles_at: Literal["foot", "head", "side", "none"] = "foot"  # where its running titles are
    is_facing: bool = True

    @classmethod
    def with_even_margins(cls, paper: Paper, millimetres: float) -> "PageSpec":
        margin = paper.margin(millimetres)
        return cls(paper, top=margin, bottom=margin, inner=margin, outer=margin)

    @property
    def width(self) -> float:
        return self.paper.width - self.inner - self.outer

    @property
    def region(self) -> Region:
        height = self.paper.height - self.top - self.bottom - _FOOT_HEIGHTS[self.titles_at]
        return Region(self.width, height, self.columns, self.column_gap)

    def is_right_hand(self, number: int) -> bool:
        """Returns whether a page is bound on its left, as odd pages are, and all pages that do not face another."""
        return number % 2 == 1 or not self.is_facing

    def left_margin(self, number: int) -> float:
        return self.inner if self.is_right_hand(number) else self.outer

    def beside_art(self, column_width: float) -> "PageSpec":
        """Returns the geometry of a page whose outer column and margin have a picture in their place."""
        titles_at = "foot" if self.titles_at == "side" else self.titles_at
        return self._replace(outer=self.outer + column_width + self.column_gap, titles_at=titles_at)

    def page(self, body: Frame, foot: Frame | None = None, number: int = 1) -> Frame:
        """Returns a whole page with the body and the foot within its margins."""
        left = self.left_margin(number)
        children = [Placed(left, self.top, body)]
        if foot:
            children.append(Placed(left, self.paper.height - self.bottom - foot.height, foot))
        return Frame(self.paper.width, self.paper.height, children)


def book_page_spec(paper: Paper, theme: Theme) -> PageSpec:
    """Returns the geometry of a book's pages, with as many of the theme's columns as are wide enough to read."""
    if paper.is_panel:
        side, end = paper.least_margin, paper.least_margin + _HEADING_RISE
        return PageSpec(paper, top=end, bottom=end, inner=side, outer=side, titles_at="none", is_facing=False)
    even = paper.margin(theme.margin)
    margins = theme.margins or (None if paper.is_small else theme.large_page_margins) or Margins(place=theme.place)
    top, bottom, inner, outer = (
        max(min(millimetres * MM, min(paper.size) * _MAX_MARGIN), paper.safe_margin) if millimetres else even
        for millimetres in (margins.top, margins.bottom, margins.inner, margins.outer)
    )
    lacks_room = theme.running_titles == "side" and outer < paper.least_margin + _SIDE_TITLE_ROOM
    titles_at = "foot" if lacks_room else theme.running_titles
    head_height = HEAD_HEIGHT if titles_at == "head" else _HEADING_RISE
    tab_width = _TAB_ROOM if "tab" in theme.styles and theme.styles["tab"].fill != "none" else 0
    spec = PageSpec(
        paper,
        top=max(top, paper.least_margin + head_height),
        bottom=bottom if margins.bottom else min(even, paper.margin(_USUAL_BOTTOM)),
        inner=max(inner + (theme.binding * MM if theme.facing else 0), paper.safe_margin + paper.gutter),
        outer=max(outer, tab_width),
        column_gap=12 if paper.is_small else 16,
        titles_at=titles_at,
        is_facing=theme.facing,
    )
    return spec._replace(columns=min(theme.columns, spec.region.columns_that_fit(MIN_COLUMN_WIDTH)))
