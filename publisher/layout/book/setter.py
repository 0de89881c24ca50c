"""Lays out a book's text from blocks to finished pages, a chapter at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from publisher import limits
from publisher.document import prose
from publisher.document.tables import Figure
from publisher.errors import Problem, UserError
from publisher.game.model import Sizes
from publisher.layout.book.chapter import Chapter, split_into_chapters
from publisher.layout.book.chapter_cache import ChapterCache
from publisher.layout.book.chapter_fitter import ChapterFitter
from publisher.layout.book.chapter_layout import ChapterLayout, lay_out_chapter
from publisher.layout.book.figures import FigureSetter
from publisher.layout.book.galley import Galley
from publisher.layout.book.outline import outline
from publisher.layout.book.overflow import ChapterLength, LongTopic, Misfits, OverBudget
from publisher.layout.book.page_furniture import finished_pages
from publisher.layout.book.page_numbers import stand_in_numbers, with_true_numbers
from publisher.layout.book.page_references import PageNumbers, PageReferences
from publisher.layout.book.text_area import TypeSize, main_text_area
from publisher.layout.book.text_layout import TextLayout
from publisher.layout.book.type_size import SizeSearch
from publisher.layout.frame import Frame, stack
from publisher.layout.page import book_page_spec
from publisher.layout.paginate.fragments import Fragment
from publisher.layout.paginate.pagination import Pagination, too_many_pages
from publisher.layout.paper import Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import MIN_TYPE_SIZE

_NARROW_COLUMN = 200.0  # a narrower one is set in the theme's narrow face


class FittedText(NamedTuple):
    """A book's text in its best size of type, and the ways in which it is still too long."""

    layout: TextLayout
    over_budget: OverBudget | None
    long_topics: list[LongTopic]


class BookSetter:
    """The setter of some blocks on one paper. It reuses the chapters of earlier books, if it is given their `cache`."""

    def __init__(
        self,
        typesetter: Typesetter,
        paper: Paper,
        blocks: Sequence[prose.Block],
        first_page: int = 1,
        sizes: Sizes | None = None,
        cache: ChapterCache | None = None,
        page_style: str = "",
    ) -> None:
        theme = typesetter.styles.theme
        self.spec, self.first_page = book_page_spec(paper, theme), first_page
        self.region = self.spec.region
        is_narrow = self.region.column_width < _NARROW_COLUMN or paper.is_panel
        self.typesetter = typesetter.with_styles(typesetter.styles.for_book(is_narrow))
        sizes = _scale_sizes(sizes or theme.sizes, typesetter.styles["body"].size)
        self._leading = typesetter.styles["body"].leading
        self.size_search = SizeSearch(
            sizes, self.region.height, paper.is_small, self.lay_out, self._with_true_numbers, self._leading
        )

        items = [item._replace(page_style=item.page_style or page_style) for item in outline(blocks)]
        has_index = any(isinstance(item.block, prose.Index) for item in items)
        chapters = [Chapter(run, self.typesetter, self.spec, has_index, object()) for run in split_into_chapters(items)]
        self._chapters = list(map(cache.recall, chapters)) if cache else chapters
        self._cache = cache or ChapterCache()
        self._stand_ins = stand_in_numbers(items, self.region, self.size_search.normal, first_page)
        self._fitter = ChapterFitter(sizes, self.size_search.normal, self._stand_ins, self._cache)
        self._budget = 0

    def fit_text(self, budget: int | None, multiple: int, other_pages: int) -> FittedText | Misfits:
        """Returns the text in the size that fills its budget of pages; or without one, in the tidiest size.

        Then it should make a `multiple` together with the book's other pages.
        """
        self._budget, search = budget or 0, self.size_search
        try:
            layout = search.best_within(budget) if budget else search.tidiest(multiple, other_pages)
        except UserError as error:
            return Misfits(error.problems)
        over_budget = self._over_budget(layout, budget) if budget and layout.page_count > budget else None
        return FittedText(layout, over_budget, self._fitter.long_topics)

    def lay_out(self, type_size: TypeSize) -> TextLayout:
        """Lays the whole text out with stand-ins for its page numbers. Topics may have other sizes of type."""

        def lay_out_one(index: int, first_page: int) -> ChapterLayout:
            chapter = self._chapters[index]
            size = self._fitter.topic_size(chapter) if chapter.topic else type_size
            layout = self._lay_out_chapter(index, first_page, size, self._stand_ins)
            may_shrink = len(self._chapters) > 1 and not (chapter.topic or self._budget)
            return self._fitter.tidied(layout, first_page % 2) if may_shrink else layout

        return self._join_chapters(type_size, lay_out_one)

    def pages(self, layout: TextLayout, title: str, background: Figure | None = None) -> Iterator[Frame]:
        """Yields a layout's finished pages, with `title` in their running feet."""
        return finished_pages(self.typesetter, self.spec, layout, title, background)

    def standalone_fragments(self, blocks: Sequence[prose.Block], size: float, width: float) -> list[Fragment]:
        """Returns the fragments of a text that is outside the book's columns, such as a blurb."""
        references = PageReferences(PageNumbers({}), self.typesetter.conventions.words["page"])
        area = main_text_area(self.typesetter, self.spec, TypeSize(size, size * (self._leading or 1.3)), references)
        return Galley(area.inner(width, area.body), FigureSetter(self.spec)).fragments(list(outline(blocks)))

    def credits(self, blocks: Sequence[prose.Block], first_page: int) -> list[Frame] | Misfits:
        """Returns the credits at the foot of a page of their own, or over as many pages as they need."""
        region, size, pages = self.region._replace(columns=1), self.size_search.normal, []
        try:
            fragments = self.standalone_fragments(blocks, max(size * 0.9, 8), min(region.width, size * 36))
            pagination = Pagination(fragments, region, size * 1.2, first_page)
        except UserError as error:
            return Misfits(error.problems)
        for number, page in enumerate(pagination.pages, first_page):
            spare = region.height - page.bands[-1].bottom if len(pagination.pages) == 1 else 0
            pages.append(self.spec.page(stack([Frame(0, spare), pagination.draw(page)]), None, number))
        return pages

    def _with_true_numbers(self, draft: TextLayout) -> TextLayout:
        """Lays the text out again, in the same sizes, until every page number that it quotes is true."""

        def lay_out_again(numbers: list[PageNumbers]) -> TextLayout:
            def lay_out_one(index: int, first_page: int) -> ChapterLayout:
                return self._lay_out_chapter(index, first_page, draft.chapters[index].type_size, numbers[index])

            return self._join_chapters(draft.type_size, lay_out_one)

        return with_true_numbers(draft, lay_out_again)

    def _join_chapters(self, type_size: TypeSize, lay_out_one: Callable[[int, int], ChapterLayout]) -> TextLayout:
        """Calls `lay_out_one` with each chapter's index and first page. An error names the misfits of them all."""
        chapters, misfits, number = [], list[Problem](), self.first_page
        for index in range(len(self._chapters)):
            try:
                chapters.append(lay_out_one(index, number))
            except UserError as error:
                misfits += error.problems
                continue
            number += chapters[-1].page_count
            if number > limits.BOOK_PAGES + 2:
                raise too_many_pages()
        if misfits:
            raise UserError(*misfits)
        return TextLayout(type_size, chapters, self.first_page)

    def _lay_out_chapter(self, index: int, first_page: int, type_size: TypeSize, numbers: PageNumbers) -> ChapterLayout:
        chapter, max_pages = self._chapters[index], 0
        if chapter.topic:
            max_pages = 1 if chapter.topic.fit == "page" else 2 + first_page % 2
        elif index == len(self._chapters) - 1:
            max_pages = max(self._budget - (first_page - self.first_page), 0)
        return lay_out_chapter(chapter, type_size, first_page % 2, numbers, max_pages, self._cache)

    def _over_budget(self, layout: TextLayout, budget: int) -> OverBudget:
        heights: dict[str, float] = {}  # of each chapter, as if in one column
        chapter = ""
        for fragment in (fragment for run in layout.chapters for fragment in run.pagination.fragments):
            chapter = fragment.name if fragment.opens_chapter else chapter
            columns = self.region.columns / fragment.columns
            heights[chapter] = heights.get(chapter, 0) + (fragment.space_before + fragment.frame.height) * columns
        longest = sorted(((height, title) for title, height in heights.items() if title), reverse=True)[:3]
        size, leading, _ = layout.type_size
        return OverBudget(
            lines_over=layout.lines_over(budget),
            type_size=size,
            longest_chapters=[ChapterLength(title, round(height / leading)) for height, title in longest],
            page_numbers=range(self.first_page + budget, self.first_page + layout.page_count),
        )


def _scale_sizes(sizes: Sizes, scale: float) -> Sizes:
    """Applies the `size` of the body's style to the book's sizes of type, so that the leading follows it."""
    smallest, normal, largest = (
        max(size * scale, MIN_TYPE_SIZE) for size in (sizes.smallest, sizes.normal, sizes.largest)
    )
    return structs.replace(sizes, smallest=smallest, normal=normal, largest=largest)
