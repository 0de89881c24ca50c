"""Checks, before anything is rolled, that every formula says only names that exist."""

from collections.abc import Iterable, Iterator
from typing import Any

from publisher.content.build import fields, kind_key
from publisher.content.model import Assign, Distinct, Model, Pick, Prefer, Require, Spend, Step
from publisher.errors import Place, Problem, quote, suggest
from publisher.language.formula import Formula, Loop, Reference
from publisher.language.values import Names, Row, Table

Known = dict[str, Any]  # a name, and a value shaped like it where that can be told
_ABOUT_A_ROW = {"where", "weight", "cost", "limit", "favour"}


def step_name(step: Step) -> str:
    """What later formulas call this step's value. A rule has none."""
    return "" if isinstance(step, Prefer | Require | Distinct) else str(getattr(step, kind_key(type(step))))


def formulas_of(step: Step) -> Iterator[Formula]:
    for field in fields(type(step)).values():
        value = getattr(step, field.attribute)
        for one in value.values() if isinstance(value, dict) else [value]:
            if isinstance(one, Formula | Loop):
                yield one.items if isinstance(one, Loop) else one


class NameCheck:
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self.later: set[str] = set()

    def steps(self, steps: Iterable[Step], known: Known, declared: Iterable[str]) -> Known:
        """Each step sees those above it. Returns all that a finished character has."""
        steps = list(steps)
        self.later = {step_name(step) for step in steps}
        known = known | {name: None for name in declared if name not in self.later}
        for step in steps:
            self.model(step, known)
            if name := step_name(step):
                if name in known:
                    self.problems.append(Problem(step.place, f"The name {quote(name)} is already taken.", "Rename it."))
                known[name] = self._shape(step, known)
        self.later = set()
        return known

    def _shape(self, step: Step, known: Known) -> Any:
        loop = getattr(step, "for_each", None)
        rows = self._rows(step, known)
        if isinstance(step, Pick) and not loop:
            return (rows if step.count or step.budget else rows[0]) if rows else None
        rows = _table(loop.items, known) if loop and not hasattr(step, "list") else None if loop else rows
        return Names(dict.fromkeys(rows.by_id)) if rows else None

    def _rows(self, model: Model, known: Known) -> Table | None:
        if isinstance(model, Pick):
            return _table(model.from_, known)
        return (
            _table(model.to if isinstance(model, Assign) else model.on, known)
            if isinstance(model, Assign | Spend)
            else None
        )

    def model(self, model: Model, known: Known) -> None:
        inner = known
        if loop := getattr(model, "for_each", None):
            self.formula(loop.items, known)
            table = _table(loop.items, known)
            inner = known | {loop.name: table[0] if table else None}
        rows = self._rows(model, known)
        with_row = inner | {"row": rows[0] if rows else None} if isinstance(model, Pick | Assign | Spend) else inner
        for key, field in fields(type(model)).items():
            self._any(getattr(model, field.attribute), with_row if key in _ABOUT_A_ROW else inner)

    def _any(self, value: object, known: Known) -> None:
        if isinstance(value, Formula):
            self.formula(value, known)
        elif isinstance(value, Model):
            self.model(value, known)
        elif type(value) is tuple or type(value) is dict:
            for item in value.values() if isinstance(value, dict) else value:
                self._any(item, known)

    def formula(self, formula: Formula, known: Known) -> None:
        for reference in sorted(formula.references):
            self.reference(reference, known, formula.place)

    def reference(self, reference: Reference, known: Known, place: Place | None) -> None:
        value: Any = known
        for depth, name in enumerate(reference):
            if isinstance(value, Table) and value:
                if name in value[0]:
                    return
                if name in value.by_id:
                    value = value.by_id[name]
                    continue
                value = value.by_id | value[0]
            if not isinstance(value, dict):
                return
            if name not in value:
                owner = f"{quote('.'.join(reference[:depth]))} has no" if depth else "Nothing is called"
                early = not depth and name in self.later
                cure = "It is made by a later step: move this one below it." if early else suggest(name, value)
                if not depth and not early and not cure.endswith("?"):
                    cure = f"If it is plain text, put it in 'single quotes'. {cure}"
                if not depth and name in (known.get("tables") or ()) and not early:
                    cure = f"Did you mean {quote('tables.' + name)}?"
                self.problems.append(Problem(place, f"{owner} {quote(name)}.", cure))
                return
            value = None if isinstance(value, Row) and not isinstance(value[name], Row) else value[name]


def _table(formula: Formula, known: Known) -> Table | None:
    """The table that a formula's rows come from, if it does no more than name one."""
    if len(formula.references) != 1 or formula.text.strip() != ".".join(reference := min(formula.references)):
        return None
    value: Any = known
    for name in reference:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, Table) and value else None
