"""The body of a roster or a pick list. A few characters get a card each, and more the rows of a table, if it fits."""

from functools import lru_cache
from math import ceil

from publisher.document.sheet import Listing
from publisher.document.tables import Table
from publisher.errors import Fault
from publisher.layout.frame import DECORATION, Element, Frame, stack, tagged
from publisher.layout.packet.dossiers import DossierSetter
from publisher.layout.paragraph import Typesetter
from publisher.layout.table.rows import TableLook
from publisher.layout.table.setter import TableSetter
from publisher.layout.table.unwrapped import TableFit

_LARGER_SIZES = (12.0, 11.0, 10.0)
_SIZES_FOR_A_HANDFUL, _HANDFUL = (15.0, 13.5), 5
_FEW = 8  # so many characters keep their cards even if those need both sides of a leaf
_SIZES_FOR_A_FEW_ROWS, _LARGEST_WRAPPED = (18.0, 16.0, 14.0), 14.0
_MOST_EXTRA_ROOM, _MOST_ROOM_FOR_A_FEW = 26.0, 90.0  # for each row of a table
_CARD_GAP = 5.0
_NARROW = 450.0


class ListingSetter:
    """`top` opens the first page, and `size` is the least for type."""

    def __init__(
        self, typesetter: Typesetter, listing: Listing, top: Frame, width: float, height: float, size: float
    ) -> None:
        self.typesetter, self.listing, self.top = typesetter, listing, top
        self.width, self.height, self.size = width, height, size
        self._cards = lru_cache(8)(self._cards_afresh)

    def pages(self) -> list[Frame]:
        """The largest type that takes one page, with the details if they fit."""
        table = self.listing.table
        larger = [size for size in _LARGER_SIZES if len(table.rows) * size * 2 < self.height]
        if self.listing.dossiers:
            largest = _SIZES_FOR_A_HANDFUL if len(table.rows) <= _HANDFUL and self.width > _NARROW else ()
            for count in (1, 2) if len(table.rows) <= _FEW else (1,):
                for size in (*largest, *larger, self.size):
                    cards = self._cards(size)
                    if (size == self.size or cards.is_comfortable) and (pages := self._dealt(cards, count)):
                        return pages
        for size in _SIZES_FOR_A_FEW_ROWS if len(table.rows) <= _FEW and self.width > _NARROW else ():
            fit = TableFit(self.typesetter, self._tables(size, 0).look)
            roomy = fit.with_room_to_sign(table, self.width, may_wrap=size <= _LARGEST_WRAPPED)
            if roomy and len(pages := self._table(roomy, size)) == 1:
                return pages
        for size in larger:
            if TableFit(self.typesetter, self._tables(size, 0).look).holds(table, self.width):
                pages = self._table(table, size)
                if len(pages) == 1:
                    return pages
        if not self._tables(self.size - 1, 0).fits(table, self.width) and (pages := self._pile(self._cards(self.size))):
            return pages
        return self._table(table, self.size)

    def _pile(self, cards: DossierSetter) -> list[Frame]:
        """As many pages of cards as it takes, for a table that is too wide. Empty if a card is taller than a page."""
        pages, room = [[self.top]], self.height - self.top.height
        for index, height in enumerate(cards.heights()):
            if height > self.height:
                return []
            if height > room:
                pages.append([])
                room = self.height
            pages[-1] += [cards.card(index, 0), Frame(0, _CARD_GAP)]
            room -= height + _CARD_GAP
        return list(map(stack, pages)) if cards.heights() else []

    def _tables(self, size: float, padding: float) -> TableSetter:
        gutter = size if size in _SIZES_FOR_A_FEW_ROWS else 5 if self.width < _NARROW else 7
        return TableSetter(self.typesetter, TableLook(size, max(size - 1.5, 8.5), size * 1.3, padding, gutter))

    def _table(self, table: Table, size: float) -> list[Frame]:
        """Its rows are as tall as they can be without costing a page."""
        pages = self._poured(table, size, 0)
        spare = len(pages) * self.height - sum(page.height for page in pages) - 2
        count = max(len(table.rows), 1)
        extra = min(_MOST_ROOM_FOR_A_FEW if count <= _FEW else _MOST_EXTRA_ROOM, spare / count * 0.95)
        for share in (1, 0.6) if extra > 0.5 else ():
            if len(roomier := self._poured(table, size, extra * share)) == len(pages):
                return roomier
        return pages

    def _poured(self, table: Table, size: float, extra: float) -> list[Frame]:
        fit = TableFit(self.typesetter, self._tables(size, 2.2 + extra / 2).look)
        head, rows, has_cells = fit.airy(table, self.width).lay(table, self.width)
        whole = Element("table") if has_cells else None
        pages = [[self.top, tagged(head, whole)] if head else [self.top]]
        again = [tagged(head, DECORATION)] if head else []
        room = self.height - sum(frame.height for frame in pages[0])
        for index, row in enumerate(rows):
            # The last row never stands alone on a page.
            needed = row.height + (rows[-1].height if index == len(rows) - 2 > 0 else 0)
            if needed > room + 0.01:
                pages.append(list(again))
                room = self.height - sum(frame.height for frame in again)
            if row.height > room + 0.01:
                raise Fault("A row of this list is taller than a page.", "Shorten its longest text.")
            pages[-1].append(tagged(row, whole))
            room -= row.height
        return list(map(stack, pages))

    def _cards_afresh(self, size: float) -> DossierSetter:
        return DossierSetter(
            self.typesetter, self.listing, self._tables(size, 1.5), self.width, max(size - 1.5, self.size)
        )

    def _dealt(self, cards: DossierSetter, count: int) -> list[Frame]:
        """So many pages of cards, which share out the room that is left. Empty if they do not fit."""
        needs, pages = cards.heights(), []
        each = max(ceil(len(needs) / count), 1)
        for start in range(0, len(needs), each):
            own, opening = needs[start : start + each], [] if start else [self.top]
            spare = self.height - sum(one.height for one in opening) - sum(own) - _CARD_GAP * (len(own) - 1)
            if spare < 0:
                return []
            frames = [cards.card(start + index, spare / len(own)) for index in range(len(own))]
            left = spare + sum(own) - sum(frame.height for frame in frames)
            pages.append(stack([*opening, stack(frames, _CARD_GAP + min(left / len(own), 2 * _CARD_GAP))]))
        return pages
