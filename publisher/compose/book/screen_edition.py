"""What a book gains on a screen: a menu, an index if it has none, and tables that can be rolled on."""

import re
from collections.abc import Callable, Iterator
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
from publisher.game.tables.roll_ranges import counts_from_zero, has_its_own_ten, parse_roll, totals_in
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
    is_read = any(cell.rolls for row in table.rows for cell in row)
    for marked in [table] if is_read else _with_rolls_from_a_column(table, top):
        spans = {span for row in marked.rows for cell in row for span in cell.rolls}
        has_a_zero = any(low == 0 <= high for low, high in spans) and all(high < top for _, high in spans)
        zero = top if has_a_zero and dice.notation in _MARKED_FROM_ZERO else 0
        chances = dict(sorted((0 if total == zero else total, chance) for total, chance in odds.items()))
        totals = list(chances)
        if sum(chances[total] for span in spans for total in totals_in(span, totals)) > 0.5:
            return structs.replace(marked, roll=Roll(tuple(chances.items())))
    return table


def _with_rolls_from_a_column(table: Table, top: int) -> Iterator[Table]:
    """Try each column as the rolls of a table that formulas have filled in, since they do not say which it is."""
    for column in range(len(table.columns)):
        rolls = [words_of(row[column].text) for row in table.rows]
        for at in range(1, len(rolls)):  # a row with no roll is more of the one above
            rolls[at] = rolls[at] or rolls[at - 1]
        try:
            spans = [parse_roll(roll, top, counts_from_zero(rolls) or has_its_own_ten(rolls, top)) for roll in rolls]
        except Fault:
            continue
        rows = [
            tuple(cell if at == column else structs.replace(cell, rolls=own) for at, cell in enumerate(row))
            for row, own in zip(table.rows, spans, strict=True)
        ]
        yield structs.replace(table, rows=tuple(rows))
