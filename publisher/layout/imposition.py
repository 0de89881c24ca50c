"""Arranges several pages or cards on each side of the paper, to be cut apart or folded into a booklet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from publisher.layout import shapes
from publisher.layout.frame import EPSILON, Contour, Frame, Placed, Point, Shape, upside_down
from publisher.layout.paper import MM, Paper
from publisher.layout.styles import RULE_GREY

_UNPRINTABLE_EDGE = 10.1 * MM  # that a home printer cannot reach
_QUARTER_OVERLAP = 5.5 * MM  # a quarter page needs that much less margin on the sides where it is cut
_CUT_MARK_LENGTH, _CUT_MARK_WEIGHT, _CUT_MARK_COLOUR = 2.2 * MM, 0.3, (0.25, 0.25, 0.25)


class TwoSided(NamedTuple):
    """A card or a page, and what is printed behind it."""

    front: Frame
    back: Frame | None = None


class _Imposed(NamedTuple):
    """A card or a page, and its position on the front of the paper."""

    x: float
    y: float
    sides: TwoSided


def booklet(paper: Paper, pages: list[Frame], flip: str) -> Iterator[Frame]:
    """Yields the front and then the back of each sheet of a folded booklet, from the outermost in.

    `paper` is the size of the pages, of which two meet at the fold of a sheet.
    """
    sheet = paper.doubled
    fold = sheet.width / 2
    for first in range(0, len(pages) // 2, 2):
        last = len(pages) - 1 - first
        halves = [
            _Imposed(fold - paper.width, 0, TwoSided(pages[last], pages[last - 1])),
            _Imposed(fold, 0, TwoSided(pages[first], pages[first + 1])),
        ]
        yield _front(sheet, halves)
        yield _back(sheet, halves, flip)


def n_up_page_size(paper: Paper, up: int) -> Paper:
    """Returns the size of a page of which `up` go on a side. Quarters overlap, but only in their margins."""
    if up == 4:
        return Paper(paper.width / 2 + _QUARTER_OVERLAP, paper.height / 2 + _QUARTER_OVERLAP)
    return paper.half if up == 2 else paper


def n_up_overlap(up: int) -> float:
    """Returns how much of each edge of a page may lie beyond a cut, where `up` pages share a side."""
    return _QUARTER_OVERLAP if up == 4 else 0


def group_by_orientation(pages: Iterable[Frame], up: int) -> Iterator[Frame]:
    """Yields the pages reordered so that each `up` of them are all portrait or all landscape."""
    waiting: dict[bool, list[Frame]] = {}
    for page in pages:
        is_landscape = page.width > page.height
        group = waiting.setdefault(is_landscape, [])
        group.append(page)
        if len(group) == up:
            yield from waiting.pop(is_landscape)
    for group in waiting.values():
        yield from group


def n_up(paper: Paper, pages: Iterable[Frame], up: int) -> Iterator[Frame]:
    """Yields sides of two or four pages, with dashed lines to cut along. The paper turns when the pages do."""
    size = n_up_page_size(paper, up)
    for is_upright, run in groupby(pages, lambda page: (page.width > page.height) == (size.width > size.height)):
        turned_paper = paper if is_upright == (up == 4) else paper.sideways
        yield from _n_up_sides(turned_paper, size if is_upright else size.sideways, run, up)


def _n_up_sides(paper: Paper, page_size: Paper, pages: Iterator[Frame], up: int) -> Iterator[Frame]:
    (width, height), edge = paper.size, _UNPRINTABLE_EDGE
    corners = list(dict.fromkeys((x, y) for y in (0, height - page_size.height) for x in (0, width - page_size.width)))
    cuts = [_line((width / 2, edge), (width / 2, height - edge))] if page_size.width < width else []
    cuts += [_line((edge, height / 2), (width - edge, height / 2))] if page_size.height < height else []
    while batch := list(islice(pages, up)):
        imposed = [_Imposed(x, y, TwoSided(page)) for (x, y), page in zip(corners, batch, strict=False)]
        yield _front(paper, imposed, [Shape(cuts, 0.5, RULE_GREY, dash=(5, 3))])


def card_fits(paper: Paper, width: float, height: float) -> bool:
    """Returns whether a card fits on the paper, one way up or the other."""
    return any(_is_printable(turned, width, height) for turned in (paper, paper.sideways))


def card_sheets(paper: Paper, cards: Sequence[TwoSided], flip: str | None) -> Iterator[Frame]:
    """Yields sides of cards, edge to edge so that one cut parts two. Without `flip` the backs are left out.

    The paper is turned if that saves some.
    """
    sizes = {(card.front.width, card.front.height) for card in cards}
    usable = [turned for turned in (paper, paper.sideways) if all(_is_printable(turned, *size) for size in sizes)]
    if not usable:
        for _, run in groupby(cards, lambda card: _is_printable(paper, card.front.width, card.front.height)):
            yield from card_sheets(paper, list(run), flip)
        return
    paper, sheets = min([(turned, _pack(turned, cards)) for turned in usable], key=lambda packing: len(packing[1]))
    for sheet in sheets:
        yield _front(paper, sheet, [_cut_marks(paper, sheet)])
        if flip:
            yield _back(paper, sheet, flip)


def _is_printable(paper: Paper, width: float, height: float) -> bool:
    edges = 2 * _UNPRINTABLE_EDGE
    return width <= paper.width - edges + EPSILON and height <= paper.height - edges + EPSILON


def _pack(paper: Paper, cards: Sequence[TwoSided]) -> list[list[_Imposed]]:
    """Returns the cards of each sheet, centred, in rows of one height so that every cut across is straight."""
    sheets: list[list[_Imposed]] = []
    x = y = row_height = used_width = used_height = 0.0
    for card in sorted(cards, key=lambda card: -card.front.height):
        width, height = card.front.width, card.front.height
        if height != row_height or not _is_printable(paper, x + width, height):
            x, y, row_height = 0, y + row_height, height
        if not (sheets and _is_printable(paper, width, y + height)):
            sheets.append([])
            y = 0
        sheets[-1].append(_Imposed(x, y, card))
        x += width
        used_width, used_height = max(used_width, x), max(used_height, y + height)
    left, top = (paper.width - used_width) / 2, (paper.height - used_height) / 2
    if len(sheets) <= 1:
        top = min(top, _UNPRINTABLE_EDGE + 2 * _CUT_MARK_LENGTH)
    return [[_Imposed(left + x, top + y, card) for x, y, card in sheet] for sheet in sheets]


def _cut_marks(paper: Paper, cards: Sequence[_Imposed]) -> Shape:
    """Returns a mark at each corner of each card. Those of the outermost cards run on as far as a printer reaches."""
    length = _CUT_MARK_LENGTH
    boxes = [(x, y, x + front.width, y + front.height) for x, y, (front, _) in cards]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    outer_x = {
        left: max(left - 2 * length, _UNPRINTABLE_EDGE),
        right: min(right + 2 * length, paper.width - _UNPRINTABLE_EDGE),
    }
    outer_y = {
        top: max(top - 2 * length, _UNPRINTABLE_EDGE),
        bottom: min(bottom + 2 * length, paper.height - _UNPRINTABLE_EDGE),
    }
    lines: dict[tuple[Point, Point], None] = {}  # an ordered set
    for x0, y0, x1, y1 in boxes:
        for x, dx in ((x0, length), (x1, -length)):
            for y, dy in ((y0, length), (y1, -length)):
                lines[(outer_x.get(x, x), y), (x + dx, y)] = None
                lines[(x, outer_y.get(y, y)), (x, y + dy)] = None
    return Shape([_line(*ends) for ends in lines], _CUT_MARK_WEIGHT, _CUT_MARK_COLOUR)


def _front(paper: Paper, imposed: Sequence[_Imposed], guides: Sequence[Shape] = ()) -> Frame:
    return Frame(*paper.size, [Placed(x, y, sides.front) for x, y, sides in imposed], guides, holds_pages=True)


def _back(paper: Paper, imposed: Sequence[_Imposed], flip: str) -> Frame:
    """Returns the back of a sheet. Turning it on its side edge swaps left and right; on the other it is upside down."""
    backs = [Placed(paper.width - x - front.width, y, back) for x, y, (front, back) in imposed if back]
    side = Frame(*paper.size, backs, holds_pages=True)
    side_edge = "short" if paper.width > paper.height else "long"
    return side if flip == side_edge else upside_down(side)


def _line(start: Point, end: Point) -> Contour:
    return shapes.polygon([start, end], is_closed=False)
