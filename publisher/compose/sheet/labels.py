"""What a sheet calls one of a character's numbers. No game says so: we add one to it, and see which figure moves."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.engine.adjustments import adjusted
from publisher.engine.character import Adjustment, Character
from publisher.errors import UserError
from publisher.formula.expression import Formula
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.richtext.inline import words_of

_OPENS_WITH_A_FIGURE = re.compile(r"\W*\w?\d")
_FIGURE = re.compile(r"-?\d{1,12}")


class _Spot(NamedTuple):
    """Where a sheet shows a number."""

    formula: Formula | None
    label: TextTemplate | None
    head: TextTemplate | None = None  # of its column, in a table
    is_limit: bool = False  # the size of a track that another number fills


def label_of(
    adjustment: Adjustment, character: Character, layout: model.Sheet | model.Layout, cache: DocumentCache
) -> str:
    """Empty if the sheet does not show it under a label of its own."""
    scope = character.scope()
    scope[adjustment.step] = adjusted(scope[adjustment.step], adjustment.parts, 1)
    before, after = (_figures(layout, Evaluator(cache, one)) for one in (character.scope(), scope))
    moved = [key for key, figure in before.items() if after.get(key) == figure + 1]
    if not moved:
        return ""
    # Of several, the plainest shows the number itself, and the others something that is worked out from it.
    plainest = min((formula for formula, _, _ in moved), key=lambda one: len(one.text))
    (label, head), *others = [(label, head) for formula, label, head in moved if formula is plainest]
    return head if others else f"{label} {head}".strip()


def _figures(layout: model.Sheet | model.Layout, fill: Evaluator) -> dict[tuple[Formula, str, str], int]:
    """By formula, label and head. Dice count as the sum of their figures, which is enough to see them move."""
    found = {}
    for (formula, label, head, is_limit), own in _spots(layout, fill):
        with suppress(UserError):  # one more may be more than the game allows
            if formula is None:
                continue
            text = words_of(own.text(formula)) if isinstance(formula, TextTemplate) else str(own.number(formula))
            if _OPENS_WITH_A_FIGURE.match(text):
                figure = sum(map(int, _FIGURE.findall(text.replace("−", "-"))))
                name = words_of(own.text(label)).rstrip(":.")
                limit = f" ({fill.cache.game.conventions.words['maximum']})" if is_limit and name else ""
                found[formula, name + limit, words_of(own.text(head))] = figure
    return {key: figure for key, figure in found.items() if key[1] or key[2]}


def _spots(layout: model.Sheet | model.Layout, whole: Evaluator) -> Iterator[tuple[_Spot, Evaluator]]:
    with suppress(UserError):
        for page, fill in whole.visible_parts(layout.pages):
            for value, own in fill.visible_parts(page.values):
                yield from ((_Spot(one, value.label), own) for one in (value.text, value.ticked))
        for panel, fill in whole.visible_parts(layout.panels):
            yield from _spots_in(panel, fill)


def _spots_in(panel: model.Panel, fill: Evaluator) -> Iterator[tuple[_Spot, Evaluator]]:
    match panel:
        case model.CardsPanel(cards=cards) | model.HeadingPanel(heading=model.Heading(blanks=cards)):
            for card, own in fill.visible_parts(cards):
                yield from ((_Spot(one, card.label), own) for one in (card.value, card.badge, card.boxes))
        case model.TextPanel():
            for entry, own in fill.visible_parts(panel.entries):
                yield from ((_Spot(one, entry.name or panel.title), own) for one in (entry.text, entry.boxes))
        case model.TracksPanel():
            for track, own in fill.visible_parts(panel.tracks):
                yield _Spot(track.boxes, track.label or panel.title, is_limit=bool(track.ticked)), own
                yield _Spot(track.ticked, track.label or panel.title), own
        case model.TablePanel(table=model.PrintedTable(columns=(first, *others))):
            for row in fill.for_each(panel.table.for_each):
                for column, own in row.visible_parts(others):
                    head = column.head or (column.note if column.style == "big" else None)
                    yield from ((_Spot(one, first.text, head), own) for one in (column.text, column.boxes, column.pips))
