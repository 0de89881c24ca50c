"""Sets a book's boxes: asides, examples, rules, steps and stat blocks, whole or sliced across pages."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from msgspec import structs

from publisher.document import prose
from publisher.game.model import Ink, Style
from publisher.layout.book import headings
from publisher.layout.book.box_borders import BoxBorder
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.stat_rows import stat_rows
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import DECORATION, Destination, Frame, Placed, beside, stack, tagged
from publisher.layout.paginate.fragments import MAX_ORDINARY_PENALTY, NEVER, Fragment, anchors_in, stack_fragments
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import TextStyle
from publisher.richtext.inline import words_of

_MAX_WHOLE_HEIGHT, _MAX_WHOLE_WIDE_HEIGHT = 0.62, 0.9  # of a column's height; a taller box may be split
_SPLIT_PENALTY, _SPLIT_NEAR_AN_END_PENALTY = 60.0, 600.0
_MIN_LINES_BEFORE_A_SPLIT, _MIN_LINES_AFTER_A_SPLIT = 5, 3  # not counting the title and the stats
_STATS_GAP = 2  # points, over each row of stats
_NO_BORDER = {"frame": "none", "fill": "none", "title_fill": "none", "colour": "text", "text_colour": None}

# These are in ems.
_MIN_WIDTH_IN_A_ROW, _GAP_IN_A_ROW = 11, 0.8
_MIN_BORDERED_WIDTH = 8  # within other boxes, a narrower one does without its border
_MAX_ONE_COLUMN_WIDTH, _COLUMN_GAP = 42, 1.4  # a wider box sets its text in two columns
_MAX_LEADING, _MAX_SMALL_LEADING = 1.27, 1.18
_UNDER_A_TITLE, _UNDER_A_COMPACT_TITLE, _UNDER_STATS = 0.2, 0.1, 0.4

# These are shares of the size of the text round the box, and of that within it.
_SMALL_TEXT, _COMPACT_TITLE = 0.9, 0.86


class _Look(NamedTuple):
    """How one kind of box is drawn, and the typesetters that have the colours for its title and its text."""

    border: BoxBorder
    title_typesetter: Typesetter
    text_typesetter: Typesetter


class _Content(NamedTuple):
    """All that is inside a box: its title, its stats and its blocks."""

    fragments: list[Fragment]
    title_height: float


class BoxSetter:
    """The setter of boxes in one text area. `set_content` returns the fragments of the blocks inside a box."""

    def __init__(
        self, area: TextArea, set_content: Callable[[Sequence[OutlineItem], TextArea], list[Fragment]]
    ) -> None:
        self.area, self._set_content = area, set_content
        self.styles, self.typesetter = area.styles, area.typesetter
        self._looks: dict[tuple[str, bool, bool], _Look] = {}

    def fragments(self, box: prose.Aside, item: OutlineItem) -> list[Fragment]:
        """Returns a box as one floating fragment, or a tall box as slices between which a column may end."""
        area, look = self.area, self._look(box)
        border = look.border
        is_wide = box.across == 1 and area.is_main_text
        width = area.full_width if is_wide else area.width
        if not area.is_main_text and width < _MIN_BORDERED_WIDTH * area.body.size:
            bare = self._look_in(box, structs.replace(self.styles[box.role], **_NO_BORDER))
            return self._content(box, item, bare, width).fragments
        content = self._content(box, item, look, width, may_have_columns=box.across == 1)
        first = Fragment(
            Frame(0, 0),
            penalty=1,
            kind="block",
            columns=1 if is_wide else 0,
            name=words_of(box.title),
        )
        max_height = (
            _MAX_WHOLE_WIDE_HEIGHT if is_wide else _MAX_WHOLE_HEIGHT if border.is_visible else _MAX_WHOLE_HEIGHT / 2
        )
        height = stack_fragments(content.fragments).height
        if box.role == "handout":  # it is to be cut out, so it may fill a column, or else the page
            max_height = (area.height - border.top - border.bottom) / area.height
            if height >= area.height * max_height and area.is_main_text and width < area.full_width:
                return self.fragments(structs.replace(box, across=1), item)
        if height < area.height * max_height:
            first.frame, first.floats = self._whole_box(box, content, width, height), "in its section"
            first.anchors = anchors_in(first.frame)
            if area.is_main_text and width < area.full_width and box.role != "statblock":
                first.wider = cache(partial(self._set_wide, box, item))
            return [first]
        top, *rest = content.fragments
        first.frame = border.first_slice(top.frame, content.title_height, width, is_last=not rest)
        slices = [first]
        continued = self._continued_title(box, look, width)
        for index, inner in enumerate(rest):
            frame = border.later_slice(inner.frame, inner.space_before, width, is_last=inner is rest[-1])
            is_near_an_end = index < _MIN_LINES_BEFORE_A_SPLIT or len(rest) - index < _MIN_LINES_AFTER_A_SPLIT
            penalty = inner.penalty + (_SPLIT_NEAR_AN_END_PENALTY if is_near_an_end else _SPLIT_PENALTY)
            slices.append(Fragment(frame, 0, penalty, "slice", repeated_head=continued, columns=first.columns))
        for inner, outer in zip(content.fragments, slices, strict=True):
            outer.is_in_a_handout = box.role == "handout"
            outer.anchors, outer.place, outer.overhang = anchors_in(outer.frame), inner.place, inner.overhang
            if head := inner.repeated_head:
                table_head = border.later_slice(head, 0, width, is_last=False)
                outer.repeated_head = stack([continued, table_head]) if continued else table_head
        return slices

    def side_by_side(self, items: Sequence[OutlineItem], index: int) -> tuple[Fragment, int] | None:
        """Returns the row of boxes that starts at `index` and how many it holds, if they ask to stand side by side.

        A row has as many as they ask for, or half as many on a narrow page.
        """
        area, first = self.area, items[index].block
        if not isinstance(first, prose.Aside) or first.across < 2:
            return None
        count, gap = first.across, area.body.size * _GAP_IN_A_ROW
        while count > 1 and area.full_width / count < _MIN_WIDTH_IN_A_ROW * area.body.size:
            count = (count + 1) // 2
        boxes: list[tuple[prose.Aside, OutlineItem]] = []
        for item in items[index : index + 3 * count]:
            if not isinstance(item.block, prose.Aside) or item.block.across != first.across:
                break
            boxes.append((item.block, item))
        count = ceil(len(boxes) / ceil(len(boxes) / count))  # five go as three and two, and none is left alone
        boxes, width = boxes[:count], (area.full_width - gap * (count - 1)) / count
        contents = [self._content(box, item, self._look(box), width) for box, item in boxes]
        height = max(stack_fragments(content.fragments).height for content in contents)
        if height > area.height * _MAX_WHOLE_HEIGHT:
            return None
        frames = [
            self._whole_box(box, content, width, height) for (box, _), content in zip(boxes, contents, strict=True)
        ]
        row = Fragment(beside(frames, gap, 0), 0, 2, "block", columns=1 if area.is_main_text else 0)
        row.anchors, row.name = anchors_in(row.frame), words_of(first.title)
        return row, len(boxes)

    def _continued_title(self, box: prose.Aside, look: _Look, width: float) -> Frame | None:
        """Returns the line that heads the rest of a titled box in another column, or None if that is too long."""
        typesetter, border = look.text_typesetter, look.border
        words = f"{words_of(box.title)} ({typesetter.conventions.words['continued']})"
        style = self._body_style(box, look).with_font(is_italic=True)
        if not box.title or typesetter.width(words, style) > width - border.left - border.right:
            return None
        line = stack([typesetter.line(words, style), Frame(0, style.size * _UNDER_A_TITLE)])
        return tagged(border.later_slice(line, border.bottom, width, is_last=False), DECORATION)

    def _set_wide(self, box: prose.Aside, item: OutlineItem) -> Frame:
        content = self._content(box, item, self._look(box), self.area.full_width, may_have_columns=True)
        return self._whole_box(box, content, self.area.full_width)

    def _whole_box(self, box: prose.Aside, content: _Content, width: float, min_height: float = 0) -> Frame:
        stacked = stack_fragments(content.fragments)
        return self._look(box).border.whole(stacked, content.title_height, width, max(stacked.height, min_height))

    def _look(self, box: prose.Aside) -> _Look:
        if (key := (box.name or box.role, bool(box.title), box.is_compact)) not in self._looks:
            self._looks[key] = self._look_in(box, self.styles.box(box.role, box.name))
        return self._looks[key]

    def _look_in(self, box: prose.Aside, style: Style) -> _Look:
        styles = self.styles.with_style(box.role, style)
        border = BoxBorder(styles, box.role, self.area.body.size, bool(box.title), box.is_compact)
        fill = styles.fill(box.role) or styles.colour("paper")
        unfilled = styles.with_style(box.role, structs.replace(style, fill=Ink("none")))
        title_styles = unfilled.on_fill(fill, style.text_colour)
        if border.has_band:
            title_styles = unfilled.on_fill(styles.colour(style.title_fill))
        with_styles = self.typesetter.with_styles
        return _Look(border, with_styles(title_styles), with_styles(self.styles.on_fill(fill, style.text_colour)))

    def _content(
        self, box: prose.Aside, item: OutlineItem, look: _Look, width: float, may_have_columns: bool = False
    ) -> _Content:
        """Returns all that is inside a box of this width."""
        area, border = self.area._replace(typesetter=look.text_typesetter), look.border
        body = self._body_style(box, look)
        inner = area.inner(width - border.left - border.right, body, has_steps=box.role == "steps")
        title, stats = self._title(box, item, look, inner), list(stat_rows(box, inner))
        rows = [stack([title, Frame(0, border.under_title)])] if box.title else []
        head = stack([*rows, *(tagged(row, item.element.parent) for row in stats)], 0 if box.is_compact else _STATS_GAP)
        fragments = None
        if may_have_columns and inner.width > _MAX_ONE_COLUMN_WIDTH * body.size:
            column = inner._replace(width=(inner.width - body.size * _COLUMN_GAP) / 2)
            fragments = _in_two_columns(self._set_content(item.children, column), column)
            # Columns cannot break, so a box that is too long for them has lines of its full width.
            height = head.height + stack_fragments(fragments).height + body.size
            fragments = fragments if height < area.height * _MAX_WHOLE_WIDE_HEIGHT else None
        if fragments is None:
            fragments = self._set_content(item.children, inner)
        if not (box.title or box.stats):
            return _Content(fragments or [Fragment(Frame(0, 0))], 0)
        if fragments:
            ems = _UNDER_STATS if box.stats or box.role == "steps" else _UNDER_A_TITLE
            ems = 0 if border.has_band and not box.stats else _UNDER_A_COMPACT_TITLE if box.is_compact else ems
            fragments[0].penalty, fragments[0].space_before = NEVER, body.size * ems
        return _Content([Fragment(head), *fragments], title.height)

    def _body_style(self, box: prose.Aside, look: _Look) -> TextStyle:
        area, styles, size = self.area, look.text_typesetter.styles, self.area.body.size
        if is_small := box.is_compact or box.across > 1:
            size = max(size * _SMALL_TEXT, min(size, area.min_small_size))
        usual = min(area.leading / area.body.size, _MAX_SMALL_LEADING if is_small else _MAX_LEADING)
        body = styles.text("body", size / styles["body"].size)  # which `size` already allows for
        body = body.with_font(is_italic=True) if look.border.style.text_italic else body
        return body.with_leading(body.size * (look.border.style.leading or styles.leading("body", usual)))

    def _title(self, box: prose.Aside, item: OutlineItem, look: _Look, inner: TextArea) -> Frame:
        if not box.title:
            return Frame(0, 0)
        body = inner.body.resized(inner.body.size * _COMPACT_TITLE) if box.is_compact else inner.body
        title = inner.references.with_page_numbers(box.title, box.place)
        heading = headings.heading(look.title_typesetter, box.role, title, body, inner.width)
        mark = Destination(box.anchor, words_of(box.title), item.level) if box.anchor else None
        return tagged(heading, item.element, mark)


def _in_two_columns(fragments: list[Fragment], column: TextArea) -> list[Fragment]:
    """Shares the fragments between two level columns. One that is wider than a column, such as a table, spans both."""
    bands = []
    for spans_both, group in groupby(fragments, lambda fragment: fragment.frame.width > column.width + 0.1):
        run = list(group)
        stops = [stop for stop in range(1, len(run)) if run[stop].penalty < MAX_ORDINARY_PENALTY]
        if spans_both or not stops:
            bands += run
            continue
        depths = [0, *accumulate(fragment.space_before + fragment.frame.height for fragment in run)]
        stop = min((max(depths[stop], depths[-1] - depths[stop] + 1) + run[stop].penalty, stop) for stop in stops)[1]
        left, right = stack_fragments(run[:stop]), stack_fragments(run[stop:])
        children = [Placed(0, 0, left), Placed(column.full_width - column.width, 0, right)]
        bands.append(Fragment(Frame(column.full_width, max(left.height, right.height), children), run[0].space_before))
    return bands
