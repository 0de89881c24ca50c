"""Works out which numbers each row of a table covers, and checks that each face of its die has one row."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from publisher.content.model import TableSpec
from publisher.content.tables.ranges import counts_from_zero, span_of
from publisher.errors import Fault, Problem, quote
from publisher.language.notation import parse_dice
from publisher.language.values import GameTable
from publisher.language.work import Allowance

_MOST_GAPS_LISTED = 12


def cover(table: GameTable, spec: TableSpec, die_letter: str, allowance: Allowance) -> Iterator[Problem]:
    """Gives the table its die, spans and weights, and each row its `roll`, as the problems are gone through."""
    if not spec.die and not any(row["roll"] for row in table):
        return
    place = spec.die.place if spec.die else spec.place
    try:
        table.die = parse_dice(spec.die, die_letter) if spec.die else None
        odds = table.die.odds(allowance) if table.die else {}
        if counts_from_zero([row["roll"] for row in table]) and _has_a_zero(table):
            table.zero = max(odds)
            odds = {face % table.zero: odds[face] for face in (table.zero, *range(1, table.zero))}
        faces, spans, reached = list(odds), [], -math.inf
        for row in table:
            place = row.place
            if not row["roll"]:
                if (following := bisect_right(faces, reached)) == len(faces):
                    cure = f"Give each row a `roll`, or the table `die: d{len(table)}`."
                    raise Fault(f"{quote(table.name)} has no number left for {quote(row['id'])}.", cure)
                row["roll"] = str(faces[following])
            low, reached = span_of(row["roll"], faces[-1] if faces else 100, table.zero is not None)
            spans.append((low, reached))
            allowance.spend(bisect_right(faces, reached) - bisect_left(faces, low))
            row["roll"] = re.sub(r"(?<=\d)\s*[-–—−]\s*(?=.)", "–", row["roll"]).replace("-", "−")
    except Fault as fault:
        if allowance.is_spent:
            raise Fault(fault.message, "Use a smaller die.").at(place) from None
        yield fault.problem(place)
        return
    table.spans = tuple(spans)
    covered = [faces[bisect_left(faces, low) : bisect_right(faces, high)] for low, high in spans]
    yield from _overlaps_and_misses(table, covered)
    if spec.die:
        table.weights = tuple(sum(odds[face] for face in own) for own in covered)
        if gaps := sorted(set(faces).difference(*covered)):
            listed = ", ".join(map(str, gaps[:_MOST_GAPS_LISTED])) + (
                " and more" if len(gaps) > _MOST_GAPS_LISTED else ""
            )
            cure = "Add a row, widen a range or change the die."
            yield Problem(spec.die.place, f"{quote(table.name)} has no row for {listed} on its {table.die}.", cure)


def _overlaps_and_misses(table: GameTable, covered: list[list[int]]) -> Iterator[Problem]:
    reached, holder = -math.inf, None
    lowest, highest = table.die.ends() if table.die else (0, 0)
    # A row such as `9+` under a d6 shows that something is added to the die.
    is_modified = any(
        (high == math.inf and low > highest) or (low == -math.inf and high < lowest) for low, high in table.spans
    )
    for (low, high), row, faces in sorted(zip(table.spans, table, covered, strict=True), key=lambda one: one[0]):
        if holder is not None and low <= reached:
            message = f"{quote(table.name)} has two rows for {min(high, reached) if math.isinf(low) else low:g}"
            other = f"line {holder.place.line}" if holder.place.file == row.place.file else holder.place
            message += f": this and {other}."
            yield Problem(row.place, message, "Change one `roll`.")
        is_beyond = is_modified and (low < lowest or high > highest)
        if table.die and not is_beyond and not (faces and all(end in faces or math.isinf(end) for end in (low, high))):
            yield Problem(row.place, f"A {table.die} cannot roll {row['roll']}.", "Change the `roll` or the die.")
        if high > reached:
            reached, holder = high, row


def _has_a_zero(table: GameTable) -> bool:
    """A d10 or a d100, whose rows leave its top face to be read as the 0 that is on it."""
    if str(table.die) not in ("d10", "d100", "d1000") or len(table) < 2:
        return False
    return not re.search(r"(?<!\d)(?:10*0|0+)\D*$", table[-1]["roll"])
