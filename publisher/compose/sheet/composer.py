"""A character, or nobody, on the game's sheet."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import structs

from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import BlankEvaluator, Evaluator
from publisher.compose.sheet.classes import names_for
from publisher.compose.sheet.entries import cards_of, entries_of
from publisher.compose.sheet.footer import origin
from publisher.compose.sheet.gaps import with_gaps
from publisher.compose.sheet.party_notes import written_lines
from publisher.compose.sheet.slots import table_of
from publisher.compose.sheet.tracks import tracks_of
from publisher.document.sheet import Entries, Entry, Footer, Lines, Masthead, Panel, Sheet, Slots, StatBoxes, Tracks
from publisher.document.tables import Figure, Table
from publisher.engine.blanks import GAP
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.errors import Place, UserError
from publisher.formula.format_value import format_value
from publisher.formula.scope import Scope
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.game.game import Game
from publisher.richtext.inline import join, plain
from publisher.richtext.tree import Inline

if TYPE_CHECKING:
    from publisher.compose.sheet.custom_pages import CustomPageComposer

_COMPACT_PICTURE = 0.7  # of its usual height
_LINES_FOR_A_LIST = 3  # on a blank sheet, for what a character would have


_Moved = dict[model.Entry, model.Card]  # entries that are printed beside a card


class _Owner(NamedTuple):
    """Whose sheet it is. A compact one drops the spare panels and empty lines, but nothing of the character's own."""

    number: str  # empty for nobody
    written: tuple[Inline, ...]  # their things that have no place, adjustments, loot and notes
    place: Place | None  # where their name is written
    is_compact: bool
    known: frozenset[str] = frozenset()  # on a blank sheet, the name of its class step
    class_name: str = ""  # and what that class is called
    is_a_card: bool = False


def place_of(character: Character) -> Place | None:
    """Where a character's own words come from."""
    entry = character.request.entry
    return entry.place if entry else getattr(character.names["name"], "place", None)


def name_of(game: Game, character: Character) -> str:
    """For a bookmark or a file. One whose name is left for the player goes by their number."""
    return character.name or f"{game.word('number_head')} {character.number}"


class SheetComposer:
    def __init__(self, game: Game, event: str = "") -> None:
        self.game, self.event, self.cache = game, event, DocumentCache(game)

    def filled(self, party: Party, character: Character, is_compact: bool = False) -> Sheet:
        game, fill, told = self.game, Evaluator.for_character(self.cache, character), len(self.cache.warnings)
        scope, layout = fill.scope, self._layout(fill)
        placed = _placed_by(layout, fill) if scope["loot"] or scope["notes"] else ()
        written = written_lines(self.cache, layout, character, placed)
        owner = _Owner(str(character.number), written, place_of(character), is_compact)
        name, foot = name_of(game, character), origin(party, character)
        sheet = self._sheet(layout, fill, owner, name, foot)
        if character.request.given and fill.is_edited and (lines := self._unprinted(party, character, sheet, owner)):
            owner = owner._replace(written=(*lines, *written))
            sheet = self._sheet(layout, Evaluator.for_character(self.cache, character), owner, name, foot)
        return self._with_warnings(sheet, told)

    def _unprinted(self, party: Party, character: Character, sheet: Sheet, owner: _Owner) -> tuple[Inline, ...]:
        from publisher.compose.sheet.unplaced_items import gifts, unprinted

        if not (things := gifts(party.plan, character)):
            return ()
        fill, step = Evaluator.for_character(self.cache, character), self.game.recipe.class_step
        known = {str(step): character.names[step]} if step and character.names.get(step) not in things else {}
        nobody = SheetComposer(self.game)  # whose warnings are not this sheet's
        blank = BlankEvaluator.for_sheet(nobody.cache, party.options, known)
        try:
            bare = nobody._sheet(self._layout(fill), blank, owner, "", "")
        except UserError:  # a fault of the blank's must not stop this one
            bare = nobody.notes()
        return unprinted(things, fill, sheet, bare)

    def _with_warnings(self, sheet: Sheet, told: int) -> Sheet:
        warnings = self.cache.warnings
        return structs.replace(sheet, warnings=tuple(warnings.values())[told:]) if len(warnings) > told else sheet

    def blank(self, options: tuple[str, ...], is_compact: bool = False, of_class: Any = None) -> Sheet:
        game, known = self.game, names_for(self.game, of_class)
        fill = BlankEvaluator.for_sheet(self.cache, options, known)
        name = plain(format_value(fill.scope, of_class))
        foot = [game.title, name] if name else [game.title]
        if options:
            foot.append(f"{game.word('options')} {', '.join(options)}")
        owner, told = _Owner("", (), None, is_compact, frozenset(known), name), len(self.cache.warnings)
        sheet = self._sheet(self._layout(fill), fill, owner, name or game.word("blank_sheet"), " · ".join(foot))
        return self._with_warnings(sheet, told)

    def _layout(self, fill: Evaluator) -> model.Sheet | model.Layout:
        sheet = self.game.sheet
        return next((layout for layout in sheet.layouts if fill.holds(layout.when)), sheet)

    @cached_property
    def _custom_pages(self) -> "CustomPageComposer":
        from publisher.compose.sheet.custom_pages import CustomPageComposer

        return CustomPageComposer(self.game)

    def _sheet(self, layout: model.Sheet | model.Layout, fill: Evaluator, owner: _Owner, name: str, foot: str) -> Sheet:
        sheet, place = self.game.sheet, layout.place
        return Sheet(
            place,
            name,
            self._panels(layout.panels, fill, owner),
            Footer(place, foot, self.event),
            sheet.frame if layout.frame is None else layout.frame,
            sheet.landscape if layout.landscape is None else layout.landscape,
            tuple([self._custom_pages.page(page, fill) for page in layout.pages if fill.holds(page.when)]),
        )

    def notes(self) -> Sheet:
        place = self.game.sheet.place
        ruled = Panel(place, Lines(place, 1, fills=True), self.game.word("notes"))
        return Sheet(place, "", (ruled,), Footer(place, "", self.game.title), self.game.sheet.frame)

    def panels_apart(self, panels: tuple[model.Panel, ...], fill: Evaluator, is_filled: bool) -> tuple[Panel, ...]:
        """Some that are not the sheet's, such as a card's."""
        return self._panels(
            panels, fill, _Owner(str(fill.scope["number"]) if is_filled else "", (), None, False, is_a_card=True)
        )

    def _panels(self, given: tuple[model.Panel, ...], whole: Evaluator, owner: _Owner) -> tuple[Panel, ...]:
        kinds = (None, "filled" if owner.number else "blank", "half" if owner.is_compact else None)
        wanted = [(panel, fill) for panel in given if panel.only in kinds for fill in _copies(panel, whole)]
        kept = dict.fromkeys([panel for panel, _ in wanted if not (owner.is_compact and panel.spare)])
        moved = _moved_entries([panel for panel in kept if not panel.for_each], whole)
        panels, unplaced = [], owner.written
        for panel, fill in wanted:
            written = unplaced if type(panel) is model.LinesPanel and panel.fill else ()
            if (written or panel in kept) and (body := self._body(panel, fill, owner, written, moved)):
                table = body.table if isinstance(body, Slots) else body
                title = fill.text(panel.title) or (table.title if isinstance(table, Table) else "")
                hint, varies = fill.text(panel.hint), fill.depends_on_character(panel.hint)
                spare = panel.spare_columns if type(panel) is model.TablePanel else ()
                panels.append(Panel(panel.place, body, title, hint, panel.width, panel.below, varies, spare))
                unplaced = () if written else unplaced
        if unplaced:
            place = owner.place or self.game.sheet.place
            panels.append(Panel(place, Lines(place, 0, not owner.is_compact, unplaced), self.game.word("notes")))
        return tuple(panels)

    def _body(
        self, panel: model.Panel, fill: Evaluator, owner: _Owner, written: tuple[Inline, ...], moved: _Moved
    ) -> Masthead | StatBoxes | Table | Slots | Entries | Lines | Figure | Tracks | None:
        """None for a panel with nothing in it."""
        if type(panel) is model.TextPanel:
            return _text(panel, fill, moved, with_room=not (owner.number or owner.is_a_card))
        if type(panel) is model.TablePanel:
            return table_of(panel, fill, with_spare_rows=not (owner.is_compact and owner.number))
        if type(panel) is model.CardsPanel:
            remarks: dict[model.Card, tuple[Entry, ...]] = {}
            for entry, card in moved.items():
                if card in panel.cards:
                    remarks[card] = remarks.get(card, ()) + entries_of([entry], fill, is_blank=not owner.number)
            cards = cards_of(panel.cards, fill, remarks)
            return StatBoxes(panel.place, cards) if cards else None
        if type(panel) is model.HeadingPanel:
            return self._masthead(panel.heading, fill, owner)
        if type(panel) is model.LinesPanel:
            count = 0 if owner.is_compact and written else panel.lines
            return Lines((written and owner.place) or panel.place, count, panel.fill, written)
        if type(panel) is model.TracksPanel:
            return tracks_of(panel, fill)
        assert isinstance(panel, model.PicturePanel)
        height = panel.height * (_COMPACT_PICTURE if owner.is_compact else 1)
        return fill.figure(panel.picture, panel.description or panel.title, height)

    def _masthead(self, head: model.Heading, fill: Evaluator, owner: _Owner) -> Masthead:
        text, name = fill.text, fill.text(head.name)
        captions = tuple(map(text, head.captions)) or (self.game.word("name"),)

        if owner.number:  # only a name that is left for the player needs one
            captions = () if name else captions[:1]

        def if_known(words: TextTemplate | None) -> Inline:
            is_of_class = words and words.names & owner.known and fill.scope.knows(words.names)
            if words and owner.number and (gaps := [key for key in words.names if fill.scope.get(key) == GAP]):
                return _with_captioned_gaps(fill, gaps).text(words)
            return text(words) if owner.number or is_of_class else ""

        over, under, blanks = text(head.over), if_known(head.under), cards_of(head.blanks, fill)
        if head.under and not (owner.number or under or captions[1:]):
            under = with_gaps(text(head.under) or GAP)  # with no caption, its own words say what to write
        said = [over, under, *(blank.value for blank in blanks)]
        if owner.class_name and not any(owner.class_name.casefold() in plain(one).casefold() for one in said):
            over = join(over, " · " if over else "", owner.class_name)
        return Masthead(
            place=owner.place or head.place,
            over=over,
            name=name,
            under=under,
            text=if_known(head.text),
            blanks=blanks,
            number=owner.number,
            captions=captions,
            values=fill.varying_texts(head, name=head.name, under=head.under, text=head.text),
            has_portrait=head.portrait or head.picture is not None,
            picture=fill.figure(head.picture, head.under) if head.picture else None,
        )


def _with_captioned_gaps(fill: Evaluator, keys: list[str]) -> Evaluator:
    """Among other words, a line to write on must say what it is for."""
    lines = {key: f"{key.replace('_', ' ').capitalize()}:\xa0{GAP * 9}" for key in keys}
    return Evaluator(
        fill.cache,
        Scope(lines, fill.scope.work_budget, fill.scope),
        fill.row_place,
        fill.constant_names,
        fill.character,
    )


def _placed_by(layout: model.Sheet | model.Layout, fill: Evaluator) -> set[str]:
    """The names that an author's own pages print."""
    values = [value for page in layout.pages if fill.holds(page.when) for value in page.values if value.text]
    shown = [value for value in values if (not value.when if value.for_each else fill.holds(value.when))]
    formulas = [one for value in shown for one in (value.text, value.for_each and value.for_each.items) if one]
    return {name for formula in formulas for name in formula.names}


def _copies(panel: model.Panel, fill: Evaluator) -> Iterator[Evaluator]:
    """One for each time that a panel prints. A blank sheet has an empty one for what a character would have."""
    loop, own = panel.for_each, [one for _, one in fill.visible_parts([panel])]
    yield from own
    least = max(panel.copies, bool(loop and not fill.scope.knows(loop.items.names)))
    if least > len(own):
        spare = fill.for_spare_copy(loop)
        if (loop and panel.when and loop.name in panel.when.names) or spare.holds(panel.when):
            yield from [spare] * (least - len(own))


def _moved_entries(panels: list[model.Panel], fill: Evaluator) -> _Moved:
    """An entry whose card is not on this sheet stays in its own panel, so that a hack cannot lose it."""
    entries = [entry for panel in panels if type(panel) is model.TextPanel for entry in panel.entries if entry.beside]
    ids = {entry.beside for entry in entries}
    cards = {
        card.id: card
        for panel in reversed(panels)
        if type(panel) is model.CardsPanel
        for card in panel.cards
        if card.id in ids and not card.for_each and fill.holds(card.when)
    }
    return {entry: cards[entry.beside] for entry in entries if entry.beside in cards}


def _text(panel: model.TextPanel, fill: Evaluator, moved: _Moved, with_room: bool) -> Entries | Lines | None:
    is_blank = isinstance(fill, BlankEvaluator)
    staying = [entry for entry in panel.entries if entry not in moved]
    if entries := entries_of(staying, fill, is_blank):
        if with_room:
            entries = tuple([one for entry in staying for one in entries_of([entry], fill, True) or _room(entry, fill)])
        return Entries(panel.place, entries, panel.columns, panel.small)
    has_list = any(entry.for_each and not entry.when for entry in staying)
    return Lines(panel.place, _LINES_FOR_A_LIST) if has_list and is_blank else None


def _room(entry: model.Entry, fill: Evaluator) -> tuple[Entry, ...]:
    """Lines among a blank sheet's entries, for a list that a character would have."""
    is_unknown = entry.for_each and not entry.when and not fill.scope.knows(entry.for_each.items.names)
    return (Entry(entry.place, "", "", values=frozenset(["text"])),) * _LINES_FOR_A_LIST if is_unknown else ()
