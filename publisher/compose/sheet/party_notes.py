"""What a party file adds to a sheet in its own words: adjustments with their reasons, loot and notes."""

from collections import Counter
from collections.abc import Container
from itertools import groupby

from publisher.compose.cache import DocumentCache
from publisher.engine.character import Adjustment, Character
from publisher.game import model
from publisher.richtext.inline import bold, join
from publisher.richtext.tree import Inline


def written_lines(
    cache: DocumentCache, layout: model.Sheet | model.Layout, character: Character, placed: Container[str]
) -> tuple[Inline, ...]:
    """`placed` are the names that the sheet prints elsewhere."""
    names, lines = character.names, list[Inline]()
    distinct = {one.path: one for one in character.adjustments}
    called = _called(distinct, character, layout, cache) if distinct else {}
    for reason, own in groupby(character.adjustments, lambda one: one.reason):
        changes = ", ".join(f"{called[one.path]} {one.by:+}".replace(" -", " −") for one in own)
        lines.append(join(bold(f"{reason}:"), f" {changes}"))
    if names["loot"] and "loot" not in placed:
        lines.append(join(bold(cache.game.word("loot") + "."), f" {'; '.join(names['loot'])}"))
    return (*lines, *(() if "notes" in placed else names["notes"]))


def _called(
    by_path: dict[str, Adjustment], character: Character, layout: model.Sheet | model.Layout, cache: DocumentCache
) -> dict[str, str]:
    """As the sheet labels each number. One with no label, or with another's, goes by its own name."""
    from publisher.compose.sheet.labels import label_of

    capital = cache.game.conventions.capital
    own = {path: capital(_own_name(one)) for path, one in by_path.items()}
    called = {path: capital(label_of(one, character, layout, cache)) or own[path] for path, one in by_path.items()}
    uses = Counter(called.values())
    return {path: label if uses[label] == 1 else own[path] for path, label in called.items()}


def _own_name(adjustment: Adjustment) -> str:
    parts = f" ({', '.join(adjustment.parts)})" if adjustment.parts else ""
    return f"{adjustment.step}{parts}".replace("_", " ")
