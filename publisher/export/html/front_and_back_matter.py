"""Writes what comes before and after a book's text as HTML: its covers, its credits and the blank sheet."""

from markupsafe import Markup

from publisher.document.edition import SHEET_ANCHOR, Edition
from publisher.document.prose import Block
from publisher.export.html.blocks import BlockWriter
from publisher.export.html.covers import CoverWriter
from publisher.export.html.fields import DrawnFields
from publisher.export.html.markup import NOTHING, element
from publisher.export.html.sheets import SheetWriter


class MatterWriter:
    """The matter writer writes a book's front and back matter.

    `front_nodes` and `back_nodes` are the parts of the tree that it writes, for gathering their anchors.
    """

    def __init__(self, edition: Edition, blocks: BlockWriter, has_cover_design: bool) -> None:
        self.edition, self.book, self.blocks, self.text = edition, edition.book, blocks, blocks.text
        cover = self.book.cover
        self._covers = CoverWriter(cover, blocks, has_cover_design) if cover else None
        self.front_nodes: tuple[object, ...] = (cover.opening, self.book.credits) if cover else ()
        self.back_nodes: tuple[object, ...] = (edition.sheet, cover.blurb if cover else self.book.credits)

    def front(self) -> Markup:
        return self._covers.front() + self._credits(self.book.credits) if self._covers else NOTHING

    def back(self) -> Markup:
        sheet = self.edition.sheet
        sheet_markup = SheetWriter(self.blocks, DrawnFields(self.text)).write(sheet, SHEET_ANCHOR) if sheet else NOTHING
        return sheet_markup + (self._covers.back(self.book.title) if self._covers else self._credits(self.book.credits))

    def _credits(self, blocks: tuple[Block, ...]) -> Markup:
        return element("div", "credits", self.blocks.write(blocks)) if blocks else NOTHING
