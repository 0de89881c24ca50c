"""The one reader of typed tables, from Markdown, HTML, a spreadsheet or a YAML `grid`: what is rolled, and on what.

A reading must account for every cell. Where none does, or two do, the table still prints and can be looked up in, and
its `refusal` says why it cannot be rolled.
"""

import re
from itertools import pairwise

from publisher import limits
from publisher.content.tables.dates import with_dates_refused
from publisher.content.tables.dice_choice import USUAL_DICE, choose_die, die_from_ends, fits, stated_die, totals_of
from publisher.content.tables.grid import Cell, Grid
from publisher.content.tables.heads import dice_in, is_called, name_for, read_head
from publisher.content.tables.odds_columns import choice_of_columns, with_odds
from publisher.content.tables.ranges import has_ranges, join_up, rise, spans_in
from publisher.content.tables.reading import NO_DIE, Hints, Reading, Table
from publisher.content.tables.roll_columns import (
    digit_faces,
    find_roll_columns,
    spans_under,
    unread_rolls,
    with_rolls_in_one_column,
)
from publisher.content.tables.shapes import turned, unfolded, with_heads
from publisher.errors import Fault, quote, suggest
from publisher.language.conventions import Conventions
from publisher.language.ids import slug
from publisher.language.notation import dice_or_none, parse_dice
from publisher.language.values import Span


def read_table(rows: list[list[Cell]], hints: Hints, conventions: Conventions) -> Reading:
    """Read rows of equal length. The first is typed as the heads, and is blank if there are none."""
    grid, head_row = with_heads(rows, hints.heads, conventions)
    mistakes = []
    if hints.die not in ("", NO_DIE) and not dice_or_none(hints.die, conventions.die_letter):
        fault = Fault(f"{quote(hints.die)} is not a dice roll.", f"Write it like die=2d6, or die={NO_DIE}.")
        hints, mistakes = hints._replace(die=""), [(rows[0][0], fault)]
    if hints.roll and not any(is_called(head.text, hints.roll, conventions) for head in grid.heads):
        cure = suggest(hints.roll, [head.text for head in grid.heads if head.text])
        mistakes.append((rows[0][0], Fault(f"This table has no column {quote(hints.roll)}.", cure)))
    reading = _Reader(hints, conventions).read(grid, head_row)
    body = sum(any(cell.text for cell in row) for row in rows) - (head_row is not None)
    table = reading.table._replace(mistakes=(*mistakes, *reading.table.mistakes))
    if head_row is None and hints.heads is None and _may_start_with_heads(table):
        cure = "Put heads=yes or heads=no between braces, on the line under the table."
        message = f"has no heads, so {quote(table.grid.rows[0][0].text)} is taken for a result."
        table = table._replace(caution=Fault(message, cure))
    return reading._replace(table=table, is_upright=reading.is_upright and body == len(grid.rows))


def _may_start_with_heads(table: Table) -> bool:
    """Tell whether nothing in a table with no heads shows that its first row is like the others."""
    is_settled = table.has_rolls or table.odds or table.refusal or len(table.grid.rows) < 2
    return not is_settled and not any(cell.text[:1].isdigit() for cell in table.grid.rows[0])


class _Reader:
    def __init__(self, hints: Hints, conventions: Conventions) -> None:
        self.hints, self.conventions = hints, conventions

    def read(self, grid: Grid, head_row: int | None) -> Reading:
        if not grid.rows:
            return Reading(Table(grid), head_row)
        if table := self._two_way(grid):
            return Reading(table, head_row)
        first_rolls = spans_under(grid, 0, self.conventions)
        stated = dice_or_none(self.hints.die, self.conventions.die_letter)
        is_whole = stated and first_rolls and fits(stated, first_rolls)
        if not is_whole and (folded := unfolded(grid, self.conventions)):
            return Reading(self._upright(folded.grid), head_row, folded.run_starts, folded.can_stack, is_upright=False)
        is_numbered = len(first_rolls) > 1 and join_up(first_rolls)
        if not is_numbered and (upright := turned(grid, self.conventions)):
            bands = unfolded(upright, self.conventions)
            if head_row is None and not bands and spans_in([grid.rows[0][-1].text]):
                head_row = grid.rows[0][0].row  # the rolls serve as heads
            return Reading(self._upright(bands.grid if bands else upright), head_row, is_upright=False)
        table = self._upright(grid)
        firsts = [min(head.column for head in part.grid.heads) for _, part in table.parts if table.rolls_each_part]
        return Reading(table, head_row, tuple(firsts[1:]), is_upright=not table.parts)

    def _two_way(self, grid: Grid) -> Table | None:
        """Read a grid with one die down its side and another along its top."""
        along = spans_in([head.text for head in grid.heads[1:]])
        down = spans_in([row[0].text for row in grid.rows]) if join_up(along) else []
        if self.hints.die == NO_DIE or not join_up(down):
            return None
        corner = grid.heads[0].text
        kind = read_head(corner, self.conventions).kind
        around = (*self.hints.titles[:1], self.hints.lead) if kind in ("roll", "number") else ()
        for text in (self.hints.die,) if self.hints.die else (corner, *around):
            faces = digit_faces(text, self.conventions)
            named = [named.typed for named in dice_in(text, self.conventions)]
            dice = (f"d{faces[-1]}",) * 2 if faces else tuple(named) if text == corner else ()
            if len(dice) == 2 and all(map(self._fits, dice, (down, along))):
                return Table(grid, has_rolls=True, grid_dice=dice)
        dice = (die_from_ends(down), die_from_ends(along))
        if self.hints.die or kind not in ("die", "roll", "number") or not all(die in USUAL_DICE for die in dice):
            return None
        cure = f"For one cell, write {'/'.join(dice)} in its corner."
        if kind == "die":
            return self._upright(grid)._replace(caution=Fault("gives a whole row, though its heads are numbers.", cure))
        cure += " " + self.hints.cure(f"For a whole row, write {dice[0]} there", f"die={dice[0]}")
        return Table(grid, has_rolls=True, refusal=Fault("may be rolled for a whole row or for one cell.", cure))

    def _fits(self, die: str, spans: list[Span]) -> bool:
        return bool(spans) and fits(parse_dice(die, self.conventions.die_letter), spans)

    def _upright(self, grid: Grid) -> Table:
        """Read a table that has one result in each row, and check that no rolls in it have been passed over."""
        table = self._by_its_columns(grid)
        if table.refusal or table.parts or self.hints.die or self.hints.roll:
            return table
        if table.die and table.grid.width > 2 and re.search(r"(?i)\b(?:each|every|per) column", self.hints.lead):
            cure = f"To roll for one column, name it: `column={slug(table.grid.heads[-1].text)!r}`."
            return table._replace(
                caution=Fault("gives a whole row, though the text above speaks of each column.", cure)
            )
        used = [0] * table.has_rolls + ([] if table.odds_column is None else [table.odds_column])
        if (cell := unread_rolls(table.grid, used, self.conventions)) is None:
            return table
        cure = self.hints.cure(
            "If they are rolls, mend them; if not, give their column a head", f"die={table.die or NO_DIE}"
        )
        fault = Fault(f"has numbers, from {quote(cell.text)} down, that are not read as rolls.", cure)
        return table._replace(caution=fault)

    def _by_its_columns(self, grid: Grid) -> Table:
        hints, conventions = self.hints, self.conventions
        if hints.die == NO_DIE:
            return Table(grid, has_rolls=self._is_for_looking_up(grid))
        if table := with_dates_refused(grid, conventions):
            return table
        joined = with_rolls_in_one_column(grid, conventions)
        columns = find_roll_columns(joined, conventions)
        if hints.die and len(columns) > 1:
            fitting = [at for at in columns if self._fits(hints.die, spans_under(joined, at, conventions))]
            columns = fitting if len(fitting) == 1 else columns
        named = [
            at for at, head in enumerate(joined.heads) if hints.roll and is_called(head.text, hints.roll, conventions)
        ]
        if named:
            spans = spans_under(joined, named[0], conventions)
            is_rolls = named[0] in columns or has_ranges(spans) or (spans and hints.die)
            if is_rolls:
                return self._by_one_of(joined, named[0], columns)
        elif len(columns) == 1 and not self._is_only_numbered(joined, columns[0]):
            return self._rolled(joined, columns[0])
        elif len(columns) > 1:
            return self._several(joined, columns)
        return self._without_a_column_of_rolls(grid)

    def _is_only_numbered(self, grid: Grid, column: int) -> bool:
        """Tell whether a column such as `#` merely counts the rows, while another may hold their odds."""
        kind = read_head(grid.heads[column].text, self.conventions).kind
        if kind != "number" or self.hints.die or has_ranges(spans_under(grid, column, self.conventions)):
            return False
        return any(other.weights for other in with_odds(Table(grid), self.hints, self.conventions).other_odds)

    def _rolled(self, grid: Grid, column: int) -> Table:
        """Read a table whose rolls are in this column."""
        table = grid.with_columns([column, *(at for at in range(grid.width) if at != column)])
        head, spans = table.heads[0].text, spans_under(table, 0, self.conventions)
        choice = choose_die(head, spans, self.hints, self.conventions)
        unreadable = [] if spans else [text for text in table.texts(0) if not spans_in([text])]
        if unreadable and (not choice.die or "{{" in unreadable[0]):
            fault = Fault(f"has ranges, and {quote(unreadable[0])} is not one.", "Write it like 7, 4-5 or 18+.")
            return Table(grid, refusal=fault)
        if not choice.die and not (rise(sorted(spans)) and len(table.texts(0)) == len(table.rows)):
            return Table(grid, refusal=choice.refusal, caution=choice.caution)
        mistakes = []
        if table.texts(0) and not table.rows[0][0].text:
            mistakes.append((table.rows[0][0], Fault("This row has no roll.", "Give it one, or delete the row.")))
        return Table(
            table,
            has_rolls=True,
            die=choice.die,
            is_looked_up=read_head(head, self.conventions).kind == "other",
            is_die_certain=choice.is_certain or (choice.die in USUAL_DICE and not (grid.has_heads or self.hints.lead)),
            mistakes=tuple(mistakes),
            refusal=choice.refusal,
            caution=choice.caution,
        )

    def _several(self, grid: Grid, columns: list[int]) -> Table:
        """Read a table with several columns of rolls: tables side by side, or several ways to the same results."""
        heads = [grid.heads[at].text for at in columns]
        if len(columns) > limits.TABLE_PARTS:
            fault = Fault(f"has more than {limits.TABLE_PARTS} columns of rolls.", "Type it as several tables.")
            return Table(grid, refusal=fault)
        if any(len(set(texts)) < len(texts) - len(texts) // 3 for texts in map(grid.texts, columns)):
            cure = "Give each group of rows a table of its own, and link to those from a first table."
            return Table(grid, refusal=Fault(f"takes a roll for each of {' and '.join(map(quote, heads))}.", cure))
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
        names = [name_for(label, self.conventions) or "part" for label in labels]
        return Table(grid, parts=tuple(zip(names, tables, strict=True)), rolls_each_part=bool(groups), refusal=refusal)

    def _by_one_of(self, grid: Grid, column: int, columns: list[int]) -> Table:
        """Read the results that one of several columns of rolls leads to. A row with no roll there cannot come up."""
        kept = grid.with_columns([column, *(at for at in range(grid.width) if at not in (column, *columns))])
        return self._rolled(Grid(kept.heads, [row for row in kept.rows if not row[0].is_blank] or kept.rows), 0)

    def _is_for_looking_up(self, grid: Grid) -> bool:
        """Tell whether the first column is a run of numbers, such as levels, by which `lookup` can find a row."""
        spans = spans_in([row[0].text for row in grid.rows]) if grid.width > 1 else []
        return len(spans) > 1 and (rise(spans) or (has_ranges(spans) and rise(spans[::-1])))

    def _without_a_column_of_rolls(self, grid: Grid) -> Table:
        """Read a table none of whose heads says that it holds rolls."""
        hints, conventions = self.hints, self.conventions
        table = with_odds(Table(grid, has_rolls=self._is_for_looking_up(grid)), hints, conventions)
        if table.odds:
            return table._replace(has_rolls=table.has_rolls and table.odds_column != 0)
        spans = spans_under(grid, 0, conventions) if grid.width > 1 else []
        if hints.die:
            ranges = [at for at in range(grid.width) if has_ranges(spans_under(grid, at, conventions))]
            column = 0 if spans or not ranges else ranges[0]
            return self._rolled(grid, column) if spans or ranges else Table(grid, die=hints.die)
        if table.has_rolls:
            return self._looked_up(table, spans)
        for typed, dice in dice_in(" ".join([*hints.titles[:1], grid.heads[0].text]), conventions):
            if dice.thrown > 1 and len(totals_of(dice)) == len(grid.rows) and not table.refusal:
                return Table(grid, die=typed)
        return table

    def _looked_up(self, table: Table, spans: list[Span]) -> Table:
        """Read a table whose first column is a run of numbers under a head such as `Level` or `Reaction`."""
        head = table.grid.heads[0].text
        if choice := stated_die(spans, self.hints, self.conventions):
            return Table(table.grid, has_rolls=True, die=choice.die, is_looked_up=True, refusal=choice.refusal)
        die = die_from_ends(spans) if join_up(spans) else ""
        if die in USUAL_DICE and (has_ranges(spans) or not die.startswith("d")):
            cure = self.hints.cure(f"To roll it on {die}, put that in the head", f"die={die}")
            cure += " " + self.hints.cure(
                "For rows that are equally likely, add an empty column “Odds”", f"die={NO_DIE}"
            )
            fault = Fault(f"has ranges under {quote(head)} that may be rolls of {die}, or numbers to look up.", cure)
            return table._replace(refusal=fault, may_be_picked_from=False)
        if has_ranges(spans) and not table.refusal:
            cure = self.hints.cure("Head its first column with a die", "die=2d6")
            fault = Fault("has ranges to look a number up in, and no die.", cure)
            return table._replace(refusal=fault, may_be_picked_from=True)
        return table


def _groups(columns: list[int], width: int) -> list[list[int]]:
    """Give each column of rolls the results after it, or else those before it. The list is empty if one has none."""
    edges = [*columns, width] if columns[0] == 0 else [0, *(column + 1 for column in columns)]
    groups = [list(range(start, end)) for start, end in pairwise(edges)]
    return groups if edges[-1] == width and all(len(group) > 1 for group in groups) else []
