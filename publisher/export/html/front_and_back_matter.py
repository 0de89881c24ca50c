"""Writes what comes before and after a book's text as HTML: its covers, its credits and the blank sheet."""

from markupsafe import Markup

from publisher.document.edition import SHEET_ANCHOR, Edition
from publisher.document.prose import Block
from publisher.export.html.blocks import BlockWriter
from publisher.export.html.fields import DrawnFields
from publisher.export.html.markup import NOTHING, element
from publisher.export.html.ornaments import ornament
from publisher.export.html.sheets import SheetWriter


class MatterWriter:
    """The matter writer writes a book's front and back matter.

    `front_nodes` and `back_nodes` are the parts of the tree that it writes, for gathering their anchors.
    """

    def __init__(self, edition: Edition, blocks: BlockWriter) -> None:
        self.edition, self.book, self.blocks, self.text = edition, edition.book, blocks, blocks.text
        cover = self.book.cover
        self.front_nodes: tuple[object, ...] = (cover.opening, self.book.credits) if cover else ()
        self.back_nodes: tuple[object, ...] = (edition.sheet, cover.blurb if cover else self.book.credits)

    def front(self, with_picture: bool) -> Markup:
        if (cover := self.book.cover) is None:
            return NOTHING
        figure = cover.figure if with_picture else None
        art = self.text.pictures.show(figure.picture, figure.description, "") if figure else NOTHING
        if cover.figure and cover.style == "art":
            return (art and element("div", "cover-art", art)) + self._credits(self.book.credits)
        subtitle, credit = self.blocks.under_the_title(cover.opening)
        title = self.text.styled("h1", "cover", cover.opening.title)
        middle = element("div", "cover-art", art) if art else ornament(self.text.stylesheet["cover"].ornament)
        return element("div", "cover", title, subtitle, middle, credit) + self._credits(self.book.credits)

    def back(self) -> Markup:
        sheet, cover = self.edition.sheet, self.book.cover
        sheet_markup = SheetWriter(self.blocks, DrawnFields(self.text)).write(sheet, SHEET_ANCHOR) if sheet else NOTHING
        if cover is None:
            return sheet_markup + self._credits(self.book.credits)
        if not cover.blurb:
            return sheet_markup
        title = self.text.styled("p", "cover", self.book.title)
        closing_ornament = ornament(self.text.stylesheet["cover"].ornament)
        blurb = element("div", "blurb", self.blocks.write(cover.blurb))
        return sheet_markup + element("div", "cover back", title, blurb, closing_ornament)

    def _credits(self, blocks: tuple[Block, ...]) -> Markup:
        return element("div", "credits", self.blocks.write(blocks)) if blocks else NOTHING
