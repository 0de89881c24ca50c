"""The convention packet: roster, pick list, sheets backed by the rules, and name tents."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from publisher.content import model
from publisher.documents.book import Manuscript
from publisher.documents.filling import Filler, word
from publisher.documents.listings import listing_table
from publisher.documents.sheet import provenance
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.language import markup
from publisher.language.ids import slug
from publisher.pdf import blocks, handouts
from publisher.pdf.book import BookSetter
from publisher.pdf.box import Box, Destination, marked
from publisher.pdf.galley import Setting
from publisher.pdf.paper import Paper
from publisher.pdf.sheets import foot
from publisher.pdf.text import Setter

_SMALLEST_REFERENCE = 9.0
_SECTIONS_BY_DEFAULT = 20


class Packet:
    """Every piece starts on the front of a leaf, so that it can be printed double-sided and handed out."""

    def __init__(self, setter: Setter, paper: Paper, party: Party, event: str) -> None:
        self.setter, self.paper, self.party, self.event = setter, paper, party, event
        self.game = party.game
        self.manuscript = Manuscript(self.game, self.game.chapters, party.options)
        self.blank = Box(*paper)
        removed = self.game.book_text.removed_sections
        self.excerpts = (
            tuple(one for one in self.game.packet.reference.sections if slug(one.id) not in removed)
            or tuple(
                model.Excerpt(place=part.place, id=anchor, spare=True)
                for anchor, part in self.manuscript.parts.items()
                if isinstance(part, model.Section)
            )[:_SECTIONS_BY_DEFAULT]
        )
        self._references: dict[tuple[model.Excerpt, ...], list[Box]] = {}

    def pages(self, sheets: Iterable[list[Box]]) -> Iterator[Box]:
        packet = self.game.packet
        yield from self._listing(packet.roster, "roster")
        yield from self._listing(packet.pick_list, "pick-list")
        for character, sheet in zip(self.party.characters, sheets, strict=True):
            yield from self._whole_leaves([*sheet, *self._reference(character)])
        yield from self._tents(packet.tent)

    def _whole_leaves(self, pages: list[Box]) -> list[Box]:
        return pages + [self.blank] * (len(pages) % 2)

    def _fill(self) -> Filler:
        """Titles are for the whole party, so they see its first character."""
        return Filler(self.party.characters[0].scope())

    def _listing(self, listing: model.Listing, anchor: str) -> list[Box]:
        fill = self._fill()
        title, text, feet = fill.text(listing.title), fill.text(listing.text), (provenance(self.party), self.event)
        first, *rest = handouts.listing(self.setter, self.paper, title, text, listing_table(self.party, listing), feet)
        return self._whole_leaves([marked(first, Destination(anchor, markup.plain(title))), *rest])

    def _reference(self, character: Character) -> list[Box]:
        wanted = tuple(excerpt for excerpt, _ in Filler(character.scope()).present(self.excerpts))
        if wanted not in self._references:
            self._references[wanted] = self._set_reference(wanted) if wanted else []
        return self._references[wanted]

    def _set_reference(self, wanted: tuple[model.Excerpt, ...]) -> list[Box]:
        title = self._fill().text(self.game.packet.reference.title)
        sections = {excerpt: self.manuscript.excerpt(excerpt) for excerpt in wanted}
        sizes = structs.replace(self.game.theme.sizes, smallest=_SMALLEST_REFERENCE)
        while True:
            prose = [blocks.Heading(1, title), *(block for section in sections.values() for block in section)]
            book = BookSetter(self.setter, self.paper, prose, "", sizes=sizes, columns=2)
            flow = book.lay(Setting(sizes.smallest, 0))
            spare = [excerpt for excerpt in sections if excerpt.spare]
            if len(flow.pages) == 1 or not spare:
                break
            del sections[spare[-1]]
        flow = book.fitted(len(flow.pages), passes=4)
        bottom = foot(self.setter, self.game.title, self.event, book.frame.width)
        return [book.page(flow.draw(page), bottom) for page in flow.pages]

    def _tents(self, tent: model.Tent) -> Iterator[Box]:
        people = []
        for character in self.party.characters:
            fill = Filler(character.scope())
            label = " · ".join(filter(None, [f"{word(self.game, 'number')} {character.order.number}", self.event]))
            people.append(blocks.Tent(fill.text(tent.name), fill.text(tent.under), fill.cards(tent.cards), label))
        title = markup.plain(self._fill().text(tent.title))
        pages = handouts.tents(self.setter, self.paper, people, word(self.game, "fold"), word(self.game, "cut"))
        for index, page in enumerate(pages):
            yield from self._whole_leaves([page if index else marked(page, Destination("tents", title))])
