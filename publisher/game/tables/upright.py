"""Reads a table that has one result in each row: which column holds its rolls or its odds, and for which die."""

import re
from itertools import pairwise

from publisher import limits
from publisher.dice.notation import parse_dice
from publisher.errors import Fault, quote
from publisher.formula.game_table import NumberRange
from publisher.game.tables.column_heads import dice_in, head_matches, read_head, table_name_for
from publisher.game.tables.die_choice import USUAL_DICE, choose_die, die_from_ends, fits, stated_die, totals_of
from publisher.game.tables.even_odds import with_even_odds_checked
from publisher.game.tables.grid import CellGrid
from publisher.game.tables.odds_columns import choice_of_columns, with_odds
from publisher.game.tables.parsed_table import NO_DIE, ParsedTable, TableHints
from publisher.game.tables.roll_columns import (
    find_roll_columns,
    odd_cell_among_rolls,
    spans_under,
    unread_rolls,
    with_rolls_in_one_column,
)
from publisher.game.tables.roll_ranges import are_ascending, are_contiguous, has_wide_range, parse_rolls
from publisher.game.tables.spreadsheet_dates import with_dates_refused
from publisher.ids import slug
from publisher.locale.conventions import Conventions


class UprightReader:
    def __init__(self, hints: TableHints, conventions: Conventions) -> None:
        self.hints, self.conventions = hints, conventions

    def read(self, grid: CellGrid) -> ParsedTable:
        """Read the table, and check that no rolls in it have been passed over."""
        table = self._by_its_columns(grid)
        if table.refusal or table.parts or self.hints.die or self.hints.roll:
            return table
        if table.die and table.grid.width > 2 and re.search(r"(?i)\b(?:each|every|per) column", self.hints.lead):
            message = "gives a whole row, though the text above speaks of each column."
            cure = f"To roll for one column, name it: `column={slug(table.grid.heads[-1].text)!r}`."
            return table._replace(caution=Fault(message, cure))
        used = [0] * table.has_rolls + ([] if table.odds_column is None else [table.odds_column])
        if (cell := unread_rolls(table.grid, used, self.conventions)) is None:
            return with_even_odds_checked(table, self.hints, self.conventions)
        cure = self.hints.cure("If they are no rolls, give their column another head", f"die={table.die or NO_DIE}")
        fault = Fault(f"has numbers, from {quote(cell.text)} down, that are not read as rolls.", cure)
        return table._replace(caution=fault)

    def _by_its_columns(self, grid: CellGrid) -> ParsedTable:
        """Find the columns of rolls, and read the table by one of them, by several or by none."""
        hints, conventions = self.hints, self.conventions
        if hints.die == NO_DIE:
            return ParsedTable(grid, has_rolls=self._is_for_looking_up(grid))
        if table := with_dates_refused(grid, conventions):
            return table
        joined = with_rolls_in_one_column(grid, conventions)
        columns = find_roll_columns(joined, conventions)
        for column, head in enumerate(joined.heads if hints.roll else ()):
            if head_matches(head.text, hints.roll, conventions):
                return self._by_named_column(joined, column, columns)
        if hints.die and len(columns) > 1:
            dice = parse_dice(hints.die, conventions.die_letter)
            fitting = [at for at in columns if (spans := spans_under(joined, at, conventions)) and fits(dice, spans)]
            columns = fitting if len(fitting) == 1 else columns
        if len(columns) > 1:
            return self._several(joined, columns)
        if columns and not self._is_only_numbered(joined, columns[0]):
            return self._rolled(joined, columns[0])
        return self._without_a_column_of_rolls(grid)

    def _by_named_column(self, grid: CellGrid, column: int, columns: list[int]) -> ParsedTable:
        """Read a table by the column that its author has named, which holds either its rolls or its odds."""
        head, spans = grid.heads[column], spans_under(grid, column, self.conventions)
        is_a_run = (
            are_ascending(spans) and are_contiguous(spans) and read_head(head.text, self.conventions).kind != "odds"
        )
        if columns == [column]:
            return self._rolled(grid, column)
        if column in columns or is_a_run or has_wide_range(spans):
            return self._by_one_of(grid, column, columns)
        if (table := self._without_a_column_of_rolls(grid)).odds_column == column:
            return table
        fault = Fault(f"The column {quote(head.text)} holds neither rolls nor odds.", "Name one that does.")
        return ParsedTable(grid, mistakes=((head, fault),))

    def _is_only_numbered(self, grid: CellGrid, column: int) -> bool:
        """Tell whether a column such as `#` merely counts the rows, while another may hold their odds."""
        kind = read_head(grid.heads[column].text, self.conventions).kind
        if kind != "number" or self.hints.die or has_wide_range(spans_under(grid, column, self.conventions)):
            return False
        return any(other.weights for other in with_odds(ParsedTable(grid), self.hints, self.conventions).other_odds)

    def _rolled(self, grid: CellGrid, column: int) -> ParsedTable:
        """Read a table whose rolls are in this column."""
        table = grid.with_columns([column, *(at for at in range(grid.width) if at != column)])
        head, spans = table.heads[0].text, spans_under(table, 0, self.conventions)
        choice = choose_die(head, spans, self.hints, self.conventions)
        unreadable = [] if spans else [text for text in table.texts(0) if not parse_rolls([text])]
        if unreadable and (not choice.die or "{{" in unreadable[0]):
            fault = Fault(f"has ranges, and {quote(unreadable[0])} is not one.", "Write it like 7, 4-5 or 18+.")
            return ParsedTable(grid, refusal=fault)
        if not choice.die and not (are_ascending(sorted(spans)) and len(table.texts(0)) == len(table.rows)):
            return ParsedTable(grid, refusal=choice.refusal, caution=choice.caution)
        if choice.die:  # a dash for a roll says that the row cannot come up
            table = CellGrid(
                table.heads, [row for row in table.rows if not (row[0].text and row[0].is_blank)] or table.rows
            )
        mistakes = []
        if table.texts(0) and not table.rows[0][0].text:
            mistakes.append((table.rows[0][0], Fault("This row has no roll.", "Give it one, or delete the row.")))
        return ParsedTable(
            table,
            has_rolls=True,
            die=choice.die,
            is_looked_up=read_head(head, self.conventions).kind == "other",
            is_die_certain=choice.is_certain or (choice.die in USUAL_DICE and not (grid.has_heads or self.hints.lead)),
            mistakes=tuple(mistakes),
            refusal=choice.refusal,
            caution=choice.caution,
        )

    def _several(self, grid: CellGrid, columns: list[int]) -> ParsedTable:
        """Read a table with several columns of rolls: tables side by side, or several ways to the same results."""
        heads = [grid.heads[at].text for at in columns]
        if len(columns) > limits.TABLE_PARTS:
            fault = Fault(f"has more than {limits.TABLE_PARTS} columns of rolls.", "Type it as several tables.")
            return ParsedTable(grid, refusal=fault)
        if any(len(set(texts)) < len(texts) - len(texts) // 3 for texts in map(grid.texts, columns)):
            cure = "Give each group of rows a table of its own, and link to those from a first table."
            return ParsedTable(
                grid, refusal=Fault(f"takes a roll for each of {' and '.join(map(quote, heads))}.", cure)
            )
        groups = _groups(columns, grid.width)
        if groups:
            labels = [grid.heads[next(at for at in group if at not in columns)].text for group in groups]
            tables = [
                self._rolled(grid.with_columns(group), group.index(at))
                for at, group in zip(columns, groups, strict=True)
            ]
            cure = "Pick from one of them, by its name in `publish tables`."
            refusal = Fault("is several tables side by side.", cure)
        else:
            labels, tables = heads, [self._by_one_of(grid, at, columns) for at in columns]
            refusal = choice_of_columns(heads, self.hints)
        cure = "Head each column of rolls with its die. If they are one run, mend the roll that is out of line."
        no_die = Fault("has rolls that neither go on from those beside them nor suit a die.", cure)
        tables = [table if table.die or table.refusal else table._replace(refusal=no_die) for table in tables]
        names = [table_name_for(label, self.conventions) or "part" for label in labels]
        return ParsedTable(
            grid, parts=tuple(zip(names, tables, strict=True)), rolls_each_part=bool(groups), refusal=refusal
        )

    def _by_one_of(self, grid: CellGrid, column: int, columns: list[int]) -> ParsedTable:
        """Read the results that one of several columns of rolls leads to. A row with no roll there cannot come up."""
        kept = grid.with_columns([column, *(at for at in range(grid.width) if at not in (column, *columns))])
        return self._rolled(CellGrid(kept.heads, [row for row in kept.rows if not row[0].is_blank] or kept.rows), 0)

    def _is_for_looking_up(self, grid: CellGrid) -> bool:
        """Tell whether the first column is a run of numbers, such as levels, by which `lookup` can find a row."""
        spans = parse_rolls([row[0].text for row in grid.rows]) if grid.width > 1 else []
        return len(spans) > 1 and (are_ascending(spans) or (has_wide_range(spans) and are_ascending(spans[::-1])))

    def _without_a_column_of_rolls(self, grid: CellGrid) -> ParsedTable:
        """Read a table none of whose heads says that it holds rolls."""
        hints, conventions = self.hints, self.conventions
        table = with_odds(ParsedTable(grid, has_rolls=self._is_for_looking_up(grid)), hints, conventions)
        if table.odds:
            return table._replace(has_rolls=table.has_rolls and table.odds_column != 0)
        spans = spans_under(grid, 0, conventions) if grid.width > 1 else []
        if not spans and (odd_cell := odd_cell_among_rolls(grid)):
            fault = Fault(
                f"has numbers down its side, and {quote(odd_cell)} is not one.", "Write it like 7, 4-5 or 18+."
            )
            return table._replace(refusal=fault, may_be_picked_from=not hints.die)
        if hints.die:
            ranges = [at for at in range(grid.width) if has_wide_range(spans_under(grid, at, conventions))]
            dice = parse_dice(hints.die, conventions.die_letter)
            if (fitting := [at for at in ranges if fits(dice, spans_under(grid, at, conventions))])[1:]:
                return self._several(grid, fitting)
            column = 0 if spans or not ranges else ranges[0]
            return self._rolled(grid, column) if spans or ranges else ParsedTable(grid, die=hints.die)
        if table.has_rolls:
            return self._looked_up(table, spans)
        for typed, dice in dice_in(" ".join([*hints.titles[:1], grid.heads[0].text]), conventions):
            if dice.dice_count > 1 and len(totals_of(dice)) == len(grid.rows) and not table.refusal:
                return ParsedTable(grid, die=typed)
        return table

    def _looked_up(self, table: ParsedTable, spans: list[NumberRange]) -> ParsedTable:
        """Read a table whose first column is a run of numbers under a head such as `Level` or `Reaction`."""
        head = table.grid.heads[0].text
        if choice := stated_die(spans, self.hints, self.conventions):
            return ParsedTable(table.grid, has_rolls=True, die=choice.die, is_looked_up=True, refusal=choice.refusal)
        die = die_from_ends(spans) if are_contiguous(spans) else ""
        if die in USUAL_DICE and (has_wide_range(spans) or not die.startswith("d")):
            cure = self.hints.cure(f"To roll it on {die}, put that in the head", f"die={die}")
            cure += " " + self.hints.cure("For even odds, add an empty column “Odds”", f"die={NO_DIE}")
            fault = Fault(f"has ranges under {quote(head)} that may be rolls of {die}, or numbers to look up.", cure)
            return table._replace(refusal=fault, may_be_picked_from=False)
        if has_wide_range(spans) and not table.refusal:
            cure = self.hints.cure("Head its first column with a die", "die=2d6")
            fault = Fault("has ranges to look a number up in, and no die.", cure)
            return table._replace(refusal=fault, may_be_picked_from=True)
        return table


def _groups(columns: list[int], width: int) -> list[list[int]]:
    """Give each column of rolls the results after it, or else those before it. The list is empty if one has none."""
    edges = [*columns, width] if columns[0] == 0 else [0, *(column + 1 for column in columns)]
    groups = [list(range(start, end)) for start, end in pairwise(edges)]
    return groups if edges[-1] == width and all(len(group) > 1 for group in groups) else []
