"""Pours pieces into pages, keeping a few ways open at each so that a later page can choose among them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec import structs

from publisher import limits
from publisher.errors import Fault, quote
from publisher.layout.book.fragments import NEVER, Fragment, Plate
from publisher.layout.book.page_candidates import Band, PageCandidate, PageFiller
from publisher.layout.frame import Frame, Placed
from publisher.layout.page import Region

_ANOTHER_PAGE = 120.0
_FLOATING, _RECASTING = 30.0, 60.0
_WORTH_FLOATING = 60.0  # what a page must cost before anything is moved to mend it
_WORTH_RECASTING = 8  # lines
_WORTH_WIDENING = 0.75  # of its height in one column
_HOPELESS = 260.0  # behind the best way so far
_A_SCRAP, _MORE_THAN_A_SCRAP = 700.0, 0.35  # for an empty last page; how full it must be to cost nothing
_UNTIDY = 3_000  # for each page, beyond which nothing is worth saving one for
_KEPT_OPEN, _KEPT_OPEN_IN_A_LONG_BOOK = 8, 3
_LONG_BOOK = 3_000  # pieces


class FilledPage(NamedTuple):
    bands: tuple[Band, ...] = ()
    plates: tuple[Plate, ...] = ()
    top: float = 0
    bottom: float = 0

    @property
    def fragments(self) -> list[Fragment]:
        return [fragment for band in self.bands for column in band.columns for fragment in column.fragments]


class Remaining(NamedTuple):
    """What is still to be placed: pieces that have floated, then all from `start` on; and plates that are waiting."""

    held: tuple[Fragment, ...]
    start: int
    plates: tuple[Fragment, ...] = ()


class _Path(NamedTuple):
    cost: float
    page: FilledPage | None
    earlier: "_Path | None"

    def pages(self) -> list[FilledPage]:
        pages = []
        path: _Path | None = self
        while path and path.page:
            pages.append(path.page)
            path = path.earlier
        return pages[::-1]


class Pagination:
    """`cost` says how ugly the result is: holes, stretched gaps, and what is parted from its neighbours.

    It takes no more than the `most` pages, at any cost, if it can.
    """

    def __init__(
        self, fragments: list[Fragment], region: Region, line: float, first_page: int = 1, most: int = 0
    ) -> None:
        self.fragments, self.region, self.line = fragments, region, line
        self._order = {fragment: index for index, fragment in enumerate(fragments)}
        heights = [0 if fragment.floats else min(fragment.frame.height, region.height / 2) for fragment in fragments]
        self._depths = [0, *accumulate(heights)]
        self._known: dict[tuple[Remaining, int], list[tuple[float, FilledPage, Remaining]]] = {}
        best = self._cheapest_path(first_page, most)
        self._known.clear()
        self.pages = best.pages()
        self.cost = best.cost - _ANOTHER_PAGE * len(self.pages)

    def _cheapest_path(self, first_page: int, most: int) -> _Path:
        done = Remaining((), len(self.fragments))
        paths = {Remaining((), 0): _Path(0, None, None)}
        best = None
        for number in range(first_page, limits.BOOK_PAGES + 3):
            finished = paths.pop(done, None)
            if finished and (best is None or finished.cost < best.cost):
                best = finished
            paths = {rest: path for rest, path in paths.items() if best is None or path.cost < best.cost}
            if not paths or (best and number - first_page == most):
                break
            following: dict[Remaining, _Path] = {}
            for rest in self._worth_following(paths, number - first_page, has_budget=bool(most)):
                path = paths[rest]
                for cost, page, left in self._pages(rest, number % 2):
                    cost += path.cost + _ANOTHER_PAGE
                    if left == done and path.page:
                        cost += self._cost_as_the_last(page)
                    if left not in following or cost < following[left].cost:
                        following[left] = _Path(cost, page, path)
            paths = following
        if best is None:
            raise Fault(f"The book runs past {limits.BOOK_PAGES:,} pages.", "Split it into volumes.")
        return best

    def _worth_following(self, paths: dict[Remaining, _Path], pages: int, has_budget: bool) -> list[Remaining]:
        """The cheapest few; and under a budget, the one that has got furthest."""
        kept = _KEPT_OPEN if len(self.fragments) < _LONG_BOOK else _KEPT_OPEN_IN_A_LONG_BOOK
        cheapest = sorted(paths, key=lambda rest: paths[rest].cost)[:kept]
        hopeful = [rest for rest in cheapest if paths[rest].cost < paths[cheapest[0]].cost + _HOPELESS]
        tidy = [rest for rest, path in paths.items() if has_budget and path.cost < _UNTIDY * pages]
        furthest = sorted(tidy, key=lambda rest: rest.start - len(rest.held))[-1:]
        return list(dict.fromkeys([*hopeful, *furthest]))

    def _cost_as_the_last(self, page: FilledPage) -> float:
        """A nearly empty page looks like an accident, unless the author asked for it."""
        if not page.bands:
            return 0
        first = page.fragments[0]
        if first.starts_a_page or first.likes_the_top:
            return 0
        return _A_SCRAP * max(1 - self.fullness(page) / _MORE_THAN_A_SCRAP, 0)

    def fullness(self, page: FilledPage) -> float:
        if not page.bands:
            return 1
        last, height = page.bands[-1], self.region.height
        reach = last.columns[0].top + sum(one.reach - one.top for one in last.columns) / last.slots
        return (reach + height - page.bottom) / height

    def _queue(self, rest: Remaining) -> list[Fragment]:
        """More than a page can hold."""
        end = bisect_left(self._depths, self._depths[rest.start] + (self.region.columns + 0.6) * self.region.height)
        return [*rest.held, *self.fragments[rest.start : end + 1]]

    def _pages(self, rest: Remaining, parity: int) -> list[tuple[float, FilledPage, Remaining]]:
        if (rest, parity) not in self._known:
            self._known[rest, parity] = list(self._find_next_pages(rest, parity))
        return self._known[rest, parity]

    def _find_next_pages(self, rest: Remaining, parity: int) -> Iterator[tuple[float, FilledPage, Remaining]]:
        queue, waiting = self._queue(rest), rest.plates
        if whole := next((one for one in waiting if one.plate and one.plate.position == "page"), None):
            others = tuple(one for one in waiting if one is not whole)
            yield 0, _with_plates(FilledPage(), [whole]), rest._replace(plates=others)
            return
        if queue and queue[0].starts == ("spread" if parity else "right"):
            yield 0, FilledPage(), rest
            return
        if queue and queue[0].plate and queue[0].plate.position == "page":
            yield 0, _with_plates(FilledPage(), queue[:1]), self._after(rest, queue, queue[:1], waiting)
            return
        plates: list[Fragment] = []
        for fragment in waiting:
            plates += [fragment] if self._has_room_for(fragment, plates) else []
        if plates and queue and queue[0].opens_chapter:
            others = tuple(one for one in waiting if one not in plates)  # they belong to the chapter before
            yield 0, _with_plates(FilledPage(), plates), rest._replace(plates=others)
            return
        ways = self._ways(queue, plates)
        # A picture for the top or the bottom goes on the page that calls for it, if that still does with less room.
        for fragment in ways[0][1][: ways[0][0].taken]:
            if fragment.plate and fragment.plate.room and self._has_room_for(fragment, plates):
                with_it = [
                    (way, own) for way, own in self._ways(queue, [*plates, fragment]) if fragment in own[: way.taken]
                ]
                ways, plates = (with_it, [*plates, fragment]) if with_it else (ways, plates)
        top, bottom = self._room(plates)
        for way, own in ways:
            taken = own[: way.taken]
            called = [one for one in (*waiting, *taken) if one.plate and one.plate.position != "background"]
            left = self._after(rest, queue, taken, tuple(one for one in called if one not in plates))
            yield way.cost, _with_plates(FilledPage(way.bands, (), top, bottom), plates), left

    def _after(
        self, rest: Remaining, queue: list[Fragment], taken: Sequence[Fragment], plates: tuple[Fragment, ...]
    ) -> Remaining:
        start = max([rest.start, *(self._order.get(fragment, -1) + 1 for fragment in taken[-40:])])
        if len(rest.held) + start - rest.start == len(taken):
            return Remaining((), start, plates)
        placed = {self._order[fragment] for fragment in taken}
        passed = queue[: len(rest.held) + start - rest.start]
        return Remaining(tuple(one for one in passed if self._order[one] not in placed), start, plates)

    def _has_room_for(self, band: Fragment, others: list[Fragment]) -> bool:
        """A page has at most one band at each edge, and they must not meet."""
        plates = [fragment.plate for fragment in (band, *others) if fragment.plate]
        is_free = len({plate.position for plate in plates}) == len(plates)
        return not others or (is_free and sum(plate.room for plate in plates) <= self.region.height)

    def _room(self, plates: list[Fragment]) -> tuple[float, float]:
        rooms = {one.plate.position: one.plate.room for one in plates if one.plate}
        return rooms.get("top", 0), self.region.height - rooms.get("bottom", 0)

    def _ways(self, queue: list[Fragment], plates: list[Fragment]) -> list[tuple[PageCandidate, list[Fragment]]]:
        """The cheapest first, each with the order in which it takes the pieces."""
        ways = self._ways_in_order(queue, plates) if queue else []
        if not ways:
            if plates:
                return [(PageCandidate(0, 0, ()), queue)]
            message = f"{quote(' '.join(queue[0].frame.words()))} is taller than a page and cannot be split."
            raise Fault(message, "Shorten it.").at(queue[0].place)
        found = [(way, queue) for way in ways]
        if ways[0].cost > _WORTH_FLOATING:
            for order in self._with_one_floated(queue, plates, ways[0].taken):
                found += [(_with_penalty(way, _FLOATING), order) for way in self._ways_in_order(order, plates)]
            for at, other in self._recast(queue, ways[0].taken):
                order = [*queue[:at], other, *queue[at + 1 :]]
                taking_it = [way for way in self._ways_in_order(order, plates) if way.taken > at]
                found += [(_with_penalty(way, _RECASTING), order) for way in taking_it]
        return sorted(found, key=lambda pair: pair[0].cost)

    def _ways_in_order(self, queue: list[Fragment], plates: list[Fragment]) -> list[PageCandidate]:
        cheapest: dict[int, PageCandidate] = {}
        pager = PageFiller(queue, self.region.columns, self.line, *self._room(plates))
        for way in sorted(pager.ways(), key=lambda one: one.cost):
            cheapest.setdefault(way.taken, way)
        return list(cheapest.values())

    def _recast(self, queue: list[Fragment], taken: int) -> Iterator[tuple[int, Fragment]]:
        """The block that does not fit, or the tallest of those that do: smaller, or across the columns."""
        blocker = [fragment for fragment in queue[taken : taken + 8] if fragment.smaller][:1]
        tallest = sorted(
            (fragment for fragment in queue[:taken] if fragment.smaller), key=lambda fragment: -fragment.frame.height
        )[:1]
        for fragment in (*blocker, *tallest):
            if fragment.frame.height <= _WORTH_RECASTING * self.line:
                continue
            others = [fragment.recast(fragment.is_wide)]
            if (
                fragment.wider
                and (wide := fragment.recast(True)).frame.height < _WORTH_WIDENING * fragment.frame.height
            ):
                others.append(wide)
            for other in others:
                self._order[other] = self._order[fragment]
                yield queue.index(fragment), other

    def _with_one_floated(self, queue: list[Fragment], plates: list[Fragment], taken: int) -> Iterator[list[Fragment]]:
        """A block that does not fit lets the text after it go first, to the end of the column or of the page."""
        movable = [
            at for at in range(1, min(taken + 8, len(queue) - 1)) if queue[at].floats and queue[at].penalty < NEVER
        ]
        for at in movable[-3:]:
            block, others = queue[at], [*queue[:at], *queue[at + 1 :]]
            if block.starts or not (ways := self._ways_in_order(others, plates)):
                continue
            ends = accumulate(len(column.fragments) for band in ways[0].bands for column in band.columns)
            stop = ways[0].taken if block.is_wide else next((one for one in ends if one > at), at)
            stop = next(
                (index for index in range(at, min(stop, len(others))) if _blocks_float(others[index], block)), stop
            )
            if stop > at:
                yield [*others[:stop], block, *others[stop:]]

    def used(self) -> float:
        """How many pages it takes, counting the last by how full it is."""
        if not self.pages or not self.pages[-1].bands:
            return len(self.pages)
        *_, (_, _, bottom) = self.laid(self.pages[-1])
        return len(self.pages) - 1 + bottom / self.region.height

    def laid(self, page: FilledPage) -> Iterator[tuple[Band, float, float]]:
        """Each band with how far it is moved down, and where it then ends."""
        down = 0.0
        for band in page.bands:
            down += band.gap * self.line
            yield band, down, band.bottom + down + band.more * self.line
            down += band.more * self.line

    def draw(self, page: FilledPage) -> Frame:
        region, children = self.region, list[Placed]()
        for band, down, bottom in self.laid(page):
            notes_bottom = page.bottom if band is page.bands[-1] else bottom
            for index, column in enumerate(band.columns):
                x = index * (region.column + region.gutter)
                children += column.drawn(x, down, bottom, notes_bottom, self.line)
        return Frame(region.width, region.height, children)


def _with_penalty(way: PageCandidate, price: float) -> PageCandidate:
    return structs.replace(way, cost=way.cost + price)


def _blocks_float(fragment: Fragment, block: Fragment) -> bool:
    """Whether a block that floats must stop short of this."""
    if fragment.kind == "heading" and block.floats != "anywhere":
        return True
    return bool(fragment.opens_chapter or fragment.starts or fragment.floats or fragment.is_unseen)


def _with_plates(page: FilledPage, fragments: Sequence[Fragment]) -> FilledPage:
    return page._replace(plates=tuple(fragment.plate for fragment in fragments if fragment.plate))
