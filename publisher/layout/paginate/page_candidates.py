"""Finds the ways to fill one page from a queue of fragments, and gives each a cost for how ugly it is.

A page is a stack of bands. A band is a row of as many columns as its fragments ask for. Space is never stretched, so a
column that cannot be filled ends short.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from publisher.layout.frame import EPSILON
from publisher.layout.page import Region
from publisher.layout.paginate.column import FilledColumn, column_bottoms
from publisher.layout.paginate.fragments import HARDLY_EVER, MAX_ORDINARY_PENALTY, NEVER, Fragment

MAX_HOLE, MAX_HOLE_BEFORE_A_CHAPTER = 0.2, 0.34  # of the page's height; a proof-reader would mark more

_HOLE_COST = 3.0  # for one empty line; it grows with the square
_FREE_LINES = 0.75  # by which a column may end short at no cost
_MARKED_HOLE_COST = 300.0  # besides that
_CHAPTER_MID_PAGE_COST, _CHAPTER_AT_FOOT_COST = 15.0, 2_000.0
_NOT_AT_TOP_COST = 900.0
_HEIGHT_COST = 0.01  # for each point of a band, so that the shorter of two equal ones wins
_PAGE_BREAK_WEIGHT = 3  # times what the same break costs between columns
_EARLY_COLUMN_WEIGHT = 1.5  # times a hole's cost in the last column, where it looks more natural
_CHAPTER_END_WEIGHT = 0.12  # times a hole's usual cost
_CHAPTER_ROOM = 0.26  # of the page's height; a chapter that opens with less is at the foot
_MIN_BAND_LINES = 4  # in columns that start under another band and run on to the next page
_BREAKS_TO_TRY = 3  # for the end of each column


class Band(Struct, frozen=True, gc=False):
    columns: list[FilledColumn]
    column_count: int  # that it has room for
    bottom: float
    is_beside_art: bool = False  # which has the place of one more column

    def column_width(self, region: Region) -> float:
        return region._replace(columns=self.column_count + self.is_beside_art).column_width

    def moved_down(self, distance: float) -> "Band":
        columns = [
            structs.replace(column, top=column.top + distance, bottom=column.bottom + distance)
            for column in self.columns
        ]
        return structs.replace(self, columns=columns, bottom=self.bottom + distance)


class PageCandidate(Struct, frozen=True, gc=False):
    cost: float
    taken: int  # how many fragments of the queue are on it
    bands: tuple[Band, ...]


class PageFiller:
    """A page filler fills the room from `top` to `bottom`. `queue` holds more than that, unless it ends the text.

    On a page that `has_side_art`, the first band of several columns gives up one of them, and is the page's last.
    """

    def __init__(
        self,
        queue: Sequence[Fragment],
        columns: int,
        leading: float,
        top: float,
        bottom: float,
        has_side_art: bool = False,
    ) -> None:
        self.has_side_art = has_side_art
        self.queue, self.columns, self.leading, self.top, self.bottom = queue, columns, leading, top, bottom
        self._fillers = [(index, fragment.filler) for index, fragment in enumerate(queue) if fragment.filler]
        self._chapters = [index for index, fragment in enumerate(queue) if fragment.opens_chapter]

    def candidates(self) -> list[PageCandidate]:
        """Returns the ways to fill the page, which are none if the first fragment is taller than it."""
        queue, candidates = self.queue, list[PageCandidate]()
        page = PageCandidate(0, 0, ())  # the whole bands so far
        while True:
            start = page.taken
            end, first = self._band_end(start), queue[start]
            count = first.columns or self.columns
            is_beside_art = self.has_side_art and count > 1
            count -= is_beside_art
            top, cost = self.top, page.cost
            if page.bands:
                if first.penalty < NEVER and not first.is_placeholder:
                    candidates.append(self._end_early(page))
                if page.bands[-1].is_beside_art:
                    return candidates
                follows_columns = first.is_wide and first.kind == "line" and page.bands[-1].column_count > 1
                least_space = self.leading * 0.7 if follows_columns else queue[start - 1].space_after
                top = page.bands[-1].bottom + max(least_space, first.space_before)
                cost += _CHAPTER_MID_PAGE_COST * first.opens_chapter + _NOT_AT_TOP_COST * first.prefers_page_top
                if first.opens_chapter and top > self.bottom * (1 - _CHAPTER_ROOM):
                    cost += _CHAPTER_AT_FOOT_COST
            balanced = self._balance(start, end, top, count)
            is_tied_to_next = end < len(queue) and queue[end].penalty >= HARDLY_EVER
            if balanced is None or balanced[0] > 10 * _HOLE_COST or (is_tied_to_next and not queue[end].is_placeholder):
                for band_cost, stop, columns in self._fill_to_foot(start, end, top, count, is_first=not page.bands):
                    bands = (*page.bands, Band(columns, count, self.bottom, is_beside_art))
                    candidates.append(PageCandidate(cost + band_cost, stop, bands))
            if balanced is None:
                return candidates or ([self._end_early(page)] if page.bands else [])
            band_cost, columns = balanced
            band = Band(columns, count, max(column.bottom for column in columns), is_beside_art)
            page = PageCandidate(cost + band_cost, end, (*page.bands, band))
            if end == len(queue) or queue[end].starts_a_page:
                return [*candidates, structs.replace(self._end_short(page, _CHAPTER_END_WEIGHT), cost=page.cost)]

    def _band_end(self, start: int) -> int:
        """Returns the index of the first fragment that cannot share a band with the one at `start`."""
        queue, count = self.queue, self.queue[start].columns or self.columns
        for index in range(start + 1, len(queue)):
            fragment = queue[index]
            if (fragment.columns or self.columns) != count or (fragment.starts and fragment.starts_a_page):
                return index
            if (fragment.opens_chapter and count == 1 and fragment.penalty < NEVER) or fragment.prefers_page_top:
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
            ended = self._end_short(page, _CHAPTER_END_WEIGHT)
            return structs.replace(ended, cost=min(ended.cost, page.cost + _NOT_AT_TOP_COST / 3))
        may_be_short = following.opens_chapter and page.bands[-1].bottom > self.bottom / 4
        ended = self._end_short(page, _CHAPTER_END_WEIGHT if may_be_short else 1)
        depth = min(column.bottom + column.filler_height(ended.bands[-1].bottom) for column in ended.bands[-1].columns)
        is_marked = depth < self.bottom * (1 - MAX_HOLE_BEFORE_A_CHAPTER)
        return structs.replace(ended, cost=ended.cost + _MARKED_HOLE_COST * is_marked)

    def _end_short(self, page: PageCandidate, hole_weight: float) -> PageCandidate:
        """Returns the page with the cost of the room under its last band, some of which a filler picture may take."""
        spare = self.bottom - page.bands[-1].bottom
        choices = [(page.cost + hole_weight * self.columns * self._hole_cost(spare), page.bands)]
        for index, band in enumerate(page.bands if self._fillers else ()):
            filled = [column.bottom + column.filler.max_height for column in band.columns if column.filler]
            if not filled or (extra := min(max(filled) - band.bottom, spare)) <= 0:
                continue
            bottom = band.bottom + extra
            if any(column.filler_height(bottom) for column in band.columns):
                holes = [self._hole_cost(column.empty_height(bottom)) for column in band.columns]
                cost = page.cost + hole_weight * (sum(holes) + self.columns * self._hole_cost(spare - extra))
                lower_bands = [lower.moved_down(extra) for lower in page.bands[index + 1 :]]
                choices.append((cost, (*page.bands[:index], structs.replace(band, bottom=bottom), *lower_bands)))
        cost, bands = min(choices, key=lambda choice: choice[0])
        return PageCandidate(cost, page.taken, bands)

    def _hole_cost(self, height: float) -> float:
        cost = _HOLE_COST * max(height / self.leading - _FREE_LINES, 0) ** 2
        return cost + _MARKED_HOLE_COST if height > MAX_HOLE * self.bottom else cost

    def _column(self, start: int, stop: int, top: float, bottom: float) -> FilledColumn:
        filler = next((filler for index, filler in self._fillers if start <= index < stop), None)
        return FilledColumn(self.queue[start:stop], top, bottom, filler)

    def _fill_to_foot(
        self, start: int, end: int, top: float, count: int, is_first: bool
    ) -> Iterator[tuple[float, int, list[FilledColumn]]]:
        """Yields ways to fill `count` columns to the foot of the page: the cost, where they stop, and the columns."""
        queue, is_last_column = self.queue, count == 1
        width = self.columns / (queue[start].columns or self.columns)  # of a column, in the page's usual ones
        if not is_first and self.bottom - top < _MIN_BAND_LINES * self.leading:
            return
        furthest = end if is_last_column else self._column_end(start, end)
        bottoms = column_bottoms(queue[start:furthest], top, self.bottom)
        late_chapters = [  # in a theme that sets their titles within a column
            index
            for index in self._chapters
            if start < index < start + len(bottoms) and bottoms[index - start - 1] > self.bottom * (1 - MAX_HOLE)
        ]
        choices: list[tuple[float, int, FilledColumn]] = []
        for stop in range(start + len(bottoms), start, -1):
            penalty = queue[stop].penalty * (_PAGE_BREAK_WEIGHT if is_last_column else 1) if stop < len(queue) else 0
            if penalty >= NEVER and not is_first and (stop == len(queue) or queue[stop].penalty >= NEVER):
                continue
            column = self._column(start, stop, top, bottoms[stop - start - 1])
            is_asked_for = stop == furthest < end
            hole_cost = 0 if is_asked_for else self._hole_cost(column.empty_height(self.bottom))
            hole_cost *= width * (1 if is_last_column else _EARLY_COLUMN_WEIGHT)
            if len(choices) >= _BREAKS_TO_TRY and hole_cost > sorted(choices)[_BREAKS_TO_TRY - 1][0]:
                break
            penalty += _CHAPTER_AT_FOOT_COST if late_chapters and late_chapters[0] < stop else 0
            choices.append((hole_cost + penalty, stop, column))
            if is_asked_for:
                break
        choices.sort()
        for cost, stop, column in choices[:_BREAKS_TO_TRY]:
            if cost > choices[0][0] + MAX_ORDINARY_PENALTY:
                break
            rest = (
                [] if is_last_column or stop == end else list(self._fill_to_foot(stop, end, top, count - 1, is_first))
            )
            empty_cost = (count - 1) * self._hole_cost(self.bottom - top)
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
            holes = [self._hole_cost(column.empty_height(bottom)) for column in columns]
            holes[-1] /= 2  # it looks better for the last column to be the short one
            empty_cost = (count - len(columns)) * self._hole_cost(bottom - top) / 2
            cost = penalties + sum(holes) + empty_cost + _HEIGHT_COST * (bottom - top)
            best = (cost, columns) if best is None or cost < best[0] else best
        return best

    def _splits(self, start: int, end: int, top: float, count: int) -> Iterator[tuple[float, list[FilledColumn]]]:
        """Yields ways to split a whole band into at most `count` even columns, with the penalties of their breaks."""
        queue = self.queue
        furthest = end if count == 1 else self._column_end(start, end)
        bottoms = column_bottoms(queue[start:furthest], top, self.bottom)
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
            column = self._column(start, stop, top, bottoms[stop - start - 1])
            for penalties, columns in [(0.0, [])] if stop == end else self._splits(stop, end, top, count - 1):
                yield penalties + (queue[stop].penalty if stop < end else 0), [column, *columns]
