"""Decides which die a column of rolls is for, from its head, the words round the table and the rolls themselves."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from publisher.dice.expression import Dice
from publisher.dice.notation import parse_dice
from publisher.errors import Fault, quote
from publisher.formula.game_table import NumberRange
from publisher.game.tables.column_heads import NamedDice, dice_in, read_head
from publisher.game.tables.parsed_table import TableHints
from publisher.game.tables.roll_ranges import (
    are_ascending,
    are_contiguous,
    bounds_of,
    has_wide_range,
    is_open,
    shows_a_modifier,
    totals_in,
)
from publisher.locale.conventions import Conventions
from publisher.work_budget import WorkBudget

USUAL_DICE = ("d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20", "d30", "d100", "d1000", "2d6", "3d6", "d66")
_SUMMED_SIDES = (4, 6, 8, 10, 12, 20)  # of which a table may roll two to four
_DIGIT_DICE = {(11, 44): "d44", (11, 66): "d66", (11, 88): "d88", (111, 666): "d666"}
_MOST_SIDES = 1000  # of a die that only the rolls imply
_COMBINING = re.compile(  # words by which a text may change the odds of the die that it names
    r"(?i)\b(?:(?:keep|take|use|drop)\w*(?: \w+){0,2} (?:high|low|best|wors)\w*|(?:dis)?advantage|pool"
    r"|(?:two|three|four) (?:d\d+|dice)|d\d+s)\b"
)
_WORK = 20_000  # steps, to work out the totals of a die that a text names


class DieChoice(NamedTuple):
    """A table's die, or why it has none. With neither, its rows are equally likely."""

    die: str = ""
    is_certain: bool = False
    refusal: Fault | None = None
    caution: Fault | None = None


def totals_of(dice: Dice) -> Sequence[int]:
    """List what the dice can give, lowest first. The list is empty if that takes long to work out."""
    if all(pool.is_regular and abs(pool.times) == 1 for pool in dice.pools):
        lowest, highest = dice.bounds()
        return range(lowest, highest + 1)
    with suppress(Fault):
        return list(dice.odds(WorkBudget(_WORK)))
    return ()


def fits(dice: Dice, spans: Sequence[NumberRange]) -> bool:
    """Tell whether each total of the dice has exactly one row, and each row can come up."""
    totals = totals_of(dice)
    if str(dice) in ("d10", "d100", "d1000") and bounds_of(spans) == (0, totals[-1] - 1):
        totals = range(totals[-1])
    counts = [len(totals_in(span, totals)) for span in spans]
    if not totals or sum(counts) != len(totals) or not are_ascending(sorted(spans)):
        return False
    lowest, highest = bounds_of(spans)
    is_within = all(counts) and totals[0] <= lowest and highest <= totals[-1]
    return is_within or shows_a_modifier(spans, totals[0], totals[-1])


def die_from_ends(spans: Sequence[NumberRange]) -> str:
    """Name the die that books mean by rolls from this lowest number to this highest, if there is one."""
    lowest, highest = bounds_of(spans)
    if is_open(spans):
        return ""
    if lowest == 0 and highest in (9, 99, 999):
        return f"d{highest + 1}"
    if lowest == 1 and 1 < highest <= _MOST_SIDES:
        return f"d{highest}" if parse_dice(f"d{highest}").bounds() == (1, highest) else ""
    if 1 < lowest <= 4 and highest % lowest == 0 and highest // lowest in _SUMMED_SIDES:
        return f"{lowest}d{highest // lowest}"
    return _DIGIT_DICE.get((lowest, highest), "")


def dice_to_roll(text: str, conventions: Conventions) -> list[NamedDice]:
    """Find the dice that a text says to roll, as against those that it only mentions."""
    starts_with_dice = rf"^\W*\d*[d{conventions.die_letter}]\d"  # as in "2d6 plus the terrain's modifier"
    words = f"(?i)roll|throw|{re.escape(conventions.words['roll'])}|{starts_with_dice}"
    clauses = re.split(r"[.;!?]\s", text)
    return [named for clause in clauses if re.search(words, clause) for named in dice_in(clause, conventions)]


def stated_die(spans: Sequence[NumberRange], hints: TableHints, conventions: Conventions) -> DieChoice | None:
    """Take the die that fits the rolls, from the nearest title or from a sentence above that says to roll it."""
    for named in (dice_in("".join(hints.titles[:1]), conventions), dice_to_roll(hints.lead, conventions)):
        if choice := _among(named, spans, hints):
            return choice
    return None


def _among(named: list[NamedDice], spans: Sequence[NumberRange], hints: TableHints) -> DieChoice | None:
    fitting = list({dice: typed for typed, dice in named if fits(dice, spans)}.values())
    if len(fitting) > 1:
        cure = hints.cure("Head the column of rolls with one of them", f"die={fitting[0].replace(' ', '')}")
        return DieChoice(refusal=Fault(f"may be rolled on {' or on '.join(fitting)}.", cure))
    return DieChoice(fitting[0], is_certain=True) if fitting else None


def choose_die(head_text: str, spans: Sequence[NumberRange], hints: TableHints, conventions: Conventions) -> DieChoice:
    """Choose the die for a column of rolls. A die that is stated need not fit them, and is checked later."""
    if hints.die:
        return DieChoice(hints.die, is_certain=True)
    choice = _likeliest_die(head_text, spans, hints, conventions)
    if choice.die and not choice.caution and (words := _COMBINING.search(hints.lead.replace(choice.die, ""))):
        cure = hints.cure("If that changes the odds, head the rolls with dice such as 2d6kh1", f"die={choice.die}")
        message = f"is rolled on {choice.die}, though the text above it says {quote(words[0])}."
        return DieChoice(choice.die, caution=Fault(message, cure))
    return choice


def _likeliest_die(
    head_text: str, spans: Sequence[NumberRange], hints: TableHints, conventions: Conventions
) -> DieChoice:
    head = read_head(head_text, conventions)
    if head.kind in ("die", "labelled die"):
        named = [*dice_to_roll(hints.lead, conventions), *dice_in(head.die, conventions)]
        rivals = _among(named, spans, hints) if spans else None
        return rivals if rivals and rivals.refusal else DieChoice(head.die, is_certain=True)
    if head.kind == "modified die":
        cure = f"Give the sum with `die='{head.die}+1'`. " + hints.cure(
            "For good, head it with that", f"die={head.die}"
        )
        return DieChoice(refusal=Fault(f"has ranges for {quote(head_text)}, and only the die in that is known.", cure))
    if not spans:
        return DieChoice()
    if choice := _among(dice_in(head_text, conventions), spans, hints) or stated_die(spans, hints, conventions):
        return choice
    mentioned = [dice_in(text, conventions) for text in (hints.lead, *hints.titles[1:])]
    choice = next(filter(None, (_among(named, spans, hints) for named in mentioned)), None)
    implied = die_from_ends(spans)
    if choice and (choice.refusal or not is_open(spans)):
        return choice
    if choice:
        cure = hints.cure("Head the column of rolls with its die", f"die={choice.die}")
        return choice._replace(caution=Fault(f"is rolled on the {choice.die} that the text above it mentions.", cure))
    told = dice_to_roll(hints.lead, conventions)
    believed = [*dice_in("".join(hints.titles[:1]), conventions), *(() if implied in USUAL_DICE else told)]
    if larger := next((typed for typed, dice in believed if _is_most_of(spans, dice)), ""):
        return DieChoice(larger, is_certain=True)
    return _implied_die(implied, head.kind == "roll", spans, told, hints)


def _is_most_of(spans: Sequence[NumberRange], dice: Dice) -> bool:
    """Tell whether the rolls look like this die's, with some rows missing."""
    (lowest, highest), (low, high) = bounds_of(spans), dice.bounds()
    return low <= lowest and highest <= high and (is_open(spans) or 2 * (highest - lowest) >= high - low)


def _implied_die(
    die: str, says_roll: bool, spans: Sequence[NumberRange], told: list[NamedDice], hints: TableHints
) -> DieChoice:
    cure = hints.cure("Head the column of rolls with its die", f"die={die or '2d6'}")
    lowest, highest = bounds_of(spans)
    if not die:
        if lowest in (0, 1) and are_contiguous(spans) and not has_wide_range(spans):
            return DieChoice()
        if says_roll or has_wide_range(spans):
            return DieChoice(refusal=Fault(f"has ranges from {lowest} to {highest}, and no die.", cure))
        return DieChoice(
            caution=Fault(f"is numbered from {lowest}, and its rows are taken to be equally likely.", cure)
        )
    if told:
        message = f"is rolled on a {die}, since its rows do not fit the {told[-1].typed} in the text above it."
        return DieChoice(die, caution=Fault(message, cure))
    if lowest > 1 and die not in USUAL_DICE:
        return DieChoice(
            die, says_roll, caution=Fault(f"is taken to be rolled on {die}, by its first and last rolls.", cure)
        )
    return DieChoice(die, is_certain=die in USUAL_DICE and (says_roll or has_wide_range(spans)) and not hints.lead)
