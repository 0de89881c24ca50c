"""A flow for a text that is poured again and again, which works out only the pages that it has not met before."""

from collections.abc import Hashable, MutableMapping
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import structs

from publisher.layout.book.flow import Flow, Page, Rest
from publisher.layout.book.pieces import Piece
from publisher.layout.page import Region

# Every other field is compared as it is, so a new one can cost time here but cannot give a wrong page.
_MEASURED = ("frame", "growth", "repeat", "smaller", "wider", "plate", "notes")
_NO_SAY_IN_PAGING = ("anchors", "subject", "name", "place")
_compared = attrgetter(*(name for name in Piece.__struct_fields__ if name not in _MEASURED + _NO_SAY_IN_PAGING))


def _outline(piece: Piece) -> Hashable:
    """All that paging can tell of it."""
    growth, plate = piece.growth, piece.plate
    return (
        _compared(piece),
        piece.frame.height,
        growth and (growth.least, growth.most),
        piece.repeat and piece.repeat.height,
        piece.smaller is None,
        piece.wider is None,
        plate and (plate.position, plate.room),
        tuple([note.height for note in piece.notes]) if piece.notes else (),
    )


class _Ending(NamedTuple):
    """Pieces are known by their position among those that were at hand."""

    cost: float
    page: Page
    advance: int
    held: tuple[int, ...]
    plates: tuple[int, ...]


class _Worked(NamedTuple):
    """The ways to fill a page, in the pieces that they were first found for."""

    endings: list[_Ending]
    positions: dict[Piece, int]
    recast: list[Piece]  # the other forms that were tried


class Reflow(Flow):
    """It gives the same pages as a `Flow`. `memory` is keyed on the pieces' outlines, which `outlines` numbers."""

    def __init__(
        self,
        pieces: list[Piece],
        region: Region,
        line: float,
        first_page: int,
        most: int,
        memory: MutableMapping[Hashable, Any],
        outlines: dict[Hashable, int],
    ) -> None:
        self._memory = memory
        self._outlines = [outlines.setdefault(_outline(piece), len(outlines)) for piece in pieces]
        self._met: dict[tuple[Rest, int], tuple[_Worked, list[Piece]]] = {}
        super().__init__(pieces, region, line, first_page, most)
        rest = Rest((), 0)
        for index, page in enumerate(self.pages):
            worked, at_hand = self._met[rest, (first_page + index) % 2]
            self.pages[index] = _refilled(page, worked, at_hand)
            rest = _left(rest, next(one for one in worked.endings if one.page is page), at_hand)
        self._met.clear()

    def _pages(self, rest: Rest, parity: int) -> list[tuple[float, Page, Rest]]:
        queue, outlines = self._queue(rest), self._outlines
        at_hand, end = [*rest.plates, *queue], rest.start + len(queue) - len(rest.held)
        waiting = [outlines[self._order[piece]] for piece in (*rest.plates, *rest.held)]
        key = (self.region, self.line, parity, len(rest.plates), len(rest.held), *waiting, *outlines[rest.start : end])
        worked = self._memory.get(key)
        if worked is None or any(
            at_hand[worked.positions[one]].recast(one.is_wide).frame.height != one.frame.height for one in worked.recast
        ):
            worked = self._memory[key] = self._worked(rest, parity, at_hand)
        self._met[rest, parity] = worked, at_hand
        return [(ending.cost, ending.page, _left(rest, ending, at_hand)) for ending in worked.endings]

    def _worked(self, rest: Rest, parity: int, at_hand: list[Piece]) -> _Worked:
        before, found = len(self._order), list(self._pages_afresh(rest, parity))
        recast = list(islice(reversed(self._order), len(self._order) - before))
        positions = {piece: index for index, piece in enumerate(at_hand)}
        positions.update({one: positions[self.pieces[self._order[one]]] for one in recast})
        at = positions.__getitem__
        endings = [
            _Ending(cost, page, left.start - rest.start, tuple(map(at, left.held)), tuple(map(at, left.plates)))
            for cost, page, left in found
        ]
        return _Worked(endings, positions, recast)


def _left(rest: Rest, ending: _Ending, at_hand: list[Piece]) -> Rest:
    if not (ending.held or ending.plates):
        return Rest((), rest.start + ending.advance)
    at = at_hand.__getitem__
    return Rest(tuple(map(at, ending.held)), rest.start + ending.advance, tuple(map(at, ending.plates)))


def _refilled(page: Page, worked: _Worked, at_hand: list[Piece]) -> Page:
    """With today's pieces in the places of those that it was worked out for."""
    now = {piece: at_hand[position] for piece, position in worked.positions.items()}
    now.update({piece: now[piece].recast(piece.is_wide) for piece in worked.recast})
    plates = {id(old.plate): new.plate for old, new in now.items() if new.plate} if page.plates else {}
    bands = [
        structs.replace(
            band,
            columns=[structs.replace(column, pieces=[now[one] for one in column.pieces]) for column in band.columns],
        )
        for band in page.bands
    ]
    return page._replace(bands=tuple(bands), plates=tuple(plates[id(plate)] for plate in page.plates))
