"""Turns a game's tables into rows of typed cells, and links them to one another."""

import re
from collections.abc import Collection
from typing import Any

from msgspec import structs

from publisher import limits
from publisher.dice.notation import parse_dice
from publisher.errors import Fault, Place, Problem, Problems, nearest, quote, suggest
from publisher.formula.context import FormulaContext
from publisher.formula.game_table import GameTable, RollInfo
from publisher.formula.inline_markdown import markdown_warnings
from publisher.formula.item_finder import ItemFinder
from publisher.formula.rollable_text import RollableText, mentions_a_roll, with_rolls_as_words
from publisher.formula.template import CellText, TextTemplate
from publisher.formula.values import NamedValues, Row, ValueList
from publisher.game.model import TableSpec
from publisher.game.parse_budget import charge_for_parsing
from publisher.game.tables.die_coverage import cover
from publisher.game.tables.rolling_rows import mark_rolling
from publisher.game.tables.source_table import SourceTable, StyledScalar, odds_columns
from publisher.game.tables.yaml_grid import across
from publisher.game.typed_values import looks_like_number, styled_text, typed_flag, typed_number, typed_value
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, scalar, sequence
from publisher.game.yaml.scalars import as_ids, items_of, text_of
from publisher.ids import slug
from publisher.locale.conventions import Conventions
from publisher.media.file_types import is_yaml
from publisher.sanitize import unhinted
from publisher.work_budget import WorkBudget

_EMPTY: dict[str, Any] = {
    "text": "",
    "number": 0,
    "flag": False,
    "list": ValueList(),
    "dice": None,
    "any": None,
    "table": ValueList(),
}
_ALWAYS = {"id": "text", "name": "text", "text": "text", "roll": "text", "odds": "number"}
_WHOLE_TABLE = re.compile(r"tables\.(\w+)")


def empty_cells(kinds: dict[str, str]) -> dict[str, Any]:
    return {column: _EMPTY.get(kind) for column, kind in kinds.items()} | {"odds": 1}


class TableBuilder:
    def __init__(
        self,
        specs: dict[str, TableSpec | None],
        problems: Problems,
        work_budget: WorkBudget,
        formula_context: FormulaContext,
        written: Collection[str],
        typed_tables: dict[str, SourceTable],
    ) -> None:
        """What is wrong with one of the `written`, which are typed in the book, is a warning until it is used."""
        self.problems, self.work_budget, self.written = problems, work_budget, written
        self.typed_tables = typed_tables
        self._faults: list[Problem] | None = None  # while one of those is being made
        self._subtables: list[tuple[Row, str, Scalar, bool]] = []  # and whether it is written in the book
        self.formula_context, self.conventions = formula_context, formula_context.conventions
        self.texts: list[TextTemplate] = []  # cells with formulas, whose names are checked once the steps are known
        self._links: list[tuple[Row, str, Scalar, Node]] = []
        self._finders: dict[str, ItemFinder] = {}
        self._rolling: list[Row] = []
        self._cells = 0
        self._told: set[tuple[str, str]] = set()  # a column's trouble is reported once, not at every row
        self._declared = set(specs)
        self.tables = NamedValues(
            {name: self._table(name, _with_plain_ids(spec)) for name, spec in specs.items() if spec}
        )
        for link in self._links:
            self._link(*link)
        for row, column, cell, is_written in self._subtables:
            if (name := cell.removeprefix("tables.")) in self.tables:
                row[column] = self.tables[name]
            elif is_written:  # where it is more likely a remark about tables
                row[column] = str(cell)
            elif name not in specs:
                self._report(cell.place, f"There is no table {quote(name)}.", suggest(name, self.tables))
        for table in self.tables.values():
            for column in table.links:
                _fill_with_empty_lists(table, column)
        mark_rolling(self.tables, self._rolling)

    def _report(self, place: Place, message: str, cure: str) -> None:
        self._note(Problem(place, message, cure))

    def _note(self, problem: Problem) -> None:
        if self._faults is None:
            self.problems.append(problem)
        elif len(self._faults) < limits.PROBLEMS:
            self._faults.append(problem)
            self.problems.warn(problem)

    def _table(self, name: str, spec: TableSpec) -> GameTable:
        self._faults = [] if name in self.written else None
        known_texts = len(self.texts)
        typed_table = self.typed_tables.get(name)
        for mistake in typed_table.mistakes if typed_table else ():
            self._note(mistake)
        table = self._made(name, spec, is_sound=not (typed_table and typed_table.mistakes))
        table.roll_info = typed_table and self._how_rolled(table, typed_table)
        if self._faults is not None:
            table.faults, self._faults = self._faults, None
            del self.texts[known_texts:]  # the book checks them, where they stand
        return table

    def _how_rolled(self, table: GameTable, typed_table: SourceTable) -> RollInfo:
        reading = typed_table.table

        def problem(fault: Fault | None) -> Problem | None:
            if fault is None or (table.die and not reading.die and (reading.has_rolls or not reading.refusal)):
                return None  # a YAML file has given it the die that it lacked
            return Problem(table.place, f"The table {quote(table.name)} {fault.message}", fault.cure)

        return RollInfo(
            title=typed_table.title,
            refusal=problem(reading.refusal),
            may_be_picked_from=reading.may_be_picked_from,
            caution=problem(reading.caution),
            odds_columns=odds_columns(reading),
            other_odds=reading.other_odds,
            grid_dice=tuple(parse_dice(die, self.conventions.die_letter) for die in reading.grid_dice),
            parts={label: part.name for label, part in _labelled_apart(typed_table.parts)},
            rolls_each_part=reading.rolls_each_part,
        )

    def _kinds(self, name: str, spec: TableSpec) -> dict[str, str]:
        """Of each column, as declared or else as guessed."""
        kinds: dict[str, str] = dict(_ALWAYS)
        if spec.columns is None or spec.heads:
            cells = [cell for node in spec.rows if isinstance(node, MapNode) for cell in node.items()]
            lists = {str(key): "list" for key, value in cells if isinstance(value, ListNode)}
            kinds = {str(key): "any" for key, _ in cells} | lists | kinds
        for column, kind in (spec.columns or {}).items():
            known = kind in _EMPTY or kind.startswith("tables.")
            kinds[column] = kind if known else "any"
            if not known:
                cure = suggest(kind, [*_EMPTY, "tables.…"])
                self._report(kind.place, f"{quote(kind)} is not a kind of column.", cure)
        self._cells += len(kinds) * len(spec.rows)
        if self._cells > limits.CELLS:
            message = f"With {quote(name)}, the tables have more than {limits.CELLS:,} cells."
            raise Fault(message, "Use fewer rows or columns.").at(spec.place)
        for needed in (*spec.required, *spec.not_copied):
            if needed not in kinds:
                self._report(needed.place, f"{quote(name)} has no column {quote(needed)}.", suggest(needed, kinds))
        return kinds

    def _rows(self, name: str, spec: TableSpec, kinds: dict[str, str]) -> tuple[dict[str, Row], dict[str, set[str]]]:
        """By id; and for each column of numbers, the ids of those that leave it empty."""
        required = [column for column in dict.fromkeys(spec.required) if column in kinds]
        empty = empty_cells(kinds)
        rows: dict[str, Row] = {}
        left_empty = {column: set[str]() for column, kind in kinds.items() if kind == "number" and column != "odds"}
        own_ids = {str(node["id"]) for node in spec.rows if isinstance(node, MapNode) and "id" in node}
        for position, node in enumerate(spec.rows, 1):
            try:
                row = self._row(name, node, kinds, empty)
            except Fault as fault:
                self._note(fault.problem(node.place))
                continue
            if required:
                self._check_required(row, node, required, rows)
            own_id = row["id"]
            called = node.get("name", "") if isinstance(node, MapNode) else node
            aliases = [called] if isinstance(called, Scalar) and called != own_id == slug(called) else []
            has_id = isinstance(node, MapNode) and "id" in node
            if not own_id or (not has_id and (own_id in rows or own_id in own_ids)):
                own_id = f"{own_id or 'row'}_{position}"  # a table may well give one result twice
            row.identify(own_id, *aliases)
            if row["id"] in rows:
                self._report(node.place, f"{quote(name)} has two rows with the id {quote(row['id'])}.", "Rename one.")
            rows[row["id"]] = row
            for head, ids in left_empty.items():
                if not (isinstance(node, MapNode) and node.get(head)):
                    ids.add(row["id"])
        return rows, left_empty

    def _made(self, name: str, spec: TableSpec, is_sound: bool) -> GameTable:
        kinds = self._kinds(name, spec)
        rows, left_empty = self._rows(name, spec, kinds)
        table = GameTable.of(name, rows.values(), spec.place)
        written = [cell for node in reversed(spec.rows) if isinstance(node, MapNode) for cell in node.items()]
        table.columns = {str(key): value.place for key, value in [*written, *(spec.columns or {}).items()]}
        table.kinds, table.not_copied, table.left_empty = kinds, spec.not_copied, left_empty
        table.links = {key: kind.removeprefix("tables.") for key, kind in kinds.items() if kind.startswith("tables.")}
        if spec.die and "odds" in table.columns:
            message = f"{quote(name)} is rolled on its die, so `odds` does nothing."
            self.problems.warn(Problem(table.columns["odds"], message, "Widen the row's `roll`, or remove the die."))
        table.heads = {str(column): str(head) for column, head in spec.heads.items()}
        table.key_columns = across(table)
        is_only_results = len(spec.heads) == 2 and "roll" in spec.heads and not spec.columns
        table.is_plain = is_only_results or all(isinstance(node, Scalar) for node in spec.rows)
        if is_only_results and any(isinstance(cell, str) and _WHOLE_TABLE.fullmatch(cell) for _, cell in written):
            table.is_plain = False
        if any(row["odds"] != 1 for row in table):
            table.weights = tuple(max(row["odds"], 0) for row in table)
        if is_sound and len(table) == len(spec.rows):
            for problem in cover(table, spec, self.conventions.die_letter, self.work_budget):
                self._note(problem)
                table.die_faults += [problem] if table.ranges else []
        return table

    def _row(self, table: str, node: Node, kinds: dict[str, str], empty: dict[str, Any]) -> Row:
        row = Row.of(empty, table, node.place)
        if not isinstance(node, MapNode) or (len(node) == 1 and not node.keys() & _ALWAYS):
            text = text_of(node)
            row["id"], row["name"] = slug(with_rolls_as_words(text)), self._cell(row, "name", "text", text)
            node = MapNode()
        rolling: dict[int, RollableText] = {}  # a spreadsheet's name and text also go by their heads, and roll once
        for column, value in node.items():
            try:
                if column not in kinds:
                    if (table, column) in self._told:
                        continue
                    self._told.add((table, column))
                    cure = f"{suggest(column, kinds)} A new column goes under the table's `columns:` first."
                    raise Fault(f"{quote(table)} has no column {quote(column)}.", cure)
                if column in ("id", "roll"):
                    row[column] = str(unhinted(text_of(value)))
                elif kinds[column].startswith("tables."):
                    is_listed = isinstance(value, Scalar) and not is_yaml(row.place.file)
                    value = _split(value) if is_listed and re.search("[,;]", str(value)) else value  # type: ignore[arg-type]
                    self._links.append((row, column, kinds[column], value))  # type: ignore[arg-type]
                elif column in ("name", "text") and id(value) in rolling:
                    row[column] = rolling[id(value)]
                elif value or not isinstance(value, Scalar):
                    row[column] = self._cell(row, column, kinds[column], value)
                    if isinstance(row[column], RollableText):
                        rolling[id(value)] = row[column]
            except Fault as fault:
                self._note(fault.problem(value.place))
        if "name" in node and not row["id"]:
            row["id"] = slug(with_rolls_as_words(str(node["name"])))
        elif not row["name"]:
            row["name"] = self.conventions.capital(self.conventions.lower(row["id"].replace("_", " ")))
        return row

    def _check_required(self, row: Row, node: Node, required: list[Scalar], others: dict[str, Row]) -> None:
        given = node if isinstance(node, MapNode) else MapNode()
        misspelt = [column for column in given if column not in row]
        if missing := [one for one in required if given.get(one) is None and not (misspelt and nearest(one, misspelt))]:
            close = nearest(row["id"], others)
            cure = f"If this is a change to another row, did you mean {quote(close)}?" if close else ""
            message = f"The row {quote(row['id'])} has no {', '.join(missing)}."
            needs = f"Every row of {quote(row.table)} needs: {', '.join(required)}."
            self._report(row.place, message, f"{needs} {cure}".strip())

    def _cell(self, row: Row, column: str, kind: str, node: Node) -> Any:
        conventions = self.conventions
        if kind == "list" and isinstance(node, Scalar) and not is_yaml(row.place.file):
            node = _split(node)
        if kind == "list" and isinstance(node, Scalar) and _looks_like_list(node, conventions):
            cure = f"Write [{node[:80]}], or quote it."
            raise Fault(f"This column holds lists, and {quote(node)} is one text.", cure)
        if kind == "list" or (kind == "any" and isinstance(node, ListNode)):
            items = items_of(node, f"The column {quote(column)}") if isinstance(node, ListNode) else [text_of(node)]
            return ValueList(self._cell(row, column, "any", item) for item in items)
        if kind == "any" and isinstance(node, MapNode):
            return typed_value(node, self.work_budget, conventions)
        text = text_of(node)
        if kind == "table" or (kind == "any" and not text.quoted and _WHOLE_TABLE.fullmatch(text)):
            self._subtables.append((row, column, text, self._faults is not None))
            return ValueList()
        is_a_rolled_number = kind == "number" and column != "odds" and "{{" in text and mentions_a_roll(text)
        if isinstance(text, StyledScalar) and text.formula and kind in ("text", "any"):
            return self._cell_text(
                row, scalar(text.formula, text.place), self.formula_context._replace(has_formulas=True)
            )
        may_have_formulas = ("{" in text or "](" in text) and not isinstance(text, StyledScalar)
        if may_have_formulas and (kind in ("text", "any") or is_a_rolled_number):
            return self._cell_text(row, text, self.formula_context)
        for warning in () if isinstance(text, StyledScalar) else markdown_warnings(text, text.place, conventions):
            self.problems.warn(warning)
        if kind == "text":
            return styled_text(text, self.work_budget, conventions)
        if kind == "flag":
            return typed_flag(text)
        if kind == "any" and text.quoted and looks_like_number(text, conventions):
            self._doubt_quotes(row, column, text)
        if kind == "number":
            return typed_number(text, conventions)
        return (
            parse_dice(text, conventions.die_letter)
            if kind == "dice"
            else typed_value(text, self.work_budget, conventions)
        )

    def _cell_text(self, row: Row, source: Scalar, formula_context: FormulaContext) -> CellText:
        charge_for_parsing(self.work_budget, source, source.place)
        text = TextTemplate(str(source), source.place, formula_context)
        self.texts.append(text)
        if any(mentions_a_roll(one.text) for one in text.expressions):
            self._rolling.append(row)
            return RollableText(text, row)
        return CellText(text, row)

    def _doubt_quotes(self, row: Row, column: str, text: Scalar) -> None:
        if (row.table, column) not in self._told:
            self._told.add((row.table, column))
            message = f"In the column {quote(column)}, {quote(text)} is in quotes, so it is text and not a number."
            cure = "Take the quotes off, or list the column as `text` under the table's `columns:`."
            self.problems.warn(Problem(text.place, message, cure))

    def _link(self, row: Row, column: str, kind: Scalar, node: Node) -> None:
        name = kind.removeprefix("tables.")
        if name not in self.tables:
            if name not in self._declared:
                self._declared.add(name)  # once is enough
                self._report(kind.place, f"There is no table {quote(name)}.", suggest(name, self.tables))
            return
        by_id, found = self.tables[name].by_id, []
        if name not in self._finders:
            self._finders[name] = ItemFinder(self.tables[name], self.conventions)
        for item in node if isinstance(node, ListNode) else [node] if node else []:
            try:
                if (target := self._finders[name].find(item) if isinstance(item, Scalar) else None) is None:
                    raise Fault(f"{quote(name)} has no row {quote(item)}.", suggest(item, by_id))
                found.append(target)
            except Fault as fault:
                self._note(fault.problem(item.place))
        row[column] = ValueList(found) if isinstance(node, ListNode) else next(iter(found), None)


def _labelled_apart(parts: tuple[tuple[str, SourceTable], ...]) -> list[tuple[str, SourceTable]]:
    """Number the labels that several parts share."""
    labels = [label for label, _ in parts]
    return [(f"{label}_{at}" if labels.count(label) > 1 else label, part) for at, (label, part) in enumerate(parts, 1)]


def _with_plain_ids(spec: TableSpec) -> TableSpec:
    rows = tuple(as_ids(node) if isinstance(node, MapNode) else node for node in spec.rows)
    columns = spec.columns and {column: as_ids(kind) for column, kind in spec.columns.items()}
    return structs.replace(spec, rows=rows, columns=columns)


def _split(cell: Scalar) -> ListNode:
    """A spreadsheet has no brackets, so its lists are cut at their commas or semicolons."""
    items = [item.strip() for item in re.split("[;\n]" if ";" in cell or "\n" in cell else ",", cell)]
    return sequence([scalar(item, cell.place) for item in items if item], cell.place)


def _looks_like_list(text: Scalar, conventions: Conventions) -> bool:
    return not text.quoted and "," in text and not looks_like_number(text, conventions)


def _fill_with_empty_lists(table: GameTable, column: str) -> None:
    """Where some rows link to a list of others, one that links to none has an empty list."""
    if any(isinstance(row[column], ValueList) for row in table):
        for row in table:
            if row[column] is None:
                row[column] = ValueList()
