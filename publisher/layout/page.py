"""Works out the geometry of a page: its margins, its columns, and the region that text fills."""

from typing import NamedTuple

from publisher.game.model import Theme
from publisher.layout.frame import Frame, Placed
from publisher.layout.paper import MM, Paper

MIN_COLUMN_WIDTH = 125.0  # in which prose can be read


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

    @classmethod
    def with_even_margins(cls, paper: Paper, millimetres: float) -> "PageSpec":
        margin = paper.margin(millimetres)
        return cls(paper, top=margin, bottom=margin, inner=margin, outer=margin)

    @property
    def width(self) -> float:
        return self.paper.width - self.inner - self.outer

    def region(self, foot_height: float) -> Region:
        height = self.paper.height - self.top - self.bottom - foot_height
        return Region(self.width, height, self.columns, self.column_gap)

    def page(self, body: Frame, foot: Frame | None = None, number: int = 1) -> Frame:
        """Returns a whole page with the body and the foot within its margins. An odd page is bound on its left."""
        left = self.inner if number % 2 else self.outer
        children = [Placed(left, self.top, body)]
        if foot:
            children.append(Placed(left, self.paper.height - self.bottom - foot.height, foot))
        return Frame(self.paper.width, self.paper.height, children)


def book_page_spec(paper: Paper, theme: Theme) -> PageSpec:
    """Returns the geometry of a book's pages, with as many of the theme's columns as are wide enough to read."""
    even = PageSpec.with_even_margins(paper, theme.margin)
    binding = theme.binding * MM if theme.facing else 0
    spec = even._replace(
        top=max(even.top, 12 * MM, paper.safe_margin + 2 * MM),  # a heading may stand a little above the text
        inner=max(even.inner + binding, paper.safe_margin + paper.gutter),
        bottom=min(even.bottom, paper.margin(11.5)),
        column_gap=12 if paper.is_small else 16,
    )
    return spec._replace(columns=min(theme.columns, spec.region(0).columns_that_fit(MIN_COLUMN_WIDTH)))
