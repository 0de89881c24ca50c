"""Leaves a game's extras out of a hack that has no room for them, so that a game can grow without breaking its hacks.

`merge` and `gathering` take out those whose ids a hack uses. Here go those that lack something.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from msgspec import structs

from publisher.errors import Problems
from publisher.formula.expression import Formula
from publisher.formula.values import NamedValues
from publisher.game import model
from publisher.game.checks.names import BATCH_NAMES, PARTY_NAMES, KnownNames, NameCheck
from publisher.game.game_files import GameFiles
from publisher.game.inherit import is_extra, step_called
from publisher.game.model.keys import fields
from publisher.game.model.step_base import BIAS_KEYS, StepBase, Steps
from publisher.game.yaml.nodes import ListNode, MapNode, Node

M = TypeVar("M", bound=model.Model)


def make_way(sources: GameFiles, recipe: MapNode, values: dict[str, Node]) -> None:
    """For a hack's own values, and for its own use of a name that formulas otherwise have for free."""
    listed, age = recipe.get("steps"), sources.folders.index
    steps = listed if isinstance(listed, ListNode) else []
    for step in list(steps):
        value = values.get(name := step_called(step))
        if value is not None and is_extra(step) and age(value.place.folder) > age(step.place.folder):
            steps.remove(step)
            sources.merger.withdrawn[name] = value.place.folder
    for name, own in ({step_called(step): step for step in steps} | values).items():
        if name in (*PARTY_NAMES, *BATCH_NAMES):
            sources.merger.withdrawn[name] = sources.merger.first_named.get(name, own.place.folder)


def gone_names(sources: GameFiles) -> frozenset[tuple[Path, str]]:
    """Each withdrawn name with each folder that is older than the hack which withdrew it."""
    folders, withdrawn = sources.folders, sources.merger.withdrawn
    return frozenset((older, name) for name, hack in withdrawn.items() for older in folders[: folders.index(hack)])


class Extras:
    """`foreign` are the inherited folders that are in another language, whose extras are not printed."""

    def __init__(self, sources: GameFiles, tables: NamedValues) -> None:
        self.inherited, self.foreign, self.tables = sources.folders[:-1], sources.foreign_folders(), tables

    def steps(self, steps: Steps, known: KnownNames) -> Steps:
        """One that is left out keeps its name, and gives nothing."""
        if not self.inherited:
            return steps
        kept: list[StepBase] = []
        for step in steps:
            step = self._with_usable_leanings(step, known)
            is_spare = self._is_inherited(step)
            if reroll := getattr(step, "reroll", ()):
                random = {one.name for one in kept if one.is_random}
                usable = tuple(name for name in reroll if name in random or name.place.folder not in self.inherited)
                if is_spare and not usable:
                    continue
                step = structs.replace(step, reroll=usable or reroll)
            if is_spare and self._lacks(step, known, "tables."):
                if not (name := step.name):
                    continue
                step = model.Let(place=step.place, let=model.Name(name), be=Formula("nothing", step.place))
            kept.append(step)
            known = NameCheck(Problems(), self.tables).steps([step], known, ())
        return tuple(kept)

    def _with_usable_leanings(self, step: StepBase, known: KnownNames) -> StepBase:
        """They only sway the dice, so an inherited one is always an extra."""
        for key in BIAS_KEYS:
            leaning = getattr(step, key, None)
            if leaning and leaning.place.folder in self.inherited:
                check = NameCheck(Problems(), self.tables)
                check.formula(leaning, check.within(step, known) | {"row": None})
                if check.problems:
                    step = structs.replace(step, **{key: None})
        return step

    def printed(self, part: M, known: KnownNames) -> M:
        """A sheet, a packet or a chapter, without the extras at any depth that cannot be printed."""
        if not self.inherited:
            return part
        inner = NameCheck(Problems(), self.tables).within(part, known)
        changes: dict[str, Any] = {}
        for field in fields(type(part)).values():
            value = getattr(part, field.attribute)
            if isinstance(value, model.Model):
                changes[field.attribute] = self.printed(value, inner)
            elif type(value) is tuple and value and isinstance(value[0], model.Model):
                changes[field.attribute] = tuple(self._printable(value, inner))
        return structs.replace(part, **changes) if changes else part

    def _printable(self, parts: tuple[M, ...], known: KnownNames) -> Iterator[M]:
        for part in parts:
            if not (self._is_inherited(part) and (part.place.folder in self.foreign or self._lacks(part, known))):
                yield self.printed(part, known)

    def bare(self, chapters: tuple[model.Chapter, ...], nodes: list[Node]) -> tuple[model.Chapter, ...]:
        """Without inherited extra sections, or `start: top` unless the hack says it itself. Empty if it is no hack."""
        if not self.inherited:
            return ()
        starts = [node["start"] for node in nodes if isinstance(node, MapNode) and "start" in node]
        has_own_top = any(start == "top" and start.place.folder not in self.inherited for start in starts)
        return tuple(
            structs.replace(
                chapter,
                start=None if chapter.start == "top" and not has_own_top else chapter.start,
                sections=tuple(one for one in chapter.sections if not self._is_inherited(one)),
            )
            for chapter in chapters
        )

    def _is_inherited(self, part: model.Model) -> bool:
        return isinstance(part, model.Part) and part.extra and part.place.folder in self.inherited

    def _lacks(self, part: model.Model, known: KnownNames, kind: str = "") -> bool:
        """It says an unknown name, or a withdrawn one that starts with `kind`."""
        (check := NameCheck(Problems(), self.tables)).model(part, known)
        return bool(check.problems) or any(name.startswith(kind) for name in check.gone)
