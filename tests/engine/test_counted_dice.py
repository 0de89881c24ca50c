"""Dice whose count is a formula have the right odds at each level, and keep what was rolled as a character grows."""

from collections import Counter

import pytest
from icepool import Die, d4, d6, d8, d20

import publisher
from tests.dice.sampling import check_sample
from tests.engine.small_games import opened, refusal, rolled, saved, small_game

KINDS = """kinds:
  columns: {die: dice, hull: dice, words: text}
  rows: [{name: Ox, die: d4+1, hull: (level)d4 + d20, words: "{{ level }}d4"}]
"""
# Each formula, its odds at level 3, and what level 3 adds to level 2.
DICE = {
    "(level)d4 + d20": (3 @ d4 + d20, d4),
    "(level + 1)d6cs>=5f1": (4 @ Die([-1, 0, 0, 0, 1, 1]), Die([-1, 0, 0, 0, 1, 1])),
    "-(level - 1)d8": (-(2 @ d8), -d8),
    "(level - 1)d6kh1": (d6.highest(2, 1), Die(range(6))),
    "dice(level, kind.die)": (3 @ d4 + 3, d4 + 1),
    "kind.hull": (3 @ d4 + d20, d4),
    "kind.words": (3 @ d4, d4),
}


def test_they_have_their_odds_and_a_level_only_adds_dice():
    steps = "".join(f'{{roll: r{index}, dice: "{dice}"}}\n' for index, dice in enumerate(DICE))
    game = small_game("{pick: kind, from: tables.kinds}\n" + steps + "{roll: pair, dice: (level)d8, times: 2}", KINDS)
    younger, older = (rolled(game, 150, level=level) for level in (2, 3))
    for index, (exact, gain) in enumerate(DICE.values()):
        check_sample(Counter(who[f"r{index}"] for who in older), exact)
        gains = {new[f"r{index}"] - old[f"r{index}"] for old, new in zip(younger, older, strict=True)}
        assert gains <= set(gain.outcomes())
    check_sample(Counter(new["pair"][1] - old["pair"][1] for old, new in zip(younger, older, strict=True)), d8)
    saved(game, 4, level=2)
    assert opened(level=3) == older[:4]


def test_a_rule_that_rerolled_them_leaves_a_level_its_own_die():
    steps = """{roll: hp, dice: (level)d4}
        {require: level > 1 or hp == 4, because: Tough.}
        {roll: best, dice: (level)d6kh1}
        {require: level > 1 or best == 5, because: Keen.}"""
    characters = rolled(small_game(steps), 100, level=3)
    check_sample(Counter(who["hp"] for who in characters), 2 @ d4 + 4)
    check_sample(Counter(who["best"] for who in characters), d6.highest(2, 1).map(lambda best: max(best, 5)))


def test_a_cell_prints_as_typed_where_there_is_no_character():
    game = publisher.load_game(small_game("", KINDS))
    assert publisher.roll_on("kinds", game).results[0]["hull"] == "(level)d4 + d20"


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("(level - 2)d6", "0 or more"),
        ("(level / 2)d6", "whole number"),
        ("(d4)d6", "as a count"),
        ("(levle)d6", "“level”"),
        ("level d6", "(level)d8"),
        ("max((level)d6, d8)", "before any is rolled"),
    ],
)
def test_a_wrong_count_is_refused_with_its_cure(dice, words):
    assert words in refusal(small_game(f'{{roll: hp, dice: "{dice}"}}'))
