"""The tables that are typed in the book's Markdown, found and named so that steps and formulas can use them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from publisher.content.nodes import MapNode, Scalar, scalar
from publisher.content.tables.nodes import Styled, table_node
from publisher.content.tables.reader import RollFinder, RollTable, dice_in, grid_faces
from publisher.content.templates import place_in
from publisher.errors import Place
from publisher.language import markup
from publisher.language.conventions import Conventions
from publisher.language.dialect import Dialect
from publisher.language.ids import slug
from publisher.language.markdown.blocks import Block

_GENERATED = re.compile(r"\{%[-+]? *(?:for|if)\b")


class Written(NamedTuple):
    name: str
    node: MapNode
    has_die: bool


class Surroundings(NamedTuple):
    """The plain words that stand over a table, and may name it or its die."""

    titles: tuple[str, ...]  # its caption and the headings, the nearest first
    lead: str  # the paragraph just before it

    @property
    def texts(self) -> tuple[str, ...]:
        return *self.titles[:1], self.lead, *self.titles[1:]


def tables_in(blocks: Sequence[Block], over: tuple[str, ...]) -> Iterator[tuple[Block, Surroundings]]:
    headings: list[Block] = []
    for index, block in enumerate(blocks):
        if block.kind == "heading":
            headings = [block, *(one for one in headings if one.level < block.level)]
        elif block.children:
            titles = (*(markup.plain(one.text) for one in (block, *headings) if one.text), *over)
            if block.kind != "table":
                yield from tables_in(block.children, titles)
            else:
                is_led = index and blocks[index - 1].kind == "paragraph"
                yield block, Surroundings(titles, markup.plain(blocks[index - 1].text) if is_led else "")


def name_for(title: str, conventions: Conventions) -> str:
    """`Wild Finds (d6)` is `wild_finds`."""
    bare = title
    for typed, _ in dice_in(title, conventions):
        bare = re.sub(rf"[(\[][^()\[\]]*{re.escape(typed)}[^()\[\]]*[)\]]|(?<!\w){re.escape(typed)}", " ", bare)
    return slug(bare if re.search(r"\w", bare) else title)


def written_tables(text: Scalar, blocks: list[Block], over: tuple[str, ...], dialect: Dialect) -> Iterator[Written]:
    """Not those that tags help to write, whose rows are known only when the book is."""
    conventions, lines = dialect.conventions, text.split("\n")
    has_tags = dialect.has_formulas and "{%" in text
    loops = [tag for tag in re.finditer(r"\{%[-+]? *(end)?for\b", text) if has_tags]
    depths = [(text.count("\n", 0, tag.start()), -1 if tag[1] else 1) for tag in loops[:1000]]
    for table, around in tables_in(blocks, over):
        first, last = table.line, table.children[-1].line
        is_in_a_loop = sum(step for line, step in depths if line < first) > 0
        if has_tags and (is_in_a_loop or _GENERATED.search("".join(lines[first : last + 2]))):
            continue
        heads, *rows = [[_cell(text, cell, dialect) for cell in row.children] for row in table.children]
        place = place_in(text, table.line)
        if around.titles and (rows := [row for row in rows if any(row)]):
            yield from _tables(heads, rows, around, place, conventions)


def _tables(
    heads: list[Scalar], rows: list[list[Scalar]], around: Surroundings, place: Place, conventions: Conventions
) -> Iterator[Written]:
    finder, name = RollFinder[Scalar](conventions, str, scalar("", place)), name_for(around.titles[0], conventions)
    heads, rows = _with_digits_joined(heads, rows, conventions)
    links = {name_for(head, conventions) or "part": part for head, part in finder.parts(heads, rows)}
    if len(links) > 1:
        for column, part in links.items():
            yield Written(f"{name}_{column}", table_node(heads, rows, part, place), True)
        whole = [("name", around.titles[0]), *((column, f"tables.{name}_{column}") for column in links)]
        heads, row = ([scalar(cell, place) for cell in line] for line in zip(*whole, strict=True))
        yield Written(name, table_node(heads, [row], None, place), True)
        return
    rolled = finder.find(heads, rows, around.texts)
    if not rolled and heads[1:] and finder.names_a_die(heads[0]) and not any("{{" in row[0] for row in rows):
        # So that the cell which is no roll is reported, and the table is not rolled as if it had none.
        rolled = RollTable(heads, rows, dice_in(heads[0], conventions)[0][0])
    yield Written(name, table_node(heads, rows, rolled, place), bool(rolled and rolled.die))


def _with_digits_joined(
    heads: list[Scalar], rows: list[list[Scalar]], conventions: Conventions
) -> tuple[list[Scalar], list[list[Scalar]]]:
    """A d66 whose two dice are typed apart: in a column each, the first perhaps once for its group, or as `1-1`."""
    for width in (1, 2):
        faces, rolls, tens = grid_faces(" ".join(heads[:width]), conventions), [], ""
        for row in rows if len(rows) == len(faces) ** 2 and heads[width:] else ():
            digits = re.sub(r"\D", "", "".join(row[:width]))
            tens = digits[:-1] or tens
            rolls.append(scalar(tens + digits[-1:], row[0].place))
        if rolls and rolls == [f"{first}{second}" for first in faces for second in faces]:
            head = scalar(f"d{faces[-1]}{faces[-1]}", heads[0].place)
            return [head, *heads[width:]], [[roll, *row[width:]] for roll, row in zip(rolls, rows, strict=True)]
    return heads, rows


def _cell(text: Scalar, cell: Block, dialect: Dialect) -> Scalar:
    if dialect.has_formulas and "{{" in cell.typed:
        return scalar(cell.typed, place_in(text, cell.line))
    node = Styled(markup.plain(cell.text))
    node.place, node.styled = place_in(text, cell.line), cell.text
    return node
