"""Defines the layout of a book's whole text, as the layouts of its chapters one after another."""

from collections.abc import Iterator
from typing import NamedTuple

from publisher.layout.book.blemishes import PageFaults, proofread
from publisher.layout.book.chapter_layout import ChapterLayout
from publisher.layout.book.text_area import TypeSize
from publisher.layout.paginate.pagination import FilledPage


class TextLayout(NamedTuple):
    """A whole text on its pages. A chapter that has been fitted to its pages has a type size of its own."""

    type_size: TypeSize
    chapters: list[ChapterLayout]
    first_page: int

    def numbered_chapters(self) -> Iterator[tuple[int, ChapterLayout]]:
        """Yields each chapter after the number of its first page."""
        number = self.first_page
        for chapter in self.chapters:
            yield number, chapter
            number += chapter.page_count

    def all_pages(self) -> Iterator[tuple[ChapterLayout, FilledPage]]:
        return ((chapter, page) for chapter in self.chapters for page in chapter.pagination.pages)

    def faults(self) -> PageFaults:
        """Returns what a proof-reader would mark on the pages."""
        faults = PageFaults([], [])
        for first_page, layout in self.numbered_chapters():
            found = proofread(layout.pagination, first_page)
            faults.blemishes.extend(map(layout.chapter.relocate, found.blemishes))
            faults.long_tables.extend(map(layout.chapter.relocate, found.long_tables))
        return faults

    def lines_over(self, budget: int) -> int:
        """Returns about how many lines must go for the text to fit so many pages."""
        region = self.chapters[-1].pagination.region
        return max(round((self.pages_used - budget) * region.height * region.columns / self.type_size.leading), 2)

    @property
    def page_count(self) -> int:
        return sum(chapter.page_count for chapter in self.chapters)

    @property
    def pages_used(self) -> float:
        """The number of pages, counting the last by how far down it is filled."""
        return self.page_count - self.chapters[-1].page_count + self.chapters[-1].pagination.pages_used()

    @property
    def packed_pages(self) -> float:
        """The number of pages that the text would take with no room to spare on any."""
        return sum(chapter.pagination.fullness(page) for chapter, page in self.all_pages())

    @property
    def cost(self) -> float:
        return sum(chapter.pagination.cost for chapter in self.chapters)
