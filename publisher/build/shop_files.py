"""Prints a book for a print shop: its interior, its wrap-round cover, and what to choose when ordering."""

from typing import NamedTuple

from msgspec import structs

from publisher.build.book import compose_and_print, write_book
from publisher.build.book_body import BookBody, PageCounts, lay_out_body, page_budget
from publisher.build.context import BuildContext, Overruns
from publisher.build.filler_pages import padding_pages
from publisher.document.prose import Book, Cover
from publisher.errors import Fault, Problem
from publisher.game.game import Game
from publisher.game.model import Binding, Shop
from publisher.layout.book.covers.setter import CoverSetter
from publisher.layout.book.overflow import Misfits
from publisher.layout.errors import errors_at
from publisher.layout.frame import Frame, Placed
from publisher.layout.paper import MM, Paper
from publisher.media.assets import FontFile
from publisher.output.document import Document

_MIN_TEXT_AREA = 25 * MM  # each way


class ShopFiles(NamedTuple):
    interior: Document
    cover: Document
    shop: str
    order: dict[str, str]  # what to choose, under the names that the shop is likely to use
    has_lost_colour: bool  # the interior had colour, and was turned grey
    warnings: tuple[Problem, ...]


class _Interior(NamedTuple):
    document: Document
    binding: Binding

    @property
    def spine_width(self) -> float:
        pages_per_inch = self.binding.pages_per_inch
        return (self.document.pages / pages_per_inch * 72 if pages_per_inch else 0) + self.binding.spine


def print_for_shop(
    game: Game, fonts: tuple[FontFile, ...], options: tuple[str, ...], paper: str, shop: Shop, in_colour: bool
) -> ShopFiles:
    interior_context = BuildContext(game, fonts, shop, is_grey=not in_colour)
    cover_context = BuildContext(game, fonts, shop)
    trim = Paper.named(paper)._replace(bleed=shop.bleed, safety=shop.safety)

    def print_files(book: Book) -> ShopFiles | Misfits | Overruns:
        cover = book.cover or Cover(book.place, book.opening, None, "framed", ())
        with errors_at(book):
            interior = _print_interior(interior_context, book, cover, options, trim, shop)
            if not isinstance(interior, _Interior):
                return interior
            covers = cover_context.cover_setter(trim, cover)
            if isinstance(back := covers.back(), Misfits):
                return back
            pages, spine = interior.document.pages, interior.spine_width
            wrap = _with_bleed(covers.wrap_round(back, spine, pages > interior.binding.spine_text_over), shop.bleed)
        cover_document = write_book(cover_context, [wrap], "one side", is_tagged=False)
        if isinstance(cover_document, Misfits):
            return cover_document
        order = {
            "Size": f"{_format_size(trim.width, trim.height)}, with {_format_size(shop.bleed)} of bleed",
            "Pages": f"{pages}",
            "Binding": interior.binding.name,
            "Interior": "Colour" if in_colour else "Black and white",
            "Cover": f"{_format_size(wrap.width, wrap.height)}, "
            + (f"with a spine of {_format_size(spine)}" if spine else "with no spine"),
        }
        return ShopFiles(interior.document, cover_document, shop.name, order, interior_context.has_lost_colour, ())

    files, warnings, _ = compose_and_print(interior_context, options, print_files, is_bound=True)
    return files._replace(warnings=tuple(dict.fromkeys((*warnings, *files.interior.warnings, *files.cover.warnings))))


def _print_interior(
    context: BuildContext, book: Book, cover: Cover, options: tuple[str, ...], trim: Paper, shop: Shop
) -> _Interior | Misfits | Overruns:
    """Prints a title page, the body and any padding. A thick book is laid out again with the gutter that it needs."""
    _check_margins(trim, shop)
    counts = PageCounts(
        budget=page_budget(context.game, trim, is_booklet=False),
        multiple=min(shop.bindings, key=lambda binding: binding.least).multiple,
        before=1,
        after=0,
    )
    while True:
        body = lay_out_body(context, book, options, trim, counts)
        if not isinstance(body, BookBody):
            return body
        binding, page_count = shop.binding_for(1 + body.page_count)
        if shop.gutter_for(page_count) <= trim.gutter:
            break
        trim = trim._replace(gutter=shop.gutter_for(page_count))
        _check_margins(trim, shop)
    pages = [CoverSetter(context.typesetter, trim, cover).title_page(), *body.pages()]
    pages += padding_pages(context, options, trim, first_page=len(pages) + 1, count=page_count - len(pages))
    document = write_book(context, (_with_bleed(page, trim.bleed) for page in pages), "long", is_tagged=False)
    if isinstance(document, Misfits):
        return document
    return _Interior(structs.replace(body.describe(document), covers=0), binding)


def _check_margins(trim: Paper, shop: Shop) -> None:
    if min(trim.width - trim.gutter, trim.height) - 2 * trim.safe_margin < _MIN_TEXT_AREA:
        message = f"The margins of {shop.name} leave no room for text on {_format_size(*trim.size)}."
        raise Fault(message, "Use a larger `paper=…`.").at(shop.place)


def _with_bleed(page: Frame, bleed: float) -> Frame:
    return Frame(page.width + 2 * bleed, page.height + 2 * bleed, [Placed(bleed, bleed, page)], holds_pages=True)


def _format_size(*lengths: float) -> str:
    """Returns lengths in points as text such as `148 × 210 mm (5.827 × 8.268 in)`."""
    millimetres = " × ".join(f"{round(length / MM, 1):g}" for length in lengths)
    inches = " × ".join(f"{round(length / 72, 3):g}" for length in lengths)
    return f"{millimetres} mm ({inches} in)"
