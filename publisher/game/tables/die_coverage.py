"""Works out which numbers each row of a table covers, and checks that each total of its die has one row."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from publisher.dice.notation import parse_dice
from publisher.errors import Fault, Problem, quote
from publisher.formula.game_table import GameTable, NumberRange
from publisher.game.model import TableSpec
from publisher.game.tables.roll_ranges import counts_from_zero, has_its_own_ten, parse_roll, shows_a_modifier, totals_in
from publisher.work_budget import WorkBudget

_MOST_GAPS_LISTED = 12


def cover(table: GameTable, spec: TableSpec, die_letter: str, work_budget: WorkBudget) -> Iterator[Problem]:
    """Give the table its die, spans and weights, and each row its `roll`, as the problems are gone through."""
    if not spec.die and not any(row["roll"] for row in table):
        return
    place = spec.die.place if spec.die else spec.place
    try:
        table.die = parse_dice(spec.die, die_letter) if spec.die else None
        odds = table.die.odds(work_budget) if table.die else {}
        if _runs_from_zero(table):
            table.zero_face = max(odds)
            odds = {total % table.zero_face: odds[total] for total in (table.zero_face, *range(1, table.zero_face))}
        totals, spans = list(odds), list[tuple[NumberRange, ...]]()
        top = totals[-1] if totals else 100
        zero_is_lowest = table.zero_face is not None or has_its_own_ten([row["roll"] for row in table], top)
        for row in table:
            place = row.place
            if not row["roll"]:
                if (following := bisect_right(totals, spans[-1][-1][1] if spans else -math.inf)) == len(totals):
                    cure = f"Give each row a `roll`, or the table `die: d{len(table)}`."
                    raise Fault(f"{quote(table.name)} has no number left for {quote(row['id'])}.", cure)
                row["roll"] = str(totals[following])
            spans.append(parse_roll(row["roll"], top, zero_is_lowest))
            work_budget.spend(sum(len(totals_in(span, totals)) for span in spans[-1]))
            row["roll"] = re.sub(r"(?<=\d)\s*[-–—−]\s*(?=.)", "–", row["roll"]).replace("-", "−")
    except Fault as fault:
        if work_budget.is_spent:
            raise Fault(fault.message, "Use a smaller die.").at(place) from None
        yield fault.problem(place)
        return
    table.ranges = tuple(spans)
    yield from _overlaps(table)
    if spec.die:
        covered = [[total for span in own for total in totals_in(span, totals)] for own in spans]
        table.weights = tuple(sum(odds[total] for total in own) for own in covered)
        yield from _rows_out_of_reach(table, totals)
        if gaps := sorted(set(totals).difference(*covered)):
            message = f"{quote(table.name)} has no row for {list_numbers(gaps)} on its {table.die}."
            yield Problem(spec.die.place, message, "Add a row, widen a range or change the die.")


def list_numbers(numbers: Sequence[int]) -> str:
    """Write the first few of some numbers, for a message."""
    return ", ".join(map(str, numbers[:_MOST_GAPS_LISTED])) + (" and more" if len(numbers) > _MOST_GAPS_LISTED else "")


def _overlaps(table: GameTable) -> Iterator[Problem]:
    reached, holder = -math.inf, None
    for (low, high), row in table.sorted_ranges:
        if holder is not None and low <= reached:
            other = f"line {holder.place.line}" if holder.place.file == row.place.file else holder.place
            number = min(high, reached) if math.isinf(low) else low
            message = f"{quote(table.name)} has two rows for {number:g}: this and {other}."
            yield Problem(row.place, message, "Change one `roll`.")
        if high > reached:
            reached, holder = high, row


def _rows_out_of_reach(table: GameTable, totals: list[int]) -> Iterator[Problem]:
    lowest, highest = totals[0], totals[-1]
    is_modified = shows_a_modifier([span for span, _ in table.sorted_ranges], lowest, highest)
    for span, row in table.sorted_ranges:
        is_beyond = any(math.isfinite(end) and not lowest <= end <= highest for end in span)
        if not is_modified if is_beyond else not totals_in(span, totals):
            yield Problem(row.place, f"A {table.die} cannot roll {row['roll']}.", "Change the `roll` or the die.")


def _runs_from_zero(table: GameTable) -> bool:
    """Tell whether a d10's or a d100's rows start at 0, and leave its top face to be read as the 0 that is on it."""
    if str(table.die) not in ("d10", "d100", "d1000") or len(table) < 2 or not counts_from_zero([table[0]["roll"]]):
        return False
    return not re.search(r"(?<!\d)(?:10*0|0+)\D*$", table[-1]["roll"])
