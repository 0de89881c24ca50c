"""`Dice`, a roll such as `2d6+3` as a value that can be added, multiplied and rolled, and that has exact odds."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from publisher import limits
from publisher.dice.pools import Odds, Pool, combine_odds
from publisher.errors import Fault, quote
from publisher.work_budget import WorkBudget

NOT_ROLLED_CURE = (
    "Only a `roll` step rolls dice: roll them first, and use the result in a `let`. The higher of two d20 is 2d20kh1."
)
_QUICK_ODDS_WORK = 20_000  # for odds that are needed only to compare dice or to check a total


class _Product(NamedTuple):
    """Dice multiplied by other dice, or divided by a number. It has a `Pool`'s interface, and stands where one can."""

    left: "Dice"
    operator: Literal["×", "/"]
    right: "Dice"
    rounds_up: bool = False
    times: int = 1
    keep: int = 0
    is_regular: bool = False

    def __str__(self) -> str:
        return f"{_bracketed(self.left)}{self.operator}{_bracketed(self.right)}{'u' if self.rounds_up else ''}"

    @property
    def number(self) -> int:
        return self.left.dice_count + self.right.dice_count

    @property
    def draws_vary(self) -> bool:
        return self.left.draws_vary or self.right.draws_vary

    @property
    def has_formula_count(self) -> bool:
        return self.left.has_formula_count or self.right.has_formula_count

    @property
    def _operation(self) -> Callable[[int, int], int]:
        return int.__mul__ if self.operator == "×" else _divide_rounding_up if self.rounds_up else int.__floordiv__

    def roll(self, random: Callable[[], float]) -> int:
        return self._operation(self.left.roll(random), self.right.roll(random))

    def bounds(self) -> tuple[int, int]:
        extremes = [self._operation(left, right) for left in self.left.bounds() for right in self.right.bounds()]
        return min(extremes), max(extremes)

    def odds(self, work_budget: WorkBudget) -> Odds:
        return combine_odds(self.left.odds(work_budget), self.right.odds(work_budget), self._operation, work_budget)


class Dice:
    """A sum of pools of dice and a flat bonus. Dice are ordered by their average."""

    __slots__ = ("_odds", "bonus", "depth", "dice_count", "draws_vary", "pools")

    def __init__(self, pools: tuple[Pool | _Product, ...], bonus: int = 0) -> None:
        self.dice_count = 0
        self.depth = 0  # how deeply products and quotients are nested
        self.draws_vary = False  # whether a roll may use more random numbers, according to how the dice fall
        for pool in pools:
            self.dice_count += pool.number
            self.draws_vary |= pool.draws_vary
            if type(pool) is _Product:
                self.depth = max(self.depth, pool.left.depth + 1, pool.right.depth + 1)
        check_dice_count(self.dice_count)
        if self.depth > limits.DICE_NESTING:
            raise Fault(f"Dice are multiplied or divided more than {limits.DICE_NESTING} times over.", "Simplify them.")
        self.pools, self.bonus = pools, bonus
        self._odds: tuple[Odds, int] | None = None  # once computed, with the work that they cost

    @property
    def notation(self) -> str:
        """The dice in their standard spelling, such as `4d6kh3+1`."""
        terms = [_signed_term(pool) for pool in self.pools if pool.number or type(pool) is _Product]
        return ("".join(terms) + (f"{self.bonus:+}" if self.bonus or not terms else "")).lstrip("+")

    @property
    def has_formula_count(self) -> bool:
        """Whether a formula gave the number of any of its dice, as in `(level)d8`."""
        return any(pool.has_formula_count for pool in self.pools)

    @property
    def is_a_plain_sum(self) -> bool:
        """Whether each die adds to the total by itself: none is dropped, divided or multiplied by another."""
        return all(type(pool) is Pool and not pool.keep for pool in self.pools)

    def printed(self, letter: str) -> str:
        """Returns the dice as a page shows them, with a language's die letter."""
        return with_letter(self.notation, letter)

    def roll(self, random: Callable[[], float]) -> int:
        """Rolls the dice and returns their total. `random` gives numbers from 0 up to 1."""
        total = self.bonus
        for pool in self.pools:
            total += pool.roll(random) * pool.times
        return total

    def roll_pools_apart(self, random_for: Callable[[int], Callable[[], float]]) -> int:
        """Rolls each pool on the random numbers for its position, so that more dice in one leave the others alone."""
        return self.bonus + sum(pool.roll(random_for(index)) * pool.times for index, pool in enumerate(self.pools))

    def repeated(self, count: int) -> "Dice":
        """Returns the sum of several rolls of these dice: three of `d8+1` are `3d8+3`."""
        check_dice_count(count)
        pools: list[Pool | _Product] = []
        for pool in self.pools:
            if isinstance(pool, Pool) and not pool.keep:
                pools.append(pool._replace(number=pool.number * count, has_formula_count=True))
            else:
                pools += [pool] * count
        return Dice(tuple(pools), self.bonus * count)

    def odds(self, work_budget: WorkBudget) -> Odds:
        """Returns the exact chance of each total, lowest first. Each job pays for them once, cached or not."""
        if self._odds is None:
            total, work_before = {self.bonus: 1.0}, work_budget.left
            for pool in self.pools:
                pool_odds = {value * pool.times: chance for value, chance in pool.odds(work_budget).items()}
                total = combine_odds(total, pool_odds, int.__add__, work_budget)
            self._odds = dict(sorted(total.items())), work_before - work_budget.left
            work_budget.spend_once(self.pools, 0)
        odds, work = self._odds
        work_budget.spend_once(self.pools, work)
        work_budget.spend(len(odds))
        return odds

    def average(self, work_budget: WorkBudget) -> float:
        if any(pool.keep or not pool.is_regular for pool in self.pools):
            mean = math.fsum(value * chance for value, chance in self.odds(work_budget).items())
            return round(mean, 6) + 0.0  # which turns −0 into 0
        return sum(self.bounds()) / 2

    def bounds(self) -> tuple[int, int]:
        """Returns the lowest total and the highest."""
        lowest = highest = self.bonus
        for pool in self.pools:
            low, high = pool.bounds() if pool.times > 0 else pool.bounds()[::-1]
            lowest, highest = lowest + low * pool.times, highest + high * pool.times
        return lowest, highest

    def can_give(self, total: int) -> bool:
        """Tells whether the dice can roll a total. If their odds are slow to compute, any within bounds passes."""
        lowest, highest = self.bounds()
        if not lowest <= total <= highest:
            return False
        steps = {abs(pool.times) for pool in self.pools}
        if len(steps) == 1 and all(pool.is_regular for pool in self.pools):
            return (total - lowest) % steps.pop() == 0
        with suppress(Fault):
            return total in self.odds(WorkBudget(_QUICK_ODDS_WORK))
        return True

    def __str__(self) -> str:
        return self.notation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.notation == other.notation

    def __hash__(self) -> int:
        return hash(self.notation)

    def __lt__(self, other: "Dice") -> bool:
        if not isinstance(other, Dice):
            raise Fault(f"The dice {self} are compared with {quote(other)}.", NOT_ROLLED_CURE)
        return self.average(WorkBudget(_QUICK_ODDS_WORK)) < other.average(WorkBudget(_QUICK_ODDS_WORK))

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
            product = Dice((_Product(self, "×", times),))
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
        return Dice((_Product(self, "/", Dice((), divisor)),))

    __truediv__ = __floordiv__

    def __floor__(self) -> "Dice":
        return self._rounded(up=False)

    def __ceil__(self) -> "Dice":
        return self._rounded(up=True)

    def _rounded(self, *, up: bool) -> "Dice":
        """Returns the dice with each of their divisions rounded up, or down."""
        pools = [
            pool._replace(rounds_up=up) if type(pool) is _Product and pool.operator == "/" else pool
            for pool in self.pools
        ]
        return Dice(tuple(pools), self.bonus)


def check_dice_count(count: int) -> None:
    """Raises a fault unless one roll may have this many dice."""
    if count < 0:
        raise Fault(f"{count} dice cannot be rolled.", "Keep the count at 0 or more, as in max(0, level - 2)d6.")
    if count > limits.DICE:
        raise Fault(f"That is more than {limits.DICE} dice in one roll.", "Roll fewer.")


def _divide_rounding_up(total: int, divisor: int) -> int:
    return -(-total // divisor)


def _bracketed(dice: Dice) -> str:
    return dice.notation if dice.notation.isalnum() else f"({dice.notation})"


def _signed_term(pool: Pool | _Product) -> str:
    sign, times = "-" if pool.times < 0 else "+", abs(pool.times)
    return f"{sign}{pool}" if times == 1 else f"{sign}{pool}×{times}"


def with_letter(notation: str, letter: str) -> str:
    """Puts a language's first die letter in place of each d. A capital D stays, since `D6` may be a room on a map."""
    return notation if letter == "d" else re.sub(r"d(?=[\d%F])", letter[0], notation)
