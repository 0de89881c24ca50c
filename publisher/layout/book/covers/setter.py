"""Arranges a book's front and back covers, its spine and its title page."""

from msgspec import structs

from publisher.document.prose import Cover, Paragraph
from publisher.document.tables import Figure
from publisher.errors import Problem, UserError
from publisher.layout import shapes
from publisher.layout.book.covers import art
from publisher.layout.book.covers.colours import CoverStyles, cover_background
from publisher.layout.book.covers.page import CoverPage, inset
from publisher.layout.book.figures import full_bleed
from publisher.layout.book.overflow import Misfits
from publisher.layout.book.setter import BookSetter
from publisher.layout.contrast import is_dark
from publisher.layout.errors import errors_at
from publisher.layout.frame import WHITE, Colour, Frame, Placed, Rectangle, aligned, beside, picture_frame, stack
from publisher.layout.paginate.fragments import stack_fragments
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import MIN_TYPE_SIZE
from publisher.richtext.inline import words_of

_SPINE_SAFETY = 4.5  # points on each side, since a fold may drift
_BARCODE_HEIGHT = 33 * MM  # with some room round it
_WIDE = 1.2  # the proportions from which the title stands beside the art
_SHRINK = 0.92  # of a blurb's size, at each try

# These are shares of the height that words may fill.
_TITLE_OVER_PICTURE = 0.24  # at least
_TITLE_BESIDE_ART = 0.62
_TITLE_ON_BAND = 0.2
_TITLE_ON_BACK = 0.14
_TITLE_INSIDE = 0.26
_ALL_WORDS = 0.7
_MIN_MOTIF, _MOTIF, _MAX_MOTIF = 0.08, 0.16, 0.36
_MAX_BARCODE = 0.2

# These are in units.
_GAP = 1.6
_BLURB_SIZE, _BLURB_WIDTH = 1.35, 32
_ORNAMENT_SIZE = 3
_SPINE_SIZE = 1.7


class CoverSetter:
    """It sets one book's covers on one paper. `art_colour` is the colour round the edge of the front's picture."""

    def __init__(self, typesetter: Typesetter, paper: Paper, cover: Cover, art_colour: Colour | None = None) -> None:
        self.typesetter, self.paper, self.cover, self.art_colour = typesetter, paper, cover, art_colour
        self.styles = CoverStyles(typesetter.styles, cover_background(typesetter.styles, cover, art_colour))
        self.design = self.styles.theme.cover

    def front(self) -> Frame:
        face, figure = CoverPage(self.typesetter, self.styles, self.paper), self.cover.figure
        with errors_at(self.cover.opening):
            if figure is None or self.cover.style == "framed":
                return face.page([face.border_round(face.outer), *self._words_and_art(face, figure)])
            picture = self._full_page(figure, "right")
            return face.page([picture, *(self._title_band(face) if self.cover.style == "full" else ())])

    def back(self) -> Frame | Misfits:
        """Returns the back cover, or the reason why its blurb cannot be set.

        A long blurb first takes the motif's room, then is set smaller, and last takes the barcode's room.
        """
        face, figure = CoverPage(self.typesetter, self.styles, self.paper, "left"), self.cover.back_figure
        area, gap = face.area, _GAP * face.unit
        if figure and not self.cover.blurb:
            return face.page([self._full_page(figure, "left")])
        if figure and not face.has_border:
            area = inset(face.outer, face.padding)
        above_barcode = area.height - min(_BARCODE_HEIGHT, _MAX_BARCODE * area.height) - (face.padding if figure else 0)
        try:
            words = self._back_words(face, area, above_barcode) or self._back_words(face, area, area.height)
        except UserError as error:
            return Misfits(error.problems)
        if words is None:
            return Misfits((Problem(self.cover.place, "The blurb is too long for the back cover.", "Shorten it."),))
        spare = max(above_barcode - words.height, 0)
        if figure:
            box = Rectangle(area.x, area.y + spare, area.width, words.height)
            return face.page([self._full_page(figure, "left"), *self._panel(face, box), Placed(box.x, box.y, words)])
        motif, top = self._motif(
            face, Rectangle(area.x, area.y, area.width, min(spare - gap, _MAX_MOTIF * area.height))
        )
        top += gap if motif else 0
        words_top = area.y + top + (max(spare - top, 0) * 0.5 if face.x_align else min(max(spare - top, 0), gap / 2))
        return face.page([face.border_round(face.outer), *motif, Placed(area.x, words_top, words)])

    def title_page(self) -> Frame:
        """Returns the first page inside a book whose cover is printed apart: the front's words, on bare paper."""
        face = CoverPage(self.typesetter, CoverStyles(self.typesetter.styles, WHITE), self.paper)
        area = face.area
        with errors_at(self.cover.opening):
            head, credit = face.words(
                self.cover.opening, area.width, _TITLE_INSIDE * area.height, _ALL_WORDS * area.height
            )
        motif, height = self._motif(face, Rectangle(area.x, area.y, area.width, _MOTIF * area.height))
        top = area.y + height + (area.height - height - head.height - credit.height) * (0.25 if face.x_align else 0.1)
        words = [Placed(area.x, top, head), Placed(area.x, area.y + area.height - credit.height, credit)]
        return face.page([face.border_round(face.outer), *motif, *words])

    def wrap_round(self, back: Frame, spine_width: float, has_spine_text: bool) -> Frame:
        """Returns the back, the spine and the front as one page."""
        face, height, bleed = CoverPage(self.typesetter, self.styles, self.paper), self.paper.height, self.paper.bleed
        colour = self.styles.ink if self.design.bars and not is_dark(self.styles.background) else self.styles.background
        fill = shapes.filled(colour, Rectangle(0, -bleed, spine_width, height + 2 * bleed)) if spine_width else []
        spine = [Placed(0, 0, Frame(spine_width, height, shapes=fill, bleeds=True))]
        size = min(spine_width - 2 * _SPINE_SAFETY, _SPINE_SIZE * face.unit)
        if has_spine_text and size >= MIN_TYPE_SIZE:
            style = CoverStyles(self.typesetter.styles, colour).text("cover", size).resized(size).with_leading(size)
            title = words_of(self.cover.opening.title)
            line = self.typesetter.shrink_to_fit(title, style, face.area.height, face.style.align)
            if line.height < spine_width:
                words = [Placed(0, 0, aligned(line, height, spine_width))]
                spine.append(Placed(0, 0, Frame(spine_width, height, words, is_sideways=True)))
        return beside([back, Frame(spine_width, height, spine), self.front()])

    def _words_and_art(self, face: CoverPage, figure: Figure | None) -> list[Placed]:
        """Returns a front's words, and the author's picture or else the design's in the room that they leave."""
        area, design, opening = face.area, self.design, self.cover.opening
        gap = (_GAP / 4 if design.bars else _GAP) * face.unit
        has_ornament = face.style.ornament != "none"
        drawing = None if figure or has_ornament else self.styles.art(self.cover)
        is_beside = area.width > _WIDE * area.height and bool(figure or drawing)
        width = area.width / 2 - gap if is_beside else area.width
        share = _TITLE_BESIDE_ART if is_beside else design.title_height
        if figure and not is_beside:  # a tall picture takes room from the title
            picture_share = area.width * figure.picture.height / figure.picture.width / area.height
            share = min(share, max(_ALL_WORDS - picture_share, _TITLE_OVER_PICTURE))
        head, credit = face.words(opening, width, share * area.height, area.height * (0.9 if is_beside else _ALL_WORDS))
        credit_top = area.y + area.height - credit.height
        foot = credit.height + gap if credit.height else 0
        spare = area.height - head.height - foot
        if not (figure or drawing):
            head = stack([head, self._ornament(face)], 2 * gap) if has_ornament and spare > 6 * face.unit else head
            top = area.y + (area.height - head.height - foot) * 0.4
            return [Placed(area.x, top, head), Placed(area.x, credit_top, credit)]
        is_low = design.title_at == "bottom"
        top = area.y + spare * (1 if is_low else face.x_align if is_beside else 0)
        if is_beside:
            room = Rectangle(area.x + area.width / 2, area.y, area.width / 2, area.height)
        else:
            room = Rectangle(area.x, area.y if is_low else top + head.height + gap, area.width, spare - gap)
        pictures = [face.art_in(drawing, room, 1 - face.x_align)] if drawing else []
        pictures += self._framed_picture(face, figure, room) if figure else []
        return [Placed(area.x, top, head), *pictures, Placed(area.x, credit_top, credit)]

    def _framed_picture(self, face: CoverPage, figure: Figure, room: Rectangle) -> list[Placed]:
        """Returns the author's picture, whole. A design whose art fills its room puts its motif behind the picture."""
        motif = self.styles.inked(self.design.motif) if self.design.art_fit != "whole" else None
        mount = face.unit / 2 if motif else 0
        inner = inset(room, 2 * mount)
        if motif and face.bleeds:
            inner = structs.replace(inner, height=inner.height - mount)
        picture = picture_frame(figure.picture, figure.description, inner.width - 2 * mount, inner.height - 2 * mount)
        width, height, background = picture.width + 2 * mount, picture.height + 2 * mount, self.styles.background
        needs_paper = is_dark(background) and bool(self.art_colour and not is_dark(self.art_colour))
        fill = WHITE if needs_paper else background if motif else None
        picture = aligned(picture, width, height, shapes=shapes.filled(fill, Rectangle(0, 0, width, height)))
        x_align, y_align = (0.5, 0.5) if motif else (1 - face.x_align, 1 - face.x_align)
        placed = Placed(inner.x, inner.y, aligned(picture, inner.width, inner.height, x_align, y_align))
        return [face.art_in(motif, room), placed] if motif else [placed]

    def _full_page(self, figure: Figure, free_edge: str) -> Placed:
        paper = self.paper
        return Placed(0, 0, full_bleed(figure, paper.width, paper.height, paper.bleed, ("top", free_edge, "bottom")))

    def _title_band(self, face: CoverPage) -> list[Placed]:
        """Returns the words near the foot of the page, on what lets them be read over any picture."""
        area, gap = face.area, face.unit * (_GAP / 4 if self.design.bars else 1)
        head, credit = face.words(self.cover.opening, area.width, _TITLE_ON_BAND * area.height, area.height / 2)
        words = stack([head, credit], gap if credit.height else 0)
        box = Rectangle(area.x, area.y + area.height - words.height, area.width, words.height)
        if self.design.bars and not face.has_border:
            return [Placed(box.x, box.y, words)]
        if face.has_border:
            return [*self._panel(face, box), Placed(box.x, box.y, words)]
        band = face.run_out(inset(box, -face.padding))
        stripe = Rectangle(area.x, band.y - _GAP * face.unit, area.width, _GAP * face.unit)
        motif = self.styles.inked(self.design.motif) if face.bleeds else None
        return [face.patch(band), *([face.art_in(motif, stripe)] if motif else []), Placed(box.x, box.y, words)]

    def _panel(self, face: CoverPage, words: Rectangle) -> list[Placed]:
        """Returns a patch of the background, with the design's border, to go between a picture and some words."""
        box = inset(words, -face.padding)
        return [face.patch(box), face.border_round(box)]

    def _back_words(self, face: CoverPage, area: Rectangle, max_height: float) -> Frame | None:
        """Returns the title over the blurb, or over the subtitle if there is none; or None if they cannot fit."""
        opening, unit = self.cover.opening, face.unit
        with errors_at(opening):
            title_block = structs.replace(opening, credit="", subtitle="" if self.cover.blurb else opening.subtitle)
            head, _ = face.words(title_block, area.width, _TITLE_ON_BACK * area.height, area.height / 2)
        if not self.cover.blurb:
            return head
        setter = BookSetter(face.typesetter, self.paper, ())
        blocks = [
            structs.replace(block, align=block.align or face.style.align) if isinstance(block, Paragraph) else block
            for block in self.cover.blurb
        ]
        size, width = max(_BLURB_SIZE * unit, MIN_TYPE_SIZE), min(area.width, _BLURB_WIDTH * unit)
        while True:
            blurb = stack_fragments(setter.standalone_fragments(blocks, size, width))
            words = stack([head, aligned(blurb, area.width, blurb.height, face.x_align)], _GAP * unit)
            if words.height <= max_height:
                return words
            if size <= MIN_TYPE_SIZE and width == area.width:
                return None
            size, width = max(size * _SHRINK, MIN_TYPE_SIZE), area.width

    def _motif(self, face: CoverPage, room: Rectangle) -> tuple[list[Placed], float]:
        """Returns the ornament or the design's motif at the top of its room, and its height; or nothing if cramped."""
        motif = face.styles.inked(self.design.motif)
        if room.height < _MIN_MOTIF * face.area.height:
            return [], 0
        if face.style.ornament != "none":
            return [Placed(room.x, room.y, aligned(self._ornament(face), room.width, room.height, 0, 1))], room.height
        return ([face.art_in(motif, room, face.x_align)], room.height) if motif else ([], 0)

    def _ornament(self, face: CoverPage) -> Frame:
        ornament = art.ornament(face.styles, min(_ORNAMENT_SIZE * face.unit, face.area.width / 8))
        return aligned(ornament, face.area.width, ornament.height, face.x_align)
