"""Grown characters have the odds that exact sums give. `PUBLISH_TEST_GAMES=300` tries more games."""

import os
from collections import Counter, defaultdict
from itertools import product
from math import sqrt
from random import Random
from typing import NamedTuple

import pytest

import publisher
from tests.engine.small_games import rolled, small_game

GAMES = range(3, 3 + int(os.environ.get("PUBLISH_TEST_GAMES", "5")))
SAMPLE = int(os.environ.get("PUBLISH_TEST_SAMPLE", "1200"))
TOP = 3
TRIES_AT_A_NEW_LEVEL = 101


class Spell(NamedTuple):
    id: str
    rank: int
    cost: int
    odds: int


# Each formula of a made-up game, and what it means.
COUNTS = {"level": lambda level: level, "level + 1": lambda level: level + 1, "2 * level - 2": lambda n: 2 * n - 2}
WHERES = {
    "": lambda spell, level: True,
    "row.rank <= level": lambda spell, level: spell.rank <= level,
    "row.rank != level": lambda spell, level: spell.rank != level,
    "row.rank == level": lambda spell, level: spell.rank == level,
}
WEIGHTS = {
    "": lambda spell, level: 1,
    "row.cost": lambda spell, level: spell.cost,
    "9 if row.rank == level else 1": lambda spell, level: 9 if spell.rank == level else 1,
    "row.rank <= level": lambda spell, level: int(spell.rank <= level),
}
PREFERENCES = {
    "": lambda spells, level: True,
    "level == 1 or sum(known.cost) % 3 != level - 1": lambda spells, level: (
        level == 1 or sum(spell.cost for spell in spells) % 3 != level - 1
    ),
}


class MadeUpGame:
    def __init__(self, seed):
        dice = Random(seed)
        has_odds = dice.random() < 0.3
        ranks = [1, 1, 2, 3, *(dice.randint(1, TOP) for _ in range(dice.randint(1, 2)))]
        dice.shuffle(ranks)
        self.spells = [
            Spell(f"s{index}", rank, dice.randint(1, 5), dice.randint(1, 4) if has_odds else 1)
            for index, rank in enumerate(ranks)
        ]
        self.count = dice.choice(list(COUNTS))
        self.where, self.weight = (dice.choice(["", *formulas]) for formulas in (WHERES, WEIGHTS))
        self.prefer = dice.choice(["", "", *PREFERENCES])
        self.repeats = dice.random() < 0.1
        self.starter = dice.choice(self.spells) if self.count != "2 * level - 2" and dice.random() < 0.3 else None

    def folder(self):
        keys = {"count": self.count, "where": self.where, "weight": self.weight, "repeats": self.repeats and "yes"}
        keys["start_with"] = self.starter and f"tables.spells.{self.starter.id}"
        steps = "{pick: known, from: tables.spells" + "".join(f", {k}: {v}" for k, v in keys.items() if v) + "}"
        steps += f"\n{{prefer: {self.prefer}, because: taste}}" if self.prefer else ""
        rows = ", ".join(str(spell._asdict()).replace("'", "") for spell in self.spells)
        return small_game(steps, f"spells: [{rows}]")

    def exact_odds(self):
        """Gives the chance of each list of spells at the top level."""
        odds = {(self.starter,) if self.starter else (): 1.0}
        for level in range(1, TOP + 1):
            odds, earlier = defaultdict(float), odds
            for held, chance in earlier.items():
                for spells, share in self._preferred(self._filled_up(held, level), level).items():
                    odds[spells] += chance * share
        return {tuple(spell.id for spell in spells): chance for spells, chance in odds.items() if chance}

    def _filled_up(self, held, level):
        allowed = [spell for spell in self.spells if WHERES[self.where](spell, level)]
        free = [spell for spell in allowed if self.repeats or spell not in held]
        if len(held) >= COUNTS[self.count](level) or not free:
            return {held: 1.0}
        weights = [spell.odds * WEIGHTS[self.weight](spell, level) for spell in free]
        weights = weights if any(weights) else [1] * len(free)
        return {
            spells: chance * weight / sum(weights)
            for spell, weight in zip(free, weights, strict=True)
            for spells, chance in self._filled_up((*held, spell), level).items()
        }

    def _preferred(self, odds, level):
        is_met = {spells: PREFERENCES[self.prefer](spells, level) for spells in odds}
        met = sum(chance for spells, chance in odds.items() if is_met[spells])
        if not 1e-12 < met < 1 - 1e-12:
            return odds
        given_up = (1 - met) ** TRIES_AT_A_NEW_LEVEL
        return {
            spells: chance * ((1 - given_up) / met if is_met[spells] else given_up / (1 - met))
            for spells, chance in odds.items()
        }


def assert_fits(seen, odds):
    """A chi-squared test that true odds fail about once in a million, with the rarest results counted together."""
    assert seen.keys() <= odds.keys()
    expected, counted = Counter(), Counter()
    for result, chance in odds.items():
        cell = result if chance * seen.total() >= 10 else "rare"
        expected[cell] += chance * seen.total()
        counted[cell] += seen[result]
    squares = sum((counted[cell] - count) ** 2 / max(count, 10) for cell, count in expected.items())
    spread = 2 / (9 * len(expected))
    assert squares < len(expected) * (1 - spread + 4.75 * sqrt(spread)) ** 3


def known_spells(folder, count=SAMPLE, level=TOP):
    return [tuple(spell["id"] for spell in who["known"]) for who in rolled(folder, count, level=level)]


@pytest.mark.parametrize("seed", GAMES)
def test_picks_in_a_made_up_game(seed):
    game = MadeUpGame(seed)
    lists, odds = known_spells(game.folder()), game.exact_odds()
    assert_fits(Counter(lists), odds)
    last = Counter()
    for spells, chance in odds.items():
        last[spells[-1]] += chance
    assert_fits(Counter(spells[-1] for spells in lists), last)


def test_a_weight_counts_on_a_row_that_a_level_has_just_allowed():
    step = "{pick: known, from: tables.t, count: level, where: row.rank <= level, weight: 1000 if row.rank == 2 else 1}"
    game = publisher.load_game(small_game(step, "t: [{id: a, rank: 1}, {id: b, rank: 1}, {id: big, rank: 2}]"))
    report = publisher.odds(publisher.roll(game, 200, seed="s", level=2))
    assert report["classes"]["Everyone"]["entries"]["known"]["big"] > 0.98


@pytest.mark.parametrize("sway", ["start_with: tables.t.a", "deal: evenly"])
def test_a_first_row_that_was_not_drawn_leaves_the_later_ones_fair(sway):
    game = small_game(
        f"{{pick: known, from: tables.t, count: level + 1, {sway}}}", "t: [{id: a}, {id: b}, {id: c}, {id: d}, {id: e}]"
    )
    lists = known_spells(game, level=2)
    odds = {
        (*hand, third): 1 / 3 for hand in {spells[:2] for spells in lists} for third in "abcde" if third not in hand
    }
    assert_fits(Counter(lists), {spells: chance * 3 / len(odds) for spells, chance in odds.items()})


@pytest.mark.parametrize("dice", ["3d2kh1 if level == 1 else d2", "die"])
def test_a_levels_die_has_nothing_to_do_with_a_larger_handful_before_it(dice):
    game = small_game(f"{{let: die, be: 3d2kh1 if level == 1 else d2}}\n{{roll: health, dice: {dice}, times: level}}")
    odds = {(first, *rest): (7 if first == 2 else 1) / 32 for first, *rest in product((1, 2), repeat=3)}
    assert_fits(Counter(tuple(who["health"]) for who in rolled(game, 500, level=3)), odds)


def test_points_fall_by_each_levels_weights():
    step = "{spend: points, points: level, on: tables.t, weight: 3 * level if row == 'a' else 1, limit: 2}"
    people = rolled(small_game(step, "t: [{id: a}, {id: b}, {id: c}]"), 600, level=2)
    first, second = {"a": 3 / 5, "b": 1 / 5, "c": 1 / 5}, {"a": 6 / 8, "b": 1 / 8, "c": 1 / 8}
    odds = Counter()
    for person, other in product("abc", repeat=2):
        odds["".join(sorted(person + other))] += first[person] * second[other]
    assert_fits(Counter("".join(key * n for key, n in who["points"].items()) for who in people), odds)


def test_a_list_that_is_given_in_part_is_filled_by_the_weights():
    step = "{pick: known, from: tables.t, count: level, weight: row.n}"
    game = small_game(step, "t: [{id: a, n: 1}, {id: b, n: 1}, {id: big, n: 8}]")
    seconds = Counter(who["known"][1]["id"] for who in rolled(game, 200, level=2, choices={"known": ["a"]}))
    assert_fits(seconds, {"b": 1 / 9, "big": 8 / 9})


@pytest.mark.parametrize(
    "sway", ["from: tables.t, where: row.rank == level", "from: 'tables.t[[level ~ 1, level ~ 2]]'"]
)
def test_a_pick_from_new_rows_has_nothing_to_do_with_the_one_before(sway):
    rows = ", ".join(f"{{id: '{rank}{index}', rank: {rank}}}" for rank in (1, 2) for index in (1, 2))
    lists = known_spells(small_game(f"{{pick: known, count: level, {sway}}}", f"t: [{rows}]"), 120, level=2)
    assert_fits(Counter(lists), dict.fromkeys(product(("11", "12"), ("21", "22")), 1 / 4))
