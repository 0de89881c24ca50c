"""A comparison of a roll with a number or with another roll, such as `2d6+1 >= 8`, and its parser."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from publisher.dice.expression import Dice
from publisher.dice.notation import AFTER_DIE_LETTER, parse_dice
from publisher.errors import Fault, quote

_TESTS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge, "<=": operator.le, "!=": operator.ne, "=": operator.eq, ">": operator.gt, "<": operator.lt,
}  # fmt: skip
_OTHER_SPELLINGS = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!=", "vs.": ">", "vs": ">"}
_SIGN = "|".join(map(re.escape, [*_OTHER_SPELLINGS, *_TESTS]))


class Comparison(NamedTuple):
    """Two independent rolls and the sign between them. A number is a roll with no dice."""

    left: Dice
    sign: str
    right: Dice

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"

    @property
    def is_opposed(self) -> bool:
        """Whether both sides roll dice."""
        return bool(self.left.pools and self.right.pools)

    @property
    def lower_wins(self) -> bool:
        return self.sign in ("<", "<=")

    def holds(self, left_total: int, right_total: int) -> bool:
        return _TESTS[self.sign](left_total, right_total)


def parse_dice_or_comparison(text: str, letter: str) -> Dice | Comparison:
    """Parses dice, or two rolls with a sign between them, or raises a fault. `letter` is as for `parse_dice`."""
    # Dice match too, so that the sign within `5d10cs>=8` is passed over.
    matches = re.finditer(rf"(?i)[d{letter}]{AFTER_DIE_LETTER}|(?P<sign>{_SIGN})", text)
    signs = [match for match in matches if match["sign"]]
    if not signs:
        return parse_dice(text, letter)
    left, sign, right = text[: signs[0].start()].strip(), signs[0][0].lower(), text[signs[0].end() :].strip()
    if len(signs) > 1 or not (left and right):
        cure = "Write one sign with dice or a number on each side, such as 2d6+1 >= 8."
        raise Fault(f"{quote(text)} is not a comparison of two things.", cure)
    return Comparison(parse_dice(left, letter), _OTHER_SPELLINGS.get(sign, sign), parse_dice(right, letter))
