"""Prints the results of `publish roll` as a PDF: a generator's things in the book's columns, or else a list."""

from publisher.build.context import BuildContext, as_part
from publisher.compose.book.generator_blocks import GeneratorComposer
from publisher.document.sheet import Listing
from publisher.engine.party import Party
from publisher.layout.errors import errors_at
from publisher.layout.paper import Paper
from publisher.output.document import Document
from publisher.richtext.inline import plain


def print_things(context: BuildContext, batch: Party, paper: str) -> Document:
    """Prints what a generator has made, such as towns or monsters, laid out like a section of the book."""
    game, section = context.game, GeneratorComposer(batch).section()
    with errors_at(section):
        setter = context.book_setter(Paper.named(paper), [section])
        pages = setter.pages(setter.size_search.tidiest(), f"{game.title} · {game.word('seed')} {batch.seed}")
    return context.write(as_part(pages), plain(section.title), "one side")


def print_listing(context: BuildContext, listing: Listing, paper: str) -> Document:
    """Prints rolls on a table as a titled list."""
    from publisher.layout.packet.listings import listing_pages

    title, pages = plain(listing.title), listing_pages(context.typesetter, Paper.named(paper), listing)
    return context.write(as_part(pages, title), title, "one side")
