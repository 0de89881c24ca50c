"""Lays out one chapter. Its pages depend only on the arguments of `lay_out_chapter`, so they can be cached."""

from collections.abc import Iterator
from typing import NamedTuple

from publisher.errors import Place, UserError
from publisher.layout.book.chapter import Chapter
from publisher.layout.book.chapter_cache import ChapterCache
from publisher.layout.book.figures import FigureSetter
from publisher.layout.book.galley import Galley, SetBlocks
from publisher.layout.book.page_references import CrossReference, PageNumbers, PageReferences
from publisher.layout.book.text_area import TypeSize, main_text_area
from publisher.layout.frame import Frame, Link
from publisher.layout.paginate.fragments import Filler, Fragment, marks_in
from publisher.layout.paginate.pagination import FilledPage, Pagination
from publisher.layout.paragraph import Typesetter
from publisher.layout.source_marks import MovedFrame

_LAYOUTS_KEPT = 4  # of one chapter in one size; they differ in their side, their budget or their page numbers


class ChapterLayout(NamedTuple):
    """A chapter's pages, and what they depend on besides its text. The lists count its first page as 0."""

    chapter: Chapter
    type_size: TypeSize
    pagination: Pagination
    side: int | None  # 1 if they must start on a right-hand page, 0 if on a left-hand one, and None if either will do
    max_pages: int
    numbers: PageNumbers  # only those that it quotes; 0 stands for an anchor that is not in the book
    anchors: list[tuple[str, int]]  # each with its page
    cross_references: list[tuple[CrossReference, int]]  # likewise

    @property
    def page_count(self) -> int:
        return len(self.pagination.pages)

    def draw(self, page: FilledPage) -> Frame:
        """Returns the text of one of its pages."""
        body, moved_places = self.pagination.draw(page), self.chapter.moved_places
        return MovedFrame(body.width, body.height, body.children, moved_places=moved_places) if moved_places else body

    def quotes(self, numbers: PageNumbers) -> bool:
        """Returns whether the text would print the same with these page numbers."""
        quoted = self.numbers
        return not quoted.by_anchor or (
            (quoted.left_out, quoted.fixed_digits) == (numbers.left_out, numbers.fixed_digits)
            and all(numbers.by_anchor.get(anchor, 0) == page for anchor, page in quoted.by_anchor.items())
        )


class _EarlierWork(NamedTuple):
    """What the cache holds for one chapter in one size of type."""

    blocks: SetBlocks
    layouts: list[ChapterLayout]  # the latest first


def lay_out_chapter(
    chapter: Chapter, type_size: TypeSize, side: int, numbers: PageNumbers, max_pages: int, cache: ChapterCache
) -> ChapterLayout:
    """Returns a chapter's pages. If some blocks cannot be set, the error names every one of them.

    `side` is 1 if the chapter starts on a right-hand page, and otherwise 0. A `max_pages` of 0 sets no limit.
    """
    earlier = cache.get_or_add((chapter.key, type_size), _EarlierWork({}, []))
    for layout in earlier.layouts:
        if layout.side in (None, side) and layout.max_pages == max_pages and layout.quotes(numbers):
            earlier.layouts[:] = [layout, *(other for other in earlier.layouts if other is not layout)]
            return layout._replace(chapter=chapter)
    try:
        layout = _lay_out(chapter, type_size, side, numbers, max_pages, earlier.blocks)
    except UserError as error:
        raise UserError(*map(chapter.relocate, error.problems)) from None
    earlier.layouts[:] = [layout, *earlier.layouts][:_LAYOUTS_KEPT]
    return layout


def _lay_out(
    chapter: Chapter, type_size: TypeSize, side: int, numbers: PageNumbers, max_pages: int, set_blocks: SetBlocks
) -> ChapterLayout:
    typesetter, spec = chapter.typesetter, chapter.spec
    references = PageReferences(
        numbers, typesetter.conventions.words["page"], are_pages_numbered=not spec.paper.is_panel
    )
    area = main_text_area(typesetter, spec, type_size, references)
    fragments = Galley(area, FigureSetter(spec), chapter.has_index, set_blocks).fragments(chapter.items)
    if fragments and chapter.topic and chapter.topic.fit == "spread":
        fragments[0].starts = "spread"
    pagination = Pagination(fragments, spec.region, type_size.leading, 2 - side, max_pages)
    placed = [(fragment, index) for index, page in enumerate(pagination.pages) for fragment in page.fragments]
    for fragment, _ in placed if typesetter.marks_sources else ():
        _mark_source(fragment, typesetter)
    minds_side = any(fragment.starts in ("spread", "right") or fragment.plate for fragment in fragments)
    quoted = {quote.anchor: numbers.by_anchor.get(quote.anchor, 0) for quote in references.quotes}
    return ChapterLayout(
        chapter,
        type_size,
        pagination,
        side if minds_side else None,
        max_pages,
        numbers._replace(by_anchor=quoted),
        anchors=[(anchor, page) for fragment, page in placed for anchor in fragment.anchors],
        cross_references=[
            (reference, page)
            for fragment, page in placed
            if fragment.linking_places
            for reference in _cross_references_in(fragment)
        ],
    )


def _cross_references_in(fragment: Fragment) -> Iterator[CrossReference]:
    for frame in (fragment.frame, *fragment.footnotes):
        for mark in marks_in(frame):
            if isinstance(mark, Link) and mark.target.startswith("#"):
                yield from (CrossReference(place, mark.target[1:]) for place in fragment.linking_places)


def _mark_source(fragment: Fragment, typesetter: Typesetter) -> None:
    fragment.frame = typesetter.traced(fragment.frame, fragment.place)
    if fragment.filler:
        fragment.filler = _traced_filler(fragment.filler, fragment.place, typesetter)


def _traced_filler(filler: Filler, place: Place | None, typesetter: Typesetter) -> Filler:
    return filler._replace(set_at=lambda height: typesetter.traced(filler.set_at(height), place))
