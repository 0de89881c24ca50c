"""Strings a book's pieces together: the space between one block and the next, and the cost of parting them."""

from collections.abc import Sequence

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout.book.fragments import HARDLY_EVER, NEVER, Fragment
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import Destination, Frame
from publisher.richtext.inline import is_all_bold, plain, starts_in_bold

# What it costs to end a column in each of these places.
_AFTER_A_COLON = 25.0
_BEFORE_AN_ITEM = 10
_BEFORE_ITS_TABLE = 70.0
_UNDER_A_LABEL = 150.0
_NEAR_A_CHAPTER = 40.0
_NEAR_A_HEADING = 9.0
_UNDER_ONE_LINE = 60.0
_IN_A_SET = 150.0

_SPACE_UNDER = {"part": 1.2, "chapter": 0.5, "section": 0.18}  # lines
_LONGEST_LABEL = 160  # letters


class Joiner:
    """Anchors and breaks take no room, so they wait for the next piece."""

    def __init__(self, measure: TextArea) -> None:
        self.measure = measure
        self.fragments: list[Fragment] = []
        self.previous: prose.Block | None = None  # the last that took room
        self.anchors: list[str] = []
        self._starts = ""
        self._floating: Frame | None = None  # holds a floating block's place in the reading order
        self._has_plates = False  # in this chapter, which must not lie behind the next or drift into it

    def start_next_on(self, kind: str) -> None:
        """A column break gives way to any other, and none overrides a spread or a right-hand page."""
        if not self._starts or (kind != "column" and self._starts not in ("spread", "right")):
            self._starts = kind

    def add(self, own: list[Fragment], items: Sequence[OutlineItem]) -> None:
        """The pieces of one item, or of a row of them."""
        item, first, last = items[0], own[0], own[-1]
        self._join(item, first)
        self._mark(first)
        self._keep_plates_in_their_chapter(first)
        self._start(first)
        element = item.element.parent if isinstance(item.block, prose.Aside) else item.element
        self._floating = Frame(0, 0, tag=element) if last.floats else None
        self.fragments += own
        if not last.is_unseen:
            self.previous = items[-1].block

    def finish(self) -> list[Fragment]:
        last = next((fragment for fragment in reversed(self.fragments) if not fragment.is_unseen), None)
        if last and self.anchors:  # nothing follows them
            self._floating = None
            self._mark(last)
        if self.measure.is_on_grid:
            _set_leads(self.fragments, self.measure.line)
        _keep_topics_together(self.fragments)
        return self.fragments

    def _mark(self, first: Fragment) -> None:
        """What floats is heard where it was written, wherever it is printed."""
        marks = [self._floating] if self._floating else []
        marks += [Frame(0, 0, mark=Destination(anchor)) for anchor in self.anchors]
        if marks:
            first.put_after(marks)
            first.anchors += tuple(self.anchors)
            self.anchors = []

    def _keep_plates_in_their_chapter(self, first: Fragment) -> None:
        if first.opens_chapter and self._has_plates:
            self._starts = self._starts or "page"
            self._has_plates = False
        if first.plate:
            self._has_plates = True
            if first.plate.position == "background" and len(self.fragments) > 1 and self.fragments[-1].opens_chapter:
                self.fragments[-1].starts = self.fragments[-1].starts or "page"

    def _start(self, first: Fragment) -> None:
        starts, self._starts = self._starts, ""
        if starts == "top":
            first.likes_the_top = bool(self.fragments)
        elif starts and self.fragments and not (starts == "column" and isinstance(self.previous, prose.TitleBlock)):
            first.starts, first.penalty = starts, 0
        elif starts in ("spread", "right"):
            first.starts = starts

    def _join(self, item: OutlineItem, first: Fragment) -> None:
        previous = self.previous
        if first.is_unseen:
            self._follow_unseen(first)
        elif isinstance(previous, prose.Section | prose.Term):
            self._follow_a_heading(previous, first)
        elif self.fragments and (
            self.fragments[-1].kind != "line" or isinstance(previous, prose.Note | prose.Verbatim)
        ):
            self._follow_a_block(item.block, first)
        elif isinstance(previous, prose.Paragraph) and not isinstance(item.block, prose.Section):
            self._follow_a_paragraph(previous, item, first)

    def _follow_unseen(self, first: Fragment) -> None:
        """It passes for more of what it follows, so that it changes nothing for what comes next."""
        last = self.fragments[-1] if self.fragments else None
        if not first.growth:
            first.is_wide = last is not None and last.is_wide
        if last and last.kind == "heading":
            first.kind, first.penalty, first.name = "heading", NEVER, last.name
        else:
            first.kind = "block" if last and last.kind != "line" else "line"
            first.penalty = HARDLY_EVER

    def _follow_a_heading(self, heading: prose.Section | prose.Term, first: Fragment) -> None:
        role = heading.role if isinstance(heading, prose.Section) else ""
        lines = _SPACE_UNDER.get(role, 0)
        if first.kind == "heading" and role in ("part", "chapter"):
            lines += 0.35
        first.before = self.measure.line * max(lines, 0.15 if first.kind == "block" else 0)
        first.penalty, first.give, first.floats = NEVER, 0, ""
        if not (self.fragments and self.fragments[-1].is_wide):  # or it would leave its heading behind in a column
            first.wider = None

    def _follow_a_block(self, block: prose.Block, first: Fragment) -> None:
        measure, previous = self.measure, self.previous
        first.before = max(first.before, measure.gap * (1 if first.kind == "line" else 1.4))
        first.give = int(measure.is_on_grid and first.kind == "block")  # the grid has already left others room
        if isinstance(block, prose.Aside) and isinstance(previous, prose.Aside) and block.across == previous.across > 1:
            first.penalty, first.give = _IN_A_SET, 0

    def _follow_a_paragraph(self, paragraph: prose.Paragraph, item: OutlineItem, first: Fragment) -> None:
        words = plain(paragraph.text)
        is_outermost = item.depth <= (1 if item.bullet else 0)
        is_a_label = len(words) < _LONGEST_LABEL and starts_in_bold(paragraph.text) and is_outermost
        if isinstance(item.block, Table) and (words.endswith(":") or not item.block.title):
            first.penalty += _BEFORE_ITS_TABLE
            first.floats = ""
        elif is_a_label and (item.is_first_of_list or is_all_bold(paragraph.text)):
            first.penalty += _UNDER_A_LABEL
        else:
            first.penalty += (_AFTER_A_COLON if words.endswith(":") else 0) + (_BEFORE_AN_ITEM if item.bullet else 0)
        if any(fragment.opens_chapter and not fragment.is_wide for fragment in self.fragments[-4:]):
            first.penalty += _NEAR_A_CHAPTER


def _keep_topics_together(fragments: list[Fragment]) -> None:
    """A column ends better at a heading than a few lines before or after one."""
    for index, fragment in enumerate(fragments):
        if fragment.kind != "heading":
            continue
        before = fragments[max(index - (12 if fragment.opens_chapter else 3), 0) : index]
        after = fragments[index + 1 : index + 5]
        for near in (*before, *after[1:]):
            if near.kind == "line":
                near.penalty += _NEAR_A_HEADING
        if len(after) > 1 and after[0].kind == after[1].kind == "line":
            after[1].penalty += _UNDER_ONE_LINE
        if before and before[-1].kind == "line" and not before[-1].starts:
            before[-1].penalty += _UNDER_A_LABEL


def _set_leads(fragments: list[Fragment], line: float) -> None:
    """A line that follows a block meets the grid. A heading moves with it, so that the slack goes above."""
    lead = 0.0
    for index in range(len(fragments) - 1, -1, -1):
        fragment = fragments[index]
        is_joined = (
            index and fragments[index - 1].is_wide == fragment.is_wide and not fragments[index - 1].opens_chapter
        )
        follows = fragments[index - 1].kind if is_joined else "block"
        if fragment.opens_chapter:  # so that it stands at one height, whatever follows
            fragment.lead, lead = fragment.frame.height + line * _SPACE_UNDER["chapter"], 0
        elif fragment.kind == "heading":
            lead += fragment.frame.height
            fragment.lead = None if follows == "heading" else lead
            lead = fragment.before + (lead if follows == "heading" else 0)
        else:
            fragment.lead = 0 if fragment.kind == "line" and (follows != "line" or fragment.before) else None
            lead = fragment.before
