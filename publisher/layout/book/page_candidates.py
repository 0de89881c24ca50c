"""The ways to fill one page from a queue of pieces. A page is a stack of bands, each full width or in columns."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from publisher.layout.book.column import Column, on_grid, stacked
from publisher.layout.book.fragments import NEVER, Fragment

_HOLE = 3.0  # for one empty line; it grows with the square
_STRETCH = 5.0  # for each line that is added to a gap
_LOOSER_ROWS = 0.6  # for each line that is added to a table
_PAGE_TURN = 3  # times what the same break costs between columns
_CHAPTER_MID_PAGE, _CHAPTER_AT_THE_FOOT = 15.0, 500.0
_NOT_AT_THE_TOP = 900.0
_ROOM_FOR_A_CHAPTER = 0.3  # of the page's height, with less than which it starts to count as at the foot
_BEFORE_A_CHAPTER = 0.12  # of a hole's usual cost
_FEWEST_LINES = 4  # in columns that start under another band and run on to the next page
_BEYOND_MENDING = 9  # spare lines
_CHOICES = 3  # of places to end each column


class Band(Struct, frozen=True, gc=False):
    columns: list[Column]
    slots: int  # how many it has room for
    bottom: float
    gap: int = 0  # lines that are added above it, to fill the page
    more: int = 0  # and within it


class PageCandidate(Struct, frozen=True, gc=False):
    cost: float
    taken: int  # pieces
    bands: tuple[Band, ...]


class PageFiller:
    """`queue` holds more than a page can, unless it is the end of the text."""

    def __init__(self, queue: Sequence[Fragment], columns: int, line: float, top: float, bottom: float) -> None:
        self.queue, self.columns, self.line, self.top, self.bottom = queue, columns, line, top, bottom

    def ways(self) -> list[PageCandidate]:
        """Empty if its first piece is taller than the page."""
        queue, ways, way = self.queue, list[PageCandidate](), PageCandidate(0, 0, ())
        cramping = 0.0  # what it costs if the last chapter to open runs on to the next page
        while True:
            start = way.taken
            end, first = self._band_end(start), queue[start]
            count = 1 if first.is_wide else self.columns
            top, cost = self.top, way.cost
            if way.bands:
                if first.penalty < NEVER and not first.is_unseen:
                    ways.append(
                        self._ended_early(structs.replace(way, cost=cost + (0 if first.opens_chapter else cramping)))
                    )
                top = way.bands[-1].bottom + first.before
                is_under_a_block = first.kind == "heading" and way.bands[-1].columns[0].fragments[-1].kind != "heading"
                top = top if first.is_wide else on_grid(top + (0.3 * self.line if is_under_a_block else 0), self.line)
                cost += _CHAPTER_MID_PAGE * first.opens_chapter + _NOT_AT_THE_TOP * first.likes_the_top
                if first.opens_chapter:
                    cramping = _CHAPTER_AT_THE_FOOT * max(1 - (1 - top / self.bottom) / _ROOM_FOR_A_CHAPTER, 0)
            level = self._level(start, end, top, count)
            if level is None or level[0] > 10 * _HOLE:
                for more, stop, columns in self._filled(start, end, top, count, is_first=not way.bands):
                    ways.append(
                        PageCandidate(cost + more + cramping, stop, (*way.bands, Band(columns, count, self.bottom)))
                    )
            if level is None:
                return ways or ([self._ended_early(way)] if way.bands else [])
            more, columns = level
            way = PageCandidate(cost + more, end, (*way.bands, Band(columns, count, max(one.reach for one in columns))))
            if end == len(queue) or queue[end].starts_a_page:
                return [*ways, structs.replace(self._stretched(way, _BEFORE_A_CHAPTER), cost=way.cost)]

    def _band_end(self, start: int) -> int:
        queue, is_wide = self.queue, self.queue[start].is_wide
        for index in range(start + 1, len(queue)):
            fragment = queue[index]
            if (fragment.is_wide != is_wide and self.columns > 1) or (fragment.starts and fragment.starts_a_page):
                return index
            stands_alone = (
                fragment.opens_chapter if self.columns == 1 else is_wide and fragment.kind in ("heading", "block")
            )
            if (stands_alone and fragment.penalty < NEVER) or fragment.likes_the_top:
                return index
        return len(queue)

    def _ended_early(self, way: PageCandidate) -> PageCandidate:
        following = self.queue[way.taken]
        way = structs.replace(way, cost=way.cost + _PAGE_TURN * following.penalty)
        if following.likes_the_top:
            stretched = self._stretched(way, _BEFORE_A_CHAPTER)
            return structs.replace(stretched, cost=min(stretched.cost, way.cost + _NOT_AT_THE_TOP / 3))
        may_be_short = following.opens_chapter and way.bands[-1].bottom > self.bottom / 4
        return self._stretched(way, _BEFORE_A_CHAPTER if may_be_short else 1)

    def _stretched(self, way: PageCandidate, weight: float) -> PageCandidate:
        """Its bands take up what they can of the spare room: with pictures, with tables, and last with gaps."""
        slack, share = (self.bottom - way.bands[-1].bottom) / self.line, weight * self.columns * _HOLE
        bands, cost = list(way.bands), way.cost

        def with_hole(own: float, lines: int) -> float:
            return own + share * max(slack - lines - 0.5, 0) ** 2

        has_a_filler = [any(column.give.filler for column in band.columns) for band in bands]
        if slack > _BEYOND_MENDING and not any(has_a_filler):
            return structs.replace(way, cost=with_hole(cost, 0))
        for index in sorted(range(len(bands)), key=lambda index: (not has_a_filler[index], -index)):
            if (lines := int(slack + 0.01)) < 1:
                break
            if (band := bands[index]).columns[0].fragments[-1].kind == "heading":
                continue
            gives = [column.give for column in band.columns]
            easy = min([give.rows + (give.filler.most if give.filler else 0) for give in gives])
            choices = {0, 1, easy, easy + 1}
            if weight == 1:
                choices.add(easy + min(give.gaps for give in gives))
            costs = {
                more: sum([self._cost(column, band.bottom + more * self.line) for column in band.columns])
                for more in {min(one, lines) for one in choices}
            }
            more = min([(with_hole(own, more), more) for more, own in costs.items()])[1]
            bands[index], cost, slack = structs.replace(band, more=more), cost + costs[more] - costs[0], slack - more
        for index, band in enumerate(bands):
            if index and band.columns[0].fragments[0].give and 0.99 <= slack < 3:
                bands[index], cost, slack = structs.replace(band, gap=1), cost + _STRETCH, slack - 1
        return PageCandidate(with_hole(cost, 0), way.taken, tuple(bands))

    def _cost(self, column: Column, bottom: float) -> float:
        stretch = column.stretch_to(bottom, self.line)
        return _LOOSER_ROWS * stretch.rows + _STRETCH * stretch.gaps + _HOLE * max(stretch.left - 0.5, 0) ** 2

    def _column_end(self, start: int, end: int) -> int:
        """A column break counts only where there is another column beside this one."""
        return next((index for index in range(start + 1, end) if self.queue[index].starts), end)

    def _filled(
        self, start: int, end: int, top: float, count: int, is_first: bool
    ) -> Iterator[tuple[float, int, list[Column]]]:
        """Columns that run to the foot of the page: their cost, where they stop, and themselves."""
        queue, is_last = self.queue, count == 1
        if not is_first and self.bottom - top < _FEWEST_LINES * self.line:
            return
        furthest = end if is_last else self._column_end(start, end)
        reaches, gives = stacked(queue, start, furthest, top, self.bottom, self.line)
        choices: list[tuple[float, int, Column]] = []
        for stop in range(start + len(reaches), start, -1):
            penalty = queue[stop].penalty * (_PAGE_TURN if is_last else 1) if stop < len(queue) else 0
            if penalty >= NEVER and not is_first and (stop == len(queue) or queue[stop].penalty >= NEVER):
                continue
            column = Column((), top, reaches[stop - start - 1], gives[stop - start - 1])
            hole = 0 if stop == furthest < end else self._cost(column, self.bottom)
            if len(choices) >= _CHOICES and hole > sorted(choices)[_CHOICES - 1][0]:
                break
            choices.append((hole + penalty, stop, column))
            if stop == furthest < end:
                break
        choices.sort()
        for cost, stop, column in choices[:_CHOICES]:
            if cost > choices[0][0] + NEVER / 100:
                break
            column = structs.replace(column, fragments=queue[start:stop])
            rest = [] if is_last or stop == end else list(self._filled(stop, end, top, count - 1, is_first))
            empty = 0 if is_last else _HOLE * ((self.bottom - top) / self.line) ** 2 * (count - 1)
            for more, last, columns in rest or [(empty, stop, [])]:
                yield cost + more, last, [column, *columns]

    def _level(self, start: int, end: int, top: float, count: int) -> tuple[float, list[Column]] | None:
        """The whole band, in columns as level as its breaks allow. None if it does not fit."""
        total = sum([fragment.frame.height for fragment in self.queue[start:end]])
        if total > count * (self.bottom - top) + 0.01:
            return None
        best = None
        for penalties, columns in self._splits(start, end, top, count):
            bottom = max(column.reach for column in columns)
            # It looks better for the last column to be the short one.
            costs = [self._cost(column, bottom) * (0.5 if column is columns[-1] else 1) for column in columns]
            empty = (count - len(columns)) * 0.5 * _HOLE * max((bottom - top) / self.line - 2, 0) ** 2
            cost = penalties + sum(costs) + empty + 0.01 * (bottom - top)
            best = (cost, columns) if best is None or cost < best[0] else best
        return best

    def _splits(self, start: int, end: int, top: float, count: int) -> Iterator[tuple[float, list[Column]]]:
        queue = self.queue
        furthest = end if count == 1 else self._column_end(start, end)
        reaches, gives = stacked(queue, start, furthest, top, self.bottom, self.line)
        stops = [end] if len(reaches) == end - start else []
        if count > 1:
            share = top + sum([fragment.before + fragment.frame.height for fragment in queue[start:end]]) / count
            legal = [
                stop
                for stop in range(start + 1, min(start + len(reaches) + 1, end))
                if queue[stop].penalty < NEVER / 100
            ]
            nearest = sorted(legal, key=lambda stop: abs(reaches[stop - start - 1] - share))
            is_broken_by_hand = furthest < end and len(reaches) == furthest - start
            stops = [furthest] if is_broken_by_hand else [*nearest[: 2 * _CHOICES], *stops]
        for stop in stops:
            column = Column(queue[start:stop], top, reaches[stop - start - 1], gives[stop - start - 1])
            for penalties, columns in [(0.0, [])] if stop == end else self._splits(stop, end, top, count - 1):
                yield penalties + (queue[stop].penalty if stop < end else 0), [column, *columns]
