"""Leaves out of a hack the inherited parts that cannot work in it, with a note of which and why."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from msgspec import structs

from publisher.errors import Place, Problem, Problems, UserError, quote
from publisher.formula.expression import Formula
from publisher.formula.values import NamedValues
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.model.keys import fields
from publisher.game.model.step_base import StepBase

AnyModel = TypeVar("AnyModel", bound=model.Model)


def left_out(what: str, place: Place | None, reason: str) -> Problem:
    """Returns the note that `check` prints for an inherited part. `what` is such as `deck “spells”`."""
    return Problem(place, f"The inherited {what} is left out. {reason}")


def left_out_after(part: model.Part, error: UserError) -> Problem:
    """Returns the note for an inherited step or section that failed as it was being worked out."""
    reason = error.problems[0].message
    return Problem(part.place, f"The inherited {describe(part)} is left out where it fails. {reason}")


def describe(part: model.Part) -> str:
    """Returns what a note calls a part, such as `section “morale”`."""
    if isinstance(part, StepBase):
        kind, name = "step", part.name or part.id
    else:
        kind, name = "section" if isinstance(part, model.Section) else "item", part.id
    return f"{kind} {quote(name)}" if name else kind


class Omissions:
    """The test of whether an inherited part can work in a hack: every name in its formulas must still exist.

    A part that the hack has changed is the hack's own. It is never left out, so its mistakes are errors.
    """

    def __init__(self, folders: Sequence[Path], tables: NamedValues, problems: Problems) -> None:
        self.inherited_folders = folders[:-1]
        self.tables = tables
        self.problems = problems

    def is_inherited(self, place: Place | None) -> bool:
        return place is not None and place.folder in self.inherited_folders

    def first_mistake(self, run_check: Callable[[NameCheck], object]) -> Problem | None:
        """Returns the first mistake that a check finds, without reporting it."""
        check = NameCheck(Problems(), self.tables)
        try:
            run_check(check)
        except UserError as too_many:
            return too_many.problems[0]
        return next(iter(check.problems), None)

    def leaves_out(self, what: str, place: Place | None, run_check: Callable[[NameCheck], object]) -> bool:
        """Tells whether what stands at `place` is inherited and fails a check. If so, it notes why."""
        mistake = self.first_mistake(run_check) if self.is_inherited(place) else None
        if mistake:
            self.problems.note(left_out(what, place, mistake.message))
        return mistake is not None

    def working_exports(self, exports: dict[model.Name, Formula], known: KnownNames) -> dict[model.Name, Formula]:
        def is_left_out(name: str, formula: Formula) -> bool:
            return self.leaves_out(f"export {quote(name)}", formula.place, lambda check: check.formula(formula, known))

        return {name: formula for name, formula in exports.items() if not is_left_out(name, formula)}

    def working_parts(self, parts: Iterable[AnyModel], known: KnownNames) -> tuple[AnyModel, ...]:
        """Returns a list without the inherited parts that cannot work. Of nested parts, the smallest is left out."""
        return tuple(kept for part in parts if (kept := self._working_part(part, known)) is not None)

    def trimmed(self, parent: AnyModel, known: KnownNames) -> AnyModel:
        """Returns a sheet, a packet or a chapter without the inherited parts, at any depth, that cannot work."""
        if not (self.inherited_folders and self.first_mistake(lambda check: check.model(parent, known))):
            return parent
        known_inside = NameCheck(Problems(), self.tables).within(parent, known)
        changes: dict[str, Any] = {}
        for field in fields(type(parent)).values():
            value = getattr(parent, field.attribute)
            if isinstance(value, model.Model):
                changes[field.attribute] = self.trimmed(value, known_inside)
            elif type(value) is tuple and value and isinstance(value[0], model.Part):
                kept = self.working_parts(value, known_inside)
                # A table with no columns is no table, so then it is the parent that cannot work.
                changes[field.attribute] = value if field.required and not kept else kept
        return structs.replace(parent, **changes)

    def _working_part(self, part: AnyModel, known: KnownNames) -> AnyModel | None:
        first_note = len(self.problems.notes)
        part = self.trimmed(part, known)
        if isinstance(part, model.HeadingPanel) or not isinstance(part, model.Part):  # a sheet must say whose it is
            return part
        if not self.leaves_out(describe(part), part.place, lambda check: check.model(part, known)):
            return part
        del self.problems.notes[first_note:-1]  # what is inside it needs no note
        return None
