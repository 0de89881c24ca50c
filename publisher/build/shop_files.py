"""A book for a print shop: its interior, its wrap-round cover, and what to choose when ordering."""

from typing import NamedTuple

from msgspec import structs

from publisher.build.book import Body, back_cover, forgiving, stated_budget
from publisher.build.context import BuildContext
from publisher.build.filler_pages import padding
from publisher.document.prose import Book, Cover
from publisher.errors import Fault, Problem
from publisher.game.game import Game
from publisher.game.model import Binding, Shop
from publisher.layout.book.covers import CoverSetter
from publisher.layout.frame import Frame, Placed
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import at
from publisher.media.assets import FontFile
from publisher.output.document import Document

_LEAST_ROOM = 25 * MM


class ShopFiles(NamedTuple):
    interior: Document
    cover: Document
    shop: str
    order: dict[str, str]  # what to choose, by what the shop is likely to call it
    has_lost_colour: bool  # its interior had some, and is grey
    warnings: tuple[Problem, ...]


def print_for_shop(
    game: Game, fonts: tuple[FontFile, ...], options: tuple[str, ...], paper: str, shop: Shop, in_colour: bool
) -> ShopFiles:
    inside, outside = BuildContext(game, fonts, shop, is_grey=not in_colour), BuildContext(game, fonts, shop)
    trim = Paper.named(paper)._replace(bleed=shop.bleed, safety=shop.safety)

    def printed(book: Book) -> ShopFiles:
        cover = book.cover or Cover(book.place, book.opening, None, "framed", ())
        with at(book):
            interior, binding = _interior(inside, book, cover, options, trim, shop)
            spine = (interior.pages / binding.pages_per_inch * 72 if binding.pages_per_inch else 0) + binding.spine
            covers = CoverSetter(outside.typesetter, trim, cover)
            wrap = covers.wrapped(back_cover(outside, covers), spine, interior.pages > binding.spine_text_over)
        sheet = outside.write([_with_bleed(wrap, shop.bleed)], game.word("rulebook"), "one side", is_tagged=False)
        order = {
            "Size": f"{_measured(trim.width, trim.height)}, with {_measured(shop.bleed)} of bleed",
            "Pages": f"{interior.pages}",
            "Binding": binding.name,
            "Interior": "Colour" if in_colour else "Black and white",
            "Cover": f"{_measured(wrap.width + 2 * shop.bleed, wrap.height + 2 * shop.bleed)}, "
            + (f"with a spine of {_measured(spine)}" if spine else "with no spine"),
        }
        return ShopFiles(interior, sheet, shop.name, order, inside.has_lost_colour, ())

    files, warnings = forgiving(inside, options, printed, is_bound=True)
    return files._replace(warnings=tuple(dict.fromkeys((*warnings, *files.interior.warnings, *files.cover.warnings))))


def _interior(
    press: BuildContext, book: Book, cover: Cover, options: tuple[str, ...], trim: Paper, shop: Shop
) -> tuple[Document, Binding]:
    """A title page, the text, and then useful pages. A thick book is set again with the gutter that it needs."""
    _check_room(trim, shop)
    title, budget = CoverSetter(press.typesetter, trim, cover).title_page(), stated_budget(press.game, trim, False)
    multiple = min(shop.bindings, key=lambda one: one.least).multiple
    while True:
        body = Body(press, book, options, trim, budget, multiple, before=1, after=0)
        binding, count = shop.binding_for(1 + body.count)
        if shop.gutter_for(count) <= trim.gutter:
            break
        trim = trim._replace(gutter=shop.gutter_for(count))
        _check_room(trim, shop)
    pages = [title, *body.pages()]
    pages += padding(press, options, trim, len(pages) + 1, count - len(pages))
    printed = press.write(
        (_with_bleed(page, trim.bleed) for page in pages), press.game.word("rulebook"), "long", is_tagged=False
    )
    return structs.replace(body.described(printed), covers=0), binding


def _check_room(trim: Paper, shop: Shop) -> None:
    if min(trim.width - trim.gutter, trim.height) - 2 * trim.safe < _LEAST_ROOM:
        message = f"The margins of {shop.name} leave no room for text on {_measured(*trim.size)}."
        raise Fault(message, "Use a larger `paper=…`.").at(shop.place)


def _with_bleed(page: Frame, bleed: float) -> Frame:
    return Frame(page.width + 2 * bleed, page.height + 2 * bleed, [Placed(bleed, bleed, page)], holds_pages=True)


def _measured(*lengths: float) -> str:
    millimetres = " × ".join(f"{round(one / MM, 1):g}" for one in lengths)
    return f"{millimetres} mm ({' × '.join(f'{round(one / 72, 3):g}' for one in lengths)} in)"
