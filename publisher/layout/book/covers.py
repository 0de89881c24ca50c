"""A book's front and back, made from its theme and perhaps a picture."""

from copy import copy

from msgspec import structs

from publisher.document.prose import Cover, Paragraph
from publisher.errors import Problem, UserError
from publisher.game.model import Role
from publisher.layout import shapes
from publisher.layout.book.figures import to_the_edges
from publisher.layout.book.fragments import stacked_whole
from publisher.layout.book.overflow import Misfits
from publisher.layout.book.setter import BookSetter
from publisher.layout.frame import (
    PARAGRAPH,
    Frame,
    Placed,
    Rectangle,
    Shape,
    Tag,
    beside,
    picture_frame,
    stack,
    tagged,
    within,
)
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.styles import SMALLEST, WHITE, TextStyle
from publisher.richtext.inline import words_of
from publisher.richtext.tree import Inline

_TITLE = Tag("title")
_MARGIN = 11 * MM  # a home printer can reach its frame
_MOST_TITLE_LINES = 4
_SPINE_SAFETY = 4.5  # points on each side, since a fold may drift


class CoverSetter:
    def __init__(self, typesetter: Typesetter, paper: Paper, cover: Cover) -> None:
        self.typesetter, self.styles, self.paper, self.cover = typesetter, typesetter.styles, paper, cover
        self.own, self.ink = self.styles["cover"], self.styles.ink("cover")
        self.unit = min(paper.width, paper.height / 1.3) / 40  # all is in proportion to the page
        self.width, self.height = (side - 2 * max(_MARGIN, paper.safe) for side in paper.size)
        self.padding = 2.2 * self.unit if self.own.frame in ("box", "double") or self.own.fill != "none" else 0
        self.inner = self.width - 2 * self.padding
        self.across = 0.5 if self.own.align == "centre" else 0

    def front(self) -> Frame:
        cover, unit, opening = self.cover, self.unit, self.cover.opening
        with at(opening):
            subtitle, credit = self._words(opening.subtitle, "subtitle", 1.3), self._words(opening.credit, "body", 0.95)
            title = self._title(
                opening.title, unit * (4.4 if cover.figure else 5.4), self.height * (0.24 if cover.figure else 0.42)
            )
        head, paper = stack([title, subtitle], unit * 0.7 if opening.subtitle else 0), self.paper
        if cover.figure and cover.style != "framed":
            art = to_the_edges(cover.figure, paper.width, paper.height, paper.bleed, "top right bottom")
            children = [Placed(0, 0, art)]
            if cover.style == "full":
                children.append(self._on_a_band(stack([head, credit], unit * 0.7 if opening.credit else 0)))
            return Frame(paper.width, paper.height, children)
        top = max(self.padding, 2 * unit) + unit * 0.4
        bottom = self.height - max(self.padding, 1.6 * unit) - credit.height
        if cover.figure:
            room = max(bottom - top - head.height - 3 * unit, unit)
            art = within(
                picture_frame(cover.figure.picture, cover.figure.description, self.inner, room), self.inner, room
            )
            body = stack([head, art], 1.5 * unit)
        else:
            body = within(stack([head, self._ornament()], 2.6 * unit), self.inner, bottom - top, 0, 0.4)
        return self._page([Placed(self.padding, top, body), Placed(self.padding, bottom, credit)])

    def _on_a_band(self, words: Frame) -> Placed:
        """Of white, so that they can be read over any picture."""
        paper, padding = self.paper, 3 * self.unit
        white = shapes.filled(WHITE, Rectangle(0, 0, paper.width + paper.bleed, words.height + padding))
        band = within(words, paper.width, words.height + padding)
        band = Frame(band.width, band.height, [Placed(0, 0, Frame(0, 0, shapes=white, bleeds=True)), *band.children])
        return Placed(0, paper.height * 0.92 - words.height - padding, band)

    def title_page(self) -> Frame:
        """The first inside a book whose cover is printed apart. It is a right-hand page."""
        opening, unit, paper = self.cover.opening, self.unit, self.paper
        inner = copy(self)
        inner.inner = self.width - 2 * paper.gutter
        with at(opening):
            title = inner._title(opening.title, unit * 3.4, self.height * 0.35)
            subtitle = inner._words(opening.subtitle, "subtitle", 1.2)
            credit = inner._words(opening.credit, "body", 0.85)
        head = stack([stack([title, subtitle], unit * 0.7 if opening.subtitle else 0), inner._ornament()], 2 * unit)
        children = [Placed(0, (self.height - head.height) * 0.33, head), Placed(0, self.height - credit.height, credit)]
        return within(Frame(inner.inner, self.height, children), paper.width, paper.height)

    def wrapped(self, back: Frame, spine: float, has_spine_text: bool) -> Frame:
        """The back, the spine and the front, as one page."""
        paper, size = self.paper, min(spine - 2 * _SPINE_SAFETY, 1.5 * self.unit)
        words = Frame(spine, paper.height)
        if has_spine_text and size >= SMALLEST:
            style, room = self.styles.text("cover", size).resized(size), self.height - 4 * self.unit
            title = words_of(self.cover.opening.title)
            line = self.typesetter.fitted(title, style.with_leading(size), room, "centre")
            if line.height < spine:
                words = Frame(spine, paper.height, [Placed(0, 0, within(line, paper.height, spine))], is_sideways=True)
        return beside([back, words, self.front()])

    def back(self) -> Frame | Misfits:
        setter, align = BookSetter(self.typesetter, self.paper, ()), "centre" if self.own.align == "centre" else "left"
        blocks = [
            structs.replace(block, align=block.align or align) if isinstance(block, Paragraph) else block
            for block in self.cover.blurb or ()
        ]
        unit = self.unit
        with at(self.cover.opening):
            title = self._title(self.cover.opening.title, unit * 2.3, self.height * 0.15)
        size, width = unit * 1.15, min(self.inner, 28 * unit)
        while True:
            try:
                blurb = stacked_whole(setter.block(blocks, size, width))
            except UserError as error:
                return Misfits(error.problems)
            body = stack([title, within(blurb, self.inner, blurb.height, self.across), self._ornament()], 1.8 * unit)
            if body.height <= self.height - self.padding:
                return self._page([Placed(self.padding, (self.height - body.height) * 0.45, body)])
            if size <= SMALLEST and width == self.inner:
                return Misfits((Problem(self.cover.place, "The blurb is too long for the back cover.", "Shorten it."),))
            size, width = max(size * 0.9, SMALLEST), self.inner

    def _page(self, children: list[Placed]) -> Frame:
        drawn = shapes.framing(self.styles, "cover", self.width, self.height)
        return within(Frame(self.width, self.height, children, drawn), self.paper.width, self.paper.height)

    def _words(self, text: Inline, role: Role, size: float) -> Frame:
        style = self.styles.text(role, self.unit * size, 1.25)
        width = self.inner if self.own.align == "left" else self.inner * 0.9
        frame = self.typesetter.paragraph(text, style, width, self.own.align)
        return tagged(within(frame, self.inner, frame.height), PARAGRAPH if text else None)

    def _title(self, title: Inline, size: float, room: float) -> Frame:
        """As large as lets each word stay whole, in lines of about the same length."""
        typesetter, style = self.typesetter, self.styles.text("cover", size, 1.04)

        def fits(style: TextStyle) -> bool:
            if typesetter.longest_word(title, style) > self.inner:
                return False
            count = len(typesetter.lines(title, style, self.inner))
            return count <= _MOST_TITLE_LINES and count * style.leading <= room

        while style.size > self.unit and not fits(style):
            style = style.resized(style.size * 0.94)
        width, count = self.inner, len(typesetter.lines(title, style, self.inner))
        while (
            width * 0.95 > typesetter.longest_word(title, style) > 0
            and len(typesetter.lines(title, style, width * 0.95)) == count
        ):
            width *= 0.95
        frame = typesetter.paragraph(title, style, width, self.own.align)
        return tagged(within(frame, self.inner, frame.height, self.across), _TITLE)

    def _ornament(self) -> Frame:
        unit, ink, width, tint = self.unit, self.ink, self.inner, self.styles.colour("tint")
        if self.own.ornament == "dice":
            frame = beside([shapes.faceted_die(die, 3.2 * unit, ink, tint) for die in shapes.STANDARD_DICE], unit * 1.1)
        elif self.own.ornament == "diamonds":
            drawn = [
                shapes.diamond((7 + 1.3 * side) * unit, unit / 2, unit * (0.25 if side else 0.5), ink)
                for side in (-1, 0, 1)
            ]
            drawn += [shapes.rule(x * unit, unit / 2, 4.8 * unit, 0.6, ink) for x in (0, 9.2)]
            frame = Frame(14 * unit, unit, shapes=drawn)
        elif self.own.ornament == "none":
            frame = Frame(0, 0)
        elif self.own.ornament == "square":
            frame = Frame(6 * unit, unit * 0.7, shapes=shapes.filled(ink, Rectangle(0, 0, 6 * unit, unit * 0.7)))
        else:  # a row of the shape, of which one is solid
            outline = shapes.badge(self.own.ornament, 2.6 * unit, 2.6 * unit)
            assert outline
            fills = (ink, tint, tint, None, None, None)
            cells = [Frame(2.6 * unit, 2.6 * unit, shapes=[Shape([outline], unit / 7, ink, fill)]) for fill in fills]
            frame = beside(cells, unit * 0.6)
        return within(frame, width, frame.height, self.across)
