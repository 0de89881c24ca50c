"""Dice: their notation, their rolls and their exact odds."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from publisher import limits
from publisher.errors import Fault, quote
from publisher.language.work import job

Odds = dict[int, float]

NOTATION = r"(\d{0,6})[dD](\d{1,6}|%)(?:[kK]([hHlL])(\d{1,6}))?(![pP]?(?!=))?"
_TERM = re.compile(rf"([+-])(?:{NOTATION}|(\d{{1,9}}))(?:[*x×](\d{{1,6}}))?", re.ASCII)
_EXPLOSIONS = 10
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

    def odds(self) -> Odds:
        one = self._odds_of_one()
        total = {0: 1.0}
        if self.keep:
            total = self._odds_of_kept(one)
        else:
            for _ in range(self.number):
                total = _combine(total, one)
        return {value * self.times: chance for value, chance in total.items()}

    def _odds_of_kept(self, one: Odds) -> Odds:
        """Goes through the faces from best to worst, counting the ways that so many dice show each."""
        states = {(0, 0): 1.0}  # (dice placed, total kept)
        for face in sorted(one, reverse=self.keep > 0):
            job.spend(2 * len(states) * self.number)
            following: dict[tuple[int, int], float] = defaultdict(float)
            for (placed, total), chance in states.items():
                for showing in range(self.number - placed + 1):
                    kept = max(0, min(showing, abs(self.keep) - placed))
                    ways = math.comb(self.number - placed, showing) * one[face] ** showing
                    following[placed + showing, total + kept * face] += chance * ways
            states = following
        return {total: chance for (placed, total), chance in states.items() if placed == self.number}


def _combine(first: Odds, second: Odds) -> Odds:
    job.spend(len(first) * len(second))
    total: Odds = defaultdict(float)
    for a, p in first.items():
        for b, q in second.items():
            total[a + b] += p * q
    return total


class Dice:
    """Pools and a flat bonus. Dice add like numbers and are ordered by their average."""

    __slots__ = ("_average", "_odds", "bonus", "notation", "pools")

    def __init__(self, pools: tuple[Pool, ...], bonus: int = 0) -> None:
        if sum(pool.number for pool in pools) > limits.DICE:
            raise Fault(f"That is more than {limits.DICE} dice in one roll.", "Roll fewer.")
        self.pools, self.bonus = pools, bonus
        self.notation = ("".join(map(str, pools)) + (f"{bonus:+}" if bonus or not pools else "")).lstrip("+")
        self._odds: Odds | None = None
        self._average: float | None = None

    def roll(self, fraction: Callable[[], float]) -> int:
        total = self.bonus
        for pool in self.pools:
            total += pool.roll(fraction)
        return total

    def odds(self) -> Odds:
        if self._odds is None:
            total = {self.bonus: 1.0}
            for pool in self.pools:
                total = _combine(total, pool.odds())
            self._odds = dict(sorted(total.items()))
        job.spend(len(self._odds))
        return self._odds

    def average(self) -> float:
        if self._average is None:
            self._average = round(math.fsum(value * chance for value, chance in self.odds().items()), 6)
        return self._average

    def __str__(self) -> str:
        return self.notation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.notation == other.notation

    def __hash__(self) -> int:
        return hash(self.notation)

    def __lt__(self, other: "Dice") -> bool:
        return self.average() < other.average()

    def __add__(self, other: "Dice | int") -> "Dice":
        if isinstance(other, Dice):
            return _dice(self.pools + other.pools, self.bonus + other.bonus)
        return _dice(self.pools, self.bonus + other) if isinstance(other, int) else NotImplemented

    __radd__ = __add__

    def __mul__(self, times: int) -> "Dice":
        if not isinstance(times, int) or any(abs(pool.times * times) > limits.NUMBER for pool in self.pools):
            return NotImplemented
        return _dice(tuple(pool._replace(times=pool.times * times) for pool in self.pools if times), self.bonus * times)

    __rmul__ = __mul__

    def __neg__(self) -> "Dice":
        return self * -1

    def __sub__(self, other: "Dice | int") -> "Dice":
        return self + -other

    def __rsub__(self, other: int) -> "Dice":
        return -self + other


_dice = lru_cache(maxsize=1024)(Dice)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    compact = re.sub(r"\s*([-+*x×])\s*", r"\1", text.strip().replace("−", "-").replace("–", "-"))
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
