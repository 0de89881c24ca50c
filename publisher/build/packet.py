"""A packet's pages in order. What goes to one person starts on the front of a leaf, so that it can be handed out."""

from collections.abc import Iterator

from publisher.build.context import BuildContext, as_part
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

Part = tuple[str, list[Frame]]  # a bookmark and its pages


def packet_pages(press: BuildContext, party: Party, layout: SheetOptions, sheets: Iterator[Part]) -> Iterator[Frame]:
    """Printed on both sides, a blank page goes wherever the next piece would be on the back of another's."""
    paper, count = Paper.named(layout.paper), 0
    for parts in _handouts(press, party, layout, sheets):
        if layout.is_duplex and count % 2:
            yield Frame(paper.width, paper.height)
            count += 1
        for bookmark, pages in parts:
            yield from as_part(pages, bookmark)
            count += len(pages)
    if layout.is_duplex and layout.cards and count % 2:
        yield Frame(paper.width, paper.height)


def _handouts(press: BuildContext, party: Party, layout: SheetOptions, sheets: Iterator[Part]) -> Iterator[list[Part]]:
    """Each takes leaves of its own. A table's pieces stay together, and all the tents come last, to be cut up."""
    game, typesetter = press.game, press.typesetter
    paper, pieces = Paper.named(layout.paper), layout.chosen_pieces
    composer = PacketComposer(party, layout.event)
    listings = [
        own for piece, own in (("roster", game.packet.roster), ("picks", game.packet.pick_list)) if piece in pieces
    ]
    backs: dict[RulesReference | None, list[Frame]] = {None: []}
    for table in party.tables:
        lists = [composer.listing(listing, table) for listing in listings]
        parts = [(plain(one.title), listing_pages(typesetter, paper, one)) for one in lists]
        # The pick list comes back to the GM, so it can be on the back of the roster.
        if parts and all(len(pages) == 1 for _, pages in parts):
            yield parts
        else:
            yield from ([part] for part in parts)
        for character in table.characters:
            reference = composer.reference(character) if "rules" in pieces else None
            if reference is not None and reference not in backs:
                backs[reference] = rules_pages(typesetter, paper, reference)
                if "sheets" not in pieces:
                    yield [(plain(reference.title), backs[reference])]
            if "sheets" in pieces:
                name, pages = next(sheets)
                yield [(name, pages + backs[reference])]
    if "tents" in pieces:
        tents, bookmark = list(map(composer.tent, party.characters)), plain(composer.title(game.packet.tent.title))
        tent_sheets = tent_pages(typesetter, paper, tents, game.word("fold"), game.word("cut"))
        for index, page in enumerate(tent_sheets):
            yield [("" if index else bookmark, [page])]
