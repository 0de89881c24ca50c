"""For screens: a book as a web page or an e-book, and sheets as a web page."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from publisher.compose.book.composer import BookComposer
from publisher.compose.book.screen_edition import compose_edition
from publisher.document.handout import Handout
from publisher.document.prose import Book, Cover
from publisher.errors import Problem
from publisher.export.html.pictures import LONGEST_SIDE, PictureStore
from publisher.export.html.stylesheet import Stylesheet
from publisher.game.game import Game
from publisher.media.assets import FontFile, Picture
from publisher.output.checksum import html_with_checksum, zip_with_checksum
from publisher.output.document import Document
from publisher.text.font_library import FontLibrary

if TYPE_CHECKING:
    from PIL.Image import Image

_COVER_SIDE = 2400  # pixels, of the longer


def web_page(game: Game, options: tuple[str, ...], fonts: Sequence[FontFile]) -> Document:
    from publisher.export.html.page import write_page

    composer, look = BookComposer(game, game.chapters, options), _look(game, fonts)
    pictures = PictureStore(_page_drawn, look.class_for)
    data = html_with_checksum(write_page(compose_edition(composer, is_interactive=True), look, pictures))
    return Document(data=data, format="html", warnings=_warnings(composer, look, pictures))


def e_book(game: Game, options: tuple[str, ...], fonts: Sequence[FontFile]) -> Document:
    from publisher.export.epub.package import write_epub

    composer, look = BookComposer(game, game.chapters, options), _look(game, fonts)
    edition, pictures = compose_edition(composer, is_interactive=False), PictureStore(_page_drawn)
    cover, lacks = _cover_drawn(game, fonts, edition.book)
    data = zip_with_checksum(write_epub(edition, look, pictures, cover))
    return Document(data=data, format="epub", warnings=(*_warnings(composer, look, pictures), *lacks))


def sheets_page(game: Game, handouts: Iterable[Handout], event: str, fonts: Sequence[FontFile]) -> Document:
    from publisher.export.html.handouts import write_handouts

    look = _look(game, fonts)
    pictures, handouts = PictureStore(_page_drawn, look.class_for), list(handouts)
    own = [warning for one in handouts for warning in one.sheet.warnings]
    data = html_with_checksum(write_handouts(handouts, " – ".join(filter(None, [game.title, event])), look, pictures))
    return Document(data=data, format="html", warnings=(*own, *look.fonts.library.warnings, *pictures.warnings))


def _look(game: Game, fonts: Sequence[FontFile]) -> Stylesheet:
    library = FontLibrary(game.theme.fonts, fonts)
    for font in fonts:
        library.check(font)
    return Stylesheet(game.theme, library, game.conventions)


def _warnings(composer: BookComposer, look: Stylesheet, pictures: PictureStore) -> tuple[Problem, ...]:
    own = (*look.fonts.library.warnings, *pictures.warnings)
    return (*composer.game.book_text.warnings, *composer.problems.warnings, *own)


def _page_drawn(picture: Picture) -> "Image":
    from publisher.export.pdf.pictures import render_pdf_picture

    return render_pdf_picture(picture, LONGEST_SIDE)


def _cover_drawn(game: Game, fonts: Sequence[FontFile], book: Book) -> tuple["Image", list[Problem]]:
    """The printed book's front, since a shop and a shelf show a picture; and any letter that it lacks."""
    from publisher.build.context import BuildContext
    from publisher.export.pdf.rasterizer import render_page
    from publisher.layout.book.covers import CoverSetter
    from publisher.layout.paper import Paper

    press, paper = BuildContext(game, fonts), Paper.named(game.paper)
    front = CoverSetter(press.typesetter, paper, book.cover or Cover(book.place, book.opening, None, "framed", None))
    pdf = press.write([front.front()], "", "one side", is_tagged=False).data
    cure = "Give a font file that has it with `fonts=…`."
    missing = (press.library.missing_glyphs or {}).values()
    lacks = [Problem(book.opening.place, f"{fault.message} It is a box on the cover.", cure) for fault in missing]
    return render_page(pdf, 0, round(_COVER_SIDE * min(paper.width / paper.height, 1))), lacks[:1]
