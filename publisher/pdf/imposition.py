"""Two half-size pages to a sheet of paper: for cutting apart, or for folding into a booklet."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from publisher.pdf import shapes
from publisher.pdf.box import Box, upside_down
from publisher.pdf.paper import MM, Paper


def _spread(paper: Paper, left: Box, right: Box | None, ink: str = "") -> Box:
    return Box(paper.height, paper.width, [(0, 0, left), *([(paper.half.width, 0, right)] if right else [])], ink)


def two_up(paper: Paper, pages: Iterable[Box]) -> Iterator[Box]:
    middle = paper.half.width
    cut = shapes.polygon([(middle, 10 * MM), (middle, paper.width - 10 * MM)], closed=False)
    ink, halves = shapes.paint(cut, 0.5, colour=shapes.HAIR, dash="5 3"), iter(pages)
    for left, right in zip_longest(halves, halves):
        yield _spread(paper, left, right, ink)


def booklet(paper: Paper, pages: list[Box], flip: str) -> Iterator[Box]:
    """Front then back of each sheet, outermost first. A long-edge flip lands the back on its head."""
    for first in range(0, len(pages) // 2, 2):
        last = len(pages) - 1 - first
        yield _spread(paper, pages[last], pages[first])
        back = _spread(paper, pages[first + 1], pages[last - 1])
        yield upside_down(back) if flip == "long" else back
