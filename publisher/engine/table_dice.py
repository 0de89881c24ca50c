"""Matches dice and a modifier to the rows of a table, which may not have been written for them."""

import math
from collections.abc import Iterator
from functools import cached_property

from publisher.dice.expression import Dice
from publisher.engine.rng import Rng
from publisher.errors import Problem, UsageError, quote
from publisher.formula.game_table import GameTable, NumberRange
from publisher.formula.values import Row
from publisher.game.tables.die_choice import totals_of
from publisher.game.tables.die_coverage import list_numbers
from publisher.game.tables.roll_ranges import totals_in


class TableDice:
    """Dice that are rolled on a table with ranges. A total beyond either end of the table takes the row at that end."""

    def __init__(self, table: GameTable, die: Dice, modifier: int) -> None:
        self.table, self.whole_roll = table, die + modifier
        self.is_given = not die.pools  # a result to look up
        self.die = die if self.is_given else die - die.bonus
        self.bonus = self.whole_roll.bonus - self.die.bonus
        # In a table from 00 to 99, the die's top face is 0 before anything is added to it.
        self.zero_face = table.zero_face if self.is_given or str(self.die) == f"d{table.zero_face}" else None
        self.lowest, self.highest = table.sorted_ranges[0][0][0], table.sorted_ranges[-1][0][1]

    def draw(self, rng: Rng) -> tuple[int, Row]:
        """Rolls, and returns the total and its row."""
        rolled = self.die.roll(rng)
        total = self._total(rolled)
        if (row := self.table.row_for_total(self._within_table(total))) is None:
            raise self._no_row_for([total])
        return total if self.bonus else rolled, row

    def check_for_gaps(self) -> None:
        """Refuses dice that can give a total between two rows, since neither is more right than the other."""
        if gaps := [total for total in self._totals if self.table.row_for_total(self._within_table(total)) is None]:
            raise self._no_row_for(gaps)

    def notes(self) -> Iterator[Problem]:
        """Says whether any totals lie beyond the table's ends, and which rows cannot come up."""
        name = quote(self.table.name)
        totals = self._totals or range(self.whole_roll.bounds()[0], self.whole_roll.bounds()[1] + 1)
        ends = (
            (totals[0] < self.lowest, "starts", self.lowest, "lower"),
            (totals[-1] > self.highest, "ends", self.highest, "higher"),
        )
        for is_passed, verb, end, direction in ends:
            if is_passed:
                subject = totals[0] if self.is_given else f"any {direction} total of {self.whole_roll}"
                yield Problem(None, f"The table {name} {verb} at {end}, so {subject} counts as {end}.")
        if self.is_given:
            return
        extremes = sorted(self._within_table(total) for total in (totals[0], totals[-1]))
        unreached = [
            ranges
            for ranges in self.table.ranges
            if not any(totals_in(span, totals) or any(span[0] <= end <= span[1] for end in extremes) for span in ranges)
        ]
        if spans := [_as_text(span) for ranges in unreached for span in ranges]:
            rows = "row" if len(unreached) == 1 else "rows"
            yield Problem(None, f"{self.whole_roll} cannot reach the {rows} of {name} for {list_numbers(spans)}.")

    @cached_property
    def _totals(self) -> list[int]:
        """Every total, from the lowest up, or none if they would take long to work out."""
        return sorted(map(self._total, totals_of(self.die)))

    def _total(self, rolled: int) -> int:
        return (0 if rolled == self.zero_face else rolled) + self.bonus

    def _within_table(self, total: int) -> float:
        return min(max(total, self.lowest), self.highest)

    def _no_row_for(self, totals: list[int]) -> UsageError:
        message = f"The table {quote(self.table.name)} has no row for {list_numbers(totals)}"
        if self.is_given:
            return UsageError(f"{message}.", "Give a number that one of its rows covers.")
        return UsageError(f"{message}, which a {self.whole_roll} can roll.", "Use another die or modifier.")


def _as_text(span: NumberRange) -> str:
    low, high = span
    if math.isinf(low):
        return f"{high} or less"
    return f"{low}+" if math.isinf(high) else str(low) if low == high else f"{low} to {high}"
