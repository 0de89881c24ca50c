"""What every printing starts and ends with: a typesetter for the game, and the writing of its pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Literal

from publisher.errors import Problem, quote
from publisher.export.pdf.metadata import PdfProperties
from publisher.export.pdf.writer import PdfWriter
from publisher.game.game import Game
from publisher.game.model import Shop
from publisher.layout.frame import Destination, Element, Frame, tagged
from publisher.layout.mirror import Mirror
from publisher.layout.page_bounds import checked_pages
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.styles import Styles
from publisher.media.assets import MIN_PIXELS_PER_INCH, FontFile, Picture
from publisher.output.checksum import pdf_with_checksum
from publisher.output.document import Document
from publisher.text.font_library import TEXT_FONT, FontLibrary

Duplex = Literal["one side", "long", "short"]


def _picture_warnings(widths: dict[Picture, float], enough: int) -> Iterator[Problem]:
    for picture, width in widths.items():
        yield from (Problem(picture.place, *notice) for notice in picture.content.notices)
        if not picture.is_vector and (fineness := picture.width * 72 / width) < enough - 0.5:
            message = f"{quote(picture.path.name)} prints at {fineness:.0f} pixels to the inch, which looks coarse."
            cure = f"Use a copy at least {width / 72 * enough:,.0f} pixels wide, or print it smaller."
            yield Problem(picture.place, message, cure)


def as_part(pages: Iterable[Frame], bookmark: str) -> Iterator[Frame]:
    """Pages that are read as one thing, apart from those around them."""
    part = Element("part")
    for index, page in enumerate(pages):
        yield tagged(page, part, Destination(bookmark=bookmark) if bookmark and not index else None)


class BuildContext:
    """It can print any number of documents, and what it has measured and laid out serves them all."""

    def __init__(
        self,
        game: Game,
        fonts: Sequence[FontFile] = (),
        shop: Shop | None = None,
        is_grey: bool = False,
        library: FontLibrary | None = None,
    ) -> None:
        self.game = game
        self.library = library or FontLibrary(game.theme.fonts, fonts, allows_missing_glyphs=game.is_manuscript)
        self.typesetter = Typesetter(Styles(game.theme, is_grey=is_grey), self.library, game.conventions)
        self.shop, self.has_lost_colour = shop, is_grey and self.typesetter.styles.has_colour
        self._fonts = fonts
        for font in fonts:
            self.library.check(font)

    def fresh_copy(self) -> "BuildContext":
        """With nothing remembered, since what is remembered decides what a file shares."""
        return BuildContext(self.game, self._fonts, self.shop, self.typesetter.styles.is_grey)

    def write(
        self,
        pages: Iterable[Frame],
        subject: str,
        duplex: Duplex,
        event: str = "",
        is_tagged: bool = True,
        records: Sequence[bytes] = (),
    ) -> Document:
        """`records` are for the sheets that have fields to carry, in their order."""
        return self.finish(self.draw(pages, subject, duplex, event, is_tagged, records=records))

    def draw(
        self,
        pages: Iterable[Frame],
        subject: str,
        duplex: Duplex,
        event: str = "",
        is_tagged: bool = True,
        turn: int | None = None,
        records: Sequence[bytes] = (),
    ) -> PdfWriter:
        game, language = self.game, self.game.conventions
        properties = PdfProperties(
            title=" – ".join(filter(None, [game.title, event])) or subject,
            author=game.manifest.author,
            subject=subject,
            keywords=game.manifest.keywords or (game.title, subject),
            language=language.tag,
            is_right_to_left=language.is_right_to_left,
            duplex=duplex,
            is_tagged=is_tagged,
            bleed=self.shop.bleed if self.shop else None,
            is_grey=self.typesetter.styles.is_grey,
        )
        writer = PdfWriter(properties, partial(self.library.shipped, TEXT_FONT), game.word("notes"), turn)
        writer.form.records = records
        pages = self.pages_to_draw(checked_pages(pages))
        with at(game.manifest):
            for page in map(Mirror().reflect, pages) if language.is_right_to_left else pages:
                writer.add_page(page)
        self.has_lost_colour |= writer.pictures.has_lost_colour
        return writer

    def pages_to_draw(self, pages: Iterable[Frame]) -> Iterable[Frame]:
        """Chooses what goes in the file: every page, unless this is only a trial."""
        return pages

    def warnings(self, writer: PdfWriter) -> tuple[Problem, ...]:
        enough = self.shop.resolution if self.shop else MIN_PIXELS_PER_INCH
        return (*self.library.warnings, *_picture_warnings(writer.painter.picture_widths, enough))

    def finish(self, writer: PdfWriter) -> Document:
        with at(self.game.manifest):
            data = pdf_with_checksum(writer.finish())
        return Document(data=data, format="pdf", pages=len(writer.pages), warnings=self.warnings(writer))
