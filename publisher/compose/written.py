"""What a party file adds to a sheet in its own words: adjustments with their reasons, loot and notes."""

from collections.abc import Container
from itertools import groupby

from publisher.compose.wording import Wording
from publisher.content import model
from publisher.document.inline import Inline, joined, strong
from publisher.engine.character import Adjustment, Character


def written_lines(
    wording: Wording, layout: model.Sheet | model.Layout, character: Character, placed: Container[str]
) -> tuple[Inline, ...]:
    """`placed` are the names that the sheet prints elsewhere."""
    names, lines = character.names, list[Inline]()
    distinct = {one.path: one for one in character.adjustments}
    called = {path: _called(one, character, layout, wording) for path, one in distinct.items()}
    for reason, own in groupby(character.adjustments, lambda one: one.reason):
        changes = ", ".join(f"{called[one.path]} {one.by:+}".replace(" -", " −") for one in own)
        lines.append(joined(strong(f"{reason}:"), f" {changes}"))
    if names["loot"] and "loot" not in placed:
        lines.append(joined(strong(wording.game.word("loot") + "."), f" {'; '.join(names['loot'])}"))
    return (*lines, *(() if "notes" in placed else names["notes"]))


def _called(adjustment: Adjustment, character: Character, layout: model.Sheet | model.Layout, wording: Wording) -> str:
    """As the sheet labels that number, or else by its own name."""
    from publisher.compose.labels import label_of

    parts = f" ({', '.join(adjustment.parts)})" if adjustment.parts else ""
    label = label_of(adjustment, character, layout, wording)
    return wording.game.conventions.capital(label or f"{adjustment.step}{parts}".replace("_", " "))
