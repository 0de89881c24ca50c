"""Builds a game's tables, as formulas and steps use them, from the YAML nodes that were collected for each."""

import re
from collections.abc import Callable, Collection
from functools import cache, partial
from typing import NamedTuple

from msgspec import structs

from publisher import limits
from publisher.dice.expression import Dice
from publisher.dice.notation import parse_dice
from publisher.errors import Fault, Problem, Problems, quote, suggest
from publisher.formula.context import FormulaContext
from publisher.formula.game_table import GameTable, NumberRange, RollInfo
from publisher.formula.template import TextTemplate
from publisher.formula.values import BUILT_IN_COLUMNS, NamedValues
from publisher.game.model import TableSpec
from publisher.game.tables.cell_values import EMPTY_VALUES, TABLE_NAME, CellReader
from publisher.game.tables.die_coverage import set_ranges
from publisher.game.tables.roll_ranges import parse_rolls
from publisher.game.tables.row_links import RowLinker
from publisher.game.tables.rows import BUILT_IN_KINDS, RowReader
from publisher.game.tables.source_table import SourceTable, odds_columns
from publisher.game.tables.table_problems import TableProblems
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar
from publisher.game.yaml.scalars import as_ids
from publisher.work_budget import WorkBudget

_NUMBERS_IN_A_HEAD = re.compile(r"\D*?(\d+(?: ?[-–] ?\d+|\+)?)\D*")  # `3rd`, `Level 4-6`


class BuiltTables(NamedTuple):
    """A game's tables, and the formulas in their cells."""

    tables: NamedValues
    templates: list[TextTemplate]  # whose names can be checked only once the steps are known


def build_tables(
    specs: dict[str, TableSpec | None],
    *,
    sources: dict[str, SourceTable],
    in_book: Collection[str],
    formula_context: FormulaContext,
    problems: Problems,
    work_budget: WorkBudget,
    linker: RowLinker,
) -> BuiltTables:
    """Builds each table, and leaves its links to the `linker`. A spec is None if its table has already been refused.

    `sources` has the tables that were parsed from cells, and `in_book` names those that are typed in the book.
    """
    tables, templates = NamedValues(), list[TextTemplate]()
    # Tables share their dice, whose odds are then computed only once.
    parse_die = cache(partial(parse_dice, letter=formula_context.conventions.die_letter))
    cell_count = 0
    for name, spec in specs.items():
        if spec is None:
            continue
        spec, source = _with_plain_ids(spec), sources.get(name)
        table_problems = TableProblems(problems, is_in_book=name in in_book)
        for mistake in source.mistakes if source else ():
            table_problems.add(mistake)
        kinds = _column_kinds(spec, table_problems)
        cell_count += len(kinds) * len(spec.rows)
        if cell_count > limits.CELLS:
            message = f"With {quote(name)}, the tables have more than {limits.CELLS:,} cells."
            raise Fault(message, "Use fewer rows or columns.").at(spec.place)
        cells = CellReader(formula_context, table_problems, linker, work_budget)
        table = RowReader(name, kinds, cells, table_problems).read_table(spec)
        _describe(table, spec, table_problems)
        if len(table) == len(spec.rows) and not (source and source.mistakes):  # or else gaps are to be expected
            die_problems = set_ranges(table, spec, parse_die, work_budget)
            for problem in die_problems:
                table_problems.add(problem)
            table.die_faults = die_problems if table.ranges else []
        table.roll_info = source and _roll_info(table, source, parse_die)
        table.names_in_dice = cells.names_in_dice
        table.faults = table_problems.deferred
        tables[name] = table
        if name not in in_book:  # the book checks its own formulas, where they stand
            templates += cells.templates
    return BuiltTables(tables, templates)


def _with_plain_ids(spec: TableSpec) -> TableSpec:
    rows = tuple(as_ids(node) if isinstance(node, MapNode) else node for node in spec.rows)
    columns = spec.columns and {column: as_ids(kind) for column, kind in spec.columns.items()}
    return structs.replace(spec, rows=rows, columns=columns)


def _cells_of(rows: tuple[Node, ...]) -> list[tuple[str, Node]]:
    return [cell for row in rows if isinstance(row, MapNode) for cell in row.items()]


def _column_kinds(spec: TableSpec, problems: TableProblems) -> dict[str, str]:
    """Returns the kind of each column: as `columns:` declares it, or else `list` or `any` according to its cells."""
    kinds: dict[str, str] = dict(BUILT_IN_KINDS)
    if spec.columns is None or spec.heads or spec.extends:
        cells = _cells_of(spec.rows)
        lists = {str(column): "list" for column, cell in cells if isinstance(cell, ListNode)}
        kinds = {str(column): "any" for column, _ in cells} | lists | kinds
    for column, kind in (spec.columns or {}).items():
        is_known = kind in EMPTY_VALUES or kind.startswith("tables.")
        kinds[column] = kind if is_known else "any"
        if not is_known:
            cure = suggest(kind, [*EMPTY_VALUES, "tables.…"])
            problems.add(Problem(kind.place, f"{quote(kind)} is not a kind of column.", cure))
    return kinds


def _describe(table: GameTable, spec: TableSpec, problems: TableProblems) -> None:
    """Sets the fields of a table that describe its columns and its weights."""
    cells = _cells_of(spec.rows[::-1])  # backwards, so that a column gets the place of its first cell
    table.columns = {str(column): node.place for column, node in [*cells, *(spec.columns or {}).items()]}
    table.not_copied = spec.not_copied
    table.links = {
        column: kind.removeprefix("tables.") for column, kind in table.kinds.items() if kind.startswith("tables.")
    }
    table.heads = {str(column): str(head) for column, head in spec.heads.items()}
    table.key_columns = _key_columns(table)
    has_only_typed_columns = not (spec.columns or (spec.extends and table.columns.keys() - {*spec.heads, "name", "id"}))
    if len(spec.heads) == 2 and "roll" in spec.heads and has_only_typed_columns:  # one of rolls and one of results
        table.is_plain = not any(isinstance(cell, str) and TABLE_NAME.fullmatch(cell) for _, cell in cells)
    else:
        table.is_plain = all(isinstance(row, Scalar) for row in spec.rows)
    if any(row["odds"] != 1 for row in table):
        table.weights = tuple(max(row["odds"], 0) for row in table)
    if spec.die and "odds" in table.columns:
        message = f"{quote(table.name)} is rolled on its die, so `odds` does nothing."
        problems.warn(Problem(table.columns["odds"], message, "Widen the row's `roll`, or remove the die."))


def _key_columns(table: GameTable) -> dict[str, NumberRange | None]:
    """Returns the columns that `lookup` can name, which are all but the rows' key, with any range in their heads."""
    row_key = "roll" if "roll" in table.heads else next(iter(table.heads), "")
    heads = {column: head for column, head in table.heads.items() if column != row_key}
    heads = heads or {column: column.replace("_", " ") for column in table.columns if column not in BUILT_IN_COLUMNS}
    return {column: _range_in(head) for column, head in heads.items()}


def _range_in(head: str) -> NumberRange | None:
    match = _NUMBERS_IN_A_HEAD.fullmatch(head[:100])
    ranges = parse_rolls([head]) or (parse_rolls([match[1]]) if match else [])
    return ranges[0] if len(ranges) == 1 else None


def _roll_info(table: GameTable, source: SourceTable, parse_die: Callable[[str], Dice]) -> RollInfo:
    parsed = source.table
    has_die_from_yaml = table.die and not parsed.die and (parsed.has_rolls or not parsed.refusal)

    def as_problem(fault: Fault | None) -> Problem | None:
        if fault is None or has_die_from_yaml:
            return None
        return Problem(table.place, f"The table {quote(table.name)} {fault.message}", fault.cure)

    labels = [label for label, _ in source.parts]
    return RollInfo(
        title=source.title,
        refusal=as_problem(parsed.refusal),
        may_be_picked_from=parsed.may_be_picked_from,
        caution=as_problem(parsed.caution),
        odds_columns=odds_columns(parsed),
        other_odds=parsed.other_odds,
        grid_dice=tuple(map(parse_die, parsed.grid_dice)),
        parts={
            f"{label}_{number}" if labels.count(label) > 1 else label: part.name
            for number, (label, part) in enumerate(source.parts, 1)
        },
        rolls_each_part=parsed.rolls_each_part,
        die_to_modify=parse_die(parsed.die_to_modify) if parsed.die_to_modify else None,
    )
