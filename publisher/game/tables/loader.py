"""Builds a game's tables: at once those that are declared as tables, and the book's lists and sections on demand."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from publisher import limits
from publisher.errors import Problem, Problems, quote
from publisher.formula.game_table import GameTable
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.game.inherit import Merger
from publisher.game.manuscript.book_files import BookFiles
from publisher.game.manuscript.front_matter import PAGE_KEYS
from publisher.game.tables.additions import with_addition
from publisher.game.tables.build import build_tables
from publisher.game.tables.collect import CollectedTables
from publisher.game.tables.game_tables import GameTables
from publisher.game.tables.roll_links import add_roll_formulas
from publisher.game.tables.row_links import RowLinker
from publisher.game.tables.source_table import SourceTable
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode, child_list, mapping
from publisher.ids import slug
from publisher.sanitize import without_break_hints
from publisher.work_budget import WorkBudget

if TYPE_CHECKING:
    from publisher.game.tables.outline.finder import OutlineTables
    from publisher.game.tables.short_names import ShortNames


class TableLoader:
    """A builder of one game's tables. A job that names none of the book's lists or sections never reads them."""

    def __init__(self, collected: CollectedTables, book_files: BookFiles, builder: ModelBuilder) -> None:
        self.tables = GameTables({}, self)
        self.built: dict[str, GameTable] = {}
        self.has_rollable_rows = False
        self._refused: list[str] = []  # the declared tables that are too broken to build
        self._extended: set[str] = set()  # the book's tables that YAML adds to
        self._collected, self._book_files, self._builder = collected, book_files, builder
        self._context = book_files.formula_context
        self._taken_names = set(map(slug, collected.names))
        self._linker = RowLinker(self._context.conventions)
        self._extended_nodes: dict[str, MapNode] = {}
        self._found: dict[str, list[str]] = {}

    def build_declared(self, nodes: MapNode, in_book: Collection[str]) -> list[TextTemplate]:
        """Fills `tables` from the merged nodes. Returns the formulas in their cells, whose names are to be checked."""
        builder, nodes = self._builder, self._with_additions(nodes)
        specs = {str(without_break_hints(name)): builder.build(model.TableSpec, node) for name, node in nodes.items()}
        tables, templates = build_tables(
            specs,
            sources=self._collected.sources,
            in_book=in_book,
            formula_context=self._context,
            problems=builder.problems,
            work_budget=builder.work_budget,
            linker=self._linker,
        )
        self.tables.update(tables)
        self._refused = [name for name in specs if name not in tables]
        if self._extended_nodes:  # so that the mistakes in the YAML are found now
            self.build()
        self._linker.link(self.tables, declared=specs, problems=builder.problems)
        return templates

    def shapes(self) -> GameTables:
        """Returns the tables for checking formulas against, with None for each that is too broken to build."""
        return GameTables(dict.fromkeys(self._refused) | self.tables, self)

    def _with_additions(self, nodes: MapNode) -> MapNode:
        """Returns the declared tables with what YAML adds to them. What it adds to any other is kept for `build`."""
        nodes, problems = mapping(nodes, nodes.place), self._builder.problems
        merger = Merger(problems, self._builder.work_budget)
        for name, addition in self._collected.additions:
            typed = [other for other in self._collected.typed if slug(other) == slug(name)]
            names = typed or self.full_names(name)
            if len(names) != 1:
                message = f"The book has {'several tables' if names else 'no table'} called {quote(name)} to add to."
                problems.append(Problem(addition.place, message, self.tables.cure_for(name)))
                continue
            self._extended.add(full_name := names[0])
            if isinstance(table := nodes.get(full_name), MapNode):
                nodes[full_name] = with_addition(table, addition, merger)
            else:
                table = self._extended_nodes.get(full_name) or self._outline.tables[full_name].node
                self._extended_nodes[full_name] = with_addition(table, addition, merger)
        return nodes

    @cached_property
    def _outline(self) -> "OutlineTables":
        from publisher.game.tables.outline.finder import OutlineTables
        from publisher.game.tables.outline.sections import outline_of

        files, collected = self._book_files, self._collected
        book = outline_of(files.printed_markdown_files, files.parsed, self._context.has_formulas)
        return OutlineTables(
            book, typed=collected.typed, replaced=collected.replaced, taken_names=collected.names, context=self._context
        )

    @cached_property
    def _outline_tables(self) -> dict[str, SourceTable]:
        return self._outline.tables if self._book_files.has_markdown else {}

    @cached_property
    def _short_names(self) -> "ShortNames":
        from publisher.game.tables.short_names import ShortNames

        titles_above = self._outline.titles_above if self._book_files.has_markdown else {}
        return ShortNames(self._collected.typed | self._outline_tables, titles_above, self._context.conventions)

    def full_names(self, name: str) -> list[str]:
        if (key := slug(name)) in self._taken_names:  # a table that a hack has removed stays missing
            return []
        if key not in self._found:
            self._found[key] = [key] if key in self._outline_tables else self._short_names.find(key)
        return self._found[key]

    def short_name(self, name: str) -> str:
        candidates = self._short_names.candidates_for(name)
        return next((other for other in candidates if other == name or self.full_names(other) == [name]), name)

    def suggestions_for(self, name: str) -> list[str]:
        if slug(name) in self._taken_names:
            return list(self.tables)
        is_rolled = dict.fromkeys([*self._collected.typed, *self._refused], False)
        is_rolled |= {other: bool(table.die) for other, table in self.tables.items()}
        is_rolled |= {other: table.is_rolled for other, table in self._outline_tables.items()}
        return [self.short_name(other) for other in sorted(is_rolled, key=lambda other: not is_rolled[other])]

    def build(self) -> dict[str, GameTable]:
        if self.built or not (sources := self._outline_tables):
            return self.built
        from publisher.game.tables.outline.inner_tables import fill_in_inner_tables

        of_sections = self._outline.warnings.keys()
        add_roll_formulas(self._collected.typed | sources, [name for name in sources if name not in of_sections])
        work_budget = WorkBudget(limits.BOOK_WORK)
        built: dict[str, GameTable] = {}
        for name, source in sources.items():
            # Most lists are never rolled on, so a mistake in one is told only to whoever uses it.
            problems = self._builder.problems if name in self._extended_nodes else Problems()
            node = self._extended_nodes.get(name, source.node)
            built |= build_tables(
                {name: ModelBuilder(problems, work_budget, self._context).build(model.TableSpec, node)},
                sources=sources,
                in_book=sources,
                formula_context=self._context,
                problems=problems,
                work_budget=work_budget,
                linker=self._linker,
            ).tables
        self.built = built
        self._linker.link(self.tables, declared=self._collected.names, problems=self._builder.problems)
        for name in [name for name in of_sections if name in built]:
            self._linker.rollable_rows += fill_in_inner_tables(built[name], self.tables, self._context.conventions)
        self._linker.link(self.tables, declared=self._collected.names, problems=self._builder.problems)
        self.has_rollable_rows = any(table.rollable_ids for table in built.values())
        return built

    def check_tables_in_use(self, names: Collection[str], problems: Problems) -> None:
        """Makes errors of the mistakes in the book's tables that formulas name, or that YAML adds to."""
        found = map(self.tables.get, sorted({*names, *self._extended}))
        tables = {table.name: table for table in found if table is not None}
        for name, table in tables.items():
            problems.promote_to_errors(table.faults)
            if name in self.built and name in self._outline.warnings:
                for warning in self._outline.warnings[name]:
                    problems.warn(warning)
                self._excuse_front_matter(
                    {row.place.file for row in child_list(self._outline.tables[name].node, "rows")}
                )
            elif name in self.built and table.roll_info and table.roll_info.caution:
                problems.warn(table.roll_info.caution)

    def _excuse_front_matter(self, row_files: set[Path]) -> None:
        """Withdraws the warnings that these files' front matter does nothing, since its keys are columns in use."""
        files = [file for file in self._book_files.printed_markdown_files if file.place.file in row_files]
        places = {value.place for file in files for key, value in file.front_matter.items() if key not in PAGE_KEYS}
        problems = self._book_files.problems
        problems.warnings = [warning for warning in problems.warnings if warning.place not in places]
