"""Prints a game's book."""

from typing import Literal

from msgspec import structs

from publisher.compose.book import BookComposer
from publisher.compose.sheet import SheetComposer
from publisher.layout import imposition
from publisher.layout.book import BookSetter
from publisher.layout.frame import Element, Frame, tagged
from publisher.layout.paper import PAPERS, Paper
from publisher.layout.paragraphs import at
from publisher.layout.sheets import SheetSetter
from publisher.output.document import Document
from publisher.printing.options import half_of
from publisher.printing.press import Press


def print_book(
    press: Press, options: tuple[str, ...], paper: str, flip: Literal["short", "long"] | None = None
) -> Document:
    """With `flip` it is a booklet, whose leaves the printer turns on that edge."""
    game, size = press.game, half_of(paper, "`booklet=True`") if flip else PAPERS[paper]
    composer = BookComposer(game, game.chapters, options)
    book, budget = composer.whole(), None if size.is_small else game.book.pages
    covers = 1 if book.cover else 0
    setter = BookSetter(press.typesetter, size, book.blocks, game.word("page"), first_page=1 + covers)
    with at(book):
        flow = setter.fitted(budget) if budget else setter.for_folding() if flip else setter.free()
        pages = [*([setter.cover(book.cover, book.opening)] if book.cover else []), *setter.pages(flow, book.title)]
    if flip:
        pages += _filling(press, options, size, -len(pages) % 4)
        printed = press.write(
            imposition.booklet(PAPERS[paper], pages, flip), game.word("rulebook"), flip, is_tagged=False
        )
    else:
        whole = Element("part")
        printed = press.write((tagged(page, whole) for page in pages), game.word("rulebook"), "long")
    warnings = (*game.book_text.warnings, *composer.problems.warnings, *printed.warnings)
    return structs.replace(printed, budget=budget and budget + covers, type_size=setter.setting.size, warnings=warnings)


def _filling(press: Press, options: tuple[str, ...], size: Paper, count: int) -> list[Frame]:
    """For a booklet's last pages: ruled ones, and a blank sheet at the back where it is easy to copy."""
    if not count:
        return []
    composer, setter = SheetComposer(press.game), SheetSetter(press.typesetter, size, press.game.word("continued"))
    sheet = setter.pages(composer.blank(options, is_compact=True))
    sheet = sheet if len(sheet) <= count else []
    return setter.pages(composer.notes()) * (count - len(sheet)) + sheet
