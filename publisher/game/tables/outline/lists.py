"""Makes a table of a list in the book's Markdown, whether its items have bullets, numbers or commas between them."""

import re

from publisher.formula.context import FormulaContext
from publisher.game.prose_template import place_in
from publisher.game.tables.grid import CellGrid, GridCell, cells_of
from publisher.game.tables.outline.cells import caution_of_embeds, cell_of, split_at_commas, text_of_blocks
from publisher.game.tables.outline.labels import name_and_text
from publisher.game.tables.outline.numbering import read_numbering
from publisher.game.tables.outline.sections import Section
from publisher.game.tables.parsed_table import ParsedTable, TableHints
from publisher.game.tables.source_table import SourceTable, source_table
from publisher.game.yaml.nodes import Scalar
from publisher.markdown.blocks import Block
from publisher.richtext.inline import join_with, plain
from publisher.richtext.tree import Inline, ParagraphStart

_FEWEST_ITEMS, _MOST_WORDS = 3, 4  # of a paragraph that is taken for a list, and of each of its items
_BRACKETS = re.compile(r"\([^()]*\)|\{\{.*?\}\}")


def is_a_list_with_commas(section: Section) -> bool:
    """Tells whether all that a section says is three or more short items between commas, such as names."""
    if [block.kind for block in section.blocks] != ["paragraph"] or not re.search(
        "[,;]", plain(section.blocks[0].text)
    ):
        return False
    items = [_BRACKETS.sub("", plain(item)) for item in split_at_commas(section.blocks[0].text)]
    is_prose = any(len(item.split()) > _MOST_WORDS or re.search(r"\w{3}[.!?:](\s|$)", item) for item in items)
    return len(items) >= _FEWEST_ITEMS and not is_prose


def paragraphs_as_list(section: Section) -> Block:
    """Returns a section's paragraphs as a list, with an item for each part between commas."""
    items = [
        Block("item", paragraph.line, children=[Block("paragraph", paragraph.line, text)])
        for paragraph in section.paragraphs
        for text in split_at_commas(paragraph.text)
    ]
    return Block("list", section.paragraphs[0].line, children=items, ids=section.paragraphs[0].ids)


def list_table(block: Block, section: Section, hints: TableHints, context: FormulaContext) -> SourceTable | None:
    """Returns a list as a table that has no name yet, or None if it has no words."""
    items = [item for item in block.children if text_of_blocks(item.children)]
    if not items:
        return None
    first_lines = [text_of_blocks(item.children[:1]) for item in items]
    texts, rolls, choice = read_numbering(first_lines, [item.label for item in items], hints, context.conventions)
    rows: list[list[Inline]] = []
    for item, words in zip(items, texts, strict=True):
        name, text = name_and_text(words)
        rest = text_of_blocks(item.children[1:])
        starts_a_list = isinstance(rest, tuple) and isinstance(rest[0], ParagraphStart)
        rows.append([name, join_with("" if starts_a_list else ParagraphStart(), [text, rest])])
    if not any(text for _, text in rows):
        rows = [row[:1] for row in rows]
    if rolls:
        rows = [[roll, *row] for roll, row in zip(rolls, rows, strict=True)]

    def node_of(cell: GridCell) -> Scalar:
        return cell_of(rows[cell.row][cell.column], section.file, items[cell.row].line, context.has_formulas)

    grid = CellGrid.headless(cells_of(map(plain, row) for row in rows))
    caution = choice.caution or caution_of_embeds(items)
    parsed = ParsedTable(grid, has_rolls=bool(rolls), die=choice.die, refusal=choice.refusal, caution=caution)
    table = source_table("", parsed, node_of, place_in(section.file, block.line))
    return table._replace(title=section.words, anchors=(*block.ids, section.words, *section.ids))
