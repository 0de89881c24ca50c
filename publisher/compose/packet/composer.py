"""Composes a convention packet's pieces: the roster, the pick list, the rules for sheets' backs, and name tents."""

from functools import cached_property

from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.compose.packet.listings import class_text, listing_table, row_details
from publisher.compose.packet.rules_excerpt import ReferenceComposer
from publisher.compose.sheet.composer import name_place
from publisher.compose.sheet.footer import origin_line
from publisher.compose.sheet.stat_boxes import compose_stat_boxes
from publisher.document.sheet import Footer, Listing, RulesReference, Tent
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.richtext.inline import join
from publisher.richtext.tree import Inline


class PacketComposer:
    """Composes the packet's pieces for a batch, which may be split into a party for each of several tables."""

    def __init__(self, party: Party, event: str) -> None:
        self.party, self.game, self.event = party, party.game, event
        self.cache = DocumentCache(party.game)
        self._has_several_tables = any(character.request.party != 1 for character in party.characters)
        self._origin = origin_line(party)

    def title(self, text: TextTemplate | None) -> Inline:
        """Returns a text that is for the whole packet. Its formulas see the first character."""
        return Evaluator(self.cache, self.party.characters[0].scope()).text(text)

    def _table_label(self, character: Character) -> str:
        """Returns a label such as `Table 2`, or nothing if there is only one table."""
        return f"{self.game.word('table')} {character.request.party}" if self._has_several_tables else ""

    def listing(self, listing: model.CharacterList, table: Party | None = None) -> Listing:
        """Returns the roster or the pick list, for the party at one table or else for everyone."""
        table = table or self.party
        footer, table_label = Footer(listing.place, self._origin, self.event), self._table_label(table.characters[0])
        title = join(self.title(listing.title), f" · {table_label}" if table_label else "")
        rows = listing_table(table, listing)
        return Listing(listing.place, title, self.title(listing.text), rows, footer, row_details(table, listing))

    @cached_property
    def _references(self) -> ReferenceComposer:
        title = self.title(self.game.packet.reference.title)
        return ReferenceComposer(self.game, self.party.options, title, self.event)

    def reference(self, character: Character) -> RulesReference | None:
        """Returns the rules for the back of a character's sheet, or None if no excerpt applies to them."""
        return self._references.reference_for(Evaluator.for_character(self.cache, character))

    def tent(self, character: Character) -> Tent:
        """Returns the folded card that stands in front of a player."""
        tent, evaluator = self.game.packet.tent, Evaluator.for_character(self.cache, character)
        number = f"{self.game.word('number')} {character.number}"
        footer = " · ".join(filter(None, [self._table_label(character), number, self.event]))
        place = name_place(character) or tent.place
        under = evaluator.text(tent.under or class_text(self.game, tent))
        return Tent(place, evaluator.text(tent.name), under, compose_stat_boxes(tent.cards, evaluator), footer)
