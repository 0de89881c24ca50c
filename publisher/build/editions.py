"""Builds the editions that are read on a screen: a book as a web page or an e-book, and sheets as a web page.

To add an edition of the book, write a function like `build_epub` and list it in `SCREEN_EDITIONS`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from publisher.compose.book.composer import BookComposer
from publisher.compose.book.screen_edition import compose_edition
from publisher.document.handout import Handout
from publisher.document.prose import Book, Cover
from publisher.errors import Problem
from publisher.export.html.pictures import PictureStore
from publisher.export.html.stylesheet import Stylesheet
from publisher.game.game import Game
from publisher.media.assets import FontFile
from publisher.output.checksum import html_with_checksum, zip_with_checksum
from publisher.output.document import Document
from publisher.text.font_library import FontLibrary

if TYPE_CHECKING:
    from PIL.Image import Image

_COVER_SIDE = 2400  # pixels along an e-book cover's longer side


def build_web_page(game: Game, options: tuple[str, ...], fonts: Sequence[FontFile]) -> Document:
    from publisher.export.html.book_page import write_book_page

    composer, stylesheet = BookComposer(game, game.chapters, options), _stylesheet(game, fonts)
    pictures = PictureStore(stylesheet.class_for)
    data = html_with_checksum(write_book_page(compose_edition(composer, is_interactive=True), stylesheet, pictures))
    warnings = (*_text_warnings(composer), *_asset_warnings(stylesheet, pictures))
    return Document(data=data, format="html", warnings=warnings)


def build_epub(game: Game, options: tuple[str, ...], fonts: Sequence[FontFile]) -> Document:
    from publisher.export.epub.package import write_epub

    composer, stylesheet = BookComposer(game, game.chapters, options), _stylesheet(game, fonts)
    edition, pictures = compose_edition(composer, is_interactive=False), PictureStore()
    cover, cover_warnings = _render_cover(game, fonts, edition.book)
    data = zip_with_checksum(write_epub(edition, stylesheet, pictures, cover))
    warnings = (*_text_warnings(composer), *_asset_warnings(stylesheet, pictures), *cover_warnings)
    return Document(data=data, format="epub", warnings=warnings)


# The builder of each format of the book but PDF, by the name that `--format` takes.
SCREEN_EDITIONS: dict[str, Callable[[Game, tuple[str, ...], Sequence[FontFile]], Document]] = {
    "html": build_web_page,
    "epub": build_epub,
}


def sheets_page(game: Game, handouts: Iterable[Handout], event: str, fonts: Sequence[FontFile]) -> Document:
    """Returns character sheets as one web page, for phones."""
    from publisher.export.html.sheets_page import write_sheets_page

    stylesheet, handouts = _stylesheet(game, fonts), list(handouts)
    pictures = PictureStore(stylesheet.class_for)
    title = " – ".join(filter(None, [game.title, event]))
    data = html_with_checksum(write_sheets_page(handouts, title, stylesheet, pictures))
    sheet_warnings = [warning for handout in handouts for warning in handout.sheet.warnings]
    return Document(data=data, format="html", warnings=(*sheet_warnings, *_asset_warnings(stylesheet, pictures)))


def _stylesheet(game: Game, fonts: Sequence[FontFile]) -> Stylesheet:
    return Stylesheet(game.theme, FontLibrary(game.theme.fonts, fonts), game.conventions)


def _text_warnings(composer: BookComposer) -> tuple[Problem, ...]:
    return (*composer.game.book_text.warnings, *composer.problems.warnings)


def _asset_warnings(stylesheet: Stylesheet, pictures: PictureStore) -> tuple[Problem, ...]:
    return (*stylesheet.fonts.library.warnings, *pictures.warnings)


def _render_cover(game: Game, fonts: Sequence[FontFile], book: Book) -> tuple["Image", list[Problem]]:
    """Returns the printed book's front cover as a picture, with a warning if a letter on it is in no font."""
    from publisher.build.context import BuildContext
    from publisher.export.pdf.rasterizer import render_page
    from publisher.layout.paper import Paper

    context, paper = BuildContext(game, fonts), Paper.named(game.paper)
    cover = book.cover or Cover(book.place, book.opening, None, "framed", None)
    pdf = context.write([context.cover_setter(paper, cover).front()], "", "one side", is_tagged=False).data
    cure = "Give a font file that has it with `fonts=…`."
    missing = (context.library.missing_glyphs or {}).values()
    warnings = [Problem(book.opening.place, f"{fault.message} It is a box on the cover.", cure) for fault in missing]
    return render_page(pdf, 0, round(_COVER_SIDE * min(paper.width / paper.height, 1))), warnings[:1]
