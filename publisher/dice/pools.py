"""Like dice thrown together, such as the `4d6kh3` in `4d6kh3+1`: their rolls and their exact odds."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, product
from typing import NamedTuple

from publisher.work_budget import WorkBudget

Odds = dict[int, float]

FATE = -1  # as a number of sides
_EXPLOSIONS = 10
_DIGIT_DICE = {int(str(sides) * length): (sides, length) for sides in (4, 6, 8) for length in (2, 3, 4)}  # d66


class Faces(NamedTuple):
    """Those that pass a test such as `>=8`."""

    test: str
    number: int

    def __str__(self) -> str:
        return f"{self.test}{self.number}"

    def include(self, face: int) -> bool:
        return ("<" if face < self.number else ">" if face > self.number else "=") in (self.test or "=")


def _passes(face: int, tests: tuple[Faces, ...]) -> bool:
    return any(test.include(face) for test in tests)


def _faces(sides: int, without: tuple[Faces, ...]) -> Sequence[int]:
    """List a die's faces in order, without those that pass any of some tests."""
    faces: Sequence[int] = range(-1, 2) if sides == FATE else range(1, sides + 1)
    if sides in _DIGIT_DICE:
        top, length = _DIGIT_DICE[sides]
        faces = tuple(int("".join(digits)) for digits in product("12345678"[:top], repeat=length))
    for test in without:
        first, after = bisect_left(faces, test.number), bisect_right(faces, test.number)
        runs = {-1: faces[:first], 0: faces[first:after], 1: faces[after:]}  # below, at and above its number
        faces = list(chain(*(run for side, run in runs.items() if not test.include(test.number + side))))
    return faces


class Pool(NamedTuple):
    """Each die is rerolled and then explodes; then some are kept, and those are added up or counted."""

    number: int
    sides: int
    keep: int = 0  # the highest if positive, the lowest if negative
    explode: str = ""  # "!" rolls a top face again and adds; "!p" also counts that face one less
    times: int = 1
    rerolled: tuple[Faces, ...] = ()  # until they go away
    rerolled_once: tuple[Faces, ...] = ()
    successes: tuple[Faces, ...] = ()  # with these it gives how many dice show one, and not their sum

    def __str__(self) -> str:
        die = f"{self.number if self.number > 1 else ''}d{'F' if self.sides == FATE else self.sides}"
        rerolls = [*(f"r{test}" for test in self.rerolled), *(f"ro{test}" for test in self.rerolled_once)]
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return "".join([die, *rerolls, keep, self.explode, *(f"cs{test}" for test in self.successes)])

    @property
    def is_numbered(self) -> bool:
        """Whether its faces run from 1 to its sides."""
        return self.sides > 0 and self.sides not in _DIGIT_DICE

    @property
    def is_regular(self) -> bool:
        """Whether it can give every total between its ends, and each face is as likely as the next."""
        return self.is_numbered and not (self.explode or self.rerolled or self.rerolled_once or self.successes)

    @property
    def draws_vary(self) -> bool:
        return bool(self.explode or self.rerolled_once)

    @property
    def _exploded_face(self) -> int:
        return self.sides - 1 if self.explode == "!p" else self.sides

    def faces(self) -> Sequence[int]:
        """List one die's faces, without those that are rerolled until they go away."""
        return _faces(self.sides, self.rerolled)

    def roll(self, fraction: Callable[[], float]) -> int:
        if self.is_regular and not self.keep:
            total, sides = self.number, self.sides
            for _ in range(self.number):
                total += int(fraction() * sides)
            return total
        faces = self.faces()
        shown = [self._roll_one(faces, fraction) for _ in range(self.number)]
        if self.keep:
            shown = sorted(shown, reverse=self.keep > 0)[: abs(self.keep)]
        return sum(map(self._worth, shown))

    def _worth(self, face: int) -> int:
        return int(_passes(face, self.successes)) if self.successes else face

    def _roll_one(self, faces: Sequence[int], fraction: Callable[[], float], again: int = _EXPLOSIONS) -> int:
        face = faces[int(fraction() * len(faces))]
        if self.rerolled_once and _passes(face, self.rerolled_once):
            face = faces[int(fraction() * len(faces))]
        if self.explode and face == self.sides and again:
            return self._exploded_face + self._roll_one(faces, fraction, again - 1)
        return face

    def _odds_of_one(self, again: int = _EXPLOSIONS) -> Odds:
        faces = self.faces()
        first = [0.0 if _passes(face, self.rerolled_once) else 1.0 for face in faces]
        second = 1 - sum(first) / len(faces)
        odds: Odds = defaultdict(float)
        for face, own in zip(faces, first, strict=True):
            odds[face] = (own + second) / len(faces)
        if self.explode and again and self.sides in odds:
            top = odds.pop(self.sides)
            for rest, chance in self._odds_of_one(again - 1).items():
                odds[self._exploded_face + rest] += top * chance
        return odds

    def bounds(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        faces, counted = self.faces(), abs(self.keep) or self.number
        lowest, highest = faces[0], faces[-1]
        if self.successes:
            failures = len(_faces(self.sides, self.rerolled + self.successes))
            lowest, highest = int(not failures), int(failures < len(faces))
        elif self.explode and highest == self.sides:
            highest += _EXPLOSIONS * self._exploded_face
            lowest = highest if len(faces) == 1 else lowest
        return lowest * counted, highest * counted

    def odds(self, work_budget: WorkBudget) -> Odds:
        work_budget.spend(abs(self.sides) * (_EXPLOSIONS**2 // 2 if self.explode else 1))
        one = self._odds_of_one()
        if self.keep:
            return self._odds_of_kept(one, work_budget)
        total = {0: 1.0}
        worths = combined(one, {0: 1.0}, lambda face, _: self._worth(face), work_budget)
        for _ in range(self.number):
            total = combined(total, worths, int.__add__, work_budget)
        return total

    def _odds_of_kept(self, one: Odds, work_budget: WorkBudget) -> Odds:
        """Goes through the faces from best to worst, counting the ways that so many dice show each."""
        states = {(0, 0): 1.0}  # (dice placed, total kept)
        for face in sorted(one, reverse=self.keep > 0):
            work_budget.spend(2 * len(states) * self.number)
            following: dict[tuple[int, int], float] = defaultdict(float)
            worth = self._worth(face)
            for (placed, total), chance in states.items():
                for showing in range(self.number - placed + 1):
                    kept = max(0, min(showing, abs(self.keep) - placed))
                    ways = math.comb(self.number - placed, showing) * one[face] ** showing
                    following[placed + showing, total + kept * worth] += chance * ways
            states = following
        return {total: chance for (placed, total), chance in states.items() if placed == self.number}


def combined(first: Odds, second: Odds, operation: Callable[[int, int], int], work_budget: WorkBudget) -> Odds:
    work_budget.spend(len(first) * len(second))
    total: Odds = defaultdict(float)
    for a, p in first.items():
        for b, q in second.items():
            total[operation(a, b)] += p * q
    return total
