"""Dice as values: they add, multiply and divide like numbers, and have exact odds."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from publisher import limits
from publisher.dice.pools import Odds, Pool, combined
from publisher.errors import Fault, quote
from publisher.work_budget import WorkBudget

NOT_ROLLED_CURE = (
    "Only a `roll` step rolls dice: roll them first, and use the result in a `let`. The higher of two d20 is 2d20kh1."
)
_IN_PASSING = 20_000  # steps of work for odds that nobody asked for outright
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "×": int.__mul__,
    "/": int.__floordiv__,
    "/u": lambda total, divisor: -(-total // divisor),
}


class _Worked(NamedTuple):
    """Dice multiplied by others, or divided by a number and rounded down or up. It stands where a pool can."""

    left: "Dice"
    operation: str
    right: "Dice"
    times: int = 1
    keep: int = 0
    is_regular: bool = False

    def __str__(self) -> str:
        sign, rounding = self.operation[0], self.operation[1:]
        return f"{_bracketed(self.left)}{sign}{_bracketed(self.right)}{rounding}"

    @property
    def number(self) -> int:
        return self.left.dice_count + self.right.dice_count

    @property
    def draws_vary(self) -> bool:
        return self.left.draws_vary or self.right.draws_vary

    def roll(self, fraction: Callable[[], float]) -> int:
        return _OPERATIONS[self.operation](self.left.roll(fraction), self.right.roll(fraction))

    def bounds(self) -> tuple[int, int]:
        corners = [_OPERATIONS[self.operation](a, b) for a in self.left.bounds() for b in self.right.bounds()]
        return min(corners), max(corners)

    def odds(self, work_budget: WorkBudget) -> Odds:
        return combined(
            self.left.odds(work_budget), self.right.odds(work_budget), _OPERATIONS[self.operation], work_budget
        )


class Dice:
    """Pools and a flat bonus. Dice are ordered by their average."""

    __slots__ = ("_odds", "bonus", "depth", "dice_count", "draws_vary", "pools")

    def __init__(self, pools: tuple[Pool | _Worked, ...], bonus: int = 0) -> None:
        self.dice_count = self.depth = 0
        self.draws_vary = False  # whether only rolling tells how many draws they take
        for pool in pools:
            self.dice_count += pool.number
            self.draws_vary |= pool.draws_vary
            if type(pool) is _Worked:
                self.depth = max(self.depth, pool.left.depth + 1, pool.right.depth + 1)
        if self.dice_count > limits.DICE:
            raise Fault(f"That is more than {limits.DICE} dice in one roll.", "Roll fewer.")
        if self.depth > limits.DICE_NESTING:
            raise Fault(f"Dice are multiplied or divided more than {limits.DICE_NESTING} times over.", "Simplify them.")
        self.pools, self.bonus = pools, bonus
        self._odds: tuple[Odds, int] | None = None  # once worked out, with the work that it took

    @property
    def notation(self) -> str:
        terms = [_term(pool) for pool in self.pools]
        return ("".join(terms) + (f"{self.bonus:+}" if self.bonus or not terms else "")).lstrip("+")

    def printed(self, letter: str) -> str:
        """With a language's die letter."""
        return with_letter(self.notation, letter)

    def roll(self, fraction: Callable[[], float]) -> int:
        total = self.bonus
        for pool in self.pools:
            total += pool.roll(fraction) * pool.times
        return total

    def odds(self, work_budget: WorkBudget) -> Odds:
        if self._odds is None:
            total, before = {self.bonus: 1.0}, work_budget.left
            for pool in self.pools:
                own = {value * pool.times: chance for value, chance in pool.odds(work_budget).items()}
                total = combined(total, own, int.__add__, work_budget)
            self._odds = dict(sorted(total.items())), before - work_budget.left
            work_budget.spend_once(self.pools, 0)
        odds, work = self._odds
        work_budget.spend_once(self.pools, work)
        work_budget.spend(len(odds))
        return odds

    def average(self, work_budget: WorkBudget) -> float:
        if any(pool.keep or not pool.is_regular for pool in self.pools):
            return (
                round(math.fsum(value * chance for value, chance in self.odds(work_budget).items()), 6) + 0.0
            )  # not −0
        return sum(self.bounds()) / 2

    def bounds(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        lowest = highest = self.bonus
        for pool in self.pools:
            low, high = pool.bounds() if pool.times > 0 else pool.bounds()[::-1]
            lowest, highest = lowest + low * pool.times, highest + high * pool.times
        return lowest, highest

    def can_give(self, total: int) -> bool:
        """Dice whose odds would take long to work out are given the benefit of the doubt between their ends."""
        lowest, highest = self.bounds()
        if not lowest <= total <= highest:
            return False
        steps = {abs(pool.times) for pool in self.pools}
        if len(steps) == 1 and all(pool.is_regular for pool in self.pools):
            return (total - lowest) % steps.pop() == 0
        with suppress(Fault):
            return total in self.odds(WorkBudget(_IN_PASSING))
        return True

    def __str__(self) -> str:
        return self.notation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.pools == other.pools and self.bonus == other.bonus

    def __hash__(self) -> int:
        return hash((self.pools, self.bonus))

    def __lt__(self, other: "Dice") -> bool:
        if not isinstance(other, Dice):
            raise Fault(f"The dice {self} are compared with {quote(other)}.", NOT_ROLLED_CURE)
        return self.average(WorkBudget(_IN_PASSING)) < other.average(WorkBudget(_IN_PASSING))

    def __gt__(self, other: "Dice") -> bool:
        return other < self if isinstance(other, Dice) else self < other

    def __add__(self, other: "Dice | int") -> "Dice":
        if isinstance(other, Dice):
            return Dice(self.pools + other.pools, self.bonus + other.bonus)
        return Dice(self.pools, self.bonus + other) if isinstance(other, int) else NotImplemented

    __radd__ = __add__

    def __mul__(self, times: "Dice | int") -> "Dice":
        if isinstance(times, Dice):
            if not (self.pools and times.pools):
                return self * times.bonus if self.pools else times * self.bonus
            product = Dice((_Worked(self, "×", times),))
            return product if max(map(abs, product.bounds())) <= limits.NUMBER else NotImplemented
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

    def __floordiv__(self, divisor: int) -> "Dice":
        if not isinstance(divisor, int) or divisor < 1:
            raise Fault(f"The dice {self} are divided by {quote(divisor)}.", "Divide by a whole number above 0.")
        return Dice((_Worked(self, "/", Dice((), divisor)),))

    __truediv__ = __floordiv__

    def __floor__(self) -> "Dice":
        return self._rounded("/")

    def __ceil__(self) -> "Dice":
        return self._rounded("/u")

    def _rounded(self, division: str) -> "Dice":
        pools = [
            pool._replace(operation=division) if type(pool) is _Worked and pool.operation != "×" else pool
            for pool in self.pools
        ]
        return Dice(tuple(pools), self.bonus)


def _bracketed(dice: Dice) -> str:
    return dice.notation if dice.notation.isalnum() else f"({dice.notation})"


def _term(pool: Pool | _Worked) -> str:
    sign, times = "-" if pool.times < 0 else "+", abs(pool.times)
    return f"{sign}{pool}" if times == 1 else f"{sign}{pool}×{times}"


def with_letter(notation: str, letter: str) -> str:
    """A capital D stays, since `D6` may as well be a room on a map."""
    return notation if letter == "d" else re.sub(r"d(?=[\d%F])", letter, notation)
