"""Paragraphs, lists and headings, as they run down a column and round the pictures in it."""

import re
from math import ceil
from typing import NamedTuple

from publisher.document import prose
from publisher.document.tables import Figure
from publisher.layout import shapes
from publisher.layout.book import headings
from publisher.layout.book.fragments import HARDLY_EVER, NEVER, Fragment
from publisher.layout.book.outline import Bullet, OutlineItem
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import Destination, Frame, Placed, Shape, stack, tagged, within
from publisher.layout.paragraph import ParagraphShape
from publisher.layout.styles import WHITE, TextStyle
from publisher.richtext.inline import bold, stands_apart, words_of
from publisher.richtext.tree import Inline

_IN_PARAGRAPH, _BETWEEN_PARAGRAPHS = 6.0, 2.0
_SPACE_OVER = {"part": 2.0, "chapter": 1.55, "section": 0.72, "subsection": 0.6, "minor": 0.6}  # at least, in lines
_SHORT_LISTING, _IN_A_SHORT_LISTING = 10, 400.0  # lines as typed, and the cost of parting so few
_NARROWEST_JUSTIFIED = 20  # ems
_AFTER_A_BULLET = 0.42  # ems
_INDENT, _LIST_INDENT, _CLEARANCE = 1.15, 1.15, 0.7  # ems


class _Wrap(NamedTuple):
    frame: Frame | None  # until it has been drawn beside a line
    side: str
    inset: float
    left: float  # of its height


class BodyTextSetter:
    def __init__(self, measure: TextArea) -> None:
        self.measure, self.typesetter, self.styles = measure, measure.typesetter, measure.styles
        self._wrap: _Wrap | None = None

    @property
    def is_wrapping(self) -> bool:
        return self._wrap is not None

    def wrap_round(self, frame: Frame, side: str) -> list[Fragment]:
        """The paragraphs that follow keep clear of it."""
        cleared, body = self.cleared(None), self.measure.body
        self._wrap = _Wrap(frame, side, frame.width + body.size * _CLEARANCE, frame.height + body.size * 0.3)
        return cleared

    def cleared(self, block: prose.Block | None) -> list[Fragment]:
        """Blank lines to the foot of a picture that the text has not got past, unless the block runs round it too."""
        runs_round = isinstance(block, prose.Paragraph | prose.Term) or (isinstance(block, Figure) and block.is_beside)
        if self._wrap is None or runs_round:
            return []
        line, width = self.measure.line, self.measure.width
        blank = [
            Fragment(Frame(width, line), penalty=_BETWEEN_PARAGRAPHS)
            for _ in range(max(ceil(self._wrap.left / line), 1))
        ]
        return self._beside_the_picture(blank)

    def _beside_the_picture(self, fragments: list[Fragment]) -> list[Fragment]:
        for fragment in fragments:
            if (wrap := self._wrap) is None:
                break
            if picture := wrap.frame:
                x = 0 if wrap.side == "left" else self.measure.width - picture.width
                children = [Placed(x, self.measure.body.size * 0.25, picture), Placed(0, 0, fragment.frame)]
                fragment.frame = Frame(self.measure.width, fragment.frame.height, children)
            else:
                fragment.penalty, fragment.give = 2 * NEVER, 0
            left = wrap.left - fragment.frame.height - (0 if picture else fragment.before)
            fragment.overhang = max(left, 0)
            self._wrap = wrap._replace(frame=None, left=left) if left > 0 else None
        return fragments

    def heading(self, section: prose.Section, item: OutlineItem, width: float = 0) -> Fragment:
        measure, is_chapter = self.measure, section.role in ("part", "chapter")
        is_wide = section.role == "part" or (is_chapter and self.styles.theme.wide_chapters)
        title, words = measure.references.numbered(section.title), words_of(section.title)
        width = width or (measure.full if is_wide else measure.width)
        frame = headings.heading(
            self.typesetter, section.role, title, measure.body, width, section.badge, section.unnamed_die
        )
        own, before = self.styles[section.role], measure.line * _SPACE_OVER[section.role]
        if measure.is_on_grid and (own.rule in ("over", "both") or own.fill != "none"):  # its edge must not rise
            frame, before = stack([Frame(0, measure.line / 3), frame]), before - measure.line / 3
        return Fragment(
            tagged(frame, item.element, Destination(section.anchor, words, item.level) if section.anchor else None),
            before * (1 if measure.is_on_grid else 0.7),
            kind="heading",
            give=int(measure.is_on_grid),
            is_wide=is_wide and measure.is_on_grid,
            anchors=(section.anchor,),
            subject=(section.short_title or words) if is_chapter or not item.level else "",
            opens_chapter=is_chapter,
            name=words,
        )

    def fragments(
        self, block: prose.Paragraph | prose.Term | prose.Verbatim, item: OutlineItem, previous: prose.Block | None
    ) -> list[Fragment]:
        measure, body = self.measure, self.measure.body
        if isinstance(block, prose.Verbatim):
            return self.cleared(block) + self._verbatim(block.text, item)
        text = measure.references.numbered(block.text)
        if isinstance(block, prose.Term):
            return self._lines(bold(text), item, body, "left", 0, self._space(is_apart=True))
        if block.is_back_link:
            style = self.styles.text("hint", body.size * 0.8).with_leading(body.leading)
            fragments = self._lines(text, item, style, "right", 0, 0)
            fragments[0].penalty = HARDLY_EVER
            return fragments
        if item.bullet:
            before = 0.0
            if measure.has_steps and item.bullet.text[0].isdigit():
                before = body.size * 0.4
            elif item.is_first_of_list and not measure.is_on_grid:
                before = self._space(is_apart=False)
            return self._lines(text, item, body, block.align, 0, before)
        is_apart = stands_apart(text)
        is_indented = measure.is_on_grid and self.styles.theme.paragraphs == "indent" and not (is_apart or block.align)
        follows = isinstance(previous, prose.Paragraph)
        indent = body.size * _INDENT if is_indented and follows and not (self._wrap and self._wrap.frame) else 0
        return self._lines(text, item, body, block.align, indent, self._space(is_apart or bool(block.align)))

    def _space(self, is_apart: bool) -> float:
        measure = self.measure
        if not measure.is_on_grid:
            return measure.body.size * (0.5 if measure.has_steps else 0.3)
        return measure.line if is_apart or self.styles.theme.paragraphs == "space" else 0

    def _verbatim(self, text: str, item: OutlineItem) -> list[Fragment]:
        """Smaller, if that keeps its lines whole. Spaces keep their width."""
        style = self.styles.text("verbatim", self.measure.body.size, 1.25)
        text = re.sub(r"(?m)^ +|  +|^$", lambda spaces: "\xa0" * (len(spaces[0]) or 1), text)
        room = self.measure.width - self._margin(item.depth)
        if (natural := self.typesetter.width(text, style)) > room:
            style = style.shrunk(natural, room)
        fragments = self._lines(text, item, style, "left", 0, self.measure.gap)
        for fragment in fragments:
            fragment.kind = "block" if fragment is fragments[0] else "slice"
            fragment.penalty += (
                _IN_A_SHORT_LISTING if fragment.kind == "slice" and len(fragments) <= _SHORT_LISTING else 0
            )
        return fragments

    def _margin(self, depth: int) -> float:
        return min(depth * self.measure.body.size * _LIST_INDENT, self.measure.width / 2)

    def _bullet(self, bullet: Bullet, style: TextStyle) -> tuple[Frame, float]:
        """With the room that those of its list need."""
        typesetter, size = self.typesetter, style.size
        if self.measure.has_steps and bullet.text[0].isdigit():
            mark = self._step(bullet.text, style)
            return mark, mark.width + size * 0.5
        own = self.styles.text("bullet", size).with_leading(style.leading)
        start = "\u200f" if typesetter.conventions.is_right_to_left else ""  # so that a stop follows its number
        widest = typesetter.width(re.sub(r"\d", "0", bullet.widest), own) if bullet.widest else 0
        if widest > (most := self.measure.width / 2 - size * _AFTER_A_BULLET) > 0:
            own, widest = own.shrunk(widest, most).with_leading(style.leading), most
        return typesetter.line(start + bullet.text, own), max(widest + size * _AFTER_A_BULLET, size * _LIST_INDENT)

    def _step(self, label: str, style: TextStyle) -> Frame:
        """Its number in the theme's shape, after a box to tick if it is a task."""
        side, own, ink = style.size * 1.32, self.styles["steps"], self.styles.ink("steps")
        digits, figures = re.sub(r"\D", "", label), self.styles.text("number", style.size * 0.86, 1)
        room = min(self.typesetter.width(digits, figures) + 0.01, max(self.measure.width / 3, side))
        number = self.typesetter.fitted(digits, figures, room)
        width = max(side, number.width + 4)
        outline = shapes.badge(own.ornament, width, side)
        mark = within(number, width, side, shapes=[Shape([outline], 0.8, ink, WHITE)] if outline else [])
        children, boxes, x = [Placed(0, (style.leading - side) / 2, mark)], [], 0.0
        if label[-1] in "☐☑":
            box, x = style.size * 0.72, style.size * 1.1
            top = (style.leading - box) / 2
            boxes = [Shape([shapes.rounded(0, top, box, box, 1)], 0.6, ink, ink if label[-1] == "☑" else WHITE)]
            children = [Placed(x, children[0].y, mark)]
        return Frame(x + width, style.leading, children, boxes)

    def _lines(
        self, text: Inline, item: OutlineItem, style: TextStyle, align: str, indent: float, before: float
    ) -> list[Fragment]:
        measure, size, wrap = self.measure, style.size, self._wrap
        margin, bullet = self._margin(item.depth), None
        if item.bullet:
            bullet, room = self._bullet(item.bullet, style)
            margin = min(self._margin(item.depth - 1) + room, measure.width / 2)
        shape = ParagraphShape(measure.width - margin, indent)
        if wrap:
            narrowed = ceil((wrap.left - (0 if wrap.frame else before)) / style.leading)
            shape = ParagraphShape(shape.width, indent, narrowed, wrap.inset, wrap.side == "left")
        is_justified = self.styles.theme.justify and shape.width - shape.inset / 6 > _NARROWEST_JUSTIFIED * size
        lines = self.typesetter.prose(
            text, style, shape, align or ("justify" if is_justified else "left"), item.element
        )
        fragments = []
        for index, line in enumerate(lines):
            if margin:
                children = [Placed(margin, 0, line)]
                if item.bullet and bullet and not index:
                    inset = shape.inset if shape.is_inset_first and shape.narrowed > 0 else 0
                    x = margin - bullet.width - size * _AFTER_A_BULLET + inset
                    children.insert(0, Placed(max(x, 0), 0, tagged(bullet, item.bullet.element)))
                line = Frame(measure.width, line.height, children)
            if index:
                leaves_one_alone = index in (1, len(lines) - 1)
                fragments.append(Fragment(line, 0, HARDLY_EVER if leaves_one_alone else _IN_PARAGRAPH))
            else:
                fragments.append(Fragment(line, before, _BETWEEN_PARAGRAPHS))
        return self._beside_the_picture(fragments) if wrap else fragments
