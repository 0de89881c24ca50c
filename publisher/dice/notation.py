"""Parses dice notation such as `4d6kh3+1`, for tables, formulas, party files and the command line alike."""

import math
import re
from contextlib import suppress

from publisher import limits
from publisher.dice.expression import Dice, check_dice_count, with_letter
from publisher.dice.pools import FATE, FaceTest, Pool
from publisher.errors import Fault, quote
from publisher.sanitize import without_break_hints

_FACE_TEST = r"(?:[<>]=?|=)?\d{1,6}"
_MODIFIER = rf"k[hl]?\d{{1,6}}|[kd][hl]\d{{0,6}}|ro?{_FACE_TEST}|(?:cs|d?f){_FACE_TEST}|!p?(?!=)"
AFTER_DIE_LETTER = rf"(?:\d{{1,6}}|%|[fF])(?i:{_MODIFIER})*"  # the `6kh3` of `4d6kh3`
_TOKEN = re.compile(
    rf"(?P<number>\d{{0,6}})d(?P<sides>\d{{1,6}}|%|f)(?P<modifiers>(?:{_MODIFIER})*)|(?P<flat>\d{{1,9}})|[-+*/()u]| +",
    re.ASCII,
)
_SIMPLE_DICE = re.compile(r"([1-9]?)[dD]([1-9][0-9]{0,2})")  # which need no parser
# Each is a way in which rulebooks print dice, and how the grammar spells it.
_SPELLINGS = (
    (r"[−–]", "-"),
    (r"[x×]", "*"),
    ("÷", "/"),
    (r"(?<=\d)[,\xa0](?=\d{3}\b)", ""),
    ("\xa0", " "),
    (r",? ?(?:and )?\b(?:keep|take|use)(?: only)? (?:the )?([hl])(?:ighe|owe)(?:st|r) ?", r"k\1"),
    (r",? ?(?:and )?\b(d)rop (?:the )?([hl])(?:ighest|owest) ?", r"\1\2"),
    (r"(?<=\d) ?- ?([hl])\b", r"d\1"),
    (r",? ?\bround(?:ed)? (?:(u)p|down)", r"\1"),
)
_EXAMPLES = "Write it like d6, 2d6+3, 4d6kh3, 3d6x10, d6/2, 4dF, d66 or d%. To count successes, write 5d10cs>=8."
_COUNT_CURE = "Put a number for the count. It may be a name only in a formula, or in a table's column of `dice`."


class FormattedDice(Dice):
    """Dice that keep their author's spelling, such as the 1 of `1d6`."""

    __slots__ = ("neutral", "typed")

    def __init__(self, text: str, letter: str) -> None:
        dice = parse_dice(text, letter)
        super().__init__(dice.pools, dice.bonus)
        self.typed, self.neutral = str(text), _with_english_letter(str(text), letter)

    def printed(self, letter: str) -> str:
        return with_letter(self.typed, letter)

    def __str__(self) -> str:
        return self.neutral


def _with_english_letter(text: str, letter: str) -> str:
    """Returns dice as English writes them: `2W6` is `2d6`. The second k of the Polish `4k6k3` still means “keep”."""
    text = without_break_hints(text)
    if letter == "d":
        return text
    return re.sub(
        rf"(?i)(?:(d)|[{letter}])({AFTER_DIE_LETTER})(?![^\W\dx])", lambda die: (die[1] or "d") + die[2], text
    )


def looks_like_dice(text: str, letter: str) -> bool:
    """Tells whether a text starts as dice do, whether or not the rest of it can be parsed."""
    return bool(re.match(rf"(?i)[\d (*x×+-]*[d{letter}](?:[\d%]|f\b)", without_break_hints(text[:100])))


def has_count_in_brackets(text: str, letter: str) -> bool:
    """Tells whether a text has dice such as `(level)d8`."""
    return bool(re.search(rf"(?i)\) ?[d{letter}][\d%f]", text))


def dice_or_none(text: str, letter: str) -> Dice | None:
    """Returns the dice that a text spells, or None if it is anything else, even a bare number."""
    if len(text) < 60 and looks_like_dice(text, letter):
        with suppress(Fault):
            return parse_dice(text, letter)
    return None


def parse_dice(text: str, letter: str = "d") -> Dice:
    """Parses dice, or raises a fault. `letter` has a language's own die letters, and a `d` works in every language."""
    if simple := _SIMPLE_DICE.fullmatch(text):
        return Dice((Pool(int(simple[1] or 1), int(simple[2])),))
    notation = _with_english_letter(text[: limits.FORMULA_LENGTH], letter).strip().lower()
    if not notation.isalnum() or "x" in notation:
        for typed, meant in _SPELLINGS:
            notation = re.sub(typed, meant, notation)
    parser = _DiceParser(text, notation)
    if len(text) > limits.FORMULA_LENGTH or _TOKEN.sub("", notation):
        raise parser.unreadable()
    dice = parser.sum(depth=0)
    if parser.tokens:
        raise parser.unreadable()
    return dice


class _DiceParser:
    """A recursive-descent parser of sums, products and pools. `text` is as it was typed, for messages."""

    def __init__(self, text: str, notation: str) -> None:
        self.text = text
        self.tokens = [token for token in _TOKEN.finditer(notation) if token[0].strip()][::-1]  # the next is last

    def unreadable(self) -> Fault:
        cure = _COUNT_CURE if has_count_in_brackets(self.text, "d") else _EXAMPLES
        return Fault(f"{quote(self.text)} is not a dice roll.", cure)

    def _unrollable(self, cure: str) -> Fault:
        return Fault(f"{quote(self.text)} cannot be rolled.", cure)

    def _take(self, *signs: str) -> str:
        """Consumes and returns the next token if it is one of these signs, and otherwise returns an empty text."""
        return self.tokens.pop()[0] if self.tokens and self.tokens[-1][0] in signs else ""

    def sum(self, depth: int) -> Dice:
        total, sign = Dice(()), self._take("+", "-") or "+"
        while sign:
            term = self._product(depth)
            total = total + term if sign == "+" else total - term
            sign = self._take("+", "-")
        return total

    def _product(self, depth: int) -> Dice:
        product = self._factor(depth)
        while sign := self._take("*", "/"):
            factor = self._factor(depth)
            if factor == Dice(()) or (sign == "/" and (factor.pools or not product.pools)):
                raise self._unrollable("Multiply or divide dice by a whole number above 0.")
            if sign == "/":
                product = product // factor.bonus
                product = math.ceil(product) if self._take("u") else product
            elif max(map(abs, product.bounds())) * max(map(abs, factor.bounds())) > limits.NUMBER:
                raise self._unrollable(f"Keep its totals under {limits.NUMBER:,}.")
            else:
                product = product * factor
        return product

    def _factor(self, depth: int) -> Dice:
        if depth < limits.DICE_NESTING and self._take("("):
            inside = self.sum(depth + 1)
            if self._take(")"):
                is_a_count = not inside.pools and self.tokens and self.tokens[-1][0].startswith("d")
                return Dice((self._pool(self.tokens.pop(), count=inside.bonus),)) if is_a_count else inside
        elif self.tokens and (token := self.tokens.pop()).lastgroup:
            return Dice((), int(token["flat"])) if token["flat"] else Dice((self._pool(token),))
        raise self.unreadable()

    def _pool(self, token: re.Match[str], count: int | None = None) -> Pool:
        """Reads one kind of dice. `count` is the value of brackets that stand in place of their number."""
        sides = {"%": 100, "00": 100, "f": FATE}.get(token["sides"]) or int(token["sides"])
        if count is None:
            pool = Pool(int(token["number"] or 1), sides)
        else:
            check_dice_count(count)
            pool = Pool(count, sides, has_formula_count=True)
        if not ((pool.number or pool.has_formula_count) and sides and sides <= limits.DIE_SIDES):
            raise self._unrollable(f"Use at least one die, of 1 to {limits.DIE_SIDES} sides.")
        if len(modifiers := re.findall(_MODIFIER, token["modifiers"])) > limits.DICE_MODIFIERS:
            raise self._unrollable(f"Give one kind of dice at most {limits.DICE_MODIFIERS} modifiers.")
        for modifier in modifiers:
            pool = self._with_modifier(pool, modifier)
        if pool.explode and (pool.sides == 1 or not pool.is_numbered or pool.successes):
            raise self._unrollable("Explode only ordinary dice of two sides or more, that are added up.")
        if pool.failures and not pool.successes:
            raise self._unrollable("Say which faces succeed too, as in 5d10cs>=8f1.")
        if pool.rerolled and not pool.faces():
            raise self._unrollable("Leave some face that is not rerolled.")
        return pool

    def _with_modifier(self, pool: Pool, modifier: str) -> Pool:
        if modifier[0] == "!":
            if pool.explode not in ("", modifier):
                raise self._unrollable("Explode with either ! or !p.")
            return pool._replace(explode=modifier)
        word, test, digits = re.split(r"([<>]=?|=|(?<=[a-z])(?=\d|$))", modifier, maxsplit=1)
        number = int(digits or 1)
        if word == "cs":
            return pool._replace(successes=(*pool.successes, FaceTest(test, number)))
        if word in ("f", "df"):
            return pool._replace(failures=(*pool.failures, FaceTest(test, number)))
        if word == "r":
            return pool._replace(rerolled=(*pool.rerolled, FaceTest(test, number)))
        if word == "ro":
            return pool._replace(rerolled_once=(*pool.rerolled_once, FaceTest(test, number)))
        if pool.keep:
            raise self._unrollable("Keep or drop dice only once.")
        kept = pool.number - number if word[0] == "d" else number
        if pool.has_formula_count and number:  # a count that varies may fall short, and then what there is is kept
            if (kept := min(kept, pool.number)) < 1:
                return pool._replace(number=0)
        elif not 1 <= kept <= pool.number:
            raise self._unrollable("Keep at least one die, and no more than are rolled.")
        return pool._replace(keep=-kept if word in ("kl", "dh") else kept)
