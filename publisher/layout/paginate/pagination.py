"""Breaks a list of fragments into pages. It keeps a few choices open at each page, and takes the cheapest overall."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from msgspec import structs

from publisher import limits
from publisher.errors import Fault, quote
from publisher.layout.frame import Frame, Placed
from publisher.layout.page import Region
from publisher.layout.paginate.fragments import Edge, Fragment, Plate, SideRoom
from publisher.layout.paginate.page_candidates import Band, PageCandidate, PageFiller
from publisher.layout.paginate.plates import (
    due_plates,
    is_side_art,
    may_join,
    needs_no_text_round_it,
    plates_of,
    side_art_edge,
    suits_side_art,
    takes_a_page,
    text_bounds,
    unplaced,
)
from publisher.layout.paginate.rearrangements import with_a_float, with_other_forms

_PAGE_COST = 120.0
_EMPTY_LAST_PAGE_COST, _MIN_LAST_PAGE_FULLNESS = 700.0, 0.35  # a last page that is fuller costs nothing
_MIN_COST_TO_MEND = 60.0  # nothing is floated or reset to mend a page that costs less
_MAX_COST_BEHIND = 260.0  # a path that is further behind the cheapest is dropped
_MAX_COST_PER_PAGE = 3_000  # beyond which saving a page is not worth it
_QUEUE_PAGES = 1.4  # of text, from which one page is filled
_OPEN_PATHS, _OPEN_PATHS_UNDER_A_BUDGET = 4, 8


class FilledPage(NamedTuple):
    bands: tuple[Band, ...] = ()
    plates: tuple[Plate, ...] = ()
    top: float = 0  # of the room that the plates leave for text
    bottom: float = 0
    outer_edge: Edge | None = None  # if a picture runs down it

    @property
    def fragments(self) -> list[Fragment]:
        return [fragment for band in self.bands for column in band.columns for fragment in column.fragments]

    def side_room(self, region: Region) -> SideRoom | None:
        """Returns the room for the picture down the page's side, if it has one."""
        if not self.outer_edge:
            return None
        if not self.bands:
            return SideRoom(self.outer_edge, region._replace(columns=2).column_width, 0)
        band = self.bands[-1]
        return SideRoom(self.outer_edge, band.column_width(region), band.columns[0].top)


class Remaining(NamedTuple):
    """What is still to be placed after some pages."""

    floats: tuple[Fragment, ...]  # that were passed over, and come first
    start: int  # the index from which all fragments remain
    plates: tuple[Fragment, ...] = ()  # that are waiting for a page with room


class NextPage(NamedTuple):
    """One choice for the next page, and what it leaves."""

    cost: float
    page: FilledPage
    remaining: Remaining


class _OrderedCandidate(NamedTuple):
    candidate: PageCandidate
    order: list[Fragment]  # the queue as this candidate takes it

    @property
    def fragments(self) -> list[Fragment]:
        return self.order[: self.candidate.taken]

    @property
    def ends_at_a_break(self) -> bool:
        """Whether the text ends with this page, or what follows has to start a new one."""
        following = self.order[self.candidate.taken : self.candidate.taken + 1]
        return all(fragment.starts_a_page or fragment.opens_chapter for fragment in following)


class _Path(NamedTuple):
    """A sequence of pages, as a linked list from the last, with its total cost."""

    cost: float
    page: FilledPage | None
    previous: "_Path | None"

    def pages(self) -> list[FilledPage]:
        pages = []
        path: _Path | None = self
        while path and path.page:
            pages.append(path.page)
            path = path.previous
        return pages[::-1]


class Pagination:
    """The best `pages` for some fragments. With `max_pages` it takes no more than those, at any cost, if it can.

    `cost` says how ugly the result is, for its holes and for what is parted from its neighbours.
    """

    def __init__(
        self, fragments: list[Fragment], region: Region, leading: float, first_page: int = 1, max_pages: int = 0
    ) -> None:
        self.fragments, self.region, self.leading = fragments, region, leading
        self._indexes = {fragment: index for index, fragment in enumerate(fragments)}
        heights = [  # as if each were spread across the page
            0
            if fragment.floats
            else min(fragment.frame.height, region.height / 2) / (fragment.columns or region.columns)
            for fragment in fragments
        ]
        self._heights_before = [0, *accumulate(heights)]
        self._choices: dict[tuple[Remaining, int], list[NextPage]] = {}
        best = self._cheapest_path(first_page, max_pages)
        self._choices.clear()
        self.pages = best.pages()
        self.cost = best.cost - _PAGE_COST * len(self.pages)

    def fullness(self, page: FilledPage) -> float:
        """Returns how much of a page is filled, from 0 to 1."""
        if not page.bands:
            return 1
        last, height = page.bands[-1], self.region.height
        depth = last.columns[0].top + sum(column.bottom - column.top for column in last.columns) / last.column_count
        return (depth + height - page.bottom) / height

    def pages_used(self) -> float:
        """Returns the number of pages, counting the last by how far down it is filled."""
        if not self.pages or not self.pages[-1].bands:
            return len(self.pages)
        return len(self.pages) - 1 + self.pages[-1].bands[-1].bottom / self.region.height

    def draw(self, page: FilledPage) -> Frame:
        """Returns a page's text as a frame the size of the region."""
        region, children = self.region, list[Placed]()
        for band in page.bands:
            footnotes_bottom = page.bottom if band is page.bands[-1] else band.bottom
            column_width = band.column_width(region)
            for index, column in enumerate(band.columns, band.is_beside_art and page.outer_edge == "left"):
                x = index * (column_width + region.column_gap)
                is_alone = len(band.columns) < band.column_count and not band.is_beside_art
                if is_alone and all(part.is_placeholder for part in column.fragments):
                    x = (region.width - column_width) / 2  # a filler picture with nothing beside it
                children += column.draw(x, band.bottom, footnotes_bottom)
        return Frame(region.width, region.height, children)

    def _cheapest_path(self, first_page: int, max_pages: int) -> _Path:
        """Searches a page at a time, keeping the cheapest path to each set of remaining fragments."""
        nothing = Remaining((), len(self.fragments))
        paths = {Remaining((), 0): _Path(0, None, None)}
        best = None
        for number in range(first_page, limits.BOOK_PAGES + 3):
            finished = paths.pop(nothing, None)
            if finished and (best is None or finished.cost < best.cost):
                best = finished
            paths = {remaining: path for remaining, path in paths.items() if best is None or path.cost < best.cost}
            if not paths or (best and number - first_page == max_pages):
                break
            longer_paths: dict[Remaining, _Path] = {}
            for remaining in self._worth_following(paths, number - first_page, has_budget=bool(max_pages)):
                path = paths[remaining]
                for cost, page, after in self._next_pages(remaining, number % 2):
                    cost += path.cost + _PAGE_COST
                    if after == nothing and path.page:
                        cost += self._last_page_cost(page)
                    if after not in longer_paths or cost < longer_paths[after].cost:
                        longer_paths[after] = _Path(cost, page, path)
            paths = longer_paths
        if best is None:
            raise too_many_pages()
        return best

    def _worth_following(self, paths: dict[Remaining, _Path], page_count: int, has_budget: bool) -> list[Remaining]:
        """Returns the cheapest few paths; and under a budget, also the one that has got furthest."""
        count = _OPEN_PATHS_UNDER_A_BUDGET if has_budget else _OPEN_PATHS
        cheapest = sorted(paths, key=lambda remaining: paths[remaining].cost)[:count]
        max_cost = paths[cheapest[0]].cost + _MAX_COST_BEHIND
        hopeful = [remaining for remaining in cheapest if paths[remaining].cost < max_cost]
        tolerable = [
            remaining for remaining, path in paths.items() if has_budget and path.cost < _MAX_COST_PER_PAGE * page_count
        ]
        furthest = sorted(tolerable, key=lambda remaining: remaining.start - len(remaining.floats))[-1:]
        return list(dict.fromkeys([*hopeful, *furthest]))

    def _last_page_cost(self, page: FilledPage) -> float:
        """Returns the cost of ending on this page. A nearly empty one looks wrong, unless it was asked for."""
        if not page.bands:
            return 0
        first = page.fragments[0]
        if first.starts_a_page or first.prefers_page_top:
            return 0
        return _EMPTY_LAST_PAGE_COST * max(1 - self.fullness(page) / _MIN_LAST_PAGE_FULLNESS, 0)

    def _queue(self, remaining: Remaining) -> list[Fragment]:
        """Returns the next fragments to place, which are more than a page can hold."""
        enough = self._heights_before[remaining.start] + _QUEUE_PAGES * self.region.height
        return [*remaining.floats, *self.fragments[remaining.start : bisect_left(self._heights_before, enough) + 1]]

    def _next_pages(self, remaining: Remaining, parity: int) -> list[NextPage]:
        """Returns the choices for the next page. `parity` is 1 if that is a right-hand page."""
        if (remaining, parity) not in self._choices:
            self._choices[remaining, parity] = list(self._find_next_pages(remaining, parity))
        return self._choices[remaining, parity]

    def _find_next_pages(self, remaining: Remaining, parity: int) -> Iterator[NextPage]:
        queue, waiting = self._queue(remaining), remaining.plates
        is_on_the_wrong_side = bool(queue) and queue[0].starts == ("spread" if parity else "right")
        if queue and needs_no_text_round_it(queue[0]) and not is_on_the_wrong_side:
            yield from self._find_next_pages(self._after(remaining, queue, queue[:1], (*waiting, queue[0])), parity)
            return
        height = self.region.height
        plates = due_plates(waiting, parity, height)
        ends_a_chapter = plates and queue and queue[0].opens_chapter  # the plates belong to the chapter before
        if not queue or is_on_the_wrong_side or ends_a_chapter or any(map(takes_a_page, plates)):
            page = FilledPage(plates=plates_of(plates), outer_edge=side_art_edge(plates, parity))
            yield NextPage(0, page, remaining._replace(plates=unplaced(waiting, plates)))
            return
        plates = [plate for plate in plates if not is_side_art(plate)]  # which depends on what else the page holds
        choices = self._candidates(queue, plates, len(remaining.floats))
        # A picture for the top or the bottom goes on the page that calls for it, if that still does with less room.
        for fragment in choices[0].fragments:
            is_a_band = fragment.plate and fragment.plate.position in ("top", "bottom")
            if is_a_band and may_join(fragment, plates, (*waiting, *queue), parity, height):
                more_plates = [*plates, fragment]
                if with_plate := [
                    choice
                    for choice in self._candidates(queue, more_plates, len(remaining.floats))
                    if fragment in choice.fragments
                ]:
                    choices, plates = with_plate, more_plates
        if not plates and (beside_art := list(self._pages_with_side_art(remaining, queue, choices, parity))):
            yield from beside_art
            return
        for choice in choices:
            taken = choice.fragments
            page = FilledPage(choice.candidate.bands, plates_of(plates), *text_bounds(plates, height))
            still_waiting = unplaced((*waiting, *taken), plates)
            yield NextPage(choice.candidate.cost, page, self._after(remaining, queue, taken, still_waiting))

    def _pages_with_side_art(
        self, remaining: Remaining, queue: list[Fragment], without_art: list[_OrderedCandidate], parity: int
    ) -> Iterator[NextPage]:
        """Yields the choices for the next page with the first side art that is due, unless that should wait."""
        art = next(filter(is_side_art, (*remaining.plates, *without_art[0].fragments)), None)
        if art is None:
            return
        height, has_waited = self.region.height, art in remaining.plates
        is_last_chance = any(choice.ends_at_a_break for choice in without_art if has_waited or art in choice.fragments)
        may_come_early = is_last_chance and not (art.anchors or art.starts)
        for choice in self._candidates(queue, [art], len(remaining.floats)):
            is_early = not has_waited and art not in choice.fragments
            is_suitable = suits_side_art(choice.candidate, without_art[0].candidate.cost, height, is_last_chance)
            if is_suitable and (may_come_early or not is_early):
                taken = [*choice.fragments, art] if is_early else choice.fragments
                bounds, edge = text_bounds([art], height), side_art_edge([art], parity)
                page = FilledPage(choice.candidate.bands, plates_of([art]), *bounds, edge)
                after = self._after(remaining, queue, taken, unplaced((*remaining.plates, *taken), [art]))
                yield NextPage(choice.candidate.cost, page, after)

    def _after(
        self, remaining: Remaining, queue: list[Fragment], taken: Sequence[Fragment], plates: tuple[Fragment, ...]
    ) -> Remaining:
        """Returns what remains once a page has taken these fragments of the queue."""
        start = max([remaining.start, *(self._indexes[fragment] + 1 for fragment in taken[-40:])])
        passed_count = len(remaining.floats) + start - remaining.start
        if passed_count == len(taken):
            return Remaining((), start, plates)
        placed = {self._indexes[fragment] for fragment in taken}
        floats = tuple(fragment for fragment in queue[:passed_count] if self._indexes[fragment] not in placed)
        return Remaining(floats, start, plates)

    def _candidates(self, queue: list[Fragment], plates: list[Fragment], waiting: int) -> list[_OrderedCandidate]:
        """Returns the ways to fill a page, cheapest first. An ugly page is also tried with a block floated or reset.

        The first `waiting` fragments have floated from an earlier page.
        """
        in_order = self._candidates_in_order(queue, plates) if queue else []
        if not in_order:
            if plates:
                return [_OrderedCandidate(PageCandidate(0, 0, ()), queue)]
            message = f"{quote(' '.join(queue[0].frame.words()))} is taller than a page and cannot be split."
            raise Fault(message, "Shorten it.").at(queue[0].place)
        choices = [_OrderedCandidate(candidate, queue) for candidate in in_order]
        if in_order[0].cost > _MIN_COST_TO_MEND:
            fill, best = partial(self._candidates_in_order, plates=plates), in_order[0]
            rearrangements = (
                *with_a_float(queue, waiting, best, fill),
                *with_other_forms(queue, best, self.leading),
            )
            for order, cost, min_taken in rearrangements:
                for old, new in zip(queue, order[:min_taken], strict=False):  # another form has its original's index
                    self._indexes.setdefault(new, self._indexes[old])
                choices += [
                    _OrderedCandidate(structs.replace(candidate, cost=candidate.cost + cost), order)
                    for candidate in fill(order)
                    if candidate.taken >= min_taken
                ]
        return sorted(choices, key=lambda choice: choice.candidate.cost)

    def _candidates_in_order(self, queue: list[Fragment], plates: list[Fragment]) -> list[PageCandidate]:
        """Returns the cheapest candidate for each number of fragments taken, cheapest first."""
        cheapest: dict[int, PageCandidate] = {}
        top, bottom = text_bounds(plates, self.region.height)
        filler = PageFiller(queue, self.region.columns, self.leading, top, bottom, any(map(is_side_art, plates)))
        for candidate in sorted(filler.candidates(), key=lambda candidate: candidate.cost):
            cheapest.setdefault(candidate.taken, candidate)
        return list(cheapest.values())


def too_many_pages() -> Fault:
    return Fault(f"The book runs past {limits.BOOK_PAGES:,} pages.", "Split it into volumes.")
