"""Finds the tables in the book's Markdown and parses each one, with the help of the headings and words above it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec import structs

from publisher.errors import Problem, quote
from publisher.formula.context import FormulaContext
from publisher.game.prose_template import place_in
from publisher.game.tables.column_heads import table_name_for
from publisher.game.tables.grid import WORDLESS, GridCell
from publisher.game.tables.parsed_table import TableHints, TableReading
from publisher.game.tables.source_table import SourceTable, StyledScalar, source_table
from publisher.game.yaml.nodes import Scalar, scalar
from publisher.game.yaml.scalars import FLAGS
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Block, Parsed
from publisher.media.file_types import is_word
from publisher.richtext.inline import plain, starts_in_bold
from publisher.richtext.tree import Inline

_LOOP_OR_CONDITION = re.compile(r"\{%[-+]? *(?:for|if)\b")
_LOOP_TAG = re.compile(r"\{%[-+]? *(?P<end>end)?for\b")
_MOST_LOOP_TAGS = 1000


class TableBlock(Block, kw_only=True, gc=False):
    """A Markdown or HTML table that has been parsed, so that the book prints it as the engine rolls on it."""

    reading: TableReading


class _Surroundings(NamedTuple):
    """The plain words above a table, which may name it or its die."""

    titles: tuple[str, ...]  # its caption and the headings, the nearest first
    lead: str  # the paragraph just before it
    heading: Block | None  # the nearest


_TableChange = Callable[[Block, _Surroundings], Block]


def parse_source_tables(
    text: Scalar, markdown: Parsed, titles: tuple[str, ...], formula_context: FormulaContext
) -> tuple[Parsed, list[SourceTable]]:
    """Parses the tables that a text gives to the game. Returns its Markdown with a `TableBlock` for each, and them.

    The text stands under `titles`. Tables that tags help to write are left until the book is composed.
    """
    tags = _Tags(text) if formula_context.has_formulas and "{%" in text and not is_word(text.place.file) else None
    tables: list[SourceTable] = []

    def parse(block: Block, surroundings: _Surroundings) -> Block:
        has_rows = any(cell.text for row in block.children[block.head_row_count :] for cell in row.children)
        if not (has_rows and surroundings.titles) or (tags and tags.help_to_write(block)):
            return block
        parsed = _parse_block(block, surroundings, formula_context.conventions, fill_in=lambda cell_text: cell_text)
        tables.append(_source_table(text, parsed, surroundings, formula_context))
        return parsed

    return _change_tables(markdown, titles, parse), tables


def parse_remaining_tables(
    markdown: Parsed, titles: tuple[str, ...], conventions: Conventions, fill_in: Callable[[Inline], Inline]
) -> Parsed:
    """Returns the Markdown with a `TableBlock` for every table. `fill_in` puts its formulas' values into a cell."""

    def parse(block: Block, surroundings: _Surroundings) -> Block:
        return block if isinstance(block, TableBlock) else _parse_block(block, surroundings, conventions, fill_in)

    return _change_tables(markdown, titles, parse)


class _Tags:
    """The `{% for %}` and `{% if %}` tags of one text."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        loop_tags = list(_LOOP_TAG.finditer(text))[:_MOST_LOOP_TAGS]
        self._depth_changes = [(text.count("\n", 0, tag.start()), -1 if tag["end"] else 1) for tag in loop_tags]

    def help_to_write(self, table: Block) -> bool:
        """Tells whether a table stands in a loop, or has a loop or a condition among its rows."""
        first_line, last_line = table.line, table.children[-1].line
        is_in_a_loop = sum(change for line, change in self._depth_changes if line < first_line) > 0
        return is_in_a_loop or bool(_LOOP_OR_CONDITION.search("".join(self._lines[first_line : last_line + 2])))


def _change_tables(markdown: Parsed, titles: tuple[str, ...], change: _TableChange) -> Parsed:
    """Returns a copy of the Markdown in which each table is replaced by what `change` makes of it."""
    notes = dict(markdown.notes)

    def change_in(blocks: list[Block], outer_titles: tuple[str, ...], heading: Block | None) -> list[Block]:
        changed: list[Block] = []
        headings: list[Block] = []
        for block in blocks:
            if block.kind == "heading":
                heading, headings = block, [block, *(above for above in headings if above.level < block.level)]
            elif block.children:
                titles = (*(plain(titled.text) for titled in (block, *headings) if titled.text), *outer_titles)
                if block.kind == "table":
                    block = change(block, _Surroundings(titles, _lead_paragraph(changed), heading))
                else:
                    is_cited_note = notes.get(block.note_name) is block
                    block = structs.replace(block, children=change_in(block.children, titles, heading))
                    if is_cited_note:
                        notes[block.note_name] = block
            changed.append(block)
        return changed

    return markdown._replace(blocks=change_in(markdown.blocks, titles, None), notes=notes)


def _parse_block(
    table: Block, surroundings: _Surroundings, conventions: Conventions, fill_in: Callable[[Inline], Inline]
) -> TableBlock:
    # Most commands never need these.
    from publisher.game.tables.merged_cells import as_plain_grid
    from publisher.game.tables.parser import parse_table

    rows = [
        [_grid_cell(fill_in(cell.text), row_number, column) for column, cell in enumerate(row.children)]
        for row_number, row in enumerate(table.children)
    ]
    heads = FLAGS.get(table.value_of("heads").lower())
    if table.head_row_count > 1 or any(cell.covered_from for row in table.children for cell in row.children):
        rows, heads = as_plain_grid(table, rows, conventions), True if table.head_row_count > 1 else heads
    hints = TableHints(
        titles=surroundings.titles,
        lead=surroundings.lead,
        die=table.value_of("die"),
        roll=table.value_of("roll"),
        heads=heads,
        takes_attributes=True,
    )
    if table.head_row_count > 1 and (top := table.children[0].children[0]).column_span == len(rows[0]):
        hints = hints.with_title(plain(fill_in(top.text)))
    return TableBlock(**structs.asdict(table), reading=parse_table(rows, hints, conventions))


def _lead_paragraph(blocks_above: list[Block]) -> str:
    """Returns the words of the paragraph that introduces a table. A list, as of modifiers, may stand between them."""
    last = next((block for block in reversed(blocks_above) if block.kind != "list"), None)
    return plain(last.text) if last and last.kind == "paragraph" else ""


def _grid_cell(text: Inline, row: int, column: int) -> GridCell:
    if isinstance(text, str):  # as most are
        return GridCell(plain(text).strip(), row, column)
    is_bold = bool(text) and starts_in_bold(text) and starts_in_bold(text[-1:])
    return GridCell(plain(text).strip() or WORDLESS, row, column, is_bold)


def _source_table(
    text: Scalar, block: TableBlock, surroundings: _Surroundings, formula_context: FormulaContext
) -> SourceTable:
    def node_of(position: GridCell) -> Scalar:
        cell = block.children[position.row].children[position.column]
        if formula_context.has_formulas and "{{" in cell.source:
            return scalar(cell.source, place_in(text, cell.line))
        node = StyledScalar(plain(cell.text))
        node.place, node.styled = place_in(text, cell.line), cell.text
        return node

    title, heading, place = surroundings.titles[0], surroundings.heading, place_in(text, block.line)
    table = source_table(table_name_for(title, formula_context.conventions), block.reading.table, node_of, place)
    if (heads := block.value_of("heads")) and heads.lower() not in FLAGS:
        mistake = Problem(place, f"{quote(heads)} is neither yes nor no.", "Write heads=yes or heads=no.")
        table = table._replace(mistakes=(*table.mistakes, mistake))
    heading_anchors = (plain(heading.text), *heading.ids) if heading else ()
    return table._replace(title=title, anchors=(*block.ids, title, *heading_anchors))
