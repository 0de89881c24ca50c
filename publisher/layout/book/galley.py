"""Turns a book's blocks into pieces, in one size of type."""

from collections.abc import Sequence

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.errors import Fault
from publisher.layout import shapes
from publisher.layout.book import headings
from publisher.layout.book.block_spacing import Joiner
from publisher.layout.book.body_text import BodyTextSetter
from publisher.layout.book.boxes import BoxSetter
from publisher.layout.book.figures import FigureSetter
from publisher.layout.book.fragments import Fragment, anchors_in, marks_in
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.table_series import sibling_tables
from publisher.layout.book.tables import BookTables
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import Destination, Element, Frame, Link, stack, tagged, within

_LONGEST_LEAD_IN = 2.6  # lines across the page
_MOST_FOR_NOTES = 0.4  # of a column's height, under any one line


class _Citations:
    """Finds the piece that first cites a note. Each piece is searched once."""

    def __init__(self) -> None:
        self._first: dict[str, Fragment] = {}  # by link
        self._searched = 0

    def first_of(self, note: prose.Note, fragments: list[Fragment]) -> Fragment | None:
        for fragment in fragments[self._searched :]:
            for mark in marks_in(fragment.frame):
                if isinstance(mark, Link):
                    self._first.setdefault(mark.target, fragment)
        self._searched = len(fragments)
        return self._first.get(f"#{prose.note_anchor(note.number)}")


class Galley:
    """It remembers the pieces of each block that quotes no page number, for when those have changed."""

    def __init__(self, measure: TextArea, figures: FigureSetter, has_index: bool = False) -> None:
        self.measure, self.figures, self.has_index = measure, figures, has_index
        self.text, self.tables = BodyTextSetter(measure), BookTables(measure)
        self.boxes = BoxSetter(measure, self._within)
        self._siblings: set[int] = set()
        self._made: dict[int, tuple[list[Fragment], int]] = {}

    def _within(self, items: Sequence[OutlineItem], measure: TextArea) -> list[Fragment]:
        fragments = Galley(measure, self.figures).fragments(items)
        for fragment in fragments:
            fragment.frame = measure.typesetter.traced(fragment.frame, fragment.place)
        return fragments

    def fragments(self, items: Sequence[OutlineItem]) -> list[Fragment]:
        joiner, citations = Joiner(self.measure), _Citations()
        self._siblings = sibling_tables(items)
        index = 0
        while index < len(items):
            item = items[index]
            block, count = item.block, 1
            own: list[Fragment] = []
            if isinstance(block, prose.Section | prose.Aside) and not block.title and block.anchor:
                joiner.anchors.append(block.anchor)
            if isinstance(block, prose.Break) and block.kind != "rule":
                joiner.start_next_on(block.kind)
            elif isinstance(block, prose.Note):
                has_a_foot = self.measure.is_on_grid  # a box or a blurb has none, so its notes follow their text
                own = self._note(block, item, citations.first_of(block, joiner.fragments) if has_a_foot else None)
            elif not isinstance(block, prose.Section) or block.title:
                own, count = self._remembered(items, index, joiner.previous)
            if own:
                joiner.add([*self.text.cleared(block), *own], items[index : index + count])
            index += count
        joiner.fragments += self.text.cleared(None)
        return joiner.finish()

    def _remembered(
        self, items: Sequence[OutlineItem], index: int, previous: prose.Block | None
    ) -> tuple[list[Fragment], int]:
        """The pieces of the item there, or of a row of tables or boxes that starts with it; and how many items."""
        item, references = items[index], self.measure.references
        if id(item) not in self._made or self.text.is_wrapping:
            quotings, was_wrapping = references.quotings, self.text.is_wrapping
            try:
                own, count = self.tables.row(items, index) or self.boxes.row(items, index) or ([], 1)
                own = own or self._across(items, index, previous)
                own = own or self._block(item, None if index and items[index - 1].depth > item.depth else previous)
            except Fault as fault:
                raise fault.at(item.block.place) from None
            for fragment in own:
                fragment.place = fragment.place or item.block.place
                fragment.anchors = anchors_in(fragment.frame) if self.has_index or count > 1 else fragment.anchors
            if references.quotings > quotings or was_wrapping or self.text.is_wrapping:
                return own, count
            self._made[id(item)] = own, count
        own, count = self._made[id(item)]
        return list(map(structs.replace, own)), count

    def _is_wide(self, block: prose.Block | None) -> bool:
        if isinstance(block, Table):
            return self.tables.is_wide(block)
        if isinstance(block, Figure):
            return block.position == "wide" and not block.fills
        if isinstance(block, prose.Contents):  # only its heading, so that the list stands under that
            return len(block.entries) > 8
        return isinstance(block, prose.Aside) and block.across > 0

    def _across(self, items: Sequence[OutlineItem], index: int, previous: prose.Block | None) -> list[Fragment]:
        """A heading and a few words go across the columns with what they lead to, and make no tiny columns."""
        measure, item = self.measure, items[index]
        if measure.full == measure.width or self.text.is_wrapping:
            return []
        if isinstance(item.block, prose.Paragraph) and item.block.is_back_link:
            leads_in = self._is_wide(previous)
        else:
            leads_in = isinstance(item.block, prose.Section) or isinstance(previous, prose.Section)
            leads_in = leads_in and self._leads_to_something_wide(items[index : index + 6])
        if not leads_in:
            return []
        wide, fragments = BodyTextSetter(measure._replace(width=measure.full)), []
        if isinstance(item.block, prose.Section):
            fragments = [wide.heading(item.block, item)]
        elif isinstance(item.block, prose.Paragraph):
            fragments = wide.fragments(item.block, item, previous)
        for fragment in fragments:
            fragment.is_wide = True
        return fragments

    def _leads_to_something_wide(self, items: Sequence[OutlineItem]) -> bool:
        measure, has_words = self.measure, False
        for item in items:
            if isinstance(block := item.block, prose.Paragraph) and not (has_words or item.bullet):
                has_words = True
                if measure.typesetter.width(block.text, measure.body) > _LONGEST_LEAD_IN * measure.full:
                    return False
            elif not isinstance(block, prose.Section) or (has_words and block.title):
                return self._is_wide(block)
        return False

    def _block(self, item: OutlineItem, previous: prose.Block | None) -> list[Fragment]:
        measure, width = self.measure, self.measure.width
        match block := item.block:
            case prose.Paragraph() | prose.Term() | prose.Verbatim():
                return self.text.fragments(block, item, previous)
            case prose.Section():
                return [self.text.heading(block, item)]
            case Table():
                return self.tables.fragments(block, item.element, id(block) in self._siblings)
            case prose.Aside():
                return self.boxes.fragments(block, item)
            case Figure():
                frame = self.figures.beside(block, item, measure) if block.is_beside else None
                if frame:
                    return self.text.wrap_round(frame, block.position)
                return [self.figures.fragment(block, item, measure)]
            case prose.Break() if not measure.is_on_grid:
                return [Fragment(Frame(width, 1, shapes=[shapes.rule(0, 0.5, width)]), measure.line * 0.2, 3, "block")]
            case prose.Break():
                dots = measure.typesetter.paragraph("•\xa0•\xa0•", measure.body, width, "centre")
                return [Fragment(dots, measure.gap, 3, "block", give=1)]
            case prose.TitleBlock() if block.title or block.contents:
                return self._opening(block)
            case prose.Contents():
                return list(measure.references.contents(block, item.element, width))
            case prose.Index():
                return list(measure.references.index(block, item.element, width))
        return []

    def _opening(self, opening: prose.TitleBlock) -> list[Fragment]:
        """Sets the title over a compact list of contents, or over an ordinary one if that is more than a page holds."""
        measure, contents, references = self.measure, opening.contents, self.measure.references
        compact = references.compact_contents(contents, measure.full) if contents else None
        frame, listed = headings.opening(measure.typesetter, opening, measure.body, measure.full, compact), []
        if contents and frame.height > measure.height:
            frame = headings.opening(measure.typesetter, opening, measure.body, measure.full, None)
            listed = list(references.contents(contents, Element("contents"), measure.width))
        return [Fragment(frame, kind="block", is_wide=True), *listed]

    def _note(self, note: prose.Note, item: OutlineItem, citing: Fragment | None) -> list[Fragment]:
        """One that would crowd out the text that cites it runs on in the column instead."""
        measure = self.measure
        small = measure.inner(measure.width, measure.styles.text("footnote", measure.body.size, 1.2))
        lines = self._within(item.inside, small._replace(width=measure.full) if citing and citing.is_wide else small)
        destination = Destination(prose.note_anchor(note.number))
        height = sum(line.frame.height + line.before for line in lines)
        height += sum(earlier.height for earlier in citing.notes) if citing else 0
        if citing is None or height > min(measure.height * _MOST_FOR_NOTES, self.tables.tallest - citing.frame.height):
            lines = self._within(item.inside, small)
            lines[0].frame, lines[0].before = tagged(lines[0].frame, None, destination), measure.gap
            return lines
        lines[0].before = 6
        frames = [within(line.frame, line.frame.width, line.frame.height + line.before, down=1) for line in lines]
        citing.notes += (tagged(stack(frames), None, destination),)
        citing.anchors += tuple(anchor for frame in frames for anchor in anchors_in(frame))
        return []
