"""Dice have the exact odds that icepool gives them, and their rolls follow those odds."""

from collections import Counter

import pytest
from icepool import Die, d, d4, d6, d8, d20

from publisher import roll_on
from publisher.dice.notation import parse_dice
from publisher.engine.rng import draws, first_draw, weighted
from publisher.errors import Fault
from publisher.work_budget import WorkBudget
from tests.dice.sampling import check_sample


def one_less_and_again(sides, depth=10):
    return d(sides).map({sides: sides - 1 + one_less_and_again(sides, depth - 1)}) if depth else d(sides)


EXACT = {
    "d6": d6,
    "d1": d(1),
    "3d6": 3 @ d6,
    "3+2d6": 2 @ d6 + 3,
    "2D6 − 3": 2 @ d6 - 3,
    "d8-d4": d8 - d4,
    "-d4": -d4,
    "d%": d(100),
    "d66": 10 * d6 + d6,
    "2d6*10": (2 @ d6) * 10,
    "d4x3+2×2": d4 * 3 + 4,
    "4d6kh3": d6.highest(4, 3),
    "2d20kl1": d20.lowest(2, 1),
    "5d4KL2+1": d4.lowest(5, 2) + 1,
    "3d6kh3": 3 @ d6,
    "d6!": d6.explode(depth=10),
    "2d4!": 2 @ d4.explode(depth=10),
    "3d4kh2!": d4.explode(depth=10).highest(3, 2),
    "d20!p": one_less_and_again(20),
    "7": Die([7]),
    "d00": d(100),
    "d44": 10 * d4 + d4,
    "d88": 10 * d8 + d8,
    "d666": 100 * d6 + 10 * d6 + d6,
    "4dF": 4 @ Die([-1, 0, 1]),
    "4df+2": 4 @ Die([-1, 0, 1]) + 2,
    "4d6k3": d6.highest(4, 3),
    "4d6dl1": d6.highest(4, 3),
    "4d6 drop lowest": d6.highest(4, 3),
    "4d6, drop the lowest": d6.highest(4, 3),
    "4d6-L": d6.highest(4, 3),
    "5d6dh2": d6.lowest(5, 3),
    "2d20kh": d20.highest(2, 1),
    "3d8 keep lowest 2": d8.lowest(3, 2),
    "3d6!kh2": d6.explode(depth=10).highest(3, 2),
    "3d6x10": (3 @ d6) * 10,
    "3d6 × 1,000": (3 @ d6) * 1000,
    "10×d6": d6 * 10,
    "(2d6+6)x5": (2 @ d6 + 6) * 5,
    "d6xd6": d6 * d6,
    "-d4*(d6-3)": -d4 * (d6 - 3),
    "1d6/2": d6 // 2,
    "1d6/2×10": d6 // 2 * 10,
    "(2d6+1)÷3, round up": (2 @ d6 + 3) // 3,
    "d6/2u+1": (d6 + 1) // 2 + 1,
    "4d6r1": 4 @ d6.reroll([1], depth="inf"),
    "2d6ro<=2": 2 @ d6.reroll([1, 2], depth=1),
    "4d6r1kh3": d6.reroll([1], depth="inf").highest(4, 3),
    "5d10cs>=8": 5 @ d(10).map(lambda face: int(face >= 8)),
    "3d6cs6": 3 @ d6.map(lambda face: int(face == 6)),
}


@pytest.mark.parametrize("notation", EXACT)
def test_odds_are_exact_and_rolls_follow_them(notation):
    dice, die = parse_dice(notation), EXACT[notation]
    assert dice.odds(WorkBudget()) == pytest.approx(
        {total: float(die.probability(total)) for total in die.outcomes()}, rel=1e-9, abs=0
    )
    assert dice.average(WorkBudget()) == pytest.approx(float(die.mean()))
    assert parse_dice(str(dice)).odds(WorkBudget()) == dice.odds(WorkBudget())
    fraction = draws(notation)
    check_sample(Counter(dice.roll(fraction) for _ in range(2000)), die)


def test_the_extreme_draws_give_the_extreme_rolls():
    for dice in map(parse_dice, ("3d6", "d66", "d6!", "d20!p", "4d6kh3", "d666", "4dF", "d6xd6", "d6/2", "3d6r1")):
        assert (dice.roll(lambda: 0), dice.roll(lambda: 1 - 2**-32)) == (
            min(dice.odds(WorkBudget())),
            max(dice.odds(WorkBudget())),
        )


def test_dice_add_like_numbers_and_are_ordered_by_average():
    six, eight = parse_dice("d6"), parse_dice("1d8")
    sums = [eight + 1, six - 2, six + 0, 2 + six, 10 - six, six + eight, (six + 1) * 10, six * 0]
    assert list(map(str, sums)) == ["d8+1", "d6-2", "d6", "d6+2", "-d6+10", "d6+d8", "d6×10+10", "0"]
    assert max(six, eight, six + 2) == six + 2


@pytest.mark.parametrize(
    "text",
    [
        "",
        "d",
        "3d",
        "d0",
        "0d6",
        "d6+",
        "2 d6",
        "d6 d6",
        "d10001",
        "101d6",
        "2d6kh3",
        "2d6kh0",
        "d1!",
        "d66!",
        "d٦",
        "d6*0",
        "d6/0",
        "d6/d8",
        "d6r<7",
        "4dF!",
        "4d6dl4",
        "(d6",
        "d6)",
        "(" * 400 + "d6" + ")" * 400,
        "d6" + "/2" * 100,
        "d1000*d1000*d1000*d1000*d1000",
        "5d10>8",
    ],
)
def test_what_cannot_be_rolled_is_refused_with_a_cure(text):
    with pytest.raises(Fault) as caught:
        parse_dice(text)
    assert caught.value.cure


def test_the_odds_of_huge_pools_are_refused_rather_than_worked_out():
    with pytest.raises(Fault, match="steps of work"):
        parse_dice("100d1000kh50").odds(WorkBudget())


def test_weighted_draws_follow_the_weights():
    assert Counter(weighted([1, 0, 3, 0], step / 100) for step in range(100)) == {0: 25, 2: 75}
    assert Counter(weighted([0, 0], step / 100) for step in range(100)) == {0: 50, 1: 50}


@pytest.mark.parametrize("skip", [0, 1, 15, 16, 17, 40])
def test_skipping_draws_changes_none_of_the_others(skip):
    whole, rest = draws("key"), draws("key", skip)
    numbers = [whole() for _ in range(skip + 20)]
    assert [rest() for _ in range(20)] == numbers[skip:]
    assert first_draw("key") == numbers[0]


MODIFIERS = ["r1", "r2", "r>=3", "ro1", "ro<3", "ro4", "!", "!p", "kh2", "kl1", "dl1", "dh2", "cs>=3", "cs1", "cs>4"]
FACES = {"1": {1}, "2": {2}, "4": {4}, ">=3": {3, 4}, "<3": {1, 2}, ">4": set()}
KEPT = {"kh2": slice(1, 3), "kl1": slice(0, 1), "dl1": slice(1, 3), "dh2": slice(0, 1)}  # of three, lowest first


def three_d4_with(modifiers):
    """The manual's rules in icepool's terms, or None where it says that the dice are refused."""

    def faces(word):
        return set().union(*(FACES.get(modifier.removeprefix(word), ()) for modifier in modifiers))

    keeps, explosions = (
        [KEPT[modifier] for modifier in modifiers if modifier in KEPT],
        {"!", "!p"}.intersection(modifiers),
    )
    counts = any(modifier.startswith("cs") for modifier in modifiers)
    if len(keeps) > 1 or len(explosions) + counts > 1 or len(faces("r")) == 4:
        return None
    left = d4.reroll(faces("r"), depth="inf")
    die = once = left.map(dict.fromkeys(faces("ro"), left))
    for _ in range(10 * len(explosions)):
        die = once.map({4: die + (3 if "!p" in modifiers else 4)})
    kept = die.pool(3)[keeps[0] if keeps else slice(None)]
    return kept.keep_outcomes(faces("cs")).size() if counts else kept.sum()


@pytest.mark.parametrize("first", MODIFIERS)
def test_every_pair_of_modifiers_has_exact_odds_or_is_refused(first):
    for second in MODIFIERS:
        notation, exact = f"3d4{first}{second}", three_d4_with([first, second])
        if exact is None:
            with pytest.raises(Fault, match="cannot be rolled"):
                parse_dice(notation)
            continue
        dice = parse_dice(notation)
        chances = {total: float(exact.probability(total)) for total in exact.outcomes()}
        assert dice.odds(WorkBudget()) == pytest.approx(chances, rel=1e-9, abs=0), notation
        assert dice.bounds() == (min(chances), max(chances)), notation
        assert parse_dice(str(dice)) == dice
        check_sample(Counter(roll_on(notation, count=150, seed=notation).results), exact)


@pytest.mark.parametrize(
    ("notation", "exact"),
    [
        ("4d6r1r2", 4 @ (d4 + 2)),
        ("2d6ro1ro2", 2 @ d6.reroll([1, 2], depth=1)),
        ("2d6 take the lower", d6.lowest(2, 1)),
        ("3d6, and use only the highest", d6.highest(3, 1)),
    ],
)
def test_rolls_obey_all_that_is_typed(notation, exact):
    check_sample(Counter(roll_on(notation, count=1500, seed=1).results), exact)
