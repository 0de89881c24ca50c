"""Finds the tables that are typed in the book's Markdown, and hands each to the reader with the words round it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from publisher.errors import Problem, quote
from publisher.formula.context import FormulaContext
from publisher.game.prose_template import place_in
from publisher.game.tables.column_heads import table_name_for
from publisher.game.tables.grid import WORDLESS, GridCell
from publisher.game.tables.parsed_table import Readings, TableHints, TableReading
from publisher.game.tables.source_table import SourceTable, StyledScalar, source_table
from publisher.game.yaml.nodes import Scalar, scalar
from publisher.game.yaml.scalars import FLAGS
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Block
from publisher.richtext.inline import plain, starts_in_bold
from publisher.richtext.tree import Inline

_GENERATED = re.compile(r"\{%[-+]? *(?:for|if)\b")


class Surroundings(NamedTuple):
    """The plain words that stand over a table, and may name it or its die."""

    titles: tuple[str, ...]  # its caption and the headings, the nearest first
    lead: str  # the paragraph just before it
    heading: Block | None = None  # the nearest


def tables_in(
    blocks: Sequence[Block], over: tuple[str, ...], heading: Block | None = None
) -> Iterator[tuple[Block, Surroundings]]:
    """Find the tables among blocks that stand under the titles `over`, the nearest of which may be a `heading`."""
    headings: list[Block] = []
    for index, block in enumerate(blocks):
        if block.kind == "heading":
            heading, headings = block, [block, *(above for above in headings if above.level < block.level)]
        elif block.children:
            titles = (*(plain(titled.text) for titled in (block, *headings) if titled.text), *over)
            if block.kind != "table":
                yield from tables_in(block.children, titles, heading)
            else:
                is_led = index and blocks[index - 1].kind == "paragraph"
                yield block, Surroundings(titles, plain(blocks[index - 1].text) if is_led else "", heading)


def read_block(
    table: Block, around: Surroundings, conventions: Conventions, styled: Callable[[Block], Inline]
) -> TableReading:
    """Read a Markdown or HTML table. `styled` gives the text of a cell."""
    from publisher.game.tables.parser import parse_table  # which most commands never need

    rows = [
        [_cell(styled(cell), number, column) for column, cell in enumerate(row.children)]
        for number, row in enumerate(table.children)
    ]
    die, roll, heads = (table.value_of(key) for key in ("die", "roll", "heads"))
    hints = TableHints(around.titles, around.lead, die, roll, FLAGS.get(heads.lower()), takes_attributes=True)
    return parse_table(rows, hints, conventions)


def _cell(text: Inline, row: int, column: int) -> GridCell:
    is_bold = bool(text) and starts_in_bold(text) and starts_in_bold(text[-1:])
    return GridCell(plain(text).strip() or WORDLESS * isinstance(text, tuple), row, column, is_bold)


def written_tables(
    text: Scalar, blocks: list[Block], over: tuple[str, ...], formula_context: FormulaContext, readings: Readings
) -> Iterator[SourceTable]:
    """Read the tables of one text, and add each to `readings`.

    Those that tags help to write are left out, since their rows are known only when the book is.
    """
    lines = text.split("\n")
    has_tags = formula_context.has_formulas and "{%" in text
    loops = [tag for tag in re.finditer(r"\{%[-+]? *(end)?for\b", text) if has_tags]
    depths = [(text.count("\n", 0, tag.start()), -1 if tag[1] else 1) for tag in loops[:1000]]
    for block, around in tables_in(blocks, over):
        first, last = block.line, block.children[-1].line
        is_in_a_loop = sum(step for line, step in depths if line < first) > 0
        if has_tags and (is_in_a_loop or _GENERATED.search("".join(lines[first : last + 2]))):
            continue
        if around.titles and any(cell.text for row in block.children[1:] for cell in row.children):
            reading = readings[id(block)] = read_block(
                block, around, formula_context.conventions, lambda cell: cell.text
            )
            yield _written_table(text, block, around, reading, formula_context)


def _written_table(
    text: Scalar, block: Block, around: Surroundings, reading: TableReading, formula_context: FormulaContext
) -> SourceTable:
    def has_formulas(cell: Block) -> bool:
        return formula_context.has_formulas and "{{" in cell.source

    def node_of(cell: GridCell) -> Scalar:
        typed = block.children[cell.row].children[cell.column]
        if has_formulas(typed):
            return scalar(typed.source, place_in(text, typed.line))
        node = StyledScalar(plain(typed.text))
        node.place, node.styled = place_in(text, typed.line), typed.text
        return node

    title, place = around.titles[0], place_in(text, block.line)
    table = source_table(table_name_for(title, formula_context.conventions), reading.table, node_of, place)
    if (heads := block.value_of("heads")) and heads.lower() not in FLAGS:
        mistake = Problem(place, f"{quote(heads)} is neither yes nor no.", "Write heads=yes or heads=no.")
        table = table._replace(mistakes=(*table.mistakes, mistake))
    heading = (plain(around.heading.text), *around.heading.ids) if around.heading else ()
    return table._replace(title=title, anchors=(*block.ids, title, *heading))
