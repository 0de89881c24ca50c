"""A flow for a text that is poured again and again, which works out only the pages that it has not met before."""

from collections.abc import Hashable, MutableMapping
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import structs

from publisher.layout.book.fragments import Fragment
from publisher.layout.book.paginate import FilledPage, Pagination, Remaining
from publisher.layout.page import Region

# Every other field is compared as it is, so a new one can cost time here but cannot give a wrong page.
_MEASURED = ("frame", "growth", "repeat", "smaller", "wider", "plate", "notes")
_NO_SAY_IN_PAGING = ("anchors", "subject", "name", "place")
_compared = attrgetter(*(name for name in Fragment.__struct_fields__ if name not in _MEASURED + _NO_SAY_IN_PAGING))


def _outline(fragment: Fragment) -> Hashable:
    """All that paging can tell of it."""
    growth, plate = fragment.growth, fragment.plate
    return (
        _compared(fragment),
        fragment.frame.height,
        growth and (growth.least, growth.most),
        fragment.repeat and fragment.repeat.height,
        fragment.smaller is None,
        fragment.wider is None,
        plate and (plate.position, plate.room),
        tuple([note.height for note in fragment.notes]) if fragment.notes else (),
    )


class _Ending(NamedTuple):
    """Pieces are known by their position among those that were at hand."""

    cost: float
    page: FilledPage
    advance: int
    held: tuple[int, ...]
    plates: tuple[int, ...]


class _Worked(NamedTuple):
    """The ways to fill a page, in the pieces that they were first found for."""

    endings: list[_Ending]
    positions: dict[Fragment, int]
    recast: list[Fragment]  # the other forms that were tried


class CachedPagination(Pagination):
    """It gives the same pages as a `Flow`. `memory` is keyed on the pieces' outlines, which `outlines` numbers."""

    def __init__(
        self,
        fragments: list[Fragment],
        region: Region,
        line: float,
        first_page: int,
        most: int,
        memory: MutableMapping[Hashable, Any],
        outlines: dict[Hashable, int],
    ) -> None:
        self._memory = memory
        self._outlines = [outlines.setdefault(_outline(fragment), len(outlines)) for fragment in fragments]
        self._met: dict[tuple[Remaining, int], tuple[_Worked, list[Fragment]]] = {}
        super().__init__(fragments, region, line, first_page, most)
        rest = Remaining((), 0)
        for index, page in enumerate(self.pages):
            worked, at_hand = self._met[rest, (first_page + index) % 2]
            self.pages[index] = _refilled(page, worked, at_hand)
            rest = _left(rest, next(one for one in worked.endings if one.page is page), at_hand)
        self._met.clear()

    def _pages(self, rest: Remaining, parity: int) -> list[tuple[float, FilledPage, Remaining]]:
        queue, outlines = self._queue(rest), self._outlines
        at_hand, end = [*rest.plates, *queue], rest.start + len(queue) - len(rest.held)
        waiting = [outlines[self._order[fragment]] for fragment in (*rest.plates, *rest.held)]
        key = (self.region, self.line, parity, len(rest.plates), len(rest.held), *waiting, *outlines[rest.start : end])
        worked = self._memory.get(key)
        if worked is None or any(
            at_hand[worked.positions[one]].recast(one.is_wide).frame.height != one.frame.height for one in worked.recast
        ):
            worked = self._memory[key] = self._worked(rest, parity, at_hand)
        self._met[rest, parity] = worked, at_hand
        return [(ending.cost, ending.page, _left(rest, ending, at_hand)) for ending in worked.endings]

    def _worked(self, rest: Remaining, parity: int, at_hand: list[Fragment]) -> _Worked:
        before, found = len(self._order), list(self._find_next_pages(rest, parity))
        recast = list(islice(reversed(self._order), len(self._order) - before))
        positions = {fragment: index for index, fragment in enumerate(at_hand)}
        positions.update({one: positions[self.fragments[self._order[one]]] for one in recast})
        at = positions.__getitem__
        endings = [
            _Ending(cost, page, left.start - rest.start, tuple(map(at, left.held)), tuple(map(at, left.plates)))
            for cost, page, left in found
        ]
        return _Worked(endings, positions, recast)


def _left(rest: Remaining, ending: _Ending, at_hand: list[Fragment]) -> Remaining:
    if not (ending.held or ending.plates):
        return Remaining((), rest.start + ending.advance)
    at = at_hand.__getitem__
    return Remaining(tuple(map(at, ending.held)), rest.start + ending.advance, tuple(map(at, ending.plates)))


def _refilled(page: FilledPage, worked: _Worked, at_hand: list[Fragment]) -> FilledPage:
    """With today's pieces in the places of those that it was worked out for."""
    now = {fragment: at_hand[position] for fragment, position in worked.positions.items()}
    now.update({fragment: now[fragment].recast(fragment.is_wide) for fragment in worked.recast})
    plates = {id(old.plate): new.plate for old, new in now.items() if new.plate} if page.plates else {}
    bands = [
        structs.replace(
            band,
            columns=[
                structs.replace(column, fragments=[now[one] for one in column.fragments]) for column in band.columns
            ],
        )
        for band in page.bands
    ]
    return page._replace(bands=tuple(bands), plates=tuple(plates[id(plate)] for plate in page.plates))
