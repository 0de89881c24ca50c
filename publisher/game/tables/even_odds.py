"""Checks that a table with no die and no odds may be rolled as if its rows were equally likely."""

import re
from itertools import pairwise

from publisher.errors import Fault, quote
from publisher.game.tables.column_heads import dice_in, read_head
from publisher.game.tables.die_choice import dice_to_roll, fits, totals_of
from publisher.game.tables.grid import CellGrid, GridCell
from publisher.game.tables.parsed_table import NO_DIE, ParsedTable, TableHints
from publisher.game.tables.roll_columns import ranges_under
from publisher.game.tables.roll_ranges import are_contiguous, has_wide_range, is_roll, parse_rolls
from publisher.locale.conventions import Conventions

_FOREIGN_DICE = re.compile(
    r"\b[2-9][^\W\d_dDxXхХ](?:4|6|8|10|12|20)\b"
)  # as German writes `2W6`, but not a size of `2x4`


def with_even_odds_checked(table: ParsedTable, hints: TableHints, conventions: Conventions) -> ParsedTable:
    """Returns the table with a refusal or a caution if its heads, its cells or the text above it imply other odds."""
    grid = table.grid
    if table.die or table.odds or table.caution or len(grid.rows) < 2:
        return table
    for_even_odds = " " + hints.cure("For even odds, add an empty column “Odds”", f"die={NO_DIE}")
    cure = "If they are rolls, type them as numbers under a die." + for_even_odds
    first_cells = grid.texts(0) if grid.width > 1 else []
    words = dict.fromkeys(text for text in first_cells if not is_roll(text))
    if words and read_head(grid.heads[0].text, conventions).kind == "roll":
        fault = Fault(f"has {quote(next(iter(words)))} under {quote(grid.heads[0].text)}, which is not a roll.", cure)
        return table._replace(refusal=fault, may_be_picked_from=True)
    if table.has_rolls and _is_an_uneven_foreign_die(head := grid.heads[0].text, len(grid.rows)):
        fault = Fault(f"is headed {quote(head)}, which may be dice in another language.", "Say the game's `language`.")
        return table._replace(refusal=fault, may_be_picked_from=True)
    if grid.width > 3 and all(_are_rolls_across(row) for row in grid.rows):
        cure = "Type it with a column for each run of rolls, headed by its die." + for_even_odds
        return table._replace(refusal=Fault("has a run of rolls along each row.", cure), may_be_picked_from=True)
    # Over a column of numbers, any dice that are mentioned may be the ones to roll.
    for typed, dice in (dice_in if table.has_rolls else dice_to_roll)(hints.lead, conventions)[-1:]:
        if dice.dice_count == 1 and len(totals_of(dice)) % len(grid.rows) == 0:
            continue
        for column, cell in enumerate(grid.heads):
            if (rolls := ranges_under(grid, column, conventions)) and fits(dice, rolls):
                cure = f"If they are, put {typed} in that head." + for_even_odds
                fault = Fault(f"has numbers under {quote(cell.text)} that may be rolls of {typed}.", cure)
                return table._replace(refusal=fault, may_be_picked_from=True)
        cure = "Give it a column of rolls." + for_even_odds
        return table._replace(caution=Fault(f"has even odds, though the text above it names {typed}.", cure))
    numbered = [text for text in first_cells if text not in words or _may_describe_a_roll(text)]
    if words and 2 * len(numbered) >= len(first_cells) and len(numbered) > 1:
        example = next((text for text in numbered if text in words), next(iter(words)))
        message = f"has even odds, since first cells such as {quote(example)} are not read as rolls."
        return table._replace(caution=Fault(message, cure))
    if not (words or table.has_rolls) and (span := next((text for text in first_cells if _is_a_range(text)), "")):
        cure = "If they are rolls, head them with their die, and give each total one row." + for_even_odds
        message = f"has even odds, since its first cells, such as {quote(span)}, overlap or are out of order."
        return table._replace(caution=Fault(message, cure))
    for typed in _FOREIGN_DICE.findall(" ".join([grid.heads[0].text, *hints.titles[:1], hints.lead])):
        if not dice_in(typed, conventions):
            message = f"has even odds, though {quote(typed)} above it may be dice in another language."
            return table._replace(caution=Fault(message, "Say the game's `language`." + for_even_odds))
    if subheading := _subheading(grid):
        message = f"can give {quote(subheading)}, which may be only a heading for the rows under it."
        cure = "If it is, make a table of each group. If not, put a dash in its empty cells."
        return table._replace(caution=Fault(message, cure))
    return table


def _is_a_range(text: str) -> bool:
    return bool(re.search(r"\d ?[-–] ?\d", text))


def _subheading(grid: CellGrid) -> str:
    """Returns the first cell that is alone in its row, over a fuller row, and is bold or has several empty cells."""
    for row, following in pairwise(grid.rows):
        is_alone = row[0].text and not any(cell.text for cell in row[1:])
        stands_out = grid.width > 2 or (row[0].is_bold and not following[0].is_bold)
        if is_alone and stands_out and any(cell.text for cell in following[1:]):
            return row[0].text
    return ""


def _are_rolls_across(row: list[GridCell]) -> bool:
    """Tells whether a row's cells after the first are one run of ranges, as in a yes-or-no oracle."""
    ranges = parse_rolls([cell.text for cell in row[1:] if not cell.is_blank])
    return has_wide_range(ranges) and are_contiguous(ranges)


def _may_describe_a_roll(text: str) -> bool:
    """Tells whether a cell is a number or a range with at most two words, such as `Natural 1`."""
    return bool(re.search(r"\d | \d|\d[-–]\d", text)) and len(re.findall(r"[^\W\d]+", text)) <= 2


def _is_an_uneven_foreign_die(head: str, row_count: int) -> bool:
    """Tells whether a head is spelt like German's `2W6`, and is not one die with a face for each row."""
    match = re.fullmatch(r"([0-9]?)[^\W\d_]([0-9]{1,3})", head)
    return match is not None and (match[1] not in ("", "1") or int(match[2]) != row_count)
