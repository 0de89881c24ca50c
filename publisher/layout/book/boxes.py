"""Asides, examples, rules, panels, steps and stat blocks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby
from math import ceil

from publisher.document import prose
from publisher.layout import shapes
from publisher.layout.book import headings
from publisher.layout.book.fragments import NEVER, Fragment, anchors_in, stacked_whole
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import PARAGRAPH, Destination, Frame, Placed, Rectangle, Shape, beside, stack, tagged
from publisher.richtext.inline import bold, join, join_with, words_of

_KEPT_WHOLE, _KEPT_WHOLE_IF_WIDE = 0.62, 0.9  # of a column's height
_IN_A_LONG_BOX = 60.0
_NARROWEST = 11  # ems, for one of a row
_NARROWEST_FRAMED = 8  # ems; within other boxes, a narrower one does without its frame
_TWO_COLUMNS = 42  # ems, beyond which a wide box sets its text in two


class BoxSetter:
    """`set_within` makes the pieces of what is inside one."""

    def __init__(
        self, measure: TextArea, set_within: Callable[[Sequence[OutlineItem], TextArea], list[Fragment]]
    ) -> None:
        self.measure, self.set_within = measure, set_within
        self.styles, self.typesetter = measure.styles, measure.typesetter

    def row(self, items: Sequence[OutlineItem], index: int) -> tuple[list[Fragment], int] | None:
        """Boxes that ask to stand side by side: as many as ask, or half as many on a narrow page."""
        measure, first = self.measure, items[index].block
        if not isinstance(first, prose.Aside) or first.across < 2:
            return None
        count, gutter = first.across, measure.body.size * 0.8
        while count > 1 and measure.full / count < _NARROWEST * measure.body.size:
            count = (count + 1) // 2
        boxes: list[tuple[prose.Aside, OutlineItem]] = []
        for item in items[index : index + 3 * count]:
            if not isinstance(item.block, prose.Aside) or item.block.across != first.across:
                break
            boxes.append((item.block, item))
        count = ceil(len(boxes) / ceil(len(boxes) / count))  # five go as three and two, and none is left alone
        boxes, width = boxes[:count], (measure.full - gutter * (count - 1)) / count
        insides = [stacked_whole(self._inside(box, item, width)) for box, item in boxes]
        if (height := max(inside.height for inside in insides)) > measure.height * _KEPT_WHOLE:
            return None
        frames = [self._framed(box, inside, width, height) for (box, _), inside in zip(boxes, insides, strict=True)]
        fragment = Fragment(beside(frames, gutter, 0), measure.gap, 2, "block", give=1, is_wide=measure.is_on_grid)
        fragment.anchors, fragment.name = anchors_in(fragment.frame), words_of(first.title)
        return [fragment], len(boxes)

    def fragments(self, box: prose.Aside, item: OutlineItem) -> list[Fragment]:
        measure, is_wide = self.measure, box.across == 1 and self.measure.is_on_grid
        width = measure.full if is_wide else measure.width
        if not measure.is_on_grid and width < _NARROWEST_FRAMED * measure.body.size:
            return self._inside(box, item, width + sum(self._padding(box)[:2]))
        inside = self._inside(box, item, width, may_have_columns=box.across == 1)
        before = measure.gap * (0.8 if box.is_compact else 1)
        first = Fragment(Frame(0, 0), before, 1, "block", give=1, is_wide=is_wide, name=words_of(box.title))
        share = _KEPT_WHOLE_IF_WIDE if is_wide else _KEPT_WHOLE if any(self._padding(box)) else _KEPT_WHOLE / 2
        if (whole := stacked_whole(inside)).height < measure.height * share:
            first.frame, first.floats = self._framed(box, whole, width, whole.height), "in its section"
            first.anchors = anchors_in(first.frame)
            return [first]
        fragments = []
        for fragment in inside:
            is_first, is_last = fragment is inside[0], fragment is inside[-1]
            frame = self._slice(box, fragment, width, is_first, is_last)
            own = first
            if not is_first:
                own = Fragment(frame, 0, fragment.penalty + _IN_A_LONG_BOX, "slice", is_wide=is_wide)
            own.frame, own.anchors, own.place = frame, anchors_in(frame), fragment.place
            own.overhang = fragment.overhang
            if fragment.repeat:
                own.repeat = self._slice(box, Fragment(fragment.repeat), width, is_first=False, is_last=False)
            fragments.append(own)
        return fragments

    def _padding(self, box: prose.Aside) -> tuple[float, float, float]:
        """Before its lines, after them, and above and below."""
        own, size = self.styles[box.role], self.measure.body.size
        side = size * (0.45 if box.is_compact else 0.65) + (1.5 if own.frame == "double" else 0)
        if own.fill != "none" or own.frame in ("box", "double"):
            return side + (own.rule_weight if own.frame == "bar" else 0), side, side * 0.75
        return side + own.rule_weight if own.frame == "bar" else 0, 0, size * 0.35 if own.frame == "rules" else 0

    def _inside(
        self, box: prose.Aside, item: OutlineItem, width: float, may_have_columns: bool = False
    ) -> list[Fragment]:
        measure, (left, right, _) = self.measure, self._padding(box)
        size = measure.body.size
        is_small = box.is_compact or box.across > 1
        if is_small:
            size = max(size * 0.9, min(size, measure.smallest))
        spacing = min(measure.line / measure.body.size, 1.18 if is_small else 1.27)
        body = self.styles.text("body", size / self.styles["body"].size, spacing)  # which `size` already allows for
        inner = measure.inner(width - left - right, body, has_steps=box.role == "steps")
        lead = self._title_and_stats(box, item, inner)
        fragments = None
        if may_have_columns and inner.width > _TWO_COLUMNS * size:
            column = inner._replace(width=(inner.width - size * 1.4) / 2)
            fragments = _in_two_columns(self.set_within(item.inside, column), column)
            # Columns cannot break, so a box that is too long for them has lines of its full width.
            height = lead.height + stacked_whole(fragments).height + size
            fragments = fragments if height < measure.height * _KEPT_WHOLE_IF_WIDE else None
        if fragments is None:
            fragments = self.set_within(item.inside, inner)
        if not (box.title or box.stats):
            return fragments or [Fragment(Frame(0, 0))]
        if fragments:
            fragments[0].penalty = NEVER
            fragments[0].before = size * (0.1 if box.is_compact else 0.4 if box.stats or box.role == "steps" else 0.2)
        return [Fragment(lead), *fragments]

    def _title_and_stats(self, box: prose.Aside, item: OutlineItem, inner: TextArea) -> Frame:
        lead = [tagged(row, item.element.parent) for row in self._stats(box, inner)]
        if box.title:
            over = inner.body.resized(inner.body.size * 0.86) if box.is_compact else inner.body
            title = inner.references.numbered(box.title)
            heading = headings.heading(self.typesetter, box.role, title, over, inner.width)
            mark = Destination(box.anchor, words_of(box.title), item.level) if box.anchor else None
            lead.insert(0, tagged(heading, item.element, mark))
        return stack(lead, 0 if box.is_compact else 2)

    def _stats(self, box: prose.Aside, measure: TextArea) -> Iterator[Frame]:
        """In a line; or under their labels, as many to a row as fit whole, shared evenly between the rows."""
        typesetter, stats, width = self.typesetter, box.stats, measure.width
        if stats and box.is_compact:
            tied = [join(bold(stat.label), "\xa0", measure.references.numbered(stat.value)) for stat in stats]
            words = join_with("\xa0· ", tied)
            yield tagged(typesetter.paragraph(words, measure.body, width), PARAGRAPH)
        elif stats:
            label = self.styles.text("over_name", 7.5, 1.25)
            number = self.styles.text("number", measure.body.size * 1.1, 1.16)
            widths = [
                max(typesetter.width(one.label, label), typesetter.width(one.value, number)) + 4.5 for one in stats
            ]
            fitting = len(stats) if sum(widths) <= width else max(int(width // max(widths)), 1)
            each = ceil(len(stats) / ceil(len(stats) / fitting))
            shares = [width / each] * each
            if each > 1 and max(widths) > shares[0]:  # they fit in one row only if each has what it needs
                shares = [own + (width - sum(widths)) / each for own in widths]
            for start in range(0, len(stats), each):
                cells = []
                for stat, share in zip(stats[start:], shares, strict=False):
                    over = typesetter.paragraph(stat.label, label, share, "centre")
                    cells.append(stack([over, typesetter.paragraph(stat.value, number, share, "centre")]))
                row = beside([tagged(cell, PARAGRAPH) for cell in cells], 0, 0)
                rules = [shapes.rule(0, y, width) for y in ((row.height + 4,) if start else (0, row.height + 4))]
                yield Frame(width, row.height + 4, [Placed(0, 2.5, row)], rules)

    def _framed(self, box: prose.Aside, inside: Frame, width: float, height: float) -> Frame:
        own, (left, _, top) = self.styles[box.role], self._padding(box)
        height += 2 * top
        if own.frame in ("box", "double"):
            drawn = shapes.framing(self.styles, box.role, width, height)
        else:
            drawn = self._edges(box, width, height, is_first=True, is_last=True)
        return Frame(width, height, [Placed(left, top, inside)], drawn)

    def _slice(self, box: prose.Aside, fragment: Fragment, width: float, is_first: bool, is_last: bool) -> Frame:
        left, _, padding = self._padding(box)
        top = padding if is_first else fragment.before
        height = top + fragment.frame.height + (padding if is_last else 0)
        return Frame(
            width, height, [Placed(left, top, fragment.frame)], self._edges(box, width, height, is_first, is_last)
        )

    def _edges(self, box: prose.Aside, width: float, height: float, is_first: bool, is_last: bool) -> list[Shape]:
        own, ink = self.styles[box.role], self.styles.ink(box.role)
        weight, reach = own.rule_weight, height if is_last else height + 0.4  # so that no hairline shows between slices
        drawn = shapes.filled(self.styles.fill(box.role), Rectangle(0, 0, width, reach))
        if not weight or own.frame == "none":
            return drawn
        sides = {"bar": [0.0], "rules": []}.get(own.frame, [0, width - weight])
        edges = [Rectangle(x, 0, weight, reach) for x in sides]
        if is_first and own.frame != "bar":
            edges.append(Rectangle(0, 0, width, weight))
        if is_last and own.frame != "bar":
            thin = min(weight, 0.6)
            edges.append(Rectangle(0, height - thin, width, thin))
        return drawn + (shapes.filled(ink, *edges) if edges else [])


def _in_two_columns(fragments: list[Fragment], column: TextArea) -> list[Fragment]:
    """Shares the pieces between two level columns. One that is wider than a column, such as a table, spans both."""
    bands = []
    for spans_both, same in groupby(fragments, lambda fragment: fragment.frame.width > column.width + 0.1):
        run = list(same)
        stops = [stop for stop in range(1, len(run)) if run[stop].penalty < NEVER / 100]
        if spans_both or not stops:
            bands += run
            continue
        depths = [0, *accumulate(fragment.before + fragment.frame.height for fragment in run)]
        stop = min((max(depths[stop], depths[-1] - depths[stop] + 1) + run[stop].penalty, stop) for stop in stops)[1]
        left, right = stacked_whole(run[:stop]), stacked_whole(run[stop:])
        children = [Placed(0, 0, left), Placed(column.full - column.width, 0, right)]
        bands.append(Fragment(Frame(column.full, max(left.height, right.height), children), run[0].before))
    return bands
