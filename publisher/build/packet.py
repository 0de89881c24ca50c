"""Puts a convention packet's pages in order, so that what goes to one person starts on the front of a sheet."""

from collections.abc import Iterator

from publisher.build.context import BookmarkedPages, BuildContext, as_part
from publisher.build.sheet_options import SheetOptions
from publisher.compose.packet.composer import PacketComposer
from publisher.document.sheet import RulesReference
from publisher.engine.party import Party
from publisher.layout.frame import Frame
from publisher.layout.packet.listings import listing_pages
from publisher.layout.packet.rules_page import rules_pages
from publisher.layout.packet.tents import tent_pages
from publisher.layout.paper import Paper
from publisher.richtext.inline import plain


def packet_pages(
    context: BuildContext, party: Party, options: SheetOptions, sheets: Iterator[BookmarkedPages]
) -> Iterator[Frame]:
    """Yields the packet's pages, with a blank one wherever a handout would be printed on the back of another."""
    paper, page_count = Paper.named(options.paper), 0
    for handout in _handouts(context, party, options, sheets):
        if options.is_duplex and page_count % 2:
            yield Frame(paper.width, paper.height)
            page_count += 1
        for bookmark, pages in handout:
            yield from as_part(pages, bookmark)
            page_count += len(pages)
    if options.is_duplex and options.cards and page_count % 2:
        yield Frame(paper.width, paper.height)


def _handouts(
    context: BuildContext, party: Party, options: SheetOptions, sheets: Iterator[BookmarkedPages]
) -> Iterator[list[BookmarkedPages]]:
    """Yields each thing that needs its own paper. A table's stay together, and the tents come last, to be cut up."""
    game, typesetter = context.game, context.typesetter
    paper, pieces = Paper.named(options.paper), options.chosen_pieces
    composer = PacketComposer(party, options.event)
    listing_by_piece = {"roster": game.packet.roster, "picks": game.packet.pick_list}
    rules_by_reference: dict[RulesReference | None, list[Frame]] = {None: []}
    for table in party.tables:
        listings = [composer.listing(spec, table) for piece, spec in listing_by_piece.items() if piece in pieces]
        parts = [
            BookmarkedPages(plain(listing.title), listing_pages(typesetter, paper, listing)) for listing in listings
        ]
        # The pick list comes back to the GM, so it can be on the back of the roster.
        if parts and all(len(part.pages) == 1 for part in parts):
            yield parts
        else:
            yield from ([part] for part in parts)
        for character in table.characters:
            reference = composer.reference(character) if "rules" in pieces else None
            if reference is not None and reference not in rules_by_reference:
                rules_by_reference[reference] = rules_pages(typesetter, paper, reference)
                if "sheets" not in pieces:
                    yield [BookmarkedPages(plain(reference.title), rules_by_reference[reference])]
            if "sheets" in pieces:
                name, pages = next(sheets)
                yield [BookmarkedPages(name, pages + rules_by_reference[reference])]
    if "tents" in pieces:
        tents, bookmark = list(map(composer.tent, party.characters)), plain(composer.title(game.packet.tent.title))
        for index, page in enumerate(tent_pages(typesetter, paper, tents, game.word("fold"), game.word("cut"))):
            yield [BookmarkedPages("" if index else bookmark, [page])]
