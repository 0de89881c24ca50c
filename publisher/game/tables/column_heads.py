"""Classifies the head of a table's column (`d6`, `Roll`, `Chance`), and finds the dice that a title names."""

import re
from typing import Literal, NamedTuple

from publisher.dice.expression import Dice
from publisher.dice.notation import AFTER_DIE_LETTER, dice_or_none
from publisher.ids import slug
from publisher.locale.conventions import Conventions

_ROLL_WORDS = ("roll", "die", "die roll", "dice roll", "roll result", "die result", "dice result")
_NUMBER_WORDS = ("", "result", "#", "range", "dice", "rolls")  # which stand over rolls, and over other numbers too
_KEEP_OR_DROP = (  # but not “and use the highest score in the party”
    r",? (?:and )?(?:keep|take|use|drop)(?: only)? (?:the )?(?:highe|lowe)(?:st|r)(?: \d\b)?"
    r"(?! (?!(?:die|dice|one|value|result|roll|number|on|for|to|of)s?\b)\w)"
)
_MAY_NAME_DICE = re.compile(r"[\d%]|\b\w[fF]\b")
_ONE_DIE = re.compile(r"[1-9]?[dD][1-9][0-9]{0,2}")
_MOST_DICE, _LONGEST_TEXT = 10, 2000  # only the end of a long text is searched, which is the part nearest the table

HeadKind = Literal[
    "die",  # `d6`, `Roll (2d6)`
    "labelled die",  # `Night (d100)`, but also `Hit dice (d8)`
    "modified die",  # `2d6 + Wits`
    "roll",  # `Roll`
    "number",  # `#`, `Result`, or no head at all
    "odds",  # `Chance`, `Weight`
    "other",
]


class ColumnHead(NamedTuple):
    """What a column's head says about the cells under it."""

    kind: HeadKind
    die: str = ""  # as it is typed


class NamedDice(NamedTuple):
    """Dice that a text names, with their spelling there."""

    typed: str
    dice: Dice


def dice_in(text: str, conventions: Conventions) -> list[NamedDice]:
    """Finds the dice that a title or a paragraph names."""
    if not _MAY_NAME_DICE.search(text):
        return []
    die = f"[d{conventions.die_letter}]{AFTER_DIE_LETTER}"
    pool = rf"(?:(?!1\D)\d{{1,6}}{die}{_KEEP_OR_DROP}|\d{{0,6}}{die})"
    roll = rf"(?i)(?<!\w){pool}(?: ?[-+−–] ?(?:{pool}|\d+)){{0,9}}(?!\w)"
    typed = re.findall(roll, text[-_LONGEST_TEXT:])[-_MOST_DICE:]
    return [NamedDice(words, dice) for words in typed if (dice := dice_or_none(words, conventions.die_letter))]


def table_name_for(title: str, conventions: Conventions) -> str:
    """Returns the name that formulas know a table by: `Wild Finds (d6)` is `wild_finds`."""
    without_dice = title
    for typed, _ in dice_in(title, conventions):
        without_dice = re.sub(
            rf"[(\[][^()\[\]]*{re.escape(typed)}[^()\[\]]*[)\]]|(?<!\w){re.escape(typed)}", " ", without_dice
        )
    return slug(without_dice if re.search(r"\w", without_dice) else title)


def short_title_of(title: str, conventions: Conventions) -> str:
    """Returns a title without its dice or the order to roll them: `Who raised you? Roll 1d6:` is `Who raised you?`."""
    shorter, roll = title, f"(?:roll|{re.escape(conventions.words['roll'])})"
    for typed, _ in dice_in(title, conventions):
        dice = re.escape(typed)
        shorter = re.sub(
            rf"(?i)[(\[][^()\[\]]*{dice}[^()\[\]]*[)\]]|(?<!\w)(?:{roll} (?:an? )?)?{dice}\.?", " ", shorter
        )
    return " ".join(shorter.split()).strip(" :,-–—") if re.search(r"\w", shorter) else title


def head_matches(head: str, name: str, conventions: Conventions) -> bool:
    """Tells whether an author who says `name` means this head, which may be `Night (d100)` for `night`."""
    return slug(name) in (slug(head), table_name_for(head, conventions))


def read_head(text: str, conventions: Conventions) -> ColumnHead:
    """Returns the kind of a column's head, and any die that it names."""
    if _ONE_DIE.fullmatch(text):
        return ColumnHead("die", text)
    words = " ".join(text.lower().split()).strip(" .:")
    roll_words = (*_ROLL_WORDS, conventions.words["roll"].lower())
    if words in roll_words:
        return ColumnHead("roll")
    if words in _NUMBER_WORDS:
        return ColumnHead("number")
    if words.removesuffix("(%)").strip("% ") in ("", *conventions.odds_heads):
        return ColumnHead("odds")
    if len(words) == 2 and re.fullmatch(r"[1-9]d", words):  # as games write it that have only six-sided dice
        return ColumnHead("die", f"{words}6")
    if not (named := dice_in(text, conventions)):
        return ColumnHead("other")
    if len(named) > 1:
        return ColumnHead("roll")
    die = named[0].typed
    if re.search(rf"{re.escape(die)}\)? ?(?:[+−±×]|[-–][^\W\d])|[+−±×] ?{re.escape(die)}", text):
        return ColumnHead("modified die", die)
    label = " ".join(re.findall(r"\w+", text.replace(die, " ").lower()))
    return ColumnHead("die" if label in (*roll_words, *_NUMBER_WORDS, "roll a", "roll of") else "labelled die", die)
