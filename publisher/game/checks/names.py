"""Checks, before anything is rolled, that every formula says only names and ids that exist."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from publisher.errors import Place, Problem, Problems, quote, suggest
from publisher.formula.cases import CasesFormula
from publisher.formula.compile import NamePath, TextComparison
from publisher.formula.expression import Formula
from publisher.formula.format_value import label_of
from publisher.formula.game_table import GameTable
from publisher.formula.template import TextTemplate
from publisher.formula.values import LazyText, NamedValues, Row
from publisher.game.model import Model
from publisher.game.model.keys import fields
from publisher.game.model.step_base import InnerSteps, Shape, StepBase
from publisher.game.tables.game_tables import GameTables
from publisher.ids import comparable_name, slug
from publisher.sanitize import without_break_hints

KnownNames = dict[str, Any]  # each name that formulas can say, with a value of its shape, or None if that is unknown

# Names that a character's steps can say, unless the game has its own use for them.
PARTY_NAMES = ("party", "others")
SEAT, PREGEN_LEVEL = BATCH_NAMES = ("seat", "pregen_level")


class RowsOf:
    """The shape of one or more rows of a table, to which a step may have added columns."""

    def __init__(self, table: GameTable, added: Iterable[str] = ()) -> None:
        self.table, self.added = table, frozenset(added)


class NameCheck:
    """A walk through a game's formulas that reports unknown names, and tests that can never hold.

    It warns of such a test only in `own_folder`, since a hack may well remove a row that the base game tests for.
    """

    def __init__(self, problems: Problems, tables: NamedValues, own_folder: Path | None = None) -> None:
        self.problems, self.tables, self.own_folder = problems, tables, own_folder
        self.formulas: list[Formula] = []  # all that have been checked
        self._step_names: set[str] = set()  # of the list of steps that is being checked
        self._column_texts: dict[tuple[str, str], dict[str, str] | None] = {}  # by table and column

    def steps(self, steps: Iterable[StepBase], known: KnownNames, declared: Iterable[str]) -> KnownNames:
        """Checks each step against the names above it, and returns all that is known after the last.

        `declared` includes the names of steps that were too broken to read.
        """
        steps = list(steps)
        outer_names, self._step_names = self._step_names, {step.name for step in steps}
        known = known | {name: None for name in declared if name not in self._step_names}
        for step in steps:
            if step.inner:
                self._check_outer_step(step, step.inner, known)
            else:
                self.model(step, known)
            if name := step.name:
                if name in known:
                    self.problems.append(Problem(step.place, f"The name {quote(name)} is already taken.", "Rename it."))
                known[name] = step.shape and self._sample_of(step.shape, known)
        self._step_names = outer_names
        return known

    def model(self, model: Model, known: KnownNames) -> None:
        """Checks every formula in a model, at any depth."""
        if loop := getattr(model, "for_each", None):
            self.formula(loop.items, known)
        known = known_with_row = self.within(model, known)
        row_keys: tuple[str, ...] = ()
        if isinstance(model, StepBase) and (row_keys := model.row_keys):
            known_with_row = known | {"row": model.row_source and self.item(model.row_source, known)}
        for key, field in fields(type(model)).items():
            self._check_value(getattr(model, field.attribute), known_with_row if key in row_keys else known)

    def formula(self, formula: Formula, known: KnownNames) -> None:
        """Checks the names and the comparisons in one formula or text."""
        if isinstance(formula, CasesFormula):
            self._check_value(formula.parts, known)
            return
        for warning in formula.warnings if isinstance(formula, TextTemplate) else ():
            self.problems.warn(warning)
        if not formula.expressions:
            return
        self.formulas.append(formula)
        for path in sorted(formula.references):
            self.reference(path, known, formula.place)
        for expression in formula.expressions:
            for comparison in expression.comparisons:
                self.comparison(comparison, known, formula.place)

    def reference(self, path: NamePath, known: KnownNames, place: Place | None) -> None:
        """Checks a dotted name such as `tables.some_table.some_row`, as far as the shapes along it are known."""
        value: Any = known
        for depth, name in enumerate(path):
            if isinstance(value, GameTable) and value:
                if name in value[0]:
                    return
                if name in value.by_id:
                    value = value.by_id[name]
                    continue
                value = value.by_id | value[0]
            if not isinstance(value, dict):
                return
            is_a_table = isinstance(value, GameTables) and value.get(name) is not None
            if not (is_a_table or name in value or (isinstance(value, NamedValues) and slug(name) in value)):
                self.problems.append(self._unknown_name(path[: depth + 1], value, known, place))
                return
            value = None if isinstance(value, Row) and not isinstance(value[name], Row) else value[name]

    def comparison(self, comparison: TextComparison, known: KnownNames, place: Place | None) -> None:
        """Warns of a test for an id or a text that no row has."""
        rows, columns = self._follow(comparison.reference, known)
        if not (rows and comparison.text and place and place.folder == self.own_folder) or len(columns) > 1:
            return
        table, column = rows.table, columns[0] if columns else ""
        if column in rows.added or (column and column not in table[0]):
            return
        if comparison.may_name_a_column and not column and slug(comparison.text) in {*table[0], *rows.added}:
            return
        if (table.name, column) not in self._column_texts:
            self._column_texts[table.name, column] = _matching_texts(table, column)
        texts, wanted = self._column_texts[table.name, column], without_break_hints(comparison.text)
        if texts is None or (any(wanted in text for text in texts) if column else comparable_name(wanted) in texts):
            return
        has = f"{quote(wanted)} as its {column}" if column else f"the id {quote(wanted)}"
        ids_by_name = (
            row["id"]
            for row in table
            if not column and comparable_name(label_of(row["name"])) == comparable_name(wanted)
        )
        message = f"No row of {quote(table.name)} has {has}, so none can match."
        self.problems.warn(Problem(place, message, suggest(next(ids_by_name, wanted), texts.values())))

    def item(self, formula: Formula, known: KnownNames) -> Row | RowsOf | None:
        """Returns the shape of one item of the list that a formula gives."""
        table = _table_named_by(formula, known)
        return table[0] if table else self._rows_named_by(formula, known)

    def within(self, model: Model, known: KnownNames) -> KnownNames:
        """Returns the known names, with the one that a model's `for_each` gives."""
        loop = getattr(model, "for_each", None)
        return known | {loop.name: self.item(loop.items, known)} if loop else known

    def _check_outer_step(self, step: StepBase, inner: InnerSteps, known: KnownNames) -> None:
        """Checks a step that holds other steps, some of whose keys can say the names that those give."""
        values = {key: getattr(step, field.attribute) for key, field in fields(type(step)).items() if key != "steps"}
        self._check_value({key: value for key, value in values.items() if key not in inner.later_keys}, known)
        known_after = self.steps(inner.steps, known | dict.fromkeys(inner.given_names), ())
        self._check_value({key: values[key] for key in inner.later_keys}, known_after)

    def _check_value(self, value: object, known: KnownNames) -> None:
        if isinstance(value, Formula):
            self.formula(value, known)
        elif isinstance(value, Model):
            self.model(value, known)
        elif type(value) is tuple or type(value) is dict:
            for item in value.values() if isinstance(value, dict) else value:
                self._check_value(item, known)

    def _sample_of(self, shape: Shape, known: KnownNames) -> object:
        """Returns what stands for a step's value among the known names."""
        match shape.form:
            case "one row of":
                return self.item(shape.source, known)
            case "rows of":
                rows = self._rows_named_by(shape.source, known)
                return rows and RowsOf(rows.table, rows.added.union(shape.added_columns))
            case "a value for each row of":
                table = _table_named_by(shape.source, known)
                return NamedValues(dict.fromkeys(table.by_id)) if table else None
            case "the same as":
                return known.get(shape.source.text.strip())

    def _rows_named_by(self, formula: Formula, known: KnownNames) -> RowsOf | None:
        """Returns the rows that a formula gives, if it does no more than name them."""
        rows, columns = self._follow(_sole_path(formula), known)
        return None if columns else rows

    def _follow(self, path: NamePath, known: KnownNames) -> tuple[RowsOf | None, NamePath]:
        """Returns the last rows that a dotted name passes through, and the rest of the name after them."""
        value: Any = known
        while path and isinstance(value, dict) and not isinstance(value, Row):
            value, path = value.get(path[0]), path[1:]
        if isinstance(value, Row | GameTable):
            value = self._rows_of(value.table if isinstance(value, Row) else value.name)
        while isinstance(value, RowsOf) and path and path[0] not in value.added:
            if path[0] in value.table.links:
                value = self._rows_of(value.table.links[path[0]])
            elif path[0] in value.table[0] or path[0] not in value.table.by_id:
                break
            path = path[1:]
        return value if isinstance(value, RowsOf) else None, path

    def _rows_of(self, table_name: str) -> RowsOf | None:
        return RowsOf(self.tables[table_name]) if self.tables.get(table_name) else None

    def _unknown_name(self, path: NamePath, siblings: KnownNames, known: KnownNames, place: Place | None) -> Problem:
        *owner, name = path
        if owner:
            cure = siblings.cure_for(name) if isinstance(siblings, GameTables) else suggest(name, siblings)
            return Problem(place, f"{quote('.'.join(owner))} has no {quote(name)}.", cure)
        if name in self._step_names:
            cure = "It is made by a later step: move this one below it."
        elif isinstance(tables := known.get("tables"), dict) and name in tables:
            cure = f"Did you mean {quote('tables.' + name)}?"
        elif not (cure := suggest(name, siblings)).endswith("?"):
            cure = f"If it is plain text, put it in 'single quotes'. {cure}"
        return Problem(place, f"Nothing is called {quote(name)}.", cure)


def _matching_texts(table: GameTable, column: str) -> dict[str, str] | None:
    """Returns the texts that equal a row or its cell, each with how to write it; or None if that cannot be told."""
    if not column:
        return {text: row["id"] for row in table for text in row.spellings}
    cells = [cell for row in table for cell in (row[column] if isinstance(row[column], tuple) else [row[column]])]
    if any(isinstance(cell, LazyText | dict) for cell in cells):
        return None
    return {without_break_hints(cell): cell for cell in cells if isinstance(cell, str) and cell}


def _sole_path(formula: Formula) -> NamePath:
    """Returns the dotted name that makes up a whole formula, or an empty path if the formula does more."""
    path = min(formula.references, default=())
    return path if formula.text.strip() == ".".join(path) else ()


def _table_named_by(formula: Formula, known: KnownNames) -> GameTable | None:
    value: Any = known
    for name in _sole_path(formula):
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, GameTable) and value else None
