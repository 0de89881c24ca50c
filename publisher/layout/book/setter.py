"""Lays out a book's text from blocks to finished pages, by way of the outline, the galley and pagination."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.errors import UserError
from publisher.game.model import Sizes
from publisher.layout.book.figures import FigureSetter
from publisher.layout.book.galley import Galley
from publisher.layout.book.outline import OutlineItem, is_bare_anchor, outline
from publisher.layout.book.overflow import ChapterLength, LongTopic, Misfits, OverBudget
from publisher.layout.book.page_furniture import finished_pages
from publisher.layout.book.page_references import PageReferences
from publisher.layout.book.pagination_cache import CachedChoices, CachedPagination
from publisher.layout.book.text_area import TextArea
from publisher.layout.book.type_size import USUAL_LEADING, SizeSearch, TextLayout, TypeSize
from publisher.layout.frame import Frame, stack
from publisher.layout.page import Region, book_page_spec
from publisher.layout.paginate.fragments import Fragment
from publisher.layout.paginate.pagination import Pagination
from publisher.layout.paper import Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import MIN_TYPE_SIZE
from publisher.richtext.inline import plain, words_of

_NARROW_COLUMN = 200.0  # a narrower one is set in the theme's narrow face
_MAX_TOPIC_SCALE = 1.06  # of the usual type size, for a topic that is fitted to a page
_MIN_FRAGMENTS_TO_CACHE = 2_000
_MAX_PASSES = 8
_PASSES_BEFORE_FIXING = 3  # the width of page numbers
_AVERAGE_LETTER = 0.43  # ems


class FittedText(NamedTuple):
    """A book's text in its best size of type, and the ways in which it is still too long."""

    layout: TextLayout
    over_budget: OverBudget | None
    long_topics: list[LongTopic]


class BookSetter:
    """It lays out some blocks on one paper.

    A topic, which is a section that must fit a page or a spread, is paginated by itself in a type size of its own.
    """

    def __init__(
        self,
        typesetter: Typesetter,
        paper: Paper,
        blocks: Sequence[prose.Block],
        first_page: int = 1,
        sizes: Sizes | None = None,
    ) -> None:
        theme = typesetter.styles.theme
        self.spec, self.first_page = book_page_spec(paper, theme), first_page
        self.region = self.spec.region
        is_narrow = self.region.column_width < _NARROW_COLUMN
        self.typesetter = typesetter.with_styles(typesetter.styles.for_book(is_narrow))
        self._sizes = _scale_sizes(sizes or theme.sizes, typesetter.styles["body"].size)
        self._leading = typesetter.styles["body"].leading
        self.size_search = SizeSearch(
            self._sizes, self.region.height, paper.is_small, self.lay_out, self._settle, self._leading
        )

        items = _attach_breaks_to_topics(list(outline(blocks)))
        self._runs = [list(run) for _, run in groupby(items, lambda item: id(item.topic))] or [[]]
        self._has_index = any(isinstance(item.block, prose.Index) for item in items)
        self._figures = FigureSetter(self.spec)
        self._references = PageReferences(self.typesetter)
        self._references.anchor_pages = _guess_anchor_pages(items, self.region, self.size_search.normal, first_page)
        self._budget = 0
        self._long_topics: list[LongTopic] = []

        self._galleys: dict[TypeSize, Galley] = {}
        self._topic_sizes: dict[int, TypeSize] = {}  # by the section's id
        self._page_cache: dict[Hashable, CachedChoices] = {}
        self._signature_ids: dict[Hashable, int] = {}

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
        return FittedText(layout, over_budget, self._long_topics)

    def lay_out(self, type_size: TypeSize) -> TextLayout:
        """Paginates the whole text once, quoting the page numbers of the layout before."""
        paginations, number, references = [], self.first_page, self._references
        references.quoted_anchors.clear()
        for items in self._runs:
            run_size = self._topic_size(items, items[0].topic) if items and items[0].topic else type_size
            paginations.append(self._paginate_run(items, run_size, number, self._max_pages(items, number)))
            number += len(paginations[-1].pages)
        pages = enumerate((page for pagination in paginations for page in pagination.pages), self.first_page)
        anchor_pages = {
            anchor: number for number, page in pages for fragment in page.fragments for anchor in fragment.anchors
        }
        is_settled = all(
            references.anchor_pages.get(anchor) == anchor_pages.get(anchor) for anchor in references.quoted_anchors
        )
        references.anchor_pages = anchor_pages
        return TextLayout(type_size, paginations, is_settled, anchor_pages)

    def paginate(self, fragments: list[Fragment], leading: float, first_page: int, max_pages: int) -> Pagination:
        """Breaks fragments into pages. A long text that quotes page numbers is paginated often, so it is cached."""
        if self._references.quote_count and len(fragments) > _MIN_FRAGMENTS_TO_CACHE:
            cache, signature_ids = self._page_cache, self._signature_ids
            return CachedPagination(fragments, self.region, leading, first_page, max_pages, cache, signature_ids)
        return Pagination(fragments, self.region, leading, first_page, max_pages)

    def pages(self, layout: TextLayout, title: str, background: Figure | None = None) -> Iterator[Frame]:
        """Yields a layout's finished pages, with `title` in their running feet."""
        return finished_pages(self.typesetter, self.spec, layout, self.first_page, title, background)

    def standalone_fragments(self, blocks: Sequence[prose.Block], size: float, width: float) -> list[Fragment]:
        """Returns the fragments of a text that is outside the book's columns, such as a blurb."""
        area = self._text_area(TypeSize(size, size * (self._leading or 1.3)))
        self._references.body = area.body
        return Galley(area.inner(width, area.body), self._figures).fragments(list(outline(blocks)))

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

    def _text_area(self, type_size: TypeSize) -> TextArea:
        styles, region = self.typesetter.styles, self.region
        return TextArea(
            self.typesetter,
            self._references,
            type_size,
            body=styles.text("body", type_size.size / styles["body"].size).with_leading(type_size.leading),
            width=region.column_width,
            full_width=region.width,
            height=region.height,
            columns=region.columns,
            column_gap=region.column_gap,
            min_small_size=8.5 if self.spec.paper.is_small else 9.5,
        )

    def _paginate_run(
        self, items: list[OutlineItem], type_size: TypeSize, first_page: int, max_pages: int
    ) -> Pagination:
        if type_size not in self._galleys:
            self._galleys[type_size] = Galley(self._text_area(type_size), self._figures, self._has_index)
        galley = self._galleys[type_size]
        self._references.body = galley.area.body
        fragments = galley.fragments(items)
        if fragments and items[0].topic and items[0].topic.fit == "spread":
            fragments[0].starts = "spread"
        return self.paginate(fragments, type_size.leading, first_page, max_pages)

    def _max_pages(self, items: list[OutlineItem], first_page: int) -> int:
        """Returns the most pages that a run of items may take, or 0 for no limit."""
        if items and (topic := items[0].topic):
            return 1 if topic.fit == "page" else 2 + first_page % 2
        return max(self._budget - (first_page - self.first_page), 0) if items is self._runs[-1] else 0

    def _settle(self, layout: TextLayout) -> TextLayout:
        """Lays the text out again until every page number that it quotes is true.

        A number can be what moves its own target. So if they swing to and fro, each is given the same width.
        """
        references = self._references
        references.anchor_pages = layout.anchor_pages or {}
        for passes in range(_MAX_PASSES):
            if layout.is_settled:
                break
            if passes >= _PASSES_BEFORE_FIXING:
                references.fixed_digits = max(references.fixed_digits, len(str(self.first_page + layout.page_count)))
            layout = self.lay_out(layout.type_size)
        return layout

    def _topic_size(self, items: list[OutlineItem], topic: prose.Section) -> TypeSize:
        if id(topic) not in self._topic_sizes:
            self._topic_sizes[id(topic)] = self._fit_topic(items, topic)
        return self._topic_sizes[id(topic)]

    def _fit_topic(self, items: list[OutlineItem], topic: prose.Section) -> TypeSize:
        """Returns the size in which a topic best fills its page or spread, and notes it if it is too long."""
        budget = 2 if topic.fit == "spread" else 1
        first = next((item.block for item in items if not is_bare_anchor(item.block)), None)
        first_page = 1 if isinstance(first, prose.Break) and first.kind == "right" else 2

        def lay_out(type_size: TypeSize) -> TextLayout:
            return TextLayout(type_size, [self._paginate_run(items, type_size, first_page, budget)], is_settled=True)

        largest = min(self._sizes.largest, self.size_search.normal * _MAX_TOPIC_SCALE)
        sizes = structs.replace(self._sizes, largest=largest)
        search = SizeSearch(
            sizes, self.region.height, self.spec.paper.is_small, lay_out, lambda layout: layout, self._leading
        )
        layout = search.best_within(budget)
        if layout.page_count > budget:
            lines_over, size = self._lines_over(layout, budget), layout.type_size.size
            self._long_topics.append(LongTopic(topic.place, _topic_title(topic), topic.fit, lines_over, size))
        return layout.type_size

    def _over_budget(self, layout: TextLayout, budget: int) -> OverBudget:
        heights: dict[str, float] = {}  # of each chapter, as if in one column
        chapter = ""
        for fragment in (fragment for pagination in layout.paginations for fragment in pagination.fragments):
            chapter = fragment.name if fragment.opens_chapter else chapter
            columns = self.region.columns / fragment.columns
            heights[chapter] = heights.get(chapter, 0) + (fragment.space_before + fragment.frame.height) * columns
        longest = sorted(((height, title) for title, height in heights.items() if title), reverse=True)[:3]
        size, leading, _ = layout.type_size
        return OverBudget(
            lines_over=self._lines_over(layout, budget),
            type_size=size,
            longest_chapters=[ChapterLength(title, round(height / leading)) for height, title in longest],
            page_numbers=range(self.first_page + budget, self.first_page + layout.page_count),
        )

    def _lines_over(self, layout: TextLayout, budget: int) -> int:
        lines = (layout.pages_used - budget) * self.region.height * self.region.columns / layout.type_size.leading
        return max(round(lines), 2)


def _scale_sizes(sizes: Sizes, scale: float) -> Sizes:
    """Applies the `size` of the body's style to the book's sizes of type, so that the leading follows it."""
    smallest, normal, largest = (
        max(size * scale, MIN_TYPE_SIZE) for size in (sizes.smallest, sizes.normal, sizes.largest)
    )
    return structs.replace(sizes, smallest=smallest, normal=normal, largest=largest)


def _topic_title(topic: prose.Section) -> str:
    """Returns a topic's title, or else the title of the block that it opens with."""
    if not topic.title and isinstance(topic.blocks[0], prose.Section | prose.Aside | prose.TitleBlock | Table):
        return words_of(topic.blocks[0].title)
    return words_of(topic.title)


def _guess_anchor_pages(items: list[OutlineItem], region: Region, size: float, first_page: int) -> dict[str, int]:
    """Returns a first guess at each anchor's page. If it has the right number of digits, the true one moves nothing."""
    pages, lines = {}, 0.0
    letters_per_line = region.column_width / (size * _AVERAGE_LETTER)
    lines_per_page = region.columns * region.height / (size * USUAL_LEADING)
    for item in items:
        match block := item.block:
            case prose.Section() | prose.Aside():
                pages[block.anchor] = first_page + int(lines / lines_per_page)
                lines += 3 + 4 * len(item.children)
            case prose.Paragraph():
                lines += len(plain(block.text)) / letters_per_line + 0.5
            case Table():
                lines += 2 + sum([1.2 + sum([len(cell.text) for cell in row]) / letters_per_line for row in block.rows])
            case prose.Contents():
                lines += len(block.entries)
    return pages


def _attach_breaks_to_topics(items: list[OutlineItem]) -> list[OutlineItem]:
    """Makes a break or an anchor just before a topic part of that topic, since it says where the topic starts."""
    for index in range(len(items) - 2, -1, -1):
        block = items[index].block
        if is_bare_anchor(block) or (isinstance(block, prose.Break) and block.kind != "rule"):
            items[index] = items[index]._replace(topic=items[index + 1].topic)
    return items
