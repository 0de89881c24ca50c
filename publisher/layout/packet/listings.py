"""Lays out a roster or a pick list: a card for each character if there are few, and otherwise a table."""

from functools import lru_cache
from math import ceil

from msgspec import structs

from publisher.document.sheet import Listing
from publisher.document.tables import Table
from publisher.errors import Fault
from publisher.layout.book import headings
from publisher.layout.errors import errors_at
from publisher.layout.frame import DECORATION, PARAGRAPH, Element, Frame, Tag, stack, tagged
from publisher.layout.packet.character_cards import CharacterCardSetter
from publisher.layout.page import PageSpec
from publisher.layout.paginate.fragments import Fragment
from publisher.layout.paginate.plain_pages import fill_pages
from publisher.layout.paginate.rows import row_fragments
from publisher.layout.paper import Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.pages import footer_frame
from publisher.layout.table.measurer import TableMeasurer
from publisher.layout.table.setter import TableSetter
from publisher.layout.table.style import TableStyle

_HEADING = Tag("heading1")
_LARGER_SIZES = (12.0, 11.0, 10.0)
_HANDFUL, _CARD_SIZES_FOR_A_HANDFUL = 5, (15.0, 13.5)
_FEW = 8  # so many characters keep their cards even if those need both sides of the paper
_TABLE_SIZES_FOR_A_FEW, _MAX_WRAPPING_SIZE = (18.0, 16.0, 14.0), 14.0
_MAX_ROW_GROWTH, _MAX_ROW_GROWTH_FOR_A_FEW = 26.0, 90.0
_CARD_GAP = 5.0
_NARROW_PAGE = 450.0
_SIGNING_WIDTH = 100.0
_MAX_COLUMN_GAP = 2.0  # ems


def listing_pages(typesetter: Typesetter, paper: Paper, listing: Listing) -> list[Frame]:
    """Returns a listing's pages: its title, and under that a row or a card for each character."""
    spec, styles, size = PageSpec.with_even_margins(paper, 13), typesetter.styles, 9.0 if paper.is_small else 9.5
    footer = footer_frame(typesetter, listing.foot, spec.width)
    height = paper.height - spec.top - spec.bottom - footer.height - 6
    style = styles.text("introduction", size + 0.5).with_leading(size * 1.35)
    with errors_at(listing):
        top = [tagged(headings.heading(typesetter, "chapter", listing.title, style, spec.width), _HEADING)]
        if listing.text:
            text = typesetter.paragraph(listing.text, style, spec.width, styles["introduction"].align)
            top.append(tagged(text, PARAGRAPH))
        setter = _ListingSetter(typesetter, listing, stack([*top, Frame(0, 0)], 5), spec.width, height, size)
        return [spec.page(body, footer) for body in setter.page_bodies()]


class _ListingSetter:
    """A listing setter chooses cards or a table for a listing, and its type size. `title` opens the first page."""

    def __init__(
        self, typesetter: Typesetter, listing: Listing, title: Frame, width: float, height: float, min_size: float
    ) -> None:
        self.typesetter, self.listing, self.title = typesetter, listing, title
        self.width, self.height, self.min_size = width, height, min_size
        self._card_setter = lru_cache(8)(self._make_card_setter)

    def page_bodies(self) -> list[Frame]:
        """Returns the listing in the largest type that takes one page, as cards with their details if those fit."""
        table, is_wide_page = self.listing.table, self.width > _NARROW_PAGE
        row_count = len(table.rows)
        larger_sizes = [size for size in _LARGER_SIZES if row_count * size * 2 < self.height]
        if self.listing.dossiers:
            largest_sizes = _CARD_SIZES_FOR_A_HANDFUL if row_count <= _HANDFUL and is_wide_page else ()
            for page_count in (1, 2) if row_count <= _FEW else (1,):
                for size in (*largest_sizes, *larger_sizes, self.min_size):
                    cards = self._card_setter(size)
                    if (size == self.min_size or cards.is_comfortable) and (
                        pages := self._spread_cards(cards, page_count)
                    ):
                        return pages
        for size in _TABLE_SIZES_FOR_A_FEW if row_count <= _FEW and is_wide_page else ():
            roomy = self._with_room_to_sign(table, size)
            if roomy and len(pages := self._table_pages(roomy, size)) == 1:
                return pages
        for size in larger_sizes:
            if (
                self._measurer(size).natural_width(table) <= self.width
                and len(pages := self._table_pages(table, size)) == 1
            ):
                return pages
        is_too_wide = not self._measurer(self.min_size - 1).fits(table, self.width)
        if is_too_wide and (pages := self._paginate_cards(self._card_setter(self.min_size))):
            return pages
        return self._table_pages(table, self.min_size)

    def _table_style(self, size: float, padding: float) -> TableStyle:
        column_gap = size if size in _TABLE_SIZES_FOR_A_FEW else 5 if self.width < _NARROW_PAGE else 7
        return TableStyle(size, max(size - 1.5, 8.5), size * 1.3, padding, column_gap, size * _MAX_COLUMN_GAP)

    def _measurer(self, size: float) -> TableMeasurer:
        return TableMeasurer(self.typesetter, self._table_style(size, 0))

    def _with_room_to_sign(self, table: Table, size: float) -> Table | None:
        """Returns the table with blanks long enough for a name, at its widest column's cost; or None if too wide."""
        measurer = self._measurer(size)
        widths = [
            max(extent.with_head, _SIGNING_WIDTH if column.is_blank else 0)
            for column, extent in zip(table.columns, measurer.extents(table), strict=True)
        ]
        if (excess := sum(widths) - measurer.text_room(table.columns, self.width)) <= 0:
            return table
        widest = widths.index(max(widths))
        widths[widest] -= excess
        if size > _MAX_WRAPPING_SIZE or widths[widest] < self.width / 3:
            return None
        columns = [structs.replace(column, width=width) for column, width in zip(table.columns, widths, strict=True)]
        return structs.replace(table, columns=tuple(columns))

    def _table_pages(self, table: Table, size: float) -> list[Frame]:
        """Returns the table with its rows as tall as they can be without costing a page."""
        pages = self._paginate_table(table, size, 0)
        spare = len(pages) * self.height - sum(page.height for page in pages) - 2
        count = max(len(table.rows), 1)
        growth = min(_MAX_ROW_GROWTH_FOR_A_FEW if count <= _FEW else _MAX_ROW_GROWTH, spare / count * 0.95)
        for share in (1, 0.6) if growth > 0.5 else ():
            if len(roomier := self._paginate_table(table, size, growth * share)) == len(pages):
                return roomier
        return pages

    def _paginate_table(self, table: Table, size: float, row_growth: float) -> list[Frame]:
        setter = TableSetter(self.typesetter, self._table_style(size, 2.2 + row_growth / 2))
        head, rows, has_cells = setter.lay_out(table, self.width)
        element = Element("table") if has_cells else None
        top = stack([self.title, tagged(head, element)] if head else [self.title])
        fragments = row_fragments([tagged(row, element) for row in rows], tagged(head, DECORATION) if head else None)
        if not (pages := fill_pages([Fragment(top), *fragments], self.width, self.height)):
            raise Fault("A row of this list is taller than a page.", "Shorten its longest text.")
        return pages

    def _make_card_setter(self, size: float) -> CharacterCardSetter:
        tables = TableSetter(self.typesetter, self._table_style(size, 1.5))
        return CharacterCardSetter(self.typesetter, self.listing, tables, self.width, max(size - 1.5, self.min_size))

    def _spread_cards(self, cards: CharacterCardSetter, page_count: int) -> list[Frame]:
        """Returns so many pages of cards, which share out the spare room; or no pages if they do not fit."""
        all_heights, pages = cards.heights(), []
        per_page = max(ceil(len(all_heights) / page_count), 1)
        for start in range(0, len(all_heights), per_page):
            heights, top = all_heights[start : start + per_page], [] if start else [self.title]
            spare = self.height - sum(frame.height for frame in top) - sum(heights) - _CARD_GAP * (len(heights) - 1)
            if spare < 0:
                return []
            frames = [cards.card(start + index, spare / len(heights)) for index in range(len(heights))]
            unused = spare + sum(heights) - sum(frame.height for frame in frames)
            pages.append(stack([*top, stack(frames, _CARD_GAP + min(unused / len(heights), 2 * _CARD_GAP))]))
        return pages

    def _paginate_cards(self, cards: CharacterCardSetter) -> list[Frame]:
        """Returns as many pages of cards as it takes, or no pages if a card is taller than one."""
        frames = [cards.card(index, 0) for index in range(len(cards.heights()))]
        fragments = [Fragment(frame, _CARD_GAP if index else 0) for index, frame in enumerate(frames)]
        return fill_pages([Fragment(self.title), *fragments], self.width, self.height) if frames else []
