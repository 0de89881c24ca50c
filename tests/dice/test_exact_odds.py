"""`publish odds DICE` and `dice_odds` agree with icepool, for made-up dice and comparisons."""

import json
import operator
import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from icepool import Die, d, d6, d10

import publisher
from publisher.dice.notation import parse_dice
from tests.dice.sampling import check_sample
from tests.support import ROOT, run, write_files

SEEDS = range(int(os.environ.get("PUBLISH_TEST_DICE", "25")))
SIGNS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq, "!=": operator.ne}


def made_up_roll(random):
    """Returns dice as they are typed, and as icepool has them."""
    count, sides, bonus = random.randint(1, 4), random.choice([3, 4, 6, 8]), random.randint(-2, 2)
    text, die, kept = f"{random.choice([count, f'({count})'])}d{sides}", d(sides), slice(None)
    if random.random() < 0.3:
        text, die = f"{text}r2", die.reroll([2], depth="inf")
    if random.random() < 0.4:
        keep = random.randint(1, count)
        word, kept = random.choice([("kh", slice(-keep, None)), ("kl", slice(keep))])
        text += f"{word}{keep}"
    pool = die.pool(count)[kept]
    if random.random() < 0.5:
        return f"{text}{bonus:+}", pool.sum() + bonus
    good, bad = random.randint(2, sides + 1), random.randint(0, 3)
    total = pool.expand().map(lambda faces: sum((face >= good) - (face <= bad) for face in faces), star=False)
    return f"{text}cs>={good}{random.choice(['f', 'df'])}<={bad}{bonus:+}", total + bonus


def check_distribution(report, die):
    assert [row["total"] for row in report["totals"]] == list(die.outcomes())
    for row in report["totals"]:
        expected = [float(die.probability(sign, row["total"])) for sign in ("==", ">=", "<=")]
        assert [row["chance"], row["at_least"], row["at_most"]] == pytest.approx(expected, rel=1e-9)
    summary = [report[key] for key in ("lowest", "mean", "highest", "deviation")]
    assert summary == pytest.approx([die.min_outcome(), float(die.mean()), die.max_outcome(), die.sd()], abs=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_made_up_dice_and_comparisons_have_the_odds_that_icepool_gives(seed):
    random = Random(seed)
    (text, die), (other_text, other) = made_up_roll(random), made_up_roll(random)
    sign, target, space = random.choice(list(SIGNS)), random.choice(die.outcomes()), random.choice(["", " "])

    def chance(left, test, right):
        return pytest.approx(float(Die([left]).map(lambda a: Die([right]).map(lambda b: test(a, b))).mean()))

    check_distribution(publisher.dice_odds(text), die)
    assert parse_dice(text).bounds() == (die.min_outcome(), die.max_outcome())
    assert publisher.dice_odds(f"{text}{space}{sign}{space}{target}")["chance"] == chance(die, SIGNS[sign], target)
    assert publisher.dice_odds(f"{target} {sign} {text}")["chance"] == chance(target, SIGNS[sign], die)
    opposed = publisher.dice_odds(f"{text}{space}{sign}{space}{other_text}")
    win, lose = (operator.lt, operator.gt) if "<" in sign else (operator.gt, operator.lt)
    for key, test in {"chance": SIGNS[sign], "win": win, "tie": operator.eq, "lose": lose}.items():
        assert opposed[key] == chance(die, test, other)
    check_distribution(opposed, die - other)


def test_successes_less_failures_are_rolled_by_their_odds():
    exact = 5 @ d10.map(lambda face: (face >= 8) - (face == 1))
    check_sample(Counter(publisher.roll_on("5d10cs>=8f1", count=500, seed=1).results), exact)


@pytest.mark.parametrize(
    ("text", "level", "exact"),
    [
        ("(level+1)d6", 2, 3 @ d6),
        ("(level)d6kh3", 2, 2 @ d6),
        ("(level)d6dl1+1", 1, Die([1])),
        ("((level-1)d6+4)/2", 1, Die([2])),
        ("3d6cs>=5f1>=1", None, 3 @ Die([-1, 0, 0, 0, 1, 1])),
        ("4dF>=1", None, 4 @ Die([-1, 0, 1])),
        ("2d6 take the lower≥3", None, d6.lowest(2, 1)),
    ],
)
def test_counts_and_signs_are_told_apart_from_the_dice(text, level, exact):
    check_distribution(publisher.dice_odds(text, level=level), exact)


def test_the_command_writes_json_and_the_text_that_the_manual_shows():
    assert json.loads(run("odds", "2d6+1", ">=", 8, "--format", "json").stdout)["chance"] == pytest.approx(21 / 36)
    assert "where higher wins: win 41.67%, tie 16.67%, lose 41.67%" in run("odds", "d6 vs d6").stdout
    assert f'"2d4 >= 6"\n{run("odds", "2d4 >= 6").stdout}```' in (ROOT / "docs/odds.md").read_text(encoding="utf-8")


def test_a_long_histogram_is_grouped_and_nothing_rare_prints_as_impossible_or_certain():
    lines, die = run("odds", "80d6 > 80").stdout.splitlines(), 80 @ d6
    assert lines[0].endswith(">99.99%") and len(lines) < 50
    for line in lines[5:]:
        low, _, high, chance, *_ = line.split() if " to " in line else (line.split()[0], "", *line.split())
        exact = float(die.probability("<=", int(high)) - die.probability("<", int(low)))
        assert chance == (f"{exact:.2%}" if exact >= 0.00005 else "<0.01%")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 < d6 < 5", "one sign"),
        ("d6 >=", "one sign"),
        ("5d10f1", "which faces succeed"),
        ("(0-1)d6", "0 or more"),
        ("(101)d6", "100 dice"),
        ("(level)d6", "level=3"),
        ("100d10000", "5,000,000 steps"),
        ("d200+d101*200", "20,000 different totals"),
    ],
)
def test_what_has_no_odds_is_refused(text, words):
    with pytest.raises(publisher.UsageError, match=words):
        publisher.dice_odds(text)


def test_a_generator_keeps_its_name_and_a_game_lends_its_letter():
    generators = "level: {steps: [{roll: rooms, dice: d6}]}"
    write_files(".", {"game.yaml": "title: T\nlanguage: de", "generators.yaml": generators})
    assert "5 rolls of level" in run("odds", "level", "--count", 5).stdout
    assert run("odds", "1W4 > 1").stdout.startswith("d4 > 1: 75.00%")
    assert "take no sample" in run("odds", "d6", "--seed", 1, status=2).stderr


def test_bare_dice_load_no_game_and_print_on_a_terminal_that_is_not_utf_8():
    code = (
        "import sys, publisher.cli as c; sys.argv[1:] = ['odds', 'd2x3']\ntry: c.main()\nfinally: print(*sys.modules)"
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    *lines, modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment).splitlines()
    assert lines[0].startswith(b"d2x3: 3 to 6") and lines[-1].endswith(b"#")
    assert all(line == line.rstrip() for line in lines) and b"publisher.game.load" not in modules.split()
