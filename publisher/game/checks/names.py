"""Checks, before anything is rolled, that every formula says only names and ids that exist."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from publisher.errors import Place, Problem, Problems, quote, suggest
from publisher.formula.cases import CasesFormula
from publisher.formula.compile import NamePath, TextComparison
from publisher.formula.expression import Formula, Loop
from publisher.formula.format_value import label_of
from publisher.formula.game_table import GameTable
from publisher.formula.template import TextTemplate
from publisher.formula.values import LazyText, NamedValues, Row
from publisher.game.model import (
    Assign,
    Bond,
    Choose,
    Let,
    List,
    Model,
    Pick,
    Repeat,
    Roll,
    Rule,
    Someone,
    Spend,
    Step,
    Swap,
)
from publisher.game.model.keys import fields, kind_key
from publisher.ids import slug, spelling
from publisher.sanitize import unhinted

KnownNames = dict[str, Any]  # a name, and a value shaped like it where that can be told
LEANINGS = ("weight", "favour", "start_with")  # they sway the dice, and have no say over a choice already made
TURN = "turn"  # within a `repeat`, counting from 1
_ABOUT_A_ROW = {"where", "weight", "cost", "limit", "favour", "lowest", "highest", "unless"}
PARTY_NAMES = ("party", "others")  # unless a game has its own use for them
SEAT, PREGEN_LEVEL = BATCH_NAMES = ("seat", "pregen_level")  # likewise
SLOT_COLUMNS = ("slots", "first_slot", "last_slot")


class RowsOf:
    """The shape of one or more rows of a table, to which a step may have added columns."""

    def __init__(self, table: GameTable, added: Iterable[str] = ()) -> None:
        self.table, self.added = table, frozenset(added)


def step_name(step: Step) -> str:
    """What later formulas call this step's value. A rule has none."""
    return "" if isinstance(step, Rule) else str(getattr(step, kind_key(type(step))))


def formulas_of(step: Step) -> Iterator[tuple[str, Formula]]:
    """Each with the key that it stands under."""
    for key, field in fields(type(step)).items():
        value = getattr(step, field.attribute)
        for one in value.values() if isinstance(value, dict) else [value]:
            if isinstance(one, Formula | Loop):
                yield key, one.items if isinstance(one, Loop) else one
    for inner in step.steps if isinstance(step, Repeat) else ():
        yield from (("steps", formula) for _, formula in formulas_of(inner))


def own_names(step: Step) -> set[str]:
    """Those that a `repeat` gives to the formulas within it."""
    if not isinstance(step, Repeat):
        return set()
    inner = {name for one in step.steps for name in (step_name(one), *own_names(one)) if name}
    return {step.repeat, TURN, *step.start, *step.add, *inner}


class NameCheck:
    """A test that can never hold is warned of only in `own_folder`: a hack may well remove a row that is tested for."""

    def __init__(self, problems: Problems, tables: NamedValues, own_folder: Path | None = None) -> None:
        self.problems, self.tables, self.own_folder = problems, tables, own_folder
        self.later: set[str] = set()
        self.formulas: list[Formula] = []  # all that have been seen
        self._holds: dict[tuple[str, str], dict[str, str] | None] = {}

    @property
    def gone(self) -> set[str]:
        """The withdrawn extras that the formulas say."""
        return {name for formula in self.formulas for one in formula.expressions for name in one.gone}

    def steps(self, steps: Iterable[Step], known: KnownNames, declared: Iterable[str]) -> KnownNames:
        """Each step sees those above it. Returns all that a finished character has."""
        steps = list(steps)
        outer, self.later = self.later, {step_name(step) for step in steps}
        known = known | {name: None for name in declared if name not in self.later}
        for step in steps:
            if isinstance(step, Repeat):
                self._repeat(step, known)
            else:
                self.model(step, known)
            if name := step_name(step):
                if name in known:
                    self.problems.append(Problem(step.place, f"The name {quote(name)} is already taken.", "Rename it."))
                known[name] = self._shape(step, known)
        self.later = outer
        return known

    def _repeat(self, step: Repeat, known: KnownNames) -> None:
        self._any((step.when, step.at_most, step.start), known)
        within = known | dict.fromkeys([step.repeat, TURN, *step.start, *step.add])
        self._any((step.until, step.add), self.steps(step.steps, within, ()))

    def _shape(self, step: Step, known: KnownNames) -> Any:
        if isinstance(step, List):
            rows = self._rows_named(step.for_each.items, known)
            return rows and RowsOf(rows.table, rows.added.union(step.with_, SLOT_COLUMNS if step.takes else ()))
        if isinstance(step, Roll | Pick | Choose | Let) and step.for_each:
            return _one_for_each_row(_table(step.for_each.items, known))
        if isinstance(step, Swap):
            return known.get(step.among.text.strip())
        if isinstance(step, Assign | Spend):
            return _one_for_each_row(_table(_candidates(step), known))
        if isinstance(step, Pick) and (table := _table(step.from_, known)) and not (step.count or step.budget):
            return table[0]
        if isinstance(step, Pick | Let | Choose):
            return self._rows_named(step.from_ if isinstance(step, Pick) else step.be, known)
        return None

    def _rows_named(self, formula: Formula, known: KnownNames) -> RowsOf | None:
        """The rows that a formula gives, if it does no more than name them."""
        rows, columns = self._follow(_only_reference(formula), known)
        return None if columns else rows

    def _follow(self, reference: NamePath, known: KnownNames) -> tuple[RowsOf | None, NamePath]:
        """The last rows that a reference passes through, and what it says after them."""
        value: Any = known
        while reference and isinstance(value, dict) and not isinstance(value, Row):
            value, reference = value.get(reference[0]), reference[1:]
        if isinstance(value, Row | GameTable):
            value = self._rows_of(value.table if isinstance(value, Row) else value.name)
        while isinstance(value, RowsOf) and reference and reference[0] not in value.added:
            if reference[0] in value.table.links:
                value = self._rows_of(value.table.links[reference[0]])
            elif reference[0] in value.table[0] or reference[0] not in value.table.by_id:
                break
            reference = reference[1:]
        return value if isinstance(value, RowsOf) else None, reference

    def _rows_of(self, table: str) -> RowsOf | None:
        return RowsOf(self.tables[table]) if self.tables.get(table) else None

    def item(self, formula: Formula, known: KnownNames) -> Any:
        table = _table(formula, known)
        return table[0] if table else self._rows_named(formula, known)

    def within(self, model: Model, known: KnownNames) -> KnownNames:
        """With the name that its `for_each` gives."""
        loop = getattr(model, "for_each", None)
        return known | {loop.name: self.item(loop.items, known)} if loop else known

    def model(self, model: Model, known: KnownNames) -> None:
        if loop := getattr(model, "for_each", None):
            self.formula(loop.items, known)
        with_row = inner = self.within(model, known)
        if isinstance(model, Pick | Assign | Spend):
            with_row = inner | {"row": self.item(_candidates(model), inner)}
        elif isinstance(model, Swap | Bond | Someone):
            with_row = inner | {"row": None}
        for key, field in fields(type(model)).items():
            self._any(getattr(model, field.attribute), with_row if key in _ABOUT_A_ROW else inner)

    def _any(self, value: object, known: KnownNames) -> None:
        if isinstance(value, Formula):
            self.formula(value, known)
        elif isinstance(value, Model):
            self.model(value, known)
        elif type(value) is tuple or type(value) is dict:
            for item in value.values() if isinstance(value, dict) else value:
                self._any(item, known)

    def formula(self, formula: Formula, known: KnownNames) -> None:
        if isinstance(formula, CasesFormula):
            self._any(formula.parts, known)
        for warning in formula.warnings if isinstance(formula, TextTemplate) else ():
            self.problems.warn(warning)
        if isinstance(formula, CasesFormula) or not formula.expressions:
            return
        self.formulas.append(formula)
        for reference in sorted(formula.references):
            self.reference(reference, known, formula.place)
        for rewriting in formula.expressions:
            for comparison in rewriting.comparisons:
                self.comparison(comparison, known, formula.place)

    def reference(self, reference: NamePath, known: KnownNames, place: Place | None) -> None:
        value: Any = known
        for depth, name in enumerate(reference):
            if isinstance(value, GameTable) and value:
                if name in value[0]:
                    return
                if name in value.by_id:
                    value = value.by_id[name]
                    continue
                value = value.by_id | value[0]
            if not isinstance(value, dict):
                return
            if name not in value and not (isinstance(value, NamedValues) and slug(name) in value):
                self.problems.append(self._unknown(reference[: depth + 1], value, known, place))
                return
            value = None if isinstance(value, Row) and not isinstance(value[name], Row) else value[name]

    def _unknown(self, reference: NamePath, among: KnownNames, known: KnownNames, place: Place | None) -> Problem:
        *owner, name = reference
        if owner:
            return Problem(place, f"{quote('.'.join(owner))} has no {quote(name)}.", suggest(name, among))
        if name in self.later:
            cure = "It is made by a later step: move this one below it."
        elif isinstance(tables := known.get("tables"), dict) and name in tables:
            cure = f"Did you mean {quote('tables.' + name)}?"
        elif not (cure := suggest(name, among)).endswith("?"):
            cure = f"If it is plain text, put it in 'single quotes'. {cure}"
        return Problem(place, f"Nothing is called {quote(name)}.", cure)

    def comparison(self, comparison: TextComparison, known: KnownNames, place: Place | None) -> None:
        """Warns of a test for an id or a text that no row has."""
        rows, columns = self._follow(comparison.reference, known)
        if not (rows and comparison.text and place and place.folder == self.own_folder) or len(columns) > 1:
            return
        column = columns[0] if columns else ""
        if column in rows.added or (column and column not in rows.table[0]):
            return
        if comparison.may_name_a_column and not column and slug(comparison.text) in {*rows.table[0], *rows.added}:
            return
        if (rows.table.name, column) not in self._holds:
            self._holds[rows.table.name, column] = _texts_in(rows.table, column)
        texts, wanted = self._holds[rows.table.name, column], unhinted(comparison.text)
        if texts is not None and not (any(wanted in text for text in texts) if column else spelling(wanted) in texts):
            has = f"{quote(wanted)} as its {column}" if column else f"the id {quote(wanted)}"
            named = [
                row["id"] for row in rows.table if not column and spelling(label_of(row["name"])) == spelling(wanted)
            ]
            cure = suggest(named[0] if named else wanted, texts.values())
            message = f"No row of {quote(rows.table.name)} has {has}, so none can match."
            self.problems.warn(Problem(place, message, cure))


def _texts_in(table: GameTable, column: str) -> dict[str, str] | None:
    """What a text must be to equal a row or its cell, each with how to write it. None if that cannot be told."""
    if not column:
        return {one: row["id"] for row in table for one in row.spellings}
    cells = [cell for row in table for cell in (row[column] if isinstance(row[column], tuple) else [row[column]])]
    if any(isinstance(cell, LazyText | dict) for cell in cells):
        return None
    return {unhinted(cell): cell for cell in cells if isinstance(cell, str) and cell}


def _candidates(step: Pick | Assign | Spend) -> Formula:
    return step.from_ if isinstance(step, Pick) else step.to if isinstance(step, Assign) else step.on


def _one_for_each_row(table: GameTable | None) -> NamedValues | None:
    return NamedValues(dict.fromkeys(table.by_id)) if table else None


def _only_reference(formula: Formula) -> NamePath:
    """Empty unless the formula does no more than name something."""
    reference = min(formula.references, default=())
    return reference if formula.text.strip() == ".".join(reference) else ()


def _table(formula: Formula, known: KnownNames) -> GameTable | None:
    value: Any = known
    for name in _only_reference(formula):
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, GameTable) and value else None
