"""A pool of identical dice, such as the `4d6kh3` in `4d6kh3+1`: how it is rolled, and its exact odds."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, product
from typing import NamedTuple

from publisher.work_budget import WorkBudget

Odds = dict[int, float]  # the chance of each total

FATE = -1  # in place of a number of sides, for dice that show −1, 0 or +1
_MOST_EXPLOSIONS = 10
# Dice such as d66, which are read as digits, with the sides of each die and the number of digits.
_DIGIT_DICE = {int(str(sides) * length): (sides, length) for sides in (4, 6, 8) for length in (2, 3, 4)}


class FaceTest(NamedTuple):
    """A test of a die's face, such as `>=8`."""

    operator: str  # empty for `=`
    number: int

    def __str__(self) -> str:
        return f"{self.operator}{self.number}"

    def accepts(self, face: int) -> bool:
        return ("<" if face < self.number else ">" if face > self.number else "=") in (self.operator or "=")


def _passes(face: int, tests: tuple[FaceTest, ...]) -> bool:
    return any(test.accepts(face) for test in tests)


def _faces(sides: int, without: tuple[FaceTest, ...]) -> Sequence[int]:
    """Returns a die's faces in order, without those that pass any of some tests."""
    faces: Sequence[int] = range(-1, 2) if sides == FATE else range(1, sides + 1)
    if sides in _DIGIT_DICE:
        top, length = _DIGIT_DICE[sides]
        faces = tuple(int("".join(digits)) for digits in product("12345678"[:top], repeat=length))
    for test in without:
        first, after = bisect_left(faces, test.number), bisect_right(faces, test.number)
        runs = {-1: faces[:first], 0: faces[first:after], 1: faces[after:]}  # below, at and above its number
        faces = list(chain(*(run for side, run in runs.items() if not test.accepts(test.number + side))))
    return faces


class Pool(NamedTuple):
    """Identical dice. Each is rerolled and then explodes; then some are kept, and those are added up or counted."""

    number: int  # of dice
    sides: int
    keep: int = 0  # how many count: the highest if positive, the lowest if negative, and all if 0
    explode: str = ""  # "!" rolls a top face again and adds; "!p" also counts that face one less
    times: int = 1  # what `Dice` multiplies the pool's total by
    rerolled: tuple[FaceTest, ...] = ()  # faces that are rerolled until another comes up
    rerolled_once: tuple[FaceTest, ...] = ()
    successes: tuple[FaceTest, ...] = ()  # if there are any, the total is how many dice pass, and not their sum
    failures: tuple[FaceTest, ...] = ()  # each die that passes one of these takes a success away
    has_formula_count: bool = False  # as `(level)d8` has, whose `number` may be 0

    def __str__(self) -> str:
        die = f"{self.number if self.number > 1 else ''}d{'F' if self.sides == FATE else self.sides}"
        rerolls = [*(f"r{test}" for test in self.rerolled), *(f"ro{test}" for test in self.rerolled_once)]
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        counts = [*(f"cs{test}" for test in self.successes), *(f"f{test}" for test in self.failures)]
        return "".join([die, *rerolls, keep, self.explode, *counts])

    @property
    def is_numbered(self) -> bool:
        """Whether its faces run from 1 to its sides."""
        return self.sides > 0 and self.sides not in _DIGIT_DICE

    @property
    def is_regular(self) -> bool:
        """Whether it can give every total between its bounds, and each face is as likely as the next."""
        return self.is_numbered and not (self.explode or self.rerolled or self.rerolled_once or self.successes)

    @property
    def draws_vary(self) -> bool:
        """Whether the count of random numbers that a roll uses depends on how the dice fall."""
        return bool(self.explode or self.rerolled_once)

    @property
    def _exploded_face(self) -> int:
        return self.sides - 1 if self.explode == "!p" else self.sides

    def faces(self) -> Sequence[int]:
        """Returns one die's faces, without those that are rerolled until another comes up."""
        return _faces(self.sides, self.rerolled)

    def roll(self, random: Callable[[], float]) -> int:
        """Rolls the pool and returns its total, before that is multiplied by `times`."""
        if self.is_regular and not self.keep:
            total, sides = self.number, self.sides
            for _ in range(self.number):
                total += int(random() * sides)
            return total
        faces = self.faces()
        shown = [self._roll_one_die(faces, random) for _ in range(self.number)]
        if self.keep:
            shown = sorted(shown, reverse=self.keep > 0)[: abs(self.keep)]
        return sum(map(self._score, shown))

    def _score(self, face: int) -> int:
        return _passes(face, self.successes) - _passes(face, self.failures) if self.successes else face

    def _roll_one_die(
        self, faces: Sequence[int], random: Callable[[], float], explosions_left: int = _MOST_EXPLOSIONS
    ) -> int:
        face = faces[int(random() * len(faces))]
        if self.rerolled_once and _passes(face, self.rerolled_once):
            face = faces[int(random() * len(faces))]
        if self.explode and face == self.sides and explosions_left:
            return self._exploded_face + self._roll_one_die(faces, random, explosions_left - 1)
        return face

    def _odds_of_one_die(self, explosions_left: int = _MOST_EXPLOSIONS) -> Odds:
        faces = self.faces()
        kept_at_first = [0.0 if _passes(face, self.rerolled_once) else 1.0 for face in faces]
        chance_of_reroll = 1 - sum(kept_at_first) / len(faces)
        odds: Odds = defaultdict(float)
        for face, kept in zip(faces, kept_at_first, strict=True):
            odds[face] = (kept + chance_of_reroll) / len(faces)
        if self.explode and explosions_left and self.sides in odds:
            chance_of_top = odds.pop(self.sides)
            for rest, chance in self._odds_of_one_die(explosions_left - 1).items():
                odds[self._exploded_face + rest] += chance_of_top * chance
        return odds

    def bounds(self) -> tuple[int, int]:
        """Returns the lowest total and the highest."""
        faces, counted = self.faces(), abs(self.keep) or self.number
        lowest, highest = faces[0], faces[-1]
        if self.successes:
            # A score changes only at the number in a test, so the faces round those show every score.
            positions = [bisect_left(faces, test.number) for test in self.successes + self.failures]
            scores = [self._score(face) for at in positions for face in faces[max(at - 1, 0) : at + 2]]
            lowest, highest = min(scores), max(scores)
        elif self.explode and highest == self.sides:
            highest += _MOST_EXPLOSIONS * self._exploded_face
            lowest = highest if len(faces) == 1 else lowest
        return lowest * counted, highest * counted

    def odds(self, work_budget: WorkBudget) -> Odds:
        """Returns the exact chance of each total."""
        work_budget.spend(abs(self.sides) * (_MOST_EXPLOSIONS**2 // 2 if self.explode else 1))
        die_odds = self._odds_of_one_die()
        if self.keep:
            return self._odds_of_kept(die_odds, work_budget)
        total = {0: 1.0}
        scores = combine_odds(die_odds, {0: 1.0}, lambda face, _: self._score(face), work_budget)
        for _ in range(self.number):
            total = combine_odds(total, scores, int.__add__, work_budget)
        return total

    def _odds_of_kept(self, die_odds: Odds, work_budget: WorkBudget) -> Odds:
        """Returns the odds of the kept dice, by counting the ways that dice can show each face, from best to worst."""
        states = {(0, 0): 1.0}  # the chance of each count of dice placed so far, and total kept
        for face in sorted(die_odds, reverse=self.keep > 0):
            work_budget.spend(2 * len(states) * self.number)
            following: dict[tuple[int, int], float] = defaultdict(float)
            score = self._score(face)
            for (placed, total), chance in states.items():
                for showing in range(self.number - placed + 1):
                    kept = max(0, min(showing, abs(self.keep) - placed))
                    ways = math.comb(self.number - placed, showing) * die_odds[face] ** showing
                    following[placed + showing, total + kept * score] += chance * ways
            states = following
        return {total: chance for (placed, total), chance in states.items() if placed == self.number}


def combine_odds(first: Odds, second: Odds, operation: Callable[[int, int], int], work_budget: WorkBudget) -> Odds:
    """Returns the odds of an operation, such as addition, on the totals of two independent rolls."""
    work_budget.spend(len(first) * len(second))
    odds: Odds = defaultdict(float)
    for first_total, first_chance in first.items():
        for second_total, second_chance in second.items():
            odds[operation(first_total, second_total)] += first_chance * second_chance
    return odds
