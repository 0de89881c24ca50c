"""Decides which die a column of rolls is for, from its head, the words round the table and the rolls themselves."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from publisher.dice.expression import Dice
from publisher.dice.notation import dice_or_none, parse_dice
from publisher.errors import Fault, quote
from publisher.formula.game_table import NumberRange
from publisher.game.tables.column_heads import NamedDice, dice_in, read_head
from publisher.game.tables.parsed_table import TableHints
from publisher.game.tables.roll_ranges import (
    DICE_MARKED_FROM_ZERO,
    are_ascending,
    are_contiguous,
    bounds_of,
    has_open_end,
    has_wide_range,
    shows_a_modifier,
    totals_in,
)
from publisher.locale.conventions import Conventions
from publisher.work_budget import WorkBudget

USUAL_DICE = ("d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20", "d30", "d100", "d1000", "2d6", "3d6", "d66")
_SUMMED_SIDES = (4, 6, 8, 10, 12, 20)  # of which a table may roll two to four
_DIGIT_DICE = {(11, 44): "d44", (11, 66): "d66", (11, 88): "d88", (111, 666): "d666"}
_MOST_SIDES = 1000  # of a die that only the rolls imply
_CHANGES_THE_ODDS = re.compile(  # words by which a text may change the odds of the die that it names
    r"(?i)\b(?:(?:keep|take|use|drop)\w*(?: \w+){0,2} (?:high|low|best|wors)\w*|(?:dis)?advantage|pool"
    r"|(?:two|three|four) (?:d\d+|dice)|d\d+s)\b"
)
_TOTALS_WORK = 20_000  # for listing the totals of dice that a text names


class DieChoice(NamedTuple):
    """A table's die, or the refusal that says why it has none. With neither, its rows are equally likely."""

    die: str = ""
    is_certain: bool = False
    refusal: Fault | None = None
    caution: Fault | None = None
    die_to_modify: str = ""  # the die that a refused table is rolled on, once it is given a modifier


def totals_of(dice: Dice) -> Sequence[int]:
    """Returns the totals that dice can give, lowest first, or none if they would take long to work out."""
    if all(pool.is_regular and abs(pool.times) == 1 for pool in dice.pools):
        lowest, highest = dice.bounds()
        return range(lowest, highest + 1)
    with suppress(Fault):
        return list(dice.odds(WorkBudget(_TOTALS_WORK)))
    return ()


def fits(dice: Dice, ranges: Sequence[NumberRange]) -> bool:
    """Tells whether each total of the dice has exactly one row, and each row can come up."""
    totals = totals_of(dice)
    if str(dice) in DICE_MARKED_FROM_ZERO and bounds_of(ranges) == (0, totals[-1] - 1):
        totals = range(totals[-1])
    counts = [len(totals_in(numbers, totals)) for numbers in ranges]
    if not totals or sum(counts) != len(totals) or not are_ascending(sorted(ranges)):
        return False
    lowest, highest = bounds_of(ranges)
    is_within = all(counts) and totals[0] <= lowest and highest <= totals[-1]
    return is_within or shows_a_modifier(ranges, totals[0], totals[-1])


def die_from_bounds(ranges: Sequence[NumberRange]) -> str:
    """Returns the die that books mean by rolls between these bounds, such as `2d6` for 2 to 12, or an empty text."""
    lowest, highest = bounds_of(ranges)
    if has_open_end(ranges):
        return ""
    if lowest == 0 and highest in (9, 99, 999):
        return f"d{highest + 1}"
    if lowest == 1 and 1 < highest <= _MOST_SIDES:
        return f"d{highest}" if parse_dice(f"d{highest}").bounds() == (1, highest) else ""
    if 1 < lowest <= 4 and highest % lowest == 0 and highest // lowest in _SUMMED_SIDES:
        return f"{lowest}d{highest // lowest}"
    return _DIGIT_DICE.get((lowest, highest), "")


def dice_to_roll(text: str, conventions: Conventions) -> list[NamedDice]:
    """Finds the dice that a text says to roll, as against those that it only mentions."""
    starts_with_dice = rf"^\W*\d*[d{conventions.die_letter}]\d"  # as in "2d6 plus the terrain's modifier"
    words = rf"(?i)\b(?:re-?)?roll|throw|\b{re.escape(conventions.words['roll'])}|{starts_with_dice}"
    clauses = re.split(r"[.;!?]\s", text)
    return [named for clause in clauses if re.search(words, clause) for named in dice_in(clause, conventions)]


def stated_die(ranges: Sequence[NumberRange], hints: TableHints, conventions: Conventions) -> DieChoice | None:
    """Returns the die that fits the rolls, from the nearest title or from a sentence above that says to roll it."""
    for named in (dice_in("".join(hints.titles[:1]), conventions), dice_to_roll(hints.lead, conventions)):
        if choice := _choose_among(named, ranges, hints):
            return choice
    return None


def _choose_among(named: list[NamedDice], ranges: Sequence[NumberRange], hints: TableHints) -> DieChoice | None:
    """Chooses the one of the named dice that fits the rolls. It refuses if several do, and gives None if none does."""
    typed_by_dice = {dice: typed for typed, dice in named if fits(dice, ranges)}
    fitting = list(typed_by_dice.values())
    if len(fitting) > 1:
        cure = hints.cure("Head the column of rolls with one of them", f"die={next(iter(typed_by_dice))}")
        return DieChoice(refusal=Fault(f"may be rolled on {' or on '.join(fitting)}.", cure))
    return DieChoice(fitting[0], is_certain=True) if fitting else None


def choose_die(head_text: str, ranges: Sequence[NumberRange], hints: TableHints, conventions: Conventions) -> DieChoice:
    """Chooses the die for a column of rolls. A die that is stated need not fit them, and is checked later."""
    if hints.die:
        return DieChoice(hints.die, is_certain=True)
    choice = _likeliest_die(head_text, ranges, hints, conventions)
    if choice.die and not choice.caution and (words := _words_that_change_odds(choice.die, hints.lead, conventions)):
        cure = hints.cure("If that changes the odds, head the rolls with dice such as 2d6kh1", f"die={choice.die}")
        message = f"is rolled on {choice.die}, though the text above it says {quote(words)}."
        return DieChoice(choice.die, caution=Fault(message, cure))
    return choice


def _words_that_change_odds(die: str, lead: str, conventions: Conventions) -> str:
    """Returns the words above a table that may change its die's odds, or an empty text.

    Only English phrases are known, but in any language the last sentence may name several of the die and never one.
    """
    if phrase := _CHANGES_THE_ODDS.search(lead.replace(die, "")):
        return phrase[0]
    last_sentence = re.split(r"[.!?]\s+", lead.strip())[-1]
    named = dice_in(last_sentence, conventions)
    own_dice = dice_or_none(die, conventions.die_letter) if named else None
    if own_dice is None or any(dice == own_dice for _, dice in named):
        return ""
    several = re.compile(rf"\d+{re.escape(str(own_dice))}\b")
    return next((typed for typed, dice in named if several.match(str(dice))), "")


def _likeliest_die(
    head_text: str, ranges: Sequence[NumberRange], hints: TableHints, conventions: Conventions
) -> DieChoice:
    """Goes by the column's head, then dice that are stated or mentioned above the table, then the rolls' bounds."""
    head = read_head(head_text, conventions)
    if head.kind in ("die", "labelled die"):
        named = [*dice_to_roll(hints.lead, conventions), *dice_in(head.die, conventions)]
        rivals = _choose_among(named, ranges, hints) if ranges else None
        return rivals if rivals and rivals.refusal else DieChoice(head.die, is_certain=True)
    if head.kind == "modified die":
        is_a_sum = "×" not in head_text
        cure = "Say what to add, such as `modifier=1`. " if is_a_sum else f"Give it all, such as `die='{head.die}x2'`. "
        cure += hints.cure(f"For good, head it with dice such as {head.die}+1", f"die={head.die}")
        refusal = Fault(f"has ranges for {quote(head_text)}, and only the die in that is known.", cure)
        return DieChoice(refusal=refusal, die_to_modify=head.die if is_a_sum else "")
    if not ranges:
        return DieChoice()
    in_head = _choose_among(dice_in(head_text, conventions), ranges, hints)
    if choice := in_head or stated_die(ranges, hints, conventions):
        return choice
    mentioned = [dice_in(text, conventions) for text in (hints.lead, *hints.titles[1:])]
    choice = next(filter(None, (_choose_among(named, ranges, hints) for named in mentioned)), None)
    implied = die_from_bounds(ranges)
    if choice and (choice.refusal or not has_open_end(ranges)):
        return choice
    if choice:
        cure = hints.cure("Head the column of rolls with its die", f"die={choice.die}")
        return choice._replace(caution=Fault(f"is rolled on the {choice.die} that the text above it mentions.", cure))
    to_roll = dice_to_roll(hints.lead, conventions)
    trusted = [*dice_in("".join(hints.titles[:1]), conventions), *(() if implied in USUAL_DICE else to_roll)]
    if larger := next((typed for typed, dice in trusted if _covers_most_of(ranges, dice)), ""):
        return DieChoice(larger, is_certain=True)
    return _implied_die(implied, ranges, hints, says_roll=head.kind == "roll", to_roll=to_roll)


def _covers_most_of(ranges: Sequence[NumberRange], dice: Dice) -> bool:
    """Tells whether the rolls look like this die's, with some rows missing."""
    (lowest, highest), (low, high) = bounds_of(ranges), dice.bounds()
    return low <= lowest and highest <= high and (has_open_end(ranges) or 2 * (highest - lowest) >= high - low)


def _implied_die(
    die: str, ranges: Sequence[NumberRange], hints: TableHints, *, says_roll: bool, to_roll: list[NamedDice]
) -> DieChoice:
    """Decides how far to trust the `die` that only the rolls' bounds imply, which is empty if they imply none.

    `says_roll` is whether the column is headed `Roll`, and `to_roll` has the dice that the text above says to roll.
    """
    cure = hints.cure("Head the column of rolls with its die", f"die={die or '2d6'}")
    lowest, highest = bounds_of(ranges)
    if not die:
        if lowest in (0, 1) and are_contiguous(ranges) and not has_wide_range(ranges):
            return DieChoice()
        if says_roll or has_wide_range(ranges):
            return DieChoice(refusal=Fault(f"has ranges from {lowest} to {highest}, and no die.", cure))
        message = f"is numbered from {lowest}, and its rows are taken to be equally likely."
        return DieChoice(caution=Fault(message, cure))
    if to_roll:
        message = f"is rolled on a {die}, since its rows do not fit the {to_roll[-1].typed} in the text above it."
        return DieChoice(die, caution=Fault(message, cure))
    if lowest > 1 and die not in USUAL_DICE:
        message = f"is taken to be rolled on {die}, by its first and last rolls."
        return DieChoice(die, is_certain=says_roll, caution=Fault(message, cure))
    return DieChoice(die, is_certain=die in USUAL_DICE and (says_roll or has_wide_range(ranges)) and not hints.lead)
