"""Sets a book's text in pages. What must fit a page or a spread is set apart, in a size of its own."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.errors import UserError
from publisher.game.model import Sizes
from publisher.layout.book.blemishes import Proof, proof_read
from publisher.layout.book.figures import FigureSetter
from publisher.layout.book.fragments import Fragment, TypeSize
from publisher.layout.book.galley import Galley
from publisher.layout.book.outline import OutlineItem, outline
from publisher.layout.book.overflow import ChapterLength, LongTopic, Misfits, OverBudget
from publisher.layout.book.page_furniture import finished_pages
from publisher.layout.book.page_references import PageReferences
from publisher.layout.book.paginate import Pagination
from publisher.layout.book.pagination_cache import CachedPagination
from publisher.layout.book.text_area import TextArea
from publisher.layout.book.type_size import Fitter, TextLayout
from publisher.layout.frame import Frame, stack
from publisher.layout.page import Region, book_page
from publisher.layout.paper import Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import SMALLEST, Styles
from publisher.richtext.inline import plain, words_of

_FOOT = 25.0
_NARROW_COLUMN = 200.0
_MOST_ENLARGED = 1.06  # a topic that is fitted, over the usual size
_WORTH_REMEMBERING = 2_000  # pieces
_MOST_PASSES = 8
_PASSES_BEFORE_FIXING = 3


class FittedText(NamedTuple):
    """A book's text in its best size of type, and the ways in which it is still too long."""

    layout: TextLayout
    over_budget: OverBudget | None
    long_topics: list[LongTopic]


class BookSetter:
    def __init__(
        self,
        typesetter: Typesetter,
        paper: Paper,
        blocks: Sequence[prose.Block],
        first_page: int = 1,
        sizes: Sizes | None = None,
    ) -> None:
        theme = typesetter.styles.theme
        self.spec, self.first_page = book_page(paper, theme), first_page
        self.region = self.spec.region(_FOOT)
        self.typesetter = typesetter.with_styles(
            Styles(theme, self.region.column < _NARROW_COLUMN, typesetter.styles.is_grey)
        )
        self.figures = FigureSetter(self.spec)
        items = _with_their_breaks(list(outline(blocks)))
        self.runs = [list(same) for _, same in groupby(items, lambda item: id(item.topic))] or [[]]
        self.has_index = any(isinstance(item.block, prose.Index) for item in items)
        self.sizes, self.is_small = _scaled(sizes or theme.sizes, typesetter.styles["body"].size), paper.is_small
        self.fitter = Fitter(self.sizes, self.region.height, paper.is_small, self.lay, self.settled)
        self.references = PageReferences(self.typesetter)
        self._long_topics: list[LongTopic] = []
        self._galleys: dict[TypeSize, Galley] = {}
        self._budget = 0
        self._pages_met: dict[Hashable, object] = {}
        self._outlines: dict[Hashable, int] = {}
        self.references.pages = _likely_pages(items, self.region, self.fitter.normal, first_page)
        self._fitted: dict[int, TypeSize] = {}

    def measure(self, setting: TypeSize) -> TextArea:
        styles, region = self.typesetter.styles, self.region
        body = styles.text("body", setting.size / styles["body"].size).with_leading(setting.leading)
        smallest = 8.5 if self.is_small else 9.5
        return TextArea(
            self.typesetter, self.references, setting, body, region.column, region.width, region.height, smallest
        )

    def _flow(self, items: list[OutlineItem], setting: TypeSize, first_page: int, most: int) -> Pagination:
        if setting not in self._galleys:
            self._galleys[setting] = Galley(self.measure(setting), self.figures, self.has_index)
        self.references.body = self._galleys[setting].measure.body
        fragments = self._galleys[setting].fragments(items)
        if fragments and items[0].topic and items[0].topic.fit == "spread":
            fragments[0].starts = "spread"
        return self.paginate(fragments, setting.leading, first_page, most)

    def paginate(self, fragments: list[Fragment], line: float, first_page: int, most: int) -> Pagination:
        if self.references.quotings and len(fragments) > _WORTH_REMEMBERING:  # it will be poured again, much the same
            return CachedPagination(fragments, self.region, line, first_page, most, self._pages_met, self._outlines)
        return Pagination(fragments, self.region, line, first_page, most)

    def _own_setting(self, items: list[OutlineItem], topic: prose.Section) -> TypeSize:
        if id(topic) not in self._fitted:
            self._fitted[id(topic)] = self._fit_topic(items, topic)
        return self._fitted[id(topic)]

    def _fit_topic(self, items: list[OutlineItem], topic: prose.Section) -> TypeSize:
        pages = 2 if topic.fit == "spread" else 1
        first = next((item.block for item in items if not _is_an_anchor(item.block)), None)
        first_page = 1 if isinstance(first, prose.Break) and first.kind == "right" else 2

        def lay(setting: TypeSize) -> TextLayout:
            return TextLayout(setting, [self._flow(items, setting, first_page, pages)], is_settled=True)

        sizes = structs.replace(self.sizes, largest=min(self.sizes.largest, self.fitter.normal * _MOST_ENLARGED))
        laid = Fitter(sizes, self.region.height, self.is_small, lay, lambda laid: laid).within(pages)
        if laid.pages > pages:
            lines_over = self._excess(laid, pages)
            self._long_topics.append(LongTopic(topic.place, _title_of(topic), topic.fit, lines_over, laid.setting.size))
        return laid.setting

    def _most(self, items: list[OutlineItem], first_page: int) -> int:
        if items and (topic := items[0].topic):
            return 1 if topic.fit == "page" else 2 + first_page % 2
        return max(self._budget - (first_page - self.first_page), 0) if items is self.runs[-1] else 0

    def lay(self, setting: TypeSize) -> TextLayout:
        flows, number, references = [], self.first_page, self.references
        references.quoted.clear()
        for items in self.runs:
            own = self._own_setting(items, items[0].topic) if items and items[0].topic else setting
            flows.append(self._flow(items, own, number, self._most(items, number)))
            number += len(flows[-1].pages)
        pages = enumerate((page for flow in flows for page in flow.pages), self.first_page)
        numbers = {
            anchor: number for number, page in pages for fragment in page.fragments for anchor in fragment.anchors
        }
        is_settled = all(references.pages.get(anchor) == numbers.get(anchor) for anchor in references.quoted)
        references.pages = numbers
        return TextLayout(setting, flows, is_settled, numbers)

    def settled(self, laid: TextLayout) -> TextLayout:
        """Lays out again until every page number that the text quotes is true.

        A number can be what moves its own target. So if they swing to and fro, each is given the same room.
        """
        self.references.pages = laid.numbers or {}
        for passes in range(_MOST_PASSES):
            if laid.is_settled:
                break
            if passes >= _PASSES_BEFORE_FIXING:
                self.references.digits = max(self.references.digits, len(str(self.first_page + laid.pages)))
            laid = self.lay(laid.setting)
        return laid

    def fit_text(self, budget: int | None, multiple: int, other_pages: int) -> FittedText | Misfits:
        self._budget = budget or 0
        try:
            laid = self.fitter.within(budget) if budget else self.fitter.tidiest(multiple, other_pages)
        except UserError as error:
            return Misfits(error.problems)
        over_budget = self._over_budget(laid, budget) if budget and laid.pages > budget else None
        return FittedText(laid, over_budget, self._long_topics)

    def _over_budget(self, laid: TextLayout, budget: int) -> OverBudget:
        lengths: dict[str, float] = {}
        chapter, line = "", laid.setting.leading
        for fragment in (fragment for flow in laid.flows for fragment in flow.fragments):
            chapter = fragment.name if fragment.opens_chapter else chapter
            columns = self.region.columns if fragment.is_wide else 1
            lengths[chapter] = lengths.get(chapter, 0) + (fragment.before + fragment.frame.height) * columns
        longest = sorted(((length, name) for name, length in lengths.items() if name), reverse=True)[:3]
        chapters = [ChapterLength(name, round(length / line)) for length, name in longest]
        page_numbers = range(self.first_page + budget, self.first_page + laid.pages)
        return OverBudget(self._excess(laid, budget), laid.setting.size, chapters, page_numbers)

    def _excess(self, laid: TextLayout, pages: int) -> int:
        lines = (laid.used - pages) * self.region.height * self.region.columns / laid.setting.leading
        return max(round(lines), 2)

    def block(self, blocks: Sequence[prose.Block], size: float, width: float) -> list[Fragment]:
        """Text that stands by itself, such as a blurb."""
        measure = self.measure(TypeSize(size, size * 1.3))
        self.references.body = measure.body
        return Galley(measure.inner(width, measure.body), self.figures).fragments(list(outline(blocks)))

    def credits(self, blocks: Sequence[prose.Block], first_page: int) -> list[Frame] | Misfits:
        """At the foot of a page of their own, or over as many as they need."""
        region, size, pages = self.region._replace(columns=1), self.fitter.normal, []
        try:
            fragments = self.block(blocks, max(size * 0.9, 8), min(region.width, size * 36))
            flow = Pagination(fragments, region, size * 1.2, first_page)
        except UserError as error:
            return Misfits(error.problems)
        for number, page in enumerate(flow.pages, first_page):
            spare = region.height - page.bands[-1].bottom if len(flow.pages) == 1 else 0
            pages.append(self.spec.page(stack([Frame(0, spare), flow.draw(page)]), None, number))
        return pages

    def pages(self, laid: TextLayout, title: str, behind: Figure | None = None) -> Iterator[Frame]:
        return finished_pages(self.typesetter, self.spec, self.region, laid.numbered(self.first_page), title, behind)

    def proof(self, laid: TextLayout) -> Proof:
        whole, number = Proof([], []), self.first_page
        for flow in laid.flows:
            own = proof_read(flow, number)
            number += len(flow.pages)
            whole = Proof(whole.blemishes + own.blemishes, whole.long_tables + own.long_tables)
        return whole


def _scaled(sizes: Sizes, scale: float) -> Sizes:
    """Applies the `size` of the body's style to the book's sizes of type, so that the leading follows it."""
    smallest, normal, largest = (max(size * scale, SMALLEST) for size in (sizes.smallest, sizes.normal, sizes.largest))
    return structs.replace(sizes, smallest=smallest, normal=normal, largest=largest)


def _title_of(topic: prose.Section) -> str:
    """Its own, or else that of what it opens with."""
    if not topic.title and isinstance(topic.blocks[0], prose.Section | prose.Aside | prose.TitleBlock | Table):
        return words_of(topic.blocks[0].title)
    return words_of(topic.title)


def _likely_pages(items: list[OutlineItem], region: Region, size: float, first_page: int) -> dict[str, int]:
    """A first guess at each anchor's. With the right number of digits, the true one then moves nothing."""
    pages, lines = {}, 0.0
    letters, lines_to_a_page = region.column / (size * 0.43), region.columns * region.height / (size * 1.28)
    for item in items:
        match block := item.block:
            case prose.Section() | prose.Aside():
                pages[block.anchor] = first_page + int(lines / lines_to_a_page)
                lines += 3 + 4 * len(item.inside)
            case prose.Paragraph():
                lines += len(plain(block.text)) / letters + 0.5
            case Table():
                lines += 2 + sum([1.2 + sum([len(cell.text) for cell in row]) / letters for row in block.rows])
            case prose.Contents():
                lines += len(block.entries)
    return pages


def _is_an_anchor(block: prose.Block) -> bool:
    return isinstance(block, prose.Section) and not (block.title or block.blocks)


def _with_their_breaks(items: list[OutlineItem]) -> list[OutlineItem]:
    """A break or an anchor just before a topic that is set apart says where that starts."""
    for index in range(len(items) - 2, -1, -1):
        block = items[index].block
        if _is_an_anchor(block) or (isinstance(block, prose.Break) and block.kind != "rule"):
            items[index] = items[index]._replace(topic=items[index + 1].topic)
    return items
