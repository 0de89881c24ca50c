"""Sets a book's paragraphs, list items and headings as fragments, and wraps the lines round pictures."""

import re
from math import ceil
from typing import NamedTuple

from publisher.document import prose
from publisher.document.tables import Figure
from publisher.layout import shapes
from publisher.layout.book import headings, openers
from publisher.layout.book.gaps import gap_between, is_typed_in_lines, may_be_indented
from publisher.layout.book.named_entries import NamedEntry, named_entry
from publisher.layout.book.outline import Bullet, OutlineItem
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import EPSILON, Destination, Frame, Placed, Shape, aligned, tagged
from publisher.layout.paginate.fragments import HARDLY_EVER, NEVER, Fragment
from publisher.layout.paragraph import ParagraphShape
from publisher.layout.styles import TextStyle
from publisher.richtext.inline import bold, words_of
from publisher.richtext.tree import Inline

# The penalty for ending a column in each of these places.
_IN_A_PARAGRAPH, _BETWEEN_PARAGRAPHS, _IN_SHORT_VERBATIM = 6.0, 2.0, 400.0

_SHORT_VERBATIM, _SHORT_BLOCK_OF_LINES = 10, 6  # lines

# These are in ems.
_MIN_JUSTIFIED_WIDTH = 20
_BULLET_GAP = 0.42
_INDENT, _LIST_INDENT, _PICTURE_GAP = 1.15, 1.15, 0.7
_PICTURE_DROP, _UNDER_A_PICTURE = 0.25, 0.3  # it is lowered to the tops of the letters beside it
_BACK_LINK_SIZE, _VERBATIM_LEADING = 0.8, 1.25


class _PictureWrap(NamedTuple):
    """A picture that the text is running round."""

    picture: Frame | None  # None once it has been drawn beside a line
    side: str
    inset: float  # by which the lines are narrower
    height_left: float


class BodyTextSetter:
    def __init__(self, area: TextArea) -> None:
        self.area, self.typesetter, self.styles = area, area.typesetter, area.styles
        self._wrap: _PictureWrap | None = None

    @property
    def is_wrapping(self) -> bool:
        return self._wrap is not None

    def fragments(
        self, block: prose.Paragraph | prose.Term | prose.Verbatim, item: OutlineItem, previous: prose.Block | None
    ) -> list[Fragment]:
        """Returns a fragment for each line of a block of text."""
        area, body = self.area, self.area.body
        if isinstance(block, prose.Verbatim):
            return self.clear_picture(block) + self._verbatim(block.text, item)
        text = area.references.with_page_numbers(block.text, block.place)
        if isinstance(block, prose.Term):
            return self._lines(bold(text), item, body, "left")
        if block.is_back_link:
            style = self.styles.text("hint", body.size * _BACK_LINK_SIZE).with_leading(body.leading)
            fragments = self._lines(text, item, style, "right")
            fragments[0].penalty = HARDLY_EVER
            return fragments
        if area.is_main_text and not self._wrap and (entry := named_entry(item)):
            return _kept_whole_if_short(self._named_entry(entry, item))
        if item.is_in_a_list and (leading := self.styles["bullet"].leading):
            body = body.with_leading(body.size * leading)
        follows_prose = isinstance(previous, prose.Paragraph) and not is_typed_in_lines(previous)
        starts_beside_picture = self._wrap and self._wrap.picture
        is_indented = follows_prose and not (item.bullet or starts_beside_picture) and may_be_indented(block, area)
        # The gap is set when blocks are joined, but the lines beside a picture must allow for the least it can be.
        gap = gap_between(None, item, area) if self._wrap and not isinstance(previous, prose.Term) else 0
        fragments = self._lines(text, item, body, block.align, body.size * _INDENT if is_indented else 0, gap)
        return _kept_whole_if_short(fragments) if is_typed_in_lines(block) else fragments

    def heading(self, section: prose.Section, item: OutlineItem, width: float = 0) -> Fragment:
        area, is_chapter = self.area, section.role in ("part", "chapter")
        opener = openers.opener(area, section) if section.has_opener else None
        is_wide = bool(opener) or section.role == "part" or (is_chapter and self.styles.theme.wide_chapters)
        title, words = area.references.with_page_numbers(section.title, section.place), words_of(section.title)
        width = width or (area.full_width if is_wide else area.width)
        if opener:
            frame = opener.frame
        else:
            frame = headings.heading(
                self.typesetter, section.role, title, area.body, width, section.badge, section.unnamed_die
            )
        return Fragment(
            tagged(frame, item.element, Destination(section.anchor, words, item.level) if section.anchor else None),
            kind="heading",
            columns=1 if is_wide and area.is_main_text else 0,
            anchors=(section.anchor,),
            running_title=(section.short_title or section.name)
            if is_chapter or not item.level
            else section.running_title,
            opens_chapter=is_chapter,
            backdrop=opener.backdrop if opener else None,
            name=words,
        )

    def wrap_round(self, picture: Frame, side: str) -> list[Fragment]:
        """Makes the next paragraphs run round a picture, and returns the blank lines that clear the one before."""
        blank_lines, size = self.clear_picture(None), self.area.body.size
        self._wrap = _PictureWrap(
            picture, side, picture.width + size * _PICTURE_GAP, picture.height + size * _UNDER_A_PICTURE
        )
        return blank_lines

    def clear_picture(self, next_block: prose.Block | None) -> list[Fragment]:
        """Returns blank lines down to the foot of the picture beside the text, unless the next block runs round it."""
        runs_round = isinstance(next_block, prose.Paragraph | prose.Term) or (
            isinstance(next_block, Figure) and next_block.is_beside
        )
        if self._wrap is None or runs_round:
            return []
        leading, width = self.area.leading, self.area.width
        count = max(ceil(self._wrap.height_left / leading), 1)
        return self._put_beside_picture([Fragment(Frame(width, leading), 0, _BETWEEN_PARAGRAPHS) for _ in range(count)])

    def _put_beside_picture(self, fragments: list[Fragment]) -> list[Fragment]:
        """Hangs the picture from the first line beside it, and forbids a break until the lines are past its foot."""
        for fragment in fragments:
            if (wrap := self._wrap) is None:
                break
            if picture := wrap.picture:
                x = 0 if wrap.side == "left" else self.area.width - picture.width
                children = [Placed(x, self.area.body.size * _PICTURE_DROP, picture), Placed(0, 0, fragment.frame)]
                fragment.frame = Frame(self.area.width, fragment.frame.height, children)
            else:
                fragment.penalty = 2 * NEVER
            height_left = wrap.height_left - fragment.frame.height - (0 if picture else fragment.space_before)
            fragment.overhang = max(height_left, 0)
            self._wrap = wrap._replace(picture=None, height_left=height_left) if height_left > 0 else None
        return fragments

    def _named_entry(self, entry: NamedEntry, item: OutlineItem) -> list[Fragment]:
        """Sets a paragraph's first line in the style of a heading, and keeps the next line with it."""
        area = self.area
        name, text = (area.references.with_page_numbers(part, item.block.place) for part in (entry.name, entry.text))
        heading = headings.heading(self.typesetter, entry.role, name, area.body, area.width)
        lines = self._lines(text, item, area.body, "", space_before=area.space(self.styles[entry.role].space_after))
        for line in lines[:1]:
            line.penalty = NEVER
        return [Fragment(tagged(heading, item.element), 0, _BETWEEN_PARAGRAPHS), *lines]

    def _verbatim(self, text: str, item: OutlineItem) -> list[Fragment]:
        """Sets text as it was typed, with its spaces, and in smaller type if that keeps its lines whole."""
        style = self.styles.text("verbatim", self.area.body.size, _VERBATIM_LEADING)
        text = re.sub(r"(?m)^ +|  +|^$", lambda spaces: "\xa0" * (len(spaces[0]) or 1), text)
        room = self.area.width - self._list_margin(item.depth)
        if (text_width := self.typesetter.width(text, style)) > room:
            style = style.shrunk(text_width, room)
        fragments = self._lines(text, item, style, "left")
        for fragment in fragments:
            fragment.kind = "block" if fragment is fragments[0] else "slice"
            if fragment.kind == "slice" and len(fragments) <= _SHORT_VERBATIM:
                fragment.penalty += _IN_SHORT_VERBATIM
        return fragments

    def _list_margin(self, depth: int) -> float:
        return min(depth * self.area.body.size * _LIST_INDENT, self.area.width / 2)

    def _bullet(self, bullet: Bullet, text_style: TextStyle) -> tuple[Frame, float]:
        """Returns a bullet's frame, and the width that every bullet of its list is given."""
        typesetter, size = self.typesetter, text_style.size
        if self.area.has_steps and bullet.is_numbered:
            badge = self._step_badge(bullet.text, text_style)
            return badge, badge.width + size * 0.5
        style = self.styles.text("bullet", size).with_leading(text_style.leading)
        direction = "\u200f" if typesetter.conventions.is_right_to_left else ""  # so that a stop follows its number
        widest = typesetter.width(re.sub(r"\d", "0", bullet.widest), style) if bullet.widest else 0
        if widest > (max_width := self.area.width / 2 - size * _BULLET_GAP) > 0:
            style, widest = style.shrunk(widest, max_width).with_leading(text_style.leading), max_width
        return typesetter.line(direction + bullet.text, style), max(widest + size * _BULLET_GAP, size * _LIST_INDENT)

    def _step_badge(self, label: str, style: TextStyle) -> Frame:
        """Returns a step's number in the theme's shape, after a box to tick if the step is a task."""
        side, colour, paper = style.size * 1.32, self.styles.rule_colour("steps"), self.styles.colour("paper")
        digits, digit_style = re.sub(r"\D", "", label), self.styles.text("number", style.size * 0.86, 1)
        room = min(self.typesetter.width(digits, digit_style) + EPSILON, max(self.area.width / 3, side))
        number = self.typesetter.shrink_to_fit(digits, digit_style, room)
        width = max(side, number.width + 4)
        outline = shapes.badge(self.styles["steps"].ornament, width, side)
        badge = aligned(number, width, side, shapes=[Shape([outline], 0.8, colour, paper)] if outline else [])
        tick_boxes, x = [], 0.0
        if label[-1] in "☐☑":
            box_side, x = style.size * 0.72, style.size * 1.1
            box = shapes.rounded_rectangle(0, (style.leading - box_side) / 2, box_side, box_side, 1)
            tick_boxes = [Shape([box], 0.6, colour, colour if label[-1] == "☑" else paper)]
        return Frame(x + width, style.leading, [Placed(x, (style.leading - side) / 2, badge)], tick_boxes)

    def _lines(
        self, text: Inline, item: OutlineItem, style: TextStyle, align: str, indent: float = 0, space_before: float = 0
    ) -> list[Fragment]:
        """Breaks a paragraph into lines, with its bullet on the first and penalties against widows and orphans."""
        area, size, wrap = self.area, style.size, self._wrap
        margin, bullet = self._list_margin(item.depth), None
        if item.bullet:
            bullet, bullet_room = self._bullet(item.bullet, style)
            margin = min(self._list_margin(item.depth - 1) + bullet_room, area.width / 2)
        shape = ParagraphShape(area.width - margin, indent)
        if wrap:
            narrowed_lines = ceil((wrap.height_left - (0 if wrap.picture else space_before)) / style.leading)
            shape = ParagraphShape(shape.width, indent, narrowed_lines, wrap.inset, is_inset_left=wrap.side == "left")
        is_justified = self.styles.theme.justify and shape.width - shape.inset / 6 > _MIN_JUSTIFIED_WIDTH * size
        align = align or ("justify" if is_justified else "left")
        lines, fragments = self.typesetter.prose(text, style, shape, align, item.element), []
        for index, line in enumerate(lines):
            if margin:
                children = [Placed(margin, 0, line)]
                if item.bullet and bullet and not index:
                    inset = shape.inset if shape.is_inset_left and shape.narrowed_lines > 0 else 0
                    x = margin - bullet.width - size * _BULLET_GAP + inset
                    children.insert(0, Placed(max(x, 0), 0, tagged(bullet, item.bullet.element)))
                line = Frame(area.width, line.height, children)
            if index:
                leaves_one_alone = index in (1, len(lines) - 1)
                fragments.append(Fragment(line, 0, HARDLY_EVER if leaves_one_alone else _IN_A_PARAGRAPH))
            else:
                fragments.append(Fragment(line, space_before, _BETWEEN_PARAGRAPHS))
        return self._put_beside_picture(fragments) if wrap else fragments


def _kept_whole_if_short(lines: list[Fragment]) -> list[Fragment]:
    for line in lines[1:] if len(lines) <= _SHORT_BLOCK_OF_LINES else ():
        line.penalty = max(line.penalty, HARDLY_EVER)
    return lines
