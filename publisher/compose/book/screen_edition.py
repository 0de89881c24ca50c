"""What a book gains on a screen: a menu, an index if it has none, and tables that can be rolled on."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import structs

from publisher import limits
from publisher.compose.book.composer import BookComposer
from publisher.compose.book.contents import menu_of
from publisher.compose.book.index import INDEX, index_of, titles_in
from publisher.compose.book.links import Links, first_with_a_word
from publisher.compose.sheet.composer import SheetComposer
from publisher.dice.notation import dice_or_none
from publisher.document import prose
from publisher.document.edition import SHEET_ANCHOR, Edition
from publisher.document.tables import Cell, Roll, Table
from publisher.errors import Fault
from publisher.game.tables.roll_ranges import ranges_by_row, totals_in
from publisher.richtext.inline import words_of
from publisher.work_budget import WorkBudget

_NAME = re.compile(r"(?=[^\W\d]{2})[^.:;!?…。\n]{2,32}")  # and not a sentence
_MOSTLY = 0.8  # of the rows
_MARKED_FROM_ZERO = ("d10", "d100", "d1000")
_HOLDERS = (prose.Section, prose.Aside, prose.Definition, prose.Note, prose.ListItem)


def compose_edition(composer: BookComposer, is_interactive: bool) -> Edition:
    game, book = composer.game, composer.compose(is_bound=True)
    blocks = book.blocks
    index = next((one for one in blocks if isinstance(one, prose.Section) and one.anchor == INDEX), None)
    if is_interactive:
        work_budget, letter = WorkBudget(limits.BOOK_WORK), game.conventions.die_letter
        blocks = _with_tables(blocks, lambda table: _with_roll(table, letter, work_budget))
    if is_interactive and index is None:
        blocks = _with_tables(blocks, lambda table: _with_names_indexed(table, composer.links))
        titles = [(title, anchor) for title, anchor in titles_in(blocks) if title != game.word("contents")]
        if titles or composer.links.terms:
            index = index_of(composer.links.terms, titles, game.conventions, book.place)
            blocks = (*blocks, index)
    sheet = SheetComposer(game).blank(composer.options) if game.book.sheet else None
    menu = (*menu_of(blocks), *([prose.ContentsEntry(sheet.place, 1, sheet.name, SHEET_ANCHOR)] if sheet else []))
    book = structs.replace(book, blocks=blocks)
    return Edition(book, menu, index, sheet, game.manifest.author, game.manifest.keywords)


def _with_tables(blocks: tuple[Any, ...], change: Callable[[Table], Table]) -> tuple[Any, ...]:
    def changed(block: Any) -> Any:
        if isinstance(block, prose.List):
            return structs.replace(block, items=_with_tables(block.items, change))
        if isinstance(block, _HOLDERS):
            return structs.replace(block, blocks=_with_tables(block.blocks, change))
        return change(block) if isinstance(block, Table) else block

    return tuple(map(changed, blocks))


def _with_names_indexed(table: Table, links: Links) -> Table:
    """Only where the rows name things and then say something of them, as a list of spells does."""

    def is_an_entry(row: tuple[Cell, ...]) -> bool:
        texts = [words_of(cell.text) for cell in row]
        at = first_with_a_word(texts)
        return at is not None and any(texts[at + 1 :]) and bool(_NAME.fullmatch(texts[at]))

    is_a_grid = not any(column.head for column in table.columns) and len(table.columns) > 3
    is_a_list = not is_a_grid and sum(map(is_an_entry, table.rows)) >= _MOSTLY * len(table.rows)
    if not is_a_list:
        return table
    entries = iter(links.with_rows_indexed(structs.replace(table, rows=tuple(filter(is_an_entry, table.rows)))).rows)
    return structs.replace(table, rows=tuple(next(entries) if is_an_entry(row) else row for row in table.rows))


def _with_roll(table: Table, letter: str, work_budget: WorkBudget) -> Table:
    """Give a table its die's odds, if its rows say which of them most of the die's totals give."""
    if (dice := dice_or_none(table.rolled_on, letter)) is None:
        return table
    try:
        odds, top = dice.odds(work_budget), dice.bounds()[1]
    except Fault:
        return table
    marked = table if table.roll_column is None else _with_rolls_in_cells(table, table.roll_column, top)
    ranges = {span for row in marked.rows for cell in row for span in cell.rolls}
    has_a_zero = any(low == 0 <= high for low, high in ranges) and all(high < top for _, high in ranges)
    zero = top if has_a_zero and dice.notation in _MARKED_FROM_ZERO else 0
    chances = dict(sorted((0 if total == zero else total, chance) for total, chance in odds.items()))
    totals = list(chances)
    if sum(chances[total] for span in ranges for total in totals_in(span, totals)) > 0.5:
        return structs.replace(marked, roll=Roll(tuple(chances.items())))
    return table


def _with_rolls_in_cells(table: Table, roll_column: int, top: int) -> Table:
    """Gives the cells of each row the ranges that the row prints in its column of rolls."""
    if not (ranges := ranges_by_row([words_of(row[roll_column].text) for row in table.rows], top)):
        return table
    rows = [
        tuple(cell if column == roll_column else structs.replace(cell, rolls=rolls) for column, cell in enumerate(row))
        for row, rolls in zip(table.rows, ranges, strict=True)
    ]
    return structs.replace(table, rows=tuple(rows))
