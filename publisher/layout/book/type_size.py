"""Chooses the size and the leading of a text, within its theme's bounds: the tidiest, or the best for a budget."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from publisher.game.model import Sizes
from publisher.layout.book.fragments import TypeSize
from publisher.layout.book.paginate import FilledPage, Pagination

_TIGHTEST, _USUAL, _LOOSEST = 1.17, 1.28, 1.4  # leading, in ems
_SMALLER_ON_A_SMALL_PAGE = 1.0
_FULL_ENOUGH = 0.85  # of the last page
_FILLED = 0.9  # of a budget, that its text should take before anything is stretched
_SHORT_BOOK = 32  # pages
_GOOD_ENOUGH = 65.0  # cost per page
# Where to look round a setting: so many points larger, and so many more lines to the page.
_NEIGHBOURS = ((0, 1), (0, -1), (-0.2, 0), (0.2, 1), (-0.4, 0), (0.2, -1), (0, 2), (-0.2, -2), (0.45, 0), (-0.55, 1))


class TextLayout(NamedTuple):
    """The flows follow one another, each from a new page."""

    setting: TypeSize
    flows: list[Pagination]
    is_settled: bool  # whether it quotes its own page numbers
    numbers: dict[str, int] | None = None  # the page of each anchor

    def numbered(self, first_page: int) -> Iterator[tuple[int, tuple[Pagination, FilledPage]]]:
        return enumerate(((flow, page) for flow in self.flows for page in flow.pages), first_page)

    @property
    def pages(self) -> int:
        return sum(len(flow.pages) for flow in self.flows)

    @property
    def used(self) -> float:
        return self.pages - len(self.flows[-1].pages) + self.flows[-1].used()

    @property
    def text(self) -> float:
        """How many pages it would take with no room to spare on any."""
        return sum(flow.fullness(page) for flow in self.flows for page in flow.pages)

    @property
    def cost(self) -> float:
        return sum(flow.cost for flow in self.flows)


class Fitter:
    """`lay` sets the text once, and `settle` makes the page numbers in that true."""

    def __init__(
        self,
        sizes: Sizes,
        height: float,
        is_small: bool,
        lay: Callable[[TypeSize], TextLayout],
        settle: Callable[[TextLayout], TextLayout],
    ) -> None:
        self.height, self.lay, self.settle = height, lay, settle
        smaller = _SMALLER_ON_A_SMALL_PAGE if is_small else 0.0
        self.normal = max(sizes.normal - smaller, min(sizes.smallest, sizes.normal))
        self.smallest = min(sizes.smallest - smaller / 2, self.normal)
        self.largest = max(sizes.largest, self.normal)
        self._tried: dict[TypeSize, TextLayout] = {}

    def setting(self, size: float, spacing: float, more_lines: int = 0) -> TypeSize:
        """A whole number of lines fills the page."""
        size = round(min(max(size, self.smallest), self.largest), 2)
        lines = round(self.height / (size * spacing)) + more_lines
        lines = min(max(lines, -int(-self.height // (size * _LOOSEST))), int(self.height // (size * _TIGHTEST)))
        return TypeSize(size, self.height / max(lines, 1))

    def _attempt(self, setting: TypeSize) -> TextLayout:
        if setting not in self._tried:
            self._tried[setting] = self.lay(setting)
        return self._tried[setting]

    def _around(self, setting: TypeSize, most: int) -> Iterator[TextLayout]:
        yield self._attempt(setting)
        for larger, more_lines in _NEIGHBOURS[:most]:
            yield self._attempt(self.setting(setting.size + larger, setting.leading / setting.size, more_lines))

    def tidiest(self, multiple: int = 1, others: int = 0) -> TextLayout:
        """A short text tries a few settings near the normal one. With the `others`, it should make a `multiple`."""

        def untidiness(laid: TextLayout) -> float:
            spare = laid.pages - laid.used + -(laid.pages + others) % multiple
            return laid.cost + (400 * max(0, spare - 0.6) if laid.pages > 1 or multiple > 1 else 0)

        normal = self.setting(self.normal, _USUAL)
        best = self._attempt(normal)
        if multiple > 1 and best.pages <= _SHORT_BOOK:
            fewer = (best.pages + others) // multiple * multiple - others
            goal = fewer if fewer > 0 and best.used < fewer * 1.12 else fewer + multiple
            if best.used > goal * 0.8 and (fitted := self.within(goal)).pages <= goal:
                return fitted
        for laid in self._around(normal, 0 if best.pages > _SHORT_BOOK else 4 if best.pages > 12 else len(_NEIGHBOURS)):
            best = min(best, laid, key=untidiness)
            if untidiness(best) < _GOOD_ENOUGH * best.pages:
                break
        return self.settle(best)

    def within(self, budget: int, tries: int = len(_NEIGHBOURS)) -> TextLayout:
        """The best that fills the budget, or as much of it as the largest type can; or else the tightest."""

        def along(looseness: float) -> TypeSize:
            size = self.smallest + (self.largest - self.smallest) * looseness
            return self.setting(size, _TIGHTEST + (_LOOSEST - _TIGHTEST) * (0.15 + 0.7 * looseness))

        def badness(laid: TextLayout) -> float:
            short = max(0, budget - 1 + _FULL_ENOUGH - laid.used)
            return laid.cost + (100 + 1500 * short if short else 0) + 300 * max(_FILLED * budget - laid.text, 0)

        def fitting() -> list[TextLayout]:
            return sorted((laid for laid in self._tried.values() if laid.pages <= budget), key=badness)

        looseness, growth = 0.45, 4 * (self.largest - self.smallest) / (self.largest + self.smallest) + 0.13
        fits, overflows = -1.0, 2.0  # the loosest and the tightest that are known to
        for _ in range(5):
            laid = self._attempt(along(looseness))
            if laid.pages > budget or laid.cost > 3 * _GOOD_ENOUGH * budget:
                overflows = looseness
            else:
                fits = looseness
                if looseness == 1 or laid.text > (_FILLED - 0.04) * budget:
                    break
            guess = looseness + (_FILLED * budget / max(laid.text, 0.01) - 1) / growth
            guess = min(guess, looseness - 0.12) if overflows == looseness else guess
            looseness = min(1, max(0, guess if fits < guess < overflows else (max(fits, 0) + min(overflows, 1)) / 2))
        looseness = fits if fits >= 0 else looseness
        for laid in self._around(along(looseness), tries if budget <= _SHORT_BOOK else 4):
            is_hopeless = (looseness == 1 and laid.used < budget - 1) or (looseness == 0 and laid.used > budget * 1.15)
            best = fitting()
            if is_hopeless or (best and badness(best[0]) < _GOOD_ENOUGH * budget):
                break
        for setting in [*(laid.setting for laid in fitting()), along(looseness / 2), self.setting(self.smallest, 1)]:
            if (laid := self.settle(self._attempt(setting))).pages <= budget:
                break
        return laid
