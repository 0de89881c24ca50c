"""Decides whether the numbers before a list's items, or before a run of headings, are the rolls of a die."""

import re
from typing import NamedTuple

from publisher.errors import Fault
from publisher.game.tables.column_heads import dice_in
from publisher.game.tables.die_choice import DieChoice, choose_die, dice_to_roll, totals_of
from publisher.game.tables.parsed_table import TableHints
from publisher.game.tables.roll_ranges import are_ascending, parse_rolls
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import plain, without_start
from publisher.richtext.tree import Inline

_ROLL = r"\d+(?: ?[-–] ?\d+|\+)?"
_ROLL_AND_SIGN = re.compile(rf"({_ROLL})(?:[.:)] +| +[-–—] +)(?=\S)")
_ROLL_AND_SPACE = re.compile(rf"({_ROLL}) +(?=\S)")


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
        if not named:
            return Numbering(texts, [], DieChoice())
        typed, dice = named[-1]
        if len(named) == 1 and len(totals := totals_of(dice)) == len(texts):
            return Numbering(texts, list(map(str, totals)), DieChoice(typed, is_certain=True))
        caution = Fault(
            f"has even odds, though the words above it name {typed}.", "Give each item its rolls: `1-2: Rain`."
        )
        return Numbering(texts, [], DieChoice(caution=caution))
    choice = choose_die("", ranges, hints._replace(die=in_title[0].typed if len(in_title) == 1 else ""), conventions)
    if not (choice.is_certain or named) and ranges == [(number, number) for number in range(1, len(texts) + 1)]:
        return Numbering(texts, [], DieChoice())
    return Numbering(texts, rolls, choice)


def _leading_rolls(texts: list[Inline], patterns: list[re.Pattern[str]]) -> tuple[list[str], list[Inline]]:
    """Parts each text into a roll and the rest, if they all start with rolls that ascend. Otherwise there are none."""
    for pattern in patterns:
        matches = [match for text in texts if (match := pattern.match(plain(text)))]
        rolls = [match[1] for match in matches]
        if len(rolls) == len(texts) and (ranges := parse_rolls(rolls)) and are_ascending(ranges):
            return rolls, [without_start(text, match[0]) for text, match in zip(texts, matches, strict=True)]
    return [], texts
