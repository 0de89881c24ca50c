"""Works out which numbers each row of a table covers, and checks that each total of its die has exactly one row."""

import math
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

from publisher.dice.expression import Dice
from publisher.errors import Fault, Problem, quote
from publisher.formula.game_table import GameTable, NumberRange
from publisher.game.model import TableSpec
from publisher.game.tables.roll_ranges import (
    DICE_MARKED_FROM_ZERO,
    counts_from_zero,
    has_row_for_ten,
    parse_roll,
    shows_a_modifier,
    totals_in,
)
from publisher.work_budget import WorkBudget

_MOST_LISTED = 12
_RANGE_DASH = re.compile(r"(?<=\d)\s*[-–—−]\s*(?=.)")
_ENDS_WITH_TOP_FACE = re.compile(r"(?<!\d)(?:10*0|0+)\D*$")  # `91-100`, `96-00`


def set_ranges(
    table: GameTable, spec: TableSpec, parse_die: Callable[[str], Dice], work_budget: WorkBudget
) -> list[Problem]:
    """Gives a table its die, ranges and weights, and each row its `roll`. Returns what is wrong with them."""
    if not spec.die and not any(row["roll"] for row in table):
        return []
    place = spec.die.place if spec.die else spec.place
    try:
        odds = _set_die(table, parse_die(spec.die), work_budget) if spec.die else {}
        totals, ranges = list(odds), list[tuple[NumberRange, ...]]()
        top = totals[-1] if totals else 100
        zero_is_lowest = table.zero_face is not None or has_row_for_ten([row["roll"] for row in table], top)
        for row in table:
            place = row.place
            roll = row["roll"] or _next_free_total(table, row["id"], totals, ranges)
            ranges.append(parse_roll(roll, top, zero_is_lowest))
            work_budget.spend(sum(len(totals_in(numbers, totals)) for numbers in ranges[-1]))
            row["roll"] = roll if roll.isdecimal() else _RANGE_DASH.sub("–", roll).replace("-", "−")
    except Fault as fault:
        if work_budget.is_spent:
            raise Fault(fault.message, "Use a smaller die.").at(place) from None
        return [fault.problem(place)]
    table.ranges = tuple(ranges)
    problems = list(_overlaps(table))
    if spec.die:
        totals_by_row = [[total for numbers in row for total in totals_in(numbers, totals)] for row in ranges]
        table.weights = tuple(sum(odds[total] for total in row_totals) for row_totals in totals_by_row)
        problems += _rows_out_of_reach(table, totals)
        if gaps := sorted(set(totals).difference(*totals_by_row)):
            problems.append(_gaps_fault(table, gaps, totals).problem(spec.die.place))
    return problems


def _gaps_fault(table: GameTable, gaps: list[int], totals: list[int]) -> Fault:
    """Says which totals have no row, or that the rows are for dice whose digits are sorted before they are read."""
    for first, is_reversed in (("lower", False), ("higher", True)):
        unsorted = [total for total in totals if list(str(total)) != sorted(str(total), reverse=is_reversed)]
        if len(gaps) > 2 and gaps == unsorted:
            message = f"{quote(table.name)} has rows only for rolls with the {first} die first, "
            message += f"but its {table.die} is read in the order that the dice fall."
            return Fault(message, "Give each row all the rolls that lead to it, as in `12, 21`.")
    message = f"{quote(table.name)} has no row for {list_numbers(gaps)} on its {table.die}."
    return Fault(message, "Add a row, widen a range or change the die.")


def _set_die(table: GameTable, die: Dice, work_budget: WorkBudget) -> dict[int, float]:
    """Gives a table its die and its `zero_face`. Returns the odds of the numbers that its rows must cover."""
    table.die = die
    odds = die.odds(work_budget)
    if not _runs_from_zero(table):
        return odds
    top = table.zero_face = max(odds)
    return {total % top: odds[total] for total in (top, *range(1, top))}


def list_numbers(numbers: Sequence[int | str]) -> str:
    """Writes the first few of some numbers, for a message."""
    return ", ".join(map(str, numbers[:_MOST_LISTED])) + (" and more" if len(numbers) > _MOST_LISTED else "")


def _next_free_total(table: GameTable, row_id: str, totals: list[int], above: list[tuple[NumberRange, ...]]) -> str:
    """Returns the roll for a row that has none, which is the next total after the ranges of the rows `above`."""
    position = bisect_right(totals, above[-1][-1][1] if above else -math.inf)
    if position == len(totals):
        cure = f"Give each row a `roll`, or the table `die: d{len(table)}`."
        raise Fault(f"{quote(table.name)} has no number left for {quote(row_id)}.", cure)
    return str(totals[position])


def _overlaps(table: GameTable) -> Iterator[Problem]:
    highest, highest_row = -math.inf, None  # so far
    for (low, high), row in table.sorted_ranges:
        if highest_row is not None and low <= highest:
            place = highest_row.place
            other = f"line {place.line}" if place.file == row.place.file and not place.near else place
            number = min(high, highest) if math.isinf(low) else low
            message = f"{quote(table.name)} has two rows for {number:g}: this and {other}."
            yield Problem(row.place, message, "Change one `roll`.")
        if high > highest:
            highest, highest_row = high, row


def _rows_out_of_reach(table: GameTable, totals: list[int]) -> Iterator[Problem]:
    lowest, highest = totals[0], totals[-1]
    is_modified = shows_a_modifier([numbers for numbers, _ in table.sorted_ranges], lowest, highest)
    for numbers, row in table.sorted_ranges:
        is_beyond_the_die = any(math.isfinite(end) and not lowest <= end <= highest for end in numbers)
        can_come_up = is_modified if is_beyond_the_die else bool(totals_in(numbers, totals))
        if not can_come_up:
            yield Problem(row.place, f"A {table.die} cannot roll {row['roll']}.", "Change the `roll` or the die.")


def _runs_from_zero(table: GameTable) -> bool:
    """Tells whether a d10's or a d100's rows start at 0, so that its top face is read as the 0 that is on it."""
    if str(table.die) not in DICE_MARKED_FROM_ZERO or len(table) < 2 or not counts_from_zero([table[0]["roll"]]):
        return False
    return not _ENDS_WITH_TOP_FACE.search(table[-1]["roll"])
