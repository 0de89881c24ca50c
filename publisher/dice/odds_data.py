"""Works out the exact odds of dice or of a comparison, as the data of `publish odds DICE --format json`."""

import math
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from publisher import limits
from publisher.dice.comparison import Comparison
from publisher.dice.expression import Dice
from publisher.dice.pools import Odds, combine_odds
from publisher.errors import Fault, quote
from publisher.work_budget import WorkBudget

_DIGITS = 12  # after which floating point leaves only noise


def odds_data(roll: Dice | Comparison) -> dict[str, Any]:
    """Returns the chance of each total, and of a comparison holding. Raises a fault if that is too much work."""
    work_budget = WorkBudget(limits.ODDS_WORK)
    try:
        if isinstance(roll, Dice):
            return _distribution(str(roll), roll.odds(work_budget))
        return _opposed_roll(roll, work_budget) if roll.is_opposed else _roll_against_number(roll, work_budget)
    except Fault as fault:
        message = f"The odds of {quote(roll)} are too much to work out. {fault.message}"
        raise Fault(message, "Use fewer dice, or dice of fewer sides.") from None


def _roll_against_number(comparison: Comparison, work_budget: WorkBudget) -> dict[str, Any]:
    left, _, right = comparison
    dice = right if right.pools else left
    odds = dice.odds(work_budget)

    def holds(total: int) -> bool:
        return comparison.holds(total, right.bonus) if dice is left else comparison.holds(left.bonus, total)

    return {"comparison": str(comparison), "chance": _chance_that(holds, odds), **_distribution(str(dice), odds)}


def _opposed_roll(comparison: Comparison, work_budget: WorkBudget) -> dict[str, Any]:
    """Returns how often the left side wins, ties and loses, with the odds of its total less the other's."""
    left, _, right = comparison
    margins = combine_odds(left.odds(work_budget), right.odds(work_budget), int.__sub__, work_budget)
    higher, lower = _chance_that(lambda margin: margin > 0, margins), _chance_that(lambda margin: margin < 0, margins)
    return {
        "comparison": str(comparison),
        "chance": _chance_that(lambda margin: comparison.holds(margin, 0), margins),
        "winner": "lower" if comparison.lower_wins else "higher",
        "win": lower if comparison.lower_wins else higher,
        "tie": _chance_that(lambda margin: margin == 0, margins),
        "lose": higher if comparison.lower_wins else lower,
        **_distribution(f"({left}) - ({right})", margins),
    }


def _distribution(notation: str, odds: Odds) -> dict[str, Any]:
    """Returns a roll's range, mean and standard deviation, and a row for each total from the lowest up."""
    if len(odds) > limits.ODDS_TOTALS:
        raise Fault(f"There are more than {limits.ODDS_TOTALS:,} different totals.")
    totals = sorted(odds)
    chances = [odds[total] for total in totals]
    at_most, at_least = list(accumulate(chances)), list(accumulate(reversed(chances)))[::-1]
    lowest, highest = totals[0], totals[-1]
    mean = math.fsum(total * chance for total, chance in odds.items())
    variance = math.fsum((total - mean) ** 2 * chance for total, chance in odds.items())
    return {
        "dice": notation,
        "lowest": lowest,
        "mean": round(mean, 6) + 0.0,  # which turns −0 into 0
        "highest": highest,
        "deviation": round(math.sqrt(variance), 6),
        "totals": [
            {
                "total": total,
                "chance": _rounded(chances[index], is_certain=lowest == highest),
                "at_least": _rounded(at_least[index], is_certain=total == lowest),
                "at_most": _rounded(at_most[index], is_certain=total == highest),
            }
            for index, total in enumerate(totals)
        ],
    }


def _chance_that(test: Callable[[int], bool], odds: Odds) -> float:
    chances = [chance for total, chance in odds.items() if test(total)]
    return _rounded(math.fsum(chances), is_certain=len(chances) == len(odds)) if chances else 0.0


def _rounded(chance: float, *, is_certain: bool) -> float:
    """Rounds the chance of something that can happen. It never becomes 0, nor 1 unless the thing is certain."""
    return 1.0 if is_certain else min(max(float(f"{chance:.{_DIGITS}g}"), math.ulp(0)), 1 - 10**-_DIGITS)
