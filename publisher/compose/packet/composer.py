"""What a convention packet adds to the sheets: a roster, a pick list, rules for their backs, and name tents."""

from functools import cached_property

from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.compose.packet.listings import class_text, dossiers, listing_table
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
    def __init__(self, party: Party, event: str) -> None:
        self.party, self.game, self.event = party, party.game, event
        self.cache = DocumentCache(party.game)
        self._has_tables = any(one.request.party != 1 for one in party.characters)
        self._origin = origin_line(party)

    def title(self, text: TextTemplate | None) -> Inline:
        """Titles are for the whole party, so they see its first character."""
        return Evaluator(self.cache, self.party.characters[0].scope()).text(text)

    def _table_of(self, character: Character) -> str:
        """Nothing, if there is only one."""
        return f"{self.game.word('table')} {character.request.party}" if self._has_tables else ""

    def listing(self, listing: model.CharacterList, table: Party | None = None) -> Listing:
        """Of one table, or else of everyone."""
        table = table or self.party
        foot, where = Footer(listing.place, self._origin, self.event), self._table_of(table.characters[0])
        title = join(self.title(listing.title), f" · {where}" if where else "")
        rows = listing_table(table, listing)
        return Listing(listing.place, title, self.title(listing.text), rows, foot, dossiers(table, listing))

    @cached_property
    def _references(self) -> ReferenceComposer:
        title = self.title(self.game.packet.reference.title)
        return ReferenceComposer(self.game, self.party.options, title, self.event)

    def reference(self, character: Character) -> RulesReference | None:
        return self._references.reference_for(Evaluator.for_character(self.cache, character))

    def tent(self, character: Character) -> Tent:
        tent, fill = self.game.packet.tent, Evaluator.for_character(self.cache, character)
        number = f"{self.game.word('number')} {character.number}"
        foot = " · ".join(filter(None, [self._table_of(character), number, self.event]))
        place = name_place(character) or tent.place
        under = fill.text(tent.under or class_text(self.game, tent))
        return Tent(place, fill.text(tent.name), under, compose_stat_boxes(tent.cards, fill), foot)
