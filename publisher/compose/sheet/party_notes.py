"""Composes the lines that a party file adds to a sheet's notes: adjustments with their reasons, loot and notes."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import groupby

from publisher.document.sheet_fields import NumberLabel
from publisher.engine.character import Adjustment, Character
from publisher.game.game import Game
from publisher.richtext.inline import bold, join
from publisher.richtext.tree import Inline


def note_lines(
    game: Game, character: Character, number_labels: Sequence[NumberLabel], printed_elsewhere: Container[str]
) -> tuple[Inline, ...]:
    """Returns the lines, leaving out the loot or the notes if their name is in `printed_elsewhere`."""
    values, lines = character.names, list[Inline]()
    labels = _labels_by_path(game, character.adjustments, number_labels) if character.adjustments else {}
    for reason, adjustments in groupby(character.adjustments, lambda adjustment: adjustment.reason):
        changes = ", ".join(f"{labels[adjustment.path]} {adjustment.by:+}" for adjustment in adjustments)
        lines.append(join(bold(f"{reason}:"), f" {changes.replace(' -', ' −')}"))
    if values["loot"] and "loot" not in printed_elsewhere:
        lines.append(join(bold(game.word("loot") + "."), f" {'; '.join(values['loot'])}"))
    return (*lines, *(() if "notes" in printed_elsewhere else values["notes"]))


def _labels_by_path(
    game: Game, adjustments: Sequence[Adjustment], number_labels: Sequence[NumberLabel]
) -> dict[str, str]:
    """Names each adjusted number as the sheet labels it. One with no label, or a shared one, goes by its step."""
    capital = game.conventions.capital
    step_names = {adjustment.path: capital(_step_name(adjustment)) for adjustment in adjustments}
    labels = {
        adjustment.path: capital(_label_on_sheet(adjustment, number_labels)) or step_names[adjustment.path]
        for adjustment in adjustments
    }
    uses = Counter(labels.values())
    return {path: label if uses[label] == 1 else step_names[path] for path, label in labels.items()}


def _label_on_sheet(adjustment: Adjustment, number_labels: Sequence[NumberLabel]) -> str:
    """Returns the label of the adjusted number, or just its column's head if several rows are adjusted at once."""
    showing = [
        number
        for number in number_labels
        if any(value.is_within(adjustment.step, adjustment.parts) for value in number.shows)
    ]
    if not showing:
        return ""
    plainest = min((number.formula for number in showing), key=len)
    labels = dict.fromkeys((number.label, number.head) for number in showing if number.formula == plainest)
    (label, head), *others = labels
    return head if others else f"{label} {head}".strip()


def _step_name(adjustment: Adjustment) -> str:
    parts = f" ({', '.join(adjustment.parts)})" if adjustment.parts else ""
    return f"{adjustment.step}{parts}".replace("_", " ")
