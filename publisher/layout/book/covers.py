"""Sets a book's front and back covers, its spine and its title page, from its theme and perhaps a picture."""

from msgspec import structs

from publisher.document.prose import Cover, Paragraph
from publisher.errors import Problem, UserError
from publisher.game.model import Role
from publisher.layout import shapes
from publisher.layout.book.figures import full_bleed
from publisher.layout.book.overflow import Misfits
from publisher.layout.book.setter import BookSetter
from publisher.layout.errors import errors_at
from publisher.layout.frame import (
    PARAGRAPH,
    Frame,
    Placed,
    Rectangle,
    Shape,
    Tag,
    aligned,
    beside,
    picture_frame,
    stack,
    tagged,
)
from publisher.layout.paginate.fragments import stack_fragments
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import MIN_TYPE_SIZE, WHITE, TextStyle
from publisher.richtext.inline import words_of
from publisher.richtext.tree import Inline

_TITLE = Tag("title")
_MARGIN = 11 * MM  # so that a home printer can reach the border
_MAX_TITLE_LINES = 4
_SPINE_SAFETY = 4.5  # points on each side, since a fold may drift


class CoverSetter:
    """It sets one cover on one paper. Lengths are in `unit`s, a fortieth of the page's width, so that all scales."""

    def __init__(self, typesetter: Typesetter, paper: Paper, cover: Cover) -> None:
        self.typesetter, self.styles, self.paper, self.cover = typesetter, typesetter.styles, paper, cover
        self.style = style = self.styles["cover"]
        self.unit = min(paper.width, paper.height / 1.3) / 40
        self.width, self.height = (side - 2 * max(_MARGIN, paper.safe_margin) for side in paper.size)  # of the border
        self.padding = 2.2 * self.unit if style.frame in ("box", "double") or style.fill != "none" else 0
        self.text_width = self.width - 2 * self.padding
        self.x_align = 0.5 if style.align == "centre" else 0

    def front(self) -> Frame:
        paper, unit, width = self.paper, self.unit, self.text_width
        opening, figure = self.cover.opening, self.cover.figure
        with errors_at(opening):
            subtitle = self._text(opening.subtitle, "subtitle", unit * 1.3, width)
            credit = self._text(opening.credit, "body", unit * 0.95, width)
            title = self._title(unit * (4.4 if figure else 5.4), width, self.height * (0.24 if figure else 0.42))
        head = stack([title, subtitle], unit * 0.7 if opening.subtitle else 0)
        if figure and self.cover.style != "framed":
            art = full_bleed(figure, paper.width, paper.height, paper.bleed, ("top", "right", "bottom"))
            children = [Placed(0, 0, art)]
            if self.cover.style == "full":
                children.append(self._on_white_band(stack([head, credit], unit * 0.7 if opening.credit else 0)))
            return Frame(paper.width, paper.height, children)
        top = max(self.padding, 2 * unit) + unit * 0.4
        bottom = self.height - max(self.padding, 1.6 * unit) - credit.height
        if figure:
            art_height = max(bottom - top - head.height - 3 * unit, unit)
            art = aligned(picture_frame(figure.picture, figure.description, width, art_height), width, art_height)
            body = stack([head, art], 1.5 * unit)
        else:
            body = aligned(stack([head, self._ornament(width)], 2.6 * unit), width, bottom - top, 0, 0.4)
        return self._bordered_page([Placed(self.padding, top, body), Placed(self.padding, bottom, credit)])

    def back(self) -> Frame | Misfits:
        """Returns the back cover, with smaller type for a long blurb; or the reason why the blurb cannot be set."""
        unit, full_width = self.unit, self.text_width
        setter, align = BookSetter(self.typesetter, self.paper, ()), "centre" if self.x_align else "left"
        blocks = [
            structs.replace(block, align=block.align or align) if isinstance(block, Paragraph) else block
            for block in self.cover.blurb or ()
        ]
        with errors_at(self.cover.opening):
            title = self._title(unit * 2.3, full_width, self.height * 0.15)
        size, width = unit * 1.15, min(full_width, 28 * unit)
        while True:
            try:
                blurb = stack_fragments(setter.standalone_fragments(blocks, size, width))
            except UserError as error:
                return Misfits(error.problems)
            blurb = aligned(blurb, full_width, blurb.height, self.x_align)
            body = stack([title, blurb, self._ornament(full_width)], 1.8 * unit)
            if body.height <= self.height - self.padding:
                return self._bordered_page([Placed(self.padding, (self.height - body.height) * 0.45, body)])
            if size <= MIN_TYPE_SIZE and width == full_width:
                return Misfits((Problem(self.cover.place, "The blurb is too long for the back cover.", "Shorten it."),))
            size, width = max(size * 0.9, MIN_TYPE_SIZE), full_width

    def title_page(self) -> Frame:
        """Returns the first page inside a book whose cover is printed apart."""
        opening, unit, paper = self.cover.opening, self.unit, self.paper
        width = self.width - 2 * paper.gutter
        with errors_at(opening):
            title = self._title(unit * 3.4, width, self.height * 0.35)
            subtitle = self._text(opening.subtitle, "subtitle", unit * 1.2, width)
            credit = self._text(opening.credit, "body", unit * 0.85, width)
        head = stack([stack([title, subtitle], unit * 0.7 if opening.subtitle else 0), self._ornament(width)], 2 * unit)
        children = [Placed(0, (self.height - head.height) * 0.33, head), Placed(0, self.height - credit.height, credit)]
        return aligned(Frame(width, self.height, children), paper.width, paper.height)

    def wrap_round(self, back: Frame, spine_width: float, has_spine_text: bool) -> Frame:
        """Returns the back, the spine and the front as one page."""
        height, size = self.paper.height, min(spine_width - 2 * _SPINE_SAFETY, 1.5 * self.unit)
        spine = Frame(spine_width, height)
        if has_spine_text and size >= MIN_TYPE_SIZE:
            style = self.styles.text("cover", size).resized(size).with_leading(size)
            title = words_of(self.cover.opening.title)
            line = self.typesetter.shrink_to_fit(title, style, self.height - 4 * self.unit, "centre")
            if line.height < spine_width:
                spine = Frame(spine_width, height, [Placed(0, 0, aligned(line, height, spine_width))], is_sideways=True)
        return beside([back, spine, self.front()])

    def _on_white_band(self, words: Frame) -> Placed:
        """Returns the words on a band near the foot of the page, so that they can be read over any picture."""
        paper, padding = self.paper, 3 * self.unit
        white = shapes.filled(WHITE, Rectangle(0, 0, paper.width + paper.bleed, words.height + padding))
        band = aligned(words, paper.width, words.height + padding)
        band = Frame(band.width, band.height, [Placed(0, 0, Frame(0, 0, shapes=white, bleeds=True)), *band.children])
        return Placed(0, paper.height * 0.92 - words.height - padding, band)

    def _bordered_page(self, children: list[Placed]) -> Frame:
        border = shapes.role_border(self.styles, "cover", self.width, self.height)
        return aligned(Frame(self.width, self.height, children, border), self.paper.width, self.paper.height)

    def _text(self, text: Inline, role: Role, size: float, width: float) -> Frame:
        align, style = self.style.align, self.styles.text(role, size, 1.25)
        frame = self.typesetter.paragraph(text, style, width if align == "left" else width * 0.9, align)
        return tagged(aligned(frame, width, frame.height), PARAGRAPH if text else None)

    def _title(self, max_size: float, width: float, max_height: float) -> Frame:
        """Returns the title as large as lets each word stay whole, in lines of about the same length."""
        typesetter, title, style = self.typesetter, self.cover.opening.title, self.styles.text("cover", max_size, 1.04)

        def fits(style: TextStyle) -> bool:
            if typesetter.longest_word(title, style) > width:
                return False
            line_count = len(typesetter.lines(title, style, width))
            return line_count <= _MAX_TITLE_LINES and line_count * style.leading <= max_height

        while style.size > self.unit and not fits(style):
            style = style.resized(style.size * 0.94)
        narrowest, line_count = width, len(typesetter.lines(title, style, width))
        while (
            narrowest * 0.95 > typesetter.longest_word(title, style) > 0
            and len(typesetter.lines(title, style, narrowest * 0.95)) == line_count
        ):
            narrowest *= 0.95
        frame = typesetter.paragraph(title, style, narrowest, self.style.align)
        return tagged(aligned(frame, width, frame.height, self.x_align), _TITLE)

    def _ornament(self, width: float) -> Frame:
        unit, ornament = self.unit, self.style.ornament
        colour, tint = self.styles.rule_colour("cover"), self.styles.colour("tint")
        if ornament == "dice":
            dice = [shapes.faceted_die(die, 3.2 * unit, colour, tint) for die in shapes.STANDARD_DICE]
            frame = beside(dice, unit * 1.1)
        elif ornament == "diamonds":
            drawn = [
                shapes.diamond((7 + 1.3 * side) * unit, unit / 2, unit * (0.25 if side else 0.5), colour)
                for side in (-1, 0, 1)
            ]
            drawn += [shapes.rule(x * unit, unit / 2, 4.8 * unit, 0.6, colour) for x in (0, 9.2)]
            frame = Frame(14 * unit, unit, shapes=drawn)
        elif ornament == "none":
            frame = Frame(0, 0)
        elif ornament == "square":
            frame = Frame(6 * unit, unit * 0.7, shapes=shapes.filled(colour, Rectangle(0, 0, 6 * unit, unit * 0.7)))
        else:  # a row of the shape, of which one is solid
            outline = shapes.badge(ornament, 2.6 * unit, 2.6 * unit)
            assert outline
            fills = (colour, tint, tint, None, None, None)
            cells = [Frame(2.6 * unit, 2.6 * unit, shapes=[Shape([outline], unit / 7, colour, fill)]) for fill in fills]
            frame = beside(cells, unit * 0.6)
        return aligned(frame, width, frame.height, self.x_align)
