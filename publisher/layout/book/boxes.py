"""Sets a book's boxes: asides, examples, rules, steps and stat blocks, whole or sliced across pages."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from publisher.document import prose
from publisher.layout import shapes
from publisher.layout.book import headings
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import PARAGRAPH, Destination, Frame, Placed, Rectangle, Shape, beside, stack, tagged
from publisher.layout.paginate.fragments import MAX_ORDINARY_PENALTY, NEVER, Fragment, anchors_in, stack_fragments
from publisher.richtext.inline import bold, join, join_with, words_of

_MAX_WHOLE_HEIGHT, _MAX_WHOLE_WIDE_HEIGHT = 0.62, 0.9  # of a column's height; a taller box may be split
_SPLIT_PENALTY = 60.0
_SLICE_OVERLAP = 0.4  # so that no hairline shows between slices

# These are in ems.
_MIN_WIDTH_IN_A_ROW = 11
_MIN_BORDERED_WIDTH = 8  # within other boxes, a narrower one does without its border
_MAX_ONE_COLUMN_WIDTH = 42  # a wider box sets its text in two columns


class _Padding(NamedTuple):
    left: float
    right: float
    vertical: float


class BoxSetter:
    """It sets boxes in one text area. `set_content` returns the fragments of the blocks inside a box."""

    def __init__(
        self, area: TextArea, set_content: Callable[[Sequence[OutlineItem], TextArea], list[Fragment]]
    ) -> None:
        self.area, self._set_content = area, set_content
        self.styles, self.typesetter = area.styles, area.typesetter

    def fragments(self, box: prose.Aside, item: OutlineItem) -> list[Fragment]:
        """Returns a box as one floating fragment, or a tall box as slices between which a column may end."""
        area, padding = self.area, self._padding(box)
        is_wide = box.across == 1 and area.is_main_text
        width = area.full_width if is_wide else area.width
        if not area.is_main_text and width < _MIN_BORDERED_WIDTH * area.body.size:
            return self._content(box, item, width + (padding.left + padding.right))
        content = self._content(box, item, width, may_have_columns=box.across == 1)
        first = Fragment(
            Frame(0, 0),
            space_before=area.block_gap * (0.8 if box.is_compact else 1),
            penalty=1,
            kind="block",
            columns=1 if is_wide else 0,
            name=words_of(box.title),
        )
        if box.title and not any(padding):  # with no border, its title is read as a heading
            first.space_before = area.leading * area.type_size.gap_scale
        max_height = _MAX_WHOLE_WIDE_HEIGHT if is_wide else _MAX_WHOLE_HEIGHT if any(padding) else _MAX_WHOLE_HEIGHT / 2
        if (whole := stack_fragments(content)).height < area.height * max_height:
            first.frame, first.floats = self._whole_box(box, whole, width, whole.height), "in its section"
            first.anchors = anchors_in(first.frame)
            if area.is_main_text and width < area.full_width and box.role != "statblock":
                first.wider = cache(partial(self._set_wide, box, item))
            return [first]
        slices = []
        for inner in content:
            is_first, is_last = inner is content[0], inner is content[-1]
            frame = self._slice(box, inner, width, is_first, is_last)
            outer = (
                first
                if is_first
                else Fragment(frame, 0, inner.penalty + _SPLIT_PENALTY, "slice", columns=first.columns)
            )
            outer.frame, outer.anchors = frame, anchors_in(frame)
            outer.place, outer.overhang = inner.place, inner.overhang
            if head := inner.repeated_head:
                outer.repeated_head = self._slice(box, Fragment(head), width, is_first=False, is_last=False)
            slices.append(outer)
        return slices

    def side_by_side(self, items: Sequence[OutlineItem], index: int) -> tuple[Fragment, int] | None:
        """Returns the row of boxes that starts at `index` and how many it holds, if they ask to stand side by side.

        A row has as many as they ask for, or half as many on a narrow page.
        """
        area, first = self.area, items[index].block
        if not isinstance(first, prose.Aside) or first.across < 2:
            return None
        count, gap = first.across, area.body.size * 0.8
        while count > 1 and area.full_width / count < _MIN_WIDTH_IN_A_ROW * area.body.size:
            count = (count + 1) // 2
        boxes: list[tuple[prose.Aside, OutlineItem]] = []
        for item in items[index : index + 3 * count]:
            if not isinstance(item.block, prose.Aside) or item.block.across != first.across:
                break
            boxes.append((item.block, item))
        count = ceil(len(boxes) / ceil(len(boxes) / count))  # five go as three and two, and none is left alone
        boxes, width = boxes[:count], (area.full_width - gap * (count - 1)) / count
        contents = [stack_fragments(self._content(box, item, width)) for box, item in boxes]
        if (height := max(content.height for content in contents)) > area.height * _MAX_WHOLE_HEIGHT:
            return None
        frames = [
            self._whole_box(box, content, width, height) for (box, _), content in zip(boxes, contents, strict=True)
        ]
        row = Fragment(beside(frames, gap, 0), area.block_gap, 2, "block", columns=1 if area.is_main_text else 0)
        row.anchors, row.name = anchors_in(row.frame), words_of(first.title)
        return row, len(boxes)

    def _set_wide(self, box: prose.Aside, item: OutlineItem) -> Frame:
        content = stack_fragments(self._content(box, item, self.area.full_width, may_have_columns=True))
        return self._whole_box(box, content, self.area.full_width, content.height)

    def _padding(self, box: prose.Aside) -> _Padding:
        style, size = self.styles[box.role], self.area.body.size
        side = size * (0.45 if box.is_compact else 0.65) + (1.5 if style.frame == "double" else 0)
        if style.fill != "none" or style.frame in ("box", "double"):
            return _Padding(side + (style.rule_weight if style.frame == "bar" else 0), side, side * 0.75)
        left = side + style.rule_weight if style.frame == "bar" else 0
        return _Padding(left, 0, size * 0.35 if style.frame == "rules" else 0)

    def _content(
        self, box: prose.Aside, item: OutlineItem, width: float, may_have_columns: bool = False
    ) -> list[Fragment]:
        """Returns the fragments of all that is inside a box of this width: its title, its stats and its blocks."""
        area, padding, size = self.area, self._padding(box), self.area.body.size
        is_small = box.is_compact or box.across > 1
        if is_small:
            size = max(size * 0.9, min(size, area.min_small_size))
        spacing = min(area.leading / area.body.size, 1.18 if is_small else 1.27)
        body = self.styles.text("body", size / self.styles["body"].size, spacing)  # which `size` already allows for
        inner = area.inner(width - padding.left - padding.right, body, has_steps=box.role == "steps")
        head, fragments = self._title_and_stats(box, item, inner), None
        if may_have_columns and inner.width > _MAX_ONE_COLUMN_WIDTH * size:
            column = inner._replace(width=(inner.width - size * 1.4) / 2)
            fragments = _in_two_columns(self._set_content(item.children, column), column)
            # Columns cannot break, so a box that is too long for them has lines of its full width.
            height = head.height + stack_fragments(fragments).height + size
            fragments = fragments if height < area.height * _MAX_WHOLE_WIDE_HEIGHT else None
        if fragments is None:
            fragments = self._set_content(item.children, inner)
        if not (box.title or box.stats):
            return fragments or [Fragment(Frame(0, 0))]
        if fragments:
            ems = 0.1 if box.is_compact else 0.4 if box.stats or box.role == "steps" else 0.2
            fragments[0].penalty, fragments[0].space_before = NEVER, size * ems
        return [Fragment(head), *fragments]

    def _title_and_stats(self, box: prose.Aside, item: OutlineItem, inner: TextArea) -> Frame:
        rows = [tagged(row, item.element.parent) for row in self._stat_rows(box, inner)]
        if box.title:
            body = inner.body.resized(inner.body.size * 0.86) if box.is_compact else inner.body
            title = inner.references.with_page_numbers(box.title)
            heading = headings.heading(self.typesetter, box.role, title, body, inner.width)
            mark = Destination(box.anchor, words_of(box.title), item.level) if box.anchor else None
            rows.insert(0, tagged(heading, item.element, mark))
        return stack(rows, 0 if box.is_compact else 2)

    def _stat_rows(self, box: prose.Aside, area: TextArea) -> Iterator[Frame]:
        """Yields a compact box's stats as one paragraph, and any other's as even rows of values under their labels."""
        typesetter, stats, width = self.typesetter, box.stats, area.width
        if not stats:
            return
        if box.is_compact:
            pairs = [join(bold(stat.label), "\xa0", area.references.with_page_numbers(stat.value)) for stat in stats]
            yield tagged(typesetter.paragraph(join_with("\xa0· ", pairs), area.body, width), PARAGRAPH)
            return
        label_style = self.styles.text("over_name", 7.5, 1.25)
        value_style = self.styles.text("number", area.body.size * 1.1, 1.16)
        needed = [
            max(typesetter.width(stat.label, label_style), typesetter.width(stat.value, value_style)) + 4.5
            for stat in stats
        ]
        max_per_row = len(stats) if sum(needed) <= width else max(int(width // max(needed)), 1)
        per_row = ceil(len(stats) / ceil(len(stats) / max_per_row))
        cell_widths = [width / per_row] * per_row
        if per_row > 1 and max(needed) > cell_widths[0]:  # they fit in one row only if each has what it needs
            cell_widths = [need + (width - sum(needed)) / per_row for need in needed]
        for start in range(0, len(stats), per_row):
            cells = []
            for stat, cell_width in zip(stats[start:], cell_widths, strict=False):
                label = typesetter.paragraph(stat.label, label_style, cell_width, "centre")
                value = typesetter.paragraph(stat.value, value_style, cell_width, "centre")
                cells.append(tagged(stack([label, value]), PARAGRAPH))
            row = beside(cells, 0, 0)
            height = row.height + 4
            rules = [shapes.rule(0, y, width) for y in ((height,) if start else (0, height))]
            yield Frame(width, height, [Placed(0, 2.5, row)], rules)

    def _whole_box(self, box: prose.Aside, content: Frame, width: float, content_height: float) -> Frame:
        padding = self._padding(box)
        height = content_height + 2 * padding.vertical
        if self.styles[box.role].frame in ("box", "double"):
            border = shapes.role_border(self.styles, box.role, width, height)
        else:
            border = self._slice_border(box, width, height, is_first=True, is_last=True)
        return Frame(width, height, [Placed(padding.left, padding.vertical, content)], border)

    def _slice(self, box: prose.Aside, inner: Fragment, width: float, is_first: bool, is_last: bool) -> Frame:
        padding = self._padding(box)
        top = padding.vertical if is_first else inner.space_before
        height = top + inner.frame.height + (padding.vertical if is_last else 0)
        border = self._slice_border(box, width, height, is_first, is_last)
        return Frame(width, height, [Placed(padding.left, top, inner.frame)], border)

    def _slice_border(
        self, box: prose.Aside, width: float, height: float, is_first: bool, is_last: bool
    ) -> list[Shape]:
        """Returns a slice's part of the box's fill and border, which has square corners so that the slices join."""
        style = self.styles[box.role]
        weight, drawn_height = style.rule_weight, height if is_last else height + _SLICE_OVERLAP
        fill = shapes.filled(self.styles.fill(box.role), Rectangle(0, 0, width, drawn_height))
        if not weight or style.frame == "none":
            return fill
        sides = {"bar": [0.0], "rules": []}.get(style.frame, [0, width - weight])
        edges = [Rectangle(x, 0, weight, drawn_height) for x in sides]
        if is_first and style.frame != "bar":
            edges.append(Rectangle(0, 0, width, weight))
        if is_last and style.frame != "bar":
            thin = min(weight, 0.6)
            edges.append(Rectangle(0, height - thin, width, thin))
        return fill + (shapes.filled(self.styles.rule_colour(box.role), *edges) if edges else [])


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
