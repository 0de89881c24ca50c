"""Draws what tells readers where they are in a book: the page's number, its running titles and its chapter's tab."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from publisher.layout import shapes
from publisher.layout.frame import Frame, Placed, Rectangle, Shape, aligned
from publisher.layout.page import HEAD_HEIGHT, PageSpec
from publisher.layout.paginate.pagination import FilledPage
from publisher.layout.paper import MM
from publisher.layout.paragraph import Typesetter

_TITLE_SIZE, _FOLIO_SIZE = 7.5, 10.0
_LINE_HEIGHT, _UNDER_THE_RULE = 15.0, 3.0  # of a foot or a head
_GAP = 14.0  # between the parts of a line
_SIDE_GAP = 24.0  # between the text and the titles at its side, if the margin has room
_FOLIO_PADDING, _DIAMOND_RADIUS = 5.0, 2.0
_TAB_WIDTH, _TAB_CLEARANCE = 8 * MM, 4 * MM  # from the edge; and from the text
_FIRST_TAB = 0.2  # of the way down the text, which is clear of an opener
_FEWEST_TAB_STEPS, _MOST_TAB_STEPS = 8, 12  # down the page, after which they start again


class PagePosition(NamedTuple):
    """Where a page is in its book, and where its text is on the page."""

    number: int
    sections: list[str]  # the running titles of what is on it
    chapter: int  # how many pages so far have had a chapter start on them
    top: float  # of the room that plates leave for text, from the top margin
    bottom: float
    has_a_title: bool  # at its top: the book's or a chapter's
    spec: PageSpec  # with the margins that any picture down its side leaves
    has_side_art: bool


def _positions(pages: Iterable[FilledPage], first_page: int, spec: PageSpec) -> Iterator[PagePosition]:
    section, chapter = "", 0
    for number, page in enumerate(pages, first_page):
        fragments = page.fragments
        sections = [fragment.running_title for fragment in fragments if fragment.running_title]
        if section and fragments and not fragments[0].running_title:  # it runs on from the page before
            sections.insert(0, section)
        section = sections[-1] if sections else section
        chapter += any(fragment.opens_chapter for fragment in fragments)
        has_a_title = bool(fragments) and (fragments[0].opens_chapter or number == first_page)
        side_room = page.side_room(spec.region)
        page_spec = spec.beside_art(side_room.column_width) if side_room else spec
        yield PagePosition(number, sections, chapter, page.top, page.bottom, has_a_title, page_spec, bool(side_room))


class RunningTitles:
    """It draws in the margins of a book's pages, where the theme's `running_titles` say."""

    def __init__(
        self, typesetter: Typesetter, spec: PageSpec, book_title: str, pages: Iterable[FilledPage], first_page: int
    ) -> None:
        self._pages = {page.number: page for page in _positions(pages, first_page, spec)}
        chapter_count = max((page.chapter for page in self._pages.values()), default=0)
        self._tab_steps = min(max(chapter_count, _FEWEST_TAB_STEPS), _MOST_TAB_STEPS)
        self._typesetter, self._styles = typesetter, typesetter.styles
        self._book_title = book_title.replace("\n", " ")
        self._style = self._styles.text("running_foot", _TITLE_SIZE, 1.25)

    def frame(self, number: int) -> Frame:
        """Returns a frame the size of the paper with all that stands in this page's margins."""
        page = self._pages[number]
        spec, position = page.spec, page.spec.titles_at
        left, parts = spec.left_margin(page.number), [] if page.has_side_art else self._tab(page)
        if position == "side":
            parts += self._side(page)
        else:
            foot = self._foot(page, has_titles=position == "foot")
            parts.append(Placed(left, spec.paper.height - spec.bottom - foot.height, foot))
        if position == "head" and not (page.has_a_title or page.top):
            parts.append(Placed(left, spec.top - HEAD_HEIGHT, self._head(page)))
        return Frame(*spec.paper.size, parts)

    def _line(self, wordings: list[str], room: float) -> Frame:
        """Returns the first of the wordings that fits whole, on a strip if its role has a fill; or an empty line."""
        fill = self._styles.fill("running_foot")
        padding = 2 * _FOLIO_PADDING if fill else 0
        fitting = (words for words in wordings if self._typesetter.width(words, self._style) + padding <= room)
        line = self._typesetter.line(next(fitting, ""), self._style)
        if not (fill and line.width):
            return line
        width = line.width + padding
        return aligned(line, width, _LINE_HEIGHT, shapes=shapes.filled(fill, Rectangle(0, 0, width, _LINE_HEIGHT)))

    def _sections(self, page: PagePosition, room: float) -> Frame:
        titles = page.sections
        return self._line([f"{titles[0]} – {titles[-1]}" if titles[2:] else " · ".join(titles), *titles[-1:]], room)

    def _folio(self, number: int) -> Frame:
        """Returns the page's number, in a block or a badge if its role has a fill."""
        styles, fill = self._styles, self._styles.fill("folio")
        digits = self._typesetter.line(str(number), styles.text("folio", _FOLIO_SIZE))
        if not fill:
            return digits
        width = max(digits.width + 2 * _FOLIO_PADDING, _LINE_HEIGHT)
        outline = shapes.badge(styles["folio"].ornament, width, _LINE_HEIGHT) or Rectangle(0, 0, width, _LINE_HEIGHT)
        return aligned(digits, width, _LINE_HEIGHT, shapes=shapes.filled(fill, outline))

    def _foot(self, page: PagePosition, has_titles: bool) -> Frame:
        """Returns the page's number, at the outer corner or in the middle, with the titles that fit whole."""
        styles, width, folio = self._styles, page.spec.width, self._folio(page.number)
        is_centred = styles["folio"].align == "centre" or not styles.theme.facing
        room = (width - folio.width) / 2 - _GAP if is_centred else width - folio.width - _GAP
        sections = self._sections(page, room) if has_titles else Frame(0, 0)
        title_room = room if is_centred else room - sections.width - _GAP
        title = self._line([self._book_title], title_room) if has_titles else Frame(0, 0)
        if is_centred:
            title_x, sections_x, folio_x = 0.0, width - sections.width, (width - folio.width) / 2
        elif page.number % 2:
            title_x, sections_x, folio_x = 0.0, room - sections.width, width - folio.width
        else:
            title_x, sections_x, folio_x = width - title.width, folio.width + _GAP, 0.0
        middle = (_LINE_HEIGHT + (0 if styles.fill("folio") else _UNDER_THE_RULE)) / 2
        drawn = self._rule(0, width) if has_titles else []
        if styles["folio"].ornament == "diamonds" and not styles.fill("folio") and (sections.width or is_centred):
            sides = (folio_x - _GAP / 2, folio_x + folio.width + _GAP / 2)
            drawn += [shapes.diamond(x, middle, _DIAMOND_RADIUS, styles.accent) for x in sides if 0 < x < width]
        parts = sorted([(title_x, title), (sections_x, sections), (folio_x, folio)], key=lambda part: part[0])
        return Frame(width, _LINE_HEIGHT, [Placed(x, middle - part.height / 2, part) for x, part in parts], drawn)

    def _head(self, page: PagePosition) -> Frame:
        """Returns the book's title for a left-hand page and the sections for a right-hand one, over a rule."""
        width, is_right = page.spec.width, page.spec.is_right_hand(page.number)
        line = self._sections(page, width) if is_right else self._line([self._book_title], width)
        x_align = 0.5 if self._styles["running_foot"].align == "centre" else float(is_right)
        return aligned(line, width, line.height, x_align, shapes=self._rule(self._style.leading + 1, width))

    def _rule(self, y: float, width: float) -> list[Shape]:
        weight, colour = self._styles["running_foot"].rule_weight, self._styles.rule_colour("running_foot")
        return [shapes.rule(0, y + weight / 2, width, weight, colour)] if weight else []

    def _side(self, page: PagePosition) -> list[Placed]:
        """Returns the page's number and its sections, which run down the outer margin, with the book's title below."""
        spec, folio, length = page.spec, self._folio(page.number), page.bottom - page.top
        sections = _sideways(self._sections(page, length - folio.height - _GAP))
        title = _sideways(self._line([self._book_title], length - folio.height - sections.height - 3 * _GAP))
        width = max(self._folio(max(self._pages)).width, sections.width)  # the same on every page
        from_edge = max(spec.outer - _SIDE_GAP - width, spec.paper.least_margin)
        x = spec.paper.width - from_edge - width if spec.is_right_hand(page.number) else from_edge
        rows = [(0.0, folio), (folio.height + _GAP / 2, sections), (length - title.height, title)]
        return [Placed(x + (width - part.width) / 2, spec.top + page.top + y, part) for y, part in rows]

    def _tab(self, page: PagePosition) -> list[Placed]:
        """Returns a block of colour on the outer edge, which is a step lower for each chapter."""
        spec, fill, steps = page.spec, self._styles.fill("tab"), self._tab_steps
        height = spec.region.height * (1 - _FIRST_TAB) / steps
        top = spec.region.height * _FIRST_TAB + (page.chapter - 1) % steps * height
        width = min(_TAB_WIDTH, spec.outer - _TAB_CLEARANCE)
        if not (fill and page.chapter and page.top <= top + 1 and top + height <= page.bottom + 1):
            return []
        x = spec.paper.width - width if spec.is_right_hand(page.number) else -spec.paper.bleed
        block = shapes.filled(fill, Rectangle(0, 0, width + spec.paper.bleed, height))
        return [Placed(x, spec.top + top, Frame(width + spec.paper.bleed, height, shapes=block, bleeds=True))]


def _sideways(line: Frame) -> Frame:
    return Frame(line.height, line.width, [Placed(0, 0, line)], is_sideways=True)
