"""Chooses a book's type size and leading within its theme's bounds, by laying the text out at several and comparing."""

from collections.abc import Callable, Iterator

from publisher.game.model import Sizes
from publisher.layout.book.text_area import TypeSize
from publisher.layout.book.text_layout import TextLayout

_TIGHTEST_LEADING, USUAL_LEADING, _LOOSEST_LEADING = 1.17, 1.28, 1.4  # ems
_TIGHTEST_GAPS = 0.5  # of their usual size
_SMALL_PAPER_REDUCTION = 1.0  # points
_FULL_ENOUGH = 0.85  # of the last page
_TARGET_FILL = 0.96  # of a budget, that its text should take
_VERY_SHORT_BOOK, _SHORT_BOOK = 12, 32  # pages
_FEW_CHAPTERS = 3
_GOOD_ENOUGH_COST = 130.0  # for each page
_BLEMISH_COST = 300.0
# Where to look round a size: so many points larger, and so many more lines to the page.
_NEIGHBOURS = ((0, 1), (0, -1), (-0.2, 0), (0.2, 1), (-0.4, 0), (0.2, -1), (0, 2), (-0.2, -2), (0.45, 0), (-0.55, 1))


class SizeSearch:
    """A search for the best layout. `lay_out` sets the text once, and `settle` makes its page numbers true."""

    def __init__(
        self,
        sizes: Sizes,
        page_height: float,
        is_small_paper: bool,
        lay_out: Callable[[TypeSize], TextLayout],
        settle: Callable[[TextLayout], TextLayout],
        fixed_leading: float | None = None,
    ) -> None:
        self._fixed_leading = fixed_leading  # in ems, if the theme gives one
        self.page_height, self._lay_out, self._settle = page_height, lay_out, settle
        reduction = _SMALL_PAPER_REDUCTION if is_small_paper else 0.0
        self.normal = max(sizes.normal - reduction, min(sizes.smallest, sizes.normal))
        self.smallest = min(sizes.smallest - reduction / 2, self.normal)
        self.largest = max(sizes.largest, self.normal)
        self._tried: dict[TypeSize, TextLayout] = {}

    def nearest_size(self, size: float, spacing: float, more_lines: int = 0) -> TypeSize:
        """Returns the nearest size and leading that the theme allows, such that whole lines fill the page."""
        size, height = round(min(max(size, self.smallest), self.largest), 2), self.page_height
        if self._fixed_leading:
            return TypeSize(size, size * self._fixed_leading)
        min_lines, max_lines = -int(-height // (size * _LOOSEST_LEADING)), int(height // (size * _TIGHTEST_LEADING))
        lines = min(max(round(height / (size * spacing)) + more_lines, min_lines), max_lines)
        leading = height / max(lines, 1)
        return TypeSize(size, leading, min(_TIGHTEST_GAPS + 7.5 * (leading / size - _TIGHTEST_LEADING), 1))

    def tidiest(self, multiple: int = 1, other_pages: int = 0) -> TextLayout:
        """Returns the best layout near the normal size. With the other pages, it should make a `multiple`."""

        def untidiness(layout: TextLayout) -> float:
            spare_pages = layout.page_count - layout.pages_used + -(layout.page_count + other_pages) % multiple
            return layout.cost + (400 * max(0, spare_pages - 0.6) if layout.page_count > 1 or multiple > 1 else 0)

        normal = self.nearest_size(self.normal, USUAL_LEADING)
        best = self._try(normal)
        if multiple > 1 and best.page_count <= _SHORT_BOOK:
            # A text may be set a tenth or so shorter, or a fifth longer, to suit its binding.
            fewer = (best.page_count + other_pages) // multiple * multiple - other_pages
            goal = fewer if fewer > 0 and best.pages_used < fewer * 1.12 else fewer + multiple
            if best.pages_used > goal * 0.8 and (fitted := self.best_within(goal)).page_count <= goal:
                return fitted
        tries = len(_NEIGHBOURS)
        if best.page_count > _VERY_SHORT_BOOK:  # chapters that start pages have each tried sizes of their own
            tries = 0 if best.page_count > _SHORT_BOOK or len(best.chapters) > _FEW_CHAPTERS else 4
        for layout in self._try_neighbours(normal, tries) if tries else ():
            best = min(best, layout, key=lambda layout: untidiness(layout) + _BLEMISH_COST * _blemish_count(layout))
            if untidiness(best) < _GOOD_ENOUGH_COST * best.page_count and not _blemish_count(best):
                break
        return self._settle(best)

    def best_within(self, budget: int, tries: int = len(_NEIGHBOURS)) -> TextLayout:
        """Returns the layout that best fills a budget of pages, or else the tightest if none is within it."""

        def badness(layout: TextLayout) -> float:
            shortfall = max(0, budget - 1 + _FULL_ENOUGH - layout.pages_used)
            empty_pages = max(_TARGET_FILL * budget - layout.packed_pages, 0)
            return layout.cost + (100 + 1500 * shortfall if shortfall else 0) + 300 * empty_pages

        def within_budget() -> list[TextLayout]:
            return sorted((layout for layout in self._tried.values() if layout.page_count <= budget), key=badness)

        scale = self._find_scale(budget)
        for layout in self._try_neighbours(self._size_at(scale), tries if budget <= _SHORT_BOOK else 4):
            used, best = layout.pages_used, within_budget()
            is_hopeless = (scale == 1 and used < budget - 1) or (scale == 0 and used > budget * 1.15)
            if is_hopeless or (best and badness(best[0]) < _GOOD_ENOUGH_COST * budget):
                break
        # True page numbers may make a layout longer, so tighter ones stand by.
        fallbacks = [self._size_at(scale / 2), self.nearest_size(self.smallest, 1)]
        for type_size in [*(layout.type_size for layout in within_budget()), *fallbacks]:
            if (layout := self._settle(self._try(type_size))).page_count <= budget:
                break
        return layout

    def _size_at(self, scale: float) -> TypeSize:
        """Returns the type at a point on a scale from 0, for small and tight, to 1, for large and loose."""
        size = self.smallest + (self.largest - self.smallest) * scale
        spacing = _TIGHTEST_LEADING + (_LOOSEST_LEADING - _TIGHTEST_LEADING) * (0.15 + 0.7 * scale)
        return self.nearest_size(size, spacing)

    def _find_scale(self, budget: int) -> float:
        """Returns about the point on that scale at which the text fills the budget, after at most five layouts."""
        scale = 0.37
        growth = 4 * (self.largest - self.smallest) / (self.largest + self.smallest) + 0.13  # of the text, from 0 to 1
        fits, overflows = -1.0, 2.0  # the largest that is known to fit, and the smallest that is known not to
        for _ in range(5):
            layout = self._try(self._size_at(scale))
            is_cramped = layout.cost > 1.5 * _GOOD_ENOUGH_COST * budget and layout.packed_pages > 0.75 * budget
            if layout.page_count > budget or is_cramped:
                overflows = scale
            else:
                fits = scale
                if scale == 1 or layout.packed_pages > (_TARGET_FILL - 0.02) * budget:
                    break
            guess = scale + (_TARGET_FILL * budget / max(layout.packed_pages, 0.01) - 1) / growth
            guess = min(guess, scale - 0.12) if overflows == scale else guess
            scale = min(1, max(0, guess if fits < guess < overflows else (max(fits, 0) + min(overflows, 1)) / 2))
        return fits if fits >= 0 else scale

    def _try(self, type_size: TypeSize) -> TextLayout:
        if type_size not in self._tried:
            self._tried[type_size] = self._lay_out(type_size)
        return self._tried[type_size]

    def _try_neighbours(self, centre: TypeSize, count: int) -> Iterator[TextLayout]:
        yield self._try(centre)
        for larger, more_lines in _NEIGHBOURS[:count]:
            yield self._try(self.nearest_size(centre.size + larger, centre.leading / centre.size, more_lines))


def _blemish_count(layout: TextLayout) -> int:
    return len(layout.faults().blemishes)
