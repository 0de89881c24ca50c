"""Prints what was rolled: a generator's things in the book's columns, or other results as a list."""

from collections.abc import Callable

from publisher.build.context import BuildContext, as_part
from publisher.compose.book.generated_things import GeneratorComposer
from publisher.document.sheet import Listing
from publisher.engine.party import Party
from publisher.layout.book.setter import BookSetter
from publisher.layout.paper import Paper
from publisher.layout.paragraph import at
from publisher.output.document import Document
from publisher.richtext.inline import plain


def print_things(
    press: BuildContext, batch: Party, paper: str, setter_for: Callable[..., BookSetter] = BookSetter
) -> Document:
    section = GeneratorComposer(batch).section()
    with at(section):
        setter = setter_for(press.typesetter, Paper.named(paper), [section])
        foot = f"{press.game.title} · {press.game.word('seed')} {batch.seed}"
        pages = setter.pages(setter.fitter.tidiest(1, 0), foot)
    return press.write(as_part(pages, ""), plain(section.title), "one side")


def print_listing(press: BuildContext, listing: Listing, paper: str) -> Document:
    from publisher.layout.packet.handouts import listing_pages

    title = plain(listing.title)
    return press.write(as_part(listing_pages(press.typesetter, Paper.named(paper), listing), title), title, "one side")
