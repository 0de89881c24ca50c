"""Turns the book's blocks into pieces: the lines and rows between which a column may end, and at what cost."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct, structs

from publisher.language import markup
from publisher.pdf import blocks, headings, shapes
from publisher.pdf.box import Box, Destination, Link, Part, beside, marked, picture_box, stack, within
from publisher.pdf.tables import TableLook, TableSetter
from publisher.pdf.text import SOFT, Setter, Style, capitals, label_style

NEVER = 1e6
_UNDER_A_CHAPTER = 40.0  # for ending a column within a few lines of its title
_IN_PARAGRAPH, _BETWEEN_PARAGRAPHS, _IN_TABLE, _IN_SHORT_BLOCK = 6.0, 3.0, 12.0, 150.0


class Setting(NamedTuple):
    size: float
    airiness: float  # 0 to 1: line spacing and the gaps between things

    @property
    def leading(self) -> float:
        return self.size * (1.2 + 0.18 * self.airiness)

    @property
    def gap(self) -> float:
        return self.size * (0.36 + 0.24 * self.airiness)


class Piece(Struct, gc=False):
    box: Box
    before: float = 0  # space above, dropped at the top of a column
    stretch: float = 0  # how much more that space can take
    penalty: float = 0  # for ending a column just above this
    repeat: Box | None = None  # what a column that starts here opens with
    wide: bool = False
    new_page: bool = False
    anchor: str = ""
    chapter: str = ""  # on the piece that opens one


class Galley:
    def __init__(
        self,
        setter: Setter,
        setting: Setting,
        widths: tuple[float, float],
        height: float,
        pages: Mapping[str, int],
        page_word: str,
    ) -> None:
        self.setter, self.setting, self.height, self.pages, self.page_word = setter, setting, height, pages, page_word
        self.column, self.full = widths
        size = setting.size
        self.body = Style("body", size, setting.leading)
        small = max(size * 0.93, min(size, 9))
        look = TableLook(small, small * 0.94, size * 1.2, size * (0.13 + 0.13 * setting.airiness), size * 0.75, True)
        self.tables = TableSetter(setter, look)

    def pieces(self, prose: Iterable[blocks.Prose], width: float = 0) -> list[Piece]:
        """With a width, they are for the inside of an aside, where nothing can span the columns."""
        pieces: list[Piece] = []
        anchors: list[str] = []
        previous = None
        for block in prose:
            if isinstance(block, blocks.Anchor):
                anchors.append(block.name)
                continue
            if not (own := list(self._block(block, width or self.column, not width))):
                continue
            first = own[0]
            if isinstance(previous, blocks.Heading):
                first.penalty, first.stretch = NEVER, 0
                first.before = min(first.before, self.setting.gap * (1.2 if previous.level == 1 else 0.35))
                pieces[-1].wide |= first.wide
                for piece in own[1:4] if previous.level == 1 and self._stranded(pieces[-1:]) else ():
                    piece.penalty += _UNDER_A_CHAPTER
            elif isinstance(previous, blocks.Table | blocks.Aside | blocks.Figure | blocks.Opening):
                first.before = max(first.before, self.setting.gap * 1.7)
            elif isinstance(previous, blocks.Paragraph):
                first.penalty += _UNDER_A_CHAPTER * self._stranded(pieces[-4:])
                first.penalty += 25 * (previous.text.endswith(":") or isinstance(block, blocks.Table))
                first.penalty += 10 * bool(isinstance(block, blocks.Paragraph) and block.bullet)
            for name in anchors:
                pieces.append(structs.replace(first, box=marked(Box(0, 0), Destination(name)), anchor=name))
                first.before, first.stretch, first.penalty = 0, 0, NEVER
            pieces += own
            previous, anchors = block, []
        return pieces

    def _stranded(self, last: list[Piece]) -> bool:
        """Whether a chapter has just opened inside a column. One that spans the columns is the flow's concern."""
        return any(piece.chapter and (not piece.wide or self.full == self.column) for piece in last)

    def _block(self, block: blocks.Prose, width: float, may_span: bool) -> Iterable[Piece]:
        gap = self.setting.gap
        match block:
            case blocks.Paragraph():
                return self._paragraph(block, width)
            case blocks.Table():
                return self._table(block, width, may_span)
            case blocks.Aside():
                return self._aside(block, width)
            case blocks.Heading():
                wide = may_span and block.level == 1 and self.setter.theme.wide_chapters
                box = headings.heading(self.setter, block, self.body, self.full if wide else width)
                before = gap * (3.0, 2.0, 1.4)[min(block.level, 3) - 1]
                chapter = block.text if block.level == 1 else ""
                return [Piece(box, before, before * 0.7, 0, None, wide, block.new_page, block.anchor, chapter)]
            case blocks.Figure():
                wide = may_span and block.picture.width >= 2.2 * block.picture.height and block.picture.width >= 1000
                own = self.full if wide else width
                picture = picture_box(block.picture, own, self.height * 0.42)
                caption = self.setter.paragraph(
                    block.caption, self.tables.note_style._replace(italic=True), own, "centre"
                )
                return [Piece(stack([within(picture, own, picture.height), caption], 3), gap * 1.7, gap, 0, None, wide)]
            case blocks.Opening():
                contents = self._compact_contents(block.contents) if block.contents else None
                return [Piece(headings.opening(self.setter, block, self.body, self.full, contents), wide=True)]
            case blocks.Contents():
                return self._contents(block, width)
        return ()

    def _numbered(self, styled: str) -> str:
        """Gives each cross-reference its page. One whose target is not in this document is left as plain words."""

        def number(found: re.Match[str]) -> str:
            page = self.pages.get(found[1])
            return markup.link(f"#{found[1]}", f"{found[2]} ({self.page_word}\xa0{page})") if page else found[2]

        return markup.CROSS_REFERENCE.sub(number, styled) if markup.LINK in styled else styled

    def _paragraph(self, block: blocks.Paragraph, width: float) -> Iterator[Piece]:
        indent = min(block.depth * self.body.size * 1.25, width / 2)
        align = "justify" if self.setter.theme.justify and width - indent > 17 * self.body.size else "left"
        lines = self.setter.lines(self._numbered(block.text), self.body, width - indent, align)
        gap = self.setting.gap * (0.45 if block.bullet else 1)
        for index, line in enumerate(lines):
            if indent:
                parts: list[Part] = [(indent, 0, line)]
                if block.bullet and not index:
                    bullet = self.setter.line(block.bullet, self.body._replace(colour=self.setter.accent, bold=True))
                    parts.insert(0, (indent - bullet.width - self.body.size * 0.42, 0, bullet))
                line = Box(width, line.height, parts)
            if index:
                stranded = index == 1 or index == len(lines) - 1
                yield Piece(line, 0, self.body.size * 0.08, NEVER / 10 if stranded else _IN_PARAGRAPH)
            else:
                yield Piece(line, gap, gap * 0.7, _BETWEEN_PARAGRAPHS)

    def _table(self, table: blocks.Table, width: float, may_span: bool) -> Iterator[Piece]:
        if any(markup.LINK in cell[0] or markup.LINK in cell[1] for row in table.rows for cell in row):
            rows = tuple(
                tuple((self._numbered(a), self._numbered(b), c, d) for a, b, c, d in row) for row in table.rows
            )
            table = structs.replace(table, rows=rows)
        if table.die and not table.title and any(one.head for one in table.columns) and not table.columns[0].head:
            first = structs.replace(table.columns[0], head=table.die)
            table = structs.replace(table, die="", columns=(first, *table.columns[1:]))
        wide = may_span and self.full > width and (table.wide or not self.tables.suits(table, width))
        width = self.full if wide else width
        head, boxes = self.tables.lay(table, width)
        edge = Box(width, 0.6, ink=shapes.rule(0, 0.3, width, 0.6, self.setter.accent))
        top = [headings.caption(self.setter, table, self.body, width)] if table.title or table.die else []
        lead = stack([*top, head or edge])
        short = lead.height + sum(box.height for box in boxes) < max(self.height * 0.3, 230)
        yield Piece(lead, self.setting.gap * 1.5, self.setting.gap * 0.8, _BETWEEN_PARAGRAPHS * 2, wide=wide)
        for index, box in enumerate(boxes):
            lone = index < 2 or index == len(boxes) - 1
            penalty = NEVER / (10 if index else 1) if lone else _IN_SHORT_BLOCK if short else _IN_TABLE
            yield Piece(box, 0, 1.2 * bool(index), penalty, lead, wide)
        yield Piece(edge, 0, 0, NEVER, wide=wide)

    def _aside(self, aside: blocks.Aside, width: float) -> Iterator[Piece]:
        setter, pad = self.setter, self.body.size * 0.75
        inner = width - 2 * pad
        pieces = self.pieces(aside.blocks, inner)
        lead = [
            headings.heading(setter, blocks.Heading(2, aside.title, aside.anchor), self.body, inner, boxed=True)
        ] * bool(aside.title)
        lead += self._stats(aside.stats, inner)
        if lead and pieces:
            pieces[0].penalty, pieces[0].before = NEVER, self.setting.gap * (0.9 if aside.stats else 0.3)
        pieces = [Piece(stack(lead, 2), anchor=aside.anchor), *pieces] if lead else pieces
        short = sum(piece.box.height + piece.before for piece in pieces) < self.height * 0.45
        for index, piece in enumerate(pieces):
            is_first, is_last = index == 0, index == len(pieces) - 1
            top = pad * 0.8 if is_first else piece.before
            height = top + piece.box.height + pad * 0.8 * is_last
            if aside.shaded:
                ink = shapes.paint(shapes.rectangle(0, 0, width, height + 0.4 * (not is_last)), fill=shapes.TINT)
            else:
                ink = shapes.paint(
                    f"{shapes.rectangle(0, 0, 0.7, height)} {shapes.rectangle(width - 0.7, 0, 0.7, height)}",
                    fill=setter.accent,
                )
            ink += shapes.rule(0, 0.8, width, 1.6, setter.accent) * is_first
            ink += shapes.rule(0, height - 0.3, width, 0.6, setter.accent) * is_last
            box = Box(width, height, [(pad, top, piece.box)], ink)
            if is_first:
                yield Piece(box, self.setting.gap * 1.9, self.setting.gap * 1.2, 1, anchor=piece.anchor)
            else:
                yield Piece(
                    box, penalty=piece.penalty + (_IN_SHORT_BLOCK * 4 if short else _IN_TABLE), anchor=piece.anchor
                )

    def _stats(self, stats: tuple[tuple[str, str], ...], width: float) -> Iterator[Box]:
        number = Style("number", self.body.size * 1.25, self.body.size * 1.45)
        each = -(-len(stats) // (-(-len(stats) // 7) or 1)) or 1
        for start in range(0, len(stats), each):
            own = width / each
            cells = [
                stack(
                    [
                        self.setter.fitted(capitals(label), label_style(7.5, SOFT), own - 2, "centre"),
                        self.setter.fitted(value, number, own - 2, "centre"),
                    ]
                )
                for label, value in stats[start : start + each]
            ]
            height = max(cell.height for cell in cells) + 5
            ink = shapes.rule(0, 0, width) + shapes.rule(0, height, width)
            yield Box(width, height, [(index * own + 1, 3, cell) for index, cell in enumerate(cells)], ink)

    def _compact_contents(self, entries: tuple[blocks.Heading, ...]) -> Box:
        count = 2 if self.full < 420 or len(entries) == 4 else 3
        lines = [self._contents_line(entry, (self.full - 18 * (count - 1)) / count) for entry in entries]
        each = -(-len(lines) // count)
        return beside([stack(lines[start : start + each]) for start in range(0, len(lines), each)], 18, 0)

    def _contents(self, contents: blocks.Contents, width: float) -> Iterator[Piece]:
        previous = 0
        for entry in contents.entries:
            box = self._contents_line(entry, width, entry.level == 1)
            follows_chapter = previous == 1 and entry.level > 1
            yield Piece(
                box, self.setting.gap * (entry.level == 1), 0.3, NEVER / 10 if follows_chapter else entry.level - 1
            )
            previous = entry.level

    def _contents_line(self, entry: blocks.Heading, width: float, bold: bool = False) -> Box:
        indent, style = (entry.level - 1) * self.body.size, self.body._replace(bold=bold)
        page = self.setter.line(f" {self.pages.get(entry.anchor, '')}", self.body._replace(bold=True))
        room, words = width - indent - self.body.size * 2.2, markup.plain(entry.text)
        name = self.setter.paragraph(words, style, room)
        start = indent + self.setter.width(words, style) + 3
        dots = width - page.width - 3 - start
        ink = shapes.rule(start, style.leading * 0.72, dots, 0.7, SOFT, ".7 2.3") if dots > 6 and start < room else ""
        box = Box(width, name.height, [(indent, 0, name), (width - page.width, name.height - page.height, page)], ink)
        return marked(box, Link(f"#{entry.anchor}", width, box.height))
