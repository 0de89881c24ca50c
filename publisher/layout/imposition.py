"""Two half-size pages to a sheet of paper: for cutting apart, or for folding into a booklet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from publisher.layout import shapes
from publisher.layout.frame import Frame, Placed, Shape, upside_down
from publisher.layout.paper import MM, Paper
from publisher.layout.styles import HAIR


def _spread(paper: Paper, left: Frame, right: Frame | None, guides: Sequence[Shape] = ()) -> Frame:
    children = [Placed(0, 0, left), *([Placed(paper.half.width, 0, right)] if right else [])]
    return Frame(paper.height, paper.width, children, guides)


def two_up(paper: Paper, pages: Iterable[Frame]) -> Iterator[Frame]:
    middle, halves = paper.half.width, iter(pages)
    cut = shapes.polygon([(middle, 10 * MM), (middle, paper.width - 10 * MM)], is_closed=False)
    for left, right in zip_longest(halves, halves):
        yield _spread(paper, left, right, [Shape([cut], 0.5, HAIR, dash=(5, 3))])


def booklet(paper: Paper, pages: list[Frame], flip: str) -> Iterator[Frame]:
    """Front then back of each sheet, outermost first. A long-edge flip lands the back on its head."""
    for first in range(0, len(pages) // 2, 2):
        last = len(pages) - 1 - first
        yield _spread(paper, pages[last], pages[first])
        back = _spread(paper, pages[first + 1], pages[last - 1])
        yield upside_down(back) if flip == "long" else back
