"""Finds the ways to fill one page from a queue of fragments, and gives each a cost for how ugly it is.

A page is a stack of bands. A band is either one wide column or a row of the book's ordinary columns.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from publisher.layout.book.column import FilledColumn, column_endings, snap_to_grid
from publisher.layout.book.fragments import MAX_ORDINARY_PENALTY, NEVER, Fragment
from publisher.layout.frame import EPSILON

_HOLE_COST = 3.0  # for one empty line; it grows with the square
_GAP_LINE_COST = 5.0  # for each line that is added to a gap
_TABLE_LINE_COST = 0.6  # for each line that is added to a table
_CHAPTER_MID_PAGE_COST, _CHAPTER_AT_FOOT_COST = 15.0, 500.0
_NOT_AT_TOP_COST = 900.0
_HEIGHT_COST = 0.01  # for each point of a band, so that the shorter of two equal ones wins
_PAGE_BREAK_WEIGHT = 3  # times what the same break costs between columns
_CHAPTER_END_WEIGHT = 0.12  # times a hole's usual cost
_CHAPTER_ROOM = 0.3  # of the page's height; a chapter that opens with less starts to count as at the foot
_MIN_BAND_LINES = 4  # in columns that start under another band and run on to the next page
_MAX_STRETCHABLE_LINES = 9
_BREAKS_TO_TRY = 3  # for the end of each column


class Band(Struct, frozen=True, gc=False):
    columns: list[FilledColumn]
    column_count: int  # that it has room for
    bottom: float
    lines_above: int = 0  # that are added to fill the page
    lines_within: int = 0  # likewise


class PageCandidate(Struct, frozen=True, gc=False):
    cost: float
    taken: int  # how many fragments of the queue are on it
    bands: tuple[Band, ...]


class PageFiller:
    """It fills the room from `top` to `bottom`. `queue` holds more than a page can, unless it ends the text."""

    def __init__(self, queue: Sequence[Fragment], columns: int, leading: float, top: float, bottom: float) -> None:
        self.queue, self.columns, self.leading, self.top, self.bottom = queue, columns, leading, top, bottom

    def candidates(self) -> list[PageCandidate]:
        """Returns the ways to fill the page, which are none if the first fragment is taller than it."""
        queue, candidates = self.queue, list[PageCandidate]()
        page = PageCandidate(0, 0, ())  # the whole bands so far
        chapter_cost = 0.0  # that is due if the last chapter to open runs on to the next page
        while True:
            start = page.taken
            end, first = self._band_end(start), queue[start]
            count = 1 if first.is_wide else self.columns
            top, cost = self.top, page.cost
            if page.bands:
                if first.penalty < NEVER and not first.is_placeholder:
                    ended = structs.replace(page, cost=cost + (0 if first.opens_chapter else chapter_cost))
                    candidates.append(self._end_early(ended))
                top = self._band_top(first, page.bands[-1])
                cost += _CHAPTER_MID_PAGE_COST * first.opens_chapter + _NOT_AT_TOP_COST * first.prefers_page_top
                if first.opens_chapter:
                    chapter_cost = _CHAPTER_AT_FOOT_COST * max(1 - (1 - top / self.bottom) / _CHAPTER_ROOM, 0)
            balanced = self._balance(start, end, top, count)
            if balanced is None or balanced[0] > 10 * _HOLE_COST:
                for band_cost, stop, columns in self._fill_to_foot(start, end, top, count, is_first=not page.bands):
                    bands = (*page.bands, Band(columns, count, self.bottom))
                    candidates.append(PageCandidate(cost + band_cost + chapter_cost, stop, bands))
            if balanced is None:
                return candidates or ([self._end_early(page)] if page.bands else [])
            band_cost, columns = balanced
            band = Band(columns, count, max(column.bottom for column in columns))
            page = PageCandidate(cost + band_cost, end, (*page.bands, band))
            if end == len(queue) or queue[end].starts_a_page:
                return [*candidates, structs.replace(self._stretch(page, _CHAPTER_END_WEIGHT), cost=page.cost)]

    def _band_top(self, first: Fragment, band_above: Band) -> float:
        top = band_above.bottom + first.space_before
        if first.is_wide:
            return top
        is_heading_under_block = first.kind == "heading" and band_above.columns[0].fragments[-1].kind != "heading"
        return snap_to_grid(top + (0.3 * self.leading if is_heading_under_block else 0), self.leading)

    def _band_end(self, start: int) -> int:
        """Returns the index of the first fragment that cannot share a band with the one at `start`."""
        queue, is_wide = self.queue, self.queue[start].is_wide
        for index in range(start + 1, len(queue)):
            fragment = queue[index]
            if (fragment.is_wide != is_wide and self.columns > 1) or (fragment.starts and fragment.starts_a_page):
                return index
            if self.columns == 1:
                starts_a_band = fragment.opens_chapter
            else:
                starts_a_band = is_wide and fragment.kind in ("heading", "block")
            if (starts_a_band and fragment.penalty < NEVER) or fragment.prefers_page_top:
                return index
        return len(queue)

    def _column_end(self, start: int, end: int) -> int:
        """Returns the index of the next column break that the author asked for, or else `end`."""
        return next((index for index in range(start + 1, end) if self.queue[index].starts), end)

    def _end_early(self, page: PageCandidate) -> PageCandidate:
        """Returns the page ended after the bands that it has, with the cost of that break and of the hole."""
        following = self.queue[page.taken]
        page = structs.replace(page, cost=page.cost + _PAGE_BREAK_WEIGHT * following.penalty)
        if following.prefers_page_top:
            stretched = self._stretch(page, _CHAPTER_END_WEIGHT)
            return structs.replace(stretched, cost=min(stretched.cost, page.cost + _NOT_AT_TOP_COST / 3))
        may_be_short = following.opens_chapter and page.bands[-1].bottom > self.bottom / 4
        return self._stretch(page, _CHAPTER_END_WEIGHT if may_be_short else 1)

    def _stretch(self, page: PageCandidate, hole_weight: float) -> PageCandidate:
        """Returns the page with its spare lines taken up: by filler pictures, by tables, and last by gaps."""
        slack = (self.bottom - page.bands[-1].bottom) / self.leading
        hole_cost = hole_weight * self.columns * _HOLE_COST
        bands, cost = list(page.bands), page.cost

        def with_hole(other_costs: float, lines_taken: int) -> float:
            return other_costs + hole_cost * max(slack - lines_taken - 0.5, 0) ** 2

        has_filler = [any(column.limits.filler for column in band.columns) for band in bands]
        if slack > _MAX_STRETCHABLE_LINES and not any(has_filler):
            return structs.replace(page, cost=with_hole(cost, 0))
        for index in sorted(range(len(bands)), key=lambda index: (not has_filler[index], -index)):
            if (spare_lines := int(slack + EPSILON)) < 1:
                break
            if (band := bands[index]).columns[0].fragments[-1].kind == "heading":
                continue
            limits = [column.limits for column in band.columns]
            cheap_lines = min([limit.table_lines + (limit.filler.max_lines if limit.filler else 0) for limit in limits])
            choices = {0, 1, cheap_lines, cheap_lines + 1}
            if hole_weight == 1:
                choices.add(cheap_lines + min(limit.gap_lines for limit in limits))
            costs = {
                lines: sum([self._stretch_cost(column, band.bottom + lines * self.leading) for column in band.columns])
                for lines in {min(choice, spare_lines) for choice in choices}
            }
            best = min([(with_hole(band_cost, lines), lines) for lines, band_cost in costs.items()])[1]
            bands[index] = structs.replace(band, lines_within=best)
            cost, slack = cost + costs[best] - costs[0], slack - best
        for index, band in enumerate(bands):
            if index and band.columns[0].fragments[0].max_extra_lines and 0.99 <= slack < 3:
                bands[index] = structs.replace(band, lines_above=1)
                cost, slack = cost + _GAP_LINE_COST, slack - 1
        return PageCandidate(with_hole(cost, 0), page.taken, tuple(bands))

    def _stretch_cost(self, column: FilledColumn, bottom: float) -> float:
        stretch = column.stretch_to(bottom, self.leading)
        return (
            _TABLE_LINE_COST * stretch.table_lines
            + _GAP_LINE_COST * stretch.gap_lines
            + _HOLE_COST * max(stretch.empty_lines - 0.5, 0) ** 2
        )

    def _fill_to_foot(
        self, start: int, end: int, top: float, count: int, is_first: bool
    ) -> Iterator[tuple[float, int, list[FilledColumn]]]:
        """Yields ways to fill `count` columns to the foot of the page: the cost, where they stop, and the columns."""
        queue, is_last_column = self.queue, count == 1
        if not is_first and self.bottom - top < _MIN_BAND_LINES * self.leading:
            return
        furthest = end if is_last_column else self._column_end(start, end)
        bottoms, limits = column_endings(queue, start, furthest, top, self.bottom, self.leading)
        choices: list[tuple[float, int, FilledColumn]] = []
        for stop in range(start + len(bottoms), start, -1):
            penalty = queue[stop].penalty * (_PAGE_BREAK_WEIGHT if is_last_column else 1) if stop < len(queue) else 0
            if penalty >= NEVER and not is_first and (stop == len(queue) or queue[stop].penalty >= NEVER):
                continue
            column = FilledColumn((), top, bottoms[stop - start - 1], limits[stop - start - 1])
            is_asked_for = stop == furthest < end
            hole_cost = 0 if is_asked_for else self._stretch_cost(column, self.bottom)
            if len(choices) >= _BREAKS_TO_TRY and hole_cost > sorted(choices)[_BREAKS_TO_TRY - 1][0]:
                break
            choices.append((hole_cost + penalty, stop, column))
            if is_asked_for:
                break
        choices.sort()
        for cost, stop, column in choices[:_BREAKS_TO_TRY]:
            if cost > choices[0][0] + MAX_ORDINARY_PENALTY:
                break
            column = structs.replace(column, fragments=queue[start:stop])
            rest = (
                [] if is_last_column or stop == end else list(self._fill_to_foot(stop, end, top, count - 1, is_first))
            )
            empty_cost = 0 if is_last_column else _HOLE_COST * ((self.bottom - top) / self.leading) ** 2 * (count - 1)
            for rest_cost, last_stop, columns in rest or [(empty_cost, stop, [])]:
                yield cost + rest_cost, last_stop, [column, *columns]

    def _balance(self, start: int, end: int, top: float, count: int) -> tuple[float, list[FilledColumn]] | None:
        """Returns the cost and the columns of a whole band, as level as its breaks allow; or None if it is too long."""
        total_height = sum([fragment.frame.height for fragment in self.queue[start:end]])
        if total_height > count * (self.bottom - top) + EPSILON:
            return None
        best = None
        for penalties, columns in self._splits(start, end, top, count):
            bottom = max(column.bottom for column in columns)
            # It looks better for the last column to be the short one.
            costs = [self._stretch_cost(column, bottom) * (0.5 if column is columns[-1] else 1) for column in columns]
            empty_cost = (count - len(columns)) * 0.5 * _HOLE_COST * max((bottom - top) / self.leading - 2, 0) ** 2
            cost = penalties + sum(costs) + empty_cost + _HEIGHT_COST * (bottom - top)
            best = (cost, columns) if best is None or cost < best[0] else best
        return best

    def _splits(self, start: int, end: int, top: float, count: int) -> Iterator[tuple[float, list[FilledColumn]]]:
        """Yields ways to split a whole band into at most `count` even columns, with the penalties of their breaks."""
        queue = self.queue
        furthest = end if count == 1 else self._column_end(start, end)
        bottoms, limits = column_endings(queue, start, furthest, top, self.bottom, self.leading)
        stops = [end] if len(bottoms) == end - start else []
        if count > 1:
            target = top + sum([fragment.space_before + fragment.frame.height for fragment in queue[start:end]]) / count
            legal = [
                stop
                for stop in range(start + 1, min(start + len(bottoms) + 1, end))
                if queue[stop].penalty < MAX_ORDINARY_PENALTY
            ]
            nearest = sorted(legal, key=lambda stop: abs(bottoms[stop - start - 1] - target))
            is_asked_for = furthest < end and len(bottoms) == furthest - start
            stops = [furthest] if is_asked_for else [*nearest[: 2 * _BREAKS_TO_TRY], *stops]
        for stop in stops:
            column = FilledColumn(queue[start:stop], top, bottoms[stop - start - 1], limits[stop - start - 1])
            for penalties, columns in [(0.0, [])] if stop == end else self._splits(stop, end, top, count - 1):
                yield penalties + (queue[stop].penalty if stop < end else 0), [column, *columns]
