"""Turns a book's blocks into a galley: one long list of fragments in one size of type, not yet broken into pages."""

from collections.abc import Sequence
from functools import cache, partial

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.errors import Fault, Place, Problem, UserError
from publisher.layout import shapes
from publisher.layout.book import headings
from publisher.layout.book.block_spacing import BlockJoiner
from publisher.layout.book.body_text import BodyTextSetter
from publisher.layout.book.boxes import BoxSetter
from publisher.layout.book.contents import compact_contents, contents_lines
from publisher.layout.book.figures import FigureSetter
from publisher.layout.book.index import index_lines
from publisher.layout.book.openers import opener_lines
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.page_references import places_of
from publisher.layout.book.section_columns import column_counts
from publisher.layout.book.side_by_side_tables import tables_side_by_side
from publisher.layout.book.table_series import TableSeries, series_by_table
from publisher.layout.book.tables import BookTableSetter
from publisher.layout.book.text_area import TextArea
from publisher.layout.book.units import Units
from publisher.layout.frame import Destination, Element, Frame, Link, aligned, stack, tagged
from publisher.layout.paginate.fragments import Fragment, anchors_in, marks_in, stack_fragments

_MAX_FOOTNOTES_HEIGHT = 0.4  # of a column's height, under any one line
_FOOTNOTE_RULE_ROOM = 4.0  # points

SetBlocks = dict[int, tuple[list[Fragment], int]]  # by an item's index: its fragments, and how many items they hold


class _Citations:
    """A search for the fragment that first cites a footnote, which looks at each fragment only once."""

    def __init__(self) -> None:
        self._first_links: dict[str, Fragment] = {}  # by target
        self._searched_count = 0

    def first_of(self, note: prose.Note, fragments: list[Fragment]) -> Fragment | None:
        for fragment in fragments[self._searched_count :]:
            for mark in marks_in(fragment.frame):
                if isinstance(mark, Link):
                    self._first_links.setdefault(mark.target, fragment)
        self._searched_count = len(fragments)
        return self._first_links.get(f"#{prose.note_anchor(note.number)}")


class Galley:
    """The setter of blocks in one text area. Those that quote no page number are kept in `set_blocks` for reuse."""

    def __init__(
        self, area: TextArea, figures: FigureSetter, has_index: bool = False, set_blocks: SetBlocks | None = None
    ) -> None:
        self.figures, self.has_index = figures, has_index
        self._use_area(area)
        self._series: dict[int, TableSeries] = {}
        self._units = Units(())
        self._set_blocks: SetBlocks = {} if set_blocks is None else set_blocks

    def fragments(self, items: Sequence[OutlineItem]) -> list[Fragment]:
        """Returns the fragments of all the items. If some cannot be set, the error names every one of them."""
        self._series, self._units = series_by_table(items), Units(items, partial(opener_lines, self.area))
        joiner, citations, misfits = BlockJoiner(self.area, self._units), _Citations(), dict[Place | None, Problem]()
        usual = self.area.columns
        index, counts = 0, column_counts(items, self.area.region) if self.area.is_main_text else [usual] * len(items)
        while index < len(items):
            if counts[index] != self.area.columns:
                self._end_columns(joiner, counts[index])
            try:
                index += self._add_item(items, index, joiner, citations)
            except UserError as error:
                for problem in error.problems:
                    misfits.setdefault(problem.place, problem)
                index += 1
        self._end_columns(joiner, usual)
        if misfits:
            raise UserError(*misfits.values())
        return joiner.finish()

    def _end_columns(self, joiner: BlockJoiner, next_count: int) -> None:
        """Ends the text that has the present number of columns, and makes ready for another number."""
        joiner.fragments += self._in_these_columns(self.text.clear_picture(None))
        if next_count != self.area.columns:
            self._use_area(self.area.in_columns(next_count))

    def _use_area(self, area: TextArea) -> None:
        self.area, self.text, self.tables = area, BodyTextSetter(area), BookTableSetter(area)
        self.boxes = BoxSetter(area, self._inner_fragments)

    def _in_these_columns(self, fragments: list[Fragment]) -> list[Fragment]:
        for fragment in fragments if self.area.is_main_text else ():
            fragment.columns = fragment.columns or self.area.columns
        return fragments

    def _add_item(self, items: Sequence[OutlineItem], index: int, joiner: BlockJoiner, citations: _Citations) -> int:
        """Adds the item at `index`, with any that stand beside it, and returns how many items that was."""
        item = items[index]
        block, count, fragments = item.block, 1, list[Fragment]()
        if isinstance(block, prose.Section | prose.Aside) and not block.title and block.anchor:
            joiner.pending_anchors.append(block.anchor)
        if isinstance(block, prose.Break) and block.kind != "rule":
            ends_a_panel = block.kind == "column" and self.figures.spec.paper.is_panel
            joiner.start_next_on("page" if ends_a_panel else block.kind)
        elif isinstance(block, prose.Note):
            has_a_foot = self.area.is_main_text  # a box or a blurb has none, so its notes follow their text
            fragments = self._footnote(block, item, citations.first_of(block, joiner.fragments) if has_a_foot else None)
        elif not isinstance(block, prose.Section) or block.title:
            fragments, count = self._cached_fragments(items, index, joiner.previous)
        if fragments:
            fragments = self._in_these_columns([*self.text.clear_picture(block), *fragments])
            joiner.add(fragments, items[index : index + count])
        return count

    def _cached_fragments(
        self, items: Sequence[OutlineItem], index: int, previous: prose.Block | None
    ) -> tuple[list[Fragment], int]:
        """Returns the fragments of an item, or of a row of tables or boxes that it starts, and the number of items."""
        item, references = items[index], self.area.references
        if index not in self._set_blocks or self.text.is_wrapping:
            quote_count, was_wrapping = len(references.quotes), self.text.is_wrapping
            try:
                row = tables_side_by_side(self.tables, items, index, self._series)
                row = row or self.boxes.side_by_side(items, index)
                fragments = [row[0]] if row else self._wide_lead_in(item, previous)
                follows_a_list = index and items[index - 1].depth > item.depth
                is_flush = follows_a_list or id(item.block) in self._units.stat_lines
                fragments = fragments or self._set_block(item, None if is_flush else previous)
            except Fault as fault:
                raise fault.at(item.block.place) from None
            count = row[1] if row else 1
            if id(item.block) in self._units.introduced and not (row or was_wrapping):
                self._allow_widening(fragments, item, previous)
            linking_places = places_of(references.quotes[quote_count:])
            for fragment in fragments:
                fragment.place, fragment.linking_places = fragment.place or item.block.place, linking_places
                fragment.anchors = anchors_in(fragment.frame) if self.has_index or count > 1 else fragment.anchors
            if len(references.quotes) > quote_count or was_wrapping or self.text.is_wrapping:
                return fragments, count
            self._set_blocks[index] = fragments, count
        fragments, count = self._set_blocks[index]
        return list(map(structs.replace, fragments)), count  # copies, since joining changes them

    def _set_block(self, item: OutlineItem, previous: prose.Block | None) -> list[Fragment]:
        """Returns the fragments of one block, from the setter for its kind."""
        area, width = self.area, self.area.width
        match block := item.block:
            case prose.Paragraph() | prose.Term() | prose.Verbatim():
                return self.text.fragments(block, item, previous)
            case prose.Section():
                return [self.text.heading(block, item)]
            case Table():
                introduction, series = self._units.introductions[id(block)], self._series.get(id(block))
                return self.tables.fragments(block, item.element, introduction, series)
            case prose.Aside():
                return self.boxes.fragments(block, item)
            case Figure():
                if block.is_beside and (frame := self.figures.beside_text(block, item.element, area)):
                    return self.text.wrap_round(frame, block.position)
                return self.figures.fragments(block, item.element, area)
            case prose.Break() if not area.is_main_text:
                rule = Frame(width, 1, shapes=[shapes.rule(0, 0.5, width)])
                return [Fragment(rule, penalty=3, kind="block")]
            case prose.Break():
                dots = area.typesetter.paragraph("•\xa0•\xa0•", area.body, width, "centre")
                return [Fragment(dots, penalty=3, kind="block")]
            case prose.TitleBlock() if block.title or block.contents:
                return self._title_block(block)
            case prose.Contents():
                return list(contents_lines(block, item.element, area))
            case prose.Index():
                return list(index_lines(block, item.element, area))
        return []

    def _inner_fragments(self, items: Sequence[OutlineItem], area: TextArea) -> list[Fragment]:
        """Returns the fragments of what is inside a box or a footnote."""
        fragments = Galley(area, self.figures).fragments(items)
        for fragment in fragments:
            fragment.frame = area.typesetter.traced(fragment.frame, fragment.place)
        return fragments

    def _wide_lead_in(self, item: OutlineItem, previous: prose.Block | None) -> list[Fragment]:
        """Returns a heading or a few words set across the columns, if they belong with a wide block; or else nothing.

        Otherwise they would make a band of tiny columns.
        """
        if self.area.full_width == self.area.width or self.text.is_wrapping:
            return []
        is_back_link = isinstance(item.block, prose.Paragraph) and item.block.is_back_link
        neighbour = previous if is_back_link else self._units.introduced.get(id(item.block))
        return self._set_across_columns(item, previous) if self._is_wide(neighbour) else []

    def _set_across_columns(self, item: OutlineItem, previous: prose.Block | None) -> list[Fragment]:
        wide_text, fragments = BodyTextSetter(self.area._replace(width=self.area.full_width)), []
        if isinstance(item.block, prose.Section):
            fragments = [wide_text.heading(item.block, item)]
        elif isinstance(item.block, prose.Paragraph):
            is_flush = id(item.block) not in self._units.continuations or id(item.block) in self._units.stat_lines
            fragments = wide_text.fragments(item.block, item, None if is_flush else previous)
        for fragment in fragments:
            fragment.columns = 1
        return fragments

    def _allow_widening(self, fragments: list[Fragment], item: OutlineItem, previous: prose.Block | None) -> None:
        """Lets an introduction follow its block across the columns, as one frame in its first fragment."""
        fragments[0].wider = cache(lambda: stack_fragments(self._set_across_columns(item, previous)))
        for fragment in fragments[1:]:
            fragment.wider = lambda: Frame(0, 0)

    def _is_wide(self, block: prose.Block | None) -> bool:
        if isinstance(block, Table):
            return self.tables.is_wide(block, self._units.introductions[id(block)], self._series.get(id(block)))
        if isinstance(block, Figure):
            return block.position == "wide" and not block.fills
        if isinstance(block, prose.Contents):  # only its heading is, so that the list stands under that
            return len(block.entries) > 8
        return isinstance(block, prose.Aside) and block.across > 0

    def _title_block(self, block: prose.TitleBlock) -> list[Fragment]:
        """Sets the title over a compact list of contents, or over an ordinary one if that is more than a page holds."""
        area, contents = self.area, block.contents
        compact = compact_contents(contents, area) if contents else None
        frame, lines = headings.title_block(area.typesetter, block, area.body, area.full_width, compact), []
        if contents and frame.height > area.height:
            frame = headings.title_block(area.typesetter, block, area.body, area.full_width, None)
            lines = list(contents_lines(contents, Element("contents"), area))
        return [Fragment(frame, kind="block", columns=1), *lines]

    def _footnote(self, note: prose.Note, item: OutlineItem, citing: Fragment | None) -> list[Fragment]:
        """Hangs a note on the fragment that cites it. One that would crowd out the text is returned as lines."""
        area, quote_count = self.area, len(self.area.references.quotes)
        note_area = area.inner(area.width, area.styles.text("footnote", area.body.size, 1.2))
        foot_area = note_area._replace(width=area.full_width) if citing and citing.is_wide else note_area
        lines = self._inner_fragments(item.children, foot_area)
        linking_places = places_of(area.references.quotes[quote_count:])
        destination = Destination(prose.note_anchor(note.number))
        height = sum(line.frame.height + line.space_before for line in lines)
        height += sum(earlier.height for earlier in citing.footnotes) if citing else 0
        max_height = area.height * _MAX_FOOTNOTES_HEIGHT
        if citing is None or height > min(max_height, self.tables.max_height - citing.frame.height):
            lines = self._inner_fragments(item.children, note_area)
            lines[0].frame = tagged(lines[0].frame, None, destination)
            return lines
        lines[0].space_before = max(area.space(area.styles["footnote"].space_before), _FOOTNOTE_RULE_ROOM)
        frames = [
            aligned(line.frame, line.frame.width, line.frame.height + line.space_before, y_align=1) for line in lines
        ]
        citing.footnotes += (tagged(stack(frames), None, destination),)
        citing.linking_places += linking_places
        citing.anchors += tuple(anchor for frame in frames for anchor in anchors_in(frame))
        return []
