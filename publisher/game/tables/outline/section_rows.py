"""Writes like files or sections as the YAML nodes of a table, with a row for each."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from publisher.errors import Fault, Problem, misspelling_of, quote
from publisher.formula.context import FormulaContext
from publisher.game.prose_template import place_in
from publisher.game.tables.column_heads import short_title_of
from publisher.game.tables.grid import CellGrid, GridCell
from publisher.game.tables.outline.cells import caution_of_embeds, cell_of, text_of_blocks
from publisher.game.tables.outline.likeness import LikeSections, column_name, front_matter_cells
from publisher.game.tables.outline.lists import is_a_list_with_commas
from publisher.game.tables.outline.numbering import read_numbering
from publisher.game.tables.outline.sections import Section
from publisher.game.tables.parsed_table import ParsedTable, TableHints
from publisher.game.tables.source_table import DESCRIPTION_COLUMNS, SourceTable
from publisher.game.yaml.nodes import MapNode, Node, Scalar, as_node, scalar, sequence
from publisher.ids import slug
from publisher.richtext.inline import parts_of, plain, starts_in_bold

ROLL_TABLES = "roll_tables"  # the column that lists a row's own roll tables, whatever their headings

_MOST_COLUMNS = 200  # since each of a thousand files may have headings of its own
_TAKEN = ("id", "name", "roll", "odds", ROLL_TABLES)  # a heading or a label of such a name gets a number


class InnerTables(Protocol):
    """The tables that have been found within the rows, by their names."""

    def names_in(self, section: Section) -> list[str]:
        """Returns a section's own lists and tables, and then any that its subsections make."""

    def has_rows(self, section: Section) -> bool:
        """Tells whether a section's subsections make a table."""

    def is_rolled(self, name: str) -> bool:
        """Tells whether a table has a die."""

    def add_paragraphs(self, section: Section) -> str:
        """Makes a table of a section's paragraphs, as if they were a list, and returns its name."""


class SectionTable(NamedTuple):
    """A table of files or sections that has no name yet, with a warning for each column that seems to be misspelt."""

    source: SourceTable
    warnings: list[Problem]


class SectionRows:
    """A writer of one table of like files or sections."""

    def __init__(self, like: LikeSections, inner: InnerTables, context: FormulaContext) -> None:
        self._like, self._inner, self._context = like, inner, context
        self._parts = [self._parts_by_column(row) for row in like.rows]
        parts = [(column, part) for by_column in self._parts for column, part in by_column.items()]
        counts = dict(Counter(column for column, _ in parts).most_common(_MOST_COLUMNS))
        list_counts = Counter(column for column, part in parts if inner.names_in(part) or is_a_list_with_commas(part))
        self._list_columns = [column for column, count in counts.items() if 2 * list_counts[column] >= count]
        self._heads = {
            column: short_title_of(part.words, context.conventions) for column, part in parts if column in counts
        }

    def table(self, section: Section, hints: TableHints) -> SectionTable:
        """Returns the table that `section` holds."""
        rows, conventions = self._like.rows, self._context.conventions
        names, rolls, choice = read_numbering([row.title for row in rows], [], hints, conventions)
        nodes: list[MapNode] = []
        for position, row in enumerate(rows):
            cells: dict[str, Node] = {"roll": scalar(rolls[position], row.place)} if rolls else {}
            cells["name"] = cell_of(names[position], row.file, row.line, self._context.has_formulas)
            nodes.append(as_node(cells | self._cells(row, self._parts[position]), row.place))
        table = {
            **({"die": choice.die} if choice.die else {}),
            "heads": ({"roll": choice.die} if rolls else {}) | {"name": conventions.words["name"]} | self._heads,
            "columns": dict.fromkeys([*self._list_columns, ROLL_TABLES], "list"),
            "rows": nodes,
        }
        parts = [*rows, *(part for by_column in self._parts for part in by_column.values())]
        paragraphs = (paragraph for part in parts for paragraph in part.paragraphs)
        parsed = ParsedTable(
            CellGrid([GridCell("", 0, 0)], []),
            has_rolls=bool(rolls),
            die=choice.die,
            refusal=choice.refusal,
            caution=choice.caution or self._caution_of_left_out() or caution_of_embeds(paragraphs),
        )
        anchors = (section.words, *section.ids)
        source = SourceTable("", as_node(table, section.place), parsed, (), (), section.words, anchors)
        return SectionTable(source, [*self._misspelt_columns(nodes), *self._unread_labels()])

    def _parts_by_column(self, row: Section) -> dict[str, Section]:
        """Returns the headings and labels that hold something in a row, however deep, by the columns that they give."""
        parts: dict[str, Section] = {}
        taken = {*_TAKEN, *front_matter_cells(row)}
        for part in self._parts_under(row):
            if part.blocks or self._inner.has_rows(part):
                column = first_choice = column_name(part, self._context.conventions)
                number = 1
                while column in taken or column in parts:
                    number += 1
                    column = f"{first_choice}_{number}"
                parts[column] = part
        return parts

    def _parts_under(self, section: Section) -> Iterator[Section]:
        for part in (child for child in section.children if not child.is_secret):
            yield part
            if not self._inner.has_rows(part):
                yield from self._parts_under(part)

    def _cells(self, row: Section, parts: dict[str, Section]) -> dict[str, Node]:
        """Returns all of a row's cells but its roll and its name."""
        cells: dict[str, Node] = {"text": self._text_cell(row), **front_matter_cells(row)}
        for number, name in enumerate(self._inner.names_in(row), 1):
            cells.setdefault("list" if number == 1 else f"list_{number}", scalar(f"tables.{name}", row.place))
        cells |= {column: self._cell(column, part) for column, part in parts.items() if column in self._heads}
        descriptions = [cells.get(column) for column in DESCRIPTION_COLUMNS if column not in self._list_columns]
        cells["text"] = next((cell for cell in descriptions if cell and isinstance(cell, Scalar)), cells["text"])
        names = [name for part in (row, *self._parts_under(row)) for name in self._inner.names_in(part)]
        rolled = [scalar(name, row.place) for name in names if self._inner.is_rolled(name)]
        return cells | {ROLL_TABLES: sequence(rolled, row.place)}

    def _cell(self, column: str, part: Section) -> Scalar:
        """Returns the cell for a heading or a label. Its paragraphs are a list if most rows have one in that column."""
        is_prose = not (part.lists_and_tables or self._inner.has_rows(part))
        text = self._text_cell(part)
        if is_prose and not (text and column in self._list_columns):
            return text
        names = self._inner.names_in(part) or ([self._inner.add_paragraphs(part)] if is_prose else [])
        return scalar(f"tables.{names[0]}", part.place) if names else text

    def _text_cell(self, section: Section) -> Scalar:
        line = section.blocks[0].line if section.blocks else section.line
        return cell_of(text_of_blocks(section.paragraphs), section.file, line, self._context.has_formulas)

    def _caution_of_left_out(self) -> Fault | None:
        if not self._like.left_out:
            return None
        titles = ", ".join(quote(section.words) for section in self._like.left_out[:3])
        columns = ", ".join(sorted(self._like.shared_columns))
        return Fault(f"has no row for {titles}.", f"A section is a row if it has any of: {columns}.")

    def _misspelt_columns(self, rows: list[MapNode]) -> Iterator[Problem]:
        """Warns of a row that lacks a column which most have, and has one of a similar name that they do not."""
        shared = self._like.shared_columns
        for row in rows:
            missing = sorted(shared - row.keys())
            for column in [column for column in row if column not in (*shared, "name", "text")] if missing else ():
                words = set(column.split("_"))
                alike = [other for other in missing if words <= set(other.split("_")) or other in words]
                if meant := misspelling_of(column, missing) or next(iter(alike), None):
                    message = f"{quote(row['name'])} has {quote(column)} where the others have {quote(meant)}."
                    yield Problem(row[column].place, message, "Use the same words in each.")

    def _unread_labels(self) -> Iterator[Problem]:
        """Warns of a row that lacks a column, and has a paragraph that starts with that column's head in bold."""
        columns_by_head = {slug(head): column for column, head in self._heads.items()}
        for row, parts in zip(self._like.rows, self._parts, strict=True):
            for paragraph in filter(lambda block: starts_in_bold(block.text), row.paragraphs):
                words = plain(parts_of(paragraph.text)[:1]).strip()
                if (column := columns_by_head.get(slug(words))) and column not in parts:
                    message = f"{quote(row.words)} has no {quote(column)}, since {quote(words)} is not read as a label."
                    yield Problem(place_in(row.file, paragraph.line), message, f"Type it as `**{words}:**`.")
