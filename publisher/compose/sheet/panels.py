"""Turns the panels of `sheet.yaml` into the document tree's panels. `_panel_body` has a case for each kind."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from publisher.compose.evaluator import Evaluator
from publisher.compose.sheet.context import SheetContext
from publisher.compose.sheet.entries import EntriesBesideCards, compose_text_panel
from publisher.compose.sheet.masthead import compose_masthead
from publisher.compose.sheet.stat_boxes import compose_cards_panel, entries_beside_cards
from publisher.compose.sheet.table_panel import compose_table_panel
from publisher.compose.sheet.tracks import compose_tracks_panel
from publisher.document.sheet import Lines, Panel, PanelBody, Slots
from publisher.document.tables import Table
from publisher.game import model
from publisher.richtext.tree import Inline

_COMPACT_PICTURE = 0.7  # of its usual height


def _panel_body(
    panel: model.Panel, evaluator: Evaluator, context: SheetContext, beside: EntriesBesideCards
) -> PanelBody | None:
    """Returns what goes under a panel's title, or None if it has nothing in it."""
    match panel:
        case model.TextPanel():
            return compose_text_panel(panel, evaluator, context, beside)
        case model.TablePanel():
            return compose_table_panel(panel, evaluator, context)
        case model.CardsPanel():
            return compose_cards_panel(panel, evaluator, context, beside)
        case model.HeadingPanel():
            return compose_masthead(panel.heading, evaluator, context)
        case model.LinesPanel():
            return _ruled_lines(panel, context)
        case model.TracksPanel():
            return compose_tracks_panel(panel, evaluator, context)
        case model.PicturePanel():
            height = panel.height * (_COMPACT_PICTURE if context.is_compact else 1)
            return evaluator.figure(panel.picture, panel.description or panel.title, height)
        case _:
            assert_never(panel)


def compose_panels(panels: Sequence[model.Panel], evaluator: Evaluator, context: SheetContext) -> tuple[Panel, ...]:
    """Returns the panels that this sheet has. The character's notes go in the first that fills, or in one more."""
    sheet_kinds = (None, "blank" if context.is_blank else "filled", "half" if context.is_compact else None)
    copies = [(panel, copy) for panel in panels if panel.only in sheet_kinds for copy in _copies(panel, evaluator)]
    kept = dict.fromkeys([panel for panel, _ in copies if not (context.is_compact and panel.spare)])
    beside = entries_beside_cards([panel for panel in kept if not panel.for_each], evaluator)
    composed = []
    for panel, panel_evaluator in copies:
        takes_notes = bool(context.notes) and type(panel) is model.LinesPanel and panel.fill
        if not (takes_notes or panel in kept):
            continue
        if context.recorder:
            context.recorder.start_panel(panel_evaluator.text(panel.title), panel.for_each)
        if body := _panel_body(panel, panel_evaluator, context, beside):
            composed.append(_titled(panel, body, panel_evaluator, context))
        if takes_notes:
            context = context._replace(notes=())
    if context.notes:
        composed.append(_notes_panel(evaluator, context))
    return tuple(composed)


def _copies(panel: model.Panel, evaluator: Evaluator) -> Iterator[Evaluator]:
    """Yields an evaluator for each time that a panel prints. A blank sheet has an empty copy for an unknown list."""
    loop, filled = panel.for_each, [copy for _, copy in evaluator.visible_parts([panel])]
    yield from filled
    least = max(panel.copies, bool(loop and not evaluator.scope.knows(loop.items.names)))
    if least > len(filled):
        spare = evaluator.for_spare_copy(loop)
        if (loop and panel.when and loop.name in panel.when.names) or spare.holds(panel.when):
            yield from [spare] * (least - len(filled))


def _titled(panel: model.Panel, body: PanelBody, evaluator: Evaluator, context: SheetContext) -> Panel:
    hint, hint_is_value = evaluator.text(panel.hint), evaluator.depends_on_character(panel.hint)
    if context.recorder and hint and hint_is_value:
        context.recorder.record_hint(panel, hint, evaluator)
    return Panel(
        panel.place,
        body,
        title=evaluator.text(panel.title) or _table_title(body),
        hint=hint,
        width=panel.width,
        is_below=panel.below,
        hint_is_value=hint_is_value,
        spare_columns=panel.spare_columns if type(panel) is model.TablePanel else (),
    )


def _table_title(body: PanelBody) -> Inline:
    table = body.table if isinstance(body, Slots) else body
    return table.title if isinstance(table, Table) else ""


def _ruled_lines(panel: model.LinesPanel, context: SheetContext) -> Lines:
    if context.recorder:
        context.recorder.record_lines()
    if not (panel.fill and context.notes):
        return Lines(panel.place, panel.lines, panel.fill)
    return Lines(context.name_place or panel.place, 0 if context.is_compact else panel.lines, True, context.notes)


def _notes_panel(evaluator: Evaluator, context: SheetContext) -> Panel:
    game = evaluator.cache.game
    place, title = context.name_place or game.sheet.place, game.word("notes")
    if context.recorder:
        context.recorder.start_panel(title, None)
        context.recorder.record_lines()
    return Panel(place, Lines(place, 0, fills=not context.is_compact, written=context.notes), title)
