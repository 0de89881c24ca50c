"""How a table that is typed in Markdown is to print: unfolded, with its rolls first, and under which die."""

import re
from collections.abc import Callable
from typing import NamedTuple

from publisher.content.tables.markdown import Surroundings
from publisher.content.tables.reader import RollFinder, dice_in
from publisher.language import markup
from publisher.language.conventions import Conventions
from publisher.language.markdown.blocks import Block

_NUMBER = re.compile(r"[-+−]?\d[\d,.\xa0]*%?|[-–—]")


class Head(NamedTuple):
    cell: Block
    style: str
    align: str


class Arranged(NamedTuple):
    heads: list[Head]
    rows: list[list[Block]]
    names: list[str]  # of the rows, for links to find them by
    is_rolled: bool
    rolled_on: str  # unless that is only a guess
    badge: str  # the same, unless the text has already said it


def arranged(table: Block, around: Surroundings, conventions: Conventions, filled: Callable[[str], str]) -> Arranged:
    """`filled` puts the values of its formulas into a cell's text."""
    heads, *rows = [row.children for row in table.children]
    words = {id(cell): markup.plain(filled(cell.text)) for row in (heads, *rows) for cell in row}
    finder = RollFinder[Block](conventions, lambda cell: words.get(id(cell), ""), Block("cell", table.line))
    if (rolled := finder.find(heads, rows, around.texts)) and rolled.die:
        (first, *others), rows = rolled.heads, rolled.rows
        die = rolled.die if rolled.is_die_named or (rolled.is_sure and not around.lead) else ""
        is_told = any(dice_in(text, conventions) for text in (finder.words(first), markup.plain(table.text)))
        own = [Head(head, "plain", _side(rows, at, finder.words)) for at, head in enumerate(others, 1)]
        names, badge = [finder.words(row[1]) for row in rows], "" if is_told or die in around.lead else die
        return Arranged([Head(first, "strong", "centre"), *own], rows, names, True, die, badge)
    if not rows:
        heads, rows = [finder.blank] * len(heads), [heads]
    own = [
        Head(head, "plain", rows[0][at].align or head.align or _side(rows, at, finder.words))
        for at, head in enumerate(heads)
    ]
    return Arranged(own, rows, [finder.words(row[0]) for row in rows], False, "", "")


def _side(rows: list[list[Block]], column: int, words: Callable[[Block], str]) -> str:
    cells = [text for row in rows if (text := words(row[column]))]
    return "right" if column and cells and all(map(_NUMBER.fullmatch, cells)) else "left"
