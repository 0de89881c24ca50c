"""Dice: their notation, their rolls and their exact odds."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from publisher import limits
from publisher.errors import Fault, quote
from publisher.language.markup import unhinted
from publisher.language.work import Allowance

Odds = dict[int, float]

AFTER_LETTER = r"(\d{1,6}|%)(?:[kK]([hHlL])(\d{1,6}))?(![pP]?(?!=))?"
NOT_ROLLED = (
    "Only a `roll` step rolls dice: roll them first, and use the result in a `let`. The higher of two d20 is 2d20kh1."
)
_TERM = re.compile(rf"([+-])(?:(\d{{0,6}})[dD]{AFTER_LETTER}|(\d{{1,9}}))(?:[*x×](\d{{1,6}}))?", re.ASCII)
_EXPLOSIONS = 10
_IN_PASSING = 20_000  # steps of work for odds that nobody asked for outright
_D66 = tuple(tens * 10 + units for tens in range(1, 7) for units in range(1, 7))


class Pool(NamedTuple):
    """Like dice thrown together, such as the `4d6kh3` in `4d6kh3+1`."""

    number: int
    sides: int
    keep: int = 0  # the highest if positive, the lowest if negative
    explode: str = ""  # "!" rolls a top face again and adds; "!p" also counts that face one less
    times: int = 1

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        times = f"×{abs(self.times)}" if abs(self.times) != 1 else ""
        number = self.number if self.number > 1 else ""
        return f"{'-' if self.times < 0 else '+'}{number}d{self.sides}{keep}{self.explode}{times}"

    def roll(self, fraction: Callable[[], float]) -> int:
        number, sides, keep, explode, times = self
        if not (keep or explode or sides == 66):
            total = number
            for _ in range(number):
                total += int(fraction() * sides)
            return total * times
        faces = [self._roll_one(fraction) for _ in range(self.number)]
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        return sum(faces) * self.times

    def _roll_one(self, fraction: Callable[[], float], again: int = _EXPLOSIONS) -> int:
        if self.sides == 66:
            return _D66[int(fraction() * 36)]
        face = 1 + int(fraction() * self.sides)
        if self.explode and face == self.sides and again:
            return face - (self.explode == "!p") + self._roll_one(fraction, again - 1)
        return face

    def _odds_of_one(self, again: int = _EXPLOSIONS) -> Odds:
        faces = _D66 if self.sides == 66 else range(1, self.sides + 1)
        odds: Odds = defaultdict(float, dict.fromkeys(faces, 1 / len(faces)))
        if self.explode and again:
            top = odds.pop(self.sides)
            for rest, chance in self._odds_of_one(again - 1).items():
                odds[self.sides - (self.explode == "!p") + rest] += top * chance
        return odds

    def ends(self) -> list[int]:
        """The lowest total and the highest."""
        top = self.sides + _EXPLOSIONS * (self.sides - (self.explode == "!p")) if self.explode else self.sides
        faces = (_D66[0] if self.sides == 66 else 1, top)
        return sorted(face * (abs(self.keep) or self.number) * self.times for face in faces)

    @property
    def is_regular(self) -> bool:
        """Whether its faces are evenly spaced."""
        return not self.explode and self.sides != 66

    def odds(self, allowance: Allowance) -> Odds:
        allowance.spend(self.sides * (_EXPLOSIONS**2 // 2 if self.explode else 1))
        one = self._odds_of_one()
        total = {0: 1.0}
        if self.keep:
            total = self._odds_of_kept(one, allowance)
        else:
            for _ in range(self.number):
                total = _combine(total, one, allowance)
        return {value * self.times: chance for value, chance in total.items()}

    def _odds_of_kept(self, one: Odds, allowance: Allowance) -> Odds:
        """Goes through the faces from best to worst, counting the ways that so many dice show each."""
        states = {(0, 0): 1.0}  # (dice placed, total kept)
        for face in sorted(one, reverse=self.keep > 0):
            allowance.spend(2 * len(states) * self.number)
            following: dict[tuple[int, int], float] = defaultdict(float)
            for (placed, total), chance in states.items():
                for showing in range(self.number - placed + 1):
                    kept = max(0, min(showing, abs(self.keep) - placed))
                    ways = math.comb(self.number - placed, showing) * one[face] ** showing
                    following[placed + showing, total + kept * face] += chance * ways
            states = following
        return {total: chance for (placed, total), chance in states.items() if placed == self.number}


def _combine(first: Odds, second: Odds, allowance: Allowance) -> Odds:
    allowance.spend(len(first) * len(second))
    total: Odds = defaultdict(float)
    for a, p in first.items():
        for b, q in second.items():
            total[a + b] += p * q
    return total


class Dice:
    """Pools and a flat bonus. Dice add like numbers and are ordered by their average."""

    __slots__ = ("_odds", "bonus", "can_explode", "pools", "thrown")

    def __init__(self, pools: tuple[Pool, ...], bonus: int = 0) -> None:
        self.thrown, self.can_explode = 0, False
        for pool in pools:
            self.thrown += pool.number
            self.can_explode |= bool(pool.explode)
        if self.thrown > limits.DICE:
            raise Fault(f"That is more than {limits.DICE} dice in one roll.", "Roll fewer.")
        self.pools, self.bonus = pools, bonus
        self._odds: tuple[Odds, int] | None = None  # once worked out, with the work that it took

    @property
    def notation(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.pools else ""
        return ("".join(map(str, self.pools)) + bonus).lstrip("+")

    def printed(self, letter: str) -> str:
        """With a language's die letter."""
        return self.notation.replace("d", letter)

    def roll(self, fraction: Callable[[], float]) -> int:
        total = self.bonus
        for pool in self.pools:
            total += pool.roll(fraction)
        return total

    def odds(self, allowance: Allowance) -> Odds:
        if self._odds is None:
            total, before = {self.bonus: 1.0}, allowance.left
            for pool in self.pools:
                total = _combine(total, pool.odds(allowance), allowance)
            self._odds = dict(sorted(total.items())), before - allowance.left
            allowance.spend_once(self.pools, 0)
        odds, work = self._odds
        allowance.spend_once(self.pools, work)
        allowance.spend(len(odds))
        return odds

    def average(self, allowance: Allowance) -> float:
        total = float(self.bonus)
        for pool in self.pools:
            if pool.keep or not pool.is_regular:
                return round(math.fsum(value * chance for value, chance in self.odds(allowance).items()), 6)
            total += pool.number * (pool.sides + 1) / 2 * pool.times
        return total

    def ends(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        ends = [pool.ends() for pool in self.pools]
        return self.bonus + sum(low for low, _ in ends), self.bonus + sum(high for _, high in ends)

    def can_give(self, total: int) -> bool:
        """Dice whose odds would take long to work out are given the benefit of the doubt between their ends."""
        lowest, highest = self.ends()
        if not lowest <= total <= highest:
            return False
        steps = {abs(pool.times) for pool in self.pools}
        if len(steps) == 1 and all(pool.is_regular for pool in self.pools):
            return (total - lowest) % steps.pop() == 0
        with suppress(Fault):
            return total in self.odds(Allowance(_IN_PASSING))
        return True

    def __str__(self) -> str:
        return self.notation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.pools == other.pools and self.bonus == other.bonus

    def __hash__(self) -> int:
        return hash((self.pools, self.bonus))

    def __lt__(self, other: "Dice") -> bool:
        if not isinstance(other, Dice):
            raise Fault(f"The dice {self} are compared with {quote(other)}.", NOT_ROLLED)
        return self.average(Allowance(_IN_PASSING)) < other.average(Allowance(_IN_PASSING))

    def __gt__(self, other: "Dice") -> bool:
        return other < self if isinstance(other, Dice) else self < other

    def __add__(self, other: "Dice | int") -> "Dice":
        if isinstance(other, Dice):
            return Dice(self.pools + other.pools, self.bonus + other.bonus)
        return Dice(self.pools, self.bonus + other) if isinstance(other, int) else NotImplemented

    __radd__ = __add__

    def __mul__(self, times: int) -> "Dice":
        if not isinstance(times, int) or any(abs(pool.times * times) > limits.NUMBER for pool in self.pools):
            return NotImplemented
        return Dice(tuple(pool._replace(times=pool.times * times) for pool in self.pools if times), self.bonus * times)

    __rmul__ = __mul__

    def __neg__(self) -> "Dice":
        return self * -1

    def __sub__(self, other: "Dice | int") -> "Dice":
        return self + -other

    def __rsub__(self, other: int) -> "Dice":
        return -self + other


class DiceAsTyped(Dice):
    """Dice that keep their author's spelling, such as the 1 of `1d6`."""

    __slots__ = ("neutral", "typed")

    def __init__(self, text: str, letter: str) -> None:
        dice = parse_dice(text, letter)
        super().__init__(dice.pools, dice.bonus)
        self.typed, self.neutral = str(text), with_d(str(text), letter)

    def printed(self, letter: str) -> str:
        """A capital D stays, since `D6` may as well be a room on a map."""
        return self.typed.replace("d", letter)

    def __str__(self) -> str:
        return self.neutral


def with_d(text: str, letter: str) -> str:
    """Dice as English writes them: `2W6` is `2d6`."""
    text = unhinted(text)
    return text if letter == "d" else re.sub(rf"(?i){letter}(?=[\d%])", "d", text)


def parse_dice(text: str, letter: str = "d") -> Dice:
    """`letter` is a language's own die letter. A `d` works in every language."""
    compact = re.sub(r"\s*([-+*x×])\s*", r"\1", with_d(text, letter).strip().replace("−", "-").replace("–", "-"))
    compact = compact if compact.startswith(("+", "-")) else "+" + compact
    if _TERM.sub("", compact) or len(compact) > limits.FORMULA_LENGTH:
        raise Fault(f"{quote(text)} is not a dice roll.", "Write it like d6, 3d6, 2d6+3, 4d6kh3, 2d6*10, d66 or d%.")
    pools, bonus = [], 0
    for sign, number, sides, end, keep, explode, flat, times in _TERM.findall(compact):
        factor = int(sign + (times or "1"))
        if flat:
            bonus += int(flat) * factor
            continue
        kept = int(keep or 0) * (-1 if end.lower() == "l" else 1)
        pool = Pool(int(number or 1), 100 if sides == "%" else int(sides), kept, explode.lower(), factor)
        if not (pool.number and factor and 1 <= pool.sides <= limits.DIE_SIDES):
            raise Fault(f"{quote(text)} cannot be rolled.", f"Use at least one die, of 1 to {limits.DIE_SIDES} sides.")
        if (keep and not 1 <= abs(kept) <= pool.number) or (explode and pool.sides in (1, 66)):
            raise Fault(f"{quote(text)} cannot be rolled.", "Keep no more than are rolled; explode no d1 or d66.")
        pools.append(pool)
    return Dice(tuple(pools), bonus)
