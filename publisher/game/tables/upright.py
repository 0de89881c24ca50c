"""Parses an upright table, which has one result in each row, to find its column of rolls or odds and its die."""

import re
from itertools import pairwise

from publisher import limits
from publisher.dice.notation import parse_dice
from publisher.errors import Fault, quote
from publisher.formula.game_table import NumberRange
from publisher.game.tables.column_heads import dice_in, head_matches, read_head, table_name_for
from publisher.game.tables.die_choice import USUAL_DICE, choose_die, die_from_bounds, fits, stated_die, totals_of
from publisher.game.tables.even_odds import with_even_odds_checked
from publisher.game.tables.grid import CellGrid
from publisher.game.tables.odds_columns import ambiguous_column_fault, with_odds
from publisher.game.tables.parsed_table import NO_DIE, ParsedTable, TableHints
from publisher.game.tables.roll_columns import (
    find_mistyped_roll,
    find_roll_columns,
    find_unread_rolls,
    ranges_under,
    with_rolls_in_one_column,
)
from publisher.game.tables.roll_ranges import are_ascending, are_contiguous, has_wide_range, is_roll, parse_rolls
from publisher.game.tables.spreadsheet_dates import refuse_dates
from publisher.ids import slug
from publisher.locale.conventions import Conventions


class UprightParser:
    """A parser of grids whose rows are results. Other shapes are first made upright by `shapes`."""

    def __init__(self, hints: TableHints, conventions: Conventions) -> None:
        self.hints, self.conventions = hints, conventions

    def parse(self, grid: CellGrid) -> ParsedTable:
        """Parses the table, and checks that no rolls in it have been passed over."""
        table = self._parse_by_columns(grid)
        if table.refusal or table.parts or self.hints.die or self.hints.roll:
            return table
        if table.die and table.grid.width > 2 and re.search(r"(?i)\b(?:each|every|per) column", self.hints.lead):
            message = "gives a whole row, though the text above speaks of each column."
            cure = f"To roll for one column, name it: `column={slug(table.grid.heads[-1].text)!r}`."
            return table._replace(caution=Fault(message, cure))
        used = {0 if table.has_rolls else None, table.odds_column}
        if (cell := find_unread_rolls(table.grid, used, self.conventions)) is None:
            return with_even_odds_checked(table, self.hints, self.conventions)
        cure = self.hints.cure("If they are no rolls, give their column another head", f"die={table.die or NO_DIE}")
        fault = Fault(f"has numbers, from {quote(cell.text)} down, that are not read as rolls.", cure)
        return table._replace(caution=fault)

    def _parse_by_columns(self, grid: CellGrid) -> ParsedTable:
        """Finds the columns of rolls, and parses the table by one of them, by several or by none."""
        hints, conventions = self.hints, self.conventions
        if hints.die == NO_DIE:
            return ParsedTable(grid, has_rolls=self._is_lookup_table(grid))
        if table := refuse_dates(grid, conventions):
            return table
        joined = with_rolls_in_one_column(grid, conventions)
        roll_columns = find_roll_columns(joined, conventions)
        for column, head in enumerate(joined.heads if hints.roll else ()):
            if head_matches(head.text, hints.roll, conventions):
                return self._parse_by_named_column(joined, column, roll_columns)
        if hints.die and len(roll_columns) > 1:
            dice = parse_dice(hints.die, conventions.die_letter)
            fitting = [
                position
                for position in roll_columns
                if (ranges := ranges_under(joined, position, conventions)) and fits(dice, ranges)
            ]
            roll_columns = fitting if len(fitting) == 1 else roll_columns
        if len(roll_columns) > 1:
            return self._parse_several(joined, roll_columns)
        if roll_columns and not self._is_only_numbered(joined, roll_columns[0]):
            return self._parse_by_roll_column(joined, roll_columns[0])
        return self._parse_without_roll_column(grid)

    def _parse_by_named_column(self, grid: CellGrid, column: int, roll_columns: list[int]) -> ParsedTable:
        """Parses a table by the column that its author has named, which holds either its rolls or its odds."""
        head, ranges = grid.heads[column], ranges_under(grid, column, self.conventions)
        is_headed_odds = read_head(head.text, self.conventions).kind == "odds"
        is_a_sequence = are_ascending(ranges) and are_contiguous(ranges) and not is_headed_odds
        if roll_columns == [column]:
            return self._parse_by_roll_column(grid, column)
        if column in roll_columns or is_a_sequence or has_wide_range(ranges):
            return self._parse_by_one_of(grid, column, roll_columns)
        if (table := self._parse_without_roll_column(grid)).odds_column == column:
            return table
        fault = Fault(f"The column {quote(head.text)} holds neither rolls nor odds.", "Name one that does.")
        return ParsedTable(grid, mistakes=((head, fault),))

    def _is_only_numbered(self, grid: CellGrid, column: int) -> bool:
        """Tells whether a column such as `#` merely counts the rows, while another may hold their odds."""
        kind = read_head(grid.heads[column].text, self.conventions).kind
        if kind != "number" or self.hints.die or has_wide_range(ranges_under(grid, column, self.conventions)):
            return False
        return any(other.weights for other in with_odds(ParsedTable(grid), self.hints, self.conventions).other_odds)

    def _parse_by_roll_column(self, grid: CellGrid, column: int) -> ParsedTable:
        """Parses a table whose rolls are in this column."""
        rolls_first = grid.with_columns([column, *(other for other in range(grid.width) if other != column)])
        head, rolls, rows = rolls_first.heads[0].text, rolls_first.texts(0), rolls_first.rows
        ranges = ranges_under(rolls_first, 0, self.conventions)
        choice = choose_die(head, ranges, self.hints, self.conventions)
        unreadable = [] if ranges else [text for text in rolls if not is_roll(text)]
        if unreadable and (not choice.die or "{{" in unreadable[0]):
            fault = Fault(f"has ranges, and {quote(unreadable[0])} is not one.", "Write it like 7, 4-5 or 18+.")
            return ParsedTable(grid, refusal=fault)
        if not choice.die and not (are_ascending(sorted(ranges)) and len(rolls) == len(rows)):
            return ParsedTable(grid, refusal=choice.refusal, caution=choice.caution)
        if choice.die:  # a dash for a roll says that the row cannot come up
            rows = [row for row in rows if not (row[0].text and row[0].is_blank)] or rows
        mistakes = []
        if rolls and not rows[0][0].text:
            mistakes.append((rows[0][0], Fault("This row has no roll.", "Give it one, or delete the row.")))
        return ParsedTable(
            CellGrid(rolls_first.heads, rows),
            has_rolls=True,
            die=choice.die,
            die_to_modify=choice.die_to_modify,
            is_looked_up=read_head(head, self.conventions).kind == "other",
            is_die_certain=choice.is_certain or (choice.die in USUAL_DICE and not (grid.has_heads or self.hints.lead)),
            mistakes=tuple(mistakes),
            refusal=choice.refusal,
            caution=choice.caution,
        )

    def _parse_several(self, grid: CellGrid, roll_columns: list[int]) -> ParsedTable:
        """Parses a table with several columns of rolls: tables side by side, or several ways to the same results."""
        heads = [grid.heads[position].text for position in roll_columns]
        if len(roll_columns) > limits.TABLE_PARTS:
            fault = Fault(f"has more than {limits.TABLE_PARTS} columns of rolls.", "Type it as several tables.")
            return ParsedTable(grid, refusal=fault)
        do_rolls_repeat = any(len(set(texts)) < len(texts) - len(texts) // 3 for texts in map(grid.texts, roll_columns))
        if do_rolls_repeat:
            cure = "Give each group of rows a table of its own, and link to those from a first table."
            fault = Fault(f"takes a roll for each of {' and '.join(map(quote, heads))}.", cure)
            return ParsedTable(grid, refusal=fault)
        groups = _group_columns(roll_columns, grid.width)
        if groups:
            labels = [
                grid.heads[next(position for position in group if position not in roll_columns)].text
                for group in groups
            ]
            tables = [
                self._parse_by_roll_column(grid.with_columns(group), group.index(position))
                for position, group in zip(roll_columns, groups, strict=True)
            ]
            cure = "Pick from one of them, by its name in `publish tables`."
            refusal = Fault("is several tables side by side.", cure)
        else:
            labels, tables = heads, [self._parse_by_one_of(grid, position, roll_columns) for position in roll_columns]
            refusal = ambiguous_column_fault(heads, self.hints)
        cure = "Head each column of rolls with its die. If they are one run, mend the roll that is out of line."
        no_die = Fault("has rolls that neither go on from those beside them nor suit a die.", cure)
        tables = [table if table.die or table.refusal else table._replace(refusal=no_die) for table in tables]
        names = [table_name_for(label, self.conventions) or "part" for label in labels]
        parts = tuple(zip(names, tables, strict=True))
        return ParsedTable(grid, parts=parts, rolls_each_part=bool(groups), refusal=refusal)

    def _parse_by_one_of(self, grid: CellGrid, column: int, roll_columns: list[int]) -> ParsedTable:
        """Parses the results that one of several columns of rolls leads to. A row with no roll there cannot come up."""
        results = [position for position in range(grid.width) if position not in (column, *roll_columns)]
        kept = grid.with_columns([column, *results])
        rows = [row for row in kept.rows if not row[0].is_blank] or kept.rows
        return self._parse_by_roll_column(CellGrid(kept.heads, rows), 0)

    def _is_lookup_table(self, grid: CellGrid) -> bool:
        """Tells whether the first column is a run of numbers, such as levels, by which `lookup` can find a row."""
        ranges = parse_rolls([row[0].text for row in grid.rows]) if grid.width > 1 else []
        return len(ranges) > 1 and (are_ascending(ranges) or (has_wide_range(ranges) and are_ascending(ranges[::-1])))

    def _parse_without_roll_column(self, grid: CellGrid) -> ParsedTable:
        """Parses a table none of whose heads says that it holds rolls."""
        hints, conventions = self.hints, self.conventions
        table = with_odds(ParsedTable(grid, has_rolls=self._is_lookup_table(grid)), hints, conventions)
        if table.odds:
            return table._replace(has_rolls=table.has_rolls and table.odds_column != 0)
        ranges = ranges_under(grid, 0, conventions) if grid.width > 1 else []
        if not ranges and (mistyped := find_mistyped_roll(grid)):
            message = f"has numbers down its side, and {quote(mistyped)} is not one."
            fault = Fault(message, "Write it like 7, 4-5 or 18+.")
            return table._replace(refusal=fault, may_be_picked_from=not hints.die)
        if hints.die:
            return self._parse_on_stated_die(grid, starts_with_rolls=bool(ranges))
        if table.has_rolls:
            return self._parse_lookup_table(table, ranges)
        for typed, dice in dice_in(" ".join([*hints.titles[:1], grid.heads[0].text]), conventions):
            if dice.dice_count > 1 and len(totals_of(dice)) == len(grid.rows) and not table.refusal:
                return ParsedTable(grid, die=typed)
        return table

    def _parse_on_stated_die(self, grid: CellGrid, *, starts_with_rolls: bool) -> ParsedTable:
        """Parses a table that is given a die by its attribute, though none of its heads says where its rolls are."""
        ranges = [ranges_under(grid, column, self.conventions) for column in range(grid.width)]
        with_wide_ranges = [column for column in range(grid.width) if has_wide_range(ranges[column])]
        dice = parse_dice(self.hints.die, self.conventions.die_letter)
        fitting = [column for column in with_wide_ranges if fits(dice, ranges[column])]
        if len(fitting) > 1:
            return self._parse_several(grid, fitting)
        if starts_with_rolls or with_wide_ranges:
            return self._parse_by_roll_column(grid, 0 if starts_with_rolls else with_wide_ranges[0])
        return ParsedTable(grid, die=self.hints.die)

    def _parse_lookup_table(self, table: ParsedTable, ranges: list[NumberRange]) -> ParsedTable:
        """Parses a table whose first column is a run of numbers under a head such as `Level` or `Reaction`."""
        head = table.grid.heads[0].text
        if choice := stated_die(ranges, self.hints, self.conventions):
            return ParsedTable(table.grid, has_rolls=True, die=choice.die, is_looked_up=True, refusal=choice.refusal)
        die = die_from_bounds(ranges) if are_contiguous(ranges) else ""
        if die in USUAL_DICE and (has_wide_range(ranges) or not die.startswith("d")):
            cure = self.hints.cure(f"To roll it on {die}, put that in the head", f"die={die}")
            cure += " " + self.hints.cure("For even odds, add an empty column “Odds”", f"die={NO_DIE}")
            fault = Fault(f"has ranges under {quote(head)} that may be rolls of {die}, or numbers to look up.", cure)
            return table._replace(refusal=fault, may_be_picked_from=False)
        if has_wide_range(ranges) and not table.refusal:
            cure = self.hints.cure("Head its first column with a die", "die=2d6")
            fault = Fault("has ranges to look a number up in, and no die.", cure)
            return table._replace(refusal=fault, may_be_picked_from=True)
        return table


def _group_columns(roll_columns: list[int], width: int) -> list[list[int]]:
    """Groups each column of rolls with the results after it, or else before it. Returns no groups if one has none."""
    edges = [*roll_columns, width] if roll_columns[0] == 0 else [0, *(column + 1 for column in roll_columns)]
    groups = [list(range(start, end)) for start, end in pairwise(edges)]
    return groups if edges[-1] == width and all(len(group) > 1 for group in groups) else []
