"""Fits a chapter to its pages by changing its type size: a topic that asks for it, or a chapter that nearly fits."""

from collections.abc import Hashable, Iterator

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Table
from publisher.game.model import Sizes
from publisher.layout.book.blemishes import proofread
from publisher.layout.book.chapter import Chapter
from publisher.layout.book.chapter_cache import ChapterCache
from publisher.layout.book.chapter_layout import ChapterLayout, lay_out_chapter
from publisher.layout.book.outline import is_bare_anchor
from publisher.layout.book.overflow import LongTopic
from publisher.layout.book.page_references import PageNumbers
from publisher.layout.book.text_area import TypeSize
from publisher.layout.book.text_layout import TextLayout
from publisher.layout.book.type_size import SizeSearch
from publisher.layout.styles import MIN_TYPE_SIZE
from publisher.richtext.inline import words_of

_MAX_TOPIC_SCALE = 1.06  # of the usual type size, for a topic that is fitted to a page
_SMALLER_SCALES = (0.985, 0.97, 0.955)  # of the type, for a chapter that nearly fits; a reader would notice more
_CLOSER_LEADINGS, _CLOSER_GAPS = (1.23, 1.18), 0.9  # in ems, and as a share of the theme's spaces
_SHORT_LAST_PAGE = 0.25  # how full it is at most
_SHORT_CHAPTER = 24  # pages
_SHORT_LAST_PAGE_COST, _WORTHWHILE_GAIN = 400.0, 250.0  # in the units of pagination, in which a hole costs over 300


class ChapterFitter:
    """The chooser of type sizes for single chapters. It lists the topics that fit in no size as `long_topics`."""

    def __init__(self, sizes: Sizes, normal_size: float, numbers: PageNumbers, cache: ChapterCache) -> None:
        self._topic_sizes = structs.replace(sizes, largest=min(sizes.largest, normal_size * _MAX_TOPIC_SCALE))
        self._numbers, self._cache = numbers, cache
        self._chosen_sizes: dict[Hashable, TypeSize] = {}  # by a chapter's key
        self.long_topics: list[LongTopic] = []

    def topic_size(self, chapter: Chapter) -> TypeSize:
        """Returns the size in which a topic best fills its page or spread."""
        if chapter.key not in self._chosen_sizes:
            self._chosen_sizes[chapter.key] = self._fit_topic(chapter)
        return self._chosen_sizes[chapter.key]

    def tidied(self, layout: ChapterLayout, side: int) -> ChapterLayout:
        """Returns a chapter in slightly smaller type, if that closes a hole or saves a short last page."""
        best = layout
        may_lose_holes = layout.page_count <= _SHORT_CHAPTER  # a longer one's would only move to other pages
        for smaller_size in _smaller_sizes(layout):
            has_holes = may_lose_holes and bool(proofread(best.pagination, first_page=1).blemishes)
            if not (has_holes or _has_short_last_page(best)):
                break
            smaller = lay_out_chapter(layout.chapter, smaller_size, side, self._numbers, 0, self._cache)
            if _ugliness(smaller) < _ugliness(best) - _WORTHWHILE_GAIN:
                best = smaller
        return best

    def _fit_topic(self, chapter: Chapter) -> TypeSize:
        topic, spec = chapter.topic, chapter.spec
        assert topic
        budget = 2 if topic.fit == "spread" else 1
        first = next((item.block for item in chapter.items if not is_bare_anchor(item.block)), None)
        side = 1 if isinstance(first, prose.Break) and first.kind == "right" else 0

        def lay_out(type_size: TypeSize) -> TextLayout:
            layout = lay_out_chapter(chapter, type_size, side, self._numbers, budget, self._cache)
            return TextLayout(type_size, [layout], first_page=2 - side)

        leading = chapter.typesetter.styles["body"].leading
        search = SizeSearch(
            self._topic_sizes, spec.region.height, spec.paper.is_small, lay_out, lambda layout: layout, leading
        )
        layout = search.best_within(budget)
        if layout.page_count > budget:
            place, size = chapter.moved_places.get(topic.place, topic.place), layout.type_size.size
            self.long_topics.append(LongTopic(place, _title_of(topic), topic.fit, layout.lines_over(budget), size))
        return layout.type_size


def _smaller_sizes(layout: ChapterLayout) -> Iterator[TypeSize]:
    """Yields the sizes to try for a chapter, largest first. A page or a spread of prose may also be set closer."""
    size, leading, gap_scale = layout.type_size
    if size * min(_SMALLER_SCALES) < MIN_TYPE_SIZE:
        return
    for scale in _SMALLER_SCALES:
        yield (smallest := TypeSize(round(size * scale, 2), leading * scale, gap_scale))
    has_tables = any(fragment.is_table for fragment in layout.pagination.fragments)  # whose rows would differ
    may_close_up = layout.page_count <= 3 and not (has_tables or layout.chapter.typesetter.styles["body"].leading)
    for ems in _CLOSER_LEADINGS if may_close_up and _has_short_last_page(layout) else ():
        if smallest.size * ems < smallest.leading:
            yield TypeSize(smallest.size, smallest.size * ems, min(gap_scale, _CLOSER_GAPS))


def _has_short_last_page(layout: ChapterLayout) -> bool:
    pagination, pages = layout.pagination, layout.pagination.pages
    is_short = len(pages) > 1 and pagination.fullness(pages[-1]) < _SHORT_LAST_PAGE
    return is_short and not pages[-1].fragments[0].starts_a_page


def _ugliness(layout: ChapterLayout) -> float:
    return layout.pagination.cost + _SHORT_LAST_PAGE_COST * _has_short_last_page(layout)


def _title_of(topic: prose.Section) -> str:
    """Returns a topic's title, or else the title of the block that it opens with."""
    if not topic.title and isinstance(topic.blocks[0], prose.Section | prose.Aside | prose.TitleBlock | Table):
        return words_of(topic.blocks[0].title)
    return words_of(topic.title)
