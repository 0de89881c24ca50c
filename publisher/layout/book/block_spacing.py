"""Joins one block's fragments to the next: sets the space between them, and the penalty for ending a column there."""

from collections.abc import Sequence

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout.book.gaps import gap_between, space_after
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.text_area import TextArea
from publisher.layout.book.units import Introduction, Units, is_numbered
from publisher.layout.frame import Destination, Frame
from publisher.layout.paginate.fragments import HARDLY_EVER, NEVER, Fragment
from publisher.richtext.inline import is_all_bold, plain, starts_in_bold

# The penalty for ending a column in each of these places.
_AFTER_A_COLON = 25.0
_BEFORE_A_LIST_ITEM = 10
_BEFORE_AN_INTRODUCED_TABLE = 70.0
_IN_A_LONG_INTRODUCTION = 20.0
_UNDER_A_LABEL = 150.0
_NEAR_A_CHAPTER = 40.0
_NEAR_A_HEADING = 9.0
_AFTER_A_SECTIONS_FIRST_LINE = 60.0
_BEFORE_A_SECTIONS_LAST_LINE = 150.0
_BETWEEN_ROWS_OF_BOXES = 150.0

_MAX_MARKERS = 12  # more than the blocks of all the units that can float together
_MAX_LABEL_LENGTH = 160  # letters, for a paragraph that starts in bold to count as a label


class BlockJoiner:
    """A collector of blocks' fragments, in order. Anchors and breaks take no room, so they wait for the next one."""

    def __init__(self, area: TextArea, units: Units) -> None:
        self.area, self._units = area, units
        self.fragments: list[Fragment] = []
        self._previous_item: OutlineItem | None = None
        self.pending_anchors: list[str] = []
        self._pending_break = ""
        self._float_markers: list[Frame] = []  # which hold the places of the latest floats in the reading order
        self._unit_start = 0  # the index of the first fragment of the latest named table's unit
        self._chapter_has_plates = False

    @property
    def previous(self) -> prose.Block | None:
        """The last block that took room."""
        return self._previous_item.block if self._previous_item else None

    def start_next_on(self, kind: str) -> None:
        """Notes a break. A column break gives way to any other, and none overrides a spread or a right-hand page."""
        if not self._pending_break or (kind != "column" and self._pending_break not in ("spread", "right")):
            self._pending_break = kind

    def add(self, fragments: list[Fragment], items: Sequence[OutlineItem]) -> None:
        """Adds the fragments of one item, or of several that stand side by side."""
        item, first, last = items[0], fragments[0], fragments[-1]
        could_float = bool(first.floats)
        self._join(item, first)
        self._keep_unit_whole(item.block, fragments)
        self._note_heading(items, fragments)
        self._let_named_table_float(item.block, first, could_float)
        self._apply_pending_marks(first)
        self._keep_plates_in_their_chapter(first)
        self._apply_pending_break(first)
        element = item.element.parent if isinstance(item.block, prose.Aside) else item.element
        may_float = last.floats or id(item.block) in self._units.named_tables
        self._float_markers = [*self._float_markers[-_MAX_MARKERS:], Frame(0, 0, tag=element)] if may_float else []
        for fragment in fragments if item.page_style else ():
            fragment.page_style = item.page_style
        if first.plate:  # the second half of a spread stands wherever the first does
            last.columns, last.kind, last.name = first.columns, first.kind, first.name
            last.penalty = first.penalty if last is first else NEVER
        self.fragments += fragments
        if not last.is_placeholder:
            # Any lines before a block's own fragments are blank ones, which take the text past a picture beside it.
            top = next((fragment for fragment in fragments if fragment.kind != "line"), first)
            top.space_before = gap_between(self._previous_item, item, self.area)
            last.space_after = space_after(items[-1], self.area) if last.floats else 0
            self._previous_item = items[-1]

    def finish(self) -> list[Fragment]:
        last = next((fragment for fragment in reversed(self.fragments) if not fragment.is_placeholder), None)
        if last and self.pending_anchors:  # nothing follows them
            self._float_markers = []
            self._apply_pending_marks(last)
        _penalise_breaks_near_headings(self.fragments)
        return self.fragments

    def _note_heading(self, items: Sequence[OutlineItem], fragments: list[Fragment]) -> None:
        """Tells the fragment that starts a section of its heading, which may be one of a row of tables."""
        for item in reversed(items):
            if isinstance(item.block, prose.Section) and item.block.title:
                fragments[-1].heading_level = item.level + 1
                fragments[-1].is_numbered |= is_numbered(item.block.title)

    def _let_named_table_float(self, block: prose.Block, first: Fragment, could_float: bool) -> None:
        """Lets a whole table that has a name of its own float past headings, together with its introduction."""
        if (unit := self._units.named_tables.get(id(block))) == id(block):
            self._unit_start = len(self.fragments)
        if unit and could_float and (first.floats or unit != id(block)):
            first.floats, first.introduction_length = "past headings", len(self.fragments) - self._unit_start

    def _apply_pending_marks(self, first: Fragment) -> None:
        """Puts waiting anchors on a fragment, and the marker by which a float is read aloud where it was written."""
        marks = self._float_markers + [Frame(0, 0, mark=Destination(anchor)) for anchor in self.pending_anchors]
        if marks:
            first.prepend_marks(marks)
            first.anchors += tuple(self.pending_anchors)
            self.pending_anchors = []

    def _keep_plates_in_their_chapter(self, first: Fragment) -> None:
        """Starts a new page where a chapter's plate would otherwise lie behind another chapter, or drift into it."""
        if first.opens_chapter and self._chapter_has_plates:
            self._pending_break = self._pending_break or "page"
            self._chapter_has_plates = False
        if first.plate:
            self._chapter_has_plates = True
            if first.plate.position == "background" and len(self.fragments) > 1 and self.fragments[-1].opens_chapter:
                self.fragments[-1].starts = self.fragments[-1].starts or "page"

    def _apply_pending_break(self, first: Fragment) -> None:
        kind, self._pending_break = self._pending_break, ""
        if kind == "top":
            first.prefers_page_top = bool(self.fragments)
        elif kind and self.fragments and not (kind == "column" and isinstance(self.previous, prose.TitleBlock)):
            first.starts, first.penalty = kind, 0
        elif kind in ("spread", "right"):
            first.starts = kind

    def _join(self, item: OutlineItem, first: Fragment) -> None:
        """Sets the penalty above a block's first fragment, by what it follows."""
        previous, fragments = self.previous, self.fragments
        if first.is_placeholder:
            self._join_placeholder(first)
        elif isinstance(previous, prose.Section | prose.Term):
            first.penalty, first.floats = NEVER, ""
        elif fragments and (fragments[-1].kind != "line" or isinstance(previous, prose.Note | prose.Verbatim)):
            self._join_to_block(item.block, first)
        elif isinstance(previous, prose.Paragraph) and not isinstance(item.block, prose.Section):
            self._join_to_paragraph(previous, item, first)

    def _keep_unit_whole(self, block: prose.Block, fragments: list[Fragment]) -> None:
        """Forbids a break within a table's unit, and allows one within a stat block only if no column holds it."""
        units, first = self._units, fragments[0]
        introduction = units.introductions.get(id(block), Introduction())
        if id(block) in units.kept_whole:
            penalty, first.wider = HARDLY_EVER, None
        elif isinstance(units.introduced.get(id(block)), Table) or any(introduction):
            penalty = NEVER
        else:
            for fragment in fragments if id(block) in units.long_introductions else ():
                fragment.penalty += _IN_A_LONG_INTRODUCTION if fragment.kind == "line" else 0
            return
        first.floats, first.is_introduced = "", all(introduction)
        for fragment in fragments:
            if id(block) in units.continuations if fragment is first else fragment.kind == "line":
                fragment.penalty = max(fragment.penalty, penalty)

    def _join_placeholder(self, placeholder: Fragment) -> None:
        """Makes a placeholder pass for more of what it follows, so that it changes nothing for what comes next."""
        last = self.fragments[-1] if self.fragments else None
        if not placeholder.filler:
            placeholder.columns = last.columns if last else 0
        if last and last.kind == "heading":
            placeholder.kind, placeholder.penalty, placeholder.name = "heading", NEVER, last.name
        else:
            placeholder.kind = "block" if last and last.kind != "line" else "line"
            placeholder.penalty = HARDLY_EVER

    def _join_to_block(self, block: prose.Block, first: Fragment) -> None:
        previous = self.previous
        if isinstance(block, prose.Aside) and isinstance(previous, prose.Aside) and block.across == previous.across > 1:
            first.penalty = _BETWEEN_ROWS_OF_BOXES

    def _join_to_paragraph(self, paragraph: prose.Paragraph, item: OutlineItem, first: Fragment) -> None:
        words = plain(paragraph.text)
        is_outermost = item.depth <= (1 if item.bullet else 0)
        is_a_label = len(words) < _MAX_LABEL_LENGTH and starts_in_bold(paragraph.text) and is_outermost
        if isinstance(item.block, Table) and (words.endswith(":") or not item.block.title):
            first.penalty += _BEFORE_AN_INTRODUCED_TABLE
            first.floats = ""
        elif is_a_label and (item.is_first_of_list or is_all_bold(paragraph.text)):
            first.penalty += _UNDER_A_LABEL
        else:
            first.penalty += _AFTER_A_COLON if words.endswith(":") else 0
            first.penalty += _BEFORE_A_LIST_ITEM if item.bullet else 0
        if any(fragment.opens_chapter and not fragment.is_wide for fragment in self.fragments[-4:]):
            first.penalty += _NEAR_A_CHAPTER


def _penalise_breaks_near_headings(fragments: list[Fragment]) -> None:
    """Makes it cheaper to end a column at a heading than a few lines before or after one."""
    for index, fragment in enumerate(fragments):
        if fragment.kind != "heading":
            continue
        before = fragments[max(index - (12 if fragment.opens_chapter else 3), 0) : index]
        after = fragments[index + 1 : index + 5]
        for neighbour in (*before, *after[1:]):
            if neighbour.kind == "line":
                neighbour.penalty += _NEAR_A_HEADING
        if len(after) > 1 and after[0].kind == after[1].kind == "line":
            after[1].penalty += _AFTER_A_SECTIONS_FIRST_LINE
        if before and before[-1].kind == "line" and not before[-1].starts:
            before[-1].penalty += _BEFORE_A_SECTIONS_LAST_LINE
