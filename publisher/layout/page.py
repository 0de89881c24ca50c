"""Where things go on a page. Lengths are in points."""

from typing import NamedTuple

from publisher.game.model import Theme
from publisher.layout.frame import Frame, Placed
from publisher.layout.paper import MM, Paper

_NARROWEST_COLUMN = 125.0


class Region(NamedTuple):
    """What text is poured into."""

    width: float
    height: float
    columns: int = 1
    gutter: float = 0

    @property
    def column(self) -> float:
        return (self.width - self.gutter * (self.columns - 1)) / self.columns


class PageSpec(NamedTuple):
    trim: Paper
    top: float
    bottom: float
    inner: float
    outer: float
    columns: int = 1
    gutter: float = 0

    @classmethod
    def even(cls, trim: Paper, millimetres: float) -> "PageSpec":
        margin = trim.margin(millimetres)
        return cls(trim, top=margin, bottom=margin, inner=margin, outer=margin)

    @property
    def width(self) -> float:
        return self.trim.width - self.inner - self.outer

    def region(self, room_for_foot: float) -> Region:
        return Region(self.width, self.trim.height - self.top - self.bottom - room_for_foot, self.columns, self.gutter)

    def page(self, body: Frame, foot: Frame | None = None, number: int = 1) -> Frame:
        """An odd page is bound on the side that lines start on."""
        left = self.inner if number % 2 else self.outer
        children = [Placed(left, self.top, body)]
        if foot:
            children.append(Placed(left, self.trim.height - self.bottom - foot.height, foot))
        return Frame(self.trim.width, self.trim.height, children)


def book_page(paper: Paper, theme: Theme) -> PageSpec:
    """With as many of the theme's columns as are wide enough to read."""
    even = PageSpec.even(paper, theme.margin)
    binding = theme.binding * MM if theme.facing else 0
    spec = even._replace(
        top=max(even.top, 12 * MM, paper.safe + 2 * MM),  # a heading may stand a little above the text
        inner=max(even.inner + binding, paper.safe + paper.gutter),
        bottom=min(even.bottom, paper.margin(11.5)),
        gutter=12 if paper.is_small else 16,
    )
    return spec._replace(
        columns=max(min(theme.columns, int((spec.width + spec.gutter) // (_NARROWEST_COLUMN + spec.gutter))), 1)
    )
