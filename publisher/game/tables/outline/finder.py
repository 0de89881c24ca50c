"""Walks the tree of a book's sections, and makes and names a table of each list and each run of like sections."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from publisher.errors import Problem
from publisher.formula.context import FormulaContext
from publisher.game.tables.column_heads import short_title_of
from publisher.game.tables.die_choice import dice_to_roll
from publisher.game.tables.markdown_tables import TableBlock
from publisher.game.tables.outline.likeness import column_name, like_children
from publisher.game.tables.outline.lists import is_a_list_with_commas, list_table, paragraphs_as_list
from publisher.game.tables.outline.section_rows import SectionRows
from publisher.game.tables.outline.sections import Section
from publisher.game.tables.parsed_table import TableHints
from publisher.game.tables.source_table import SourceTable
from publisher.ids import slug
from publisher.markdown.blocks import Block
from publisher.richtext.inline import plain


class OutlineTables:
    """The tables that a book's outline gives, each under a name that no other table has. Inner ones come first."""

    def __init__(
        self,
        book: Section,
        *,
        typed: dict[str, SourceTable],
        replaced: list[SourceTable],
        taken_names: Collection[str],
        context: FormulaContext,
    ) -> None:
        """`typed` has the tables that are typed with bars, and `replaced` those whose names a hack's have taken."""
        self.tables: dict[str, SourceTable] = {}
        self.titles_above: dict[str, tuple[str, ...]] = {}  # of these and the typed ones, the nearest first
        self.warnings: dict[str, list[Problem]] = {}  # for each table of files or sections
        self._typed, self._context = typed, context
        self._typed_names = {id(table.table): name for name, table in typed.items()}
        self._replaced = {id(table.table): table for table in replaced}
        self._taken_names = set(map(slug, taken_names))
        self._parents = {child: section for section in _walk(book) for child in section.children}
        self._title_counts = Counter(self._name_for(section) for section in self._parents if section.kind != "folder")
        self._repeats = Counter[str]()
        self._names: dict[Section, list[str]] = {}
        self._with_rows: set[Section] = set()
        self._shared_columns: dict[Section, frozenset[str]] = {}  # of the table that each row is in
        self._visit(book)

    def names_in(self, section: Section) -> list[str]:
        return self._names[section]

    def has_rows(self, section: Section) -> bool:
        return section in self._with_rows

    def is_rolled(self, name: str) -> bool:
        return bool((self.tables.get(name) or self._typed[name]).table.die)

    def add_paragraphs(self, section: Section) -> str:
        table = list_table(paragraphs_as_list(section), section, self._hints(section, ""), self._context)
        assert table
        return self._add(table, section, "list")

    def _visit(self, section: Section) -> None:
        """Finds the tables in a section and under it."""
        like = like_children(section, self._context.conventions)
        self._shared_columns |= dict.fromkeys(like.rows, like.shared_columns)
        for child in section.children:
            self._visit(child)
        of_rows = []
        if like.rows and not any(map(self._is_a_column, like.rows)):
            lead = plain(section.paragraphs[-1].text) if section.paragraphs else ""
            table, warnings = SectionRows(like, self, self._context).table(section, self._hints(section, lead))
            of_rows = [self._add(table, section, "files" if like.rows[0].kind == "file" else "sections")]
            self.warnings[of_rows[0]] = warnings
            self._with_rows.add(section)
        self._names[section] = [*self._add_own_tables(section), *of_rows]
        if is_a_list_with_commas(section) and not (section in self._shared_columns or self._is_a_column(section)):
            self._names[section].append(self.add_paragraphs(section))

    def _is_a_column(self, section: Section) -> bool:
        """Tells whether a section is one that most rows of a table have, which then decides how it is read."""
        shared = self._shared_columns.get(self._parents.get(section, section), ())
        return column_name(section, self._context.conventions) in shared

    def _add_own_tables(self, section: Section) -> Iterator[str]:
        """Adds a section's lists, and yields the name of each of those and of its typed tables."""
        lead = ""
        for block in section.blocks:
            if block.kind == "list" and (
                table := list_table(block, section, self._hints(section, lead), self._context)
            ):
                yield self._add(table._replace(anchors=table.anchors + self._outer_names(section)), section, "list")
            elif name := self._typed_name(block, section):
                yield name
            lead = plain(block.text) if block.kind == "paragraph" else ""

    def _outer_names(self, section: Section) -> tuple[str, ...]:
        """Returns the names of the heading over a line such as `**Roll a d6:**`, if it has no other list or table."""
        parent = self._parents.get(section)
        if section.kind != "label" or parent is None or parent.lists_and_tables or parent.children != [section]:
            return ()
        return (parent.words, *parent.ids) if dice_to_roll(section.words, self._context.conventions) else ()

    def _typed_name(self, block: Block, section: Section) -> str | None:
        if not isinstance(block, TableBlock):
            return None
        if name := self._typed_names.get(id(block.reading.table)):
            self.titles_above[name] = self._titles(section)
            return name
        table = self._replaced.get(id(block.reading.table))
        return self._add(table, section, "table") if table and not table.parts else None

    def _add(self, table: SourceTable, section: Section, kind: str) -> str:
        """Names a table for its section, and returns the name. Its `kind` sets it apart from a declared table."""
        name = self._distinct_name(section)
        name = first_choice = f"{name}_{kind}" if name in self._taken_names else name
        while name in self._taken_names or name in self.tables:
            self._repeats[first_choice] += 1
            name = f"{first_choice}_{self._repeats[first_choice] + 1}"
        self.tables[name], self.titles_above[name] = table._replace(name=name), self._titles(section)
        return name

    def _distinct_name(self, section: Section) -> str:
        """Returns a section's name, after that of the one above it if other sections have the same title."""
        name, parent = self._name_for(section), self._parents.get(section)
        if parent is None or section.kind == "folder" or self._title_counts[name] < 2:
            return name
        outer = self._distinct_name(parent)
        return outer if self._name_for(parent) == name else f"{outer}_{name}"

    def _name_for(self, section: Section) -> str:
        name = slug(short_title_of(section.words, self._context.conventions))
        return name if re.fullmatch(r"\w+", name) else "list"

    def _titles(self, section: Section | None) -> tuple[str, ...]:
        return (section.words, *self._titles(self._parents.get(section))) if section else ()

    def _hints(self, section: Section, lead: str) -> TableHints:
        return TableHints(titles=self._titles(section), lead=lead)


def _walk(section: Section) -> Iterator[Section]:
    yield section
    for child in section.children:
        yield from _walk(child)
