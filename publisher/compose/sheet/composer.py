"""Composes a whole character sheet, filled or blank, from the game's `sheet.yaml`."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import structs

from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import BlankEvaluator, Evaluator
from publisher.compose.sheet.classes import values_for_class
from publisher.compose.sheet.context import SheetContext
from publisher.compose.sheet.footer import origin_line
from publisher.compose.sheet.panels import compose_panels
from publisher.compose.sheet.party_notes import note_lines
from publisher.document.sheet import Footer, Lines, Panel, Sheet
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.errors import Place, UserError
from publisher.formula.format_value import format_value
from publisher.game import model
from publisher.game.game import Game
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

if TYPE_CHECKING:
    from publisher.compose.sheet.custom_pages import CustomPageComposer
    from publisher.compose.sheet.field_recorder import FieldRecorder
    from publisher.document.sheet_fields import SheetField

_Layout: TypeAlias = model.Sheet | model.Layout  # the sheet's own panels and pages, or another set of them


class SheetComposer:
    """Composes the sheets of one document, which share a cache and warn only once of each thing."""

    def __init__(self, game: Game, event: str = "", is_fillable: bool = False) -> None:
        self.game, self.event, self.is_fillable = game, event, is_fillable
        self.cache = DocumentCache(game)

    def filled(self, party: Party, character: Character, is_compact: bool = False) -> Sheet:
        earlier_warnings = len(self.cache.warnings)
        evaluator = Evaluator.for_character(self.cache, character)
        layout, context = self._layout(evaluator), self._context(party, character, is_compact)
        has_notes = character.names["loot"] or character.names["notes"]
        number_labels = self._recorded(party, character, context).number_labels if character.adjustments else ()
        notes = note_lines(self.game, character, number_labels, _names_on_pages(layout, evaluator) if has_notes else ())
        context = context._replace(notes=notes) if notes else context
        name, origin = _sheet_name(self.game, character), origin_line(party, character)
        sheet = self._sheet(layout, evaluator, context, name, origin)
        is_edited = character.request.given and evaluator.is_edited
        if is_edited and (unplaced := self._unplaced_items(party, character, layout, sheet, context)):
            context = context._replace(notes=(*unplaced, *notes))
            sheet = self._sheet(layout, Evaluator.for_character(self.cache, character), context, name, origin)
        return self._with_new_warnings(sheet, earlier_warnings)

    def fields(self, party: Party, character: Character) -> "list[SheetField]":
        """Returns the form fields of a character's sheet, each with what it shows."""
        context = self._context(party, character, is_compact=False)
        ruled = [panel.body for panel in self.filled(party, character).panels if isinstance(panel.body, Lines)]
        notes = tuple(text for lines in ruled for text in lines.written)
        return self._recorded(party, character, context._replace(notes=notes)).fields

    def blank(self, options: tuple[str, ...], is_compact: bool = False, of_class: Any = None) -> Sheet:
        game, earlier_warnings = self.game, len(self.cache.warnings)
        class_values = values_for_class(game, of_class)
        evaluator = BlankEvaluator.for_sheet(self.cache, options, class_values)
        class_name = plain(format_value(evaluator.scope, of_class))
        facts = [game.title, class_name] if class_name else [game.title]
        if options:
            facts.append(f"{game.word('options')} {', '.join(options)}")
        context = SheetContext(is_compact=is_compact, class_step=next(iter(class_values), ""), class_name=class_name)
        name = class_name or game.word("blank_sheet")
        sheet = self._sheet(self._layout(evaluator), evaluator, context, name, " · ".join(facts))
        return self._with_new_warnings(sheet, earlier_warnings)

    def notes(self) -> Sheet:
        """Returns a page of nothing but ruled lines."""
        place = self.game.sheet.place
        ruled = Panel(place, Lines(place, 1, fills=True), self.game.word("notes"))
        return Sheet(place, "", (ruled,), Footer(place, "", self.game.title), self.game.sheet.frame)

    def _context(self, party: Party, character: Character, is_compact: bool) -> SheetContext:
        context = SheetContext(str(character.number), name_place(character), is_compact=is_compact)
        if not self.is_fillable:
            return context
        from publisher.compose.sheet.field_sources import FieldSources

        return context._replace(field_sources=FieldSources(party.plan, character))

    def _recorded(self, party: Party, character: Character, context: SheetContext) -> "FieldRecorder":
        """Composes a character's sheet, and returns only the record of what it shows where."""
        from publisher.compose.sheet.field_recorder import FieldRecorder

        recorder, evaluator = FieldRecorder(party.plan, character), Evaluator.for_character(self.cache, character)
        self._sheet(self._layout(evaluator), evaluator, context._replace(recorder=recorder, is_compact=False))
        return recorder

    def _layout(self, evaluator: Evaluator) -> _Layout:
        sheet = self.game.sheet
        return next((layout for layout in sheet.layouts if evaluator.holds(layout.when)), sheet)

    def _sheet(
        self, layout: _Layout, evaluator: Evaluator, context: SheetContext, name: str = "", origin: str = ""
    ) -> Sheet:
        custom_pages = [
            self._custom_pages.page(page, evaluator, context.recorder)
            for page in layout.pages
            if evaluator.holds(page.when)
        ]
        return Sheet(
            layout.place,
            name,
            compose_panels(layout.panels, evaluator, context),
            Footer(layout.place, origin, self.event),
            is_framed=self.game.sheet.frame if layout.frame is None else layout.frame,
            is_landscape=self.game.sheet.landscape if layout.landscape is None else layout.landscape,
            custom_pages=tuple(custom_pages),
        )

    @cached_property
    def _custom_pages(self) -> "CustomPageComposer":
        from publisher.compose.sheet.custom_pages import CustomPageComposer

        return CustomPageComposer(self.game)

    def _unplaced_items(
        self, party: Party, character: Character, layout: _Layout, sheet: Sheet, context: SheetContext
    ) -> tuple[Inline, ...]:
        """Returns a line for each item that the GM gave the character and that the sheet does not print."""
        from publisher.compose.sheet.unplaced_items import gm_items, lines_for_unprinted

        if not (items := gm_items(party.plan, character)):
            return ()
        step = self.game.recipe.class_step
        class_values = {str(step): character.names[step]} if step and character.names.get(step) not in items else {}
        composer = SheetComposer(self.game)  # a separate one, so that its warnings are not given to this sheet
        try:
            evaluator = BlankEvaluator.for_sheet(composer.cache, party.options, class_values)
            blank = composer._sheet(layout, evaluator, context)
        except UserError:  # a mistake that shows only on the blank sheet must not stop this one
            blank = composer.notes()
        return lines_for_unprinted(items, Evaluator.for_character(self.cache, character), sheet, blank)

    def _with_new_warnings(self, sheet: Sheet, earlier_warnings: int) -> Sheet:
        if len(self.cache.warnings) == earlier_warnings:
            return sheet
        return structs.replace(sheet, warnings=tuple(self.cache.warnings.values())[earlier_warnings:])


def name_place(character: Character) -> Place | None:
    """Returns where a character's name is written: in their party file, or else in the table that it came from."""
    entry = character.request.entry
    return entry.place if entry else getattr(character.names["name"], "place", None)


def _sheet_name(game: Game, character: Character) -> str:
    """Returns the name for a sheet's bookmark or file. A character with no name goes by their number."""
    return character.name or f"{game.word('number_head')} {character.number}"


def _names_on_pages(layout: _Layout, evaluator: Evaluator) -> set[str]:
    """Returns the names that the author's own pages print."""
    values = [value for page in layout.pages if evaluator.holds(page.when) for value in page.values if value.text]
    shown = [value for value in values if (not value.when if value.for_each else evaluator.holds(value.when))]
    formulas = [formula for value in shown for formula in (value.text, value.for_each and value.for_each.items)]
    return {name for formula in formulas if formula for name in formula.names}
