"""Makes the page numbers that a book quotes true, by laying it out first with stand-ins and then until they agree."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout.book.chapter_layout import ChapterLayout
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.page_references import CrossReference, PageNumbers
from publisher.layout.book.text_layout import TextLayout
from publisher.layout.book.type_size import USUAL_LEADING
from publisher.layout.page import Region
from publisher.richtext.inline import plain

_FREE_PASSES = 3  # after which every number is given the same width, and no more are left out as needless
_MAX_PASSES = 9  # after which a number that is still untrue is not printed
_HEADING_LINES, _ROW_LINES, _SHORT_LAST_LINE = 3, 1.2, 0.5
_AVERAGE_LETTER = 0.43  # ems


def stand_in_numbers(items: Sequence[OutlineItem], region: Region, size: float, first_page: int) -> PageNumbers:
    """Returns one page number for every heading and box, with as many figures as most pages are likely to have.

    Unlike a guess at each one's page, it seldom changes when the text is edited, so that cached chapters still serve.
    """
    letters_per_line = region.column_width / (size * _AVERAGE_LETTER)
    anchors, lines = [], 0.0
    for block in _all_blocks(items):
        match block:
            case prose.Section() | prose.Aside():
                anchors.append(block.anchor)
                lines += _HEADING_LINES
            case prose.Paragraph():
                lines += len(plain(block.text)) / letters_per_line + _SHORT_LAST_LINE
            case Table():
                letters = sum([len(cell.text) for row in block.rows for cell in row])
                lines += len(block.rows) * _ROW_LINES + letters / letters_per_line
    page_count = lines * size * USUAL_LEADING / (region.columns * region.height)
    middle_page = first_page + int(page_count / 2)
    return PageNumbers(dict.fromkeys(filter(None, anchors), int("8" * len(str(middle_page)))))


def with_true_numbers(layout: TextLayout, lay_out_again: Callable[[list[PageNumbers]], TextLayout]) -> TextLayout:
    """Returns a layout in which every page number is true. `lay_out_again` is given the numbers for each chapter.

    A number, or leaving one out, can be what moves its own target. So each pass allows less to change, and they end.
    """
    always_numbered = [set[CrossReference]() for _ in layout.chapters]
    never_quoted, fixed_digits = set[str](), 0
    for passes in count():
        pages = {
            anchor: first_page + page
            for first_page, chapter in layout.numbered_chapters()
            for anchor, page in chapter.anchors
            if anchor not in never_quoted
        }
        numbers = []
        for (first_page, chapter), numbered in zip(layout.numbered_chapters(), always_numbered, strict=True):
            in_view, left_out = _references_in_view(chapter, first_page, pages), chapter.numbers.left_out
            numbered |= left_out - in_view
            left_out = in_view - numbered if passes <= _FREE_PASSES else in_view & left_out
            numbers.append(PageNumbers(pages, left_out, fixed_digits))
        if all(map(ChapterLayout.quotes, layout.chapters, numbers)):
            break
        if passes >= _FREE_PASSES:
            fixed_digits = max(fixed_digits, len(str(layout.first_page + layout.page_count)))
        if passes >= _MAX_PASSES:
            for anchor in _untrue_anchors(layout, pages):
                never_quoted.add(anchor)
                pages.pop(anchor, None)
        layout = lay_out_again([chapter_numbers._replace(fixed_digits=fixed_digits) for chapter_numbers in numbers])
    return layout


def _references_in_view(layout: ChapterLayout, first_page: int, pages: Mapping[str, int]) -> frozenset[CrossReference]:
    """Returns a chapter's cross-references whose targets are on the same page, or on the one that faces it."""
    pages_in_view = 2 if layout.chapter.spec.is_facing else 1
    near, far = set[CrossReference](), set[CrossReference]()
    for reference, page in layout.cross_references:
        target = pages.get(reference.anchor)
        is_in_view = target is not None and target // pages_in_view == (first_page + page) // pages_in_view
        (near if is_in_view else far).add(reference)
    return frozenset(near - far)


def _untrue_anchors(layout: TextLayout, pages: Mapping[str, int]) -> list[str]:
    quoted = (quote for chapter in layout.chapters for quote in chapter.numbers.by_anchor.items())
    return [anchor for anchor, page in quoted if pages.get(anchor, 0) != page]


def _all_blocks(items: Iterable[OutlineItem]) -> Iterator[prose.Block]:
    for item in items:
        yield item.block
        if item.children:
            yield from _all_blocks(item.children)
