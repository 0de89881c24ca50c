"""Decides whether the numbers before a list's items, or before a run of headings, are the rolls of a die."""

import re
from typing import NamedTuple

from publisher.errors import Fault
from publisher.game.tables.column_heads import ColumnHead, NamedDice, dice_in, read_head
from publisher.game.tables.die_choice import DieChoice, choose_die, dice_to_roll, totals_of
from publisher.game.tables.parsed_table import TableHints
from publisher.game.tables.roll_ranges import (
    are_ascending,
    are_contiguous,
    has_wide_range,
    parse_rolls,
    readable_ranges,
)
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import plain, without_start
from publisher.richtext.tree import Inline

_RANGE = r"[<>≤≥]?\d+(?: ?[-–] ?\d+|[-–−+]| or (?:less|lower|more|higher)\b)?"
_ROLL = rf"{_RANGE}(?:, ?{_RANGE})*"
_ROLL_AND_SIGN = re.compile(rf"\(?({_ROLL})(?:[.:)] +| +(?:[-–—→⇒]|[-–=]>) +)(?=\S)")
_ROLL_AND_SPACE = re.compile(rf"({_RANGE}) +(?=\S)")
_RANGE_AMONG_WORDS = re.compile(rf"(?<!\w){_RANGE}(?!\w)")
_PERCENTAGE = re.compile(r"(?<![-+−\d.,])(\d{1,3}(?:[.,]\d+)?) ?%")
_ROUNDING = 2  # by which rounded percentages may miss 100


class Numbering(NamedTuple):
    """How some rows are rolled. There are no `rolls` unless they mean more than the rows' order."""

    texts: list[Inline]  # without their numbers
    rolls: list[str]
    choice: DieChoice


def read_numbering(texts: list[Inline], labels: list[str], hints: TableHints, conventions: Conventions) -> Numbering:
    """Reads the rolls from a list's `labels` or else from the start of each text, and finds their die."""
    in_title = dice_in("".join(hints.titles[:1]), conventions)
    named = in_title or dice_to_roll(hints.lead, conventions)
    rolls = [label.strip(".)") for label in labels]
    if not parse_rolls(rolls):
        # Unless a die is named, the 2 of `2 torches` is no roll.
        rolls, texts = _leading_rolls(texts, [_ROLL_AND_SIGN, _ROLL_AND_SPACE] if named else [_ROLL_AND_SIGN])
    if not (ranges := parse_rolls(rolls)):
        return _without_numbers(texts, named)
    choice = choose_die("", ranges, hints._replace(die=in_title[0].typed if len(in_title) == 1 else ""), conventions)
    if not (choice.is_certain or named) and ranges == [(number, number) for number in range(1, len(texts) + 1)]:
        return _without_numbers(texts, [])
    heads = (read_head(text, conventions) for text in (*hints.titles[:1], hints.lead))
    if choice.die and not choice.caution and ColumnHead("modified die", choice.die) in heads:
        message = f"has only {choice.die} for its die, though the words above it add to that."
        choice = choice._replace(caution=Fault(message, "Say what to add, such as `modifier=1`."))
    return Numbering(texts, rolls, choice)


def _without_numbers(texts: list[Inline], named: list[NamedDice]) -> Numbering:
    """Decides how rows that start with no rolls are rolled, given the dice that are `named` above them."""
    words, cure = list(map(plain, texts)), "Give each item its rolls: `1-2: Rain`."
    if _have_shares_of_a_whole(words):
        refusal = Fault("has percentages among its words that may be its odds.", cure)
        return Numbering(texts, [], DieChoice(refusal=refusal))
    if len(named) == 1 and len(totals := totals_of(named[0].dice)) == len(texts):
        return Numbering(texts, list(map(str, totals)), DieChoice(named[0].typed, is_certain=True))
    if _have_a_run_of_ranges(words):
        refusal = Fault("has ranges among its words that may be its rolls.", cure)
        return Numbering(texts, [], DieChoice(refusal=refusal))
    caution = Fault(f"has even odds, though the words above it name {named[-1].typed}.", cure) if named else None
    return Numbering(texts, [], DieChoice(caution=caution))


def _have_shares_of_a_whole(texts: list[str]) -> bool:
    """Tells whether each text has a percentage, and those differ and come to 100."""
    shares = [float(match[1].replace(",", ".")) for text in texts if (match := _PERCENTAGE.search(text))]
    return len(shares) == len(texts) and len(set(shares)) > 1 and abs(sum(shares) - 100) <= _ROUNDING


def _have_a_run_of_ranges(texts: list[str]) -> bool:
    """Tells whether most texts have a number or a range, and those follow one another as `On a 7-9` and `10+` do."""
    ranges = readable_ranges(match[0] for text in texts if (match := _RANGE_AMONG_WORDS.search(text)))
    return 2 * len(ranges) > len(texts) and has_wide_range(ranges) and are_contiguous(ranges)


def _leading_rolls(texts: list[Inline], patterns: list[re.Pattern[str]]) -> tuple[list[str], list[Inline]]:
    """Parts each text into a roll and the rest, if all start with rolls that ascend or adjoin. Otherwise none has."""
    for pattern in patterns:
        matches = [match for text in texts if (match := pattern.match(plain(text)))]
        rolls = [match[1] for match in matches]
        ranges = parse_rolls(rolls) if len(rolls) == len(texts) else []
        if ranges and (are_ascending(ranges) or (has_wide_range(ranges) and are_contiguous(ranges))):
            return rolls, [without_start(text, match[0]) for text, match in zip(texts, matches, strict=True)]
    return [], texts
