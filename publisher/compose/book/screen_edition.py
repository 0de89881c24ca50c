"""Adds what a book needs on a screen to its tree: a menu, an index if it has none, and odds for rolling on tables."""

import re
from collections.abc import Callable

from msgspec import structs

from publisher import limits
from publisher.compose.book.composer import BookComposer
from publisher.compose.book.contents import menu_entries
from publisher.compose.book.index import INDEX_ANCHOR, compose_index, mentions_in
from publisher.compose.book.links import Links, first_with_a_word
from publisher.compose.book.outline import replace_blocks
from publisher.compose.sheet.composer import SheetComposer
from publisher.dice.notation import dice_or_none
from publisher.document import prose
from publisher.document.edition import SHEET_ANCHOR, Edition
from publisher.document.tables import Cell, Roll, Table
from publisher.errors import Fault
from publisher.game.tables.roll_ranges import DICE_MARKED_FROM_ZERO, ranges_by_row, totals_in
from publisher.richtext.inline import words_of
from publisher.work_budget import WorkBudget

_NAME = re.compile(r"(?=[^\W\d]{2})[^.:;!?…。\n]{2,32}")  # a short name, and not a sentence
_SHARE_OF_NAMED_ROWS = 0.8


def compose_edition(composer: BookComposer, is_interactive: bool) -> Edition:
    """Returns the book for a screen. An interactive one also gets an index, and odds for rolling on its tables."""
    game, book = composer.game, composer.compose(is_bound=True)
    blocks = book.blocks
    index = next((block for block in blocks if isinstance(block, prose.Section) and block.anchor == INDEX_ANCHOR), None)
    if is_interactive:
        work_budget, die_letter = WorkBudget(limits.BOOK_WORK), game.conventions.die_letter
        blocks = _map_tables(blocks, lambda table: _with_odds(table, die_letter, work_budget))
    if is_interactive and index is None:
        blocks = _map_tables(blocks, lambda table: _with_names_indexed(table, composer.links))
        mentions = mentions_in(blocks, game.conventions, with_titles=True)
        if topics := [mention for mention in mentions if mention.term != game.word("contents")]:
            index = compose_index(topics, game.conventions, book.place)
            blocks = (*blocks, index)
    sheet = SheetComposer(game).blank(composer.options) if game.book.sheet else None
    menu = (*menu_entries(blocks), *([prose.ContentsEntry(sheet.place, 1, sheet.name, SHEET_ANCHOR)] if sheet else []))
    book = structs.replace(book, blocks=blocks)
    return Edition(book, menu, index, sheet, game.manifest.author, game.manifest.keywords, game.is_for_players)


def _map_tables(blocks: tuple[prose.Block, ...], change: Callable[[Table], Table]) -> tuple[prose.Block, ...]:
    return replace_blocks(blocks, lambda block: [change(block)] if isinstance(block, Table) else None)


def _with_names_indexed(table: Table, links: Links) -> Table:
    """Adds a table's rows to the index if most name a thing and then describe it, as a list of spells does."""

    def names_a_thing(row: tuple[Cell, ...]) -> bool:
        texts = [words_of(cell.text) for cell in row]
        name_column = first_with_a_word(texts)
        return name_column is not None and any(texts[name_column + 1 :]) and bool(_NAME.fullmatch(texts[name_column]))

    is_a_grid = not any(column.head for column in table.columns) and len(table.columns) > 3
    is_a_list = not is_a_grid and sum(map(names_a_thing, table.rows)) >= _SHARE_OF_NAMED_ROWS * len(table.rows)
    if not is_a_list:
        return table
    entries = iter(links.add_rows_to_index(structs.replace(table, rows=tuple(filter(names_a_thing, table.rows)))).rows)
    return structs.replace(table, rows=tuple(next(entries) if names_a_thing(row) else row for row in table.rows))


def _with_odds(table: Table, die_letter: str, work_budget: WorkBudget) -> Table:
    """Gives a table its die's odds, if its rows cover more than half of the die's results."""
    if (dice := dice_or_none(table.rolled_on, die_letter)) is None:
        return table
    try:
        odds, highest = dice.odds(work_budget), dice.bounds()[1]
    except Fault:
        return table
    marked = table if table.roll_column is None else _with_rolls_in_cells(table, table.roll_column, highest)
    ranges = {span for row in marked.rows for cell in row for span in cell.rolls}
    has_a_zero = any(low == 0 <= high for low, high in ranges) and all(high < highest for _, high in ranges)
    zero = highest if has_a_zero and dice.notation in DICE_MARKED_FROM_ZERO else 0
    chances = dict(sorted((0 if total == zero else total, chance) for total, chance in odds.items()))
    totals = list(chances)
    if sum(chances[total] for span in ranges for total in totals_in(span, totals)) > 0.5:
        return structs.replace(marked, roll=Roll(tuple(chances.items())))
    return table


def _with_rolls_in_cells(table: Table, roll_column: int, highest: int) -> Table:
    """Gives the cells of each row the ranges that the row prints in its column of rolls."""
    if not (ranges := ranges_by_row([words_of(row[roll_column].text) for row in table.rows], highest)):
        return table
    rows = [
        tuple(cell if column == roll_column else structs.replace(cell, rolls=rolls) for column, cell in enumerate(row))
        for row, rolls in zip(table.rows, ranges, strict=True)
    ]
    return structs.replace(table, rows=tuple(rows))
