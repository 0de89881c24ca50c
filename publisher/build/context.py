"""The context that every PDF is built in: the game's fonts and typesetter, and the writing of finished pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from publisher.errors import Problem, quote
from publisher.export.pdf.metadata import PdfProperties
from publisher.export.pdf.writer import PdfWriter
from publisher.game.game import Game
from publisher.game.model import Shop
from publisher.layout.errors import errors_at
from publisher.layout.frame import Destination, Element, Frame, tagged
from publisher.layout.mirror import Mirror
from publisher.layout.page_bounds import checked_pages
from publisher.layout.paper import Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import Styles
from publisher.media.assets import MIN_PIXELS_PER_INCH, FontFile, Picture
from publisher.output.checksum import pdf_with_checksum
from publisher.output.document import Document
from publisher.text.font_library import TEXT_FONT, FontLibrary

if TYPE_CHECKING:
    from publisher.document.prose import Block, Cover
    from publisher.layout.book.chapter_cache import ChapterCache
    from publisher.layout.book.covers.setter import CoverSetter
    from publisher.layout.book.overflow import OverBudget
    from publisher.layout.book.setter import BookSetter

Duplex = Literal["one side", "long", "short"]  # the edge on which the printer turns the paper, if it does


class BookmarkedPages(NamedTuple):
    bookmark: str
    pages: list[Frame]


class Overruns(NamedTuple):
    """The ways in which a book is longer than its author allows: over its budget, or a topic too long for its page."""

    problems: tuple[Problem, ...]
    over_budget: "OverBudget | None"


class BuildContext:
    """The fonts and the typesetter of one game. It can print many documents, which share what it has measured."""

    def __init__(
        self,
        game: Game,
        fonts: Sequence[FontFile] = (),
        shop: Shop | None = None,
        is_grey: bool = False,
        library: FontLibrary | None = None,
    ) -> None:
        self.game = game
        self.shop = shop
        self.library = library or FontLibrary(game.theme.fonts, fonts, allows_missing_glyphs=game.is_manuscript)
        self.typesetter = Typesetter(Styles(game.theme, is_grey=is_grey), self.library, game.conventions)
        self.has_lost_colour = is_grey and self.typesetter.styles.has_colour
        self.has_shorter_book = False  # still to be tried, if the one being printed is over its budget
        self.chapter_cache: ChapterCache | None = None  # of earlier builds, if the book is built again and again
        self._fonts = fonts

    def fresh_copy(self) -> "BuildContext":
        """Returns a context with empty caches. What is cached decides which objects a PDF shares, and so its bytes."""
        return BuildContext(self.game, self._fonts, self.shop, self.typesetter.styles.is_grey)

    def book_setter(self, paper: Paper, blocks: Sequence["Block"]) -> "BookSetter":
        from publisher.layout.book.setter import BookSetter  # sheets need none of the book's layout

        return BookSetter(self.typesetter, paper, blocks)

    def cover_setter(self, paper: Paper, cover: "Cover") -> "CoverSetter":
        from publisher.export.picture_colour import cover_art_colour  # many books have no cover
        from publisher.layout.book.covers.setter import CoverSetter

        return CoverSetter(self.typesetter, paper, cover, cover_art_colour(cover))

    def accepts(self, overruns: Overruns) -> bool:
        """Returns whether a book is printed. One that is too long may be printed all the same, with warnings."""
        return not overruns.problems or self.game.is_manuscript

    def write(
        self,
        pages: Iterable[Frame],
        subject: str,
        duplex: Duplex,
        event: str = "",
        is_tagged: bool = True,
        records: Sequence[bytes] = (),
    ) -> Document:
        """Returns the pages as a PDF. `records` are the hidden data of its fillable sheets, in their order."""
        return self.finish(self.draw(pages, subject, duplex, event, is_tagged, records=records))

    def draw(
        self,
        pages: Iterable[Frame],
        subject: str,
        duplex: Duplex,
        event: str = "",
        is_tagged: bool = True,
        half: int | None = None,
        records: Sequence[bytes] = (),
    ) -> PdfWriter:
        """Returns a writer with the pages drawn. `half` is 0 or 1 where two processes each draw half of a file."""
        game, conventions = self.game, self.game.conventions
        properties = PdfProperties(
            title=" – ".join(filter(None, [game.title, event])) or subject,
            author=game.manifest.author,
            subject=subject,
            keywords=game.manifest.keywords or (game.title, subject),
            language=conventions.tag,
            is_right_to_left=conventions.is_right_to_left,
            duplex=duplex,
            is_tagged=is_tagged,
            bleed=self.shop.bleed if self.shop else None,
            is_grey=self.typesetter.styles.is_grey,
        )
        writer = PdfWriter(properties, partial(self.library.shipped, TEXT_FONT), game.word("notes"), half)
        writer.form.records = records
        pages = self.pages_to_draw(checked_pages(pages))
        with errors_at(game.manifest):
            for page in map(Mirror().reflect, pages) if conventions.is_right_to_left else pages:
                writer.add_page(page)
        self.has_lost_colour |= writer.pictures.has_lost_colour
        return writer

    def pages_to_draw(self, pages: Iterable[Frame]) -> Iterable[Frame]:
        """Chooses what goes in the file: every page, unless this is only a trial."""
        return pages

    def warnings(self, writer: PdfWriter) -> tuple[Problem, ...]:
        """Returns the warnings about the fonts and the pictures that a writer has drawn."""
        min_resolution = self.shop.resolution if self.shop else MIN_PIXELS_PER_INCH
        return (*self.library.warnings, *_picture_warnings(writer.painter.picture_widths, min_resolution))

    def finish(self, writer: PdfWriter) -> Document:
        with errors_at(self.game.manifest):
            data = pdf_with_checksum(writer.finish())
        return Document(data=data, format="pdf", pages=len(writer.pages), warnings=self.warnings(writer))


def as_part(pages: Iterable[Frame], bookmark: str = "") -> Iterator[Frame]:
    """Yields the pages tagged as one part of their document, with any bookmark on the first."""
    part = Element("part")
    for index, page in enumerate(pages):
        yield tagged(page, part, Destination(bookmark=bookmark) if bookmark and not index else None)


def _picture_warnings(printed_widths: dict[Picture, float], min_resolution: int) -> Iterator[Problem]:
    for picture, width in printed_widths.items():
        yield from picture.warnings
        if not picture.is_vector and (resolution := picture.width * 72 / width) < min_resolution - 0.5:
            message = f"{quote(picture.source.name)} prints at {resolution:.0f} pixels to the inch, which looks coarse."
            cure = f"Use a copy at least {width / 72 * min_resolution:,.0f} pixels wide, or print it smaller."
            yield Problem(picture.place, message, cure)
