"""Several pages to a side of paper: for cutting apart, or for folding into a booklet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from publisher.layout import shapes
from publisher.layout.frame import Contour, Frame, Placed, Point, Shape, upside_down
from publisher.layout.paper import MM, Paper
from publisher.layout.styles import HAIR

_UNREACHED = 10.1 * MM  # by a home printer
_SAVED_MARGIN = 5.5 * MM  # of a quarter page, on the sides where it is cut and so needs less
_MARK, _MARK_WEIGHT, _MARK_COLOUR = 2.2 * MM, 0.3, (0.25, 0.25, 0.25)


class TwoSided(NamedTuple):
    """What is printed in one place, on the two sides of the paper."""

    front: Frame
    back: Frame | None = None


class _Spot(NamedTuple):
    x: float
    y: float
    piece: TwoSided


def _front(paper: Paper, spots: Sequence[_Spot], guides: Sequence[Shape] = ()) -> Frame:
    return Frame(*paper.size, [Placed(x, y, piece.front) for x, y, piece in spots], guides, holds_pages=True)


def _back(paper: Paper, spots: Sequence[_Spot], flip: str) -> Frame:
    """Turning the paper over swaps left and right, or on its other edge lands the back on its head."""
    backs = [Placed(paper.width - x - front.width, y, back) for x, y, (front, back) in spots if back]
    side = Frame(*paper.size, backs, holds_pages=True)
    upright_edge = "short" if paper.width > paper.height else "long"
    return side if flip == upright_edge else upside_down(side)


def _line(start: Point, end: Point) -> Contour:
    return shapes.polygon([start, end], is_closed=False)


def booklet(paper: Paper, pages: list[Frame], flip: str) -> Iterator[Frame]:
    """Front then back of each sheet, outermost first."""
    side = paper.sideways
    for first in range(0, len(pages) // 2, 2):
        last = len(pages) - 1 - first
        spots = [
            _Spot(0, 0, TwoSided(pages[last], pages[last - 1])),
            _Spot(paper.half.width, 0, TwoSided(pages[first], pages[first + 1])),
        ]
        yield _front(side, spots)
        yield _back(side, spots, flip)


def share_of(paper: Paper, up: int) -> Paper:
    """The page of which so many go on a side. Quarters overlap, but only in their margins."""
    if up == 4:
        return Paper(paper.width / 2 + _SAVED_MARGIN, paper.height / 2 + _SAVED_MARGIN)
    return paper.half if up == 2 else paper


def alike_together(pages: Iterable[Frame], up: int) -> Iterator[Frame]:
    """Each waits for enough that are the same way up to fill a side."""
    waiting: dict[bool, list[Frame]] = {}
    for page in pages:
        is_wide = page.width > page.height
        alike = waiting.setdefault(is_wide, [])
        alike.append(page)
        if len(alike) == up:
            yield from waiting.pop(is_wide)
    for alike in waiting.values():
        yield from alike


def n_up(paper: Paper, pages: Iterable[Frame], up: int) -> Iterator[Frame]:
    """Two or four to a side, with dashed lines to cut along. The paper turns when the pages do."""
    share = share_of(paper, up)
    for is_usual, run in groupby(pages, lambda page: (page.width > page.height) == (share.width > share.height)):
        side = paper if is_usual == (up == 4) else paper.sideways
        yield from _n_up(side, share if is_usual else share.sideways, run, up)


def _n_up(side: Paper, share: Paper, pages: Iterator[Frame], up: int) -> Iterator[Frame]:
    width, height = side.size
    corners = list(dict.fromkeys((x, y) for y in (0, height - share.height) for x in (0, width - share.width)))
    cuts = [_line((width / 2, _UNREACHED), (width / 2, height - _UNREACHED))] if share.width < width else []
    cuts += [_line((_UNREACHED, height / 2), (width - _UNREACHED, height / 2))] if share.height < height else []
    while some := list(islice(pages, up)):
        spots = [_Spot(x, y, TwoSided(page)) for (x, y), page in zip(corners, some, strict=False)]
        yield _front(side, spots, [Shape(cuts, 0.5, HAIR, dash=(5, 3))])


def overlap(up: int) -> float:
    """How much of each edge of such a page may lie beyond a cut."""
    return _SAVED_MARGIN if up == 4 else 0


def holds(paper: Paper, width: float, height: float) -> bool:
    """Whether a card fits on the paper, one way up or the other."""
    return any(_has_room(side, width, height) for side in (paper, paper.sideways))


def _has_room(side: Paper, width: float, height: float) -> bool:
    return width <= side.width - 2 * _UNREACHED + 0.01 and height <= side.height - 2 * _UNREACHED + 0.01


def cards(paper: Paper, pieces: Sequence[TwoSided], flip: str | None) -> Iterator[Frame]:
    """Edge to edge, so that one cut parts two; on paper that is turned, if that saves some. No `flip`, no backs."""
    ways = [paper, paper.sideways]
    sizes = {(piece.front.width, piece.front.height) for piece in pieces}
    fitting = [side for side in ways if all(_has_room(side, *size) for size in sizes)]
    if not fitting:
        for _, run in groupby(pieces, lambda piece: _has_room(paper, piece.front.width, piece.front.height)):
            yield from cards(paper, list(run), flip)
        return
    side, leaves = min([(side, _packed(side, pieces)) for side in fitting], key=lambda way: len(way[1]))
    for spots in leaves:
        yield _front(side, spots, [_cut_marks(side, spots)])
        if flip:
            yield _back(side, spots, flip)


def _packed(side: Paper, pieces: Sequence[TwoSided]) -> list[list[_Spot]]:
    """In rows of one height, so that every cut across is straight; and in the middle of the paper."""
    leaves: list[list[_Spot]] = []
    x = y = row = widest = tallest = 0.0
    for piece in sorted(pieces, key=lambda piece: -piece.front.height):
        width, height = piece.front.width, piece.front.height
        if height != row or not _has_room(side, x + width, height):
            x, y, row = 0, y + row, height
        if not (leaves and _has_room(side, width, y + height)):
            leaves.append([])
            y = 0
        leaves[-1].append(_Spot(x, y, piece))
        x += width
        widest, tallest = max(widest, x), max(tallest, y + height)
    left = (side.width - widest) / 2
    top = (side.height - tallest) / 2 if len(leaves) > 1 else min((side.height - tallest) / 2, _UNREACHED + 2 * _MARK)
    return [[_Spot(left + x, top + y, piece) for x, y, piece in spots] for spots in leaves]


def _cut_marks(side: Paper, spots: Sequence[_Spot]) -> Shape:
    """Each corner is marked along its own card's edges, and beyond the outermost cards as far as a printer reaches."""
    boxes = [(x, y, x + front.width, y + front.height) for x, y, (front, _) in spots]
    left, top, right, bottom = (end(box[at] for box in boxes) for at, end in enumerate((min, min, max, max)))
    outside = {
        ("x", left): max(left - 2 * _MARK, _UNREACHED),
        ("x", right): min(right + 2 * _MARK, side.width - _UNREACHED),
        ("y", top): max(top - 2 * _MARK, _UNREACHED),
        ("y", bottom): min(bottom + 2 * _MARK, side.height - _UNREACHED),
    }
    lines: dict[tuple[Point, Point], None] = {}
    for x0, y0, x1, y1 in boxes:
        for x, across in ((x0, _MARK), (x1, -_MARK)):
            for y, down in ((y0, _MARK), (y1, -_MARK)):
                lines[(outside.get(("x", x), x), y), (x + across, y)] = None
                lines[(x, outside.get(("y", y), y)), (x, y + down)] = None
    return Shape([_line(*ends) for ends in lines], _MARK_WEIGHT, _MARK_COLOUR)
